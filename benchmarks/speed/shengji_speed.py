"""Whole Shengji deals a second on one core, beside the Python engine jerryyyu/shengji.

python benchmarks/speed/shengji_speed.py --peer CHECKOUT/server
"""

import argparse
import importlib
import random
import statistics
import sys
import time

import paiju

ROUNDS = 7
PEER_DEALS = 200
DEALS = 30_000


def peer_rate(first_seed: int) -> float:
    play_round = importlib.import_module("shengji.ai.env").play_round
    game = importlib.import_module("shengji.engine.game").Game
    bot = importlib.import_module("shengji.ai.heuristic").HeuristicBot
    started = time.perf_counter()
    for seed in range(first_seed, first_seed + PEER_DEALS):
        play_round(game(random.Random(seed)), [bot() for _ in range(4)])
    return PEER_DEALS / (time.perf_counter() - started)


def our_rate(strategies: list[str], seed: int) -> float:
    event = paiju.tournament("shengji", strategies, deals=DEALS, seed=seed, jobs=1)
    return event.games / event.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", required=True, help="The folder that holds the peer's `shengji` package.")
    sys.path.insert(0, parser.parse_args().peer)
    tables = {"baselines": ["teammate_aware", "always_beat"], "`rule`": ["rule", "rule"]}
    # In turns, so that all meet the same load on the machine.
    rounds = [
        (peer_rate(seed * PEER_DEALS), {name: our_rate(players, seed) for name, players in tables.items()})
        for seed in range(ROUNDS)
    ]
    print("| | deals a second | times the peer |\n|---|---|---|")
    print(f"| the peer's `HeuristicBot` | {statistics.median(peer for peer, _ in rounds):,.0f} | |")
    for name in tables:
        rate, ratios = (
            statistics.median(ours[name] for _, ours in rounds),
            [ours[name] / peer for peer, ours in rounds],
        )
        spread = f"rounds from {min(ratios):.0f} to {max(ratios):.0f}"
        print(f"| paiju, {name} | {rate:,.0f} | {statistics.median(ratios):.0f} ({spread}) |")


if __name__ == "__main__":
    main()
