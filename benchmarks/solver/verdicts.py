"""Seeded small positions: the solver with one job and with two, beside plain minimax and another install.

python benchmarks/solver/verdicts.py OTHER_PYTHON [--positions 100000]
"""

import argparse
import itertools
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from beside import Request, solve_there
from climbing_variants import ALL_POINTS, POINTS, RANKS
from mahjong_scores import endings

import paiju
from paiju.games.catalog import load_game
from paiju.games.runtime import limit
from paiju.solver import hooks, searcher

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from references.minimax import plain_value
from references.shengji import dense_deck, random_table
from support import SHENGJI_PLAY_OPTIONS

SIZES = {
    "doudizhu": [(7, 7), (5, 4, 4), (6, 3, 3)],
    "doudizhu-laizi": [(6, 5), (4, 4, 3)],
    "doudizhu-short": [(5, 4, 3), (4, 3, 3, 3)],
    "doudizhu-4p": [(7, 6), (4, 3, 3, 3)],
    "paoyao": [(3, 3, 2, 2), (2, 3, 3, 3)],
}
MAHJONG = [f"mahjong-{name}" for name in ("wuhan", "qiqihar", "northeast", "mcr", "two-player")]
SHARES = {"doudizhu": 0.3, "doudizhu-laizi": 0.12, "doudizhu-short": 0.12, "doudizhu-4p": 0.12}
SHARES |= {"paoyao": 0.12, "shengji": 0.21} | dict.fromkeys(MAHJONG, 0.002)
FACTS = ("wins", "score", "winning_moves")


def climbing(rng: random.Random, game: str) -> Request:
    """From a few neighbouring ranks, so that chains and bombs are common."""
    low, decks = rng.randrange(len(RANKS) - 5), 1 + (game in ("doudizhu-4p", "paoyao"))
    ranks = RANKS[low:][: rng.choice([6, 8, 13])]
    sizes = rng.choice(SIZES[game])
    cards = rng.sample((ranks * 4 + "BR" * (game != "doudizhu-short")) * decks, sum(sizes))
    banked = ALL_POINTS - sum(POINTS.get(card, 0) for card in cards)
    request: Request = {"hands": ["".join(cards.pop() for _ in range(size)) for size in sizes]}
    if game == "paoyao":
        own = rng.randrange(max(banked - 135, 0), min(banked, 135) + 1, 5)
        return request | {"points": [own, banked - own]}
    wild = {"wild": rng.choice(ranks)} if game == "doudizhu-laizi" else {}
    return request | wild | {"turn": rng.randrange(len(sizes))}


def shengji(rng: random.Random) -> Request:
    # The first release lacks that option.
    options = {
        name: value for name, value in rng.choice(SHENGJI_PLAY_OPTIONS).items() if name != "level_tractors"
    }
    table, size = random_table(rng, **options), rng.choice([3, 4, 4])
    deck = dense_deck(rng, table, rng.choice([5, 7, 9]))
    cards = {"hands": [deck[seat::4][:size] for seat in range(4)], "kitty": deck[4 * size :][:2]}
    facts = {"turn": rng.randrange(4), "points": rng.randrange(30, 80, 5)}
    return {"options": options, "level": table.level, "trump": table.trump} | cards | facts


def positions(game: str, seed: int) -> Iterator[Request]:
    if game in MAHJONG:
        yield from endings(game, seed, 2)
    rng = random.Random(seed)
    while True:
        yield {"game": game, "table_mb": 1} | (shengji(rng) if game == "shengji" else climbing(rng, game))


def plain_score(request: Request) -> int:
    fields = {name: value for name, value in request.items() if name not in ("game", "options", "table_mb")}
    start = hooks.with_two_sides(
        load_game(request["game"], request.get("options")).read_open_position(fields)
    )
    return int(plain_value(start.game, start.state, start.seat))


def facts_of(request: Request, jobs: int) -> list[Any]:
    solution = paiju.solve(**request, jobs=jobs)
    return [getattr(solution, name) for name in FACTS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--games", nargs="+", choices=SHARES, default=SHARES)
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    # The second job would otherwise never start on positions this small.
    searcher._NODES_ALONE, limit._FIRST_SLICE = 0, 4
    print("| game | positions | won | other with 2 jobs | in the other install | by plain minimax |")
    print("|---|---|---|---|---|---|")
    for game in args.games:
        requests = list(itertools.islice(positions(game, args.seed), round(SHARES[game] * args.positions)))
        counts = [0, 0, 0, 0]
        for request, theirs in zip(requests, solve_there(args.python, requests, timed=False), strict=True):
            ours = facts_of(request, 1)
            checks = ours != facts_of(request, 2), ours != [theirs[name] for name in FACTS]
            checks += (ours[1] != plain_score(request),)
            counts = [count + each for count, each in zip(counts, (ours[0], *checks), strict=True)]
            if any(checks):
                print(request, checks, file=sys.stderr)
        print(
            f"| `{game}` | {len(requests):,} | {' | '.join(f'{count:,}' for count in counts)} |", flush=True
        )


if __name__ == "__main__":
    main()
