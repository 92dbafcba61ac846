"""Mahjong's wins and payments, from the rules alone: every reading of a hand is listed and priced."""

from collections import Counter
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from MahjongGB import MahjongFanCalculator

NAMES = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)] + [f"{rank}z" for rank in range(1, 8)]
ORACLE_NAMES = [f"{suit}{rank}" for suit in "WBT" for rank in range(1, 10)]
ORACLE_NAMES += ["F1", "F2", "F3", "F4", "J3", "J2", "J1"]
KINDS = range(len(NAMES))
FLOWER = len(NAMES)


def read(text):
    tiles, ranks = [], ""
    for letter in text.replace(" ", ""):
        if letter.isdigit():
            ranks += letter
        else:
            tiles += [FLOWER] if letter == "f" else [NAMES.index(rank + letter) for rank in ranks]
            ranks = ""
    return tiles


def write(tiles):
    """In the order given."""
    names = [*("f" if tile == FLOWER else NAMES[tile] for tile in tiles), " "]
    return "".join(name[0] if name[-1] == after[-1] else name for name, after in pairwise(names))


HONOURS, WINDS, DRAGONS = set(read("1234567z")), set(read("1234z")), set(read("567z"))
TERMINALS, EYES, GREENS = set(read("19m19p19s")), set(read("258m258p258s")), set(read("23468s6z"))
PAIRS = [(kind,) * 2 for kind in KINDS]
CHOWS = [(kind, kind + 1, kind + 2) for kind in read("1234567m1234567p1234567s")]
SETS = [(kind,) * 3 for kind in KINDS] + CHOWS
GROUPS_WITH = [[group for group in PAIRS + SETS if kind in group] for kind in KINDS]


class Meld(NamedTuple):
    tiles: tuple[int, ...]
    source: int | None
    """None for a concealed kong."""


class Win(NamedTuple):
    seat: int
    held: tuple[int, ...]
    """Without the winning tile."""
    melds: tuple[Meld, ...]
    tile: int
    discarder: int | None = None
    special: str | None = None

    @property
    def hand(self):
        return tuple(sorted((*self.held, self.tile)))

    @property
    def melded(self):
        return [tile for meld in self.melds for tile in meld.tiles]

    @property
    def tiles(self):
        return [*self.hand, *self.melded]

    @property
    def exposed(self):
        return [meld for meld in self.melds if meld.source is not None]

    @property
    def kongs(self):
        return sum(len(meld.tiles) == 4 for meld in self.melds)


class Payment(NamedTuple):
    owed: dict[int, int]
    """By each loser, in stakes."""
    notes: tuple[str, ...] = ()


def without(tiles, gone):
    rest = list(tiles)
    for tile in gone:
        rest.remove(tile)
    return tuple(rest)


@cache
def parts_of(tiles, wilds):
    """Each way to hold some of a group's tiles, with the wilds that the others take."""
    subsets = {
        tuple(tile for tile, is_held in zip(tiles, choice, strict=True) if is_held)
        for choice in product((True, False), repeat=len(tiles))
    }
    return [(part, len(tiles) - len(part)) for part in subsets if len(tiles) - len(part) <= wilds]


@cache
def readings(tiles, wilds=0):
    """Each split of sorted tiles and wilds into a pair, if the count leaves one, and then sets."""
    size = len(tiles) + wilds
    if not size:
        return {()}
    return {
        tuple(sorted((group, *others), key=lambda each: (len(each), each)))
        for group in (GROUPS_WITH[tiles[0]] if tiles else PAIRS + SETS)
        if len(group) == 3 or size % 3 == 2
        for part, filled in parts_of(group, wilds)
        if not tiles or tiles[0] in part
        if all(part.count(tile) <= tiles.count(tile) for tile in part)
        for others in readings(without(tiles, part), wilds - filled)
    }


def standard(win, wild=None):
    """The pair's kind and the four sets of each reading."""
    plain = tuple(tile for tile in win.hand if tile != wild)
    melds = [meld.tiles for meld in win.melds]
    return [(pair[0], [*sets, *melds]) for pair, *sets in readings(plain, len(win.hand) - len(plain))]


def pungs_in(sets):
    return {group[0] for group in sets if group[0] == group[1]}


