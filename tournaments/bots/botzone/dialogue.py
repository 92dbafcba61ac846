"""The referee's side of a Botzone program's game."""

import functools

from paiju.games.game import Game
from paiju.tournaments.bots.botzone.envelope import KEEP_RUNNING, Exchanges
from paiju.tournaments.bots.botzone.games import GAMES
from paiju.tournaments.bots.process import BotError
from paiju.tournaments.bots.programs import BOTZONE, Program
from paiju.tournaments.bots.protocol import BotPool, Dialogue, Message, ask_line, decoded, read_message

_MARKER_SECONDS = 1
_DATA_LINE = 1
"""In the simple form, a line of remarks and then one of data follow the response."""


class BotzoneDialogue(Dialogue):
    """The program starts anew for each request, with the game so far, unless it asks to keep running."""

    def __init__(self, pool: BotPool, program: Program, game: Game, seat: int, keep: bool) -> None:
        super().__init__(pool, program, game, seat, keep)
        self._botzone_game = GAMES[game.spec.name]
        self._referee, self._so_far = self._botzone_game.referee(game), Exchanges()

    def ask(self, request: Message, seconds: float) -> object:
        return self._referee.move(request["view"], functools.partial(self._send, seconds))

    def _send(self, seconds: float, request: object) -> object:
        so_far, is_simple = self._so_far, self._pool.is_simple.get(self._program)
        so_far.requests.append(request)
        # With no greeting, start-up counts as thinking, so the first turn gets twice the time.
        seconds *= 1 if so_far.responses else 2
        if self._process is not None:
            response = self._hear(so_far.latest(bool(is_simple)), bool(is_simple), seconds, False)
        elif is_simple is None and self._botzone_game.has_simple_form:
            response = self._ask_in_either_form(seconds)
        else:
            response = self._ask_anew(bool(is_simple), seconds)
        so_far.responses.append(response)
        return response

    def _ask_in_either_form(self, seconds: float) -> object:
        """On Botzone the author names the form. Here the first request tells, which every seat passes."""
        try:
            response, is_simple = self._ask_anew(False, seconds), False
        except BotError as as_json:
            try:
                response, is_simple = self._ask_anew(True, seconds), True
            except BotError:
                raise as_json from None
            if not str(response).isalpha():
                raise
        self._pool.is_simple[self._program] = is_simple
        return response

    def _ask_anew(self, is_simple: bool, seconds: float) -> object:
        """Some programs read their input to its end. So it is closed, until one turns out to need it open."""
        is_last, data = self._program not in self._pool.long_running, self._so_far.data
        self._process = self._program.start(self._pool.supervisor, self._keep)
        try:
            response = self._hear(self._so_far.whole(is_simple), is_simple, seconds, is_last)
        finally:
            self._program.check_unchanged(self._program.named_files())
        if self._process is not None and is_last:
            self._pool.long_running.add(self._program)
            self._dismiss()
            self._so_far.data = data
            return self._ask_anew(is_simple, seconds)
        return response

    def _hear(self, text: str, is_simple: bool, seconds: float, is_last: bool) -> object:
        """The response to this input. The program is then dismissed, unless it asks to keep running."""
        assert self._process is not None
        try:
            line = ask_line(self._process, text, seconds, is_last)
            answer = {"response": line} if is_simple else read_message(line)
        except BotError:
            self._dismiss()
            raise
        rest = list(map(decoded, self._process.lines_until(KEEP_RUNNING.encode(), _MARKER_SECONDS)))
        if KEEP_RUNNING not in rest:
            self._dismiss()
            answer |= {"data": rest[_DATA_LINE]} if is_simple and len(rest) > _DATA_LINE else {}
        self._so_far.data = answer.get("data", self._so_far.data)
        return answer.get("response")


def open_dialogue(pool: BotPool, program: Program, game: Game, seat: int, keep: bool) -> Dialogue:
    return (BotzoneDialogue if program.kind == BOTZONE else Dialogue)(pool, program, game, seat, keep)
