"""What is stored of some games beside their rows: their moves, and why they were forfeited."""

import copy
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

from paiju.tournaments.bots.process import CRASH, FLOOD, ILLEGAL, TIMEOUT
from paiju.tournaments.play.results import Forfeit, Moves
from paiju.tournaments.storage.journal import Journal

MOVES_FILE, FORFEITS_FILE = "moves.jsonl", "forfeits.jsonl"


def _as_moves(entry: Any) -> tuple[int, Moves]:
    game, deals = entry["game"], entry["moves"]
    is_text = all(isinstance(deal, list) and all(isinstance(move, str) for move in deal) for deal in deals)
    if not (type(game) is int and isinstance(deals, list) and deals and is_text):
        raise TypeError
    return game, deals


def _as_forfeit(entry: Any) -> Forfeit:
    forfeit = Forfeit(**entry)
    is_typed = [*map(type, vars(forfeit).values())] == [int, int, str, str, str]
    if not is_typed or forfeit.reason not in (CRASH, TIMEOUT, FLOOD, ILLEGAL):
        raise TypeError
    return forfeit


class Notes:
    """Games go by their numbers in the event."""

    def __init__(self, folder: Path) -> None:
        self.moves, self.forfeits = Journal(folder / MOVES_FILE), Journal(folder / FORFEITS_FILE)

    def copy(self) -> Self:
        """To read ahead with."""
        return copy.deepcopy(self)

    def read_moves(self, before: int) -> dict[int, Moves]:
        return dict(self.moves.read_objects(_as_moves, lambda entry: entry[0] < before))

    def find_moves(self, game: int) -> Moves | None:
        entries = self.moves.read_objects(_as_moves, lambda entry: entry[0] <= game)
        return next((deals for number, deals in entries if number == game), None)

    def read_forfeits(self, before: int) -> list[Forfeit]:
        return list(self.forfeits.read_objects(_as_forfeit, lambda forfeit: forfeit.game < before))

    def check_rest(self) -> None:
        self.moves.check_rest_of_objects(_as_moves)
        self.forfeits.check_rest_of_objects(_as_forfeit)

    def add(self, moves: dict[int, Moves], forfeits: list[Forfeit]) -> None:
        self.moves.add_objects({"game": game, "moves": deals} for game, deals in moves.items())
        self.forfeits.add_objects(map(asdict, forfeits))
