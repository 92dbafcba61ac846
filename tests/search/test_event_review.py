import json
import shlex
import shutil
from dataclasses import replace
from threading import Event

import pytest

import paiju
from paiju.cli.process import invoke
from paiju.games.text.messages import CHINESE, localised
from paiju.tournaments.reviews import judging

from support import HERE, NO_BIDDING, played_record

SEED = 5
"""Its first deal has a hand that is worth a bid of 3."""
QUICK = {"nodes": 10_000}


def never_bids_3(view, moves):
    move = paiju.choose_move("doudizhu", strategy="net", **view)
    return "pass" if view["decision"] == "bid" and move == "3" else move


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("paiju.tournaments.reports.plots.as_png", lambda *_: b"")
        paiju.tournament(
            "doudizhu", {"<b>=shy": never_bids_3, "random": "random"}, deals=1, seed=SEED, out=folder
        )
    return folder


@pytest.fixture
def event(played, tmp_path):
    return shutil.copytree(played, tmp_path / "my event")


def test_a_planted_flaw_comes_first_and_its_command_opens_the_position(event, capsys):
    review = paiju.review_event(event, strategy="<b>=shy", **QUICK)
    assert review.by_kind[0].kind == "bid" and {row.player for row in review.by_kind} == {"<b>=shy"}
    assert sum(row.decisions for row in review.by_game) == review.by_player[0].decisions
    worst = review.worst[0]
    assert invoke([*shlex.split(worst.command)[1:], "--nodes", "1000", "--json"], Event()) == 0
    assert json.loads(capsys.readouterr().out)["position"]["hand"] == worst.decision.hand


def test_it_goes_on_from_its_folder_and_adds_to_the_report_once(event, monkeypatch, no_plots):
    stop = Event()
    assert paiju.review_event(
        event, games=3, jobs=1, stop=stop, progress=lambda *_: stop.set(), **QUICK
    ).interrupted
    review = paiju.review_event(event, games=3, jobs=2, **QUICK)
    assert [row.player for row in review.by_player] == ["<b>=shy", "random"] and review.games_left_out
    monkeypatch.setattr(judging, "judge_turns", None)
    assert replace(paiju.review_event(event, games=3, **QUICK), seconds=review.seconds) == review
    page = (event / "report.html").read_text("utf-8")
    assert page.count("<h2>Accuracy</h2>") == 1 and "<b>" not in page and "Standings" in page
    assert paiju.tournament(
        "doudizhu", {"<b>=shy": never_bids_3, "random": "random"}, deals=1, seed=SEED, out=event
    ).stored_games


def test_a_folder_of_records_is_reviewed_by_seat(tmp_path, capsys):
    played_record("doudizhu", "random", 2, NO_BIDDING).save(tmp_path / "a.json")
    assert invoke(["review", str(tmp_path), "--seat", "1", "--nodes", "10000", "--json"], Event()) == 0
    review = json.loads(capsys.readouterr().out)
    alone = paiju.review(paiju.Record.load(tmp_path / "a.json"), seat=1, jobs=1, **QUICK)
    assert review["accuracy"] == alone.accuracy and review["by_game"][0]["game"] == "a.json"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["review", "EVENT", "--strategy", "best"], "random"),
        (["review", "EVENT", "--plot", "a.png"], "--plot has no meaning"),
        (["review", "doudizhu", "--games", "3"], "--games has no meaning"),
        (["review", "EMPTY"], "no record"),
        (["review", "EMPTY", "--strategy", "rule"], "Choose a seat"),
        (["analyse", "EVENT"], "--game N"),
    ],
)
def test_bad_requests_are_refused(args, words, played, tmp_path, capsys):
    assert (
        invoke([{"EVENT": str(played), "EMPTY": str(tmp_path)}.get(arg, arg) for arg in args], Event()) == 2
    )
    assert words in capsys.readouterr().err


def test_version_1_of_a_kept_review_opens_with_its_chinese():
    (reason, *_) = [
        reason
        for each in judging.read_decisions(HERE / "stored" / "review-1.json")
        for reason in each.reasons
    ]
    assert reason.text.isascii() and not localised(reason.text, CHINESE).isascii()
