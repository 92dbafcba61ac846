import gzip
import json
import random
from threading import Event

import pytest
from distributed import LocalCluster

import paiju

from references import doudizhu as reference
from support import HERE, NO_BIDDING, cases, played_record, random_hands, rows_in

HARD = "33455677999TJQQK2,3348888TTJQKAAA22"
DEAL = "3456789TJQKA33222,456789TJQKA445562"
THIRD = reference.without(reference.DECK, DEAL.replace(",", "") + "3BR")
OTHER_LETTERS = str.maketrans("TBR", "0YZ")


def written(path, *lines, encoding="utf-8"):
    path.write_text("".join(line + "\n" for line in lines), encoding)
    return path


def verdicts(result):
    return [each.wins for each in result.positions]


@pytest.fixture(scope="module")
def puzzles(tmp_path_factory):
    """A table as solvers' authors write them, with the verdicts of plain minimax."""
    rng, rows = random.Random(4), ["first\tsecond\tfirst_wins"]
    for _ in range(24):
        hands = random_hands(rng, [rng.randint(3, 6), rng.randint(3, 6)], reference.DECK[-26:])
        wins = max(value for _cards, value in reference.outcomes(hands, 0, None, None, "strict", ())) > 0
        rows.append("\t".join([*(hand[::-1].translate(OTHER_LETTERS) for hand in hands), str(wins).lower()]))
    return written(tmp_path_factory.mktemp("puzzles") / "puzzles.tsv", *rows)


def test_verdicts_match_plain_minimax_whatever_the_jobs(puzzles):
    one, three = (paiju.solve_file(puzzles, jobs=jobs) for jobs in (1, 3))
    assert one.positions == three.positions and len(one.positions) == one.wins + one.losses == 24
    assert verdicts(one) == [each.expected for each in one.positions] and one.wins and one.losses


def test_a_row_is_solved_as_it_would_be_alone(tmp_path):
    asked = [
        {"game": "doudizhu", "hands": ["9AA", "577TTQQ2"], "last": "5"},
        {"game": "doudizhu", "hands": ["3444A", "52", "6K"], "turn": 1, "options": {"spring": False}},
        {"game": "shengji", "hands": ["AS 5S", "KS TS", "3S 9D", "4S 8H"], "trump": "H", "kitty": "5C"},
    ]
    result = paiju.solve_file(written(tmp_path / "a.jsonl", *map(json.dumps, asked)))
    for solved, request in zip(result.positions, asked, strict=True):
        alone = vars(paiju.solve(**request))
        assert all(value == alone[name] for name, value in vars(solved).items() if name in alone)


def test_a_cluster_gives_the_same(puzzles):
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", scheduler_kwargs=scheduler
    ) as cluster:
        there = paiju.solve_file(puzzles, cluster=cluster.scheduler_address)
    assert there.positions == paiju.solve_file(puzzles).positions


