"""How long a command takes the first time, from an empty compile cache, beside another install's.

Give the other environment's `paiju`, such as the last release's. With --readme the commands are those of the
README, which is the test of a prebuilt wheel: give that wheel's `paiju`, and nothing should compile.
"""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

README = Path(__file__).parents[2] / "README.md"
FIRST_COMMANDS = [
    "tournament doudizhu rule random",
    "analyse doudizhu --hand 3456778TJJQKKA22B --bottom 49R --history 55",
    "solve doudizhu --hands 3455KK 345522",
    "tournament paoyao rule random",
    "analyse paoyao --hands 44AK 5TT9 78Q 6633 --points 80 75",
    "solve paoyao --hands 44AK 5TT - 6633 --points 80 75",
    "tournament shengji rule random",
    "analyse shengji --hand 2H 2H AH KH 9H 5H AS 7S 3D 8C --seat 1 --standing 0:2S",
    'solve shengji --trump H --hands "AS 5S 3H" "KS TS 4D" "3S 9D KD" "4S 4S 8H"',
    "tournament mahjong-mcr rule random",
    "analyse mahjong-mcr --hand 123m4568p23789s11z",
    "analyse mahjong-mcr --hand 123m4568p23789s11z --discards 19m 23z 9p1s 5z --melds 2:777z --wall 60",
    "solve mahjong-northeast --wall 1m1p1s2z --hands 123m456p789s11123z 1479m1479p147s45z "
    "258m258p258s4567z 369m369p369s4567z",
]


class Run(NamedTuple):
    seconds: float
    compiled: bool


def run(program: list[str], command: str, cache: str, folder: str) -> Run:
    started, environment = time.perf_counter(), os.environ | {"PAIJU_CACHE_DIR": cache}
    done = subprocess.run([*program, *shlex.split(command)], cwd=folder, env=environment, capture_output=True)
    if done.returncode:
        raise SystemExit(f"failed: {command}\n{done.stderr.decode()}")
    return Run(time.perf_counter() - started, b"Compiling" in done.stderr)


def first_and_second(program: list[str], command: str) -> list[Run]:
    with tempfile.TemporaryDirectory() as folder:
        return [run(program, command, str(Path(folder, "cache")), folder) for _ in range(2)]


def medians(rounds: list[list[Run]]) -> list[float]:
    return [statistics.median(run.seconds for run in runs) for runs in zip(*rounds, strict=True)]


def compare(other: str, rounds: int, only: str) -> None:
    print("| command | first run here | there | ratio | second run here | there |\n|---|---|---|---|---|---|")
    programs = [sys.executable, "-m", "paiju"], [other]
    for command in (command for command in FIRST_COMMANDS if only in command):
        runs = [[run for each in programs for run in first_and_second(each, command)] for _ in range(rounds)]
        first, second, their_first, their_second = medians(runs)
        name, where = " ".join(command.split()[:2]), ", at a table" if "--discards" in command else ""
        cells = (
            f"{first:.1f} | {their_first:.1f} | {first / their_first:.2f} | {second:.1f} | {their_second:.1f}"
        )
        print(f"| `{name}`{where} | {cells} |", flush=True)


def check_readme(program: str, passes: int) -> None:
    """Each pass has a new folder, as later commands read what earlier ones wrote. All share one cache."""
    text = README.read_text("utf-8")
    found = re.findall(r"(?m)(?:^|/)paiju (?!serve|compile)([a-z].*)$", text)
    runs = []
    with tempfile.TemporaryDirectory() as cache:
        for _ in range(passes):
            with tempfile.TemporaryDirectory() as folder:
                runs.append([run([program], command, cache, folder) for command in found])
        if any(run.compiled for run in runs[0]) or any(Path(cache).rglob("code-*/*")):
            raise SystemExit("A command has compiled.")
    print(f"None of {len(found)} commands has compiled.")
    if passes > 1:
        print("\n| command | first run | later runs | ratio |\n|---|---|---|---|")
        for command, first, later in zip(found, runs[0], medians(runs[1:]), strict=True):
            name = " ".join(command.split()[:4]).partition(" --")[0]
            print(f"| `{name}` | {first.seconds:.1f} | {later:.1f} | {first.seconds / later:.2f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paiju", help="the other environment's command")
    parser.add_argument("--readme", action="store_true")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--only", default="", help="just the commands with this in them")
    args = parser.parse_args()
    if args.readme:
        check_readme(str(Path(args.paiju).absolute()), args.rounds)
    else:
        compare(str(Path(args.paiju).absolute()), args.rounds, args.only)
