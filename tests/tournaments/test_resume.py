import json
import random
import shutil
from threading import Event

import pytest

import paiju
from paiju.tournaments.play import runner

from support import NO_BIDDING, bot, rows_in, stored_bytes

pytestmark = pytest.mark.usefixtures("no_plots")
FIELD = ["rule", "random", "rule:guard_cards=0", "rule:block_rank=3", "random", "rule:bid_1=5", "rule"]
EVENTS = {
    "round robin": {"strategies": FIELD[:3], "deals": 700},
    "sprt": {"strategies": ["rule:straight_damage=0", "rule"], "sprt": True},
    "swiss": {"strategies": FIELD, "format": "swiss", "settings": {"boards_per_round": 2}},
    "knockout": {"strategies": FIELD, "format": "knockout", "settings": {"ass": True}},
    "forfeits": {"strategies": [bot("Flaky"), "rule"], "options": NO_BIDDING, "deals": 8, "jobs": 1},
}


@pytest.mark.parametrize("name", EVENTS)
def test_files_cut_at_ten_random_places_are_finished_alike(name, tmp_path):
    paiju.tournament("doudizhu", out=tmp_path / "whole", **EVENTS[name])
    whole, rng = stored_bytes(tmp_path / "whole"), random.Random(1)
    assert (name == "forfeits") == ("forfeits.jsonl" in whole)
    for number in range(10):
        folder = shutil.copytree(tmp_path / "whole", tmp_path / str(number))
        (folder / "games.csv").write_bytes(
            whole["games.csv"][: rng.randrange(len(whole["games.csv"])) if number else 9]
        )
        (folder / "standings.csv").unlink()
        if name == "forfeits":
            (folder / "moves.jsonl").write_bytes(whole["moves.jsonl"] + b'{"game": 16, "mo')
        result = paiju.tournament("doudizhu", out=folder, **EVENTS[name])
        assert stored_bytes(folder) == whole and result.stored_games < result.games


@pytest.mark.parametrize("name", ["round robin", "swiss", "knockout"])
def test_a_stopped_event_keeps_whole_deals_and_goes_on(name, tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "GAMES_PER_CHUNK", 100)
    stop = Event()
    cut = paiju.tournament(
        "doudizhu", out=tmp_path, stop=stop, progress=lambda done, _: done > 3 and stop.set(), **EVENTS[name]
    )
    assert cut.interrupted and len(rows_in(tmp_path)) == cut.games > 0
    assert json.loads((tmp_path / "tournament.json").read_text())["result"]["deals"] == cut.deals
    resumed, whole = (paiju.tournament("doudizhu", out=out, **EVENTS[name]) for out in (tmp_path, None))
    assert (resumed.standings, resumed.ranking, resumed.stored_games) == (
        whole.standings,
        whole.ranking,
        cut.games,
    )


@pytest.mark.parametrize("format", ["round_robin", "swiss"])
def test_deals_can_be_added_but_not_taken_away(format, tmp_path, monkeypatch):
    def play(name, deals):
        return paiju.tournament("doudizhu", FIELD[:4], format=format, deals=deals, out=tmp_path / name)

    first = play("grown", 5)
    assert play("grown", 9).stored_games == first.games
    play("whole", 9)
    with pytest.raises(paiju.InputError, match="more than 5 deals"):
        play("grown", 5)
    monkeypatch.setattr(runner, "play_games", None)
    play("grown", 9)
    assert stored_bytes(tmp_path / "grown") == stored_bytes(tmp_path / "whole")


def test_a_newcomer_can_join_a_stored_swiss_for_the_rounds_to_come(tmp_path):
    def play(name, entrants, rounds, **joins):
        settings = {"rounds": rounds, "joins": joins}
        return paiju.tournament("doudizhu", entrants, format="swiss", settings=settings, out=tmp_path / name)

    play("grown", FIELD[:5], 4)
    with pytest.raises(paiju.InputError, match="joins=NAME:5"):
        play("grown", [*FIELD[:5], "new=rule"], 9, new=4)
    for name in ("grown", "whole"):
        ranking = play(name, [*FIELD[:5], "new=rule"], 9, new=5).ranking
    assert stored_bytes(tmp_path / "grown") == stored_bytes(tmp_path / "whole")
    assert [row.boards for row in ranking if row.strategy == "new"] == [5]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, "seed is 0 there and 1 here"),
        ({"options": NO_BIDDING}, "bidding is 'points' there and 'none' here"),
        ({"strategies": {"rule": "rule:w_two=3", "random": "random"}}, "w_two is 2.0 there"),
        ({"strategies": ["random", "rule"]}, "other settings"),
        ({"sprt": True}, "sprt is not set there"),
        ({"format": "gauntlet"}, "other settings"),
    ],
)
def test_a_folder_with_other_settings_is_left_alone(change, message, tmp_path):
    event = {"strategies": ["rule", "random"], "deals": 2, "out": tmp_path}
    paiju.tournament("doudizhu", **event)
    before = stored_bytes(tmp_path)
    with pytest.raises(paiju.InputError, match=message):
        paiju.tournament("doudizhu", **event | change)
    assert stored_bytes(tmp_path) == before


@pytest.mark.parametrize(
    ("old", "new"), [(b"\n", b"\r\n"), (b"3,0,0,3,", b"3,0,1,3,"), (b",rule,", b",other,"), (b"-1\n", b"x\n")]
)
def test_rows_that_another_program_has_saved_are_left_alone(old, new, tmp_path):
    paiju.tournament("doudizhu", ["rule", "random"], deals=2, out=tmp_path)
    (tmp_path / "games.csv").write_bytes((tmp_path / "games.csv").read_bytes().replace(old, new))
    before = stored_bytes(tmp_path)
    with pytest.raises(paiju.InputError, match="not as this run left it"):
        paiju.tournament("doudizhu", ["rule", "random"], deals=3, out=tmp_path)
    assert stored_bytes(tmp_path) == before


def test_a_folder_with_anything_else_in_it_is_left_alone(tmp_path):
    (tmp_path / "games.csv").write_text("mine")
    with pytest.raises(paiju.InputError, match="not empty"):
        paiju.tournament("doudizhu", ["rule", "random"], deals=1, out=tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("games.csv", "mine")]
