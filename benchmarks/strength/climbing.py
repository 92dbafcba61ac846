"""A row for each climbing game: its speed, and the strength of `rule` and `best` with the sides fixed.

The matches of `best` are kept in FOLDER, so a run that is stopped goes on from there.
"""

import argparse
import statistics
from pathlib import Path

import paiju

SEED, RULE_DEALS, NET_DEALS, ROUNDS, SECONDS = 2026, 20_000, 1000, 5, 1
CLASSIC = "doudizhu"
GAMES = [game["name"] for game in paiju.list_games() if game["name"].startswith((CLASSIC, "paoyao"))]


def speed(game: str) -> str:
    """In turns with the classic game, so that both meet the same load on the machine."""
    rounds = [[paiju.bench(name, seconds=SECONDS) for name in (game, CLASSIC)] for _ in range(ROUNDS)]
    moves = [[each.playouts_per_second * each.moves_per_playout for each in both] for both in rounds]
    games = statistics.median(own.playouts_per_second for own, _ in rounds)
    return f"{games:,.0f} | {statistics.median(classic / own for own, classic in moves):.1f}"


def win_rate(game: str, strategy: str, against: str, deals: int, **terms: object) -> str:
    options = {"bidding": "none"} if game.startswith(CLASSIC) else {}
    match = paiju.tournament(game, [strategy, against], options=options, deals=deals, seed=SEED, **terms)
    row = next(row for row in match.standings if row.strategy == strategy)
    return "{:.3f} ({:.3f} to {:.3f})".format(row.win_rate, *row.win_rate_ci)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", nargs="+", default=GAMES)
    parser.add_argument("--deals", type=int, default=300, help="for best")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    columns = (
        "random games a second",
        "cost of a move",
        "`rule` over `random`",
        "`net` over `rule`",
        "`best` over `rule`",
    )
    print(f"| game | {' | '.join(columns)} |\n{'|---' * (1 + len(columns))}|")
    for game in args.games:
        cells = (
            speed(game),
            win_rate(game, "rule", "random", RULE_DEALS, jobs=args.jobs),
            win_rate(game, "net", "rule", NET_DEALS, jobs=args.jobs),
            win_rate(game, "best", "rule", args.deals, jobs=args.jobs, out=args.folder / game),
        )
        print(f"| `{game}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
