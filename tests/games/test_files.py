import json
import random

import pytest

from paiju import InputError
from paiju.games.text.files import check_format, parse_object
from paiju.games.text.parsing import decode, parse_toml

CLEAN = {"hand": "3，4 // #,]", "history": ["55"]}


@pytest.mark.parametrize(
    "text",
    [
        '{"hand": "3，4 // #,]", "history": ["55",],}',
        '// my game\n{"hand": "3，4 // #,]", # so far\n"history": ["55"], // done\n}',
        '```json\n{"hand": "3，4 // #,]", "history": ["55"]}\n```\n',
        '{"hand": "3，4 // #,]", # a 5" tile, it\'s said\n"history"：["55"]}```',
        '{"hand": "3，4 // #,]", // old Mac\r"history": ["55"]\r}',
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
        ('# 注释注释注释\n{"a": 1,\n"b": }\n\n\n', "line 3"),
        ('{"a": {"b": 1, "b": 2,}}', "twice"),
        ('{"a": 1\u30002}', "not valid JSON"),
        ('{"a": pass}', "not valid JSON"),
        ('{"a": 1} {"a": 2}', "not valid JSON"),
        ("# deep\n" + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_other_text_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_object(text.encode())


def test_a_version_may_be_saved_with_a_point_but_not_be_newer():
    check_format({"format": "x", "version": 1.0}, "x", 1)
    with pytest.raises(InputError, match="Upgrade"):
        check_format({"format": "x", "version": 2.0}, "x", 1)


def test_a_file_that_is_cut_short_anywhere_is_refused():
    text = '// my game\n{"hand": "345", # so far\n"history": ["55", "过",], "seat": 1,}'
    assert parse_object(text.encode())["seat"] == 1
    for size in range(len(text)):
        with pytest.raises(InputError):
            parse_object(text[:size].encode())


def test_strict_text_keeps_the_curly_quotes_in_its_strings():
    assert parse_object('{"name": "“甲”"}'.encode()) == parse_toml('name = "“甲”"') == {"name": "“甲”"}


def test_a_number_that_json_cannot_hold_stays_text():
    assert parse_object(b'{"id": NaN}') == parse_object(b'{"id": NaN,}') == {"id": "NaN"}


def test_toml_typed_by_hand_changes_only_outside_its_strings():
    text = "```toml\rTrueBot ＝ “a // True，” // it's new\r\nout = ‘C:\\new’\nass = TRUE\n```"
    assert parse_toml(text) == {"TrueBot": "a // True，", "out": "C:\\new", "ass": True}


TILES = [rank + suit for rank in "一二三四五六七八九" for suit in "万筒条饼索"] + [*"东南西北中发白", "幺鸡"]
CARDS = ["大王", "小王", "不出", "过", "黑桃A", "方块10", "♠A", "♥5", "叫地主", "碰", "杠", "3", "K"]
NAMES = ["甲", "乙", "张三", "李四", "小明", "新版", "旧版", "决赛", "我的机器人", "刘伟", "陈静"]
FORMS = [
    '"%s"',
    '{"move":"%s"}',
    '{"game": "mahjong-mcr", "hand": "%s"}\r\n',
    "｛“game”：“doudizhu”，“hand”：“%s”｝",
    'game = "doudizhu"\n[strategies]\n"%s" = "rule"\n',
    "paiju analyse mahjong-mcr --hand %s",
    "hand_0,hand_1,note\n" + "3567888TTJJKKKA2R,334456799TJJQQA2B,\n" * 10 + "34,56,%s\n",
]


def phrases():
    rng = random.Random(0)
    yield from TILES + CARDS + NAMES
    for _ in range(200):
        words = rng.choices(rng.choice([TILES, CARDS, NAMES]), k=rng.choice([2, 3, 5, 14, 500]))
        yield rng.choice(["", " ", "，", "、"]).join(words)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"])
def test_tiles_cards_and_names_are_read_in_every_encoding(encoding):
    texts = [form % phrase for form in FORMS for phrase in phrases()]
    texts += ["", "{}", json.dumps({"own": list(range(17))}, separators=(",", ":"))]
    # Without a mark, UTF-16 is told by its Latin letters.
    texts += [] if encoding.startswith("utf-16-") else phrases()
    assert [text for text in texts if decode(text.encode(encoding)) != text] == []


@pytest.mark.parametrize("phrase", ["José", "Müller", "3\xa04", "\xad3", "3×4", "Иван", "Łukasz", "😀"])
def test_other_scripts_in_utf_8_are_not_taken_for_gbk(phrase):
    assert all(decode((form % phrase).encode()) == form % phrase for form in FORMS)


@pytest.mark.parametrize("remark", ["a\0", "a\0b"])
def test_a_stray_nul_does_not_make_a_file_utf_16(remark):
    assert decode((FORMS[-1] % remark).encode()) == FORMS[-1] % remark


@pytest.mark.parametrize("data", [b"\xff\xdc\xdc\xff\xdc", '{"name": "José"}'.encode("cp1252")])
def test_bytes_in_no_known_encoding_are_refused(data):
    with pytest.raises(InputError, match="save it as UTF-8"):
        decode(data)
