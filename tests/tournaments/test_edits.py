"""A stored file that somebody has edited is never trusted, and never written over."""

import json
import random
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest

import paiju
from paiju.tournaments.storage import journal

from support import HERE, NO_BIDDING, OPENING, bot, stored_bytes

pytestmark = pytest.mark.usefixtures("no_plots")
STORED = HERE / "stored"
PLAYERS = ["rule", "random"]
JUNK = (
    b"999",
    b"-1",
    b"0",
    b"2.5",
    b"9" * 19,
    b"-9223372036854775808",
    b"1e999",
    b"null",
    b"[]",
    b"{}",
    b'"x"',
    b"",
)


def edited(data, rng):
    """With one change of a kind that a person, an editor or a disk makes."""
    lines, place = data.splitlines(keepends=True), rng.randrange(len(data))
    line = rng.randrange(len(lines))
    word = rng.choice([*re.finditer(rb'-?[\d.]+|"[^"\n]*"|\w+', data)])
    changes = [
        data[: word.start()] + rng.choice(JUNK) + data[word.end() :],
        data[: word.start()] + word[0].translate(bytes.maketrans(b"012345", b"124567")) + data[word.end() :],
        data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :],
        b"".join(lines[:line] + lines[line + 1 :]),
        b"".join(lines[: line + 1] + lines[line:]),
        data.replace(b"\n", rng.choice([b"\r", b"\r\n", b",mine\n"])),
        data + rng.choice([b"mine", b"mine\n"]),
    ]
    return rng.choices(changes, [4, 4, 2, 1, 1, 1, 1])[0]


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def event(out, **more):
    result = paiju.tournament(STORED / "event-2.toml", out=out, **more)
    return replace(result, seconds=0, stored_games=0, report=None)


def old_event(out):
    result = paiju.tournament(STORED / "event-1-forfeits.toml", out=out)
    return result.standings, result.swings, [(error.game, error.seat) for error in result.errors]


def tuning(out):
    result = paiju.tune("doudizhu", "rule", {"block_rank": [3, 11]}, deals=20, confirm_deals=2, out=out)
    return result.trials, result.best, result.gain_ci


def training(out):
    terms = {"start": STORED / "weights-1.npz", "settings": {"batch": 1}, "deals": 2}
    return paiju.train("doudizhu", out=out, games=1, **terms).games


@pytest.fixture
def known_bots(monkeypatch):
    """Meeting a bot starts a process, which would take most of the time."""
    from paiju.tournaments.bots import bot

    met, meet = {}, bot._meet
    monkeypatch.setattr(
        bot, "_meet", lambda key, *more: met.get(key) or met.setdefault(key, meet(key, *more))
    )


@pytest.mark.usefixtures("known_bots")
@pytest.mark.parametrize(
    ("sample", "run", "has_checksums", "edits"),
    [
        ("tournament-2", event, True, 60),
        ("tournament-1-forfeits", old_event, False, 40),
        ("tuning-1", tuning, True, 40),
        ("tuning-1", tuning, False, 40),
        ("training-1", training, True, 15),
        ("training-1", training, False, 15),
    ],
)
def test_a_folder_with_one_edit_gives_the_same_or_is_refused_and_left_alone(
    sample, run, has_checksums, edits, tmp_path
):
    whole = shutil.copytree(STORED / sample, tmp_path / "whole")
    right, rng, refusals = run(whole), random.Random(sample), 0
    source = whole if has_checksums else STORED / sample
    names = sorted(name for name, data in files_in(source).items() if data)
    for number in range(edits):
        folder, name = shutil.copytree(source, tmp_path / str(number)), rng.choice(names)
        (folder / name).write_bytes(data := edited((folder / name).read_bytes(), rng))
        # Without checksums these can only be checked for their shape, and are written anew from the rest.
        is_bookkeeping = re.search(r"crc|checksums" if has_checksums else r"(ment|ing)\.json|npz|param", name)
        before = files_in(folder)
        try:
            assert run(folder) == right, (number, name)
            is_cut_short = before[name] in files_in(source)[name]
            assert (folder / name).read_bytes() == data or is_bookkeeping or is_cut_short, (number, name)
        except paiju.InputError as error:
            refusals += 1
            assert "\n" not in str(error) and files_in(folder).items() >= before.items(), (number, name)
    assert refusals > edits / 3


