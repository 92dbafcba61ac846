"""Steps a second from Python, with observations, legal moves and random choices, beside the peers.

Needs `pip install ".[bench]"`, and two idle cores for the last row.
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pyspiel
import rlcard

import paiju

ROUNDS, SECONDS = 7, 0.5
GAMES, GAMES_FOR_THREADS = 1024, 16384

Stepper = Callable[[], int]
"""Makes some steps, and returns how many."""


def ours(game: str, count: int = GAMES, jobs: int = 1) -> Stepper:
    env, rng = paiju.VectorEnv(game, count, jobs=jobs), np.random.default_rng(0)
    batch = env.reset()

    def step() -> int:
        nonlocal batch
        batch = env.step((rng.random(count) * np.diff(batch.offsets)).astype(np.int64))
        return count

    return step


def openspiel() -> Stepper:
    """Its deal takes 55 turns of chance, which are timed but are no steps."""
    game = pyspiel.load_game("dou_dizhu")

    def play() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                steps += 1
            state.apply_action(random.choice(state.legal_actions()))
        return steps

    return play


def in_rlcard(name: str) -> Stepper:
    env = rlcard.make(name)

    def play() -> int:
        (state, _seat), steps = env.reset(), 0
        while not env.is_over():
            (state, _seat), steps = env.step(random.choice(list(state["legal_actions"]))), steps + 1
        return steps

    return play


def rate(step: Stepper) -> float:
    steps, started = 0, time.perf_counter()
    while (seconds := time.perf_counter() - started) < SECONDS:
        steps += step()
    return steps / seconds


def main() -> None:
    threaded = partial(ours, "doudizhu", GAMES_FOR_THREADS)
    pairs = {
        ("doudizhu", "OpenSpiel"): (ours("doudizhu"), openspiel()),
        ("doudizhu", "RLCard"): (ours("doudizhu"), in_rlcard("doudizhu")),
        ("mahjong-mcr", "RLCard"): (ours("mahjong-mcr"), in_rlcard("mahjong")),
        ("mahjong-wuhan", "RLCard"): (ours("mahjong-wuhan"), in_rlcard("mahjong")),
        ("doudizhu, two threads", "one thread"): (threaded(jobs=2), threaded()),
    }
    print("| game | steps a second | beside | its steps a second | ratio |\n|---|---|---|---|---|")
    for (game, peer), sides in pairs.items():
        # In turns, so that both meet the same load. The first round compiles.
        _, *rounds = [[*map(rate, sides)] for _round in range(ROUNDS + 1)]
        own, theirs = map(statistics.median, zip(*rounds, strict=True))
        ratios = [one / other for one, other in rounds]
        spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"| {game} | {own:,.0f} | {peer} | {theirs:,.0f} | {spread} |", flush=True)


if __name__ == "__main__":
    main()
