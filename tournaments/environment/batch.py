"""What a learner or a batched policy is shown, and how its answer is read."""

import functools
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.errors import InputError, quote
from paiju.games.game import Game
from paiju.games.kernel import MoveList
from paiju.games.text.messages import _, term
from paiju.tournaments.environment.positions import Numbers, Positions, Rows, Shown, observation_columns, show

_FIRST_ROOM, _SPARE_ROOM = 8, 1.25
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class ActionNumbers:
    """The fixed number of each of a game's moves."""

    def __init__(self, moves: MoveList) -> None:
        self.count, keys = len(moves), self._keys(moves)
        self._sorted, self._numbers = np.unique(keys, return_index=True)
        assert len(self._sorted) == self.count, "two moves have one key"

    @staticmethod
    def _keys(moves: MoveList) -> NDArray[np.uint64]:
        words = moves.view(np.uint64)
        return words[:, 0] + words[:, 1] * _MIXER

    def of(self, moves: MoveList) -> Numbers:
        return self._numbers[self._sorted.searchsorted(self._keys(moves))]


@functools.lru_cache(maxsize=16)
def action_numbers(game: Game) -> ActionNumbers | None:
    return ActionNumbers(game.encoding.actions()) if game.encoding.actions else None


@dataclass(frozen=True, eq=False)
class Batch:
    """Many games, each with a seat to act. Its arrays are its own, and no later step changes them."""

    seats: Numbers
    observations: NDArray[np.int8]
    """What that seat knows."""
    moves: NDArray[np.int8]
    """The legal moves of all games, one to a row. Game i has the rows `offsets[i]:offsets[i + 1]`."""
    offsets: Numbers
    deals: Numbers
    """The number of each game's deal."""
    done: NDArray[np.bool_]
    """Whether the last step ended a game here. All but the `payoffs` are then of the next deal."""
    payoffs: Numbers
    """What each seat gained from that game, and otherwise 0."""
    hidden: NDArray[np.int8] | None
    """The hidden cards, if they were asked for."""
    _game: Game = field(repr=False)
    _moves: MoveList = field(repr=False)

    def __len__(self) -> int:
        return len(self.seats)

    @functools.cached_property
    def actions(self) -> Numbers | None:
        """The action number of each row of `moves`, in a game that has such numbers."""
        numbers = action_numbers(self._game)
        return None if numbers is None else numbers.of(self._moves)

    @functools.cached_property
    def masks(self) -> NDArray[np.bool_] | None:
        """For each game and action number, whether the action is legal."""
        if (numbers := action_numbers(self._game)) is None:
            return None
        masks = np.zeros((len(self), numbers.count), np.bool_)
        masks[self.game_of_move, self.actions] = True
        return masks

    @functools.cached_property
    def game_of_move(self) -> Numbers:
        """For each row of `moves`, the game that it belongs to."""
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    def argmax(self, scores: Any) -> Numbers:
        """For each game, the choice of the first move with the highest of these, a number for each move."""
        values = np.asarray(scores)
        if values.shape != (len(self.moves),) or values.dtype.kind not in "biuf" or np.isnan(values).any():
            raise InputError(
                _("give a number for each of the {count:,} rows of moves.", count=len(self.moves))
            )
        starts = self.offsets[:-1]
        best = np.flatnonzero(values == np.maximum.reduceat(values, starts)[self.game_of_move])
        return best[best.searchsorted(starts)] - starts


class Viewer:
    """Writes positions as arrays, with as much room for their moves as the last call needed."""

    def __init__(self, game: Game, shows_hidden: bool) -> None:
        self.game, self._view, self._room = game, game.new_state(), float(_FIRST_ROOM)
        self._width = observation_columns(game).width
        self._hidden_width = game.encoding.hidden.width * shows_hidden

    def room_for_observations(self, count: int) -> Rows:
        return np.empty((count, self._width), np.int8)

    def show(self, positions: Positions, indices: Numbers, observations: Rows | None = None) -> Shown:
        count = len(indices)
        observations = self.room_for_observations(count) if observations is None else observations
        observations.fill(0)
        while True:
            room = int(self._room * count) + 1
            shown = Shown(
                np.empty(count, np.int64),
                observations,
                np.zeros((count, self._hidden_width), np.int8),
                np.empty(count, np.int64),
                kernel.new_move_list(room),
                np.zeros((room, self.game.encoding.move.width), np.int8),
            )
            total = show(self.game.rules, positions, indices, self._view, shown)
            self._room = max(_SPARE_ROOM * total / max(count, 1), _FIRST_ROOM)
            if total <= room:
                return shown._replace(moves=shown.moves[:total], rows=shown.rows[:total])

    def batch(self, positions: Positions, indices: Numbers, deals: Numbers) -> Batch:
        """Of games that have not just ended."""
        shown, count = self.show(positions, indices), len(indices)
        ends = np.zeros(count, np.bool_), np.zeros((count, self.game.seats), np.int64)
        return as_batch(self.game, shown, deals, *ends)


def as_batch(game: Game, shown: Shown, deals: Numbers, done: NDArray[np.bool_], payoffs: Numbers) -> Batch:
    offsets = np.zeros(len(deals) + 1, np.int64)
    shown.counts.cumsum(out=offsets[1:])
    hidden = shown.hidden if shown.hidden.size else None
    return Batch(
        shown.seats, shown.observations, shown.rows, offsets, deals, done, payoffs, hidden, game, shown.moves
    )


def moves_of(batch: Batch) -> MoveList:
    """As the kernel has them."""
    return batch._moves


def read_numbers(given: object, count: int) -> Numbers:
    """A whole number for each game."""
    try:
        numbers = np.asarray(given)
    except (ValueError, TypeError, RuntimeError):
        numbers = np.empty(0)
    if numbers.shape != (count,) or numbers.dtype.kind not in "iu":
        raise InputError(
            _(
                "give one whole number for each of the {count:,} games, not {given}.",
                count=count,
                given=quote(given),
            )
        )
    return numbers.astype(np.int64, copy=False)


def out_of_range(choices: Numbers, offsets: Numbers) -> Numbers:
    """The games whose choice is none of their moves. A negative one is a huge number without its sign."""
    return (choices.view(np.uint64) >= (offsets[1:] - offsets[:-1]).view(np.uint64)).nonzero()[0]


def choices_of(batch: Batch, actions: Numbers) -> Numbers:
    if batch.actions is None:
        raise InputError(
            _("{game} has too many moves to number them all. Give choices.", game=term(batch._game.spec.name))
        )
    rows, choices = np.flatnonzero(batch.actions == actions[batch.game_of_move]), np.full(len(batch), -1)
    choices[batch.game_of_move[rows]] = rows - batch.offsets[batch.game_of_move[rows]]
    for game in np.flatnonzero(choices < 0)[:1]:
        raise InputError(
            _(
                "action {action} is not legal in game {game}. Take one that its mask allows.",
                action=actions[game],
                game=game,
            )
        )
    return choices
