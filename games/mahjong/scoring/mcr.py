"""Mahjong Competition Rules: the fans of `fans`, the flowers, and any extras."""

from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import Rules, steps_between, uses
from paiju.games.mahjong.basics.tiles import GREEN, count_of
from paiju.games.mahjong.scoring import win as marks
from paiju.games.mahjong.scoring.fans import names
from paiju.games.mahjong.scoring.fans.count import Circumstances, count_fans
from paiju.games.mahjong.scoring.fans.tally import Fans, times, total_of
from paiju.games.mahjong.scoring.parts import Explanation, Part, Patterns
from paiju.games.mahjong.scoring.payment import sum_of
from paiju.games.mahjong.scoring.win import Bill, Win, is_marked, refused
from paiju.games.runtime.jit import compiled, on_demand

BASE = 8
"""What every loser pays."""
BASE_PART = Part("Each loser's base", "底分", BASE, "base")

FANS = [Part(fan.name, fan.chinese, fan.points, "fan") for fan in names.FANS]
PATTERNS = Patterns("fan")
"""The non-standard fans, which count only with the option `extras`."""
_FOUR_WINDS_AND_GREEN = PATTERNS.add("Four Winds with Green", "四方大发", 168)
_HEAVENLY = PATTERNS.add("Heavenly Hand", "天和", 168)
_EARTHLY = PATTERNS.add("Earthly Hand", "地和", 158)
_HUMAN = PATTERNS.add("Human Hand", "人和", 108)
_VALUES = PATTERNS.values
_REPLACED_FAN = names.FANS[names.BIG_FOUR_WINDS].points


@compiled
def _fans_of(rules: Rules, win: Win) -> Fans:
    how = Circumstances(
        win.discarder == NOBODY,
        is_marked(win, marks.LAST_COPY),
        is_marked(win, marks.KONG_DRAW | marks.ROB_KONG),
        is_marked(win, marks.LAST_WALL_TILE),
        steps_between(rules, win.dealer, win.winner),
        rules.round_wind,
    )
    return count_fans(win.hand, win.melds, win.tile, how)


@compiled
def _extras(win: Win, fans: Fans) -> int:
    extras = _FOUR_WINDS_AND_GREEN if times(fans, names.BIG_FOUR_WINDS) and count_of(win.hand, GREEN) else 0
    if is_marked(win, marks.HEAVENLY):
        return extras | _HEAVENLY
    if is_marked(win, marks.EARTHLY):
        return extras | _EARTHLY
    return extras | (_HUMAN if is_marked(win, marks.HUMAN) else 0)


@on_demand
def score_win(rules: Rules, win: Win) -> Bill:
    """The bill's `worth` is the fan without flowers."""
    fans = _fans_of(rules, win)
    if not total_of(fans):
        return refused(marks.NO_SHAPE)
    extras = _extras(win, fans) if uses(rules, features.EXTRAS) else 0
    fan = total_of(fans) + sum_of(extras, _VALUES) - (_REPLACED_FAN if extras & _FOUR_WINDS_AND_GREEN else 0)
    return bill_for(rules, win, extras, fan)


@compiled
def bill_for(rules: Rules, win: Win, extras: int, fan: int) -> Bill:
    full, fault = BASE + fan + win.flowers, marks.BELOW_MINIMUM if fan < rules.minimum else marks.LEGAL
    return Bill(fault, extras, fan, full if win.discarder == NOBODY else BASE, full, False, NOBODY)


def explain(rules: Rules, win: Win, bill: Bill) -> Explanation:
    fans = _fans_of(rules, win)
    counts = {number: times(fans, number) for number in range(len(names.FANS))}
    counts[names.FLOWER_TILES] = win.flowers
    counts[names.BIG_FOUR_WINDS] -= bool(bill.patterns & _FOUR_WINDS_AND_GREEN)
    counted = [fan for number, fan in enumerate(FANS) for _ in range(counts[number])]
    patterns = sorted([*PATTERNS.among(bill.patterns), *counted], key=lambda part: -part.value)
    return Explanation(patterns, [BASE_PART], {"total": bill.worth + win.flowers})
