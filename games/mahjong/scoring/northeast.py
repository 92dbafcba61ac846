"""Northeast: the highest row of a table, doubled by kongs; or a few chips."""

from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import (
    CHOW,
    CONCEALED_KONG,
    KONG,
    NO_MELDS,
    count_form,
    exposed_count,
    sets_needed,
)
from paiju.games.mahjong.basics.rules import Rules, uses
from paiju.games.mahjong.basics.tiles import COPIES, at_least, is_one_suit
from paiju.games.mahjong.scoring import win as marks
from paiju.games.mahjong.scoring.parts import Explanation, Part, Patterns, factors
from paiju.games.mahjong.scoring.payment import sum_of
from paiju.games.mahjong.scoring.win import Bill, Win, all_kinds, is_marked, refused, third_supplier
from paiju.games.mahjong.shanten.shapes import all_pungs, seven_pairs
from paiju.games.mahjong.shanten.waits import is_complete
from paiju.games.runtime.bits import count_bits, highest_bit
from paiju.games.runtime.jit import compiled, on_demand

# Among the rows that one hand can fit, a later one pays no less, so the highest bit is the best.
PATTERNS = Patterns("times")
BASIC_WIN = PATTERNS.add("Plain", "屁和", 1)
ALL_PUNGS = PATTERNS.add("All pungs", "对对和", 2)
FLUSH = PATTERNS.add("Flush", "清一色", 4)
CONCEALED_PUNGS = PATTERNS.add("Concealed all pungs", "门清对对和", 5)
FLUSH_PUNGS = PATTERNS.add("Flush all pungs", "清对对", 8)
CONCEALED_FLUSH = PATTERNS.add("Concealed flush", "门清清一色", 8)
SEVEN_PAIRS = PATTERNS.add("Seven pairs", "七对", 4)
PATTERNS.add("Seven pairs with one quad", "龙七对", 8)
PATTERNS.add("Seven pairs with two quads", "双龙七对", 16)
PATTERNS.add("Seven pairs with three quads", "三龙七对", 64)
FLUSH_PAIRS = PATTERNS.add("Flush seven pairs", "清七对", 32)
PATTERNS.add("Flush seven pairs with one quad", "清龙七对", 64)
PATTERNS.add("Flush seven pairs with two quads", "清双龙七对", 128)
PATTERNS.add("Flush seven pairs with three quads", "清三龙七对", 256)
_VALUES = PATTERNS.values

_KONG_WIN_TIMES = 4
_BYSTANDER_CHIPS, _DISCARDER_CHIPS, _SELF_DRAW_CHIPS = 1, 2, 3


@compiled
def _row(win: Win) -> int:
    is_flush, is_concealed = is_one_suit(all_kinds(win)), exposed_count(win.melds) == 0
    if win.melds == NO_MELDS and seven_pairs(win.hand, False).lack == 0:
        return (FLUSH_PAIRS if is_flush else SEVEN_PAIRS) << count_bits(at_least(win.hand, COPIES))
    rows = BASIC_WIN | (0 if not is_flush else CONCEALED_FLUSH if is_concealed else FLUSH)
    if count_form(win.melds, CHOW) == 0 and all_pungs(win.hand, sets_needed(win.melds)).lack == 0:
        rows |= FLUSH_PUNGS if is_flush else CONCEALED_PUNGS if is_concealed else ALL_PUNGS
    return highest_bit(rows)


@compiled
def bill_in_chips(win: Win, is_seven_pairs: bool) -> Bill:
    """The bill of the simple settlement. It reads none of the win's tiles."""
    times, row = (2, SEVEN_PAIRS) if is_seven_pairs else (1, BASIC_WIN)
    base = times * _SELF_DRAW_CHIPS if win.discarder == NOBODY else _BYSTANDER_CHIPS
    return Bill(marks.LEGAL, row, times, base, times * _DISCARDER_CHIPS, False, NOBODY)


@on_demand
def score_win(rules: Rules, win: Win) -> Bill:
    if not is_complete(rules, win.hand, win.melds):
        return refused(marks.NO_SHAPE)
    row = _row(win)
    if uses(rules, features.CHIPS):
        return bill_in_chips(win, row >= SEVEN_PAIRS)
    return bill_for(rules, win, row, third_supplier(win) if is_one_suit(all_kinds(win)) else NOBODY)


@compiled
def bill_for(rules: Rules, win: Win, row: int, liable: int) -> Bill:
    """The bill for a row of the table. Of the win's tiles it reads only the forms of the melds."""
    times = sum_of(row, _VALUES) << count_form(win.melds, KONG) + count_form(win.melds, CONCEALED_KONG)
    times *= _KONG_WIN_TIMES if is_marked(win, marks.KONG_DRAW | marks.ROB_KONG) else 1
    base = times if win.discarder == NOBODY or liable != NOBODY else 0
    fault = marks.BELOW_MINIMUM if times < rules.minimum else marks.LEGAL
    return Bill(fault, row, times, base, times, False, liable)


def explain(rules: Rules, win: Win, bill: Bill) -> Explanation:
    (row,) = PATTERNS.among(bill.patterns)
    if uses(rules, features.CHIPS):
        chips = [Part("Self-draw", "自摸", bill.base, "base")]
        if win.discarder != NOBODY:
            chips = [
                Part("Discarder", "点炮", bill.discarders_base, "base"),
                Part("Others", "旁家", bill.base, "base"),
            ]
        return Explanation([Part(row.name, row.chinese, 1, "times")], chips)
    more = factors(
        ("Exposed kongs", "明杠", 1 << count_form(win.melds, KONG)),
        ("Concealed kongs", "暗杠", 1 << count_form(win.melds, CONCEALED_KONG)),
        ("Robbing a kong", "抢杠", _KONG_WIN_TIMES if is_marked(win, marks.ROB_KONG) else 1),
        ("Kong draw", "杠上花", _KONG_WIN_TIMES if is_marked(win, marks.KONG_DRAW) else 1),
    )
    return Explanation([row], more, {"multiplier": bill.worth})
