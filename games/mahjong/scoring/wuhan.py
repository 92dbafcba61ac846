"""Wuhan: a small win (屁胡) or big patterns, doubled by both players' openings and kongs."""

from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics.melds import (
    CHOW,
    CONCEALED_KONG,
    KONG,
    Melds,
    count_form,
    exposed_count,
    melded_tiles,
    sets_needed,
)
from paiju.games.mahjong.basics.rules import SEATS, Rules
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    EVERY_KIND,
    HAND_SETS,
    HONOURS,
    KINDS,
    PAIR_SIZE,
    SET_SIZE,
    Tiles,
    at_least,
    copies,
    count_of,
    has,
    is_one_suit,
    kinds_in,
    minus,
    of_ranks,
    only,
    with_tile,
)
from paiju.games.mahjong.basics.wilds import pi_of, wild_of
from paiju.games.mahjong.scoring import win as marks
from paiju.games.mahjong.scoring.parts import Explanation, Part, Patterns, factors
from paiju.games.mahjong.scoring.payment import full_share, sum_of
from paiju.games.mahjong.scoring.win import (
    Bill,
    Holding,
    Win,
    doublings_of,
    is_marked,
    refused,
    third_supplier,
)
from paiju.games.mahjong.shanten.costs import lane_for
from paiju.games.mahjong.shanten.shapes import lone_kinds
from paiju.games.mahjong.shanten.tables import lack_for
from paiju.games.runtime.bits import count_bits, trailing_zeros
from paiju.games.runtime.jit import compiled, on_demand, subroutine

PATTERNS = Patterns("base")
FULL_FLUSH = PATTERNS.add("Full flush", "清一色", 15)
ALL_258 = PATTERNS.add("All 258", "将一色", 15)
ALL_HONOURS = PATTERNS.add("All honours", "风一色", 30)
ALL_PUNGS = PATTERNS.add("All pungs", "碰碰胡", 10)
KONG_DRAW = PATTERNS.add("Kong draw", "杠开", 10)
SEA = PATTERNS.add("Sea", "海捞", 10)
MELDED_HAND = PATTERNS.add("Melded hand", "全求人", 10)
ROB_KONG = PATTERNS.add("Rob kong", "抢杠", 10)
_BASES = PATTERNS.values
_BIG = (1 << len(_BASES)) - 1
SMALL_WIN, HARD = _BIG + 1, 2 * (_BIG + 1)
_EXTRAS = tuple(0 if 1 << bit in (KONG_DRAW, SEA) else 5 for bit in range(len(_BASES)))
"""What each pattern adds for the discarder, or for all on a self-draw."""

PAIR_KINDS = of_ranks(2, 5, 8)
MOST_SMALL_WIN_WILDS = 1
_BIG_KONG_DOUBLINGS = 2


@compiled
def is_opened(holding: Holding) -> bool:
    return exposed_count(holding.melds) + holding.pi_kongs + holding.wild_kongs > 0


@compiled
def count_doublings(opened: bool, small_kongs: int, big_kongs: int) -> int:
    """Pi and exposed kongs are small, and wild and concealed ones big."""
    return (1 if opened else 0) + small_kongs + _BIG_KONG_DOUBLINGS * big_kongs


@on_demand
def doublings_for(holding: Holding) -> int:
    small = holding.pi_kongs + count_form(holding.melds, KONG)
    return count_doublings(
        is_opened(holding), small, holding.wild_kongs + count_form(holding.melds, CONCEALED_KONG)
    )


@compiled
def _has_258_pair(real: Tiles, sets: int, wilds: int) -> bool:
    kinds = PAIR_KINDS
    while kinds:
        kind, kinds = trailing_zeros(kinds), kinds & kinds - 1
        held = min(count_of(real, kind), PAIR_SIZE)
        if PAIR_SIZE - held + lack_for(minus(real, copies(kind, held)), lane_for(sets, 0)) <= wilds:
            return True
    return False


@compiled
def _is_all_pungs(real: Tiles, melds: Melds, wilds: int) -> bool:
    """With the right number of tiles, it is enough that the wilds can round every kind up."""
    pairs = at_least(real, PAIR_SIZE) & ~at_least(real, SET_SIZE)
    singles = kinds_in(real) & ~at_least(real, PAIR_SIZE) | at_least(real, COPIES)
    to_pungs = count_bits(pairs) + PAIR_SIZE * count_bits(singles)
    return count_form(melds, CHOW) == 0 and to_pungs - 1 <= wilds


@subroutine
def _shape(real: Tiles, melds: Melds, wilds: int) -> int:
    """The big patterns that the tiles make; or else SMALL_WIN, or 0 if they do not win."""
    kinds, sets = kinds_in(real) | kinds_in(melded_tiles(melds)), sets_needed(melds)
    is_standard = lack_for(real, lane_for(sets, 1)) <= wilds
    patterns = ALL_PUNGS if _is_all_pungs(real, melds, wilds) else 0
    patterns |= ALL_HONOURS if kinds & ~HONOURS == 0 else 0
    patterns |= FULL_FLUSH if is_standard and is_one_suit(kinds) else 0
    # In a flush with chows the wilds stand for other ranks, so one reading cannot be both.
    patterns |= ALL_258 if kinds & ~PAIR_KINDS == 0 and patterns != FULL_FLUSH else 0
    return SMALL_WIN if not patterns and is_standard and _has_258_pair(real, sets, wilds) else patterns


