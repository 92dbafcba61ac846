"""Seeded wins under Mahjong Competition Rules, biased towards the rare fans, as each counter takes them."""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np

from paiju.games.mahjong.basics.melds import CHOW, CONCEALED_KONG, KONG, NO_MELDS, PUNG, new_meld, with_meld
from paiju.games.mahjong.basics.tiles import COPIES, EAST, KINDS, NOTHING, RANKS, with_tile
from paiju.games.mahjong.scoring.fans.count import Circumstances

ORACLE_TILES = [f"{suit}{rank}" for suit in "WBT" for rank in range(1, 10)]
ORACLE_TILES += ["F1", "F2", "F3", "F4", "J3", "J2", "J1"]
ORACLE_FORMS = {CHOW: "CHI", PUNG: "PENG", KONG: "GANG", CONCEALED_KONG: "GANG"}


class Win(NamedTuple):
    held: tuple[int, ...]
    """Kinds, without the winning tile."""
    melds: tuple[tuple[int, int], ...]
    """The form and lowest kind of each."""
    tile: int
    how: Circumstances
    flowers: int


def our_arguments(win):
    """For `count_fans`."""
    hand, melds = NOTHING, NO_MELDS
    for kind in (*win.held, win.tile):
        hand = with_tile(hand, kind)
    for form, kind in win.melds:
        melds = with_meld(melds, new_meld(form, kind, 0))
    return hand, melds, win.tile, win.how


def oracle_arguments(win):
    """For `MahjongGB.MahjongFanCalculator`, which names a chow by its middle tile."""
    packs = tuple(
        (ORACLE_FORMS[form], ORACLE_TILES[kind + (form == CHOW)], int(form != CONCEALED_KONG))
        for form, kind in win.melds
    )
    return (
        packs,
        tuple(ORACLE_TILES[kind] for kind in win.held),
        ORACLE_TILES[win.tile],
        win.flowers,
        *win.how,
    )


def as_arrays(wins):
    """For `paiju.mahjong.total_fans`."""
    return {
        "hands": np.array([np.bincount(win.held, minlength=KINDS) for win in wins]),
        "win_tiles": np.array([win.tile for win in wins]),
        "melds": np.array([[*win.melds, *[(0, 0)] * (4 - len(win.melds))] for win in wins]),
        **dict(zip(Circumstances._fields, np.array([win.how for win in wins]).T, strict=True)),
    }


def seeded_wins(count, seed=0):
    """The circumstances are drawn blindly, so the tiles contradict some of them."""
    rng, wins = random.Random(seed), []
    while len(wins) < count:
        (shape,) = rng.choices(list(SHAPES), list(SHAPES.values()))
        held, melds = shape(rng)
        if max(Counter(held + tiles_in(melds)).values()) <= COPIES:
            # Nine Gates needs its extra tile to come last.
            tile = held.pop(-1 if shape is nine_gates and rng.random() < 0.7 else rng.randrange(len(held)))
            flags = [rng.random() < chance for chance in (0.4, 0.1, 0.1, 0.05)]
            how = Circumstances(*flags, rng.randrange(4), rng.randrange(4))
            wins.append(Win(tuple(sorted(held)), tuple(melds), tile, how, rng.choice((0, 0, 0, 1, 8))))
    return wins


def tiles_in(sets):
    offsets = {CHOW: (0, 1, 2), PUNG: (0, 0, 0), KONG: (0, 0, 0, 0), CONCEALED_KONG: (0, 0, 0, 0)}
    return [kind + offset for form, kind in sets for offset in offsets[form]]


def kinds(ranks, suits=range(3)):
    return [suit * RANKS + int(rank) - 1 for suit in suits for rank in ranks]


WINDS, DRAGONS = list(range(EAST, EAST + 4)), list(range(EAST + 4, KINDS))
HONOURS = WINDS + DRAGONS
WHITE, GREEN, _ = DRAGONS
ORPHANS = kinds("19") + HONOURS
EVERY_RANK = "123456789"
PALETTES = [
    *[list(range(KINDS))] * 6,
    *(kinds(ranks) for ranks in (EVERY_RANK, "123", "456", "789", "1234", "6789", "34567", "2468", "19")),
    *(kinds(EVERY_RANK, [suit]) + extra for suit in range(3) for extra in ([], HONOURS)),
    kinds("12345", [0]),
    kinds("123789") + HONOURS,
    [*kinds("23468", [2]), GREEN],
    [*kinds("1234589", [1]), *kinds("245689", [2]), WHITE],
    kinds("159", [0]) + WINDS,
    kinds("123", [1]) + DRAGONS,
    ORPHANS,
    HONOURS,
]
"""The kinds that a hand may be limited to."""


