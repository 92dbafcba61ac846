"""The deals of one table, one after another: lone ones, or those of a match."""

import secrets
from typing import Any

from paiju.games.errors import IllegalMoveError
from paiju.games.game import Game, match_rules_of
from paiju.games.kernel import NOBODY, State
from paiju.games.match_rules import MatchState
from paiju.games.record import Record, first_state
from paiju.games.text.messages import _
from paiju.games.text.values import MAX_SEED

# JavaScript reads larger numbers wrongly.
_MOST_DRAWN_SEED = min(MAX_SEED, 2**53)


def fresh_seed() -> int:
    return secrets.randbelow(_MOST_DRAWN_SEED)


class Series:
    def __init__(self, game: Game, seed: int | None, is_match: bool) -> None:
        """Without a seed each deal draws its own, so that a saved record does not give the next away."""
        self._game, self._seed = game, seed
        self._standing = match_rules_of(game).start() if is_match else None
        self._number, self._totals = 0, [0] * game.seats
        self.heading: dict[str, Any] = {}
        """The record of the current deal, but for its moves."""

    def take_up(self, record: Record) -> tuple[Game, State]:
        self.heading = record.to_dict()
        return first_state(record)

    def deal(self) -> tuple[Game, State]:
        options = self._game.options | (self._standing.options if self._standing else {})
        seed = fresh_seed() if self._seed is None else self._seed
        return self.take_up(Record(self._game.spec.name, options=options, seed=seed, deal=self._number))

    def _after(self, game: Game, state: State) -> tuple[MatchState | None, list[int]]:
        """The standing and the totals, counting the current deal once it is over."""
        if game.to_act(state) != NOBODY:
            return self._standing, self._totals
        totals = [total + gain for total, gain in zip(self._totals, game.payoffs(state), strict=True)]
        return self._standing and match_rules_of(self._game).settle(self._standing, state), totals

    def next_deal(self, game: Game, end: State) -> tuple[Game, State]:
        standing, totals = self._after(game, end)
        if standing and standing.is_over:
            raise IllegalMoveError("wrong_phase", _("the match is over; start a new one."))
        self._standing, self._totals, self._number = standing, totals, self._number + 1
        return self.deal()

    def describe(self, game: Game, state: State) -> dict[str, Any]:
        standing, totals = self._after(game, state)
        match = standing and {
            "facts": standing.facts,
            "shown": standing.shown,
            "winner": standing.winner,
            "is_over": standing.is_over,
        }
        return {"deal": self._number + 1, "totals": totals, "match": match}
