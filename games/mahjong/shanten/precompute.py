"""Builds the tables of `tables.py`. An entry is one suit of a hand; a profile is one word of costs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games.mahjong.basics.tiles import COPIES, COUNT_BITS, EAST, FULL_HAND, KINDS, RANKS
from paiju.games.mahjong.shanten import costs
from paiju.games.mahjong.shanten.costs import ANY_NUMBER, LANE_BITS, LANES, NEVER, OUT_OF_REACH, WITH_PAIR
from paiju.games.runtime.lookup import Arrays

Words = NDArray[np.int64]

LOW_RANKS = 5
"""A suit's entry is the sum of two numbers: one for this many ranks, and one for the rest."""
_BASE = COPIES + 1
_SUITS = ((RANKS, True), (KINDS - EAST, False))
"""The ranks of a number suit and of the honours, and whether they make chows."""


def build_tables() -> Arrays:
    lows, highs, loose, strict, effective, entries = [], [], [], [], [], 0
    for ranks, has_chows in _SUITS:
        low, high, counts = _entries(ranks)
        lows.append(low + entries)
        entries += len(counts)
        highs.append(high)
        numbers = counts @ _BASE ** np.arange(ranks)
        unlimited = _costs_of_all(ranks, has_chows, ANY_NUMBER)
        loose.append(unlimited[numbers])
        strict.append(_costs_of_all(ranks, has_chows, COPIES)[numbers])
        effective.append(_effective(unlimited, numbers, counts))
    profiles = _closed(np.unique(np.concatenate(loose + strict)))
    return {
        "low": np.array(lows, np.int32),
        "high": np.array(highs, np.int16),
        "loose": np.searchsorted(profiles, np.concatenate(loose)).astype(np.uint16),
        "strict": np.searchsorted(profiles, np.concatenate(strict)).astype(np.uint16),
        "effective": np.concatenate(effective),
        "costs": profiles,
        "joined": np.searchsorted(profiles, _joined(profiles)).astype(np.uint16),
        "rest": _rests(profiles),
    }


def _every_count(ranks: int) -> Words:
    """Rows of counts, in rising order of their sums."""
    counts: Words = np.indices((_BASE,) * ranks).reshape(ranks, -1).T
    return counts[np.argsort(counts.sum(axis=1), kind="stable")]


def _spread(counts: Words, values: Words, ranks: int) -> Words:
    """A table of the values, indexed by their rows of counts packed as in `Tiles`."""
    table = np.zeros(1 << COUNT_BITS * ranks, np.int64)
    table[counts @ (1 << COUNT_BITS * np.arange(counts.shape[1]))] = values
    return table


def _entries(ranks: int) -> tuple[Words, Words, Words]:
    """The two parts of the index, and the counts of each entry. No entry has more tiles than a hand."""
    low, high = _every_count(LOW_RANKS), _every_count(ranks - LOW_RANKS)
    fitting = np.searchsorted(high.sum(axis=1), FULL_HAND - low.sum(axis=1), side="right")
    starts = np.cumsum(fitting) - fitting
    places = np.arange(fitting.sum()) - np.repeat(starts, fitting)
    counts = np.hstack([np.repeat(low, fitting, axis=0), high[places]])
    return _spread(low, starts, LOW_RANKS), _spread(high, np.arange(len(high)), RANKS - LOW_RANKS), counts


def _costs_of_all(ranks: int, has_chows: bool, room: int) -> Words:
    """Every suit's costs, indexed by its counts in base five. Equal frontiers are advanced only once."""
    frontiers: Any = np.array(costs.new_frontier(costs.NOTHING_YET))[..., None]
    frontier_of = np.zeros(1, np.int64)
    for _ in range(ranks):
        size = frontiers.shape[-1]
        after = [
            [
                np.broadcast_to(cell, size)
                for row in costs.advance(frontiers, held, room, has_chows)
                for cell in row
            ]
            for held in range(_BASE)
        ]
        distinct, numbers = np.unique(np.hstack(after), axis=1, return_inverse=True)
        frontiers = distinct.reshape(*frontiers.shape[:-1], -1)
        frontier_of = numbers.reshape(_BASE, size)[:, frontier_of].reshape(-1)
    return np.asarray(costs.finished(frontiers))[frontier_of]


def _effective(costs_of_all: Words, numbers: Words, counts: Words) -> NDArray[np.uint16]:
    """By entry and lane, the ranks that lower the cost."""
    lowering = np.zeros((2, len(numbers)), np.int64)
    for rank in range(counts.shape[1]):
        saved = costs_of_all[numbers] - costs_of_all[numbers + (counts[:, rank] < COPIES) * _BASE**rank]
        lowering[rank // LANE_BITS] |= saved << rank % LANE_BITS
    return (_lanes(lowering[0]) | _lanes(lowering[1]) << LANE_BITS).astype(np.uint16)


def _lanes(words: Any) -> Words:
    return np.stack([costs.cost_in(words, lane) for lane in range(LANES)], axis=-1)


def _joined(profiles: Any) -> Words:
    """For every two profiles, the costs of both suits together: their min-plus convolution."""
    best: Any = NEVER
    for lane in range(LANES):
        best = costs.cheaper(best, costs.extended(profiles[:, None], lane, costs.cost_in(profiles, lane)))
    return np.asarray(best)


def _closed(profiles: Words) -> Words:
    while len(more := np.union1d(profiles, _joined(profiles))) > len(profiles):
        profiles = more
    return profiles


def _rests(profiles: Words) -> Words:
    """By profile and goal: in each lane, what the profile lacks for the rest of the goal."""
    lanes, rests = _lanes(profiles), np.zeros((len(profiles), LANES), np.int64)
    for goal in range(LANES):
        for lane in range(LANES):
            fits = lane <= goal and lane % WITH_PAIR <= goal % WITH_PAIR
            rests[:, goal] |= (lanes[:, goal - lane] if fits else OUT_OF_REACH) << LANE_BITS * lane
    return rests