@pytest.mark.parametrize("sample", ["tournament-2", "tournament-1-doudizhu"])
def test_a_game_from_a_folder_with_one_edit_is_the_same_or_is_refused(sample, tmp_path):
    rng, right = random.Random(sample), paiju.stored_game(STORED / sample, 6).payoffs
    folder, files = shutil.copytree(STORED / sample, tmp_path / "event"), files_in(STORED / sample)
    refusals = 0
    for _ in range(80):
        name = rng.choice(["tournament.json", "games.csv", "moves.jsonl", "deals.json"])
        (folder / name).write_bytes(edited(files[name], rng))
        try:
            assert paiju.stored_game(folder, 6).payoffs == right
        except paiju.InputError:
            refusals += 1
        (folder / name).write_bytes(files[name])
    assert 0 < refusals < 80


@pytest.mark.parametrize(
    ("name", "play"),
    [
        ("parameters-1.json", lambda path: paiju.tournament("doudizhu", [path, "rule"], deals=1)),
        (
            "weights-1.npz",
            lambda path: paiju.choose_move("doudizhu", strategy=f"net:weights={path}", **OPENING),
        ),
        ("deals-1.json", lambda path: paiju.tournament("doudizhu", PLAYERS, deal_file=path)),
        ("event-1-shengji.toml", lambda path: paiju.tournament(path, deals=2)),
    ],
)
def test_a_file_with_one_edit_is_played_or_refused_in_one_line(name, play, tmp_path):
    rng, refusals = random.Random(name), 0
    play(STORED / name)
    for number in range(40):
        path = tmp_path / f"{number}-{name}"
        path.write_bytes(data := edited((STORED / name).read_bytes(), rng))
        try:
            play(path)
        except paiju.InputError as error:
            refusals += 1
            assert "\n" not in str(error)
        assert path.read_bytes() == data
    assert refusals > 10


@pytest.mark.parametrize("has_checksums", [True, False])
@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("score_0", "999"),
        ("score_1", "4"),
        ("side_0", "99999999999"),
        ("won_2", "7"),
        ("forfeit", "2"),
        ("turns", "5"),
    ],
)
def test_an_edited_cell_is_refused_by_its_line(column, value, has_checksums, tmp_path):
    paiju.tournament("doudizhu", PLAYERS, deals=2, out=tmp_path)
    rows = [line.split(",") for line in (tmp_path / "games.csv").read_text().splitlines()]
    rows[8][rows[0].index(column)] = value
    (tmp_path / "games.csv").write_bytes("".join(",".join(row) + "\n" for row in rows).encode())
    if not has_checksums:
        (tmp_path / "games.crc").unlink()
    with pytest.raises(paiju.InputError, match=r"games\.csv is not as this run left it, from line 9"):
        paiju.tournament("doudizhu", PLAYERS, deals=2, out=tmp_path)


def test_a_side_out_of_range_is_refused_even_with_its_checksum(tmp_path):
    paiju.tournament("doudizhu", PLAYERS, deals=1, out=tmp_path)
    rows = re.sub(rb"random,\d,", b"random,99999999999,", (tmp_path / "games.csv").read_bytes())
    journal.Journal(tmp_path / "games.csv").add(rows)
    with pytest.raises(paiju.InputError, match="not as this run left it"):
        paiju.tournament("doudizhu", PLAYERS, deals=1, out=tmp_path)


def test_rows_that_a_spreadsheet_saved_are_kept_and_come_back_from_the_moves(tmp_path, monkeypatch):
    def play():
        terms = {"options": NO_BIDDING, "deals": 4, "jobs": 1, "out": tmp_path / "event"}
        return paiju.tournament("doudizhu", [bot("Flaky"), "rule"], **terms)

    assert play().forfeited_games
    rows, whole = tmp_path / "event" / "games.csv", stored_bytes(tmp_path / "event")
    rows.write_bytes(mine := whole["games.csv"].replace(b"\n", b",mine\r"))
    with pytest.raises(paiju.InputError, match="move it out of the folder"):
        play()
    assert paiju.stored_game(rows.parent, 3).turns and rows.read_bytes() == mine
    rows.unlink()
    monkeypatch.setattr("paiju.tournaments.bots.protocol.Dialogue.ask", None)
    play()
    assert stored_bytes(rows.parent) == whole


def test_an_edited_parameter_file_stops_tuning_until_it_is_renamed(tmp_path):
    right, path = tuning(tmp_path / "mine.json"), tmp_path / "mine.json"
    written = path.read_text()
    path.write_text(mine := written.replace('"bid_1": -1.0', '"bid_1": 2'))
    for _ in ("with checksums", "without"):
        with pytest.raises(paiju.InputError, match="rename it"):
            tuning(path)
        assert path.read_text() == mine
        (tmp_path / "mine.tuning" / "checksums.json").unlink(missing_ok=True)
    path.unlink()
    assert tuning(path) == right and path.read_text() == written


