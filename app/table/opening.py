"""The ways to sit down: at a new game, at a puzzle, in the middle of a record, or at a game that was kept."""

import re

from paiju import queries
from paiju.games.catalog import load_game
from paiju.games.game import Game
from paiju.games.record import Record, trail_of
from paiju.games.text.settings import Setting, Settings
from paiju.games.text.values import Fields, read_int, read_seed
from paiju.table.players import Bots, Defence
from paiju.table.positions import split_request
from paiju.table.series import MOST_EXACT, Series, fresh_seed
from paiju.table.sitting import Sitting

_SETTINGS = ("game", "options", "seat", "bots", "think_ms", "seed", "match", "open_hands", "teaching")
OPEN_HANDS = Setting("open_hands", False)
TEACHING = Setting("teaching", False)


def read_seat(game: Game, settings: Settings) -> int:
    return settings.read(Setting("seat", 0, limits=(0, game.seats - 1)))


def new_game(given: Fields) -> Sitting:
    settings = Settings(given, known=_SETTINGS)
    game = load_game(settings.given.get("game"), settings.given.get("options"))
    seat, open_hands = read_seat(game, settings), settings.read(OPEN_HANDS)
    seed = read_seed(settings.given["seed"]) if "seed" in settings.given else None
    bots = Bots(game, seat, fresh_seed() if seed is None else seed, settings)
    series = Series(game, seed, settings.read(Setting("match", False)))
    sitting = Sitting(*series.deal(), seat, bots, series)
    sitting.open_hands, sitting.teaching = open_hands, settings.read(TEACHING)
    bots.warm_up(sitting.position)
    return sitting


def new_puzzle(given: Fields) -> Sitting:
    position = queries.read_puzzle(*split_request(given))
    return Sitting(position.game, position.state, position.seat, Defence(position), None)


def from_record(record: Record, turn: int, seat: int) -> Sitting:
    game, trail = trail_of(record)
    bots, series = Bots(game, seat, fresh_seed(), Settings({})), Series(game, None, False)
    sitting = Sitting(*series.take_up(record), seat, bots, series)
    bots.warm_up(sitting.position)
    sitting.catch_up(trail[:turn])
    return sitting


def from_dict(content: Fields) -> Sitting:
    """What `Sitting.to_dict` wrote. Every move goes through the referee again."""
    game, record = load_game(content["game"], content["options"]), Record.from_dict(content["record"])
    settings = Settings(
        {name: content[name] for name in ("seat", "bots", "think_ms", "open_hands", "teaching")}
    )
    seat, series = read_seat(game, settings), Series.from_dict(game, content)
    bots = Bots(game, seat, read_seed(content["bot_seed"]), settings)
    sitting = Sitting(*series.take_up(record), seat, bots, series)
    sitting.open_hands, sitting.teaching = settings.read(OPEN_HANDS), settings.read(TEACHING)
    sitting.version = read_int("changes", content["changes"], 0, MOST_EXACT)
    # It becomes part of a file's name.
    sitting.started = re.sub(r"[^0-9-]", "", content["started"])[:20]
    bots.warm_up(sitting.position)
    sitting.catch_up(trail_of(record)[1])
    sitting.saved = sitting.progress
    return sitting
