"""Mahjong's hand solver, fan counter and random games on one core, each beside a peer in the same run.

python benchmarks/speed/mahjong_speed.py        (needs `pip install ".[bench]"`)
"""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import riichienv
import rlcard
from mahjong.shanten import Shanten
from MahjongGB import MahjongFanCalculator
from rlcard.agents import RandomAgent

import paiju
from paiju import mahjong
from paiju.games.mahjong.basics.rule_sets import RULE_SETS

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from references.mahjong_wins import as_arrays, oracle_arguments, seeded_wins

ROUNDS, HANDS, SLOW_HANDS, WINS, PEER_GAMES = 5, 100_000, 5000, 20_000, 20
# Those that both peers measure by.
SHAPES = "distinct_pairs,thirteen_orphans"


def seconds_each(work: Callable[[], object], count: int) -> Callable[[], float]:
    def timed() -> float:
        started = time.perf_counter()
        work()
        return (time.perf_counter() - started) / count

    return timed


def compare(work: str, peer_name: str, ours: Callable[[], float], peer: Callable[[], float]) -> None:
    """In turns, so that both meet the same load on the machine."""
    ours()
    mine, theirs = np.array([(ours(), peer()) for _ in range(ROUNDS)]).T
    times, ratios = [f"{1e6 * statistics.median(each):,.3f}" for each in (mine, theirs)], theirs / mine
    spread = f"{np.median(ratios):,.1f} ({ratios.min():,.1f} to {ratios.max():,.1f})"
    print(f"| {work} | {times[0]} | {peer_name} | {times[1]} | {spread} |", flush=True)


def shanten() -> None:
    tile_ids = np.random.default_rng(0).random((HANDS, 136)).argsort(axis=1)[:, :14]
    batch = np.array([np.bincount(ids // 4, minlength=34) for ids in tile_ids], np.uint8)
    id_lists, lists = tile_ids.tolist(), batch[:SLOW_HANDS].tolist()
    ours = seconds_each(lambda: mahjong.shanten(batch, shapes=SHAPES), HANDS)
    peer = seconds_each(lambda: [riichienv.calculate_shanten(ids) for ids in id_lists], HANDS)
    compare("shanten, in a batch", "riichienv", ours, peer)
    ours = seconds_each(lambda: [mahjong.shanten(hand, shapes=SHAPES) for hand in lists], SLOW_HANDS)
    peer = seconds_each(lambda: [Shanten.calculate_shanten(hand) for hand in lists], SLOW_HANDS)
    compare("shanten, one call", "mahjong", ours, peer)


def fans() -> None:
    wins = seeded_wins(WINS)
    arrays, calls = as_arrays(wins), list(map(oracle_arguments, wins))
    peer = seconds_each(lambda: [MahjongFanCalculator(*call) for call in calls], WINS)
    compare(
        "MCR fans, in a batch", "PyMahjongGB", seconds_each(lambda: mahjong.total_fans(**arrays), WINS), peer
    )


def rlcard_games() -> None:
    table = rlcard.make("mahjong", {"seed": 0})
    table.set_agents([RandomAgent(table.num_actions)] * table.num_players)
    for _ in range(PEER_GAMES):
        table.run(is_training=True)


def rlcard_bare_games() -> None:
    """Without the encoding of states that its environment adds."""
    game, rng = rlcard.make("mahjong", {"seed": 0}).game, np.random.default_rng(0)
    for _ in range(PEER_GAMES):
        state, _ = game.init_game()
        while not game.is_over():
            actions = game.get_legal_actions(state)
            state, _ = game.step(actions[rng.integers(len(actions))])


def games() -> None:
    for name in (f"mahjong-{rule_set}" for rule_set in RULE_SETS):

        def ours(name: str = name) -> float:
            return 1 / paiju.bench(name, seconds=0.5).playouts_per_second

        compare(f"a random game of {name}", "RLCard", ours, seconds_each(rlcard_games, PEER_GAMES))
        compare("the same", "RLCard's bare game", ours, seconds_each(rlcard_bare_games, PEER_GAMES))


if __name__ == "__main__":
    print("| work | paiju, µs | peer | peer, µs | times as fast |\n|---|---|---|---|---|")
    shanten()
    fans()
    games()
