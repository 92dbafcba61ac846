"""A tournament's folder: `games.csv` with a row for each game, and `tournament.json` with the rest."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError
from paiju.games.files import PathLike, cannot_write, format_marks, user_path, write_object
from paiju.tournaments.csv_rows import RowFormat
from paiju.tournaments.runner import Chunk, Match

FORMAT = "paiju-tournament"
VERSION = 1
SUMMARY_FILE = "tournament.json"
GAMES_FILE = "games.csv"


def claim_folder(path: PathLike) -> Path:
    """Make a folder for results. One that has anything in it is refused, never overwritten."""
    folder = user_path(path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise InputError(f"the folder {path} is not empty. Choose a new one, so that nothing is lost.")
    except OSError as error:
        raise cannot_write(path, error) from None
    return folder


class TournamentFolder:
    def __init__(self, path: PathLike, match: Match, deals: int) -> None:
        self._folder = claim_folder(path)
        self._settings = {
            **format_marks(FORMAT, VERSION),
            "game": match.game.spec.name,
            "options": match.game.options,
            "seed": match.seed,
            "deals": deals,
            "strategies": [
                {"label": player.label, "strategy": player.design.name, "parameters": player.parameters}
                for player in match.players
            ],
            "lineups": [{"players": lineup.players, "counted": lineup.counted} for lineup in match.lineups],
        }
        self._format = RowFormat(match)
        # Exclusive, so that of two runs that race for an empty folder only one goes on.
        self._write_rows("xb", self._format.header)
        self.write_summary(None)

    def add(self, chunk: Chunk) -> None:
        self._write_rows("ab", self._format.rows(chunk))

    def write_summary(self, result: Mapping[str, Any] | None) -> None:
        write_object(self._folder / SUMMARY_FILE, {**self._settings, "result": result})

    def _write_rows(self, mode: str, text: bytes) -> None:
        path = self._folder / GAMES_FILE
        try:
            with path.open(mode) as file:
                file.write(text)
        except OSError as error:
            raise cannot_write(path, error) from None
