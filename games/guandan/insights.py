"""What an analysis of Guandan reports: the hand's best arrangement, and who holds the top cards and bombs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games.climbing.core.state import COUNT, HAND, PHASE, PLAYING
from paiju.games.climbing.traits import kind_of_play
from paiju.games.guandan.core.cards import (
    ACE,
    BIG_JOKER,
    RANK_LETTERS,
    as_hand,
    rank_of_strength,
    rank_slots,
    wild_slot,
)
from paiju.games.guandan.core.playable import most_alike
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import is_bomb, shape_of
from paiju.games.guandan.core.state import cards_held, level_of, live_cards, own_cards
from paiju.games.guandan.notation import DECISIONS, GuandanNotation
from paiju.games.guandan.reasons import PlayTraits
from paiju.games.guandan.text.arranging import arranged
from paiju.games.guandan.text.cards import wild_name
from paiju.games.insights import Insights, Tests
from paiju.games.kernel import Move, State, Worlds
from paiju.games.reasons import Evidence, Trait
from paiju.games.referee import Referee
from paiju.games.runtime.jit import entry_point
from paiju.games.text.values import Fields
from paiju.games.two_decks.cards import kinds, minus

_TOP_STRENGTHS = range(BIG_JOKER, ACE - 3, -1)
_BOMB_SIZES = {"bomb4+": 4, "bomb6+": 6}
"""Straight flushes are left out: the beliefs deal suits at random, and so would show far too few."""


@entry_point
def _count_most_alike(worlds: Worlds, seat: int, sizes: NDArray[np.int64]) -> None:
    for number in range(len(worlds)):
        sizes[number] = most_alike(as_hand(cards_held(worlds[number], seat), level_of(worlds[number])))


class GuandanInsights(Insights):
    rules: GuandanRules

    def __init__(self, referee: Referee, notation: GuandanNotation) -> None:
        super().__init__(referee)
        self._notation = notation

    def facts(self, state: State, face_up: bool) -> dict[str, Any]:
        plays = arranged(self.rules, own_cards(state), level_of(state))
        arrangement = [self._notation.write_move(state, move) for move in plays]
        return self._notation.own_facts(state, face_up) | {"arrangement": arrangement}

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        if not view[COUNT + seat]:
            return {}
        level, unseen, alike = (
            level_of(view),
            minus(live_cards(view), own_cards(view)),
            np.zeros(len(worlds), np.int64),
        )
        ranks = (rank_of_strength(strength, level) for strength in _TOP_STRENGTHS)
        slots = {RANK_LETTERS[rank]: rank_slots(rank) & ~wild_slot(level) for rank in ranks} | {
            wild_name(level): wild_slot(level)
        }
        _count_most_alike(worlds, seat, alike)
        return {
            **{
                name: worlds[:, HAND + seat] & each != 0
                for name, each in slots.items()
                if each & kinds(unseen)
            },
            **{name: alike >= size for name, size in _BOMB_SIZES.items()},
        }

    def traits(
        self, view: State, moves: Sequence[Move], evidence: Evidence, outlook: Fields
    ) -> list[list[Trait]]:
        traits = PlayTraits(self._notation, view, evidence)
        return [[*traits.of(move)] for move in moves]

    def kind_of_decision(self, view: State, moves: Sequence[Move], evidence: Evidence) -> str:
        if view[PHASE] != PLAYING:
            return DECISIONS[int(view[PHASE])]
        return kind_of_play(self.rules, view, any(is_bomb(shape_of(move)) for move in moves))

    def hand_and_play(self, view: State) -> tuple[str, str]:
        facts = self._notation.own_facts(view, face_up=True)
        return facts["hand"], facts["last"]
