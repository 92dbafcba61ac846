"""Positions a second with `net`'s ratings, beside a loop over another install's `choose_move`.

python benchmarks/speed/datasets.py ../released/.venv/bin/python
"""

import argparse
import subprocess
import tempfile
import time

import pandas as pd

import paiju

LOOP = """
import time, paiju

def play(deals):
    moves = 0
    for deal in range(deals):
        record = paiju.Record("doudizhu", deal=deal)
        while record.to_act is not None:
            record.play(paiju.choose_move(record, strategy="net"))
            moves += 1
    return moves

play(1)
started = time.perf_counter()
print(play(200) / (time.perf_counter() - started))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the other environment's Python")
    parser.add_argument("--positions", type=int, default=1_000_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        paiju.dataset("doudizhu", deals=1, labels="net", out=folder)
    print("| jobs | positions a second | the loop | ratio | seconds to read back |\n|---|---|---|---|---|")
    for jobs in (1, 2):
        theirs = float(subprocess.check_output([args.python, "-P", "-c", LOOP]))
        with tempfile.TemporaryDirectory() as folder:
            written = paiju.dataset("doudizhu", positions=args.positions, labels="net", jobs=jobs, out=folder)
            ours, started = written.positions / written.seconds, time.perf_counter()
            assert len(pd.read_parquet(folder)) == args.positions
            reading = time.perf_counter() - started
        print(f"| {jobs} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.0f} | {reading:.0f} |", flush=True)


if __name__ == "__main__":
    main()
