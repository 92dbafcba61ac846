import io
import json
import re
import signal
import subprocess
import sys
import time

import pytest

import paiju

from support import HERE, OPENING

ANALYSE = "analyse doudizhu --hand 3456778TJJQKKA22B --bottom 49R --history 55 --nodes 5000"
SHENGJI_ENDING = "--trump H --hands 3S4D6D AS9H9H 4S7D8D 6S9DJD --turn 1"
REVIEW = "review doudizhu --seat 1 --hand 3456778TJJQKKA22B --history 55 KK pass pass 3 --nodes 2000"
COMMANDS = "analyse solve review score tournament tune train record serve games bench engine botzone"


@pytest.mark.parametrize(
    ("line", "keys", "words"),
    [
        ("games", {"games"}, "danger_cards"),
        (
            "score mahjong-qiqihar --black --winner 1 --kind closed --discarder 2",
            {"deltas"},
            "pays seat 1: 14",
        ),
        (
            "score mahjong-qiqihar --winner 1 --kind 夹 --black off --discarder 2",
            {"deltas"},
            "-4, +8, -2, -2",
        ),
        ("score mahjong-mcr --winner 1 --hand 234m567p22678s --melds 222z", {"illegal"}, "Not a legal win"),
        ("analyse mahjong-mcr --hand 123m 4568p 23789s 东 东", {"moves", "position"}, "1s×4 4s×4"),
        (
            "analyse shengji --hand 2H 2H AH --seat 1 --standing 0:2S --nodes 5000",
            {"moves"},
            "attackers' points",
        ),
        (f"analyse shengji {SHENGJI_ENDING} --play 9H --nodes 5000", {"play"}, "9H is legal"),
        (f"solve shengji {SHENGJI_ENDING} --kitty KC TC", {"points"}, "Winning moves: AS\n"),
        (
            "tournament shengji rule always_beat --deals 5 --rule preset=simple",
            {"mean_points"},
            "banker's side",
        ),
        (
            "tune shengji always_beat --param lead_rule=highest,lowest --deals 50",
            {"best"},
            "lead_rule  ",
        ),
        ("bench shengji --seconds 0.1", {"playouts_per_second"}, "random games a second"),
        (ANALYSE, {"moves", "line", "position"}, "fewest plays"),
        (f"{ANALYSE} --objective score --jobs 3", {"holdings", "jobs"}, "by expected score"),
        (REVIEW, {"decisions"}, "decisions 2"),
        ("train doudizhu --games 8 --set width=64 --set batch=8 --deals 2", {"curve"}, "weights.npz"),
        (
            "analyze doudizhu --hand 3456778TJJQKKA22B --bids pass 1 --nodes 5000",
            {"moves"},
            "by expected score",
        ),
        (
            "solve doudizhu --hands 3455KK 345522",
            {"wins", "exact", "winning_moves", "line"},
            "Winning moves: 4, 5",
        ),
        ("solve --hands 3455KK 345522 doudizhu --nodes 3", {"wins"}, "Unknown"),
        ("tournament doudizhu rule random --deals 1", {"standings"}, "1 deal from"),
        ("tournament doudizhu --sprt rule random", {"sprt"}, "Passed (H1)"),
        ("tournament doudizhu random rule --sprt elo0=-5 elo1=5 --seed 2", {"sprt"}, "-5 or 5 Elo"),
        ("tournament doudizhu rule rule random --format swiss --set rounds=3", {"ranking"}, "boards"),
        (
            "tune doudizhu rule --param w_two=1,3 --param bid_1=0..2 --deals 50",
            {"best", "gain", "gain_ci"},
            "fresh",
        ),
        ("bench doudizhu --seconds 0.05", {"playouts_per_second"}, "random games a second"),
    ],
)
def test_commands_print_for_people_or_one_json_object(run, line, keys, words):
    assert words in run(line)
    assert keys <= json.loads(run(f"{line} --json"), parse_constant=pytest.fail).keys()


def test_a_review_adds_up_costs_in_what_they_were_judged_by(run):
    line = f"{REVIEW} --objective score"
    lost = sum(decision["cost"] for decision in json.loads(run(f"{line} --json"))["decisions"])
    assert lost > 0
    assert f"expected score given away {lost:.2f}\n" in run(line)


@pytest.mark.parametrize("command", COMMANDS.split())
def test_help_has_an_example(run, command):
    assert re.search(rf"Example:\n.*paiju {command}", run(f"{command} --help"))


def test_help_does_not_import_numba():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "paiju", "analyse", "--help"],
        capture_output=True,
        text=True,
    )
    assert "--hand" in done.stdout and "optparse" in done.stderr and "numba" not in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gbk"])
