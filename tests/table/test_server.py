"""What the server refuses, what it keeps to itself, and its limits."""

import json
import signal
import socket
import subprocess
from contextlib import ExitStack

import httpx
import psutil
import pytest

import paiju
from paiju.games.errors import InputError
from paiju.games.text.files import MAX_BYTES
from paiju.table import limits
from paiju.table.server import serve

from support import NO_BIDDING, OPENING, played_record, running, wait_until
from table_support import new_table, play_until

PLAIN_TABLE = {"game": "doudizhu", "options": NO_BIDDING, "bots": ["rule", "rule"], "seed": 1}


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.test"},
        {"host": "localhost.example.test"},
        {"host": "127.0.0.1@example.test"},
        {"origin": "http://example.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(server, headers):
    assert server.client.get("", headers=headers).status_code == 403
    assert server.client.post("internal/tables", json=PLAIN_TABLE, headers=headers).status_code == 403
    assert server.client.get("", headers={"origin": server.address[:-1]}).status_code == 200


def test_the_command_listens_on_loopback_alone_and_stops_at_ctrl_c(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with running("serve", "--port", "0", "--json", cwd=tmp_path, **pipes) as process:
        address = json.loads(process.stdout.readline())["url"]
        assert "main.js" in httpx.get(address, timeout=60, trust_env=False).text
        sockets = psutil.Process(process.pid).net_connections()
        assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130


def test_a_port_in_use_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="Choose another"):
        serve(taken.getsockname()[1], None, print)


@pytest.mark.parametrize(
    "bot", ["bot.py:Bot", "cmd:true", "tuned.json", "best:weights=own.npz", {"path": "x"}]
)
def test_a_bot_is_only_ever_a_built_in_name(server, bot):
    assert "unknown bot" in server.ask("tables", game="doudizhu", bots=[bot, "rule"])["error"]


@pytest.mark.parametrize("route", ["picture", "puzzles", "analysis"])
def test_a_position_names_no_file(server, route, tmp_path):
    fields = {"hands": ["34", "56"], "graph": str(tmp_path / "proof.graphml")}
    assert "graph" in server.ask(route, game="doudizhu", fields=fields)["error"]
    assert not list(tmp_path.iterdir())


def test_other_hands_and_the_seed_stay_on_the_server_until_hands_are_open(server):
    table = "tables/" + server.ask("tables", **PLAIN_TABLE | {"seed": 987654321})["key"]
    closed = server.ask(f"{table}/look")
    assert [seat["hand"] is None for seat in closed["table"]["scene"]["seats"]] == [False, True, True]
    assert "987654321" not in json.dumps(closed)
    assert "open hands" in server.ask(f"{table}/record")["error"]
    seats = server.ask(f"{table}/hands", open_hands=True)["table"]["scene"]["seats"]
    record = paiju.Record.from_dict(json.loads(server.ask(f"{table}/record")["record"]))
    assert ["".join(seat["hand"])[::-1] for seat in seats] == record.state["hands"]


def test_a_refused_move_changes_nothing(server):
    table = "tables/" + server.ask("tables", **PLAIN_TABLE)["key"]
    before = server.ask(f"{table}/look")
    assert server.ask(f"{table}/move", move="pass")["reason"] == "must_lead"
    assert server.ask(f"{table}/look") == before
    server.ask(f"{table}/move", move=before["table"]["scene"]["seats"][0]["hand"][-1])
    assert server.ask(f"{table}/move", move="pass")["reason"] == "not_your_turn"
    assert server.ask(f"{table}/undo")["table"] == before["table"] | {"version": 2}


@pytest.mark.parametrize("action", ["move", "undo", "next"])
def test_a_request_that_names_an_earlier_version_changes_nothing(server, action):
    key = new_table(server, "doudizhu", 11)
    table = play_until(server, key, lambda table: table["result"] if action == "next" else table["version"])
    answer = server.ask(f"tables/{key}/{action}", move="pass", version=table["version"] - 1)
    assert (answer["is_stale"], answer["table"]) == (True, table)


def test_wild_cards_with_several_readings_are_not_played_unasked(server):
    fields = {"hands": ["345678", "9J"], "wild": "8"}
    table = "tables/" + server.ask("puzzles", game="doudizhu-laizi", fields=fields)["key"]
    asked = server.ask(f"{table}/move", move="8 7 6 5 4", as_written=False)
    assert len(asked["readings"]) == 2
    assert not asked["table"]["can_undo"]
    assert server.ask(f"{table}/move", move=asked["readings"][0]["move"])["table"]["can_undo"]


@pytest.mark.parametrize(
    ("route", "content", "cause"),
    [
        ("tables", PLAIN_TABLE | {"think_ms": limits.MOST_THINK_MS + 1}, "think_ms"),
        ("tables", PLAIN_TABLE | {"bots": ["rule"]}, "takes 2 bots"),
        ("tables", PLAIN_TABLE | {"seat": 3}, "seat"),
        ("tables", PLAIN_TABLE | {"match": True}, "match"),
        ("tables/none/look", {}, "no longer open"),
        ("analysis", {"game": "doudizhu", "fields": OPENING, "seconds": limits.MOST_SECONDS + 1}, "seconds"),
        ("analysis", {"game": "doudizhu", "fields": {"hand": "33333"}}, "3"),
        ("picture", {"game": "doudizhu", "fields": []}, "by name"),
        ("rules", {"game": ["doudizhu"]}, "game"),
        ("reviews", {"game": "doudizhu", **OPENING}, "not a game's record"),
    ],
)
def test_bad_requests_get_their_cause(server, route, content, cause):
    assert cause in server.ask(route, **content)["error"]


@pytest.mark.parametrize(
    "body", [b" " * (MAX_BYTES + 1), iter([b" " * MAX_BYTES, b" "])], ids=["whole", "chunked"]
)
def test_an_upload_past_the_limit_is_refused(server, body):
    answer = server.client.post("internal/reviews", content=body)
    assert (answer.status_code, "1,000,000 bytes" in answer.json()["error"]) == (413, True)


def test_open_games_are_limited_until_one_is_closed_or_idle(server, monkeypatch):
    keys = [server.ask("tables", **PLAIN_TABLE)["key"] for _ in range(limits.MOST_OPEN)]
    assert "limit" in server.ask("tables", **PLAIN_TABLE)["error"]
    server.ask(f"tables/{keys.pop()}/close")
    assert "key" in server.ask("tables", **PLAIN_TABLE)
    server.ask(f"tables/{keys[0]}/look")
    monkeypatch.setattr(limits, "_IDLE_SECONDS", 0)
    assert "key" in server.ask("tables", **PLAIN_TABLE)
    assert [key in server.room.tables for key in keys[:2]] == [True, False]
    assert "table" in server.ask(f"tables/{keys[1]}/look")


def test_searches_are_limited(server):
    request = {"game": "doudizhu", "fields": OPENING, "seconds": limits.MOST_SECONDS}
    with ExitStack() as streams:
        for _ in range(limits.MOST_SEARCHES):
            streams.enter_context(server.client.stream("POST", "internal/analysis", json=request))
        wait_until(lambda: len(server.room.searches) == limits.MOST_SEARCHES)
        assert "limit" in server.ask("analysis", **request)["error"]
    wait_until(lambda: len(server.room.searches) == 0)


@pytest.mark.parametrize(
    "text",
    [
        "paiju analyse doudizhu --hand 3456778TJJQKKA22B --bottom 49R --history 55 --rule bidding=none",
        "$ paiju analyse DouDiZhu --rule=bidding=none \\\r\n "
        "--hand '3456778TJJQKKA22B' --bottom=49R --history 55 --json",
        json.dumps({"game": "doudizhu", "options": NO_BIDDING, **OPENING, "history": "55", "nodes": 9}),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_position_is_pasted_as_a_command_or_a_file(server, text, encoding):
    answer = server.client.post("internal/paste", content=text.encode(encoding)).json()
    position = {name: answer[name] for name in ("game", "options", "fields")}
    assert position == {"game": "doudizhu", "options": NO_BIDDING, "fields": OPENING | {"history": "55"}}


def test_playing_on_keeps_the_record_up_to_there(server):
    record = played_record("doudizhu", "rule", 0).to_dict()
    review = "reviews/" + server.ask("reviews", **record)["key"]
    table = "tables/" + server.ask(f"{review}/play", turn=9, seat=1)["key"]
    server.ask(f"{table}/hands", open_hands=True)
    kept = json.loads(server.ask(f"{table}/record")["record"])
    assert kept == record | {"moves": record["moves"][:9]}
