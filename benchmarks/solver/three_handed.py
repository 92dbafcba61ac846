"""The share of random three-handed Dou Dizhu positions whose winner is proved within a budget."""

import argparse
import random

from beside import Request, effort, share, solve_here, solve_there

DECK = "3456789TJQKA2" * 4 + "BR"
NODES = 15_000_000


def random_puzzles(sizes: list[int], count: int, seed: int) -> list[Request]:
    rng, requests = random.Random(seed), []
    for _ in range(count):
        cards = rng.sample(DECK, sum(sizes))
        hands = ["".join(cards.pop() for _ in range(size)) for size in sizes]
        requests.append({"game": "doudizhu", "hands": hands, "verdict_only": True})
    return requests


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, nargs=3, default=(12, 12, 12))
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--beside", help="the Python of another install")
    args = parser.parse_args()
    requests = [each | {"nodes": NODES} for each in random_puzzles(args.cards, args.positions, args.seed)]
    print("| solver | proved | median nodes | mean seconds | ns a node |\n|---|---|---|---|---|")
    verdicts = []
    for python in (None, args.beside) if args.beside else (None,):
        answers = solve_there(python, requests) if python else solve_here(requests)
        verdicts.append([each["wins"] for each in answers])
        proved = share(len(answers) - verdicts[-1].count(None), len(answers))
        print(f"| {'the other' if python else 'this one'} | {proved} | {effort(answers)} |", flush=True)
    if any({True, False} <= set(each) for each in zip(*verdicts, strict=True)):
        raise SystemExit("The verdicts differ.")


if __name__ == "__main__":
    main()
