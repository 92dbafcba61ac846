"""Solving the same positions here and in another install of paiju, which runs this file."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any

from scipy.stats import binomtest

import paiju

Request = dict[str, Any]
FIELDS = ("wins", "exact", "winning_moves", "score", "points", "nodes")


def solve_here(requests: list[Request], timed: bool = True) -> list[dict[str, Any]]:
    """The answers, with process time. If that matters, a first short run of each does the compiling."""
    answers = []
    for request in requests:
        if timed:
            paiju.solve(**request | {"nodes": 2000, "table_mb": 1})
        started = time.process_time()
        solution = paiju.solve(**request)
        fields = {name: getattr(solution, name) for name in FIELDS}
        answers.append(fields | {"seconds": time.process_time() - started})
    return answers


def solve_there(python: str, requests: list[Request], timed: bool = True) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.check_output(
            [python, __file__], input=json.dumps([requests, timed]), text=True, cwd=folder
        )
    return list(json.loads(printed))


def total(answers: list[dict[str, Any]], name: str) -> float:
    return sum(answer[name] for answer in answers)


def share(count: int, of: int) -> str:
    low, high = binomtest(count, of).proportion_ci(method="wilson")
    return f"{count / of:.1%} ({low:.1%} to {high:.1%})"


def effort(answers: list[dict[str, Any]]) -> str:
    """Three cells of a table: median nodes, mean seconds, and ns a node."""
    nodes, seconds = statistics.median(each["nodes"] for each in answers), total(answers, "seconds")
    return f"{nodes:,.0f} | {seconds / len(answers):.3f} | {1e9 * seconds / total(answers, 'nodes'):.0f}"


if __name__ == "__main__":
    json.dump(solve_here(*json.load(sys.stdin)), sys.stdout)
