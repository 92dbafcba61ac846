"""Random games a second on one core, beside OpenSpiel's C++ rollouts. Needs `pip install ".[bench]"`."""

import random
import statistics
import time

import pyspiel

import paiju

ROUNDS = 7
ROLLOUTS_PER_SIMULATION = 5000
SIMULATIONS = 4


def openspiel_rate(seed: int) -> float:
    """Rollouts start at the first bid, so unlike ours they do not pay for dealing."""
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
    rounds = [(paiju.bench("doudizhu"), openspiel_rate(seed)) for seed in range(ROUNDS)]
    ratios = [ours.playouts_per_second / peer for ours, peer in rounds]
    print("| | games a second |\n|---|---|")
    print(f"| paiju, random | {statistics.median(ours.playouts_per_second for ours, _ in rounds):,.0f} |")
    print(f"| OpenSpiel, random | {statistics.median(peer for _, peer in rounds):,.0f} |")
    print(f"| ratio | {statistics.median(ratios):.1f} (rounds from {min(ratios):.1f} to {max(ratios):.1f}) |")
    print(f"| paiju, `rule` | {statistics.median(ours.rule_games_per_second for ours, _ in rounds):,.0f} |")


if __name__ == "__main__":
    main()
