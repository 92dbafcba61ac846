"""Time to the verdict with two hands, beside another solver and another install if they are given."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

from beside import Request, solve_here, solve_there, total
from three_handed import random_puzzles

CASES = Path(__file__).parents[2] / "tests" / "cases" / "doudizhu-endgames-hard.jsonl"
CARDS, NODES = 15, 10**12


def hard_puzzles() -> list[Request]:
    cases = map(json.loads, CASES.read_text("utf-8").splitlines())
    return [{"game": "doudizhu", "hands": case["request"]["hands"], "verdict_only": True} for case in cases]


def ask_peer(program: str, request: Request) -> dict[str, Any]:
    wins, seconds = subprocess.check_output([program, *request["hands"]], text=True).split()
    return {"wins": bool(int(wins)), "seconds": float(seconds)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer",
        help="a program that takes two hands, and prints 1 or 0 (does the first win?) and its seconds",
    )
    parser.add_argument("--beside", help="the Python of another install")
    parser.add_argument("--deals", type=int, help="that many random deals, in place of the hard endgames")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    puzzles = random_puzzles([CARDS, CARDS], args.deals, args.seed) if args.deals else hard_puzzles()
    requests = [each | {"nodes": NODES} for each in puzzles]
    rows = {"this one": (ours := solve_here(requests))}
    if args.beside:
        rows["the other"] = solve_there(args.beside, requests)
    if args.peer:
        rows["the peer"] = [ask_peer(args.peer, request) for request in requests]
    print("| solver | seconds in all | slowest | times ours | other verdicts |\n|---|---|---|---|---|")
    for name, answers in rows.items():
        seconds, slowest = total(answers, "seconds"), max(each["seconds"] for each in answers)
        differing = sum(one["wins"] != other["wins"] for one, other in zip(ours, answers, strict=True))
        ratio = seconds / total(ours, "seconds")
        print(f"| {name} | {seconds:.2f} | {slowest:.2f} | {ratio:.1f} | {differing} |")


if __name__ == "__main__":
    main()
