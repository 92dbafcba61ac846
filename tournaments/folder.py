"""A tournament's folder: `games.csv` with a row for each game, and `tournament.json` with the rest."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from paiju.games.errors import InputError
from paiju.games.files import PathLike, cannot_write, format_marks, user_path, write_object
from paiju.tournaments.loop import OUTCOME_NAMES
from paiju.tournaments.runner import Chunk, Match

FORMAT = "paiju-tournament"
VERSION = 1
SUMMARY_FILE = "tournament.json"
GAMES_FILE = "games.csv"

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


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
        self._deal_template = _deal_template(match)
        by_seat = [
            f"{name}_{seat}" for name in ("strategy", *OUTCOME_NAMES) for seat in range(match.game.seats)
        ]
        # Exclusive, so that of two runs that race for an empty folder only one goes on.
        self._write_rows("x", ",".join(["deal", "lineup", *by_seat, "turns"]) + "\n")
        self.write_summary(None)

    def add(self, chunk: Chunk) -> None:
        deals = np.broadcast_to(np.array(chunk.deals)[:, None], chunk.turns.shape)
        numbers = np.dstack([deals, chunk.outcomes.reshape(*deals.shape, -1), chunk.turns])
        # One formatting call for the whole chunk is several times as fast as a CSV writer.
        self._write_rows("a", self._deal_template * len(chunk.deals) % tuple(numbers.ravel().tolist()))

    def write_summary(self, result: Mapping[str, Any] | None) -> None:
        write_object(self._folder / SUMMARY_FILE, {**self._settings, "result": result})

    def _write_rows(self, mode: str, text: str) -> None:
        path = self._folder / GAMES_FILE
        try:
            with path.open(mode, encoding="utf-8", errors="backslashreplace", newline="") as file:
                file.write(text)
        except OSError as error:
            raise cannot_write(path, error) from None


def _deal_template(match: Match) -> str:
    """The rows of one deal, with a %d for each number that varies."""
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for number, lineup in enumerate(match.lineups):
        labels = [_as_text(match.players[player].label).replace("%", "%%") for player in lineup.players]
        rows.writerow(["%d", number, *labels, *["%d"] * (len(OUTCOME_NAMES) * len(labels)), "%d"])
    return text.getvalue()


def _as_text(label: str) -> str:
    """Keep a spreadsheet from running a file name as a formula."""
    return f"'{label}" if label.startswith(_FORMULA_STARTS) else label
