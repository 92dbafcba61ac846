import pytest

from paiju import InputError
from paiju.games.text.files import check_format, parse_object

CLEAN = {"hand": "3，4 // #,]", "history": ["55"]}


@pytest.mark.parametrize(
    "text",
    [
        '{"hand": "3，4 // #,]", "history": ["55",],}',
        '// my game\n{"hand": "3，4 // #,]", # so far\n"history": ["55"], // done\n}',
        '```json\n{"hand": "3，4 // #,]", "history": ["55"]}\n```\n',
        "｛“hand”：“3，4 // #,]”，\u3000“history”：[“55”]｝",
    ],
)
def test_json_typed_by_hand_reads_as_clean_json(text):
    assert parse_object(text.encode()) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        ('{\n"a": 1\n"b": 2}', "line 3"),
        ('{"a": 1, "a": 2}', "twice"),
        ("[]", "one JSON object"),
    ],
)
def test_other_text_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_object(text.encode())


def test_a_version_may_be_saved_with_a_point_but_not_be_newer():
    check_format({"format": "x", "version": 1.0}, "x", 1)
    with pytest.raises(InputError, match="Upgrade"):
        check_format({"format": "x", "version": 2.0}, "x", 1)
