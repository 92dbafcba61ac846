"""How command lines are taken apart. No command runs here."""

import shlex
from dataclasses import replace
from threading import Event

import pytest

from paiju.cli.commands import COMMANDS
from paiju.cli.parser import dispatch
from paiju.cli.process import invoke


def parsed(line):
    calls = []

    def record(stop, *words, **flags):
        calls.append((" ".join(words), flags))

    args = shlex.split(line)
    record.__name__ = args[0]
    dispatch([replace(each, run=record) for each in COMMANDS if each.name == args[0]], args, Event())
    return calls[0]


@pytest.mark.parametrize(
    ("line", "words", "flags"),
    [
        ("solve --hands 3 4 DouDiZhu", "DouDiZhu", {"hands": ["3", "4"]}),
        ("solve --hands=3 - 4 a.JSON --hands 5", "a.JSON", {"hands": ["3", "-", "4", "5"]}),
        ("solve --play doudizhu --graph a --graph=b", "doudizhu", {"play": True, "graph": ["a", "b"]}),
        ("analyse --hand 9 --hand=3 4 5 doudizhu", "doudizhu", {"hand": "3 4 5"}),
        ("analyse --jobs -1 notes.txt --points -5", "notes.txt", {"jobs": "-1", "points": ["-5"]}),
        ("analyse doudizhu --last '' --json", "doudizhu", {"last": "", "as_json": True}),
        ("score --black mahjong-qiqihar", "mahjong-qiqihar", {"black": "true"}),
        (
            "score x --black off --self-drawn --kong-win=no",
            "x",
            {"black": "off", "self_drawn": "true", "kong_win": "no"},
        ),
        ("tournament --sprt doudizhu new old", "doudizhu new old", {"sprt": "on"}),
        ("tournament doudizhu --sprt=off new old", "doudizhu new old", {"sprt": "off"}),
        ("tournament doudizhu --sprt -5,5 new old", "doudizhu new old", {"sprt": "-5,5"}),
        ("tournament x --seed 2 new --sprt -5 elo1=5 old", "x new old", {"seed": "2", "sprt": "-5,elo1=5"}),
        ("tournament x --deals 1 --deals 2 -- -new old", "x -new old", {"deals": "2"}),
    ],
)
def test_flags_take_their_own_words_and_leave_the_others_in_order(line, words, flags):
    assert parsed(line) == (words, flags)


@pytest.mark.parametrize("example", [example for each in COMMANDS for example in each.examples])
def test_the_examples_in_the_help_can_be_read(example):
    line = example.partition(" <<< ")[0]
    assert len(parsed(line)[1]) == len({word for word in line.split() if word.startswith("--")})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "Commands:"),
        ("slove", "Did you mean 'solve'"),
        ("solve doudizhu --hand 3", "Did you mean '--hands'"),
        ("solve doudizhu -x", "no such option: -x"),
        ("solve --hands 3 4", "GAME|FILE is missing"),
        ("solve doudizhu 3 4", "'3' is an argument too many"),
        ("solve doudizhu --hands", "--hands option requires"),
        ("solve doudizhu --hands --json", "--hands needs a value"),
        ("games --json=yes", "does not take a value"),
    ],
)
def test_a_wrong_command_line_gets_status_two(line, message, capsys):
    assert invoke(line.split(), Event()) == 2
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out
