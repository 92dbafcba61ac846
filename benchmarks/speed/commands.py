"""The command line as a whole process: scaling over jobs, memory, and Ctrl-C. Linux only."""

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PAIJU = [sys.executable, "-m", "paiju"]
ANALYSE = [*PAIJU, "analyse", "doudizhu", "--hand", "3456778TJJQKKA22B", "--bottom", "49R", "--history", "55"]
SOLVE = [*PAIJU, "solve", "doudizhu", "--hands"]
TOURNAMENT = [*PAIJU, "tournament", "doudizhu"]
FULL_DEAL = ["33445667899TJJQKA22R", "3455678899TTJQKA2", "3456778TJQQKKAA2B"]
ROUNDS = 5
KILOBYTES_PER_MB = 1024


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    output: bytes

    @property
    def games_per_second(self) -> float:
        """By the tournament's own clock, which leaves out start-up."""
        result = json.loads(self.output)
        return result["games"] / result["seconds"]


def run(command: list[str]) -> Run:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return Run(time.perf_counter() - started, usage.ru_maxrss / KILOBYTES_PER_MB, output)


def stored_tournament(strategy: str, deals: int, jobs: int) -> Run:
    with tempfile.TemporaryDirectory() as out:
        flags = ["--deals", str(deals), "--jobs", str(jobs), "--out", out, "--json"]
        return run([*TOURNAMENT, strategy, "random", *flags])


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def seconds_to_stop(command: list[str], after: float) -> float:
    process = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    time.sleep(after)
    if process.poll() is not None:
        raise SystemExit(f"ended too soon: {command}")
    process.send_signal(signal.SIGINT)
    started = time.perf_counter()
    process.wait()
    return time.perf_counter() - started


def scaling() -> None:
    print("| against `random` | deals | games a second, 1 job | 2 jobs | ratio | ratio with start-up |")
    print("|---|---|---|---|---|---|")
    for strategy, deals in (("rule", 1_000_000), ("mcts:nodes=100000", 30)):
        rounds = [[stored_tournament(strategy, deals, jobs) for jobs in (1, 2)] for _ in range(ROUNDS)]
        cells = [
            *(
                f"{statistics.median(run.games_per_second for run in runs):,.1f}"
                for runs in zip(*rounds, strict=True)
            ),
            spread([two.games_per_second / one.games_per_second for one, two in rounds]),
            spread([one.seconds / two.seconds for one, two in rounds]),
        ]
        print(f"| `{strategy}` | {deals:,} | {' | '.join(cells)} |", flush=True)


def memory() -> None:
    print("\n| deals, 2 jobs, rows stored | peak memory, MB |\n|---|---|")
    for deals in (100_000, 2_000_000):
        print(f"| {deals:,} | {stored_tournament('rule', deals, 2).peak_mb:.0f} |", flush=True)


def interrupts(cache: Path) -> None:
    print("\n| Ctrl-C during | seconds to exit |\n|---|---|")
    commands = {
        "`analyse`": [*ANALYSE, "--seconds", "60"],
        "`solve`": [*SOLVE, *FULL_DEAL, "--seconds", "60"],
        "`tournament`": [*TOURNAMENT, "rule", "mcts"],
    }
    for name, command in commands.items():
        print(f"| {name} | {seconds_to_stop(command, after=4):.2f} |", flush=True)
    os.environ["PAIJU_CACHE_DIR"] = str(cache / "unused")
    print(f"| compiling | {seconds_to_stop(ANALYSE, after=4):.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        run([*PAIJU, "compile", "doudizhu"])
        scaling()
        memory()
        interrupts(Path(folder))
