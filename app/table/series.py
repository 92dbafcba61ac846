"""The deals of one table, one after another: lone ones, or those of a match."""

import secrets
from typing import Any

from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.game import Game, match_rules_of
from paiju.games.kernel import NOBODY, State
from paiju.games.match_rules import MatchState
from paiju.games.record import Record, final_state, first_state, replay
from paiju.games.text.messages import _
from paiju.games.text.values import MAX_DEAL, MAX_SEED, Fields, read_int, read_seed

# JavaScript reads larger numbers wrongly.
MOST_EXACT = 2**53
_MOST_DRAWN_SEED = min(MAX_SEED, MOST_EXACT)


def fresh_seed() -> int:
    return secrets.randbelow(_MOST_DRAWN_SEED)


class Series:
    def __init__(self, game: Game, seed: int | None, is_match: bool) -> None:
        """Without a seed each deal draws its own, so that a saved record does not give the next away."""
        self._game, self._seed = game, seed
        self._standing = match_rules_of(game).start() if is_match else None
        self._number, self._totals = 0, [0] * game.seats
        self._earlier: list[dict[str, Any]] = []
        """The seed and the moves of a match's earlier deals, from which its standing follows."""
        self.heading: dict[str, Any] = {}
        """The record of the current deal, but for its moves."""

    def take_up(self, record: Record) -> tuple[Game, State]:
        self.heading = record.to_dict()
        return first_state(record)

    def _record(self, seed: int, number: int) -> Record:
        options = self._game.options | (self._standing.options if self._standing else {})
        return Record(self._game.spec.name, options=options, seed=seed, deal=number)

    def deal(self) -> tuple[Game, State]:
        return self.take_up(self._record(fresh_seed() if self._seed is None else self._seed, self._number))

    def to_dict(self) -> dict[str, Any]:
        spec = self._game.spec
        return {
            "game": spec.name,
            "options": spec.read_options(self._game.options),
            "seed": self._seed,
            "match": self._earlier if self._standing else None,
            "deal": self._number,
            "totals": self._totals,
        }

    @classmethod
    def from_dict(cls, game: Game, content: Fields) -> "Series":
        seed, earlier = content["seed"], content["match"]
        series = cls(game, None if seed is None else read_seed(seed), earlier is not None)
        for number, deal in enumerate(earlier or ()):
            replay(record := series._record(deal["seed"], number), deal["moves"])
            if (end := final_state(record)) is None:
                raise InputError(_("this deal is not over; finish it before the next."))
            series._standing = series._after(first_state(record)[0], end)[0]
        series._earlier, series._number = list(earlier or ()), read_int("deal", content["deal"], 0, MAX_DEAL)
        series._totals = [
            read_int("totals", content["totals"][seat], -MOST_EXACT, MOST_EXACT) for seat in range(game.seats)
        ]
        return series

    def is_complete(self, game: Game, state: State) -> bool:
        """Whether no deal is under way, and no match."""
        standing = self._after(game, state)[0]
        return game.to_act(state) == NOBODY and (standing is None or standing.is_over)

    def _after(self, game: Game, state: State) -> tuple[MatchState | None, list[int]]:
        """The standing and the totals, counting the current deal once it is over."""
        if game.to_act(state) != NOBODY:
            return self._standing, self._totals
        totals = [total + gain for total, gain in zip(self._totals, game.payoffs(state), strict=True)]
        return self._standing and match_rules_of(self._game).settle(self._standing, state), totals

    def next_deal(self, game: Game, end: State, moves: list[str]) -> tuple[Game, State]:
        standing, totals = self._after(game, end)
        if standing and standing.is_over:
            raise IllegalMoveError("wrong_phase", _("the match is over; start a new one."))
        self._earlier += [{"seed": self.heading["seed"], "moves": moves}] if standing else []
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
