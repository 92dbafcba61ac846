"""The fan counter against PyMahjongGB."""

from collections import Counter

import numba
import pytest
from mahjong_wins import Win, kinds, oracle_arguments, our_arguments, seeded_wins
from MahjongGB import MahjongFanCalculator

from paiju.games.mahjong.fans.count import Circumstances, count_fans
from paiju.games.mahjong.fans.names import FANS, FLOWER_TILES
from paiju.games.mahjong.fans.tally import times, total_of

CLAIMED = Circumstances(False, False, False, False, 0, 0)
SUITS = "mpsz"


def concealed_win(text):
    """Such as "123m 11z", where the last tile wins."""
    *held, tile = (kind for part in text.split() for kind in kinds(part[:-1], [SUITS.index(part[-1])]))
    return Win(tuple(held), (), tile, CLAIMED, 0)


def check(win, count=count_fans):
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


@pytest.mark.slow
def test_many_wins_agree_when_compiled():
    assert_agree_on_every_fan(seeded_wins(100_000), numba.njit(count_fans))
