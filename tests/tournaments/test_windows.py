"""What differs on Windows, as far as another system can show it."""

import sys
from pathlib import Path

import pytest

import paiju
from paiju.games.text import files
from paiju.tournaments.bots import commands
from paiju.tournaments.bots.programs import read_program

from support import stored_bytes

pytestmark = pytest.mark.usefixtures("no_plots")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r'"C:\Program Files\nodejs\node.exe" bot.js', [r"C:\Program Files\nodejs\node.exe", "bot.js"]),
        (r"python 'D:\我的 bots\new.py' #1", ["python", r"D:\我的 bots\new.py", "#1"]),
        (r'.\bot --book="my books\" ""', [r".\bot", "--book=my books\\", ""]),
        (r"C:\O'Brien\bot.exe C:\O'Brien\book", [r"C:\O'Brien\bot.exe", r"C:\O'Brien\book"]),
        (r"""\\server\bot "a 'b' c" """, [r"\\server\bot", "a 'b' c"]),
    ],
)
def test_a_command_loses_its_quotes_and_keeps_its_backslashes(command, words):
    assert commands.split_words(command, is_windows=True) == words


@pytest.mark.parametrize("typed", ['"./my bots/bot"', "'my bots/bot.exe' --fast", "my bots/bot"])
@pytest.mark.parametrize("kind", ["cmd", "botzone"])
def test_a_program_is_found_without_its_suffix_and_so_has_a_fingerprint(kind, typed, tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "IS_WINDOWS", True)
    (folder := tmp_path.resolve() / "my bots").mkdir()
    for name in ("bot", "bot.exe"):
        (folder / name).touch()
    program, _ = read_program(f"{kind}:{typed}", tmp_path)
    assert [Path(program.command(keep=False)[0])] == program.named_files() == [folder / "bot.exe"]


@pytest.mark.parametrize("name", ["games.csv", "standings.csv"])
def test_a_file_that_excel_has_open_is_waited_for_and_then_named(name, tmp_path, monkeypatch):
    def play(folder, deals):
        paiju.tournament("doudizhu", ["rule", "random"], deals=deals, out=tmp_path / folder)
        return stored_bytes(tmp_path / folder)

    def locked(call, is_write):
        def attempt(path, *args, **more):
            if is_write(path, *args) and next(lock, None):
                raise PermissionError(13, "Permission denied")
            return call(path, *args, **more)

        return attempt

    play("event", 1)
    monkeypatch.setattr(files, "_RETRY_SECONDS", (0, 0, 0))
    monkeypatch.setattr(
        Path, "open", locked(Path.open, lambda path, *mode: (path.name, *mode) == (name, "ab"))
    )
    monkeypatch.setattr(Path, "replace", locked(Path.replace, lambda _, target: target.name == name))
    lock = iter([True] * 4)
    with pytest.raises(paiju.InputError, match=rf"{name}.*Excel, close it.*run the same command again"):
        play("event", 2)
    lock = iter([True] * 3)
    assert play("event", 2) == play("whole", 2)
    assert not list(tmp_path.rglob("*.part"))


@pytest.mark.skipif(sys.platform == "win32", reason="there the whole path has a limit")
def test_the_longest_name_is_written_and_a_longer_one_is_refused(tmp_path):
    paiju.Record("doudizhu").save(tmp_path / f"{'x' * 250}.json")
    name = tmp_path / ("x" * 300)
    for write in (
        lambda: paiju.Record("doudizhu").save(name),
        lambda: paiju.tournament("doudizhu", ["rule", "random"], out=name),
        lambda: paiju.tune("doudizhu", "rule", ["w_two"], out=f"{name}.json"),
        lambda: paiju.train("doudizhu", out=name),
        lambda: paiju.proof("doudizhu", hands=["3", "4"], files=[f"{name}.graphml"]),
    ):
        with pytest.raises(paiju.InputError, match="Choose a shorter name"):
            write()