def test_a_file_that_is_edited_during_a_run_is_kept_too(tmp_path):
    paiju.tournament("doudizhu", PLAYERS, deals=1, out=tmp_path)
    table = tmp_path / "standings.csv"
    with pytest.raises(paiju.InputError, match=r"standings\.csv is not as"):
        paiju.tournament(
            "doudizhu", PLAYERS, deals=2, out=tmp_path, progress=lambda *_: table.write_text("mine")
        )
    assert table.read_text() == "mine"


@pytest.mark.parametrize(
    "change",
    [{"steps": -5}, {"steps": 1.5}, {"tally": 1.0}, {"arrays": np.float32(0)}, {"curve": '[{"games": "x"}]'}],
    ids=str,
)
def test_a_checkpoint_of_another_shape_is_refused(change, tmp_path):
    path = shutil.copytree(STORED / "training-1", tmp_path / "run") / "checkpoint.npz"
    with np.load(STORED / "training-1" / path.name) as stored:
        np.savez(path, **dict(stored) | change)
    with pytest.raises(paiju.InputError, match="--start"):
        training(path.parent)


def test_a_misspelt_key_of_a_parameter_file_is_not_passed_over(tmp_path):
    content = json.loads((STORED / "parameters-1.json").read_text())
    (tmp_path / "mine.json").write_text(json.dumps({"paramters": content.pop("parameters"), **content}))
    with pytest.raises(paiju.InputError, match="Did you mean 'parameters'"):
        paiju.tournament("doudizhu", [tmp_path / "mine.json", "rule"], deals=1)


def test_a_remark_may_be_spelt_like_a_key_that_is_there(tmp_path):
    content = json.loads((STORED / "parameters-1.json").read_text())
    (tmp_path / "mine.json").write_text(json.dumps({**content, "games": 1, "parameters_old": {}}))
    assert paiju.tournament("doudizhu", [tmp_path / "mine.json", "rule"], deals=1).deals == 1


def test_notes_in_the_first_column_of_an_old_table_of_trials_are_kept(tmp_path):
    tuning(tmp_path)
    (tmp_path / "checksums.json").unlink()
    table = tmp_path / "trials.csv"
    table.write_bytes(noted := table.read_bytes().replace(b"\n0,", b"\nbest,"))
    with pytest.raises(paiju.InputError, match=r"trials\.csv is not as"):
        tuning(tmp_path)
    assert table.read_bytes() == noted


def test_an_edited_last_row_without_its_line_end_is_not_taken_for_a_torn_one(tmp_path):
    paiju.tournament("doudizhu", PLAYERS, deals=2, out=tmp_path)
    rows = tmp_path / "games.csv"
    rows.write_bytes(changed := rows.read_bytes().rstrip(b"\n") + b"9")
    with pytest.raises(paiju.InputError, match=r"games\.csv is not as"):
        paiju.tournament("doudizhu", PLAYERS, deals=2, out=tmp_path)
    assert rows.read_bytes() == changed


def test_lost_deals_are_stored_again_only_if_the_games_were_on_them(tmp_path):
    def run(deal_file):
        return paiju.tournament("doudizhu", PLAYERS, deal_file=deal_file, out=tmp_path / "event")

    content = json.loads((STORED / "deals-1.json").read_text())
    turned = [{**deal, "hands": deal["hands"][::-1]} for deal in content["deals"]]
    (tmp_path / "other.json").write_text(json.dumps({**content, "deals": turned}))
    games, stored = run(STORED / "deals-1.json").games, tmp_path / "event" / "deals.json"
    stored.unlink()
    with pytest.raises(paiju.InputError, match="not played on these deals"):
        run(tmp_path / "other.json")
    assert not stored.exists()
    assert run(STORED / "deals-1.json").stored_games == games and stored.exists()


class Crash(BaseException):
    pass


@pytest.mark.parametrize(("sample", "run"), [(None, event), ("tuning-1", tuning)])
def test_a_crash_before_any_write_leaves_a_folder_that_resumes(sample, run, tmp_path, monkeypatch):
    from paiju.games.text import files

    def folder(name):
        return shutil.copytree(STORED / sample, tmp_path / name) if sample else tmp_path / name

    def change_file(path, change):
        if next(countdown, None) == 0:
            raise Crash
        return change()

    for module in (files, journal):
        monkeypatch.setattr(module, "change_file", change_file)
    countdown = iter(range(-1, -1000, -1))
    right = run(folder("whole"))
    for writes in range(-next(countdown) - 1):
        countdown, out = iter(range(writes, -1, -1)), folder(str(writes))
        with pytest.raises(Crash):
            run(out)
        assert run(out) == right and files_in(out) == files_in(tmp_path / "whole"), writes
