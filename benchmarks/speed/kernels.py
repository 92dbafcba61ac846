"""The speed of the compiled code beside another install, such as the last release or a prebuilt wheel.

Give the other environment's Python. Each side does the same work in turns, and is timed in processor seconds.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import paiju

SERVE = "--serve"
SHENGJI = {
    "trump": "H",
    "hands": [
        "AS KS 5S 3H 9H 8C TC 4D 6D JC QH 3C",
        "QS TS 6S 4H KH 9C 5D 7D 8S 4C JH AD",
        "3S 7S 6H AH KC 9D KD JD 5H 6C QC TS",
        "4S 4S 8H TH AC 5C AD TD 9S 7H 7C QD",
    ],
}
MAHJONG = {
    "wall": "1m1p1s2z3m4p5s6z7m8p9s3z2m5p6s1z4m3p",
    "hands": ["123m456p789s11223z", "2468m1479p147s45z", "258m258p258s4567z", "369m369p369s4567z"],
}
POSITIONS = {
    "doudizhu": {"hand": "3456778TJJQKKA22B", "bottom": "49R", "history": "55"},
    "doudizhu-laizi": {"hand": "3456778TJJQKKA22B", "wild": "7", "history": "55"},
    "shengji": {"hand": "2H 2H AH KH 9H 5H AS 7S 3D 8C", "seat": 1, "standing": "0:2S"},
    "mahjong-mcr": {
        "hand": "123m4568p23789s11z",
        "discards": "19m 23z 9p1s 5z",
        "wall": 60,
        "nodes": 200_000,
    },
}
RANDOM_DEALS = {"doudizhu": 30_000, "doudizhu-laizi": 10_000, "paoyao": 30_000, "shengji": 8000}
RULE_DEALS = {"doudizhu": 10_000, "doudizhu-laizi": 3000, "paoyao": 2000, "shengji": 3000}
MAHJONG_RANDOM_DEALS, MAHJONG_RULE_DEALS = 2500, 200


def self_play(game: str, strategy: str, deals: int) -> None:
    paiju.tournament(game, {"one": strategy, "two": strategy}, deals=deals, jobs=1)


def mahjong_hands(count: int) -> np.ndarray:
    walls = np.random.default_rng(0).random((count, 136)).argsort(axis=1)[:, :14] // 4
    return (walls[..., None] == np.arange(34)).sum(axis=1).astype(np.uint8)


def shanten_in_batches(hands: np.ndarray) -> None:
    for _ in range(200):
        paiju.mahjong.shanten(hands)


def shanten_one_by_one(hands: list[list[int]]) -> None:
    for hand in hands * 20:
        paiju.mahjong.shanten(hand)


def play_records() -> None:
    for deal in range(20):
        record = paiju.Record("doudizhu", deal=deal, options={"bidding": "none"})
        while record.to_act is not None:
            record.play(record.legal_moves()[0])


def train(game: str) -> None:
    with tempfile.TemporaryDirectory() as out:
        paiju.train(game, out=out, games=1000, deals=1, start="shipped")


def tasks() -> dict[str, Callable[[], object]]:
    import paiju.mahjong

    mahjong, hands = ["mahjong-mcr", "mahjong-wuhan", "mahjong-qiqihar"], mahjong_hands(20_000)
    deals = {
        "random": RANDOM_DEALS | dict.fromkeys(mahjong, MAHJONG_RANDOM_DEALS),
        "rule": RULE_DEALS | dict.fromkeys(mahjong, MAHJONG_RULE_DEALS),
    }
    solve = partial(paiju.solve, nodes=2_000_000)
    return {
        **{
            f"{game}: `{strategy}` games": partial(self_play, game, strategy, count)
            for strategy, counts in deals.items()
            for game, count in counts.items()
        },
        **{
            f"{game}: `analyse`": partial(paiju.analyse, game, jobs=1, **fields)
            for game, fields in POSITIONS.items()
        },
        "doudizhu: `mcts`": partial(
            paiju.choose_move,
            "doudizhu",
            strategy="mcts:nodes=4000000,contention=10",
            **POSITIONS["doudizhu"],
        ),
        "doudizhu: `solve`, two hands": partial(
            solve, "doudizhu", hands=["334556789TTJQQKA22", "3445667899TJJKKAA2"]
        ),
        "doudizhu: `solve`, three hands": partial(
            solve, "doudizhu", hands=["33445667899TJJQKA22R", "3455678899TTJQKA2", "3456778TJQQKKAA2B"]
        ),
        "doudizhu-laizi: `solve`": partial(
            solve, "doudizhu-laizi", hands=["33457789TJJK", "4566899TQQA2"], wild="7"
        ),
        "shengji: `solve`": partial(solve, "shengji", **SHENGJI),
        "mahjong-northeast: `solve`": partial(solve, "mahjong-northeast", **MAHJONG),
        "doudizhu: `train`": partial(train, "doudizhu"),
        "doudizhu: a `Record`, move by move": play_records,
        "mahjong: shanten in batches": partial(shanten_in_batches, hands),
        "mahjong: shanten, a call at a time": partial(shanten_one_by_one, hands.tolist()),
    }


def serve() -> None:
    known = tasks()
    for line in sys.stdin:
        started = time.process_time()
        known[line.strip()]()
        print(time.process_time() - started, flush=True)


def seconds(process: subprocess.Popen[str], task: str) -> float:
    print(task, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def compare(other: str, other_cache: str, rounds: int, only: str) -> None:
    start = partial(subprocess.Popen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    elsewhere = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with (
        start([sys.executable, __file__, SERVE]) as ours,
        start([other, __file__, SERVE], env=elsewhere | {"PAIJU_CACHE_DIR": other_cache}) as theirs,
    ):
        print("| work | seconds here | seconds there | speed here, as a ratio |\n|---|---|---|---|")
        for task in (task for task in tasks() if only in task):
            # The first round compiles.
            _, *timed = [(seconds(ours, task), seconds(theirs, task)) for _ in range(rounds + 1)]
            here, there = map(statistics.median, zip(*timed, strict=True))
            ratios = [theirs / ours for ours, theirs in timed]
            spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
            print(f"| {task} | {here:.2f} | {there:.2f} | {spread} |", flush=True)


if __name__ == "__main__" and sys.argv[1:] == [SERVE]:
    serve()
elif __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the other environment's Python")
    parser.add_argument("--cache", help="its compile cache: by default a new one")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--only", default="", help="just the work with this in its name")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        compare(args.python, args.cache or cache, args.rounds, args.only)
