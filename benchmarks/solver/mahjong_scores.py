"""The work to mahjong's verdict and to its score, beside another install of paiju.

    python benchmarks/solver/mahjong_scores.py OTHER_PYTHON [--draws 5] [--positions 20]

A position is a turn of `rule` against itself, with the wall cut short.
Only positions whose score the other install proves are counted.
"""

import argparse
import itertools
import random
from collections.abc import Iterator

from beside import Request, solve_here, solve_there, total

from paiju.games.catalog import load_game
from paiju.games.game import Position
from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics.rule_sets import RULE_SETS
from paiju.games.mahjong.core.state import ACTING, FROM_WALL, HEAD, PHASE, SOURCE, TAIL
from paiju.games.runtime.rng import new_stream
from paiju.search.strategies import read_strategy

NEVER_DRAWN = {"mahjong-wuhan": 10}
COLUMNS = ["game", "its scores", "our scores", "its verdict", "its score", "our verdict", "our score"]
COLUMNS += ["its seconds", "our seconds"]


def endings(name: str, seed: int, draws: int) -> Iterator[Request]:
    game = load_game(name)
    rule = read_strategy(game, "rule")
    for deal in itertools.count():
        states = [game.deal(seed, deal)]
        while game.to_act(states[-1]) != NOBODY:
            states.append(
                game.after(states[-1], rule.choose(Position(game, states[-1], True), new_stream(0)))
            )
        turns = [state for state in states if state[PHASE] == ACTING and state[SOURCE] == FROM_WALL]
        state = random.Random(deal).choice(turns[len(turns) // 2 :])
        state[TAIL] = min(state[TAIL], state[HEAD] + draws + NEVER_DRAWN.get(name, 0))
        facts = game.notation.write_state(state)
        facts["discards"] = [tiles or "-" for tiles in facts["discards"]]
        yield {"game": name} | {
            field.name: facts[field.name] for field in game.spec.open_fields if facts.get(field.name)
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--games", nargs="+", default=[f"mahjong-{name}" for name in RULE_SETS])
    parser.add_argument("--draws", type=int, default=5)
    parser.add_argument("--positions", type=int, default=20)
    parser.add_argument("--nodes", type=int, default=3_000_000)
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    for name in args.games:
        positions = itertools.islice(endings(name, args.seed, args.draws), args.positions)
        requests = [position | {"nodes": args.nodes} for position in positions]
        theirs, ours = solve_there(args.python, requests), solve_here(requests)
        proved = [number for number, answer in enumerate(theirs) if answer["score"] is not None]
        cells = [str(sum(answer["score"] is not None for answer in side)) for side in (theirs, ours)]
        theirs, ours = ([side[number] for number in proved] for side in (theirs, ours))
        for one, own in zip(theirs, ours, strict=True):
            if any(one[fact] != own[fact] for fact in ("wins", "winning_moves", "score")):
                raise SystemExit(f"{name}: {one} differs from {own}")
        verdicts = [requests[number] | {"verdict_only": True} for number in proved]
        work = solve_there(args.python, verdicts), theirs, solve_here(verdicts), ours
        cells += [f"{total(answers, 'nodes'):,}" for answers in work]
        cells += [f"{total(answers, 'seconds'):.2f}" for answers in (theirs, ours)]
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
