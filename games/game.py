"""A game as Python sees it: the checked way into its compiled kernel, and its notation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.catalog import GameSpec, read_given
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.kernel import NOBODY, AnyRules, Move, State
from paiju.games.lazy import LazyList
from paiju.games.past import NO_PAST, Past, Trail, as_past, seen_by
from paiju.games.runtime.jit import TwoD
from paiju.games.runtime.rng import Stream, new_stream
from paiju.games.scene import Scenery
from paiju.games.text.values import is_blank, read_fields

Fields = Mapping[str, Any]
Worlds = TwoD[NDArray[np.int64]]
"""A state to a row."""
Tests = Mapping[str, NDArray[np.bool_]]
"""By name, whether something is so in each of some worlds."""

_MOST_LISTED = 10_000
"""More moves than this are made only when asked for."""


def seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else int(seat)


@dataclass(frozen=True)
class Position:
    """A state with a seat to act. Unless `face_up`, it holds only what that seat knows."""

    game: "Game"
    state: State
    face_up: bool
    past: Past = NO_PAST

    @property
    def seat(self) -> int:
        return self.game.to_act(self.state)

    def hidden(self) -> "Position":
        """The same position as the seat to act sees it."""
        if not self.face_up:
            return self
        game, seat = self.game, self.seat
        return Position(game, game.observe(self.state, seat), False, seen_by(game.rules, self.past, seat))


@dataclass(frozen=True)
class Turn:
    """One move in a line of play."""

    seat: int
    move: str
    remark: str = ""
    """Why a legal move did not do what it set out to, as when a throw fails."""


@dataclass(frozen=True)
class Study:
    """What a hand says by itself, with no table around it to search."""

    seat: int
    moves: list[str]
    """Best first."""
    ranked_by: str
    facts: dict[str, Any]


@dataclass(frozen=True)
class MatchState:
    """Where a match stands between two deals."""

    facts: dict[str, Any]
    options: dict[str, Any]
    """Those that the next deal is played with, beside the match's own."""
    winner: int | None = None
    is_drawn: bool = False

    @classmethod
    def won_on(cls, totals: Sequence[int], facts: dict[str, Any]) -> "MatchState":
        """The end of a match that the highest total wins, unless it is shared."""
        is_drawn = totals.count(max(totals)) > 1
        return cls(facts, {}, None if is_drawn else totals.index(max(totals)), is_drawn)

    @property
    def is_over(self) -> bool:
        return self.is_drawn or self.winner is not None


