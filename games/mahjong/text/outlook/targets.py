"""How far a hand is from a legal win after each discard, and the targets that it is heading for."""

import functools
import itertools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import State
from paiju.games.mahjong.basics import features, rule_sets
from paiju.games.mahjong.basics.melds import NO_MELDS, sets_needed
from paiju.games.mahjong.basics.rules import Rules, uses
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    COUNT_BITS,
    EVERY_KIND,
    FULL_HAND,
    HONOURS,
    KINDS,
    NO_TILE,
    NOTHING,
    NUMBER_SUITS,
    ORPHANS,
    PAIR_SIZE,
    RANKS,
    Tiles,
    copies,
    count_of,
    each,
    has,
    kinds_in,
    minus,
    only,
    plus,
    size,
    suit_kinds,
    with_tile,
    without_tile,
)
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core import targets
from paiju.games.mahjong.core.claims import unmeldable
from paiju.games.mahjong.core.targets import Reach, excess
from paiju.games.mahjong.scoring.win import Holding
from paiju.games.mahjong.scoring.wuhan import MOST_SMALL_WIN_WILDS, PAIR_KINDS
from paiju.games.mahjong.shanten.shapes import KNIT_SETS, KNITS, knitted, setless_distance
from paiju.games.mahjong.text.settlement import settle
from paiju.games.mahjong.text.tiles import as_tiles, listed, members, write_tile

Facts = dict[str, Any]
Counts = NDArray[np.int64]

_MOST_LACK = 9
_MOST_HANDS, _MOST_OF_A_PATTERN = 200_000, 2_000
"""After so many hands in all, only flushes, all pungs and hands without sets are tried."""
_QUICKLY_SEARCHED = 2
"""A hand that lacks more has so many targets that its discards share one search."""
_NAMED, _MOST_NAMED_IN_VAIN = 3, 16
_OUT_OF_REACH: Facts = {"lack": None, "targets": ()}
_NO_PATTERN = {"name": "Plain win", "chinese": "平胡"}
_PER_WORD = 2 * RANKS
_WAYS = np.array([[math.comb(live, lack) for lack in range(COPIES + 1)] for live in range(COPIES + 1)])
_BY_DISCARD = 3
"""A win on a discard comes about this many times as often as one by self-draw."""


class Found(NamedTuple):
    """Legal targets, one to a row."""

    counts: Counts
    """By kind, the tiles of the complete hand."""
    kongs: Counts
    """Those of one pi, and of one wild."""
    tiles: Counts
    """One that it can be won with."""
    is_drawn_only: NDArray[np.bool_]


