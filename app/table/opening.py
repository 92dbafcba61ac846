"""The three ways to sit down: at a new game, at a puzzle, or in the middle of a record."""

from paiju import queries
from paiju.games.catalog import load_game
from paiju.games.game import Game
from paiju.games.record import Record, trail_of
from paiju.games.text.settings import Setting, Settings
from paiju.games.text.values import Fields, read_seed
from paiju.table.players import Bots, Defence
from paiju.table.positions import split_request
from paiju.table.series import Series, fresh_seed
from paiju.table.sitting import Sitting

_SETTINGS = ("game", "options", "seat", "bots", "think_ms", "seed", "match", "open_hands")
OPEN_HANDS = Setting("open_hands", False)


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
    sitting.open_hands = open_hands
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
