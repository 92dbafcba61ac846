"""Shanten from its definition: try the complete hands, and count the tiles that are lacking."""

import functools
import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, permutations

import numpy as np

ORPHANS = [0, 8, 9, 17, 18, 26, *range(27, 34)]
KNITS = [
    [9 * suit + rank for first, suit in enumerate(order) for rank in range(first, 9, 3)]
    for order in permutations(range(3))
]
SUITS = [range(9), range(9, 18), range(18, 27), range(27, 34)]
FAR = 99


@functools.cache
def _suit_targets(ranks, sets, pairs):
    blocks = [[rank] * 3 for rank in range(ranks)] + [
        [rank, rank + 1, rank + 2] for rank in range(7) if ranks == 9
    ]
    return (
        np.array(
            [
                np.bincount([*(rank for block in chosen for rank in block), *pair], minlength=ranks)
                for chosen in combinations_with_replacement(blocks, sets)
                for pair in ([[rank] * 2 for rank in range(ranks)] if pairs else [[]])
            ]
        )
        if sets or pairs
        else np.zeros((1, ranks), int)
    )


def _sets_lack(hand, room, sets):
    """Every way to share the sets and the pair among the suits, and every hand of each share."""
    best = {(0, 0): 0}
    for suit in SUITS:
        own = {}
        for share in [(count, pairs) for count in range(sets + 1) for pairs in (0, 1)]:
            targets = _suit_targets(len(suit), *share)
            fitting = targets[(targets <= room[suit]).all(axis=1)]
            own[share] = np.maximum(fitting - hand[suit], 0).sum(axis=1).min(initial=FAR)
        best = {
            (count, pairs): min(
                lack + best.get((count - more, pairs - pair), FAR) for (more, pair), lack in own.items()
            )
            for count, pairs in own
        }
    return best[sets, 1]


def _lack(hand, target):
    return sum(max(count - hand[kind], 0) for kind, count in Counter(target).items())


def _without_sets(hand, shapes):
    by_need = sorted((-min(held, 2), kind) for kind, held in enumerate(hand))
    if "distinct_pairs" in shapes:
        yield _lack(hand, [kind for _, kind in by_need[:7]] * 2)
    if "seven_pairs" in shapes:
        second_pairs = [(-max(held - 2, 0), kind) for kind, held in enumerate(hand)]
        yield _lack(hand, [kind for _, kind in sorted(by_need + second_pairs)[:7]] * 2)
    if "thirteen_orphans" in shapes:
        yield from (_lack(hand, [*ORPHANS, twice]) for twice in ORPHANS)
    if "knitted" in shapes:
        yield from (_lack(hand, tiles) for knit in KNITS for tiles in combinations([*knit, *SUITS[3]], 14))


def shanten(hand, melded=None, shapes=(), wild=None):
    hand, sets = np.array(hand), sum(hand) // 3
    room, wilds = 4 - np.array(melded or [0] * 34), 0
    if wild is not None:
        wilds, hand[wild], room = hand[wild], 0, room + FAR
    lacks = [_sets_lack(hand, room, sets), *(_without_sets(hand.tolist(), shapes) if sets == 4 else ())]
    for knit in KNITS if "knitted_straight" in shapes and sets >= 3 else ():
        taken = np.bincount(knit, minlength=34)
        if (room >= taken).all():
            lacks.append(_lack(hand, knit) + _sets_lack(np.maximum(hand - taken, 0), room - taken, sets - 3))
    return max(min(lacks) - wilds, 0) - 1


PALETTES = [
    range(34),
    range(34),
    *SUITS,
    [0, 1, 2, 27, 28],
    ORPHANS,
    [*KNITS[1], *SUITS[3]],
    [*KNITS[2], 1, 2, 27],
]


def seeded_hands(count, seed=0, sizes=(13, 14), with_melds=False):
    """Counts of held and of melded tiles. Many hands are of one suit, and many have four of a kind."""
    rng = random.Random(seed)
    for _ in range(count):
        size, palette = rng.choice(sizes), sorted(set(rng.choice(PALETTES)))
        pool = Counter(palette * 4)
        melded = _melds(rng, pool, 4 - size // 3 if with_melds else 0)
        quads = [kind for kind in rng.sample(palette, rng.choice((0, 0, 1, 2, 3))) if pool[kind] == 4]
        held = Counter((sorted(quads * 4))[:size])
        held += Counter(rng.sample(list((pool - held).elements()), min(size, pool.total()) - held.total()))
        if held.total() == size:
            yield [held[kind] for kind in range(34)], [melded[kind] for kind in range(34)]


def _melds(rng, pool, count):
    melded = Counter()
    for _ in range(count):
        kind = rng.choice(list(pool))
        sets = [[kind] * 3, [kind] * 4, *[[kind, kind + 1, kind + 2]] * (kind < 27 and kind % 9 < 7)]
        meld = Counter(rng.choice(sets))
        if meld <= pool:
            melded += meld
            pool.subtract(meld)
    return melded