def suits_of(tiles):
    return {NAMES[tile][1] for tile in tiles}


def is_flush(tiles):
    return suits_of(tiles) in ({"m"}, {"p"}, {"s"})


def is_seven_pairs(win):
    return not win.melds and win.hand[::2] == win.hand[1::2]


def is_complete(win):
    return is_seven_pairs(win) or bool(standard(win))


def completions(win):
    """The same hand with each tile that its owner could still get."""
    own = [*win.held, *win.melded]
    return [win._replace(tile=kind) for kind in KINDS if own.count(kind) < 4]


@cache
def waits(held, melds, completes=is_complete):
    # Every shape but the orphans needs a neighbour of the winning tile.
    near = {tile + step for tile in held for step in (-1, 0, 1)}
    near |= TERMINALS | HONOURS if set(held) <= TERMINALS | HONOURS else set()
    return [win.tile for win in completions(Win(0, held, melds, 0)) if win.tile in near and completes(win)]


def capped(amount, options):
    return min(amount, options["cap"] or amount)


def losers(win, seats=4):
    return [seat for seat in range(seats) if seat != win.seat]


WUHAN_BASES = {
    "full_flush": (15, 20, 20),
    "all_258": (15, 20, 20),
    "all_honours": (30, 35, 35),
    "all_pungs": (10, 15, 15),
    "kong_draw": (None, None, 10),
    "sea": (None, None, 10),
    "melded_hand": (10, 15, None),
    "rob_kong": (10, 15, None),
}
"""For a bystander, for the discarder, and for each on a self-draw."""


def wuhan_patterns(win, tiles, pair, sets):
    """None if the reading is no big hand and lacks a plain one's shape. With no shape, `sets` is empty."""
    own = {
        "full_flush": bool(sets) and is_flush(tiles),
        "all_258": set(tiles) <= EYES,
        "all_honours": set(tiles) <= HONOURS,
        "all_pungs": bool(sets) and all(group[0] == group[1] for group in sets),
    }
    if not any(own.values()) and pair not in EYES:
        return None
    own["melded_hand"] = len(win.exposed) == 4 and win.discarder is not None and bool(sets)
    return [name for name in WUHAN_BASES if own.get(name) or name == win.special]


def wuhan_readings(win, wild):
    """The patterns of each winning reading, and whether it is hard."""
    found = []
    for stand_in in (None, wild) if wild in win.hand else (None,):
        shaped = [
            ([pair, *(tile for group in sets for tile in group)], pair, sets)
            for pair, sets in standard(win, stand_in)
        ]
        for reading in [*shaped, ([tile for tile in win.tiles if tile != stand_in], None, [])]:
            patterns = wuhan_patterns(win, *reading)
            if patterns or (patterns is not None and win.hand.count(wild) <= 1):
                found.append((patterns, stand_in is None))
    return found


def wuhan_is_ready(held, melds, wild, pi):
    hands = completions(Win(0, held, melds, 0))
    return any(not pi & set(win.hand) and wuhan_readings(win, wild) for win in hands)


def wuhan_base(win, patterns, loser, dealer):
    column = 2 if win.discarder is None else int(loser == win.discarder)
    if patterns:
        return sum(WUHAN_BASES[name][column] for name in patterns)
    return (2 if dealer in (win.seat, loser) else 1) * (2 if column else 1)


def wuhan_liable(win, patterns, is_ready):
    """Who pays for all, and why."""
    if "rob_kong" in patterns:
        return win.discarder, "liable for a kong"
    if "melded_hand" in patterns and not is_ready(win.discarder):
        return win.discarder, "liable for a melded hand"
    if {"full_flush", "all_258"} & set(patterns) and len(win.exposed) >= 3:
        return win.exposed[2].source, "liable for a third meld"
    return None, "nobody liable"


