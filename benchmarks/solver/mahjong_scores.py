"""The work to mahjong's verdict and to its score, beside another install of paiju.

    python benchmarks/solver/mahjong_scores.py OTHER_PYTHON [--draws 5] [--positions 20]

A position is a turn of `rule` against itself, with the wall cut short.
Only positions whose score the other install proves are counted.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from typing import Any

import numpy as np

from paiju.games.catalog import load_game
from paiju.games.game import Position
from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics.rule_sets import RULE_SETS
from paiju.games.mahjong.core.state import ACTING, HEAD, PHASE, TAIL
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import new_stream
from paiju.search.strategies import read_strategy
from paiju.solver import hooks
from paiju.solver.solver import solve

NEVER_DRAWN = {"mahjong-wuhan": 10}


def ending(name: str, seed: int, deal: int, draws: int) -> list[int]:
    """A random turn of the hand's second half."""
    game = load_game(name)
    rule, states = read_strategy(game, "rule"), [game.deal(seed, deal)]
    while game.to_act(states[-1]) != NOBODY:
        states.append(game.after(states[-1], rule.choose(Position(game, states[-1], True), new_stream(0))))
    turns = [state for state in states if state[PHASE] == ACTING]
    state = random.Random(deal).choice(turns[len(turns) // 2 :])
    state[TAIL] = min(state[TAIL], state[HEAD] + draws + NEVER_DRAWN.get(name, 0))
    return list(state.tolist())


def solve_here(name: str, states: list[list[int]], nodes: int) -> list[dict[str, Any]]:
    answers = []
    for state in states:
        position = hooks.with_two_sides(Position(load_game(name), np.array(state), True))
        solve(position, Limit(2000), False, 1)
        verdict, started = solve(position, Limit(nodes), True), time.process_time()
        full = solve(position, Limit(nodes), False)
        answers.append({"answer": [full.wins, full.winning_moves, full.score], "verdict": verdict.nodes, "score": full.nodes, "seconds": time.process_time() - started})
    return answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--games", nargs="+", default=[f"mahjong-{name}" for name in RULE_SETS])
    parser.add_argument("--draws", type=int, default=5)
    parser.add_argument("--positions", type=int, default=20)
    parser.add_argument("--nodes", type=int, default=3_000_000)
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    print("| game | its scores | our scores | its verdict | its score | our verdict | our score | its seconds | our seconds |")
    print("|---|---|---|---|---|---|---|---|---|")
    for name in args.games:
        task = name, [ending(name, args.seed, deal, args.draws) for deal in range(args.positions)], args.nodes
        with tempfile.TemporaryDirectory() as folder:
            command = [args.python, __file__, "-"]
            theirs = json.loads(subprocess.check_output(command, input=json.dumps(task), text=True, cwd=folder))
        ours = solve_here(*task)
        proved = [[each["answer"][-1] is not None for each in side] for side in (theirs, ours)]
        pairs = [pair for *pair, is_proved in zip(theirs, ours, proved[0], strict=True) if is_proved]
        if any(one["answer"] != own["answer"] for one, own in pairs):
            raise SystemExit(f"{name}: the answers differ")
        cells = [str(sum(side)) for side in proved]
        cells += [f"{sum(pair[side][work] for pair in pairs):,}" for side in (0, 1) for work in ("verdict", "score")]
        cells += [f"{sum(pair[side]['seconds'] for pair in pairs):.2f}" for side in (0, 1)]
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["-"]:
        json.dump(solve_here(*json.load(sys.stdin)), sys.stdout)
    else:
        main()
