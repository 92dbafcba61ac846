"""Shengji against a bot of jerryyyu/shengji, under its referee, each deal from both sides.

The folder `server` of that project must be on PYTHONPATH. Deals are at level 2, with seat 0 as banker.
"""

import argparse
import importlib
import random
import time
from typing import Any

import matches

import paiju

OPTIONS = {"self_override": True, "no_declare": "kitty_flip"}
JOKERS = {"LJ": "B", "BJ": "R"}
SEATS, WINNING_POINTS = 4, 80


def ours(codes: list[str]) -> str:
    return " ".join(JOKERS.get(code) or code[1:].replace("10", "T") + code[0] for code in codes)


def theirs(move: str) -> list[str]:
    jokers = {name: code for code, name in JOKERS.items()}
    return [jokers.get(name) or name[1] + name[0].replace("T", "10") for name in move.split()]


class OurTeam:
    """Reads a seat's own hand, the banker's own kitty, and what all seats saw: nothing hidden."""

    def __init__(self, strategy: str, seed: int) -> None:
        self.strategy, self.seeds = strategy, random.Random(seed)
        self.moves, self.seconds, self.blind = 0, 0.0, 0

    def _choose(self, table: Any, seat: int, **fields: Any) -> str:
        started, shown = time.process_time(), table.declaration
        position = {"hand": ours(table.hands[seat]), "seat": seat}
        position["standing"] = [f"{shown['seat']}:{ours(shown['cards'])}"] if shown else []
        seed = self.seeds.getrandbits(62)
        move = paiju.choose_move(
            "shengji", options=OPTIONS, strategy=self.strategy, seed=seed, **position | fields
        )
        self.moves, self.seconds = self.moves + 1, self.seconds + time.process_time() - started
        return move

    def decide_declare(self, table: Any, seat: int, final: bool = False) -> list[str] | None:
        move = self._choose(table, seat) if table.declare_options(seat) else "pass"
        return None if move == "pass" else theirs(move)

    def decide_bury(self, table: Any, seat: int) -> list[str]:
        return theirs(self._choose(table, seat, trump=table.trump_suit or "NT"))

    def decide_play(self, table: Any, seat: int) -> list[str]:
        past = [play for trick in table.history for play in trick.plays]
        fields = {
            "trump": table.trump_suit or "NT",
            "kitty": ours(table.buried) if seat == table.banker else "",
        }
        fields |= {"plays": [f"{play.seat}:{ours(play.cards)}" for play in table.trick.plays]}
        fields |= {"points": table.attacker_points}
        try:
            history = [f"{play.seat}:{ours(play.cards)}" for play in past]
            return theirs(self._choose(table, seat, history=history, **fields))
        except paiju.InputError:
            # The two referees differ over some throws, and ours then refuses the history.
            self.blind += 1
            gone = ours([card for play in past for card in play.cards])
            return theirs(self._choose(table, seat, gone=gone, standing=[], **fields))


def play_deal(args: argparse.Namespace, strategy: str, deal: int) -> list[float]:
    make_bot = importlib.import_module("shengji.ai.registry").make_bot
    team, wins, scores = OurTeam(strategy, deal), 0, 0
    for our_team in range(2):
        game = importlib.import_module("shengji.engine.game").Game(random.Random(f"{args.seed} {deal}"))
        game.banker = 0
        players = [
            team if seat % 2 == our_team else make_bot(args.against, seed=SEATS * deal + seat)
            for seat in range(SEATS)
        ]
        log = importlib.import_module("shengji.ai.env").play_round(game, players)
        # As in our tournaments: both partners' levels, with taking the bank as one.
        levels = 2 * (log.level_change + (log.attacker_points >= WINNING_POINTS))
        wins, scores = (
            wins + (log.winner_team == our_team),
            scores + (levels if log.winner_team == our_team else -levels),
        )
    return [wins / 2, scores / 2, team.moves, team.seconds, team.blind]


if __name__ == "__main__":
    parser = matches.new_parser(__doc__)
    parser.add_argument(
        "--against", default="smart", help="A name in the peer's registry, such as smart or mc."
    )
    matches.print_table(parser.parse_args(), play_deal)
