"""The environment: many games stepped at once, each followed by the next deal."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from paiju.games import encoding
from paiju.games.catalog import load_game
from paiju.games.encoding import without_mark
from paiju.games.errors import InputError, quote
from paiju.games.game import Game
from paiju.games.kernel import as_moves
from paiju.games.record import Record, record_of
from paiju.games.text.files import PathLike
from paiju.games.text.messages import _, listing
from paiju.games.text.seats import read_seat
from paiju.games.text.values import read_int, read_jobs, read_seed, read_switch
from paiju.heuristics.parameters import ParameterList
from paiju.search.strategies import OUTSIDE, Design, Strategy, designs, read_strategy
from paiju.tournaments.environment.batch import (
    Batch,
    Viewer,
    action_numbers,
    as_batch,
    choices_of,
    moves_of,
    out_of_range,
    read_numbers,
)
from paiju.tournaments.environment.positions import Shown, observation_columns, observe_one
from paiju.tournaments.environment.tables import Tables, logged_moves

MAX_GAMES = 100_000

_Result = TypeVar("_Result")
_CALLER = Strategy("", Design("", "", OUTSIDE, ParameterList()), {})


class VectorEnv:
    """`count` games. Game i plays the seed's deals i, i + count, i + 2 * count, and so on.

    `strategies` leaves seats to built-in strategies, as in `{1: "rule", 2: "net"}`. With `hidden`, each batch
    also has the hidden cards. `jobs` is the number of threads.
    """

    version = encoding.VERSION
    """Of the columns of observations, moves and hidden cards, and of the action numbers."""

    def __init__(
        self,
        game: str,
        count: int = 1024,
        seed: int = 0,
        options: Mapping[str, Any] | None = None,
        *,
        strategies: Mapping[int, PathLike] | None = None,
        hidden: bool = False,
        jobs: int = 1,
    ) -> None:
        self._game = table = load_game(game, options)
        self.count, self.seats = read_int("count", count, 1, MAX_GAMES), table.seats
        self._seed, self._players = read_seed(seed), _read_players(table, strategies)
        self.observation_columns = observation_columns(table).by_name
        self.move_columns, self.hidden_columns = (
            dict(table.encoding.move.by_name),
            dict(table.encoding.hidden.by_name),
        )
        threads = min(read_jobs(jobs), self.count)
        self._bounds = [self.count * part // threads for part in range(threads + 1)]
        self._viewers = [Viewer(table, read_switch("hidden", hidden)) for _thread in range(threads)]
        self._parts: list[Tables] = []
        self._batch: Batch | None = None

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(len(self._viewers) - 1)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_pool"}

    @property
    def action_count(self) -> int | None:
        """How many action numbers there are; or None, in a game that has too many moves for such."""
        numbers = action_numbers(self._game)
        return None if numbers is None else numbers.count

    def reset(self, seed: int | None = None) -> Batch:
        """Start again from the first deals of this seed, or of the last one that was given."""
        self._seed = self._seed if seed is None else read_seed(seed)
        self._parts = [self._new_tables(first, end) for first, end in pairwise(self._bounds)]
        return self._deal()

    def _deal(self) -> Batch:
        def deal(part: int) -> None:
            games = self._parts[part].games
            # A deal that ends before the caller has moved is no result of the caller's.
            games.done[:] = True
            self._parts[part].deal()
            games.done[:], games.payoffs[:] = False, 0

        return self._advance(deal)

    def _new_tables(self, first: int, end: int) -> Tables:
        lineups = np.tile(np.arange(self.seats), (end - first, 1))
        return Tables(self._game, self._players, lineups, self._seed, np.arange(first, end), self.count)

    def step(self, choices: Any = None, *, actions: Any = None) -> Batch:
        """Make a move in each game: an index into its own moves, or with `actions` an action number."""
        batch = self._current()
        if actions is not None and choices is not None:
            raise InputError(_("give choices or actions, not both."))
        numbers = read_numbers(choices if actions is None else actions, self.count)
        numbers = numbers if actions is None else choices_of(batch, numbers)
        for game in out_of_range(numbers, self._offsets)[:1]:
            last = self._offsets[game + 1] - self._offsets[game] - 1
            raise InputError(
                _(
                    "the choice in game {game} must be from 0 to {last}, not {choice}.",
                    game=game,
                    last=last,
                    choice=numbers[game],
                )
            )

        def play(part: int) -> None:
            tables, own = self._parts[part], slice(*self._bounds[part : part + 2])
            tables.games.done[:], tables.games.payoffs[:] = False, 0
            tables.play(tables.every, moves_of(batch).take(self._offsets[own] + numbers[own], axis=0))

        return self._advance(play)

    def _advance(self, play: Callable[[int], None]) -> Batch:
        # A step that Ctrl-C breaks off leaves no batch to go on from.
        self._batch, observations = None, self._viewers[0].room_for_observations(self.count)

        def work(part: int) -> Shown:
            play(part)
            tables, own = self._parts[part], slice(*self._bounds[part : part + 2])
            return self._viewers[part].show(tables.positions, tables.every, observations[own])

        shown = self._joined(self._in_threads(work), observations)
        each = ((tables.games.logs.deals, tables.games.done, tables.games.payoffs) for tables in self._parts)
        deals, done, payoffs = map(np.concatenate, zip(*each, strict=True))
        self._batch = as_batch(self._game, shown, deals, done, payoffs)
        # The caller may change its own.
        self._offsets = self._batch.offsets.copy()
        return self._batch

    def _in_threads(self, work: Callable[[int], _Result]) -> list[_Result]:
        others = [self._pool.submit(work, part) for part in range(1, len(self._parts))]
        return [work(0), *(other.result() for other in others)]

    def _joined(self, parts: list[Shown], observations: NDArray[np.int8]) -> Shown:
        """Each thread copies its own part, which is still in its cache."""
        if len(parts) == 1:
            return parts[0]
        pieces = {name: [getattr(part, name) for part in parts] for name in Shown._fields}
        del pieces["observations"]
        starts = {name: [0, *accumulate(map(len, each))] for name, each in pieces.items()}
        whole = {
            name: np.empty((starts[name][-1], *each[0].shape[1:]), each[0].dtype)
            for name, each in pieces.items()
        }

        def copy(part: int) -> None:
            for name, each in pieces.items():
                whole[name][slice(*starts[name][part : part + 2])] = each[part]

        self._in_threads(copy)
        return Shown(observations=observations, **whole)

    def _current(self) -> Batch:
        if self._batch is None:
            raise InputError(_("the games have not begun. Call reset first."))
        return self._batch

    def _find(self, game: object) -> tuple[Tables, int]:
        self._current()
        number = read_int("game", game, 0, self.count - 1)
        part = bisect_right(self._bounds, number) - 1
        return self._parts[part], number - self._bounds[part]

    def legal_moves(self, game: int) -> list[str]:
        """The text of each of that game's rows of moves. A part of a move is written as its cards so far."""
        tables, table = self._find(game)
        moves = moves_of(self._current())[self._offsets[int(game)] : self._offsets[int(game) + 1]]
        state = tables.positions.states[table]
        return [self._game.notation.write_move(state, without_mark(move)) for move in as_moves(moves)]

    def record(self, game: int, *, finished: bool = False) -> Record:
        """That game as far as it has come; or, with `finished`, the last one that ended in its place."""
        tables, table = self._find(game)
        logs = tables.games.finished if read_switch("finished", finished) else tables.games.logs
        if logs.deals[table] < 0:
            raise InputError(_("game {game} has not ended yet. Wait until it is done.", game=game))
        return record_of(self._game, self._seed, int(logs.deals[table]), logged_moves(logs, table))


