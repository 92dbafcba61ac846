"""Qiqihar: the kind of the hand, times the manner of the win."""

from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics.melds import CHOW, NO_MELDS, Melds, count_form, kinds_of_form, sets_needed
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import NO_TILE, RANKS, Tiles, has, of_ranks, with_tile, without_tile
from paiju.games.mahjong.scoring import win as marks
from paiju.games.mahjong.scoring.parts import Explanation, Patterns, factors
from paiju.games.mahjong.scoring.payment import sum_of
from paiju.games.mahjong.scoring.win import Bill, Win, is_marked, refused
from paiju.games.mahjong.shanten.readings import first_reading, next_reading
from paiju.games.mahjong.shanten.shapes import all_pungs, seven_pairs
from paiju.games.mahjong.shanten.waits import is_complete, waits_of
from paiju.games.runtime.bits import count_bits, trailing_zeros
from paiju.games.runtime.jit import compiled, on_demand, subroutine

PATTERNS = Patterns("times")
OPEN = PATTERNS.add("Open", "边", 1)
CLOSED = PATTERNS.add("Closed", "夹", 2)
ALL_PUNGS = PATTERNS.add("All pungs", "飘", 4)
SEVEN_PAIRS = PATTERNS.add("Seven pairs", "七小对", 8)
SELF_DRAW = PATTERNS.add("Self-draw", "自摸", 2)
TREASURE = PATTERNS.add("Treasure", "摸宝", 4)
TREASURE_IN_TREASURE = PATTERNS.add("Treasure in treasure", "宝中宝", 8)
HEAVENLY = PATTERNS.add("Heavenly", "天胡", 64)
EARTHLY = PATTERNS.add("Earthly", "地胡", 96)
_VALUES = PATTERNS.values

_BLACK_TIMES = 4
_LOW_ENDS, _HIGH_ENDS = of_ranks(1), of_ranks(RANKS - 2)


@compiled
def _fills_a_gap(hand: Tiles, tile: int) -> bool:
    """Whether some reading has the tile in the pair, the middle of a chow, or the inner end of 123 or 789."""
    reading = first_reading(hand)
    while reading.pair != NO_TILE:
        chows = kinds_of_form(reading.sets, CHOW)
        if has(1 << reading.pair | chows << 1 | (chows & _LOW_ENDS) << 2 | chows & _HIGH_ENDS, tile):
            return True
        reading = next_reading(hand, reading)
    return False


@subroutine
def _kind(hand: Tiles, melds: Melds, tile: int, only_wait: bool) -> int:
    if melds == NO_MELDS and seven_pairs(hand, False).lack == 0:
        return SEVEN_PAIRS
    if count_form(melds, CHOW) == 0 and all_pungs(hand, sets_needed(melds)).lack == 0:
        return ALL_PUNGS
    return CLOSED if only_wait and _fills_a_gap(hand, tile) else OPEN


@compiled
def _manner(win: Win, kind: int) -> int:
    if is_marked(win, marks.TREASURE_IN_TREASURE) and kind != OPEN:
        return TREASURE_IN_TREASURE
    if is_marked(win, marks.TREASURE_IN_TREASURE | marks.WITH_TREASURE):
        return TREASURE
    return SELF_DRAW if win.discarder == NOBODY else 0


@subroutine
def bill_for(win: Win, kind: int) -> Bill:
    """The bill for a hand of this kind. It reads none of the win's tiles."""
    if is_marked(win, marks.HEAVENLY):
        return Bill(marks.LEGAL, HEAVENLY, 0, sum_of(HEAVENLY, _VALUES), 0, False, NOBODY)
    if is_marked(win, marks.EARTHLY):
        return Bill(marks.LEGAL, EARTHLY, 0, 0, sum_of(EARTHLY, _VALUES), False, NOBODY)
    if not is_marked(win, marks.WAS_DECLARED):
        return refused(marks.NOT_DECLARED)
    manner = _manner(win, kind)
    base = sum_of(kind, _VALUES) * max(sum_of(manner, _VALUES), 1)
    if is_marked(win, marks.BLACK):
        return Bill(marks.LEGAL, kind | manner, base, base, _BLACK_TIMES * base, True, win.discarder)
    return Bill(marks.LEGAL, kind | manner, base, base, base, True, NOBODY)


@on_demand
def score_win(rules: Rules, win: Win) -> Bill:
    before = without_tile(win.hand, win.tile)
    waits, kind = waits_of(rules, before, win.melds), 0
    stands_for = waits if is_marked(win, marks.WITH_TREASURE) else 1 << win.tile
    while stands_for:
        tile, stands_for = trailing_zeros(stands_for), stands_for & stands_for - 1
        if is_complete(rules, with_tile(before, tile), win.melds):
            kind = max(kind, _kind(with_tile(before, tile), win.melds, tile, count_bits(waits) == 1))
    return bill_for(win, kind) if kind else refused(marks.NO_SHAPE)


def explain(rules: Rules, win: Win, bill: Bill) -> Explanation:
    more = factors(
        ("Dealer's side", "庄家", 2 if bill.dealer_doubles else 1),
        ("Black discard, on the discarder's share", "点黑", 1 if bill.liable == NOBODY else _BLACK_TIMES),
    )
    return Explanation(PATTERNS.among(bill.patterns), more)
