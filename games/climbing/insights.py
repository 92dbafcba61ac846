"""What an analysis of a climbing game reports: the fewest plays, and who holds which ranks."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paiju.games.climbing import reasons
from paiju.games.climbing.core.cards import count_of
from paiju.games.climbing.core.moves import is_bomb
from paiju.games.climbing.core.state import COUNT, HAND, LIVE, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.notation import ClimbingNotation
from paiju.games.climbing.text import decomposition
from paiju.games.climbing.text.moves import write_play
from paiju.games.climbing.traits import kind_of_play
from paiju.games.insights import Insights, Tests
from paiju.games.kernel import Move, State, Worlds
from paiju.games.reasons import Evidence, Trait
from paiju.games.referee import Referee
from paiju.games.text.values import Fields


class ClimbingInsights(Insights):
    def __init__(self, referee: Referee, notation: ClimbingNotation) -> None:
        super().__init__(referee)
        self._notation = notation

    def facts(self, state: State, face_up: bool) -> dict[str, Any]:
        wild = int(state[WILD])
        fewest = decomposition.fewest_plays(self.rules, int(own_hand(state)), wild)
        plays = fewest and [write_play(self.rules, move, wild=wild) for move in fewest]
        return self._notation.own_facts(state, face_up) | {"fewest_plays": plays}

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        hands: int = worlds[:, HAND + seat]  # type: ignore[assignment]
        unseen = int(view[LIVE] - own_hand(view))
        ranks = {
            letter: count_of(hands, rank) > 0
            for rank, letter in enumerate(self.rules.letters)
            if count_of(unseen, rank)
        }
        tests = {**ranks, **self._bomb_tests(hands, int(view[WILD]))} if view[COUNT + seat] else {}
        return {name: np.asarray(test) for name, test in tests.items()}

    def traits(
        self, view: State, moves: Sequence[Move], evidence: Evidence, outlook: Fields
    ) -> list[list[Trait]]:
        traits = reasons.PlayTraits(self._notation, view, evidence)
        return [[*traits.of(move)] for move in moves]

    def kind_of_decision(self, view: State, moves: Sequence[Move], evidence: Evidence) -> str:
        return kind_of_play(self.rules, view, any(is_bomb(shape) for _cards, shape in moves))

    def hand_and_play(self, view: State) -> tuple[str, str]:
        facts = self._notation.own_facts(view, face_up=False)
        return facts["hand"], facts.get("last", "")

    @abstractmethod
    def _bomb_tests(self, hands: int, wild: int) -> Mapping[str, object]:
        """Beside the ranks, what a player wants to know of other hands. `hands` is an array of them."""
