"""One person at one game. Every move goes through the referee, and only what that seat may see comes out."""

import time
from threading import Lock
from typing import Any

from paiju.games import kernel
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.game import Game, Position
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.past import Trail, as_past
from paiju.games.scene import Action, Guide
from paiju.games.text.messages import _
from paiju.table.players import Bots, Players
from paiju.table.series import Series
from paiju.table.teaching import lesson_in


class Sitting:
    def __init__(self, game: Game, start: State, seat: int, players: Players, series: Series | None) -> None:
        """A puzzle belongs to no series."""
        self._seat, self._players, self._series = seat, players, series
        self.open_hands, self.teaching = series is None, False
        self.version = 0
        """Counts the person's own changes. Counting the bots' would give their secret turns away."""
        self.started = time.strftime("%Y-%m-%d-%H%M")
        self.saved: object = None
        """The `progress` that is on disk."""
        self.lock = Lock()
        self._begin(game, start)

    def _begin(self, game: Game, start: State) -> None:
        self._game, self._scenery, self._state = game, game.scenery, start
        self._trail: Trail = []
        self._written: list[str] = []
        """The moves of the trail as text, as far as they have been asked for."""
        self._decisions: list[int] = []
        """The places in the trail that undo goes back to."""
        self._note = ""

    @property
    def position(self) -> Position:
        return Position(self._game, self._state, True, as_past(self._trail))

    @property
    def is_puzzle(self) -> bool:
        return self._series is None

    @property
    def is_spent(self) -> bool:
        """Whether leaving it loses nothing: it was never played, or has come to an end."""
        return not self.version or bool(self._series and self._series.is_complete(self._game, self._state))

    @property
    def progress(self) -> object:
        """It changes with anything that is kept."""
        return self.version, len(self._trail), self.open_hands, self.teaching

    @property
    def payoffs(self) -> list[int] | None:
        return self._game.payoffs(self._state) if self._to_act == NOBODY else None

    @property
    def _to_act(self) -> int:
        return self._game.to_act(self._state)

    def _make(self, move: Move) -> None:
        self._trail.append((self._state, move))
        self._state = self._game.after(self._state, move)

    def _routine(self, trail: Trail, state: State) -> Move | None:
        game, seat = self._game, self._seat
        own = (
            (game.observe(each, seat), move) for each, move in reversed(trail) if game.to_act(each) == seat
        )
        return self._scenery.routine(game.observe(state, seat), next(own, None))

    @property
    def _is_asked(self) -> bool:
        return self._to_act == self._seat and self._routine(self._trail, self._state) is None

    def catch_up(self, trail: Trail) -> None:
        """Make the moves of a record, which undo can then take back like the person's own."""
        for _state, move in trail:
            self._decisions += [len(self._trail)] if self._is_asked else []
            self._make(move)
        self._pass_secret_turns()

    def _let_bot_move(self) -> bool:
        """Returns whether there is anything to watch."""
        move, note = self._players.choose(self.position)
        self._note, is_quiet = note or self._note, self._scenery.is_quiet(self._state, move)
        self._make(move)
        return not is_quiet

    def _pass_secret_turns(self) -> None:
        """At once, or the page could tell that a bot had a claim to think about."""
        while self._to_act not in (NOBODY, self._seat) and kernel.is_secret_turn(
            self._game.rules, self._state
        ):
            self._let_bot_move()

    def step(self) -> None:
        """Go on by one turn that can be watched, unless it is the person's."""
        if self._to_act == self._seat and (move := self._routine(self._trail, self._state)) is not None:
            self._make(move)
        else:
            while self._to_act not in (NOBODY, self._seat) and not self._let_bot_move():
                pass
        self._pass_secret_turns()

    def _check_turn(self) -> None:
        if self._to_act == NOBODY:
            raise IllegalMoveError("wrong_phase", _("the game is over, so no move can follow."))
        if self._to_act != self._seat:
            raise IllegalMoveError("not_your_turn", _("it is not your turn; wait for it."))

    def _read(self, text: object, as_written: bool) -> Trail:
        """The turns that a press stands for. None is made unless all are legal."""
        game, state, turns = self._game, self._state, []
        view = game.observe(state, self._seat)
        try:
            for each in (
                [text] if as_written or not isinstance(text, str) else self._scenery.in_steps(view, text)
            ):
                turns.append((state, game.notation.read_move(game.observe(state, self._seat), each)))
                state = game.after(*turns[-1])
        except IllegalMoveError as error:
            raise IllegalMoveError(error.code, self._scenery.drawn(error.message)) from None
        return turns

    def _reading(self, view: State, move: Move) -> Action:
        notation, scenery = self._game.notation, self._scenery
        text = notation.write_move(view, move)
        return Action(scenery.show(view, move).word or "play", text, note=scenery.drawn(notation.say(text)))

    def play(self, text: object, as_written: bool, insists: bool = False) -> dict[str, Any]:
        """No move is made if the answer has readings to choose from, or a teaching game's lesson."""
        self._check_turn()
        view, turns = self._game.observe(self._state, self._seat), self._read(text, as_written)
        if not as_written and len(readings := self._scenery.readings(view, turns[0][1])) > 1:
            return {"readings": [self._reading(view, each) for each in readings]}
        is_judged = self.teaching and not insists and len(turns) == 1
        if is_judged and (lesson := lesson_in(self._game, self._trail + turns)):
            return {"readings": [], "lesson": lesson}
        self._decisions.append(len(self._trail))
        self._note, self.version = "", self.version + 1
        for _state, move in turns:
            self._make(move)
        self._pass_secret_turns()
        return {"readings": []}

    def undo(self) -> None:
        if not self._decisions:
            raise InputError(_("you have made no move yet, so there is nothing to undo."))
        place = self._decisions.pop()
        self._state, self._trail, self._note = self._trail[place][0], self._trail[:place], ""
        self._written, self.version = self._written[:place], self.version + 1

    def hint(self) -> dict[str, Any]:
        self._check_turn()
        return self._players.hint(self.position)

    def next_deal(self) -> None:
        if self._series is None or self._to_act != NOBODY:
            raise IllegalMoveError("wrong_phase", _("this deal is not over; finish it before the next."))
        self._begin(*self._series.next_deal(self._game, self._state, self._moves()))
        self.version += 1

    def _moves(self) -> list[str]:
        self._written += [self._game.notation.write_move(*turn) for turn in self._trail[len(self._written) :]]
        return list(self._written)

    def to_dict(self) -> dict[str, Any]:
        """For the disk alone, since it tells every hand."""
        assert self._series is not None and isinstance(self._players, Bots)
        return {
            **self._series.to_dict(),
            "seat": self._seat,
            **self._players.to_dict(),
            "open_hands": self.open_hands,
            "teaching": self.teaching,
            "started": self.started,
            "changes": self.version,
            "record": self._series.heading | {"moves": self._moves()},
        }

    def record(self) -> dict[str, Any]:
        if self._series is None:
            raise InputError(_("a puzzle has no record. Keep its link instead."))
        if not self.open_hands and self._to_act != NOBODY:
            raise InputError(_("a record shows every hand. Finish the deal, or turn on open hands."))
        return self._series.heading | {"moves": self._moves()}

    def _guide(self) -> Guide:
        game, seat, since = self._game, self._seat, self._decisions[-1] if self._decisions else 0
        recent = [game.observe(state, seat) for state, _move in self._trail[since:]]
        return self._scenery.guide(game.observe(self._state, seat), seat, recent)

    def describe(self) -> dict[str, Any]:
        game, state, series = self._game, self._state, self._series
        is_over, is_asked = self._to_act == NOBODY, self._is_asked
        is_open = self.open_hands or is_over
        return {
            "game": game.spec.name,
            "version": self.version,
            "players": self._players.names,
            "scene": self._scenery.scene(state, as_past(self._trail), self._seat, is_open, series is None),
            "actions": self._scenery.actions(game.observe(state, self._seat)) if is_asked else [],
            "guide": Guide() if is_over else self._guide(),
            "is_waiting": not (is_over or is_asked),
            "can_undo": bool(self._decisions),
            "open_hands": self.open_hands,
            "teaching": self.teaching,
            "note": self._note,
            "result": result_of(game, state),
            "series": series and series.describe(game, state),
        }


def result_of(game: Game, state: State) -> dict[str, Any] | None:
    if game.to_act(state) != NOBODY:
        return None
    won = [kernel.has_won(game.rules, state, seat) for seat in range(game.seats)]
    return {"payoffs": game.payoffs(state), "won": won}
