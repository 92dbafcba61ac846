"""What Dou Dizhu adds to an analysis: who may hold a bomb, and runs that nothing can stop."""

from collections.abc import Mapping, Sequence

import numpy as np

from paiju.games.climbing.core.cards import COPIES, TWO, card, count_of, lowest_rank
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.state import COUNT, LIVE, PHASE, PLAYING, TURN, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.doudizhu.core.rules import (
    Rules,
    has_rocket,
)
from paiju.games.climbing.doudizhu.core.scoring import doublings_of
from paiju.games.climbing.insights import ClimbingInsights
from paiju.games.climbing.text import decomposition
from paiju.games.kernel import Move, State


class DouDizhuInsights(ClimbingInsights):
    rules: Rules

    def _bomb_tests(self, hands: int, wild: int) -> Mapping[str, object]:
        rocket = {"rocket": has_rocket(self.rules, hands)} if self.rules.deck & self.rules.rocket else {}
        wilds = count_of(hands, lowest_rank(wild)) if wild else 0
        alike = (count_of(hands, rank) + wilds * (card(rank) != wild) for rank in range(TWO + 1))
        return {"bomb": np.max(list(alike), axis=0) >= COPIES, **rocket}

    def sure_lines(self, view: State, moves: Sequence[Move]) -> dict[Move, list[Move]]:
        if view[PHASE] < PLAYING:
            return {}
        hand = int(own_hand(view))
        longest = max(int(view[COUNT + seat]) for seat in range(self.referee.seats) if seat != view[TURN])
        runs = decomposition.unstoppable_runs(
            self.rules,
            hand,
            int(view[WILD]),
            moves,
            (int(view[LIVE]) - hand, longest),
            lambda move: doublings_of(self.rules, move[1]),
        )
        passes = [PASS_MOVE] * (self.referee.seats - 1)
        return {run[0]: [turn for play in run for turn in (*passes, play)][len(passes) :] for run in runs}
