"""Running an event from start to report."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError
from paiju.games.runtime.cache.progress import working_time
from paiju.games.text.files import PathLike, write_whole
from paiju.games.text.plurals import counted
from paiju.tournaments.director import Director
from paiju.tournaments.formats import FORMATS
from paiju.tournaments.formats.base import Entry, Format
from paiju.tournaments.inputs.deal_file import read_deals, write_deals
from paiju.tournaments.inputs.entrants import Roster
from paiju.tournaments.play.games import StoppedError
from paiju.tournaments.play.runner import Runner
from paiju.tournaments.reports.tables import standings_export
from paiju.tournaments.storage.folder import RunFolder, TakenError
from paiju.tournaments.storage.rows import csv_file
from paiju.tournaments.storage.scorebook import DEALS_FILE, KIND, VERSION, Scorebook, last_round
from paiju.tournaments.summary import Tournament, summarise

MAX_DEALS = 10**12
REPORT_FILE, STANDINGS_FILE = "report.html", "standings.csv"

Progress = Callable[[int, int], None]
"""Told the number of deals played so far, and the number in all as far as that is known."""

_OF_THIS_RUN = ("stored_games", "seconds", "report")


class Contest:
    def __init__(self, entry: Entry) -> None:
        self._format: Format = FORMATS[entry.name](entry)
        entry.settings.refuse_others(entry.name)
        self._entry, self._conditions = entry, entry.conditions
        self._conditions.check_cards(self._format.planned_deals)

    def play(self, runner: Runner, out: PathLike | None, progress: Progress) -> tuple[Tournament, Director]:
        """The result, and the counts behind it."""
        if out is None:
            return self._run(runner, None, progress)
        settings, defaults = self._settings(self._conditions.roster), self._conditions.defaults()
        with RunFolder(out, KIND, VERSION, settings, defaults, self._before_newcomers) as folder:
            self._keep_cards(folder.path / DEALS_FILE)
            book = Scorebook(folder.path, self._conditions)
            result, director = self._run(runner, book, progress)
            if book.has_unread and not result.interrupted:
                raise InputError(
                    f"{folder.path} has more than {counted(result.deals, 'deal')} already. "
                    "Ask for at least as many as it has, or choose a new folder."
                )
            # A run that is stopped while it reads the folder knows less than the folder does.
            is_behind = result.interrupted and result.games == result.stored_games
            return result if is_behind else self._write_up(folder, result, director), director

    def _run(self, runner: Runner, book: Scorebook | None, progress: Progress) -> tuple[Tournament, Director]:
        planned, interrupted = self._format.planned_deals, True
        director = Director(self._conditions, runner, book, lambda done: progress(done, max(planned, done)))
        runner.warm_up(self._conditions)
        started = working_time()
        progress(0, planned)
        with suppress(StoppedError):
            self._format.run(director)
            interrupted = False
        result = summarise(self._format, director, interrupted)
        return replace(result, stored_games=director.stored_games, seconds=working_time() - started), director

    def _settings(self, roster: Roster) -> dict[str, Any]:
        """All that a later run must share with this one."""
        entry, format = self._entry, self._format
        return {
            **replace(self._conditions, roster=roster).describe(),
            "entrants": [
                {**asdict(entrant), "joins": format.joins.get(number)}
                for number, entrant in enumerate(roster.entrants)
            ],
            "players": [{"label": player.label, **player.describe()} for player in roster.players],
            "event_format": entry.name,
            "format_settings": {
                name: value for name, value in entry.settings.chosen.items() if name not in format.open_ended
            },
            "sprt": entry.sprt and asdict(entry.sprt),
            "first_deal": entry.first_deal,
            "deals_from_file": self._conditions.cards is not None,
        }

    def _before_newcomers(self, folder: Path, stored: Mapping[str, Any]) -> dict[str, Any]:
        """The settings without those who are entered after all the others, for rounds yet to be played."""
        roster, known = self._conditions.roster, len(stored.get("entrants", ()))
        joins = [first for entrant, first in self._format.joins.items() if entrant >= known]
        if joins and min(joins) <= (played := last_round(folder)):
            raise TakenError(
                f"{folder} has {counted(played, 'round')} played without these newcomers. "
                f"Let them join later, as in --set joins=NAME:{played + 1}, or choose a new folder."
            )
        return self._settings(roster.first(known) if joins else roster)

    def _keep_cards(self, path: Path) -> None:
        if self._conditions.cards is None:
            return
        game, deals = self._conditions.game, list(self._conditions.cards.values())
        stored = read_deals(game, path) if path.exists() else []
        if stored[: len(deals)] != deals[: len(stored)]:
            raise TakenError(
                f"{path.parent} holds a run on other deals. Add new deals at the end, or choose a new folder."
            )
        if len(deals) > len(stored):
            write_deals(game, path, deals)

    def _write_up(self, folder: RunFolder, result: Tournament, director: Director) -> Tournament:
        """An interrupted run gets no report, because loading the plotter takes a second."""
        folder.write_summary(
            {name: value for name, value in asdict(result).items() if name not in _OF_THIS_RUN}
        )
        write_whole(folder.path / STANDINGS_FILE, csv_file(standings_export(result)))
        if result.interrupted:
            (folder.path / REPORT_FILE).unlink(missing_ok=True)
            return result
        from paiju.tournaments.reports import pages

        pages.write_event_page(folder.path / REPORT_FILE, result, director, self._format.test)
        return replace(result, report=str(folder.path / REPORT_FILE))
