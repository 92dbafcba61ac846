"""Running an event from start to report."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from paiju.games.errors import InputError
from paiju.games.runtime.cache.progress import working_time
from paiju.games.text.files import PathLike, change_file
from paiju.games.text.messages import _, counted
from paiju.tournaments.director import Director
from paiju.tournaments.formats import FORMATS
from paiju.tournaments.formats.base import Entry, Format, Placing
from paiju.tournaments.inputs.entrants import Roster
from paiju.tournaments.play.fixtures import StoppedError
from paiju.tournaments.play.runner import Runner
from paiju.tournaments.reports.tables import standings_export
from paiju.tournaments.stats.cells import BY_WINS
from paiju.tournaments.storage.csv_text import csv_file
from paiju.tournaments.storage.folder import RunFolder, TakenError, stored_version
from paiju.tournaments.storage.scorebook import KIND, VERSION, Scorebook, last_round
from paiju.tournaments.storage.stored_deals import has_lost_deals, keep_deals
from paiju.tournaments.summary import RoleFigures, Standing, Tournament, summarise

MAX_DEALS = 10**12
REPORT_FILE, STANDINGS_FILE = "report.html", "standings.csv"

Progress = Callable[[int, int], None]
"""Told the number of deals played so far, and the number in all as far as that is known."""

_OF_THIS_RUN = ("stored_games", "seconds", "report")


def folder_version(out: PathLike | None) -> int:
    """For the entry of an event that is to be played into this folder."""
    return stored_version(out, KIND, VERSION)


class Contest:
    def __init__(self, entry: Entry) -> None:
        # The rows of a folder of version 1 have no columns for incidents.
        entry = replace(
            entry, conditions=replace(entry.conditions, counts_incidents=not entry.has_first_defaults)
        )
        self._format: Format = FORMATS[entry.name](entry)
        entry.settings.refuse_others(entry.name)
        self._entry, self._conditions = entry, entry.conditions
        self._conditions.check_cards(self._format.planned_deals)

    def play(self, runner: Runner, out: PathLike | None, progress: Progress) -> tuple[Tournament, Director]:
        """The result, and the counts behind it."""
        if out is None:
            return self._run(runner, None, progress)
        conditions, version = self._conditions, self._entry.version
        settings, defaults = self._settings(conditions.roster), [*conditions.defaults(), ("metric", BY_WINS)]
        with RunFolder(out, KIND, version, settings, defaults, self._before_newcomers) as folder:
            folder.checksums.check(
                folder.path / STANDINGS_FILE, lambda data: _are_standings(folder.stored["result"], data)
            )
            folder.checksums.check(folder.path / REPORT_FILE)
            cards = list((conditions.cards or {}).values())
            # Only playing its games again can then show that they were on these cards.
            lacks_cards = bool(cards) and has_lost_deals(folder.path)
            if cards and not lacks_cards:
                keep_deals(folder, conditions.game, cards)
            book = Scorebook(folder.path, conditions, version, must_replay=lacks_cards)
            result, director = self._run(runner, book, progress, folder.refusal)
            if not result.interrupted and book.has_more_games:
                raise InputError(
                    _(
                        "{path} has more than {deals} already. Ask for at least as many as it has, or "
                        "choose a new folder.",
                        path=folder.path,
                        deals=counted(result.deals, "deal"),
                    )
                )
            if not result.interrupted:
                book.finish(result.games)
                if lacks_cards:
                    keep_deals(folder, conditions.game, cards)
            # A run that is stopped while it reads the folder knows less than the folder does.
            is_behind = result.interrupted and result.games == result.stored_games
            return result if is_behind else self._write_up(folder, result, director), director

    def _run(
        self, runner: Runner, book: Scorebook | None, progress: Progress, refusal: InputError | None = None
    ) -> tuple[Tournament, Director]:
        planned, interrupted = self._format.planned_deals, True
        director = Director(
            self._conditions, runner, book, lambda done: progress(done, max(planned, done)), refusal
        )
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
            "sprt": entry.sprt and asdict(entry.sprt) | {"metric": entry.rated_by},
            "first_deal": entry.first_deal,
            "deals_from_file": self._conditions.cards is not None,
        }

    def _before_newcomers(self, folder: Path, stored: Mapping[str, Any]) -> dict[str, Any]:
        """The settings without those who are entered after all the others, for rounds yet to be played."""
        roster, known = self._conditions.roster, len(stored.get("entrants", ()))
        joins = [first for entrant, first in self._format.joins.items() if entrant >= known]
        if joins and min(joins) <= (played := last_round(folder)):
            raise TakenError(
                _(
                    "{folder} has {rounds} played without these newcomers. Let them join later, as in "
                    "--set joins=NAME:{next_round}, or choose a new folder.",
                    folder=folder,
                    rounds=counted(played, "round"),
                    next_round=played + 1,
                )
            )
        return self._settings(roster.first(known) if joins else roster)

    def _write_up(self, folder: RunFolder, result: Tournament, director: Director) -> Tournament:
        """An interrupted run gets no report, because loading the plotter takes a second."""
        folder.write_summary(
            {name: value for name, value in asdict(result).items() if name not in _OF_THIS_RUN}
        )
        standings = csv_file(standings_export(result.standings, result.ranking))
        folder.checksums.write(folder.path / STANDINGS_FILE, standings)
        report = folder.path / REPORT_FILE
        if result.interrupted:
            folder.checksums.check(report)
            change_file(report, lambda: report.unlink(missing_ok=True))
            return result
        from paiju.tournaments.reports import pages

        folder.checksums.write(report, pages.event_page(result, director, self._format.test))
        return replace(result, report=str(report))


def _are_standings(result: Mapping[str, Any], data: bytes) -> bool:
    """Whether a file is the export of a stored result."""
    standings = [
        Standing(**row | {"roles": {role: RoleFigures(**each) for role, each in row["roles"].items()}})
        for row in result["standings"]
    ]
    table = standings_export(standings, [Placing(**row) for row in result["ranking"]])
    return any(data == csv_file(table, version) for version in range(1, VERSION + 1))
