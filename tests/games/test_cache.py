"""The compile cache, seen from fresh processes that run a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import paiju.games

CALLER = """
from paiju.games.runtime.jit import entry_point
from paiju.games.callee import answer

@entry_point
def call():
    return answer()
"""
CALLEE = """
from paiju.games.runtime.jit import compiled

@compiled
def answer():
    return {}
"""


@pytest.fixture
def package(tmp_path):
    games = tmp_path / "paiju" / "games"
    shutil.copytree(Path(paiju.games.__file__).parent, games, ignore=shutil.ignore_patterns("__pycache__"))
    (games.parent / "__init__.py").touch()
    (games / "caller.py").write_text(CALLER)
    (games / "callee.py").write_text(CALLEE.format(1))
    return games


def run(package, cache):
    done = subprocess.run(
        [sys.executable, "-B", "-c", "from paiju.games.caller import call; print(call())"],
        cwd=package.parent.parent,
        env=os.environ | {"PAIJU_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout.strip(), done.stderr


def test_a_change_to_a_callee_in_another_file_is_never_missed(package, tmp_path):
    answer, notice = run(package, tmp_path / "cache")
    assert answer == "1" and "Compiling" in notice
    assert run(package, tmp_path / "cache") == ("1", "")
    (package / "callee.py").write_text(CALLEE.format(2))
    assert run(package, tmp_path / "cache")[0] == "2"


def test_it_runs_where_no_cache_can_be_written(package, tmp_path):
    (tmp_path / "file").touch()
    answer, notice = run(package, tmp_path / "file" / "cache")
    assert answer == "1" and "PAIJU_CACHE_DIR" in notice
    assert not list(package.rglob("*.nbi"))