def skip_deals(env: VectorEnv) -> Batch:
    """Give up the games in play, and start the next deals."""
    for tables in env._parts:
        tables.games.logs.deals[:] += env.count
    return env._deal()


def observation_for(env: VectorEnv, seat: int) -> NDArray[np.int8]:
    """In the first game, for any seat."""
    game, row = env._game, np.zeros(observation_columns(env._game).width, np.int8)
    observe_one(game.rules, env._parts[0].positions, 0, seat, game.new_state(), row)
    return row


def _built_in(game: Game, name: object) -> Strategy:
    def refuse(*_given: object) -> None:
        if not str(name).lower().endswith(".json"):
            known = listing(designs(game))
            raise InputError(
                _("{name} is no built-in strategy. Choose from: {known}.", name=quote(name), known=known)
            )

    return read_strategy(game, str(name), others=refuse)


def _read_players(game: Game, strategies: object) -> list[Strategy]:
    """One for each seat."""
    if not isinstance(strategies, Mapping | None):
        raise InputError(
            _('give strategies by seat, as in {{1: "rule", 2: "net"}}, not {given}.', given=quote(strategies))
        )
    players = [_CALLER] * game.seats
    for seat, name in (strategies or {}).items():
        players[read_seat("seat", seat, game.seats)] = _built_in(game, name)
    if not any(player is _CALLER for player in players):
        raise InputError(_("every seat has a strategy. Keep one for yourself, or play a tournament."))
    return players
