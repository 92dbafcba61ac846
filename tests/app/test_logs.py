import gzip
import json
import pickle
from pathlib import Path

import pytest

import paiju

from support import played_record

NOTES = "斗地主\n我是地主下家\n手牌：3456778TJJQKKA22B\n底牌：49R\n地主：对5\n我：对2\n我：小王\n"
EXPORTS = [
    ("doudizhu", "botzone2", "botzone"),
    ("doudizhu", "botzone", "botzone"),
    ("doudizhu", "rlcard", "rlcard-showdown"),
    ("mahjong-mcr", "botzone", "botzone"),
]


def botzone_lines(deals):
    records = (played_record("doudizhu", "rule", deal, {"preset": "botzone2"}) for deal in range(deals))
    return [json.dumps(paiju.export_game(record, format="botzone")) for record in records]


def imported(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return paiju.import_games(path, out=path.parent / "records")


def plays(record):
    return [(turn.seat, turn.move) for turn in record.turns if turn.move != "pass"]


@pytest.mark.parametrize(("game", "preset", "format"), EXPORTS)
@pytest.mark.parametrize("deal", range(3))
def test_export_and_import_give_the_same_game(tmp_path, game, preset, format, deal):
    record = played_record(game, "rule", deal, {"preset": preset})
    (path,) = imported(tmp_path / "log.json", json.dumps(paiju.export_game(record, format=format))).records
    back = paiju.Record.load(path)
    assert [move for _seat, move in plays(back)] == [move for _seat, move in plays(record)]
    assert sorted(back.payoffs) == sorted(record.payoffs)


def test_a_packed_file_gives_the_same_records(tmp_path):
    text = "\n".join(botzone_lines(3))
    (tmp_path / "packed").mkdir()
    plain = imported(tmp_path / "log.jsonl", text).records
    packed = imported(tmp_path / "packed/log.jsonl.gz", gzip.compress(text.encode())).records
    assert len(plain) == 3
    assert [Path(each).read_bytes() for each in packed] == [Path(each).read_bytes() for each in plain]


def test_a_cut_game_is_reported_and_the_rest_go_on(tmp_path):
    first, second, third = botzone_lines(3)
    result = imported(tmp_path / "log.jsonl", "\n".join([first, second[: len(second) // 2], third]))
    assert (len(result.records), [each.game for each in result.refused]) == (2, [2])
    assert "Botzone" in result.refused[0].error


def test_a_pickle_that_names_a_global_is_refused(tmp_path):
    with pytest.raises(paiju.InputError, match="could run code"):
        imported(tmp_path / "deals.pkl", pickle.dumps([print]))


def test_an_unknown_file_is_told_what_was_tried(tmp_path):
    with pytest.raises(paiju.InputError, match=r"tried.*IJCAI"):
        imported(tmp_path / "other.txt", "nothing to see here")


@pytest.mark.parametrize(
    "content",
    [
        NOTES.encode(),
        NOTES.replace("\n", "\r\n").encode("gbk"),
        NOTES.encode("utf-16"),
        NOTES.replace("地主：", "上家：").encode(),
        NOTES.replace("地主：", "地主出").replace("我：", "我打了").replace("\n", "。\n").encode(),
        NOTES.replace("我是地主下家", "玩家：老张 我 小李").replace("地主：", "老张：").encode(),
        b"doudizhu\nseat: 1\nhand: 3456778TJJQKKA22B\nbottom: 49R\n0:55\n1:22\n2:pass\n0:pass\n1:B\n",
    ],
)
def test_notes_are_reviewed_as_the_same_fields_would_be(run, content):
    Path("notes.txt").write_bytes(content)
    fields = "doudizhu --seat 1 --hand 3456778TJJQKKA22B --bottom 49R --history 55 22 pass pass B"
    noted, typed = (json.loads(run(f"review {each} --nodes 2000 --json")) for each in ("notes.txt", fields))
    assert len(noted["decisions"]) == 2
    assert noted["decisions"] == typed["decisions"]


def test_a_line_of_notes_that_is_not_understood_is_not_skipped(run):
    Path("notes.txt").write_text(NOTES + "老王：对3\n", encoding="utf-8")
    assert "line 8" in run("review notes.txt", status=2)


def test_a_single_digit_after_a_seat_is_a_card(run):
    start = NOTES.partition("地主：")[0]
    Path("notes.txt").write_text(start + "地主 3\n我 4\n地主 K\n我 A\n", encoding="utf-8")
    decisions = json.loads(run("review notes.txt --nodes 500 --json"))["decisions"]
    assert [each["move"] for each in decisions] == ["4", "A"]


@pytest.mark.parametrize(("line", "words"), [("我是地主上家", "contradict"), ("我是农民", "which seat")])
def test_a_doubtful_seat_is_refused(run, line, words):
    Path("notes.txt").write_text(NOTES.replace("手牌", line + "\n手牌"), encoding="utf-8")
    assert words in run("review notes.txt", status=2)