def wuhan(win, options, dealer, wild, factors, is_ready):
    repeat = 2 if options["previous_wild"] == NAMES[wild] else 1
    legal = []
    for patterns, is_hard in wuhan_readings(win, wild):
        common = factors[win.seat] * (2 if is_hard else 1) * repeat
        shares = {
            seat: wuhan_base(win, patterns, seat, dealer) * factors[seat] * common for seat in losers(win)
        }
        if min(shares.values()) >= options["minimum"]:
            legal.append((shares, patterns, is_hard))
    if not legal:
        return None
    shares, patterns, is_hard = max(legal, key=lambda each: sum(each[0].values()))
    shares = {seat: capped(share, options) for seat, share in shares.items()}
    notes = [*(patterns or ["plain"]), "hard" if is_hard else "soft", *["repeated wild"] * (repeat - 1)]
    total, balance = sum(shares.values()), options[f"balance_{win.seat}"]
    if options["bankroll_cap"] and total > balance:
        shares = {seat: share * balance // total for seat, share in shares.items()}
        notes.append("short bankroll")
    liable, why = wuhan_liable(win, patterns, is_ready)
    return Payment(shares if liable is None else {liable: sum(shares.values())}, (*notes, why))


def qiqihar_kind(win):
    if is_seven_pairs(win):
        return 8
    if any(len(pungs_in(sets)) == 4 for _, sets in standard(win)):
        return 4
    narrow = [(win.tile,) * 2]
    narrow += [chow for chow in CHOWS if chow[1] == win.tile]
    narrow += [chow for chow in CHOWS if win.tile in chow and TERMINALS & set(chow) - {win.tile}]
    fits = any(group in narrow for reading in readings(win.hand) for group in reading)
    return 2 if fits and len(waits(win.held, win.melds)) == 1 else 1


def is_big_wind(held, melds, tile):
    if any(meld.tiles == (tile,) * 3 for meld in melds):
        return True
    wins = [Win(0, held, melds, wait) for wait in waits(held, melds)]
    return held.count(tile) == 3 and all(
        not is_seven_pairs(win) and all((tile,) * 3 in reading for reading in readings(win.hand))
        for win in wins
    )


def qiqihar(win, options, dealer, is_black):
    if win.special == "heavenly":
        return Payment({seat: capped(64, options) for seat in losers(win)}, ("heavenly",))
    if win.special == "earthly":
        return Payment({dealer: capped(96, options)}, ("earthly",))
    tiles = waits(win.held, win.melds) if win.special == "treasure" else [win.tile]
    kind = max(qiqihar_kind(win._replace(tile=tile)) for tile in tiles)
    manners = {"treasure": 4, "treasure in treasure": 8 if kind > 1 else 4}
    manner = manners.get(win.special, 2 if win.discarder is None else 1)
    shares = {seat: kind * manner * (2 if dealer in (seat, win.seat) else 1) for seat in losers(win)}
    if is_black:
        shares[win.discarder] *= 4
    shares = {seat: capped(share, options) for seat, share in shares.items()}
    if is_black:
        return Payment({win.discarder: sum(shares.values())}, (f"kind {kind}", "black discard"))
    return Payment(shares, (f"kind {kind}",))


def northeast_multiplier(win):
    flush, concealed = is_flush(win.tiles), not win.exposed
    rows = []
    for _, sets in standard(win):
        pungs = len(pungs_in(sets)) == 4
        rows += [1, 2 * pungs, 5 * (pungs and concealed), 4 * flush, 8 * (flush and (pungs or concealed))]
    if is_seven_pairs(win):
        rows.append(((32, 64, 128, 256) if flush else (4, 8, 16, 64))[7 - len(set(win.hand))])
    return max(rows) * 2**win.kongs * (4 if win.special else 1)


def northeast(win, options, seats):
    if not is_complete(win):
        return None
    others, notes = losers(win, seats), ("seven pairs",) * is_seven_pairs(win)
    if options["settlement"] == "simple":
        chips = {None: 6, True: 4, False: 1} if is_seven_pairs(win) else {None: 3, True: 2, False: 1}
        roles = {seat: None if win.discarder is None else seat == win.discarder for seat in others}
        return Payment({seat: capped(chips[role], options) for seat, role in roles.items()}, notes)
    multiplier = northeast_multiplier(win)
    if multiplier < options["minimum"]:
        return None
    share = capped(multiplier, options)
    if is_flush(win.tiles) and len(win.exposed) >= 3:
        return Payment({win.exposed[2].source: share * len(others)}, ("liable for a third meld",))
    return Payment(dict.fromkeys(others if win.discarder is None else [win.discarder], share), notes)


def oracle_fans(win, is_last_copy, is_last_tile, seat_wind, round_wind):
    """The worth of each fan, without flowers. Empty for a hand that is not complete."""
    packs = tuple(
        (
            "GANG" if len(tiles) == 4 else "PENG" if tiles[0] == tiles[1] else "CHI",
            ORACLE_NAMES[tiles[1]],
            int(source is not None),
        )
        for tiles, source in win.melds
    )
    held = tuple(ORACLE_NAMES[tile] for tile in win.held)
    flags = (win.discarder is None, is_last_copy, win.special is not None, is_last_tile)
    try:
        fans = MahjongFanCalculator(
            packs, held, ORACLE_NAMES[win.tile], 0, *flags, seat_wind, round_wind, verbose=True
        )
    except TypeError as error:
        assert "NOT_WIN" in str(error)
        return {}
    return {name: worth * count for worth, count, _, name in fans}


def mcr(win, options, fans, flowers, timing):
    if fans and options["extras"]:
        fans = fans | ({timing: {"heavenly": 168, "earthly": 158, "human": 108}[timing]} if timing else {})
        if "Big Four Winds" in fans and read("6z")[0] in win.hand:
            fans = fans | {"Big Four Winds": 0, "four winds and green": 168}
    if not fans or sum(fans.values()) < options["minimum"]:
        return None
    total = sum(fans.values()) + flowers
    shares = {seat: 8 + total * (win.discarder in (None, seat)) for seat in losers(win)}
    return Payment({seat: capped(share, options) for seat, share in shares.items()}, tuple(fans))


def is_distinct_pairs(win):
    return is_seven_pairs(win) and len(set(win.hand)) == 7


def is_orphans(win):
    return set(win.hand) == TERMINALS | HONOURS


def two_player_completes(win):
    return is_distinct_pairs(win) or is_orphans(win) or bool(standard(win))


def two_player_set_fans(win, pair, sets):
    pungs = pungs_in(sets)
    held = sets[: 4 - len(win.melds)]
    hidden = pungs_in(held) | {meld.tiles[0] for meld in win.melds if meld.source is None}
    if win.discarder is not None and win.hand.count(win.tile) == 3:
        hidden -= {win.tile}
    straights = [set(CHOWS[first : first + 7 : 3]) for first in (0, 7, 14)]
    return {
        "dragon pungs": len(pungs & DRAGONS),
        "all pungs": 2 * (len(pungs) == 4),
        "pure straight": 2 * any(straight <= set(sets) for straight in straights),
        "three concealed pungs": 2 * (len(hidden) >= 3),
        "little three dragons": 2 * (pair in DRAGONS and len(pungs & DRAGONS) == 2),
        "big three dragons": 13 * (pungs >= DRAGONS),
        "four winds": 13 * (pungs | {pair} >= WINDS),
        "four concealed pungs": 13 * (len(hidden) == 4),
    }


def two_player(win, options, is_declared, bonus):
    shapes = [two_player_set_fans(win, *reading) for reading in standard(win)]
    shapes += [{"seven pairs": 2}] * is_distinct_pairs(win) + [{"thirteen orphans": 13}] * is_orphans(win)
    if not shapes:
        return None
    kinds = set(win.tiles)
    fans = max(shapes, key=lambda shape: sum(shape.values())) | {
        "declared": is_declared,
        "concealed": not win.exposed,
        "self-draw": win.discarder is None or win.special == "rob_kong",
        "all simples": not kinds & (TERMINALS | HONOURS),
        "kong draw or last chance": win.special in ("kong_draw", "last chance"),
        "bonus": Counter(win.tiles)[bonus],
        "half flush": 3 * (is_flush(kinds - HONOURS) and bool(kinds & HONOURS)),
        "full flush": 6 * is_flush(kinds),
        "all honours": 13 * (kinds <= HONOURS),
        "all terminals": 13 * (kinds <= TERMINALS),
        "all green": 13 * (kinds <= GREENS),
        "four kongs": 13 * (win.kongs == 4),
        "nine gates": 13 * (is_flush(kinds) and write(win.held)[:-1] == "1112345678999"),
    }
    total = sum(fans.values())
    if total < options["minimum"]:
        return None
    return Payment({1 - win.seat: capped(max(total, 1), options)}, tuple(name for name in fans if fans[name]))
