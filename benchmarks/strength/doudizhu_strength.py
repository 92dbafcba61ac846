"""Dou Dizhu against RLCard's rule bot or RHCP, under DouZero's referee, each deal in both roles.

Needs `pip install ".[bench]"` and `pip install --no-deps douzero`. RHCP is the module `env` of
qq456cvb/doudizhu-C, which must be on PYTHONPATH. `rhcp` may stand as a strategy too, to check the set-up.
"""

import argparse
import importlib
import random
import time
from typing import Any

import matches
import numpy as np
from douzero.env.game import GameEnv
from douzero.evaluation.rlcard_agent import EnvCard2RealCard, RealCard2EnvCard, RLCardAgent

import paiju

OPTIONS = {"preset": "douzero"}
POSITIONS = ("landlord", "landlord_down", "landlord_up")
RANKS, LOWEST_VALUE, COPIES = "3456789TJQKA2BR", 3, 4


def letters(cards: list[int]) -> str:
    return "".join(EnvCard2RealCard[card] for card in cards)


def numbers(cards: str) -> list[int]:
    return sorted(RealCard2EnvCard[card] for card in cards if card != "+")


def checked(infoset: Any, move: str) -> list[int]:
    action = [] if move == "pass" else numbers(move)
    if action not in infoset.legal_actions:
        hand, last = letters(infoset.player_hand_cards), letters(infoset.last_move)
        raise RuntimeError(f"the referee refuses {move} from {hand} over {last}")
    return action


class Rhcp:
    def act(self, infoset: Any) -> list[int]:
        held = [RANKS.index(card) for card in letters(infoset.player_hand_cards)]
        hand = [COPIES * rank + held[:place].count(rank) for place, rank in enumerate(held)]
        last = [LOWEST_VALUE + RANKS.index(card) for card in letters(infoset.last_move)]
        play = importlib.import_module("env").Env.step_auto_static(np.int32(hand), np.array(last, np.int32))
        return checked(infoset, "".join(RANKS[value - LOWEST_VALUE] for value in play) or "pass")


class OurAgent:
    """Passes on the seat's own hand, the bottom and the turns: nothing hidden."""

    def __init__(self, strategy: str, bottom: str, seed: int) -> None:
        self.strategy, self.bottom, self.seeds = strategy, bottom, random.Random(seed)
        self.moves, self.seconds = 0, 0.0

    def act(self, infoset: Any) -> list[int]:
        self.moves += 1
        if self.strategy == "rhcp":
            return Rhcp().act(infoset)
        started = time.process_time()
        move = paiju.choose_move(
            "doudizhu",
            options=OPTIONS,
            strategy=self.strategy,
            seed=self.seeds.getrandbits(62),
            hand=letters(infoset.player_hand_cards),
            bottom=self.bottom,
            history=[letters(turn) or "pass" for turn in infoset.card_play_action_seq],
        )
        self.seconds += time.process_time() - started
        return checked(infoset, move)


def play_deal(args: argparse.Namespace, strategy: str, deal: int) -> list[float]:
    dealt = paiju.Record("doudizhu", seed=args.seed, deal=deal).state
    hands = [dealt["hands"][0] + dealt["bottom"], *dealt["hands"][1:]]
    ours = OurAgent(strategy, dealt["bottom"], deal)
    scores = []
    for we_are_landlord in (True, False):
        # The rule bot falls back on the global generator.
        random.seed(deal)
        theirs = {name: Rhcp() if args.against == "rhcp" else RLCardAgent(name) for name in POSITIONS}
        table = GameEnv(
            {name: ours if (name == "landlord") == we_are_landlord else theirs[name] for name in POSITIONS}
        )
        cards = dict(zip(POSITIONS, map(numbers, hands), strict=True))
        table.card_play_init({**cards, "three_landlord_cards": numbers(dealt["bottom"])})
        while not table.game_over:
            table.step()
        won = (table.get_winner() == "landlord") == we_are_landlord
        scores.append((2 if won else -2) << table.get_bomb_num())
    return [float(np.mean(np.array(scores) > 0)), float(np.mean(scores)), ours.moves, ours.seconds, 0]


if __name__ == "__main__":
    parser = matches.new_parser(__doc__)
    parser.add_argument("--against", choices=("rlcard", "rhcp"), default="rlcard")
    matches.print_table(parser.parse_args(), play_deal)
