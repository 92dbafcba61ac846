"""A tournament's speed beside the bare game loop's, on one core, with every row stored.

Both play the same games. The bare loop is one call of the compiled loop.
"""

import itertools
import statistics
import tempfile
import time
from pathlib import Path
from threading import Event

import paiju
from paiju.games.catalog import load_game
from paiju.tournaments.bots.protocol import BotPool
from paiju.tournaments.inputs.entrants import read_roster
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import Fixtures
from paiju.tournaments.play.games import play_games, warm_up
from paiju.tournaments.play.schedule import Schedule, from_every_side

ROUNDS = 15
NO_BIDDING = {"bidding": "none"}
EVENTS = [
    ("doudizhu", {}, ["rule", "random"], 50_000),
    ("doudizhu", NO_BIDDING, ["random", "random"], 200_000),
    ("doudizhu", {}, ["rule", "tuned", "random", "rule:bid_1=2"], 8_000),
    ("shengji", {}, ["teammate_aware", "always_beat"], 50_000),
    ("shengji", {}, ["rule", "tuned"], 15_000),
]


def bare_speed(game: str, options: dict, strategies: list[str], deals: int) -> float:
    table, never = load_game(game, options), Event()
    conditions = Conditions(table, read_roster(table, strategies, Path(), never), seed=0)
    pairs = itertools.combinations(range(len(strategies)), 2)
    schedule = Schedule(from_every_side(table, conditions.roster, pairs), 0, deals)
    games = range(schedule.games)
    fixtures = Fixtures(games, schedule.deals_of(games), schedule.players_of(games))
    warm_up(conditions)
    started = time.perf_counter()
    play_games(conditions, fixtures, BotPool(never), never)
    return len(games) / (time.perf_counter() - started)


def event_speed(game: str, options: dict, strategies: list[str], deals: int) -> float:
    with tempfile.TemporaryDirectory() as out:
        result = paiju.tournament(game, strategies, options=options, deals=deals, jobs=1, out=out)
    return result.games / result.seconds


def main() -> None:
    print("| event | bare loop, games a second | tournament | ratio (quartiles) |\n|---|---|---|---|")
    for event in EVENTS:
        game, options, strategies, _ = event
        event_speed(game, options, strategies, 10)
        bare, whole = zip(*((bare_speed(*event), event_speed(*event)) for _ in range(ROUNDS)), strict=True)
        ratios = [ours / base for ours, base in zip(whole, bare, strict=True)]
        name = f"{game}{', no bidding' * bool(options)}: " + ", ".join(f"`{name}`" for name in strategies)
        ratio = "{1:.2f} ({0:.2f} to {2:.2f})".format(*statistics.quantiles(ratios))
        print(
            f"| {name} | {statistics.median(bare):,.0f} | {statistics.median(whole):,.0f} | {ratio} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
