"""What Dou Dizhu adds to an analysis: who may hold a bomb, and runs that nothing can stop."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from paiju.games.climbing.core.cards import COPIES, TWO, card, count_of, lowest_rank, size
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.state import BIDDING, COUNT, HAND, LIVE, PHASE, PLAYING, TURN, WILD
from paiju.games.climbing.core.tricks import next_seat, own_hand
from paiju.games.climbing.doudizhu.core.auction import stake_after
from paiju.games.climbing.doudizhu.core.rules import (
    Rules,
    has_rocket,
)
from paiju.games.climbing.doudizhu.core.scoring import doublings_of
from paiju.games.climbing.insights import ClimbingInsights
from paiju.games.climbing.text import decomposition
from paiju.games.climbing.traits import HIGH_RANKS, high_cards
from paiju.games.kernel import Move, State
from paiju.games.reasons import Evidence, Trait
from paiju.games.text.messages import _
from paiju.games.text.values import Fields

_HANDS_SPLIT = 24


def _sign(gap: float) -> int:
    """0 for less than half a card or a play."""
    return (gap >= 0.5) - (gap <= -0.5)


class DouDizhuInsights(ClimbingInsights):
    rules: Rules

    def _bomb_tests(self, hands: int, wild: int) -> Mapping[str, object]:
        rocket = {"rocket": has_rocket(self.rules, hands)} if self.rules.deck & self.rules.rocket else {}
        wilds = count_of(hands, lowest_rank(wild)) if wild else 0
        alike = (count_of(hands, rank) + wilds * (card(rank) != wild) for rank in range(TWO + 1))
        return {"bomb": np.max(list(alike), axis=0) >= COPIES, **rocket}

    def traits(
        self, view: State, moves: Sequence[Move], evidence: Evidence, outlook: Fields
    ) -> list[list[Trait]]:
        if view[PHASE] == PLAYING:
            return super().traits(view, moves, evidence, outlook)
        signs = [self._high_cards_held(view), *self._plays_held(view, evidence)]
        stakes = [0 if move == PASS_MOVE else stake_after(view, move[1]) for move in moves]
        # A sign of strength speaks for the higher stake, and one of weakness for the lower.
        return [[replace(sign, merit=sign.merit * stake) for sign in signs] for stake in stakes]

    def _high_cards_held(self, view: State) -> Trait:
        hand, deck = int(own_hand(view)), self.rules.deck
        held, usual = high_cards(hand), high_cards(deck) * size(hand) / size(deck)
        text = _(
            "You hold {held} of the {all} cards from {rank} up, and a hand of this size has "
            "{usual:.1f} on average.",
            held=held,
            all=high_cards(deck),
            rank=self._notation.say(self.rules.letters[-HIGH_RANKS]),
            usual=usual,
        )
        return Trait("high_cards_held", held, _sign(held - usual), text, stands_alone=True)

    def _plays_held(self, view: State, evidence: Evidence) -> Iterator[Trait]:
        others = evidence.worlds[:_HANDS_SPLIT, HAND + next_seat(self.rules, int(view[TURN]))].tolist()
        splits = [
            decomposition.fewest_plays(self.rules, hand, int(view[WILD]))
            for hand in (int(own_hand(view)), *others)
        ]
        if others and all(splits):
            own, *theirs = (len(split or ()) for split in splits)
            text = _(
                "Your hand goes out in {own} plays, and the next seat's in about {usual:.0f}.",
                own=own,
                usual=fmean(theirs),
            )
            yield Trait("plays_held", own, _sign(round(fmean(theirs)) - own), text, stands_alone=True)

    def kind_of_decision(self, view: State, moves: Sequence[Move], evidence: Evidence) -> str:
        if view[PHASE] == PLAYING:
            return super().kind_of_decision(view, moves, evidence)
        return "bid" if view[PHASE] == BIDDING else "double"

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