def _counts(words: Counts) -> Counts:
    """From the two words of each of some tiles, the count of each kind."""
    kinds = np.arange(KINDS)
    counts: Counts = (
        words[..., kinds // _PER_WORD] >> COUNT_BITS * (kinds % _PER_WORD) & (1 << COUNT_BITS) - 1
    )
    return counts


def list_targets(rules: Rules, view: State, is_complete: bool) -> list[Facts]:
    """For the seat to act, whose hand must be whole. Melds to come, and fans for luck, are not counted on."""
    finder, hand = _Finder(rules, view), at.hand_of(view, int(view[at.TURN]))
    if size(hand) == at.resting_count(view, int(view[at.TURN])):
        return [finder.row(hand, None)]
    is_frozen = at.is_declared(view, int(view[at.TURN]))
    kinds = [int(view[at.TILE])] if is_frozen else members(kinds_in(hand))[::-1]
    # The targets of a complete hand include itself, which only a search from each discard finds.
    shared = None if is_complete else finder.nearest(hand)
    if not (shared or is_complete):
        return [{"discard": write_tile(kind), **_OUT_OF_REACH} for kind in kinds]
    if shared and finder.lacks(hand, shared)[0].sum() <= _QUICKLY_SEARCHED:
        shared = None
    # A pi or a wild that is discarded takes its doubling with it.
    rows = [
        {
            "discard": write_tile(kind),
            **finder.row(without_tile(hand, kind), None if has(unmeldable(view), kind) else shared),
        }
        for kind in kinds
    ]
    return sorted(rows, key=lambda row: row["lack"] or math.inf)


class _Finder:
    def __init__(self, rules: Rules, view: State) -> None:
        self._rules, self._view = rules, view
        self._own = at.holding_of(view, int(view[at.TURN]))
        self._wild, self._pi = int(view[at.WILD]), int(view[at.PI])
        self._unseen = at.unseen_by(rules, view, int(view[at.TURN]))
        self._live = _counts(np.array(self._unseen))
        self._hands_left = _MOST_HANDS
        self._describe = functools.cache(self._describe_target)

    def lacks(self, hand: Tiles, found: Found) -> Counts:
        return (found.counts - _counts(np.array(hand))).clip(0)

    def row(self, hand: Tiles, shared: Found | None) -> Facts:
        """`shared` has the targets of a hand with one tile more, if they are known."""
        # A discard adds at most one tile to what a target lacks, so those will do while one of them is live.
        is_any_live = shared and (self.lacks(hand, shared) <= self._live).all(axis=1).any()
        if not (found := shared if is_any_live else self.nearest(hand)):
            return dict(_OUT_OF_REACH)
        lacks = self.lacks(hand, found)
        ways = _WAYS[self._live, lacks].prod(axis=1) * np.where(found.is_drawn_only, 1, _BY_DISCARD)
        sizes = lacks.sum(axis=1)
        least = int(sizes[ways > 0].min())
        likeliest = np.argsort(-ways * (sizes == least), kind="stable")[
            : np.count_nonzero(ways * (sizes == least))
        ]
        return {"lack": least, "targets": self._named(found, lacks, likeliest[:_MOST_NAMED_IN_VAIN])}

    def nearest(self, hand: Tiles) -> Found | None:
        for lack in range(1, _MOST_LACK + 1):
            parts = zip(*(self._legal(own, lack) for own in self._holdings(hand)), strict=True)
            if len((found := Found(*map(np.concatenate, parts))).counts):
                return found
        return None

    def _holdings(self, hand: Tiles) -> Iterator[Holding]:
        """With any pi laid out, and once more with the wilds too that a plain win could not keep."""
        own, wilds = self._own, size(only(hand, self._wild))
        pi_kongs = own.pi_kongs + size(only(hand, self._pi))
        for laid in dict.fromkeys((0, max(wilds - MOST_SMALL_WIN_WILDS, 0))):
            kept = minus(only(hand, ~self._pi), each(self._wild, laid))
            yield Holding(kept, own.melds, pi_kongs, own.wild_kongs + laid)

    def _legal(self, own: Holding, lack: int) -> Found:
        hands = self._complete_hands(own, lack)
        tiles = np.empty((len(hands), 2), np.int64)
        targets.find_winning_tiles(
            self._rules, self._view, *own.hand, own.melds, own.pi_kongs, own.wild_kongs, hands, tiles
        )
        is_legal = (tiles != NO_TILE).any(axis=1)
        claimed, drawn = tiles[is_legal].T
        kongs, is_drawn_only = np.tile((own.pi_kongs, own.wild_kongs), (len(drawn), 1)), claimed == NO_TILE
        return Found(_counts(hands[is_legal]), kongs, np.where(is_drawn_only, drawn, claimed), is_drawn_only)

    def _complete_hands(self, own: Holding, lack: int) -> targets.Hands:
        """Those that lack just so many tiles, all of them live."""
        real, wilds = only(own.hand, ~self._wild), size(only(own.hand, self._wild))
        live, lack = only(self._unseen, ~(self._wild | self._pi)), lack + wilds
        sets, supply = sets_needed(own.melds), plus(real, live)
        found = [np.array([*self._without_sets(real, live, lack)], np.int64).reshape(-1, at.TILE_WORDS)]
        found.append(self._listed(Reach(*real, *supply, lack, True), NOTHING, sets, self._hands_left))
        self._hands_left -= len(found[-1])
        has_knits = self._rules.shapes & rule_sets.KNITTED_STRAIGHT and sets >= KNIT_SETS
        for knit in KNITS if has_knits else ():
            found.append(self._listed(Reach(*real, *supply, lack, True), each(knit, 1), sets - KNIT_SETS))
        for kinds in () if self._hands_left else (EVERY_KIND, *map(suit_kinds, range(NUMBER_SUITS))):
            found.append(
                self._listed(Reach(*real, *only(supply, kinds), lack, kinds != EVERY_KIND), NOTHING, sets)
            )
        hands = np.concatenate(found)
        return np.unique(self._with_wilds(hands, real, wilds) if wilds else hands, axis=0)

    def _listed(self, reach: Reach, fixed: Tiles, sets: int, most: int = _MOST_OF_A_PATTERN) -> targets.Hands:
        hands = np.empty((most, at.TILE_WORDS), np.int64)
        return hands[: targets.list_standard(reach, *fixed, sets, hands)]

    def _with_wilds(self, hands: targets.Hands, real: Tiles, wilds: int) -> targets.Hands:
        """They stand for the scarcest of the lacking tiles."""
        lacks, left = (_counts(hands) - _counts(np.array(real))).clip(0), np.full(len(hands), wilds)
        for kind in np.argsort(self._live, kind="stable").tolist():
            taken = np.minimum(lacks[:, kind], left)
            hands, left = hands - taken[:, None] * copies(kind, 1), left - taken
        return hands + each(self._wild, wilds)

    def _without_sets(self, real: Tiles, live: Tiles, lack: int) -> Iterator[Tiles]:
        supply = plus(real, live)
        for hand in self._other_shapes(real, live, lack):
            if size(excess(hand, real)) == lack and excess(hand, supply) == NOTHING:
                yield hand

    def _other_shapes(self, real: Tiles, live: Tiles, lack: int) -> Iterator[Tiles]:
        shapes = self._rules.shapes if self._own.melds == NO_MELDS else 0
        shapes = shapes if setless_distance(real, shapes).lack <= lack else 0
        if shapes & (rule_sets.SEVEN_PAIRS | rule_sets.DISTINCT_PAIRS):
            pairs = [
                kind
                for kind in members(kinds_in(real))
                for _ in range(math.ceil(count_of(real, kind) / PAIR_SIZE))
            ]
            for paired in set(itertools.combinations(pairs, FULL_HAND // PAIR_SIZE)):
                yield as_tiles("the target", paired * PAIR_SIZE)
        if shapes & rule_sets.THIRTEEN_ORPHANS:
            yield from (with_tile(each(ORPHANS, 1), kind) for kind in members(ORPHANS))
        for knit in (
            knit for knit in KNITS if shapes & rule_sets.KNITTED and knitted(real, knit).lack <= lack
        ):
            for unused in itertools.combinations(members(knit | HONOURS), 2):
                yield each((knit | HONOURS) - sum(1 << kind for kind in unused), 1)
        for kinds in (PAIR_KINDS, HONOURS) if uses(self._rules, features.WILDS) else ():
            # These win in any shape, so the commonest tiles stand for all that would do.
            wanted = at.resting_count(self._view, int(self._view[at.TURN])) + 1 - size(only(real, kinds))
            commonest = sorted(listed(only(live, kinds)), key=lambda kind: -count_of(live, kind))
            if len(commonest) >= wanted:
                yield plus(only(real, kinds), as_tiles("the target", commonest[:wanted]))

    def _named(self, found: Found, lacks: Counts, likeliest: Counts) -> list[Facts]:
        """The first target of each of a few names."""
        named: dict[str, Facts] = {}
        for row in likeliest:
            held, lacking = (
                np.repeat(np.arange(KINDS), each[row]).tolist() for each in (found.counts, lacks)
            )
            pi_kongs, wild_kongs = found.kongs[row].tolist()
            own = Holding(as_tiles("the target", held), self._own.melds, pi_kongs, wild_kongs)
            facts = self._describe(own, int(found.tiles[row]))
            live = {write_tile(kind): int(self._live[kind]) for kind in lacking}
            named.setdefault(facts["name"], {**facts, "lacks": list(map(write_tile, lacking)), "live": live})
            if len(named) == _NAMED:
                break
        return list(named.values())

    def _describe_target(self, own: Holding, tile: int) -> Facts:
        settled = settle(self._rules, targets.win_of(self._rules, self._view, own, tile, False))
        if is_drawn_only := not settled["legal"]:
            settled = settle(self._rules, targets.win_of(self._rules, self._view, own, tile, True))
        main = settled["parts"][0] if settled["parts"] else _NO_PATTERN
        return {
            "name": main["name"],
            "chinese": main["chinese"],
            **({"fan": settled["total"]} if "total" in settled else {}),
            "gain": settled["deltas"][self._view[at.TURN]],
            "self_drawn_only": is_drawn_only,
        }
