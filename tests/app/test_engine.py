import io
import json
import random
import subprocess
import sys
from threading import Event

import pytest

from paiju.engine import answer, serve
from paiju.games.text.files import MAX_BYTES

from support import OPENING, cases, endgame

MOVES = {"op": "moves", "game": "doudizhu", "hand": "3小王"}


def ask(request):
    return json.loads(json.dumps(answer(json.dumps(request).encode(), Event()), allow_nan=False))


def answers(data):
    out = io.StringIO()
    serve(io.BufferedReader(io.BytesIO(data)), out, Event())
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.mark.parametrize(
    "case", [case for case in cases("*.jsonl") if "accept" not in case], ids=lambda case: case["id"]
)
def test_cases_with_known_answers(case):
    reply = ask(case["request"])
    assert ("error" in reply and reply.get("reason") != "internal") == ("refuse" in case)
    for name, expected in case.get("expect", {}).items():
        is_a_set = isinstance(expected, list) and all(isinstance(item, str) for item in expected)
        assert sorted(reply[name]) == sorted(expected) if is_a_set else reply[name] == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
def test_requests_come_in_any_usual_encoding(encoding):
    line = json.dumps(MOVES, ensure_ascii=False) + "\r\n"
    assert [reply["moves"] for reply in answers((line + "\r\n" + line).encode(encoding))] == [["3", "B"]] * 2


def test_a_bad_line_gets_an_error_and_the_engine_goes_on():
    bad = [
        b"{",
        b"[]",
        b"\xff\xff",
        b"[" * 100_000,
        b'"' + b"x" * 3 * MAX_BYTES,
        b'{"id": 1e999}',
        b'{"id": 7}',
    ]
    *errors, last = answers(b"\n".join([*bad, json.dumps(MOVES | {"id": "a"}).encode()]))
    assert len(errors) == len(bad) and all(reply["error"] for reply in errors)
    json.dumps(errors, allow_nan=False)
    assert (errors[-1]["id"], last["id"], last["moves"]) == (7, "a", ["3", "B"])


def test_no_request_crashes_the_engine():
    small = {"game": "doudizhu", "options": {"bidding": "points"}}
    summary = endgame(
        ["35K", "446", "7A"], 1, last="4", last_by=0, bombs=0, stake=1, landlord=0, bottom="35K"
    )
    requests = [
        MOVES | {"last": "4"},
        small | OPENING | {"op": "move", "strategy": "rule", "seed": 1, "bids": [3], "seat": 1},
        small | summary | {"op": "analyse", "nodes": 2000, "seconds": 1},
        small | {"op": "solve", "hands": ["35", "46"], "turn": 0, "last": "3", "nodes": 99, "table_mb": 1},
    ]
    junk = [
        None,
        True,
        -1,
        0,
        2,
        1.5,
        10**30,
        "",
        " ",
        "x",
        "3",
        "3+",
        "+",
        "\0",
        "\ud800",
        "a/\0",
        "~nobody-here/a.json",
        "1e999999999",
    ]
    junk += [[], {}, [[]], [None], ["3", "4"], [{}], {"ban": 3}, {"kickers": []}]
    rng = random.Random(13)
    for request in requests:
        assert "error" not in ask(request)
        for name in [*request, "position", "fields", "self", "stop"]:
            for value in junk:
                assert ask(request | {name: value}).get("reason") != "internal"
        for _ in range(200):
            spoilt = dict(zip(rng.sample(list(request), 2), rng.sample(junk, 2), strict=True))
            assert ask(request | spoilt).get("reason") != "internal"


def test_each_answer_is_flushed_before_the_next_request():
    with subprocess.Popen(
        [sys.executable, "-m", "paiju", "engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as engine:
        for number in range(2):
            engine.stdin.write(json.dumps(MOVES | {"id": number}).encode() + b"\n")
            engine.stdin.flush()
            assert json.loads(engine.stdout.readline())["id"] == number
        engine.stdin.close()
    assert engine.returncode == 0


def test_an_illegal_turn_in_a_history_has_its_reason():
    reply = ask({"op": "move", "game": "doudizhu", **OPENING, "history": ["55", "44"]})
    assert reply["reason"] == "does_not_beat" and reply["error"].startswith("turn 2")
