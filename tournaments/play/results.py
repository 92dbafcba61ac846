"""What came of consecutive games."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.loop import FORFEIT, OUTCOME_NAMES, TOTAL_NAMES, Numbers
from paiju.tournaments.play.schedule import Schedule

Moves = list[list[str]]
"""A list for each deal, of which only a whole match has more than one."""


@dataclass(frozen=True)
class Fault:
    """Why a bot forfeited."""

    reason: str
    error: str


@dataclass(frozen=True)
class Results:
    games: range
    """Their places in the schedule."""
    outcomes: Numbers
    totals: Numbers
    """As in `Chunk`."""
    moves: Mapping[int, Moves] = field(default_factory=dict)
    """By place, for the games that compiled code does not play alone."""
    faults: Mapping[int, Fault] = field(default_factory=dict)

    @classmethod
    def blank(cls, games: range, conditions: Conditions) -> "Results":
        rows = len(OUTCOME_NAMES) + len(conditions.extras)
        outcomes = np.empty((len(games), rows, conditions.game.seats), np.int64)
        return cls(games, outcomes, np.empty((len(games), len(TOTAL_NAMES)), np.int64))

    @classmethod
    def joined(cls, parts: Sequence["Results"]) -> "Results":
        if len(parts) == 1:
            return parts[0]
        return cls(
            range(parts[0].games.start, parts[-1].games.stop),
            np.concatenate([part.outcomes for part in parts]),
            np.concatenate([part.totals for part in parts]),
            {game: moves for part in parts for game, moves in part.moves.items()},
            {game: fault for part in parts for game, fault in part.faults.items()},
        )

    def __len__(self) -> int:
        return len(self.games)

    def __getitem__(self, part: slice) -> "Results":
        games = self.games[part]
        return Results(
            games,
            self.outcomes[part],
            self.totals[part],
            {game: moves for game, moves in self.moves.items() if game in games},
            {game: fault for game, fault in self.faults.items() if game in games},
        )


@dataclass(frozen=True)
class Forfeit:
    game: int
    """Its number in the event."""
    seat: int
    strategy: str
    reason: str
    """crash, timeout, flood or illegal."""
    error: str


def forfeits_in(
    conditions: Conditions, schedule: Schedule, results: Results, games_before: int
) -> Iterator[Forfeit]:
    for game, fault in results.faults.items():
        seat = int(results.totals[game - results.games.start, FORFEIT])
        player = conditions.roster.players[schedule.lineups[game % len(schedule.lineups)].players[seat]]
        yield Forfeit(games_before + game, seat, player.label, fault.reason, fault.error)
