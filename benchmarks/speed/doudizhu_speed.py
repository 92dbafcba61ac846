"""Random games a second on one core, beside OpenSpiel's C++ rollouts. Needs `pip install ".[bench]"`."""

import random
import statistics
import time

import numpy as np
import pyspiel

import paiju
from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.runtime.jit import entry_point
from paiju.games.runtime.rng import new_stream

ROUNDS = 7
ROLLOUTS_PER_SIMULATION = 5000
SIMULATIONS = 4
DEALT_ROLLOUTS = 500_000


@entry_point
def roll_out(rules, start, state, stream, scratch, rollouts):
    total = 0
    for _rollout in range(rollouts):
        kernel.copy_state(start, state)
        while kernel.to_act(rules, state) != kernel.NOBODY:
            kernel.apply(rules, state, kernel.random_move(rules, state, stream, scratch))
        total += kernel.payoff(rules, state, 0)
    return total


def dealt_rate(seed: int) -> float:
    """Rollouts from the first bid of one deal, as OpenSpiel's are."""
    game = load_game("doudizhu")
    room = (
        game.deal(seed, 0),
        game.new_state(),
        new_stream(seed, seat=0),
        kernel.new_move_list(game.max_moves),
    )
    roll_out(game.rules, *room, 1)
    started = time.perf_counter()
    roll_out(game.rules, *room, DEALT_ROLLOUTS)
    return DEALT_ROLLOUTS / (time.perf_counter() - started)


def openspiel_rate(seed: int) -> float:
    game = pyspiel.load_game("dou_dizhu")
    state, chance = game.new_initial_state(), random.Random(seed)
    while state.is_chance_node():
        state.apply_action(chance.choice(state.legal_actions()))
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS_PER_SIMULATION, seed)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, SIMULATIONS, 100, False, seed, False)
    started = time.perf_counter()
    root = bot.mcts_search(state)
    return root.explore_count * ROLLOUTS_PER_SIMULATION / (time.perf_counter() - started)


def main() -> None:
    # In turns, so that both meet the same load on the machine.
    rounds = [(paiju.bench("doudizhu"), openspiel_rate(seed), dealt_rate(seed)) for seed in range(ROUNDS)]
    speeds, peer, dealt = zip(*rounds, strict=True)
    print("| | games a second | times OpenSpiel's |\n|---|---|---|")
    print(f"| OpenSpiel, random, from a dealt state | {statistics.median(peer):,.0f} | |")
    for name, rates in {
        "paiju, random, from a dealt state": dealt,
        "paiju, random, with the dealing": [speed.playouts_per_second for speed in speeds],
        "paiju, `rule`, with the dealing": [speed.rule_games_per_second for speed in speeds],
    }.items():
        ratios = np.divide(rates, peer)
        spread = f"{np.median(ratios):.1f} ({ratios.min():.1f} to {ratios.max():.1f})"
        print(f"| {name} | {statistics.median(rates):,.0f} | {spread} |")


if __name__ == "__main__":
    main()
