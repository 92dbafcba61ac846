"""Time to the verdict on the hard two-player endgames, beside another solver if one is given."""

import argparse
import json
import subprocess
import time
from pathlib import Path

import paiju

CASES = Path(__file__).parents[2] / "tests" / "cases" / "doudizhu-endgames-hard.jsonl"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer",
        help="a program that takes two hands, and prints 1 or 0 (does the first win?) and its seconds",
    )
    args = parser.parse_args()
    cases = [json.loads(line) for line in CASES.read_text("utf-8").splitlines()]
    paiju.solve("doudizhu", hands=["34", "5"])
    ours, peers, nodes = [], [], 0
    for case in cases:
        hands, expected = case["request"]["hands"], case["expect"]["wins"]
        started = time.perf_counter()
        solution = paiju.solve("doudizhu", hands=hands, verdict_only=True)
        ours.append(time.perf_counter() - started)
        nodes += solution.nodes
        if solution.wins != expected:
            raise SystemExit(f"{case['id']}: wrong verdict")
        if args.peer:
            wins, seconds = subprocess.check_output([args.peer, *hands], text=True).split()
            if bool(int(wins)) != expected:
                print(f"{case['id']}: the peer's verdict is wrong")
            peers.append(float(seconds))
    print(f"| {len(cases)} endgames | seconds in all | slowest |\n|---|---|---|")
    print(f"| paiju, {nodes:,} nodes | {sum(ours):.2f} | {max(ours):.2f} |")
    if peers:
        print(f"| the peer | {sum(peers):.2f} | {max(peers):.2f} |")
        print(f"| ratio | {sum(peers) / sum(ours):.1f} | |")


if __name__ == "__main__":
    main()
