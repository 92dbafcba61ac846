"""One game of a stored event, as a record."""

import csv
import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from paiju.games import match, record
from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.kernel import NOBODY
from paiju.games.match import Match
from paiju.games.record import Record
from paiju.games.text.files import cause_of, format_marks
from paiju.games.text.messages import _, term
from paiju.games.text.values import MAX_DEAL, read_int, read_seed, read_switch
from paiju.search.strategies import OUTSIDE, designs, read_strategy
from paiju.tournaments.bots.protocol import BotPool
from paiju.tournaments.inputs.entrants import Roster, make_roster
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import Fixtures
from paiju.tournaments.play.games import match_seed, play_games
from paiju.tournaments.play.loop import TOTAL_NAMES
from paiju.tournaments.play.results import Moves
from paiju.tournaments.storage.checksums import MISSHAPEN
from paiju.tournaments.storage.csv_text import as_text, csv_line
from paiju.tournaments.storage.folder import check_summary, read_summary, stored_version
from paiju.tournaments.storage.journal import Journal
from paiju.tournaments.storage.notes import MOVES_FILE, Notes
from paiju.tournaments.storage.scorebook import GAMES_FILE, KIND, VERSION
from paiju.tournaments.storage.stored_deals import stored_deals

Row = Mapping[str, str]


def stored_game(folder: Path, number: int) -> Record | Match:
    """No user's bot is run: the moves of its games are stored. Compiled strategies play theirs again."""
    settings = read_summary(folder, KIND, VERSION)["settings"]
    version, checksums = stored_version(folder, KIND, VERSION), check_summary(folder, KIND)
    try:
        row, moves = _find_row(folder, number, version), Notes(folder).find_moves(number)
        deals = stored_deals(folder, checksums) if settings["deals_from_file"] else None
        try:
            return _game(settings, row, moves, deals, version)
        except InputError as error:
            raise error.at(str(folder)) from None
    except InputError:
        raise
    except (*MISSHAPEN, csv.Error):
        raise InputError(
            _("the files in {folder} are not as the run left them. Restore them.", folder=folder)
        ) from None


def _game(
    settings: Mapping[str, Any], row: Row, moves: Moves | None, deals: list[Any] | None, version: int
) -> Record | Match:
    game, seed = load_game(settings["game"], settings["options"]), read_seed(settings["seed"])
    deal, matches = (
        read_int(term("deal", "number"), row["deal"], 0, MAX_DEAL),
        read_switch("matches", settings["matches"]),
    )
    cards = None if deals is None else game.reader.read_deal(deals[deal])
    if moves is None:
        roster = _seated(game, settings["players"], row, version)
        moves = _replay(Conditions(game, roster, seed, matches, {deal: cards} if cards else None), deal)
    table = {"game": game.spec.name, "options": game.options}
    stored: Record | Match
    if matches:
        marks = format_marks(match.FORMAT, match.VERSION)
        stored = Match.from_dict({**marks, **table, "seed": match_seed(seed, deal), "deals": moves})
    else:
        marks = format_marks(record.FORMAT, record.VERSION)
        stored = Record.from_dict(
            {**marks, **table, "seed": seed, "deal": deal, "cards": cards, "moves": moves[0]}
        )
    _check_ending(stored.records if isinstance(stored, Match) else [stored], row, game.seats)
    return stored


def _check_ending(records: Sequence[Record], row: Row, seats: int) -> None:
    """The scores of a forfeit or of a void match are not those of its deals."""
    scores = [int(row[f"score_{seat}"]) for seat in range(seats)]
    payoffs = np.sum([each.payoffs or [0] * seats for each in records], axis=0).tolist()
    is_scored = int(row["forfeit"]) == NOBODY and int(row["side_0"]) != NOBODY
    if sum(len(each.turns) for each in records) != int(row["turns"]) or (is_scored and scores != payoffs):
        raise InputError(_("played again, the game does not end as its row says. Restore the event's files."))


def _find_row(folder: Path, number: int, version: int) -> Row:
    """Only this row is checked, so a file with other line ends or with columns added at the right will do."""
    path = folder / GAMES_FILE
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = [file.readline(), *itertools.islice(file, number, number + 1)]
    except OSError as error:
        raise InputError(
            _("cannot read {path}: {cause}. Restore the file.", path=path, cause=cause_of(error))
        ) from None
    row = next(csv.DictReader(line for line in lines if line.endswith(("\n", "\r"))), None)
    if row is None or row["game"] != str(number):
        raise InputError(
            _(
                "{folder} has no game {number}. Take a number from the column game of its {file}.",
                folder=folder,
                number=number,
                file=GAMES_FILE,
            )
        )
    ours = itertools.islice(row.values(), list(row).index(TOTAL_NAMES[-1]) + 1)
    Journal(path).verify([csv_line(ours, version)], number + 1)
    return row


def _seated(game: Game, players: Sequence[Mapping[str, Any]], row: Row, version: int) -> Roster:
    stored = {as_text(player["label"], version): player for player in players}
    seated = [stored[row[f"strategy_{seat}"]] for seat in range(game.seats)]
    # Only a built-in name goes on from here, so that nothing can take one for a path.
    compiled = [name for name, design in designs(game).items() if design.policy != OUTSIDE]
    if any(player["strategy"] not in compiled for player in seated):
        raise InputError(
            _(
                "the moves of this game are missing from {file}. Restore that file.",
                file=MOVES_FILE,
            )
        )
    return make_roster(
        (player["label"], [read_strategy(game, player["strategy"]).with_parameters(player["parameters"])])
        for player in seated
    )


def _replay(conditions: Conditions, deal: int) -> Moves:
    seats, never = range(conditions.game.seats), Event()
    fixture = Fixtures(range(1), np.array([deal], np.int64), np.array([seats], np.int64))
    return play_games(conditions, fixture, BotPool(never), never, every_move=True).moves[0]
