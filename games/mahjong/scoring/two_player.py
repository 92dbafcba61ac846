"""Two players: fans that add up, with no exclusions."""

from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics.melds import (
    CHOW,
    CONCEALED_KONG,
    KONG,
    NO_MELDS,
    PUNG,
    count_form,
    exposed_count,
    kinds_of_form,
    with_meld,
)
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import (
    BAMBOO,
    DRAGONS,
    GREEN,
    HAND_SETS,
    HONOURS,
    NO_TILE,
    NUMBERS,
    ORPHANS,
    RUN,
    SET_SIZE,
    TERMINALS,
    WHITE,
    WINDS,
    Kinds,
    count_of,
    has,
    is_one_suit,
    of_ranks,
    suit_kinds,
)
from paiju.games.mahjong.scoring import win as marks
from paiju.games.mahjong.scoring.fans.shapes import is_nine_gates
from paiju.games.mahjong.scoring.parts import Explanation, Part, Patterns
from paiju.games.mahjong.scoring.payment import sum_of
from paiju.games.mahjong.scoring.win import Bill, Win, all_kinds, all_tiles, is_marked, refused
from paiju.games.mahjong.shanten.readings import Reading, first_reading, next_reading
from paiju.games.mahjong.shanten.shapes import seven_pairs, thirteen_orphans
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, on_demand

_LIMIT = 13
PATTERNS = Patterns("fan")
_add = PATTERNS.add
THIRTEEN_ORPHANS = _add("Thirteen Orphans", "十三幺", _LIMIT)
BIG_DRAGONS = _add("Big Three Dragons", "大三元", _LIMIT)
BIG_WINDS = _add("Big Four Winds", "大四喜", _LIMIT)
LITTLE_WINDS = _add("Little Four Winds", "小四喜", _LIMIT)
ALL_HONOURS = _add("All Honors", "字一色", _LIMIT)
ALL_TERMINALS = _add("All Terminals", "清幺九", _LIMIT)
ALL_GREEN = _add("All Green", "绿一色", _LIMIT)
FOUR_CONCEALED = _add("Four Concealed Pungs", "四暗刻", _LIMIT)
FOUR_KONGS = _add("Four Kongs", "四杠", _LIMIT)
NINE_GATES = _add("Nine Gates", "九莲宝灯", _LIMIT)
FULL_FLUSH = _add("Full Flush", "清一色", 6)
HALF_FLUSH = _add("Half Flush", "混一色", 3)
ALL_PUNGS = _add("All Pungs", "碰碰和", 2)
SEVEN_PAIRS = _add("Seven Pairs", "七对", 2)
PURE_STRAIGHT = _add("Pure Straight", "清龙", 2)
THREE_CONCEALED = _add("Three Concealed Pungs", "三暗刻", 2)
LITTLE_DRAGONS = _add("Little Three Dragons", "小三元", 2)
DECLARED = _add("Declared Ready", "报听", 1)
CONCEALED = _add("Concealed Hand", "门前清", 1)
SELF_DRAWN = _add("Self-Drawn", "自摸", 1)
ALL_SIMPLES = _add("All Simples", "断幺", 1)
WHITE_PUNG = _add("White Pung", "白板刻", 1)
_add("Green Pung", "发财刻", 1)
_add("Red Pung", "红中刻", 1)
KONG_DRAW = _add("Kong Draw", "杠上开花", 1)
LAST_CHANCE = _add("Last-Chance Draw", "海底捞月", 1)
_VALUES = PATTERNS.values

_GREENS = of_ranks(2, 3, 4, 6, 8) & suit_kinds(BAMBOO) | 1 << GREEN
_ONES = of_ranks(1)
_NO_READING = -1


@compiled
def _of_kinds(kinds: Kinds) -> int:
    flush = 0 if not is_one_suit(kinds & NUMBERS) else HALF_FLUSH if kinds & HONOURS else FULL_FLUSH
    return (
        flush
        | ALL_SIMPLES * (kinds & ORPHANS == 0)
        | ALL_HONOURS * (kinds & ~HONOURS == 0)
        | ALL_TERMINALS * (kinds & ~TERMINALS == 0)
        | ALL_GREEN * (kinds & ~_GREENS == 0)
    )


