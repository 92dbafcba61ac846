import pytest

from paiju import InputError
from paiju.games.text.messages import counted
from paiju.games.text.settings import Setting, Settings, read_settings

DECLARED = [
    Setting("keep_bots", False),
    Setting("rounds", 12, limits=(1, 2000)),
    Setting("growth", 1.0, limits=(1, 10)),
    Setting("final", "swiss", choices=("swiss", "none"), aliases={"no": "none"}),
    Setting("ban", (), choices=("plane", "straight")),
    Setting("lead", 0, choices=("lowest", "highest"), limits=(0, 1)),
]


def test_the_default_decides_how_a_value_is_read():
    given = {"Keep-Bots": "yes", "rounds": "１,000", "growth": 2, "final": "No", "ban": "straight,plane"}
    values = read_settings("setting", given | {"lead": "highest"}, DECLARED)
    assert repr(list(values.values())) == "[True, 1000, 2.0, 'none', ['plane', 'straight'], 1]"


def test_a_null_gets_the_default():
    assert read_settings("setting", {"rounds": None}, DECLARED)["rounds"] == 12


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"rounds": 1.5}, "rounds must be a whole number from 1 to 2,000"),
        ({"growth": "nan"}, "growth must be a number from 1 to 10"),
        ({"lead": 2}, "from 0 to 1"),
        ({"final": "swis"}, "Did you mean 'swiss'"),
        ({"round": 3}, "Did you mean 'rounds'"),
        ({"rounds": 3, "Rounds": 4}, "twice"),
        (["rounds"], "by name"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(given, message):
    with pytest.raises(InputError, match=message):
        read_settings("setting", given, DECLARED)


def test_a_setting_that_was_never_read_is_refused_at_the_end():
    settings = Settings({"Rounds": 3, "growth": 2})
    assert settings.read(DECLARED[1]) == 3
    with pytest.raises(InputError, match="unknown setting of swiss 'growth'"):
        settings.refuse_others("swiss")


def test_only_a_count_of_one_takes_the_singular():
    assert [counted(count, "deal") for count in (0, 1, 2000)] == ["0 deals", "1 deal", "2,000 deals"]
    assert [counted(count, "match", "matches") for count in (1, 2)] == ["1 match", "2 matches"]
