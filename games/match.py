"""Deals that follow on from each other until the match is decided, and their stored form."""

from collections.abc import Mapping
from typing import Any, Self

from paiju.games.catalog import load_game
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.game import match_rules_of
from paiju.games.match_rules import MatchState
from paiju.games.record import Record, final_state, replay
from paiju.games.text.files import (
    PathLike,
    check_format,
    check_present,
    format_marks,
    read_object,
    write_object,
)
from paiju.games.text.messages import _, counted
from paiju.games.text.values import read_seed

FORMAT = "paiju-match"
VERSION = 1


class Match:
    """Deal 0, 1, 2… of a seed. Play each through `record`, and then call `next_deal`."""

    def __init__(self, game: str, *, options: Mapping[str, Any] | None = None, seed: int = 0) -> None:
        self._game = load_game(game, options)
        self._seed = read_seed(seed)
        self._records: list[Record] = []
        self._start_deal(match_rules_of(self._game).start())

    def __repr__(self) -> str:
        deals = counted(len(self._records), "deal")
        return f"<Match of {self._game.spec.name}: seed {self._seed}, {deals}>"

    def _start_deal(self, standing: MatchState) -> None:
        self._before = standing
        name, options = self._game.spec.name, self._game.options | standing.options
        self._records.append(Record(name, options=options, seed=self._seed, deal=len(self._records)))

    @property
    def record(self) -> Record:
        """The current deal."""
        return self._records[-1]

    @property
    def records(self) -> list[Record]:
        """Copies of all deals so far."""
        return [Record.from_dict(record.to_dict()) for record in self._records]

    def _now(self) -> MatchState:
        state = final_state(self.record)
        return self._before if state is None else match_rules_of(self._game).settle(self._before, state)

    @property
    def standing(self) -> dict[str, Any]:
        """The game's own facts about the match, counting the current deal once it is over."""
        return dict(self._now().facts)

    @property
    def winner(self) -> int | None:
        """The first seat of the side that has won the match. None while it goes on, or if it is drawn."""
        return self._now().winner

    @property
    def is_over(self) -> bool:
        return self._now().is_over

    def next_deal(self) -> Record:
        if self.record.to_act is not None:
            raise IllegalMoveError("wrong_phase", _("this deal is not over; finish it before the next."))
        if self.winner is not None:
            raise IllegalMoveError(
                "wrong_phase", _("seat {seat}'s side has won; start a new one.", seat=self.winner)
            )
        if self.is_over:
            raise IllegalMoveError("wrong_phase", _("the match is drawn; start a new one."))
        self._start_deal(self._now())
        return self.record

    def to_dict(self) -> dict[str, Any]:
        return {
            **format_marks(FORMAT, VERSION),
            "game": self._game.spec.name,
            "options": self._game.spec.read_options(self._game.options),
            "seed": self._seed,
            "deals": [[turn.move for turn in record.turns] for record in self._records],
        }

    @classmethod
    def from_dict(cls, content: Mapping[str, Any]) -> Self:
        check_format(content, FORMAT, VERSION)
        check_present(_("the match"), content, ("game", "seed", "deals"))
        if not isinstance(content["deals"], list):
            raise InputError(_("the match's 'deals' must be a list, with a list of moves for each deal."))
        match = cls(content["game"], options=content.get("options"), seed=content["seed"])
        for number, moves in enumerate(content["deals"]):
            try:
                replay(match.next_deal() if number else match.record, moves)
            except InputError as error:
                raise error.at(_("deal {number} of the match", number=number)) from None
        return match

    def save(self, path: PathLike) -> None:
        write_object(path, self.to_dict())

    @classmethod
    def load(cls, path: PathLike) -> Self:
        return cls.from_dict(read_object(path))
