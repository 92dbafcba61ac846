"""Files that a release wrote must open in every later one. Add to `tests/stored`; never rewrite it."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import asdict

import networkx
import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.mahjong.basics.rule_sets import RULE_SETS
from paiju.heuristics.learned.advice import advise
from paiju.heuristics.learned.evaluator import WIN
from paiju.heuristics.learned.features import FOR_WIN
from paiju.heuristics.learned.weights import load_weights
from paiju.search.strategies import read_strategy

from release.interface import strings_in_source
from support import HERE, OPENING, rows_in

STORED = HERE / "stored"
SAMPLES = {
    "paiju-position": "position-1.json",
    "paiju-record": "record-1.json",
    "paiju-match": "match-1.json",
    "paiju-parameters": "parameters-1.json",
    "paiju-deals": "deals-1.json",
    "paiju-event": "event-1-doudizhu.toml",
    "paiju-tournament": "tournament-1-doudizhu/tournament.json",
    "paiju-checksums": "tournament-2/checksums.json",
    "paiju-tuning": "tuning-1/tuning.json",
    "paiju-training": "training-1/training.json",
    "paiju-dataset": "dataset-1/_dataset.json",
    "paiju-review": "review-1.json",
    "paiju-weights": "weights-1.npz",
    "paiju-proof": "proof-1.graphml",
    "paiju-ledger": "ledger-1.json",
    "paiju-table": "table-1.json",
    "paiju-verdicts": "verdicts-1/verdicts.json",
}


def test_every_format_that_the_source_names_has_a_sample():
    named = {text for text in strings_in_source() if re.fullmatch("paiju-[a-z]+", text)}
    assert "paiju-record" in named and named <= SAMPLES.keys()
    assert all((STORED / name).is_file() for name in SAMPLES.values())


def test_a_version_1_position_file_is_solved():
    command = [sys.executable, "-m", "paiju", "solve", STORED / "position-1.json", "--json"]
    solution = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert (solution["winning_moves"], solution["score"]) == (["9"], 1)


def test_a_proof_is_written_with_all_that_version_1_held(tmp_path):
    """Only other programs read proofs, so here it is the writing that must stay the same."""
    paiju.proof("doudizhu", hands=["9AA", "577TTQQ2"], last="5", files=[tmp_path / "proof.graphml"])
    old, new = map(networkx.read_graphml, (STORED / "proof-1.graphml", tmp_path / "proof.graphml"))
    del old.graph["written_by"]
    assert new.graph.items() >= old.graph.items()
    assert list(new.edges(data="move")) == list(old.edges(data="move"))
    assert all(new.nodes[node].items() >= facts.items() for node, facts in old.nodes.items())


def test_a_version_1_record_replays_to_the_same_end(tmp_path):
    record = paiju.Record.load(STORED / "record-1.json")
    assert record.payoffs == [4, -2, -2]
    record.save(tmp_path / "copy.json")
    assert paiju.Record.load(tmp_path / "copy.json").turns == record.turns


def test_a_version_1_parameter_file_sets_every_value_that_it_holds():
    path = STORED / "parameters-1.json"
    stored = json.loads(path.read_text())["parameters"]
    assert stored["danger_cards"] == 10
    assert read_strategy(load_game("doudizhu"), path).parameters.items() >= stored.items()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "Upgrade paiju"),
        ({"format": "other"}, "not a paiju-record"),
        ({"seed": 4}, "not what its seed"),
        ({"moves": ["3", "BBB"]}, "move 2"),
        ({"moves": None}, "lacks its 'moves'"),
    ],
)
def test_a_damaged_record_is_refused(change, message):
    content = json.loads((STORED / "record-1.json").read_text())
    with pytest.raises(paiju.InputError, match=message):
        paiju.Record.from_dict(content | change)


def test_a_version_1_match_of_shengji_replays_to_the_same_standing():
    match = paiju.Match.load(STORED / "match-1.json")
    assert match.standing == {"levels": ["4", "3"], "banker": 0}
    assert [record.state["points"] for record in match.records] == [130, 155, 155]


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_version_1_match_of_mahjong_replays_and_rule_still_plays_it(rule_set):
    """Games of `rule` are stored without their moves, so it must go on making the same ones."""
    stored = json.loads((STORED / "mahjong-matches-1.json").read_text())[rule_set]
    match = paiju.Match.from_dict(stored["match"])
    assert match.standing["totals"] == stored["totals"]
    record = match.records[0]
    while record.turns:
        assert record.undo().move == paiju.choose_move(record, strategy="rule")


@pytest.mark.usefixtures("no_plots")
@pytest.mark.parametrize("name", ["doudizhu", "shengji", "mahjong"])
def test_a_version_1_tournament_gives_up_every_game_and_goes_on(name, tmp_path):
    folder = shutil.copytree(STORED / f"tournament-1-{name}", tmp_path / "event")
    rows, before = rows_in(folder), json.loads((folder / "tournament.json").read_text())["result"]
    for row in rows:
        assert paiju.stored_game(folder, row["game"]).payoffs[0] == int(row["score_0"])
    result = paiju.tournament(STORED / f"event-1-{name}.toml", out=folder)
    assert result.stored_games == result.games == len(rows)
    assert [row.win_rate for row in result.standings] == [row["win_rate"] for row in before["standings"]]


@pytest.mark.usefixtures("no_plots")
@pytest.mark.parametrize("name", ["1-test", "1-swiss", "1-knockout", "1-table", "1-forfeits", "2"])
def test_a_tournament_goes_on_with_the_meaning_that_it_had(name, tmp_path):
    """The defaults of version 1 rate wins, ignore the stake, and count a table's seats from 0."""

    def holds(new, old):
        if isinstance(old, dict):
            return all(holds(new[key], value) for key, value in old.items())
        if isinstance(old, list):
            return len(new) == len(old) and all(map(holds, new, old))
        return new == pytest.approx(old)

    stored = STORED / f"tournament-{name}"
    folder = shutil.copytree(stored, tmp_path / "event")
    for _ in ("as it was stored", "with checksums"):
        result = paiju.tournament(STORED / f"event-{name}.toml", out=folder)
        assert result.stored_games == result.games and rows_in(folder) == rows_in(stored)
        assert holds(asdict(result), json.loads((stored / "tournament.json").read_text())["result"])
        assert paiju.stored_game(folder, 1)