@compiled
def _by_manner(win: Win) -> int:
    is_melded = exposed_count(win.melds) == HAND_SETS and win.discarder != NOBODY
    return (
        (KONG_DRAW if is_marked(win, marks.KONG_DRAW) else 0)
        | (SEA if is_marked(win, marks.SEA) else 0)
        | (ROB_KONG if is_marked(win, marks.ROB_KONG) else 0)
        | (MELDED_HAND if is_melded else 0)
    )


@compiled
def _liable(win: Win, patterns: int) -> int:
    if patterns & ROB_KONG or (patterns & MELDED_HAND and not is_marked(win, marks.DISCARDER_READY)):
        return win.discarder
    return third_supplier(win) if patterns & (FULL_FLUSH | ALL_258) else NOBODY


@subroutine
def bill_for(rules: Rules, win: Win, shape: int, hard: bool) -> Bill:
    """The bill's `worth` is the smallest share. A win is `hard` (硬胡) if no wild stands for another kind."""
    if not shape:
        return refused(marks.NO_SHAPE)
    big = shape & _BIG | _by_manner(win)
    if not big and count_of(win.hand, wild_of(rules, win.indicator)) > MOST_SMALL_WIN_WILDS:
        return refused(marks.TOO_MANY_WILDS)
    times = (2 if hard else 1) * (2 if is_marked(win, marks.REPEATED_WILD) else 1)
    low, high = (sum_of(big, _BASES), sum_of(big, _BASES) + sum_of(big, _EXTRAS)) if big else (1, 2)
    base, patterns = times * (high if win.discarder == NOBODY else low), big | (HARD if hard else 0)
    bill, least = Bill(marks.LEGAL, patterns, 0, base, times * high, not big, _liable(win, big)), 0
    for seat in range(SEATS):
        if seat != win.winner and (not least or full_share(win, bill, seat) < least):
            least = full_share(win, bill, seat)
    fault = marks.BELOW_MINIMUM if least < rules.minimum else marks.LEGAL
    return Bill(fault, patterns, least, bill.base, bill.discarders_base, bill.dealer_doubles, bill.liable)


@compiled
def _total_collected(win: Win, bill: Bill) -> int:
    total = 0
    for seat in range(SEATS):
        total += 0 if seat == win.winner else full_share(win, bill, seat)
    return total


@on_demand
def score_win(rules: Rules, win: Win) -> Bill:
    if kinds_in(win.hand) & pi_of(rules, win.indicator):
        return refused(marks.PI_IN_HAND)
    if not is_marked(win, marks.OPENED):
        return refused(marks.NOT_OPENED)
    wild = wild_of(rules, win.indicator)
    wilds, hard = count_of(win.hand, wild), bill_for(rules, win, _shape(win.hand, win.melds, 0), True)
    if not wilds:
        return hard
    soft = bill_for(rules, win, _shape(minus(win.hand, copies(wild, wilds)), win.melds, wilds), False)
    if (soft.fault == marks.LEGAL) != (hard.fault == marks.LEGAL):
        return hard if hard.fault == marks.LEGAL else soft
    return hard if _total_collected(win, hard) > _total_collected(win, soft) else soft


@compiled
def may_be_complete(rules: Rules, hand: Tiles, melds: Melds, indicator: int) -> bool:
    """A quick filter before scoring. It passes every winning hand, and a few others."""
    wild = wild_of(rules, indicator)
    real = only(hand, EVERY_KIND - (1 << wild))
    kinds = kinds_in(real)
    if kinds & pi_of(rules, indicator):
        return False
    is_shapeless = kinds & ~HONOURS == 0 or kinds & ~PAIR_KINDS == 0
    wilds = count_of(hand, wild)
    if is_shapeless or count_bits(lone_kinds(real)) > (SET_SIZE - 1) * wilds:
        return is_shapeless
    return lack_for(real, lane_for(sets_needed(melds), 1)) <= wilds


@on_demand
def is_ready(rules: Rules, hand: Tiles, melds: Melds, indicator: int) -> bool:
    """Whether some kind would give the tiles the shape of a small win or a big pattern."""
    wild, pi = wild_of(rules, indicator), pi_of(rules, indicator)
    for kind in range(0 if kinds_in(hand) & pi else KINDS):
        if not has(pi, kind) and count_of(hand, kind) + count_of(melded_tiles(melds), kind) < COPIES:
            full = with_tile(hand, kind)
            wilds = count_of(full, wild)
            shape = _shape(minus(full, copies(wild, wilds)), melds, wilds)
            if shape & _BIG or (shape and wilds <= MOST_SMALL_WIN_WILDS):
                return True
    return False


def explain(rules: Rules, win: Win, bill: Bill) -> Explanation:
    big, is_drawn = bill.patterns & _BIG, win.discarder == NOBODY
    patterns = PATTERNS.among(big)
    paid_by = ("Self-draw", "自摸") if is_drawn else ("Discarder, who alone pays this", "放冲")
    more = [Part(*paid_by, sum_of(big, _EXTRAS), "base")] if sum_of(big, _EXTRAS) else []
    if not big:
        more = [Part("Plain win", "屁胡", 1, "base"), *factors((*paid_by, 2), ("Dealer's side", "庄家", 2))]
    more += factors(
        ("Hard win", "硬胡", 2 if bill.patterns & HARD else 1),
        ("Repeated wild", "连赖", 2 if is_marked(win, marks.REPEATED_WILD) else 1),
        *(
            (f"Opening and kongs of seat {seat}", f"{seat} 号位开口、杠", 1 << doublings_of(win, seat))
            for seat in range(SEATS)
        ),
    )
    return Explanation(patterns, more, {"hard": bool(bill.patterns & HARD)})
