"""How much each search's moves gain over those of `net`, in the same positions from games of `net`.

Where the choices differ, a referee tries each in the same fresh worlds, with long playouts. This tells
budgets apart far sooner than a match does. But the referee takes every seat to play just as `net` does. So
it flatters settings that count on that, such as a greater `depth`, and only a match can confirm those.
"""

import argparse
import itertools
import random
import time
from collections.abc import Iterator

import numpy as np
from matches import with_interval

import paiju
from paiju.games.game import Position
from paiju.games.kernel import Move
from paiju.games.record import current_position
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import new_stream
from paiju.search.mcts import Search
from paiju.search.strategies import read_strategy

SHARE = 0.3
REFEREE = "best:depth=6,plain_depth=6,recall=100,plainness=0,solver_cards=0,expand_after=1000000"
REFEREE_NODES = 3_000_000


def positions(args: argparse.Namespace) -> Iterator[Position]:
    options, draws = dict(rule.split("=") for rule in args.rule), random.Random(args.seed)
    for deal in itertools.count():
        record = paiju.Record(args.game, options=options, seed=args.seed, deal=deal)
        while record.to_act is not None:
            if draws.random() < SHARE and len(record.legal_moves()) > 1:
                yield current_position(record).hidden()
            record.play(paiju.choose_move(record, strategy="net"))


def merits(position: Position, moves: list[Move], args: argparse.Namespace) -> dict[Move, float]:
    if len(moves) == 1:
        return {moves[0]: 0}
    method = read_strategy(position.game, args.referee).method(position.game)
    search = Search(position, method, -1, Limit(REFEREE_NODES))
    sample, results, _ = search.workers[0].try_moves(np.array(moves), args.worlds, REFEREE_NODES)
    return dict(
        zip(moves, np.average(results @ search.aim.weights, axis=0, weights=sample.weights), strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("strategies", nargs="+", help="the others are compared with the first")
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--referee", default=REFEREE)
    parser.add_argument("--worlds", type=int, default=400)
    parser.add_argument("--seed", type=int, default=99)
    args = parser.parse_args()
    names, gains = ["net", *args.strategies], []
    seconds = np.zeros((args.positions + 1, len(names)))
    for number, position in enumerate(itertools.islice(positions(args), args.positions + 1)):
        chosen = []
        for index, name in enumerate(names):
            strategy = read_strategy(position.game, name)
            if not number:
                strategy.warm_up(position)
            started = time.process_time()
            chosen.append(strategy.choose(position, new_stream(number)))
            seconds[number, index] = time.process_time() - started
        rated = merits(position, list(dict.fromkeys(chosen)), args)
        gains.append([100 * (rated[move] - rated[chosen[0]]) for move in chosen])
    print("| strategy | points gained a decision | beside the first | ms a decision |\n|---|---|---|---|")
    table = np.array(gains).T
    for index in range(1, len(names)):
        beside = with_interval(table[index] - table[1]) if index > 1 else ""
        milliseconds = 1000 * seconds[1:, index].mean()
        print(f"| `{names[index]}` | {with_interval(table[index])} | {beside} | {milliseconds:.1f} |")


if __name__ == "__main__":
    main()
