import errno
import json
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event

import psutil
import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.runtime.rng import new_stream
from paiju.tournaments.bots.process import BotError, Supervisor
from paiju.tournaments.bots.transcript import Transcript

from support import (
    HERE,
    NO_BIDDING,
    assert_gone,
    bot,
    lines_in,
    random_states,
    rows_in,
    running,
    stored_bytes,
)

pytestmark = pytest.mark.usefixtures("no_plots")
GREETING = "import sys, time; input(); print('{}', flush=True); input(); "
WITH_HELPER = """
import subprocess
LOG = open("log", "a")
class Bot:
    def __init__(self):
        print(subprocess.Popen(["sleep", "600"]).pid, file=LOG)
    def choose(self, view, moves):
        return moves[0]
"""


def belongs_to_a_run(arguments, environment):
    """A run's mark is in the environment of each bot and its helpers, and in the arguments of the reaper."""
    return any(str(word).startswith("PAIJU_RUN_") for word in (*arguments, *environment))


def bot_processes_under(pid):
    found = []
    for child in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if belongs_to_a_run(child.cmdline(), child.environ()):
                found.append(child.pid)
    return found


@pytest.fixture
def started_pids(monkeypatch):
    """The bots and reapers that the test starts. They are noted at birth, since a zombie shows no mark."""
    pids = []

    class NotedPopen(subprocess.Popen):
        def __init__(self, args, *more, **flags):
            super().__init__(args, *more, **flags)
            if belongs_to_a_run(args, flags.get("env") or ()):
                pids.append(self.pid)

    monkeypatch.setattr(subprocess, "Popen", NotedPopen)
    return pids


def program(code):
    return f"cmd:{shlex.join([sys.executable, '-S', '-c', code])}"


def from_the_manual(language, start):
    return re.search(
        f"```{language}\n({start}.*?)```", (HERE.parent / "docs" / "bots.md").read_text("utf-8"), re.S
    )[1]


def test_the_manuals_python_bot_plays_is_tuned_and_its_file_moves_with_it(tmp_path, monkeypatch):
    (tmp_path / "old").mkdir()
    monkeypatch.chdir(tmp_path / "old")
    code = from_the_manual("python", "RANKS")
    (tmp_path / "old" / "bot.py").write_text(code)
    assert len(code.splitlines()) <= 20
    assert paiju.tournament("doudizhu", ["bot.py", "random"], deals=3).forfeited_games == 0
    tuning = paiju.tune(
        "doudizhu", "bot.py:Bot:hold=0", {"hold": [0, 14]}, options=NO_BIDDING, deals=6, out="runs/a.json"
    )
    assert (tuning.best, tuning.confirmed) == ({"hold": 14}, True)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old").rename("new")
    same = paiju.tournament(
        "doudizhu", ["new/runs/a.json", "new/bot.py:Bot:hold=14"], options=NO_BIDDING, deals=3
    )
    assert same.standings[0].mean_score_ci == (0, 0)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_manuals_program_plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.js").write_text(from_the_manual("js", "const"))
    result = paiju.tournament("doudizhu", ["cmd:node bot.js", "random"], options=NO_BIDDING, deals=2)
    assert (result.games, result.forfeited_games) == (4, 0)


def test_tuning_finds_the_optimum_planted_in_a_bot():
    rival = bot("Planted") + ":aim=7,level=3"
    tuning = paiju.tune(
        "doudizhu", bot("Planted"), against=rival, options=NO_BIDDING, trials=65, deals=12, keep_bots=True
    )
    assert (
        tuning.best == {"aim": pytest.approx(7, abs=1.5), "level": pytest.approx(3, abs=1)}
        and tuning.confirmed
    )


@pytest.mark.parametrize("game", ["doudizhu", "shengji"])
def test_a_bots_rows_repeat_and_its_games_come_out_without_running_it(game, tmp_path):
    copy = shutil.copy(HERE / "sample_bots.py", tmp_path)
    for jobs in (1, 2):
        result = paiju.tournament(
            game, [f"{copy}:Dice", "rule"], deals=2, jobs=jobs, out=tmp_path / str(jobs)
        )
    assert stored_bytes(tmp_path / "1") == stored_bytes(tmp_path / "2") and not result.forfeited_games
    (tmp_path / "sample_bots.py").write_text("class Dice:\n    choose = None\n")
    for row in rows_in(tmp_path / "1"):
        assert paiju.stored_game(tmp_path / "1", row["game"]).payoffs[1] == int(row["score_1"])
    with pytest.raises(paiju.InputError, match="code has changed"):
        paiju.tournament(game, [f"{copy}:Dice", "rule"], deals=3, out=tmp_path / "1")


