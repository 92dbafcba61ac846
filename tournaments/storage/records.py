"""One game of a stored event, as a record."""

import csv
import itertools
from collections.abc import Mapping
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from paiju.games import match, record
from paiju.games.catalog import load_game
from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.match import Match
from paiju.games.record import Record
from paiju.games.text.files import format_marks
from paiju.search.strategies import OUTSIDE, designs, read_strategy
from paiju.tournaments.bots.protocol import BotPool
from paiju.tournaments.inputs.deal_file import read_deals
from paiju.tournaments.inputs.entrants import make_roster
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.games import Fixtures, match_seed, play_games
from paiju.tournaments.play.loop import PAYOFF, TURNS
from paiju.tournaments.play.results import Moves
from paiju.tournaments.storage.folder import read_summary
from paiju.tournaments.storage.journal import Journal
from paiju.tournaments.storage.rows import as_text
from paiju.tournaments.storage.scorebook import DEALS_FILE, GAMES_FILE, KIND, MOVES_FILE, VERSION

Row = Mapping[str, str]


def stored_game(folder: Path, number: int) -> Record | Match:
    """No user's bot is run: the moves of its games are stored. Compiled strategies play theirs again."""
    summary = read_summary(folder, KIND, VERSION)
    try:
        settings, row = summary["settings"], _find_row(folder, number)
        game, seed, deal = (
            load_game(settings["game"], settings["options"]),
            settings["seed"],
            int(row["deal"]),
        )
        cards = read_deals(game, folder / DEALS_FILE)[deal] if settings["deals_from_file"] else None
        moves = _stored_moves(folder, number) or _replay(game, settings, row, cards)
    except (LookupError, TypeError, UnicodeError, csv.Error):
        raise InputError(f"the files in {folder} are not as the run left them. Restore them.") from None
    table = {"game": game.spec.name, "options": game.options}
    if settings["matches"]:
        marks = format_marks(match.FORMAT, match.VERSION)
        return Match.from_dict({**marks, **table, "seed": match_seed(seed, deal), "deals": moves})
    marks = format_marks(record.FORMAT, record.VERSION)
    return Record.from_dict({**marks, **table, "seed": seed, "deal": deal, "cards": cards, "moves": moves[0]})


def _find_row(folder: Path, number: int) -> Row:
    try:
        with (folder / GAMES_FILE).open(encoding="utf-8-sig", newline="") as file:
            lines = [file.readline(), *itertools.islice(file, number, number + 1)]
    except OSError as error:
        raise InputError(f"cannot read {folder / GAMES_FILE}: {error.strerror}. Restore the file.") from None
    row = next(csv.DictReader(line for line in lines if line.endswith("\n")), None)
    if row is None or row["game"] != str(number):
        raise InputError(
            f"{folder} has no game {number}. Take a number from the column game of its {GAMES_FILE}."
        )
    return row


def _stored_moves(folder: Path, number: int) -> Moves | None:
    entries = Journal(folder / MOVES_FILE).read_objects(lambda entry: entry["game"] <= number)
    return next((entry["moves"] for entry in entries if entry["game"] == number), None)


def _replay(game: Game, settings: Mapping[str, Any], row: Row, cards: Mapping[str, Any] | None) -> Moves:
    stored, seats = {as_text(player["label"]): player for player in settings["players"]}, range(game.seats)
    seated = [stored[row[f"strategy_{seat}"]] for seat in seats]
    # A name that is not built in raises KeyError here, before anything could take it for a path.
    if any(designs(game)[player["strategy"]].policy == OUTSIDE for player in seated):
        raise InputError(f"the moves of this game are missing from {MOVES_FILE}. Restore that file.")
    roster = make_roster(
        (player["label"], [read_strategy(game, player["strategy"]).with_parameters(player["parameters"])])
        for player in seated
    )
    deal, never = int(row["deal"]), Event()
    conditions = Conditions(
        game, roster, settings["seed"], settings["matches"], {deal: cards} if cards else None
    )
    fixture = Fixtures(range(1), np.array([deal], np.int64), np.array([seats], np.int64))
    results = play_games(conditions, fixture, BotPool(never), never, every_move=True)
    replayed = [*results.outcomes[0, PAYOFF], results.totals[0, TURNS]]
    if list(map(str, replayed)) != [*(row[f"score_{seat}"] for seat in seats), row["turns"]]:
        raise InputError("played again, the game does not end as its row says. Restore the event's files.")
    return results.moves[0]