@pytest.mark.usefixtures("no_plots")
def test_a_version_1_tuning_folder_is_read_and_not_played_again(tmp_path):
    folder = shutil.copytree(STORED / "tuning-1", tmp_path / "run")
    result = paiju.tune("doudizhu", "rule", {"block_rank": [3, 11]}, deals=20, confirm_deals=2, out=folder)
    assert (folder / "trials.jsonl").read_bytes() == (STORED / "tuning-1" / "trials.jsonl").read_bytes()
    assert result.match.stored_games == 12
    assert result.best == json.loads((STORED / "tuning-1" / "tuning.json").read_text())["result"]["best"]


@pytest.mark.usefixtures("no_plots")
def test_a_version_1_training_folder_goes_on(tmp_path):
    folder = shutil.copytree(STORED / "training-1", tmp_path / "run")
    terms = {"start": STORED / "weights-1.npz", "settings": {"batch": 1}, "deals": 2}
    stored = rows_in(folder, "curve.csv")
    first, second = paiju.train("doudizhu", out=folder, games=2, **terms).curve[-2:]
    assert (first.games, first.player_brier) == (int(stored[-1]["games"]), float(stored[-1]["player_brier"]))
    assert second.games == first.games + 1
    other = shutil.copytree(STORED / "training-1", tmp_path / "other")
    with pytest.raises(paiju.InputError, match="sparring"):
        paiju.train("doudizhu", out=other, games=2, **terms | {"settings": {"batch": 1, "sparring": 0.5}})


def test_a_version_1_folder_of_verdicts_is_read_and_not_solved_again(tmp_path):
    folder = shutil.copytree(STORED / "verdicts-1", tmp_path / "run")
    result = paiju.solve_file(STORED / "positions-1.jsonl", out=folder)
    assert result.stored_positions == result.total == 3
    assert [each.wins for each in result.positions] == [True, False, None]
    assert rows_in(folder, "verdicts.csv") == rows_in(STORED / "verdicts-1", "verdicts.csv")


def test_version_1_weights_rate_as_they_did():
    game = load_game("doudizhu")
    evaluator = load_weights(game, STORED / "weights-1.npz").evaluator
    advice = advise(game.read_position(OPENING), evaluator, FOR_WIN)
    assert advice.ratings[:, WIN].tolist() == pytest.approx(
        [0.60202, 0.58893, 0.58618, 0.58592, 0.56478], abs=1e-3
    )


def test_games_of_the_first_best_are_shown_but_never_added_to(tmp_path):
    folder = shutil.copytree(STORED / "tournament-1-best", tmp_path / "event")
    rows = (folder / "games.csv").read_bytes()
    terms = {"strategies": ["best:nodes=5000", "net"], "options": {"bidding": "none"}, "out": folder}
    assert paiju.stored_game(folder, 1).payoffs is not None
    assert paiju.tournament("doudizhu", deals=2, **terms).stored_games == 4
    with pytest.raises(paiju.InputError, match="another version of net or best"):
        paiju.tournament("doudizhu", deals=3, **terms)
    assert (folder / "games.csv").read_bytes() == rows