def test_a_stopped_run_goes_on_to_the_same_table(puzzles, tmp_path):
    stop, folder = Event(), tmp_path / "run"
    first = paiju.solve_file(
        puzzles, out=folder, jobs=1, stop=stop, progress=lambda done, _all: done < 3 or stop.set()
    )
    assert first.interrupted and 3 <= len(first.positions) < first.total
    with (folder / "verdicts.jsonl").open("a") as file:
        file.write('{"key": "cut sho')
    assert paiju.solve_file(puzzles, out=folder).stored_positions == len(first.positions)
    paiju.solve_file(puzzles, out=tmp_path / "whole.csv")
    assert (folder / "verdicts.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_a_folder_serves_only_the_same_question(tmp_path):
    path = written(tmp_path / "a.csv", "first,second", "3335,2", HARD)

    def stored(**terms):
        result = paiju.solve_file(path, out=tmp_path / "run", **{"nodes": 500} | terms)
        return result.stored_positions, verdicts(result)

    assert [stored(), stored(), stored(nodes=600)] == [(count, [True, None]) for count in (0, 2, 1)]
    assert stored(last="K")[0] == 0
    assert stored(options={"ban": ["triple", "triple_single"]}) == (0, [False, None])
    written(path, "first,second", "34,K", "3335,2")
    assert stored() == (1, [False, True])


@pytest.mark.parametrize("name", ["verdicts.csv", "verdicts.jsonl"])
def test_an_edited_file_is_neither_trusted_nor_replaced(name, tmp_path):
    path, edited = written(tmp_path / "a.csv", "first,second", "3A,K"), tmp_path / "run" / name
    paiju.solve_file(path, out=edited.parent)
    edited.write_text(text := edited.read_text().replace("rue", "rue "))
    with pytest.raises(paiju.InputError, match="not as this run left it"):
        paiju.solve_file(path, out=edited.parent)
    assert edited.read_text() == text


def test_names_and_cards_stay_text_in_the_csv(tmp_path):
    path = tmp_path / "a.jsonl"
    names = ["=1+1", "007", 'a,"b"\nc', "残局"]
    written(path, *(json.dumps({"name": name, "hands": ["55", "K"]}) for name in names))
    paiju.solve_file(path, game="doudizhu", out=tmp_path / "out.csv")
    rows = rows_in(tmp_path, "out.csv")
    assert [row["name"] for row in rows] == ["'=1+1", "'007", 'a,"b" c', "残局"]
    assert (rows[0]["winning_moves"], rows[0]["wins"], rows[0]["score"]) == ("'55", "True", "1")
    with pytest.raises(paiju.InputError, match="exists already"):
        paiju.solve_file(path, game="doudizhu", out=tmp_path / "out.csv")


def test_an_import_keeps_every_column_that_is_part_of_a_puzzle(tmp_path):
    path = written(tmp_path / "a.csv", "first,second,last,ban", "3A,K,2,", "3335,2,,triple triple_single")
    paiju.import_games(path, out=tmp_path / "files")
    assert (
        verdicts(paiju.solve_file(tmp_path / "files")) == verdicts(paiju.solve_file(path)) == [False, False]
    )


def test_test_cases_are_read_as_they_are():
    result = paiju.solve_file(HERE / "cases" / "doudizhu-endgames.jsonl", verdict_only=True)
    known = cases("doudizhu-endgames.jsonl")
    assert [(each.name, each.wins) for each in result.positions] == [
        (each["id"], each["expect"]["wins"]) for each in known
    ]


@pytest.mark.parametrize(
    ("lines", "encoding"),
    [
        (
            [
                "My puzzles",
                "",
                "First;Second;Last;Ban",
                "9AA;577TTQQ2;5;",
                "# hard",
                "3335;2;;triple triple_single",
            ],
            "utf-16",
        ),
        (["先手，后手，上一手，禁用牌型", "9AA，577TTQQ2，5", "3335，2，，triple triple_single"], "gbk"),
        (["| hand_0 | hand_1 | turn |", "|---|---|---|", "| K | 3A | 1 |", "| K | 34 | 1 |"], "utf-8"),
        (['[{"hands": ["3A", "K"]},', '{"game": "doudizhu", "hands": ["34", "K"]}]'], "utf-8-sig"),
        (['{"op": "solve", "hands": "3A K", "jobs": 2}', "// next", '{"hands": "34 K",}'], "utf-8"),
    ],
)
def test_other_forms_of_a_list(lines, encoding, tmp_path):
    path = written(tmp_path / "list", *lines, encoding=encoding)
    (packed := tmp_path / "list.gz").write_bytes(gzip.compress(path.read_bytes()))
    assert [verdicts(paiju.solve_file(each, game="doudizhu")) for each in (path, packed)] == [
        [True, False]
    ] * 2


def test_a_deal_is_solved_from_its_first_play(tmp_path):
    hands = [*DEAL.split(","), THIRD]
    record = paiju.Record("doudizhu", options=NO_BIDDING, cards={"hands": hands})
    alone = paiju.solve(record, verdict_only=True)
    table = written(tmp_path / "deals.csv", "hand_1,hand_2,hand_3", ",".join(hands))
    listed = written(tmp_path / "deals.json", json.dumps({"game": "doudizhu", "deals": [{"hands": hands}]}))
    for path, game in ((table, "doudizhu"), (listed, None)):
        (solved,) = paiju.solve_file(path, game=game, verdict_only=True).positions
        assert (solved.position, solved.wins) == (alone.position, True) and len(
            solved.position["hands"][0]
        ) == 20


@pytest.mark.parametrize("name", ["doudizhu", "shengji", "mahjong-mcr"])
def test_a_finished_game_stands_for_its_first_play(name, tmp_path):
    record = played_record(name, "rule", deal=1)
    record.save(tmp_path / "game.json")
    (solved,) = paiju.solve_file(tmp_path, nodes=1).positions
    assert (solved.name, solved.wins) == ("game", None)
    while record.state != solved.position and record.turns:
        record.undo()
    assert paiju.solve(record, nodes=1).position == solved.position
    if record.turns:
        record.undo()
        with pytest.raises(paiju.InputError, match="not begun"):
            paiju.solve(record)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["first,second", "3A,K", "3A,K?"], "line 3: "),
        (["first,second", "3A,"], "line 2: the hand of seat 1 is empty"),
        (["first,second", "3A,K,true"], "line 2: there are more cells"),
        (["first,second,first_wins", "3A,K,perhaps"], "line 2: wins must be true or false"),
        (["first,second,lasst", "3A,K,5"], "Did you mean 'last'"),
        (["AA,K", "first,second", "3A,K"], "above line 2"),
        (["first,second"], "no position"),
        (["3A,K"], "must name the columns"),
        (["hand_1,hand_2,turn", "3A,K,1"], "counts its seats from 0"),
        (
            ["hand_0,hand_1,hand_2", f"{DEAL},{THIRD[1:]}", f"{DEAL},{THIRD}"],
            "line 2: the hand of seat 2 has 16",
        ),
        (['{"hands": ["3A", "K"', '{"hands": ["3A", "K"]}'], "line 1: not valid JSON"),
        (['{"hands": ["3A", "K"]}', '{"hands": ["3A", "K"], "lats": 5}'], "line 2: unknown field"),
        (['{"hands": ["3A", "K"]}', '{"game": "paoyao", "hands": []}'], "line 2: it is for the game paoyao"),
        (['[{"hands": ["3A", "K"]}, 7]'], "position 2: each field"),
    ],
)
def test_a_bad_row_gets_one_line_and_nothing_is_written(run, tmp_path, lines, message):
    written(tmp_path / "list.txt", *lines)
    refusal = run("solve doudizhu --file list.txt --out run", 2)
    assert message in refusal and refusal.startswith("paiju: list.txt: ") and refusal.count("\n") == 1
    assert not (tmp_path / "run").exists()