def test_a_position_file_gives_what_the_flags_give(run, tmp_path, encoding):
    typed = OPENING | {"game": "doudizhu", "hand": "3，4，5，6，7，7，8，10，j，j，q，k，k，a，2，2，小王"}
    text = json.dumps(typed, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    (tmp_path / "局.json").write_bytes(text.encode(encoding))
    assert (
        json.loads(run("analyse 局.json --nodes 5000 --json"))["moves"]
        == json.loads(run(f"{ANALYSE} --json"))["moves"]
    )


def test_a_hand_may_be_typed_with_spaces_and_no_quotes(run):
    spaced = ANALYSE.replace("3456778TJJQKKA22B", "3 4 5 6 7 7 8 10 J J Q K K A 2 2 B")
    assert json.loads(run(f"{spaced} --json"))["moves"] == json.loads(run(f"{ANALYSE} --json"))["moves"]


def test_a_record_can_be_analysed_and_solved_at_any_turn(run):
    path = HERE / "stored" / "record-1.json"
    turns = paiju.Record.load(path).turns
    assert json.loads(run(f"analyse {path} --after 5 --nodes 5000 --json"))["seat"] == turns[5].seat
    assert turns[-1].move in json.loads(run(f"solve {path} --after {len(turns) - 1} --json"))["winning_moves"]
    assert "is over" in run(f"analyse {path}", 2)
    assert "not begun" in run(f"solve {path} --after 0", 2)


def test_a_game_of_a_tournament_can_be_saved_and_analysed(run):
    run("tournament doudizhu rule random --deals 2 --out event")
    assert "Payoffs: " in run("record event 7 --out game.json")
    assert json.loads(run("record event 7 --json")) == paiju.Record.load("game.json").to_dict()
    assert "win probability" in run("analyse game.json --after 6 --nodes 2000")
    assert "exists already" in run("record event 8 --out game.json", 2)
    assert "has no game 12" in run("record event 12", 2)


def test_a_proof_is_written_beside_the_solution(run, tmp_path):
    assert "Winning moves: 4, 5" in run("solve doudizhu --hands 3455KK 345522 --graph proof.graphml")
    assert "paiju-proof" in (tmp_path / "proof.graphml").read_text()


def test_tuning_without_a_place_goes_on_from_its_own_files_and_leaves_others_alone(run):
    line = "tune doudizhu rule --param w_two=1,3 --deals 20 --json"
    files = [json.loads(run(f"{line} --seed {seed}"))["parameter_file"] for seed in (1, 2, 1)]
    assert files == ["tuned.json", "tuned-2.json", "tuned.json"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("analyse doudizu --hand 3", "Did you mean 'doudizhu'"),
        ("analyse ~missing.json", "cannot read ~missing.json"),
        ("tournament doudizhu a.json:w_two=1 rule", "edit the values"),
        ("analyse missing.json", "cannot read missing.json"),
        ("analyse doudizhu --hand 77777", "5 cards of rank 7"),
        (f"{ANALYSE} --rule kicker=any", "Did you mean 'kickers'"),
        (f"{ANALYSE} --rule ban=pair", "Did you mean"),
        (f"{ANALYSE} --rule spring=maybe", "true or false"),
        (f"{ANALYSE} --after 3", "needs a game record"),
        ("solve doudizhu", "two or three hands"),
        ("solve doudizhu --hands 3 4 --table-mb 100000", "from 1 to 8,192"),
        ("solve doudizhu --hands 3 4 --play --json", "dialogue"),
        ("solve doudizhu --hands 3 4 --graph proof.svg", "must end in"),
        (f"{REVIEW} --objective scor", "Did you mean 'score'"),
        ("train doudizhu --set width=100", "multiple of 64"),
        ("tournament doudizhu rule", "from 2 to"),
        ("tournament doudizhu rule random --deals 0", "deals must be"),
        ("tournament doudizhu rule random --jobs 0", "jobs must be"),
        ("tournament doudizhu rule random --seed 99999999999999999999", "seed must be"),
        ("tournament doudizhu rule random rule --sprt", "compares two"),
        ("tournament doudizhu rule random --sprt 10,0", "elo0 must be below"),
        ("tournament doudizhu rule random --format swis", "Did you mean 'swiss'"),
        ("tournament doudizhu rule random --format swiss --out x", "a table takes 3"),
        ("tournament doudizhu rule random --set rounds=3", "There are none"),
        ("tournament doudizhu rule rule rule --format swiss --set round=3", "Did you mean 'rounds'"),
        ("tournament doudizhu rule rule rule --format knockout --deals 5", "Leave out --deals"),
        ("tournament doudizhu rule+random rule --format swiss", "bidding=none"),
        ("tournament doudizhu rule random --matches", "do not make up a match"),
        ("tournament doudizhu rule cmd:no-such-program", "cannot run no-such-program"),
        ("tournament doudizhu rule botzone:./bot", "preset=botzone"),
        ("tournament shengji rule rlcard:doudizhu-rule-v1", "plays doudizhu"),
        ("tournament doudizhu rule missing.py:Bot", "No such file"),
        ("tournament missing.toml", "cannot read missing.toml"),
        ("record missing 0", "cannot read"),
        ("tune doudizhu rule --method tpe --steps 3", "Leave one out"),
        ("tune doudizhu random --param x=1", "no parameters"),
        ("bench doudizhu --seconds inf", "seconds must be"),
    ],
)
def test_bad_input_gets_one_line_and_status_two(run, tmp_path, line, message):
    error = run(line, 2)
    assert message in error and error.count("\n") == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("hint\n9\nundo\n3\nhint\nundo\n", ["Winning: 4, 5", "lacks", "no move yet", "No move wins"]),
        ("KK\npass\npass\npass\npass\n", ["Seat 1: 22"]),
    ],
)
def test_a_puzzle_is_played_against_perfect_defence(run, monkeypatch, typed, words):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    printed = run("solve doudizhu --hands 3455KK 345522 --play")
    assert all(word in printed for word in words)


def test_a_puzzle_ends_with_its_result(run, monkeypatch):
    for typed, result in [("A\n3\n", "You win: +1"), ("3\n", "You lose: -1")]:
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert result in run("solve doudizhu --hands 3A K --play")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_shows_and_keeps_the_results_so_far(tmp_path):
    command = [sys.executable, "-m", "paiju", "tournament", "doudizhu", "rule", "random", "--deals", "1e9"]
    rows = tmp_path / "games.csv"
    with subprocess.Popen(
        [*command, "--out", tmp_path, "--json"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (rows.exists() and rows.stat().st_size > 1000):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.stdout.read())
    assert process.returncode == 130 and result["interrupted"]
    assert len(rows.read_text().splitlines()) == 1 + result["games"] > 1
