"""Plays a range of seeded deals in parallel, and yields the results in order, a chunk at a time."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Condition, Event

import joblib
import numpy as np

from paiju.games import kernel
from paiju.games.game import Game, Position
from paiju.games.kernel import NOBODY
from paiju.search.strategies import OUTSIDE, Strategy
from paiju.tournaments.loop import OUTCOME_NAMES, Batch, Numbers, advance, new_desk
from paiju.tournaments.schedule import Lineup
from paiju.tournaments.tally import Tally

# A chunk of compiled games takes some hundredths of a second: little overhead, and a prompt stop.
_GAMES_PER_CHUNK = 8192
_CHUNKS_AHEAD_PER_JOB = 4


@dataclass(frozen=True)
class Match:
    """All that a deal's results depend on, beside its number."""

    game: Game
    players: Sequence[Strategy]
    lineups: Sequence[Lineup]
    seed: int


@dataclass(frozen=True)
class Chunk:
    """The results of consecutive deals. The arrays are those of `Batch`, indexed by deal and lineup."""

    deals: range
    outcomes: Numbers
    points: Numbers
    turns: Numbers
    tally: Tally


def play_deals(match: Match, deals: range, stop: Event) -> Chunk | None:
    """Every game of these deals, or None if `stop` cut one short."""
    game = match.game
    values = np.zeros((len(match.players), max(len(player.values) for player in match.players)))
    for row, player in zip(values, match.players, strict=True):
        row[: len(player.values)] = player.values
    games = len(deals) * len(match.lineups)
    batch = Batch(
        seed=match.seed,
        first_deal=deals.start,
        lineups=np.array([lineup.players for lineup in match.lineups], np.int64),
        policies=np.array([player.design.policy for player in match.players], np.int64),
        values=values,
        outcomes=np.empty((games, len(OUTCOME_NAMES), game.seats), np.int64),
        points=np.empty(games, np.int64),
        turns=np.empty(games, np.int64),
    )
    desk = new_desk(game)
    while (waiting := advance(game.rules, batch, desk)) != NOBODY:
        position = Position(game, desk.state, face_up=True)
        move = match.players[waiting].choose(position, desk.streams[position.seat], stop)
        if stop.is_set():
            return None
        kernel.apply(game.rules, desk.state, move)
    shape = len(deals), len(match.lineups)
    outcomes = batch.outcomes.reshape(*shape, len(OUTCOME_NAMES), game.seats)
    tally = Tally(len(match.players))
    points = batch.points.reshape(shape)
    tally.add_games(match.lineups, outcomes, points)
    return Chunk(deals, outcomes, points, batch.turns.reshape(shape), tally)


def warm_up(match: Match) -> None:
    """Compile all that the match needs, before workers start and clocks run."""
    stopped = Event()
    stopped.set()
    play_deals(match, range(0), stopped)
    for player in match.players:
        if player.design.policy == OUTSIDE:
            opening = Position(match.game, match.game.deal(match.seed, 0), face_up=True)
            player.warm_up(opening)


def run(match: Match, deals: range, jobs: int, stop: Event) -> Iterator[Chunk]:
    """The chunks in order of their deals, until all are played or `stop` is set."""
    searching = any(player.design.policy == OUTSIDE for player in match.players)
    step = 1 if searching else max(_GAMES_PER_CHUNK // len(match.lineups), 1)
    leash = _Leash(stop, slack=_CHUNKS_AHEAD_PER_JOB * jobs)

    def play_chunk(number: int, start: int) -> Chunk | None:
        leash.wait_for_room(number)
        return None if leash.is_set() else play_deals(match, deals[start : start + step], leash)

    starts = itertools.takewhile(lambda _: not leash.is_set(), range(0, len(deals), step))
    tasks = itertools.starmap(joblib.delayed(play_chunk), enumerate(starts))
    # Compiled code releases the GIL, so threads scale like processes and have no start-up to pay.
    chunks = joblib.Parallel(jobs, backend="threading", batch_size=1, return_as="generator")(tasks)
    try:
        for chunk in chunks:
            if chunk is None or stop.is_set():
                return
            yield chunk
            leash.take_chunk()
    finally:
        leash.set()
        for _ in chunks:
            pass


class _Leash(Event):
    """Keeps the workers from running far ahead of the reader, as joblib would let them.

    As an event it ends them: when it is set, or the caller's event is.
    """

    def __init__(self, stop: Event, slack: int) -> None:
        super().__init__()
        self._stop, self._room, self._changed = stop, slack, Condition()

    def is_set(self) -> bool:
        return super().is_set() or self._stop.is_set()

    def set(self) -> None:
        with self._changed:
            super().set()
            self._changed.notify_all()

    def take_chunk(self) -> None:
        with self._changed:
            self._room += 1
            self._changed.notify_all()

    def wait_for_room(self, number: int) -> None:
        with self._changed:
            self._changed.wait_for(lambda: number < self._room or self.is_set())
