"""Games on disk."""

import json
import shutil

import pytest

import paiju
from paiju.table.tables import Tables

from support import HERE
from table_support import new_table, play_until


def test_a_match_goes_on_from_its_standing_and_its_deals_are_records(server, data_folder):
    key = new_table(server, "mahjong-wuhan", 1, match=True)
    payoffs = play_until(server, key, lambda table: table["result"])["result"]["payoffs"]
    before = server.ask(f"tables/{key}/next")["table"]
    server.ask(f"tables/{key}/close")
    assert key not in server.room.tables
    assert server.ask(f"tables/{key}/look")["table"] == before
    (path,) = (data_folder / "deals").iterdir()
    assert paiju.Record.load(path).payoffs == payoffs

    listed = server.ask("kept")
    assert ([row["deal"] for row in listed["tables"]], listed["deals"][0]["gain"]) == ([2], payoffs[0])
    assert "seed" not in json.dumps(listed["tables"])
    server.ask(f"tables/{key}/delete")
    assert [len(server.ask("kept")[name]) for name in ("tables", "deals")] == [0, 1]


def test_a_server_that_is_behind_neither_deletes_a_game_nor_shows_it_as_it_was(server, data_folder):
    key, other = new_table(server, "doudizhu", 1), Tables()
    other.get(key)
    play_until(server, key, lambda table: table["result"])
    server.ask(f"tables/{key}/next")
    assert other.get(key).version == server.room.tables.get(key).version > 0
    other.close(key)
    assert (data_folder / "tables" / f"{key}.json").exists()


def test_a_deal_that_is_finished_in_another_way_leaves_the_first_record(server, data_folder):
    key = new_table(server, "doudizhu", 1, options={"bidding": "none"})
    play_until(server, key, lambda table: table["result"])
    while server.ask(f"tables/{key}/undo")["table"]["can_undo"]:
        pass
    (path,) = (data_folder / "deals").iterdir()
    first = paiju.Record.load(path)
    start = paiju.Record("doudizhu", options={"bidding": "none"}, seed=1)
    server.ask(
        f"tables/{key}/move", move=next(move for move in start.legal_moves() if move != first.turns[0].move)
    )
    play_until(server, key, lambda table: table["result"])
    assert paiju.Record.load(path).turns == first.turns and len(list(path.parent.iterdir())) == 2


def test_a_game_that_was_never_played_leaves_no_file(server, data_folder):
    server.ask(f"tables/{new_table(server, 'doudizhu', 1)}/close")
    assert not list((data_folder / "tables").iterdir())


def test_a_game_goes_on_where_it_cannot_be_kept(server, data_folder):
    (data_folder / "tables").touch()
    key = new_table(server, "doudizhu", 1)
    assert "will not outlast" in play_until(server, key, lambda table: table["version"])["warning"]
    server.ask(f"tables/{key}/close")
    assert key in server.room.tables


def test_a_version_1_table_goes_on(server, data_folder):
    (data_folder / "tables").mkdir()
    shutil.copy(HERE / "stored/table-1.json", data_folder / "tables/old.json")
    table = server.ask("tables/old/look")["table"]
    assert (table["series"]["deal"], table["series"]["match"]["facts"]["deals"], table["can_undo"]) == (
        2,
        1,
        True,
    )
    assert "error" not in server.ask("tables/old/undo")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "Upgrade paiju"),
        ({"totals": None}, "damaged"),
        ({"bots": ["x.py:Bot"] * 3}, "unknown bot"),
    ],
)
def test_a_damaged_table_is_refused_and_spoils_no_list(server, data_folder, change, cause):
    (data_folder / "tables").mkdir()
    content = json.loads((HERE / "stored/table-1.json").read_text())
    (data_folder / "tables/old.json").write_text(json.dumps(content | change))
    assert cause in server.ask("tables/old/look")["error"]
    assert "tables" in server.ask("kept")
    assert "no such deal" in server.ask("kept/..%5Ctables%5Cold")["error"]
