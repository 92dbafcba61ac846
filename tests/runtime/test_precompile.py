"""`paiju compile` makes all that the commands go on to call."""

import json
import os
import re
import signal
import subprocess
import sys

import psutil
import pytest

from paiju.games.runtime.cache import store

from support import assert_gone, running, wait_until

SHOW_CURSOR, HIDE_CURSOR = b"\x1b[?25h", b"\x1b[?25l"
FIELDS = {
    "doudizhu": (
        {"hand": "3456778TJJQKKA22B", "bids": "1 pass pass", "bottom": "49R", "history": "55"},
        {"hands": ["33445667899TJJQKA22R", "3455678899TTJQKA2", "3456778TJQQKKAA2B"]},
    ),
    "shengji": (
        {"hand": "2H 2H AH KH 9H 5H AS 7S 3D 8C", "seat": 1, "standing": "0:2S"},
        {"trump": "H", "hands": ["AS 5S 3H", "KS TS 4D", "3S 9D KD", "4S 4S 8H"]},
    ),
    "mahjong-northeast": (
        {"hand": "123m4568p23789s11z", "discards": "19m 23z 9p1s 5z", "wall": 60},
        {
            "wall": "1m1p1s2z",
            "hands": ["123m456p789s11123z", "1479m1479p147s45z", "258m258p258s4567z", "369m369p369s4567z"],
        },
    ),
}
# It prints the entry points that these calls use, and `paiju compile` would not have made.
USE = """
import json, sys, paiju
from paiju.games.runtime.cache import build
from paiju.precompile import units_of

game, (view, puzzle) = sys.argv[1], json.loads(sys.argv[2])
paiju.analyse(game, nodes=2000, **view)
paiju.solve(game, nodes=2000, **puzzle)
paiju.tournament(game, ["rule", "best:nodes=1000"], deals=1, out="event")
paiju.review(paiju.stored_game("event", 0), seat=0, nodes=100)
if game == "doudizhu":
    paiju.train(game, out="training", games=2, deals=1, settings={"batch": 1})
declared = units_of(game)
used = [unit for unit in build._registry.built if unit.is_entry]
print(json.dumps([len(used), [str(unit) for unit in used if unit not in declared]]))
"""
must_compile = pytest.mark.skipif(
    store.prebuilt_folder() is not None, reason="The wheel has brought its code."
)


@pytest.mark.parametrize("game", FIELDS)
def test_the_annotations_declare_every_call_from_python(game, tmp_path):
    command = [sys.executable, "-c", USE, game, json.dumps(FIELDS[game])]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    used, undeclared = json.loads(done.stdout)
    assert used > 20 and undeclared == []


def run(*args, **environment):
    command = [sys.executable, "-m", "paiju", *args]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_after_compile_a_command_compiles_nothing():
    assert json.loads(run("compile", "paoyao", "--json").stdout)["games"] == ["paoyao"]
    again = run("compile", "Paoyao", "--json")
    assert json.loads(again.stdout)["compiled"] == 0 and again.stderr == ""
    played = run("tournament", "paoyao", "mcts:nodes=1000", "net", "--deals", "1")
    assert played.returncode == 0 and played.stderr == ""


def test_compile_refuses_an_unknown_game():
    refused = run("compile", "paoyo")
    assert refused.returncode == 2 and "Did you mean 'paoyao'" in refused.stderr


@must_compile
def test_compile_refuses_a_cache_that_it_cannot_write(tmp_path):
    (tmp_path / "file").touch()
    refused = run("compile", "paoyao", PAIJU_CACHE_DIR=str(tmp_path / "file"))
    assert refused.returncode == 2 and "Set PAIJU_CACHE_DIR" in refused.stderr


@must_compile
@pytest.mark.parametrize("command", [("compile", "doudizhu"), ("serve", "--port", "0")])
def test_compiling_goes_on_in_other_processes_which_end_with_the_command(command, tmp_path, monkeypatch):
    monkeypatch.setenv("PAIJU_CACHE_DIR", str(tmp_path))
    with running(*command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        wait_until(lambda: len(list(tmp_path.glob("code-*/*"))) > 3, 600)
        children = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        process.kill()
        assert children
        assert_gone(children)


@must_compile
def test_a_terminal_gets_a_bar_and_after_ctrl_c_its_cursor_back(tmp_path, monkeypatch):
    pty = pytest.importorskip("pty")
    monkeypatch.setenv("PAIJU_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = pty.openpty()
    shown = b""
    with running("tournament", "shengji", "rule", "random", cwd=tmp_path, stderr=terminal) as process:
        os.close(terminal)
        while not re.search(rb"Compiling for this machine.*\d+/\d+", shown):
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        while b"Interrupted" not in shown:
            shown += os.read(screen, 4096)
        assert process.wait() == 130
    os.close(screen)
    assert shown.rindex(SHOW_CURSOR) > shown.rindex(HIDE_CURSOR)
