"""Whether the rows are the same on one job, two jobs and a cluster, with runs and workers killed at random.

Needs `pip install '.[cluster]'`. It starts its own scheduler and workers, on this machine's loopback address.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KILLS = 10
DICE = f"{Path(__file__).parents[2] / 'tests' / 'sample_bots.py'}:Flaky"
EVENTS = {
    "compiled round robin": ["doudizhu", "rule", "random", "tuned", "--deals", "200000"],
    "a search and a Python bot": ["doudizhu", "mcts:nodes=20000", f"bot={DICE}", "--deals", "100"],
    "Swiss": ["shengji", *["rule", "tuned", "random"] * 3, "--format", "swiss", "--set", "rounds=500"],
}
DASK = [sys.executable, "-m", "dask"]
LOCAL = ["--host", "127.0.0.1", "--no-dashboard"]


def start(*command: object) -> subprocess.Popen:
    return subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


class Run:
    def __init__(self, folder: Path, event: list[str], *flags: str) -> None:
        self.folder = folder
        self.command = [sys.executable, "-m", "paiju", "tournament", *event, "--out", folder, *flags]
        self.process = start(*self.command)

    def wait_for(self, size: int) -> bool:
        """Until the rows have this size, and a random moment more. Returns whether the run is still going."""
        rows = self.folder / "games.csv"
        while self.process.poll() is None and not (rows.exists() and rows.stat().st_size >= size):
            time.sleep(0.001)
        time.sleep(random.uniform(0, 0.02))
        return self.process.poll() is None

    def kill_and_restart(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process = start(*self.command)

    def finish(self) -> list[bytes]:
        if self.process.wait():
            raise SystemExit(f"failed: {self.command}")
        names = ("games.csv", "moves.jsonl", "forfeits.jsonl", "tournament.json")
        return [(self.folder / name).read_bytes() for name in names if (self.folder / name).exists()]


class Cluster:
    def __init__(self, folder: Path) -> None:
        card = folder / "scheduler.json"
        self.scheduler = start(
            *DASK,
            "scheduler",
            *LOCAL,
            "--port",
            0,
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            card,
        )
        while not (card.exists() and card.read_text().rstrip().endswith("}")):
            time.sleep(0.1)
        self.address = json.loads(card.read_text())["address"]
        self.workers = [self.new_worker() for _ in range(2)]

    def new_worker(self) -> subprocess.Popen:
        return start(*DASK, "worker", self.address, *LOCAL, "--nthreads", 1, "--no-nanny")

    def replace_a_worker(self) -> None:
        victim = self.workers.pop(random.randrange(len(self.workers)))
        victim.kill()
        victim.wait()
        self.workers.append(self.new_worker())

    def close(self) -> None:
        for process in (*self.workers, self.scheduler):
            process.kill()
            process.wait()


def with_kills(run: Run, expected: list[bytes], kill: object) -> str:
    kills = 0
    for size in sorted(random.sample(range(len(expected[0]) * 9 // 10), KILLS)):
        if run.wait_for(size):
            kill(run)
            kills += 1
            time.sleep(random.uniform(0, 0.5))
    return f"{'same' if run.finish() == expected else 'DIFFERENT'} ({kills} kills)"


def check(folder: Path, event: list[str], cluster: Cluster) -> list[str]:
    expected, remote = Run(folder / "one", event, "--jobs", "1").finish(), ("--cluster", cluster.address)
    unbroken = (
        Run(folder / name, event, *flags) for name, flags in (("two", ("--jobs", "2")), ("far", remote))
    )
    games = expected[0].count(b"\n") - 1
    return [
        f"{games:,}",
        *("same" if run.finish() == expected else "DIFFERENT" for run in unbroken),
        with_kills(Run(folder / "killed", event), expected, Run.kill_and_restart),
        with_kills(Run(folder / "far, killed", event, *remote), expected, Run.kill_and_restart),
        with_kills(Run(folder / "workers", event, *remote), expected, lambda _: cluster.replace_a_worker()),
    ]


def main() -> None:
    print("| event | games | 2 jobs | cluster | run killed | run on a cluster killed | workers killed |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as work:
        cluster = Cluster(Path(work))
        try:
            for name, event in EVENTS.items():
                print(f"| {name} | {' | '.join(check(Path(work, name), event, cluster))} |", flush=True)
        finally:
            cluster.close()


if __name__ == "__main__":
    main()
