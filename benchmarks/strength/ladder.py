"""Several strategies against one opponent on the same deals, with the processor time that each match took."""

import argparse
import time

import paiju


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("strategies", nargs="+")
    parser.add_argument("--against", default="net")
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    terms = {"options": dict(rule.split("=") for rule in args.rule), "seed": args.seed, "jobs": 1}
    print("| strategy | against | deals | win rate | mean score | ms a game |\n|---|---|---|---|---|---|")
    for strategy in args.strategies:
        players = {"ours": strategy, "theirs": args.against}
        # Compile before the clock starts.
        paiju.tournament(args.game, players, deals=1, **terms)
        started = time.process_time()
        match = paiju.tournament(args.game, players, deals=args.deals, **terms)
        milliseconds = 1000 * (time.process_time() - started) / match.games
        row = next(row for row in match.standings if row.strategy == "ours")
        wins = "{:.3f} ({:.3f} to {:.3f})".format(row.win_rate, *row.win_rate_ci)
        score = "{:+.2f} ({:+.2f} to {:+.2f})".format(row.mean_score, *row.mean_score_ci)
        print(
            f"| `{strategy}` | `{args.against}` | {args.deals:,} | {wins} | {score} | {milliseconds:,.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
