"""One person at one game. Every move goes through the referee, and only what that seat may see comes out."""

from threading import Lock
from typing import Any

from paiju.games import kernel
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.game import Game, Position
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.past import Trail, as_past
from paiju.games.scene import Action
from paiju.games.text.messages import _
from paiju.table.players import Players
from paiju.table.series import Series


class Sitting:
    def __init__(self, game: Game, start: State, seat: int, players: Players, series: Series | None) -> None:
        """A puzzle belongs to no series."""
        self._seat, self._players, self._series = seat, players, series
        self.open_hands = series is None
        self.lock = Lock()
        self._begin(game, start)

    def _begin(self, game: Game, start: State) -> None:
        self._game, self._scenery, self._state = game, game.scenery, start
        self._trail: Trail = []
        self._decisions: list[int] = []
        """The places in the trail that undo goes back to."""
        self._note = ""

    @property
    def position(self) -> Position:
        return Position(self._game, self._state, True, as_past(self._trail))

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

    def play(self, text: object, as_written: bool) -> list[Action]:
        """Unless `as_written`, cards with several readings are not played, and the readings are returned."""
        self._check_turn()
        game, view = self._game, self._game.observe(self._state, self._seat)
        move = game.notation.read_move(view, text)
        if not as_written and len(readings := self._scenery.readings(view, move)) > 1:
            plays = {
                game.notation.write_move(view, each): self._scenery.show(view, each) for each in readings
            }
            return [Action(play.word or "play", text, [], note=text) for text, play in plays.items()]
        self._decisions.append(len(self._trail))
        self._note = ""
        self._make(move)
        self._pass_secret_turns()
        return []

    def undo(self) -> None:
        if not self._decisions:
            raise InputError(_("you have made no move yet, so there is nothing to undo."))
        place = self._decisions.pop()
        self._state, self._trail, self._note = self._trail[place][0], self._trail[:place], ""

    def hint(self) -> dict[str, Any]:
        self._check_turn()
        return self._players.hint(self.position)

    def next_deal(self) -> None:
        if self._series is None or self._to_act != NOBODY:
            raise IllegalMoveError("wrong_phase", _("this deal is not over; finish it before the next."))
        self._begin(*self._series.next_deal(self._game, self._state))

    def record(self) -> dict[str, Any]:
        if self._series is None:
            raise InputError(_("a puzzle has no record. Keep its link instead."))
        if not self.open_hands and self._to_act != NOBODY:
            raise InputError(_("a record shows every hand. Finish the deal, or turn on open hands."))
        return self._series.heading | {
            "moves": [self._game.notation.write_move(*turn) for turn in self._trail]
        }

    def describe(self) -> dict[str, Any]:
        game, state, series = self._game, self._state, self._series
        is_over, is_asked = self._to_act == NOBODY, self._is_asked
        is_open = self.open_hands or is_over
        return {
            "game": game.spec.name,
            "players": self._players.names,
            "scene": self._scenery.scene(state, as_past(self._trail), self._seat, is_open, series is None),
            "actions": self._scenery.actions(game.observe(state, self._seat)) if is_asked else [],
            "is_waiting": not (is_over or is_asked),
            "can_undo": bool(self._decisions),
            "open_hands": self.open_hands,
            "note": self._note,
            "result": result_of(game, state),
            "series": series and series.describe(game, state),
        }


def result_of(game: Game, state: State) -> dict[str, Any] | None:
    if game.to_act(state) != NOBODY:
        return None
    won = [kernel.has_won(game.rules, state, seat) for seat in range(game.seats)]
    return {"payoffs": game.payoffs(state), "won": won}