class Game(ABC):
    """A game with its options chosen. Subclasses set the attributes and add the notation."""

    rules: AnyRules
    seats: int
    state_size: int
    max_moves: int
    """The room that the game's compiled functions need in a list of moves."""
    max_turns: int
    """No game is longer than this."""
    fixed_sides: tuple[int, ...] | None
    """The side, 0 or 1, of each seat, if that is known before the deal."""

    def __init__(self, spec: GameSpec, options: dict[str, Any]) -> None:
        self.spec = spec
        self.options = options
        self.scoring = spec.scoring
        """As it is under these options."""

    def new_state(self) -> State:
        return np.zeros(self.state_size, np.int64)

    def deal(self, seed: int, number: int, cards: Fields | None = None) -> State:
        """With `cards` from `read_deal`, the seed decides only what those leave open."""
        state = self.new_state()
        kernel.deal(self.rules, state, new_stream(seed, number))
        if cards is not None:
            self._stack(state, cards)
        return state

    def read_deal(self, given: object) -> dict[str, Any]:
        """The cards of one deal, checked and written in one way."""
        fields = read_fields("field of a deal", given, self.spec.deal_fields)
        return self._read_deal({name: value for name, value in fields.items() if not is_blank(value)})

    def to_act(self, view: State) -> int:
        return kernel.to_act(self.rules, view)

    def side(self, view: State, seat: int) -> int:
        return kernel.side(self.rules, view, seat)

    def moves(self, view: State) -> Sequence[Move]:
        """Every legal move."""
        moves = kernel.new_move_list(self.max_moves)
        count = kernel.list_moves(self.rules, view, moves)
        if count <= len(moves):
            return kernel.as_moves(moves[:count])
        if count > _MOST_LISTED:
            return LazyList(count, lambda index: kernel.nth_move(self.rules, view, index, moves))
        moves = kernel.new_move_list(count)
        kernel.list_moves(self.rules, view, moves)
        return kernel.as_moves(moves)

    def after(self, state: State, move: Move) -> State:
        """A new state with a legal move made."""
        result = state.copy()
        kernel.apply(self.rules, result, move)
        return result

    def payoffs(self, state: State) -> list[int]:
        return [kernel.payoff(self.rules, state, seat) for seat in range(self.seats)]

    def observe(self, state: State, seat: int) -> State:
        view = self.new_state()
        kernel.observe(self.rules, state, seat, view)
        return view

    def sample(self, view: State, stream: Stream) -> State:
        world = self.new_state()
        kernel.sample(self.rules, view, stream, world)
        return world

    def read_move(self, view: State, text: object) -> Move:
        """The legal move that the text names. Raises InputError, and changes nothing, otherwise."""
        if self.to_act(view) == NOBODY:
            raise IllegalMoveError("wrong_phase", "the game is over, so no move can follow.")
        return self._read_move(view, text)

    def write_line(self, state: State, moves: list[Move]) -> list[Turn]:
        line = []
        for move in moves:
            line.append(Turn(self.to_act(state), self.write_move(state, move), self.remark(state, move)))
            state = self.after(state, move)
        return line

    def read_position(self, given: Fields) -> Position:
        """A position from one seat or with open hands, whichever the fields describe."""
        fields, is_open = self.spec.read_position_fields(given)
        if is_open:
            return self._read_open_position(fields)
        trail: Trail = []
        view = self._read_view(fields, trail)
        return Position(self, view, False, as_past(trail))

    def study(self, given: Fields) -> Study | None:
        """For fields that give just a hand, in a game that can tell something from that."""
        return None

    def read_open_position(self, given: Fields) -> Position:
        return self._read_open_position(
            read_given("field of an open-hand position", given, self.spec.open_fields)
        )

    def read_own_game(self, given: Fields) -> tuple[Trail, list[int]]:
        """The turns of a game from one player's notes, and the places of those with that player's view."""
        return self._read_own_game(read_given("field of a player's notes", given, self.spec.notes_fields))

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        raise InputError(f"a game of {self.spec.name} can be reviewed only from its record. Give that file.")

    def dealt_hands(self, start: State) -> list[str]:
        """Each seat's cards in a new game, with those that it is yet to get."""
        hands: list[str] = self.write_state(start)["hands"]
        return hands

    def remark(self, state: State, move: Move) -> str:
        """For `Turn.remark`. It gives away nothing that the move itself does not."""
        return ""

    def events(self, view: State, move: Move, worlds: Worlds) -> Tests:
        """The game's own events that hang on a move."""
        return {}

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        """What a player wants to know of another seat's hand."""
        return {}

    def sure_line(self, view: State, move: Move) -> list[Move] | None:
        """All turns to a win that starts with this move and that no hidden card can stop.

        None says nothing: this is only a shortcut past listing the worlds.
        """
        return None

    def start_match(self) -> MatchState:
        """The standing before the first deal, in a game whose deals make up a match."""
        raise InputError(f"the deals of {self.spec.name} do not make up a match; play them one by one.")

    def settle(self, standing: MatchState, state: State) -> MatchState:
        """The standing after a finished deal of a match."""
        raise NotImplementedError

    @abstractmethod
    def scenery(self) -> Scenery: ...

    @abstractmethod
    def _read_move(self, view: State, text: object) -> Move: ...

    @abstractmethod
    def _read_view(self, fields: Fields, trail: Trail) -> State:
        """The view that the fields describe. The turns that they give go into `trail`."""

    @abstractmethod
    def _read_open_position(self, fields: Fields) -> Position: ...

    @abstractmethod
    def _read_deal(self, fields: Fields) -> dict[str, Any]: ...

    @abstractmethod
    def _stack(self, state: State, cards: Fields) -> None:
        """Put these cards in place of those of a new game."""

    @abstractmethod
    def write_view(self, view: State) -> dict[str, Any]:
        """What the seat to act knows, as JSON values for a bot. Lists that `note_turn` fills are empty."""

    @abstractmethod
    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        """Add what every seat sees of a move to `notes`, which then go over the fields of `write_view`.

        `turn` has the move's `seat` and its text as `move`.
        """

    @abstractmethod
    def write_move(self, view: State, move: Move) -> str:
        """Text that `read_move` reads back as the same move."""

    @abstractmethod
    def write_state(self, state: State) -> dict[str, Any]:
        """The cards of every seat and the other facts of a state, as JSON values."""

    @abstractmethod
    def insights(self, position: Position) -> dict[str, Any]:
        """What a player would want to know beside the ranked moves, as JSON values."""

    @abstractmethod
    def worlds(self, view: State, limit: int) -> list[State] | None:
        """Every state that fits a view, or None if there are more than `limit`."""

    @abstractmethod
    def referee_operations(self) -> Mapping[str, Callable[[Fields], dict[str, Any]]]:
        """The game's own questions about its rules, by their names in the engine."""
