"""The compile cache, seen from fresh processes that run a copy of the runtime with two small modules."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import paiju.games.runtime
from paiju.games.runtime.cache.target import without_release

CALLER = '''
from paiju.games import callee
from paiju.games.runtime.jit import entry_point

@entry_point
def call(number: int) -> int:
    """Words for the reader."""
    return callee.inlined() + callee.shared() + (callee.rare() if number else 0)

def complain():
    raise ValueError("a message")
'''
CALLEE = """
import numpy as np
from paiju.games.runtime.jit import compiled, on_demand, subroutine

CONSTANT = 1
TABLE = np.array([0, 20])

@compiled
def inlined() -> int:
    return CONSTANT + TABLE[1]

@subroutine
def shared() -> int:
    return 300

@on_demand
def rare() -> int:
    return 4000
"""
PROGRAM = "import sys; from paiju.games.caller import call; print(call(int(sys.argv[1])))"
SEAL = "from paiju.games.runtime.cache.store import seal; seal()"
MONTHS = 60 * 24 * 3600


class Install:
    def __init__(self, root, cache):
        self.root, self.cache, self.games = root, cache, root / "paiju" / "games"
        leave_out = shutil.ignore_patterns("__pycache__", "prebuilt")
        shutil.copytree(Path(paiju.games.runtime.__file__).parent, self.games / "runtime", ignore=leave_out)
        (root / "paiju" / "__init__.py").touch()
        (self.games / "__init__.py").touch()
        (self.games / "caller.py").write_text(CALLER)
        (self.games / "callee.py").write_text(CALLEE)

    def start(self, number=0, program=PROGRAM, **environment):
        return subprocess.Popen(
            [sys.executable, "-B", "-c", program, str(number)],
            cwd=self.root,
            env=os.environ | {"PAIJU_CACHE_DIR": str(self.cache)} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, *args, **environment):
        """The answer, and whether it compiled."""
        process = self.start(*args, **environment)
        answer, self.notice = process.communicate()
        assert process.returncode == 0, self.notice
        assert not self.notice or self.notice.startswith("Compiling")
        return answer.strip(), bool(self.notice)

    def edit(self, name, old, new):
        text = (self.games / name).read_text("utf-8")
        assert old in text
        (self.games / name).write_text(text.replace(old, new), "utf-8")

    def units(self):
        return {path for path in self.cache.glob("code-*/*") if path.name != "lock"}


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path / "install", tmp_path / "cache")


def test_each_change_that_reaches_the_machine_code_is_seen_and_recompiles_one_unit(install):
    assert install.run() == ("321", True)
    assert install.run() == ("321", False)
    for old, new, answer in [
        ("CONSTANT = 1", "CONSTANT = 2", "322"),
        ("[0, 20]", "[0, 30]", "332"),
        ("CONSTANT + TABLE", "-CONSTANT + TABLE", "328"),
        ("return 300", "return 500", "528"),
    ]:
        before = install.units()
        install.edit("callee.py", old, new)
        assert install.run() == (answer, True)
        assert len(install.units() - before) == 1


def test_a_changed_signature_recompiles_both_sides_of_the_call(install):
    install.run()
    install.edit("callee.py", "def shared() -> int", "def shared() -> float")
    assert install.run() == ("321.0", True)


def test_bounds_checks_pass_an_index_from_the_end_and_stop_one_past_it(install):
    install.edit("caller.py", "callee.rare() if number else 0", "callee.TABLE[number]")
    assert install.run(-1, NUMBA_BOUNDSCHECK="1")[0] == "341"
    for number in (2, -3):
        assert "IndexError" in install.start(number, NUMBA_BOUNDSCHECK="1").communicate()[1]


def test_an_update_of_macos_is_no_other_target():
    assert without_release("arm64-apple-darwin23.4.0") == without_release("arm64-apple-darwin24.1.0")
    assert without_release("x86_64-unknown-linux-gnu") == "x86_64-unknown-linux-gnu"


def test_what_a_run_does_not_reach_is_not_compiled(install):
    assert install.run(0) == ("321", True) and len(install.units()) == 2
    assert install.run(1) == ("4321", True) and len(install.units()) == 3
    assert install.run(1) == ("4321", False)


def test_the_path_line_ends_and_wording_discard_nothing(install, tmp_path):
    install.run()
    other = Install(tmp_path / "another place", install.cache)
    other.edit("caller.py", "a message", "other words")
    other.edit("caller.py", "Words for the reader.", "Other words,\n    on two lines.")
    other.edit("callee.py", "import numpy", "# A comment.\n\nimport numpy")
    other.edit("runtime/cache/build.py", "for this machine", "now")
    for source in other.root.rglob("*.py"):
        source.write_bytes(source.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert other.run() == ("321", False)


def test_a_damaged_file_is_a_miss_and_is_mended(install):
    install.run()
    first, second = install.units()
    for damaged in [
        lambda: (b"", first.read_bytes()[:-1]),
        lambda: (second.read_bytes(), second.read_bytes()[:-40] + bytes(40)),
    ]:
        for path, content in zip((first, second), damaged(), strict=True):
            path.write_bytes(content)
        assert install.run() == ("321", True)
    assert install.run() == ("321", False)


def test_a_failed_write_is_ignored(install, tmp_path):
    install.run()
    for path in install.units():
        path.unlink()
        path.mkdir()
    assert install.run() == ("321", True)
    assert not list(install.cache.rglob("*.part"))
    (tmp_path / "file").touch()
    install.cache = tmp_path / "file" / "cache"
    assert install.run() == ("321", True) and "PAIJU_CACHE_DIR" in install.notice


def test_processes_can_fill_one_cache_at_once(install):
    processes = [install.start(1) for _ in range(3)]
    assert [process.communicate()[0].strip() for process in processes] == ["4321"] * 3
    assert install.run(1) == ("4321", False)


def test_only_our_own_files_that_have_long_been_unused_are_pruned(install):
    install.run(0)
    in_use = install.units()
    old = [install.cache / name for name in (f"games-{'0' * 16}/a/b.nbi", f"code-{'1' * 16}/unit")]
    foreign, recent = install.cache / "games-of-mine" / "notes", install.cache / f"code-{'2' * 16}" / "unit"
    for path in (*old, foreign, recent):
        path.parent.mkdir(parents=True)
        path.touch()
    for path in (*old, foreign, *in_use):
        os.utime(path, (time.time() - MONTHS,) * 2)
    install.run(1)
    assert all(path.exists() for path in (foreign, recent, *in_use))
    assert not old[0].parents[1].exists() and not old[1].parent.exists()


def test_prebuilt_code_serves_only_where_it_fits(install):
    prebuilt = install.games / "runtime" / "prebuilt"

    def prebuild(cpu, features):
        shutil.rmtree(prebuilt, ignore_errors=True)
        target = {"NUMBA_CPU_NAME": cpu, "NUMBA_CPU_FEATURES": features, "PAIJU_CACHE_DIR": str(prebuilt)}
        for program in (PROGRAM, SEAL):
            process = install.start(0, program, **target)
            process.communicate()
            assert process.returncode == 0

    def compiles(**environment):
        shutil.rmtree(install.cache, ignore_errors=True)
        answer, compiled = install.run(**environment)
        assert answer == "321"
        return compiled

    prebuild("generic", "")
    assert not compiles()
    assert compiles(NUMBA_BOUNDSCHECK="0" if os.environ.get("NUMBA_BOUNDSCHECK") == "1" else "1")
    install.edit("runtime/cache/store.py", "numba.__version__", "'another'")
    assert compiles()
    prebuild("generic", "+no-such-instructions")
    (manifest,) = prebuilt.glob("*/target.json")
    assert json.loads(manifest.read_text())["features"] == "+no-such-instructions"
    assert compiles()
