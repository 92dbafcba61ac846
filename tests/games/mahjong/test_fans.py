"""The fan counter against PyMahjongGB."""

from collections import Counter

import pytest
from MahjongGB import MahjongFanCalculator

from paiju.games.mahjong.scoring.fans.count import Circumstances, count_fans
from paiju.games.mahjong.scoring.fans.names import FANS, FLOWER_TILES
from paiju.games.mahjong.scoring.fans.tally import times, total_of
from paiju.games.runtime.jit import entry_point

from references.mahjong_wins import Win, kinds, oracle_arguments, our_arguments, seeded_wins

CLAIMED = Circumstances(False, False, False, False, 0, 0)
SUITS = "mpsz"


def concealed_win(text):
    """Such as "123m 11z", where the last tile wins."""
    *held, tile = (kind for part in text.split() for kind in kinds(part[:-1], [SUITS.index(part[-1])]))
    return Win(tuple(held), (), tile, CLAIMED, 0)


def check(win, count):
    """Compare the two counts, and return the names of the fans."""
    fans = count(*our_arguments(win))
    listed = Counter({fan: times(fans, number) for number, fan in enumerate(FANS)})
    listed[FANS[FLOWER_TILES]] += win.flowers
    expected = MahjongFanCalculator(*oracle_arguments(win), verbose=True)
    assert total_of(fans) + win.flowers == sum(points * n for points, n, _, _ in expected), win
    ours = {(fan.name, fan.points, n) for fan, n in listed.items() if n}
    assert ours == {(name, points, n) for points, n, _, name in expected}, win
    return {name for name, _, _ in ours}


def assert_agree_on_every_fan(wins, count):
    assert set().union(*(check(win, count) for win in wins)) == {fan.name for fan in FANS}


def test_a_sample_with_every_fan_agrees():
    assert_agree_on_every_fan(seeded_wins(3000), count_fans)


@pytest.mark.parametrize(
    ("hand", "has_wait_fan"),
    [
        ("123789m 456p 11z 132s", True),
        pytest.param("1111377778899m 2m", False, id="a wait for seven pairs"),
        pytest.param("123456s 3335555m 4m", False, id="a fifth copy in a pung"),
        pytest.param("1223333445567s 6s", False, id="a fifth copy in the pair"),
    ],
)
def test_a_second_wait_cancels_the_wait_fans(hand, has_wait_fan):
    assert any(name.endswith(" Wait") for name in check(concealed_win(hand), count_fans)) == has_wait_fan


@pytest.mark.parametrize(
    "hand", ["123456789m 123p 12z", "89m 1p 123456789s 11z", "147m 258p 147s 12345z", "19m 19p 129s 1234567z"]
)
def test_tiles_of_no_shape_have_no_fans(hand):
    assert total_of(count_fans(*our_arguments(concealed_win(hand)))) == 0


@pytest.mark.slow
def test_many_wins_agree_when_compiled():
    assert_agree_on_every_fan(seeded_wins(100_000), entry_point(count_fans))
