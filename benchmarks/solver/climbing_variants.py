"""The work to the verdict in Paoyao and in Dou Dizhu's variants, beside another install of paiju.

    python benchmarks/solver/climbing_variants.py OTHER_PYTHON [--games GAME ...] [--positions 100]

All seats get as many random cards, and seat 0 leads. Only positions that the other install proves are
counted.
"""

import argparse
import random
import statistics
from typing import Any

from beside import solve_here, solve_there, total

RANKS = "3456789TJQKA2"
DECK = RANKS * 4 + "BR"
GAMES = {
    "doudizhu-laizi": (DECK, 3, 9),
    "doudizhu-4p": (DECK * 2, 4, 8),
    "doudizhu-short": (RANKS * 4, 4, 8),
    "paoyao": (DECK * 2, 4, 6),
}
"""The deck, the seats, and the usual cards in each hand."""
COLUMNS = ["game", "cards", "proved", "its nodes", "our nodes", "ratio", "median ratio"]
COLUMNS += ["its seconds", "our seconds", "cost of a node"]
POINTS, ALL_POINTS, WINNING_POINTS = {"5": 5, "T": 10, "K": 10}, 200, 140


def random_position(rng: random.Random, game: str, count: int) -> dict[str, Any]:
    deck, seats, _ = GAMES[game]
    cards = rng.sample(deck, seats * count)
    position: dict[str, Any] = {"game": game, "hands": ["".join(cards[seat::seats]) for seat in range(seats)]}
    if game == "doudizhu-laizi":
        position["wild"] = rng.choice(RANKS)
    if game == "paoyao":
        banked = ALL_POINTS - sum(POINTS.get(card, 0) for card in cards)
        shares = [(own, banked - own) for own in range(0, banked + 1, 5)]
        position["points"] = rng.choice([share for share in shares if max(share) < WINNING_POINTS])
    return position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--cards", type=int)
    parser.add_argument("--nodes", type=int, default=20_000_000)
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    for game in args.games:
        rng, cards = random.Random(args.seed), args.cards or GAMES[game][2]
        limits = {"verdict_only": True, "nodes": args.nodes}
        requests = [random_position(rng, game, cards) | limits for _ in range(args.positions)]
        answers = zip(requests, solve_there(args.python, requests), strict=True)
        proved = [(request, answer) for request, answer in answers if answer["wins"] is not None]
        theirs, ours = [answer for _, answer in proved], solve_here([request for request, _ in proved])
        for (request, answer), own in zip(proved, ours, strict=True):
            if own["wins"] != answer["wins"]:
                raise SystemExit(f"the verdicts differ on {request}")
        nodes, seconds = ([total(side, name) for side in (theirs, ours)] for name in ("nodes", "seconds"))
        median = statistics.median(one["nodes"] / own["nodes"] for one, own in zip(theirs, ours, strict=True))
        cost = seconds[1] / nodes[1] / (seconds[0] / nodes[0])
        cells = [f"{count:,}" for count in (cards, len(proved), *nodes)]
        cells += [f"{figure:.2f}" for figure in (nodes[0] / nodes[1], median, *seconds, cost)]
        print(f"| `{game}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
