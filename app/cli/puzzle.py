"""`solve --play`: the user takes the seat to act, and the solver takes every other."""

from threading import Event
from typing import Any

from paiju import queries
from paiju.cli.layout import facts, joined, tell
from paiju.games import kernel
from paiju.games.errors import InputError
from paiju.games.game import Position
from paiju.games.kernel import NOBODY, State
from paiju.games.record import Record
from paiju.games.text.messages import _
from paiju.games.text.values import find_name, tidy
from paiju.solver.solver import DEFAULT_NODES, DEFAULT_TABLE_MB, Solver


def play_puzzle(
    game: str | Record,
    stop: Event,
    options: queries.Options = None,
    nodes: object = None,
    seconds: object = None,
    table_mb: object = DEFAULT_TABLE_MB,
    verdict_only: object = False,
    **fields: Any,
) -> None:
    position = queries.read_puzzle(game, options, fields)
    limit = queries.read_limit(nodes, seconds, stop, DEFAULT_NODES)
    _Dialogue(position, Solver(position, limit, queries.read_table_mb(table_mb))).run()


class _Dialogue:
    def __init__(self, position: Position, solver: Solver) -> None:
        self.game, self.seat, self.solver = position.game, position.seat, solver
        self.states = [position.state]
        """The position at each of the user's turns."""

    def run(self) -> None:
        tell(_("You are seat {seat}. Type a move, or hint, undo or quit.", seat=self.seat))
        commands = {"hint": self._hint, "undo": self._undo, "": self._show}
        self._show()
        while self.game.to_act(self.states[-1]) != NOBODY and not self.solver.limit.stop.is_set():
            try:
                text = input("> ")
            except EOFError:
                return
            except UnicodeError:
                tell(_("That is not text in this terminal's encoding. Type it again."))
                continue
            word = find_name(text, ("hint", "undo", "quit")) or tidy(text).lower()
            if word in ("quit", "exit"):
                return
            try:
                if word in commands:
                    commands[word]()
                else:
                    self._move(text)
            except InputError as error:
                tell(_("Not possible: {error}", error=error.message))

    def _show(self) -> None:
        tell("", *facts(self.game.notation.write_state(self.states[-1]), self.game.notation.say))

    def _hint(self) -> None:
        state = self.states[-1]
        results = self.solver.verdicts(state)
        if winning := [self.game.notation.write_move(state, move) for move, wins in results.items() if wins]:
            tell(_("Winning: {winning}", winning=joined(map(self.game.notation.say, winning))))
        else:
            tell(
                _("Unknown: the budget ran out.")
                if None in results.values()
                else _("No move wins from here.")
            )

    def _undo(self) -> None:
        if len(self.states) == 1:
            raise InputError(_("you have made no move yet."))
        self.states.pop()
        self._show()

    def _move(self, text: str) -> None:
        move = self.game.notation.read_move(self.states[-1], text)
        if remark := self.game.notation.remark(self.states[-1], move):
            tell(remark)
        state = self.game.after(self.states[-1], move)
        while self.game.to_act(state) not in (NOBODY, self.seat):
            state = self._reply(state)
        self.states.append(state)
        if self.game.to_act(state) == NOBODY:
            payoff = self.game.payoffs(state)[self.seat]
            has_won = kernel.has_won(self.game.rules, state, self.seat)
            tell(
                _("You win: {score:+}.", score=payoff) if has_won else _("You lose: {score:+}.", score=payoff)
            )
        else:
            self._show()

    def _reply(self, state: State) -> State:
        move, proved = self.solver.defence(state)
        seat, text = (
            self.game.to_act(state),
            self.game.notation.say(self.game.notation.write_move(state, move)),
        )
        if proved:
            tell(_("Seat {seat}: {move}", seat=seat, move=text))
        else:
            tell(_("Seat {seat}: {move} (not proved best: the budget ran out)", seat=seat, move=text))
        return self.game.after(state, move)
