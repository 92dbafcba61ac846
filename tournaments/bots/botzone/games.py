"""The games of Botzone that paiju plays, and what each must supply."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from paiju.games.game import Game
from paiju.tournaments.bots import plays
from paiju.tournaments.bots.botzone import (
    doudizhu,
    guandan_program,
    guandan_referee,
    mahjong_program,
    mahjong_referee,
    tractor,
)
from paiju.tournaments.bots.loading import View

Ask = Callable[[Any], object]
"""Sends a program its next request, and returns its response."""
Choose = Callable[[dict[str, Any]], str]
"""Our move, given the options and the fields of a position."""


class Referee(Protocol):
    """For one seat in one game. It makes its requests from that seat's views alone."""

    def move(self, view: View, ask: Ask) -> str:
        """Raises BotError if the program's answer is no move."""


@dataclass(frozen=True)
class BotzoneGame:
    referee: Callable[[Game], Referee]
    respond: Callable[[Sequence[Any], Sequence[Any], Choose], Any]
    """Our response to the last of the requests, given our earlier ones. Other input raises as it may."""
    rules: list[Mapping[str, Collection[object]]]
    """The options under which its programs know every move."""
    has_simple_form: bool = False


GAMES = {
    plays.GAME: BotzoneGame(doudizhu.Referee, doudizhu.respond, doudizhu.RULES),
    mahjong_referee.GAME: BotzoneGame(
        mahjong_referee.Referee, mahjong_program.respond, mahjong_referee.RULES, has_simple_form=True
    ),
    tractor.GAME: BotzoneGame(tractor.Referee, tractor.respond, tractor.RULES),
    guandan_referee.GAME: BotzoneGame(
        guandan_referee.Referee, guandan_program.respond, guandan_referee.RULES
    ),
}


def game_of(first_request: Any) -> str:
    if isinstance(first_request, str):
        return mahjong_referee.GAME
    if "your_id" in first_request:
        return guandan_referee.GAME
    return tractor.GAME if "stage" in first_request else plays.GAME
