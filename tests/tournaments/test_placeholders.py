"""Parameters in a program's command line and environment, and scripts that are named as the program."""

import json
import sys
from pathlib import Path
from threading import Event

import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.tournaments.bots.programs import read_program
from paiju.tournaments.bots.protocol import BotPool
from paiju.tournaments.inputs.entrants import read_player

from support import HERE, NO_BIDDING, assert_gone

pytestmark = pytest.mark.usefixtures("no_plots")

BOTZONE = {"preset": "botzone"}
# It gives up unless it was started with the values that it is asked to play with.
CHECKING_BOT = """
import json, os, sys
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        answer = {"parameters": {"depth": [0, 0, 0], "own": [1, 0, 2]}}
    elif request["parameters"] == {"greed": float(os.environ["GREED"]), "depth": int(sys.argv[1]), "own": 1}:
        answer = {"move": request["moves"][0]}
    else:
        answer = {"error": "other values"}
    print(json.dumps(answer), flush=True)
"""
CHECKING = "cmd:GREED={greed=0.5:0..1} bot.py {depth=3}"
NOTE_DEPTH = "import sys\nwith open('depths', 'a') as file:\n    print(sys.argv[1], file=file)\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(CHECKING_BOT)
    return tmp_path.resolve()


def program(text):
    return read_program(text, Path())[0]


def player(text):
    return read_player(load_game("doudizhu", BOTZONE), text, Path(), Event())


@pytest.mark.parametrize(
    ("placeholder", "numbers"),
    [
        ("{x=3:1..8}", (3, 1, 8)),
        ("{x=-1:-5..+5}", (-1, -5, 5)),
        ("{x=1:0..1.5}", (1.0, 0.0, 1.5)),
        ("{x=.5:1e-3..1}", (0.5, 0.001, 1.0)),
    ],
)
def test_a_placeholder_declares_a_parameter_that_is_whole_if_its_numbers_are(placeholder, numbers):
    (declared,) = program(f"cmd:run --x={placeholder} {placeholder}").declared_parameters()
    assert repr((declared.default, declared.low, declared.high)) == repr(numbers)


@pytest.mark.parametrize("word", ["{}", "{x}", "{x=y}", "{x=1:2}", "{x = 1}", "{1=1}", "${x=1}", "A=1"])
def test_other_words_stay_as_they_are(word):
    plain = program(f"cmd:run '{word}'")
    assert (plain.command(keep=False), plain.environment()) == (["run", word], {})
    assert not plain.declared_parameters()


def test_values_are_filled_into_the_words_and_the_leading_variables():
    bot = player("botzone:A='x {a=1.0}' B= bot.py --b={b=2:0..9} '; {b=2:0..9}':a=-0.25,b=7")
    assert bot.parameters == {"a": -0.25, "b": 7}
    assert bot.program.environment() == {"A": "x -0.25", "B": ""}
    assert bot.program.command(keep=False)[2:] == ["--b=7", "; 7"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bot.py {x=9:1..8}", "out of its range"),
        ("bot.py {x=1e999}", "too large"),
        ("bot.py {x=1} {x=2}", "placeholders for x differ"),
        ("bot.py {x=1} {x=1.0}", "placeholders for x differ"),
        ("bot.py {x=1} {X=1}", "placeholders for X differ"),
        ("bot.py {x=3:1..8}:x=9", "from 1 to 8"),
        ("bot.py {x=3}:x=0.5", "whole number"),
        ("bot.py {depth=3}:dept=1", "Did you mean 'depth'"),
        ("A={x=1}", "cannot read the command"),
        ("missing.py", "cannot run missing.py"),
    ],
)
def test_a_bad_command_is_refused(text, message):
    with pytest.raises(paiju.InputError, match=message):
        player(f"botzone:{text}")


@pytest.mark.parametrize("params", [None, ["depth"], {"depth": "1.."}, {"depth": []}])
def test_tuning_asks_for_the_values_of_a_placeholder_without_a_range(params):
    with pytest.raises(paiju.InputError, match="--param depth=1,2,3"):
        paiju.tune("doudizhu", "botzone:bot.py {depth=3}", params, options=BOTZONE)


@pytest.mark.parametrize("keep", [False, True])
def test_no_process_serves_other_values_and_the_parameter_file_keeps_them(keep, folder):
    terms = {"options": NO_BIDDING, "deals": 1, "keep_bots": keep}
    params = {"greed": [0.25], "depth": [1, 2]}
    tuning = paiju.tune("doudizhu", CHECKING, params, confirm_deals=1, out="a.json", **terms)
    assert [trial.forfeits for trial in tuning.trials] == [0, 0] and not tuning.match.forfeited_games
    stored = json.loads((folder / "a.json").read_text())
    assert (stored["strategy"], stored["parameters"]) == (CHECKING, {**tuning.best, "own": 1})
    assert not paiju.tournament("doudizhu", ["a.json", f"{CHECKING}:depth=7"], **terms).forfeited_games


def test_processes_that_wait_for_other_values_are_ended():
    old, new = (program("cmd:bot.py {depth=3}").with_values({"depth": depth}) for depth in (1, 2))
    with BotPool(Event()) as pool:
        ended, kept = (each.start(pool.supervisor, keep=True) for each in (old, new))
        pool.put((old, 0, True), ended)
        pool.put((new, 0, True), kept)
        pool.keep_only({new})
        assert_gone([ended.pid])
        assert (pool.take((old, 0, True)), pool.take((new, 0, True))) == (None, kept)


def test_a_botzone_script_runs_in_its_own_folder_with_its_values(folder):
    (folder / "bots").mkdir()
    (folder / "bots/bot.py").write_text(NOTE_DEPTH + (HERE / "sample_botzone.py").read_text())
    entrants = ["botzone:bots/bot.py {depth=3}:depth=5", "rule"]
    assert not paiju.tournament("doudizhu", entrants, options=BOTZONE, deals=1, jobs=1).forfeited_games
    assert set((folder / "bots/depths").read_text().split()) == {"5"}


@pytest.mark.parametrize("name", ["bot.py", "my bot.py", "a=b.py"])
def test_a_python_script_runs_with_this_python_and_alone_makes_the_fingerprint(name, folder):
    (folder / name).touch()
    script = program(f"botzone:{name}")
    assert script.command(keep=False) == [sys.executable, str(folder / name)]
    assert script.named_files() == [folder / name]


@pytest.mark.skipif(sys.platform == "win32", reason="there no script is executable")
@pytest.mark.parametrize(("code", "before"), [("#!/usr/bin/python3\n", []), ("pass\n", [sys.executable])])
def test_an_executable_script_may_name_its_own_python(code, before, folder):
    (folder / "bot.py").write_text(code)
    (folder / "bot.py").chmod(0o755)
    assert program("botzone:./bot.py").command(keep=False) == [*before, str(folder / "bot.py")]


@pytest.mark.parametrize(("name", "interpreter"), [("bot.js", "node"), ("bot.jar", "java -jar")])
def test_another_script_is_refused_with_the_command_to_write(name, interpreter, folder):
    (folder / name).touch()
    with pytest.raises(paiju.InputError, match=f'"botzone:{interpreter} {name}"'):
        player(f"botzone:{name}")
