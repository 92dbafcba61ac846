"""Guandan against the bots of dashidhy/DanLM, under OpenGuanDan's referee, each deal from both sides.

A deal has a random level and no tribute. PYTHONPATH needs OpenGuanDan's `guandan-java`, and DanLM's
`baselines/fin-njupt-guandan-ai`. `v1t` needs onnxruntime, and `--onnx`. Either bot may stand as a
strategy too, to check the set-up.
"""

import argparse
import contextlib
import importlib
import io
import json
import random
import time
from typing import Any

import matches
import numpy as np
from openguandan import LEVELS, SEATS, Action, new_table, our_cards, our_move

import paiju

Message = dict[str, Any]


class Ours:
    """Passes on the seat's own hand, the level and the turns: nothing hidden."""

    def __init__(self, strategy: str, seed: int) -> None:
        self.strategy, self.seeds = strategy, random.Random(seed)
        self.seconds: list[float] = []

    @staticmethod
    def written(action: Action, level: str) -> str:
        """Only a play with a wild card needs its reading."""
        move = our_move(action)
        return move if level + "H" in move else move.partition("=")[0]

    def choose(self, seat: int, message: Message, turns: list[tuple[int, Action]]) -> int:
        position = {
            "seat": seat,
            "level": message["curRank"],
            "hand": our_cards(message["handCards"]),
            "history": [self.written(action, message["curRank"]) for _player, action in turns],
            "leader": turns[0][0] if turns else seat,
        }
        started = time.process_time()
        move = paiju.choose_move(
            "guandan", strategy=self.strategy, seed=self.seeds.getrandbits(62), **position
        )
        self.seconds.append(time.process_time() - started)
        cards, _sign, reading = move.partition("=")
        for index, action in enumerate(message["actionList"]):
            their_cards, _sign, their_reading = our_move(action).partition("=")
            if sorted(their_cards.split()) == sorted(cards.split()) and reading in ("", their_reading):
                return index
        raise RuntimeError(f"the referee refuses {move} in {position}")


class Njupt:
    def __init__(self) -> None:
        self.bots = [importlib.import_module("action").Action(seat) for seat in range(SEATS)]

    def choose(self, seat: int, message: Message, turns: list[tuple[int, Action]]) -> int:
        # It knows the four jokers only as a bomb of big jokers.
        message = json.loads(json.dumps(message).replace('"FourKings", "B"', '"Bomb", "R"'))
        with contextlib.redirect_stdout(io.StringIO()):
            return int(self.bots[seat].parse(message, seat, [each["rest"] for each in message["publicInfo"]]))


def _network(path: str) -> Any:
    runtime = importlib.import_module("onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return runtime.InferenceSession(path, options)


class DanZero:
    """DanZero V1T: it plays the move that its network rates highest."""

    CARDS = (*(suit + rank for suit in "HSCD" for rank in LEVELS), "SB", "HR")
    TYPES = ("PASS", "Single", "Pair", "Trips", "ThreeWithTwo", "ThreePair", "TwoTrips", "Straight", "Bomb")
    TYPES += ("StraightFlush", "FourKings")
    RANKS = LEVELS + "BR"
    RUN_LENGTHS = (("Straight", 5), ("StraightFlush", 5), ("ThreePair", 3), ("TwoTrips", 2))

    def __init__(self, path: str) -> None:
        self.network = _network(path)

    def counts(self, cards: Any) -> Any:
        return np.bincount([self.CARDS.index(card) for card in cards], minlength=len(self.CARDS))

    def play(self, action: Action) -> Any:
        """Its cards, its type, and its rank, which for a run is the highest."""
        (kind, rank, cards), ranks = action, np.zeros(len(self.RANKS))
        if length := dict(self.RUN_LENGTHS).get(kind):
            ranks[(LEVELS.index(rank) + length - 1) % len(LEVELS)] = 1
        elif kind not in ("PASS", "FourKings"):
            ranks[self.RANKS.index(rank)] = 1
        types = np.eye(len(self.TYPES))[self.TYPES.index(kind)]
        return np.concatenate([self.counts([] if kind == "PASS" else cards), types, ranks])

    def state(self, seat: int, message: Message, turns: list[tuple[int, Action]]) -> Any:
        blank = np.zeros(len(self.CARDS) + len(self.TYPES) + len(self.RANKS))
        played, trick = np.zeros((SEATS, len(self.CARDS))), [blank] * SEATS
        for number, (player, action) in enumerate(turns):
            played[(player - seat) % SEATS] += self.play(action)[: len(self.CARDS)]
            if number >= message["trick_start"]:
                trick[(player - seat) % SEATS] = self.play(action)
        hand, level = self.counts(message["handCards"]), np.eye(len(LEVELS))[LEVELS.index(message["curRank"])]
        out = [message["publicInfo"][(seat + steps) % SEATS]["rest"] == 0 for steps in range(SEATS)]
        playing, tribute = (0, 0, 1), np.zeros(SEATS + SEATS * len(self.CARDS))
        return np.concatenate(
            [hand, 2 - hand - played[1:].sum(0), *trick, *played, out, level, playing, tribute]
        )

    def choose(self, seat: int, message: Message, turns: list[tuple[int, Action]]) -> int:
        state = self.state(seat, message, turns)
        rows = np.array(
            [np.concatenate([state, self.play(action)]) for action in message["actionList"]], np.float32
        )
        return int(self.network.run(None, {"input": rows})[0].argmax())


def player(args: argparse.Namespace, name: str, deal: int) -> Any:
    return Njupt() if name == "njupt" else DanZero(args.onnx) if name == "v1t" else Ours(name, deal)


def play(table: Any, teams: list[Any]) -> int:
    """Returns the levels that seats 0 and 2 gain, or less those of the others."""
    turns: list[tuple[int, Action]] = []
    messages, trick_start = table.start(), 0
    while messages[-1].body["type"] == "act":
        seat, message = table.state.current_pos, messages[-1].body
        trick_start = len(turns) if table.action_first else trick_start
        index = 0
        if len(message["actionList"]) > 1:
            index = teams[seat % 2].choose(seat, message | {"trick_start": trick_start}, turns)
        turns.append((seat, list(message["actionList"][index])))
        messages = table.play({"actIndex": index})
    order = next(each.body["order"] for each in messages if each.body["stage"] == "episodeOver")
    return int((SEATS - order.index((order[0] + 2) % SEATS)) * (1 if order[0] % 2 == 0 else -1))


def play_deal(args: argparse.Namespace, strategy: str, deal: int) -> list[float]:
    dealt = paiju.Record("guandan", options={"level": "random"}, seed=args.seed, deal=deal).state
    ours, scores = player(args, strategy, deal), []
    for order in (1, -1):
        teams = [ours, player(args, args.against, deal)][::order]
        scores.append(order * play(new_table(dealt["hands"], dealt["level"], dealt["turn"]), teams))
    seconds = getattr(ours, "seconds", [0])
    return [float(np.mean(np.array(scores) > 0)), float(np.mean(scores)), len(seconds), sum(seconds), 0]


if __name__ == "__main__":
    parser = matches.new_parser(__doc__)
    parser.add_argument("--against", choices=("njupt", "v1t"), default="njupt")
    parser.add_argument("--onnx", help="DanLM's v3_rep_v1t_best_eval_001_int8.onnx")
    matches.print_table(parser.parse_args(), play_deal)
