"""A game that is played move by move, and its stored form."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.game import Game, Position
from paiju.games.kernel import Move, State, seat_or_none
from paiju.games.lazy import LazyDict, LazyList
from paiju.games.notation import Turn
from paiju.games.past import Trail, as_past
from paiju.games.runtime.rng import new_stream
from paiju.games.text import turns
from paiju.games.text.files import (
    PathLike,
    check_format,
    check_present,
    format_marks,
    read_object,
    write_object,
)
from paiju.games.text.messages import _, counted, term
from paiju.games.text.seats import read_seat
from paiju.games.text.values import MAX_DEAL, read_int, read_list, read_seed
from paiju.games.views import PublicTurns

FORMAT = "paiju-record"
VERSION = 1


@dataclass(frozen=True)
class _Prelude:
    """What came before the start of a sampled record, as the seat to act then knew it."""

    trail: Trail
    public: PublicTurns


class Record:
    """One deal and the moves made in it. Every move goes through the referee.

    The seed and the deal's number fix the cards, unless `cards` gives them.
    """

    def __init__(
        self,
        game: str,
        *,
        options: Mapping[str, Any] | None = None,
        seed: int = 0,
        deal: int = 0,
        cards: Mapping[str, Any] | None = None,
    ) -> None:
        self._game = load_game(game, options)
        self._seed = read_seed(seed)
        self._deal = read_int(term("deal", "record"), deal, 0, MAX_DEAL)
        self._cards = None if cards is None else self._game.reader.read_deal(cards)
        self._states = [self._game.deal(self._seed, self._deal, self._cards)]
        self._turns: list[Turn] = []
        self._moves: list[Move] = []
        self._public = PublicTurns(self._game)
        self._prelude: _Prelude | None = None

    def __repr__(self) -> str:
        name, moves = self._game.spec.name, counted(len(self._turns), "move")
        if self._prelude:
            return f"<Record of {name}: sampled, {moves}>"
        return f"<Record of {name}: seed {self._seed}, deal {self._deal}, {moves}>"

    @property
    def turns(self) -> list[Turn]:
        return list(self._turns)

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None when the game is over."""
        return seat_or_none(self._game.to_act(self._states[-1]))

    @property
    def state(self) -> dict[str, Any]:
        """The table now, with every hand shown."""
        return self._game.notation.write_state(self._states[-1])

    @property
    def view(self) -> dict[str, Any]:
        """What the seat to act knows: a bot's view, and, once it is read, what `analyse` says of the hand."""
        _check_in_play(self)
        game, state = self._game, self._states[-1]
        seen = game.observe(state, game.to_act(state))
        view = self._public_turns().write_view(seen, game.move_count(seen))
        return LazyDict(view, lambda: game.insights.facts(seen, face_up=False))

    def _public_turns(self) -> PublicTurns:
        earlier = self._prelude.public.count if self._prelude else 0
        for turn in range(self._public.count - earlier, len(self._turns)):
            self._public.add(self._states[turn], self._moves[turn], self._turns[turn].move)
        return self._public

    def copy(self) -> Self:
        """A record that goes on by itself from here."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._states, twin._turns, twin._moves = self._states.copy(), self._turns.copy(), self._moves.copy()
        twin._public = self._public.copy()
        return twin

    __copy__ = copy

    def sample(self, seed: int = 0) -> Self:
        """A record that starts here, with all that the seat to act cannot see dealt anew.

        It has none of the earlier turns to undo, and it cannot be saved.
        """
        known, game = current_position(self).hidden(), self._game
        world = game.sample(known.state, new_stream(read_seed(seed), len(self._turns), known.seat))
        public, twin = self._public_turns().copy(), self.copy()
        twin._prelude = _Prelude(
            list(zip(known.past.states, kernel.as_moves(known.past.moves), strict=True)), public
        )
        twin._states, twin._turns, twin._moves = [world], [], []
        twin._seed, twin._deal, twin._cards = 0, 0, None
        return twin

    @property
    def payoffs(self) -> list[int] | None:
        """What each seat gains, or None while the game goes on."""
        return self._game.payoffs(self._states[-1]) if self.to_act is None else None

    def legal_moves(self) -> Sequence[str]:
        """Every legal move: a list, or past 10,000 moves a sequence that makes each when it is asked for."""
        state = self._states[-1]
        moves = self._game.moves(state)

        def is_legal(text: object) -> bool:
            try:
                self._game.notation.read_move(state, text)
            except InputError:
                return False
            return True

        texts = LazyList(
            len(moves), lambda index: self._game.notation.write_move(state, moves[index]), is_legal
        )
        return list(texts) if isinstance(moves, list) else texts

    def play(self, move: str, *, seat: int | None = None) -> None:
        """Make a move for the seat to act. A refused move raises InputError and changes nothing.

        With `seat`, the move is also refused unless it is that seat's turn.
        """
        state = self._states[-1]
        if seat is not None and self.to_act not in (None, read_seat("seat", seat, self._game.seats)):
            raise IllegalMoveError(
                "not_your_turn", _("it is the turn of seat {seat}; wait for it.", seat=self.to_act)
            )
        self._make(self._game.notation.read_move(state, move))

    def _make(self, move: Move) -> None:
        state = self._states[-1]
        self._turns.append(self._game.notation.write_turn(state, move))
        self._moves.append(move)
        self._states.append(self._game.after(state, move))

    def undo(self) -> Turn:
        """Take back the last move, and return it."""
        if not self._turns:
            raise InputError(_("no move has been made, so there is nothing to undo."))
        self._states.pop()
        self._moves.pop()
        self._public = self._prelude.public.copy() if self._prelude else PublicTurns(self._game)
        return self._turns.pop()

    def to_dict(self) -> dict[str, Any]:
        _check_dealt(self)
        return {
            **format_marks(FORMAT, VERSION),
            "game": self._game.spec.name,
            "options": self._game.spec.read_options(self._game.options),
            "seed": self._seed,
            "deal": self._deal,
            **({} if self._cards is None else {"cards": copy.deepcopy(self._cards)}),
            "start": self._game.notation.write_state(self._states[0]),
            "moves": [turn.move for turn in self._turns],
        }

    @classmethod
    def from_dict(cls, content: Mapping[str, Any]) -> Self:
        check_format(content, FORMAT, VERSION)
        check_present(_("the record"), content, ("game", "seed", "deal", "moves"))
        record = cls(
            content["game"],
            options=content.get("options"),
            seed=content["seed"],
            deal=content["deal"],
            cards=content.get("cards"),
        )
        if not _agrees(content.get("start") or {}, record.state):
            raise InputError(
                _("the record's 'start' is not what its seed and deal give; restore or remove it.")
            )
        replay(record, content["moves"])
        return record

    def save(self, path: PathLike) -> None:
        write_object(path, self.to_dict())

    @classmethod
    def load(cls, path: PathLike) -> Self:
        return cls.from_dict(read_object(path))


def _agrees(start: object, dealt: Mapping[str, Any]) -> bool:
    """Whether the cards that a record shows its reader are those of its seed."""
    cards = {name: fact for name, fact in dealt.items() if isinstance(fact, str | list)}
    return isinstance(start, Mapping) and all(start.get(name, fact) == fact for name, fact in cards.items())


def replay(record: Record, moves: object) -> None:
    turns.replay(
        read_list("moves", moves),
        record.play,
        lambda number, _move: _("move {number} of the record", number=number),
    )


def record_of(game: Game, seed: int, deal: int, moves: Sequence[Move]) -> Record:
    """The moves must be legal."""
    record = Record(game.spec.name, options=game.options, seed=seed, deal=deal)
    for move in moves:
        record._make(move)
    return record


def _check_dealt(record: Record) -> None:
    if record._prelude:
        raise InputError(
            _("a sampled record has no deal behind it. Use the record that it was sampled from.")
        )


def first_state(record: Record) -> tuple[Game, State]:
    _check_dealt(record)
    return record._game, record._states[0]


def final_state(record: Record) -> State | None:
    """None while the game goes on."""
    return record._states[-1] if record.to_act is None else None


def is_claim_due(record: Record) -> bool:
    """Whether the seat to act answers in secret, as to a discard that it may claim."""
    return record.to_act is not None and kernel.is_secret_turn(record._game.rules, record._states[-1])


def table_after_bids(record: Record) -> dict[str, Any] | None:
    """The table once the turns that set the stake are over, if the game starts with such."""
    game, trail = trail_of(record)
    state = next((state for state, _move in trail if not kernel.sets_stake(game.rules, state)), None)
    return None if state is None or state is trail[0][0] else game.notation.write_state(state)


def _check_in_play(record: Record) -> None:
    if record.to_act is None:
        raise InputError(_("the recorded game is over; take back some moves to get a position."))


def current_position(record: Record) -> Position:
    """Where a record stands, with all cards face up."""
    _check_in_play(record)
    earlier = record._prelude.trail if record._prelude else []
    past = as_past([*earlier, *zip(record._states, record._moves, strict=False)])
    return Position(record._game, record._states[-1], True, past)


def trail_of(record: Record) -> tuple[Game, Trail]:
    _check_dealt(record)
    return record._game, list(zip(record._states, record._moves, strict=False))
