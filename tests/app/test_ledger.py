"""The expected amounts are worked out by hand from docs/mahjong-rules.md."""

import itertools
import json
import random
import shutil
from pathlib import Path

import pytest

from paiju.ledger.money import fewest_payments

from support import HERE

QIQIHAR = [
    "new mahjong-qiqihar --players Ann Bo Cy Di --stake 0.5",
    "kong Cy concealed",  # 2 from each.
    "win Bo Di closed",  # 2 from each, doubled for Ann, who deals. The deal passes to Bo.
    "draw",
    "win Ann all_pungs",  # 4, doubled for the self-draw and again for Bo. The deal passes to Cy.
]


def keep(run, entries):
    for entry in entries:
        run(f"ledger night.json {entry}")
    return json.loads(run("ledger night.json --json"))


def test_an_evening_of_qiqihar(run):
    standing = keep(run, QIQIHAR)
    points = [-2 - 4 + 32, -2 + 8 - 16, 6 - 2 - 8, -2 - 2 - 8]
    assert standing["totals"] == [each / 2 for each in points]
    assert (standing["hand"], standing["dealer"]) == (4, "Cy")
    assert {(each["from"], each["to"], each["amount"]) for each in standing["payments"]} == {
        ("Bo", "Ann", 5),
        ("Cy", "Ann", 2),
        ("Di", "Ann", 6),
    }


def test_an_evening_of_wuhan_in_chinese(run):
    entries = [
        "新建 武汉麻将 --players 老张 小李 阿王 赵姐 --stake 1/4",
        "杠 阿王 皮子杠",
        "胡 小李 自摸 清一色 --opened 小李 阿王",
    ]
    standing = keep(run, entries)
    # A self-drawn flush is 20, doubled as the winner is opened. 阿王 doubles for opening and for the pi.
    assert standing["totals"] == [each / 4 for each in (-40, 240, -160, -40)]
    assert standing["dealer"] == "小李"


def test_undo_gives_back_the_file_as_it_was(run):
    keep(run, QIQIHAR[:-1])
    before = Path("night.json").read_bytes()
    keep(run, [QIQIHAR[-1], "undo"])
    assert Path("night.json").read_bytes() == before


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("win Eve", "not at this table"),
        ("win Bo Bo", "iscarder"),
        ("win Bo Di full_flush", "no pattern"),
        ("kong Cy", "kind of kong"),
        ("draw Bo", "does not go with"),
        (QIQIHAR[0], "night.json"),
    ],
)
def test_a_refused_entry_changes_nothing(run, entry, words):
    keep(run, QIQIHAR[:2])
    before = Path("night.json").read_bytes()
    assert words in run(f"ledger night.json {entry}", status=2)
    assert Path("night.json").read_bytes() == before


def test_a_ledger_of_version_1_opens_and_goes_on(run):
    shutil.copy(HERE / "stored/ledger-1.json", "night.json")
    assert keep(run, ["kong Di exposed"])["totals"] == [12.5, -5.5, -2.5, -4.5]


def test_payments_settle_all_and_are_fewest():
    rng = random.Random(1)
    for _case in range(500):
        totals = [rng.randint(-4, 4) for _seat in range(3)]
        totals.append(-sum(totals))
        left, payments = list(totals), fewest_payments(totals)
        for payer, payee, points in payments:
            left[payer] += points
            left[payee] -= points
        # Each group that settles among itself needs one payment fewer than it has members.
        groups = max(list(itertools.accumulate(order)).count(0) for order in itertools.permutations(totals))
        assert (left, len(payments)) == ([0] * 4, 4 - groups)


@pytest.mark.parametrize(
    ("game", "win", "totals"),
    [
        ("two-player", "B 清一色", [-7, 7]),
        ("two-player", "B自摸 清一色", [-7, 7]),
        ("two-player", "B A", [-1, 1]),
        ("two-player", "B", [-1, 1]),
        ("mcr", "B 混一色 箭刻", [-17, 51, -17, -17]),
        ("mcr", "B 混一色 门前清", [-18, 54, -18, -18]),
        ("mcr", "B D 点炮 --fan 12", [-8, 36, -8, -20]),
        ("northeast", "B D 清一色 七对", [0, 32, 0, -32]),
        ("northeast", "B D 清一色 碰碰胡", [0, 8, 0, -8]),
        ("qiqihar", "B D点黑", [0, 7, 0, -7]),
        ("qiqihar", "B 刮大风", [-8, 16, -4, -4]),
    ],
)
def test_a_win_by_its_patterns(run, game, win, totals):
    players = " ".join("ABCD"[: len(totals)])
    assert keep(run, [f"new mahjong-{game} --players {players}", f"win {win}"])["totals"] == totals


@pytest.mark.parametrize(
    ("game", "win", "words"),
    [
        ("mcr", "B 抢杠和", "Name that seat"),
        ("mcr", "B D 妙手回春", "Leave out the discarder"),
        ("mcr", "B D 清一色 清一色", "given twice"),
        ("northeast", "B D 七对 --concealed-kongs 1", "no kong"),
        ("wuhan", "B D 清一色 风一色", "cannot go together"),
    ],
)
def test_an_impossible_win_is_refused(run, game, win, words):
    run(f"ledger night.json new mahjong-{game} --players A B C D")
    assert words in run(f"ledger night.json win {win}", status=2)