def test_the_command_prints_a_table_or_one_position(run, tmp_path):
    written(
        tmp_path / "a.csv", "name,first,second,first_wins", "one,3A,K,yes", "two,34,K,yes", f"three,{HARD},"
    )
    printed = run("solve a.csv --nodes 100")
    assert "1 won, 1 lost, 1 unknown" in printed and "the file gives: number 2." in printed
    assert json.loads(run("solve a.csv --nodes 100 --json"))["unexpected"] == [2]
    assert json.loads(run("solve a.csv --game 1 --jobs 2 --json"))["winning_moves"] == ["A"]
    assert "no meaning" in run("solve doudizhu --hands 3A K --out run", 2)
    assert "--file" in run(f"solve {written(tmp_path / 'b.csv', 'hand_0,hand_1', '3A,K')}", 2)
    assert "必败" in run("solve a.csv --nodes 100 --lang zh")


def test_jobs_reach_the_solver_of_one_position(run, monkeypatch):
    from paiju.solver import solver

    asked, solve = [], solver.solve
    monkeypatch.setattr(solver, "solve", lambda *terms: asked.append(terms[-1]) or solve(*terms))
    for flags in ("", "--jobs 3 --graph proof.graphml"):
        run(f"solve doudizhu --hands 3A K {flags}")
    assert asked == [1, 3]