def random_sets(rng, count, palette):
    starts = [kind for kind in kinds("1234567") if {kind, kind + 1, kind + 2} <= set(palette)]
    chows = rng.choice((0, 0.5, 0.8, 1)) if starts else 0
    return [
        (CHOW, rng.choice(starts)) if rng.random() < chows else (PUNG, rng.choice(palette))
        for _ in range(count)
    ]


def laid_out(rng, sets, pair):
    """The held tiles and the melds, with some of the sets melded and some pungs made kongs."""
    melding, konging = rng.choice((0, 0.3, 0.6, 1)), rng.choice((0, 0, 0.3, 0.9))
    held, melds = [pair, pair], []
    for form, kind in rng.sample(sets, len(sets)):
        is_melded = rng.random() < melding
        if form == PUNG and rng.random() < konging:
            melds.append((KONG if is_melded else CONCEALED_KONG, kind))
        elif is_melded:
            melds.append((form, kind))
        else:
            held += tiles_in([(form, kind)])
    return held, melds


def any_sets(rng):
    palette = rng.choice(PALETTES)
    return laid_out(rng, random_sets(rng, 4, palette), rng.choice(palette))


def stepped_sets(rng):
    """Three or four sets whose ranks rise evenly, in one suit or in all three."""
    form, ranks, steps = rng.choice(((CHOW, 7, (0, 1, 2, 3)), (PUNG, 9, (0, 1))))
    step = rng.choice(steps)
    count = rng.choice([count for count in (3, 3, 4) if step * (count - 1) < ranks])
    suits = rng.choice((rng.sample(range(3), 3) * 2, [rng.randrange(3)] * 4))
    first = rng.randrange(ranks - step * (count - 1))
    sets = [(form, suits[index] * RANKS + first + step * index) for index in range(count)]
    palette = rng.choice(PALETTES)
    return laid_out(rng, sets + random_sets(rng, 4 - count, palette), rng.choice(palette))


def honour_pungs(rng):
    """Three or four winds, or the dragons."""
    sets = [(PUNG, kind) for kind in rng.choice((WINDS, rng.sample(WINDS, 3), DRAGONS))]
    palette = rng.choice(PALETTES)
    return laid_out(rng, sets + random_sets(rng, 4 - len(sets), palette), rng.choice(palette))


def terminal_chows(rng):
    *suits, of_pair = rng.choice(
        (rng.sample(range(3), 3), [rng.randrange(3)] * 3, rng.choices(range(3), k=3))
    )
    return laid_out(rng, [(CHOW, kind) for kind in kinds("17", suits)], *kinds("5", [of_pair]))


def seven_pairs(rng):
    first = rng.randrange(KINDS - 6)
    pairs = range(first, first + 7) if rng.random() < 0.2 else rng.sample(rng.choice(PALETTES) * 2, 7)
    return [*pairs, *pairs], []


def knitted_kinds(rng):
    runs = rng.sample(("147", "258", "369"), 3)
    return [kind for suit, run in enumerate(runs) for kind in kinds(run, [suit])]


def knitted_straight(rng):
    palette = rng.choice(PALETTES)
    held, melds = laid_out(rng, random_sets(rng, 1, palette), rng.choice(palette))
    return held + knitted_kinds(rng), melds


def honours_and_knitted(rng):
    return rng.sample(knitted_kinds(rng) + HONOURS, 14), []


def thirteen_orphans(rng):
    return [*ORPHANS, rng.choice(ORPHANS)], []


def nine_gates(rng):
    return kinds("1112345678999" + rng.choice(EVERY_RANK), [rng.randrange(3)]), []


SHAPES = {
    any_sets: 58,
    stepped_sets: 24,
    honour_pungs: 2,
    terminal_chows: 2,
    seven_pairs: 6,
    knitted_straight: 4,
    honours_and_knitted: 2,
    thirteen_orphans: 1,
    nine_gates: 1,
}
"""With their weights."""