def test_a_program_that_is_edited_during_the_run_stops_it(tmp_path):
    script = tmp_path / "bot.py"
    script.write_text(GREETING)
    entrants = [f"cmd:{shlex.join([sys.executable, '-S', str(script)])}", "rule"]
    event = {"options": NO_BIDDING, "deals": 3, "jobs": 1, "out": tmp_path / "event"}
    with pytest.raises(paiju.InputError, match="changed during the run"):
        paiju.tournament(
            "doudizhu", entrants, progress=lambda done, _: done and script.write_text("pass"), **event
        )
    script.write_text(GREETING)
    assert paiju.tournament("doudizhu", entrants, **event).stored_games == 2


def test_a_machine_that_cannot_start_a_process_stops_the_run_and_blames_no_bot(tmp_path, monkeypatch):
    def no_room(*args, **flags):
        raise OSError(errno.EMFILE, "Too many open files")

    with pytest.raises(paiju.InputError, match="Too many open files"):
        paiju.tournament(
            "doudizhu",
            [bot("Dice"), "rule"],
            out=tmp_path,
            progress=lambda *_: monkeypatch.setattr(subprocess, "Popen", no_room),
        )
    assert not rows_in(tmp_path)


def test_a_thread_that_comes_after_the_end_of_a_run_starts_no_process(started_pids, tmp_path):
    supervisor = Supervisor(Event())
    supervisor.close()
    with pytest.raises(BotError, match="has ended"):
        supervisor.start(["sleep", "600"], str(tmp_path))
    assert not started_pids


def test_a_bots_helpers_end_with_its_game_and_its_log_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(WITH_HELPER)

    def check_old_helpers(done, total):
        assert_gone(map(int, (tmp_path / "log").read_text().split()[:-3]))

    paiju.tournament(
        "doudizhu", ["bot.py", "rule"], options=NO_BIDDING, deals=3, jobs=1, progress=check_old_helpers
    )
    assert len((tmp_path / "log").read_text().split()) == 9


def test_tuning_keeps_the_errors_of_its_trials_and_refuses_a_bot_that_always_fails():
    quick = {"options": NO_BIDDING, "deals": 1, "confirm_deals": 1}
    tuning = paiju.tune("doudizhu", bot("Brittle"), {"size": [0, 1]}, **quick)
    assert [(trial.forfeits, str(trial.error)[:17]) for trial in tuning.trials] == [
        (2, "ZeroDivisionError"),
        (0, "None"),
    ]
    with pytest.raises(paiju.InputError, match="every game of the first trial"):
        paiju.tune("doudizhu", bot("Brittle") + ":size=0", **quick)


def test_a_trace_shows_what_a_bot_is_sent_answers_and_prints(caplog):
    with caplog.at_level("DEBUG", "paiju.bots"):
        paiju.tournament("doudizhu", [bot("Dice"), "rule"], options=NO_BIDDING, deals=1)
    assert all(part in caplog.text for part in ('<- {"op": "move"', '-> {"move": ', "prints thinking"))


def test_a_bot_remembers_nothing_unless_it_is_kept():
    def forfeits(**more):
        return paiju.tournament("doudizhu", [bot("Memory"), "rule"], deals=2, jobs=1, **more).forfeited_games

    assert forfeits() == 0 < forfeits(keep_bots=True)


@pytest.mark.parametrize("name", ["doudizhu", "shengji"])
def test_what_a_bot_is_told_does_not_change_with_the_hidden_cards(name):
    game, stream, reshuffled = load_game(name), new_stream(2), 0
    for state in random_states(game, seed=4)[:-1]:
        other = game.sample(game.observe(state, game.to_act(state)), stream)
        reshuffled += (state != other).any()
        assert Transcript(game, state).question() == Transcript(game, other).question()
    assert reshuffled > 20


def test_the_history_of_shengji_has_the_plays_as_made_and_not_the_burial(bot_log, tmp_path):
    paiju.tournament("shengji", [bot("Spy"), "random"], deals=1, jobs=1, out=tmp_path / "event")
    record, views = paiju.stored_game(tmp_path / "event", 1), [entry["view"] for entry in lines_in(bot_log)]
    last, turns = views[-1], record.turns
    plays = turns[next(number for number, turn in enumerate(turns) if len(turn.move.split()) == 8) + 1 :]
    assert last["seat"] % 2 == 1 and last["kitty"] == "" and len(last["history"]) >= len(plays) - 4
    assert [(turn["seat"], turn.get("failed_throw", turn["move"])) for turn in last["history"]] == [
        (turn.seat, turn.move) for turn in plays[: len(last["history"])]
    ]
    assert all(len(turn["move"].split()) <= 2 for turn in last["declarations"])
    assert any("failed_throw" in turn for turn in last["history"])


