"""A game that is played move by move, and its stored form."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, Self

from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.game import Game, Position
from paiju.games.kernel import Move, State, seat_or_none
from paiju.games.lazy import LazyList
from paiju.games.notation import Turn
from paiju.games.past import Trail, as_past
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

    def __repr__(self) -> str:
        name, moves = self._game.spec.name, counted(len(self._turns), "move")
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
        """What the seat to act knows: a bot's view, and what `analyse` says of the hand alone."""
        _check_in_play(self)
        for turn in range(self._public.count, len(self._turns)):
            self._public.add(self._states[turn], self._moves[turn], self._turns[turn].move)
        game, state = self._game, self._states[-1]
        seen = game.observe(state, game.to_act(state))
        view = self._public.write_view(seen, len(game.moves(seen)))
        return game.insights.facts(seen, face_up=False) | view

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
        legal = self._game.notation.read_move(state, move)
        self._turns += self._game.notation.write_line(state, [legal])
        self._moves.append(legal)
        self._states.append(self._game.after(state, legal))

    def undo(self) -> Turn:
        """Take back the last move, and return it."""
        if not self._turns:
            raise InputError(_("no move has been made, so there is nothing to undo."))
        self._states.pop()
        self._moves.pop()
        self._public = PublicTurns(self._game)
        return self._turns.pop()

    def to_dict(self) -> dict[str, Any]:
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


def first_state(record: Record) -> tuple[Game, State]:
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
    return Position(record._game, record._states[-1], True, as_past(trail_of(record)[1]))


def trail_of(record: Record) -> tuple[Game, Trail]:
    return record._game, list(zip(record._states, record._moves, strict=False))
