"""Strength against RLCard's rule bot, under DouZero's referee, each deal as landlord and as peasants.

Needs `pip install ".[bench]"` and `pip install --no-deps douzero`.
"""

import argparse
import random
import time
from typing import Any

import joblib
import numpy as np
from douzero.env.game import GameEnv
from douzero.evaluation.rlcard_agent import EnvCard2RealCard, RealCard2EnvCard, RLCardAgent
from scipy import stats

import paiju

OPTIONS = {"bidding": "none", "spring": False, "kickers": "loose"}
POSITIONS = ("landlord", "landlord_down", "landlord_up")


def letters(cards: list[int]) -> str:
    return "".join(EnvCard2RealCard[card] for card in cards)


def numbers(cards: str) -> list[int]:
    return sorted(RealCard2EnvCard[card] for card in cards if card != "+")


class OurAgent:
    """Passes on the seat's own hand, the bottom and the turns: nothing hidden."""

    def __init__(self, strategy: str, bottom: str, seed: int) -> None:
        self.strategy, self.bottom, self.seeds = strategy, bottom, random.Random(seed)
        self.moves, self.seconds = 0, 0.0

    def act(self, infoset: Any) -> list[int]:
        started = time.perf_counter()
        move = paiju.choose_move(
            "doudizhu",
            options=OPTIONS,
            strategy=self.strategy,
            seed=self.seeds.getrandbits(62),
            hand=letters(infoset.player_hand_cards),
            bottom=self.bottom,
            history=[letters(turn) or "pass" for turn in infoset.card_play_action_seq],
        )
        self.moves += 1
        self.seconds += time.perf_counter() - started
        action = [] if move == "pass" else numbers(move)
        if action not in infoset.legal_actions:
            raise RuntimeError(f"the referees disagree on {move} over {letters(infoset.last_move)}")
        return action


def play_deal(strategy: str, seed: int, deal: int) -> tuple[float, float, int, float]:
    """Our win rate and mean score over the deal's two games, our moves, and the seconds that they took."""
    dealt = paiju.Record("doudizhu", seed=seed, deal=deal).state
    hands = [dealt["hands"][0] + dealt["bottom"], *dealt["hands"][1:]]
    ours = OurAgent(strategy, dealt["bottom"], deal)
    scores = []
    for we_are_landlord in (True, False):
        # The rule bot falls back on the global generator.
        random.seed(deal)
        players = {
            name: ours if (name == "landlord") == we_are_landlord else RLCardAgent(name) for name in POSITIONS
        }
        table = GameEnv(players)
        cards = dict(zip(POSITIONS, map(numbers, hands), strict=True))
        table.card_play_init({**cards, "three_landlord_cards": numbers(dealt["bottom"])})
        while not table.game_over:
            table.step()
        won = (table.get_winner() == "landlord") == we_are_landlord
        scores.append((2 if won else -2) << table.get_bomb_num())
    return float(np.mean(np.array(scores) > 0)), float(np.mean(scores)), ours.moves, ours.seconds


def with_interval(samples: Any) -> str:
    low, high = stats.t.interval(0.95, len(samples) - 1, samples.mean(), stats.sem(samples))
    return f"{samples.mean():.3f} ({low:.3f} to {high:.3f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strategies", nargs="+")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    print("| strategy | deals | win rate | mean score | ms a move |\n|---|---|---|---|---|")
    for strategy in args.strategies:
        # Compile, here and not in each worker.
        play_deal(strategy, args.seed, args.deals)
        tasks = (joblib.delayed(play_deal)(strategy, args.seed, deal) for deal in range(args.deals))
        wins, scores, moves, seconds = np.array(joblib.Parallel(-1)(tasks)).T
        figures = with_interval(wins), with_interval(scores), f"{1000 * seconds.sum() / moves.sum():.1f}"
        print(f"| `{strategy}` | {args.deals:,} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