@pytest.mark.parametrize(
    ("strategy", "reason", "words"),
    [
        (bot("Raises"), "crash", "ZeroDivisionError"),
        (bot("Dies"), "crash", "exit status 3"),
        (bot("Cheats"), "illegal", "BBBB"),
        (bot("Forgets"), "illegal", "no move"),
        (bot("Shouts"), "flood", "spam"),
        (program(GREETING + "sys.exit('out of cheese')"), "crash", "out of cheese"),
        (program(GREETING + "print('debugging', flush=True); input()"), "illegal", "no JSON object"),
        (program(GREETING + "[print(end='x' * 999) for _ in iter(int, 1)]"), "flood", "65,536 bytes"),
        (program(GREETING + "[print() for _ in iter(int, 1)]"), "flood", "65,536 bytes"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_failing_bot_forfeits_at_the_documented_score(strategy, reason, words, started_pids, tmp_path):
    result = paiju.tournament(
        "doudizhu", {"bad": strategy, "good": "rule"}, options=NO_BIDDING, deals=1, out=tmp_path
    )
    assert [(row.strategy, row.forfeits, row.win_rate, row.mean_score) for row in result.standings] == [
        ("good", 0, 1, 12),
        ("bad", 2, 0, -12),
    ]
    assert [[row[f"score_{seat}"] for seat in range(3)] for row in rows_in(tmp_path)] == [
        ["-12", "6", "6"],
        ["12", "-6", "-6"],
    ]
    kept = lines_in(tmp_path / "forfeits.jsonl")
    assert [(entry["strategy"], entry["reason"]) for entry in kept] == [("bad", reason)] * 2
    assert words in kept[0]["error"] == result.errors[0].error
    assert paiju.stored_game(tmp_path, 1).to_act == kept[1]["seat"]
    assert result.first_side_win_rate is None
    assert started_pids and not any(map(psutil.pid_exists, started_pids))


@pytest.mark.parametrize(
    ("game", "more", "score"), [("doudizhu", {}, 12), ("shengji", {}, 6), ("shengji", {"matches": True}, 60)]
)
def test_the_opponent_of_a_failing_bot_wins_every_game(game, more, score):
    top = paiju.tournament(game, [bot("Raises"), "rule"], deals=2, **more).standings[0]
    assert (top.strategy, top.win_rate, top.mean_score) == ("rule", 1, score)


def test_a_bot_that_hangs_is_timed_out_with_all_that_it_started(bot_log):
    result = paiju.tournament(
        "doudizhu", [bot("Hangs"), "rule"], options=NO_BIDDING, deals=1, move_seconds=1.5
    )
    assert [error.reason for error in result.errors] == ["timeout"] * 2
    assert_gone(pid for pids in lines_in(bot_log) for pid in pids)


def test_no_bot_outlives_a_run_that_is_killed(bot_log):
    with running(
        "tournament", "doudizhu", bot("Hangs"), "rule", "--jobs", "1", "--move-seconds", "600"
    ) as run:
        while not (bot_log.exists() and bot_log.read_text().endswith("\n")):
            assert run.poll() is None
            time.sleep(0.05)
        started = bot_processes_under(run.pid)
        run.kill()
    assert set(json.loads(bot_log.read_text())) <= set(started)
    assert_gone(started)


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (bot("Nobody"), "no attribute 'Nobody'"),
        (bot("DouZeroSpy"), "no method choose"),
        (bot("BadBounds"), "default between"),
        (bot("Planted") + ":aim=11", "from 0.0 to 10.0"),
        (bot("Planted") + ":aims=1", "Did you mean 'aim'"),
        (str(HERE / "sample_bots.py"), "name one"),
        (program("print('hello')"), "no JSON object"),
        ("bot.js", "cmd:node"),
        ("cmd:'open", "close every quote"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bot_that_cannot_play_at_all_is_refused_before_anything_is_written(strategy, message, tmp_path):
    with pytest.raises(paiju.InputError, match=message):
        paiju.tournament("doudizhu", [strategy, "rule"], out=tmp_path / "event")
    assert not (tmp_path / "event").exists()
