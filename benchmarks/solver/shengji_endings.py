"""How many Shengji endings the solver proves, by the cards in each hand.

    python benchmarks/solver/shengji_endings.py [--cards 8 10 12] [--beside OTHER_PYTHON]

An ending is the start of a trick in a game of `rule` against itself. Proved means all that
`paiju solve` gives: the verdict on every move, and the attackers' exact points.
"""

import argparse
import itertools
from collections.abc import Iterator

from beside import Request, effort, share, solve_here, solve_there

import paiju
from paiju.games.catalog import load_game

NODES = 10_000_000


def endings(cards: int, seed: int) -> Iterator[Request]:
    """Deals in which no trick starts with just this many cards are passed over."""
    names = [field.name for field in load_game("shengji").spec.open_fields]
    for deal in itertools.count():
        record = paiju.Record("shengji", seed=seed, deal=deal)
        while record.to_act is not None:
            view = record.view
            if view["decision"] == "play" and not view["plays"] and len(view["hand"].split()) == cards:
                facts = paiju.solve(record, nodes=1).position
                yield {"game": "shengji", "nodes": NODES} | {
                    name: facts[name] for name in names if name in facts
                }
                break
            record.play(paiju.choose_move(record, strategy="rule"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endings", type=int, default=200)
    parser.add_argument("--cards", type=int, nargs="+", default=(8, 10, 12))
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--beside", help="the Python of another install")
    args = parser.parse_args()
    print("| cards | solver | proved in full | who wins | median nodes | mean seconds | ns a node |")
    print("|---|---|---|---|---|---|---|")
    for cards in args.cards:
        requests, scores = list(itertools.islice(endings(cards, args.seed), args.endings)), []
        for python in (None, args.beside) if args.beside else (None,):
            answers = solve_there(python, requests) if python else solve_here(requests)
            scores.append([each["points"] for each in answers])
            in_full = sum(each["exact"] and each["points"] is not None for each in answers)
            decided = sum(each["wins"] is not None for each in answers)
            cells = share(in_full, len(answers)), share(decided, len(answers)), effort(answers)
            print(f"| {cards} | {'the other' if python else 'this one'} | {' | '.join(cells)} |", flush=True)
        if any(len(set(each) - {None}) > 1 for each in zip(*scores, strict=True)):
            raise SystemExit("The points differ.")


if __name__ == "__main__":
    main()