@compiled
def _of_manner(win: Win) -> int:
    return (
        DECLARED * is_marked(win, marks.WAS_DECLARED)
        | CONCEALED * (exposed_count(win.melds) == 0)
        | SELF_DRAWN * _is_self_drawn(win)
        | KONG_DRAW * is_marked(win, marks.KONG_DRAW)
        | LAST_CHANCE * is_marked(win, marks.SEA)
    )


@compiled
def _is_self_drawn(win: Win) -> bool:
    return win.discarder == NOBODY or is_marked(win, marks.ROB_KONG)


@compiled
def _of_honours(pungs: Kinds, pair: int) -> int:
    return (
        WHITE_PUNG * ((pungs & DRAGONS) >> WHITE)
        | BIG_DRAGONS * (pungs & DRAGONS == DRAGONS)
        | LITTLE_DRAGONS * (has(DRAGONS, pair) and (pungs | 1 << pair) & DRAGONS == DRAGONS)
        | BIG_WINDS * (pungs & WINDS == WINDS)
        | LITTLE_WINDS * (has(WINDS, pair) and (pungs | 1 << pair) & WINDS == WINDS)
    )


@compiled
def _of_reading(win: Win, reading: Reading) -> int:
    sets = with_meld(win.melds, reading.sets)
    kongs = kinds_of_form(sets, KONG) | kinds_of_form(sets, CONCEALED_KONG)
    pungs, chows = kinds_of_form(sets, PUNG) | kongs, kinds_of_form(sets, CHOW)
    is_in_chow = kinds_of_form(reading.sets, CHOW) << SET_SIZE - 1 >> win.tile & RUN != 0
    claimed = 0 if _is_self_drawn(win) or is_in_chow else 1 << win.tile
    concealed = count_bits(kinds_of_form(reading.sets, PUNG) & ~claimed) + count_form(sets, CONCEALED_KONG)
    return (
        _of_honours(pungs, reading.pair)
        | ALL_PUNGS * (chows == 0)
        | PURE_STRAIGHT * (chows & chows >> SET_SIZE & chows >> 2 * SET_SIZE & _ONES != 0)
        | THREE_CONCEALED * (concealed >= HAND_SETS - 1)
        | FOUR_CONCEALED * (concealed == HAND_SETS)
        | FOUR_KONGS * (count_bits(kongs) == HAND_SETS)
        | NINE_GATES * is_nine_gates(win.hand, win.tile)
    )


@compiled
def _of_best_shape(win: Win) -> int:
    best = _NO_READING
    if win.melds == NO_MELDS and thirteen_orphans(win.hand).lack == 0:
        best = THIRTEEN_ORPHANS
    elif win.melds == NO_MELDS and seven_pairs(win.hand, True).lack == 0:
        best = SEVEN_PAIRS
    reading = first_reading(win.hand)
    while reading.pair != NO_TILE:
        fans = _of_reading(win, reading)
        if best == _NO_READING or sum_of(fans, _VALUES) > sum_of(best, _VALUES):
            best = fans
        reading = next_reading(win.hand, reading)
    return best


@compiled
def _bonus_tiles(win: Win) -> int:
    return 0 if win.indicator == NO_TILE else count_of(all_tiles(win), win.indicator)


@on_demand
def score_win(rules: Rules, win: Win) -> Bill:
    shape = _of_best_shape(win)
    if shape == _NO_READING:
        return refused(marks.NO_SHAPE)
    fans = shape | _of_kinds(all_kinds(win)) | _of_manner(win)
    return bill_for(rules, fans, sum_of(fans, _VALUES) + _bonus_tiles(win))


@compiled
def bill_for(rules: Rules, fans: int, fan: int) -> Bill:
    fault = marks.BELOW_MINIMUM if fan < rules.minimum else marks.LEGAL
    return Bill(fault, fans, fan, max(fan, 1), max(fan, 1), False, NOBODY)


def explain(rules: Rules, win: Win, bill: Bill) -> Explanation:
    bonus = [Part("Bonus Tile", "花牌", 1, "fan")] * _bonus_tiles(win)
    total = min(bill.worth, rules.cap or bill.worth)
    return Explanation([*PATTERNS.among(bill.patterns), *bonus], facts={"total": total})
