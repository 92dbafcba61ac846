"""A program that was written against the release must keep working: an addition passes, a removal fails."""

import copy
import json
from dataclasses import dataclass

import pytest

import paiju

from release import interface

RELEASED = json.loads(interface.PINNED.read_text("utf-8"))
GONE = object()


def test_all_that_the_release_offered_is_still_there():
    assert list(interface.breaks(RELEASED, interface.describe())) == []


def test_a_name_that_is_taken_out_of_the_package_is_missed(monkeypatch):
    monkeypatch.setattr(paiju, "__all__", [name for name in paiju.__all__ if name != "proof"])
    monkeypatch.delattr(paiju.Record, "undo")
    now = dict(interface.python_api())
    assert {"paiju.proof", "class Record.undo"}.isdisjoint(now) and "paiju.solve" in now


def unexported_classes():
    return [
        name
        for name, cls in interface.reachable_classes().items()
        if cls not in (interface.exported() | interface.classes_of_extras()).values()
    ]


def test_every_type_that_a_caller_can_be_given_is_exported():
    assert unexported_classes() == []


def test_a_type_that_is_nested_in_a_result_is_found(monkeypatch):
    class Inner:
        __module__ = "paiju"

    @dataclass
    class Outer:
        parts: dict[str, list[Inner]] | None

    monkeypatch.setattr(paiju, "Outer", Outer, raising=False)
    monkeypatch.setattr(paiju, "__all__", [*paiju.__all__, "Outer"])
    assert unexported_classes() == ["Inner"]


def doctored(path, change):
    snapshot = part = copy.deepcopy(RELEASED)
    *parents, key = path.split(" > ")
    for parent in parents:
        part = part[parent]
    if change is GONE:
        del part[key]
    else:
        part[key] = change(part[key]) if callable(change) else change
    assert snapshot != RELEASED
    return snapshot


def plus(name):
    return lambda names: [*names, name]


def minus(name):
    return lambda names: [each for each in names if each != name]


@pytest.mark.parametrize(
    ("path", "change"),
    [
        ("paiju.analyse", GONE),
        ("paiju.mahjong.waits", GONE),
        ("paiju.Match", GONE),
        ("paiju.analyse > keywords", minus("nodes")),
        ("paiju.analyse > variadic", []),
        ("paiju.analyse > required", plus("language")),
        ("paiju.analyse > defaults > seed", "1"),
        ("paiju.analyse > returns", ["Review"]),
        ("paiju.tune > positional", ["strategy", "game", "params"]),
        ("paiju.tune > positional", minus("params")),
        ("class Record.undo", GONE),
        ("class Record.turns > is_property", GONE),
        ("class Placing > fields > boards", GONE),
        ("class Solution > fields > nodes", "str"),
        ("class InputError > caught_as", minus("ValueError")),
        ("command paiju botzone", GONE),
        ("command paiju solve", minus("--table-mb")),
        ("format swiss", minus("banding")),
        ("doudizhu option kickers > choices", minus("loose")),
        ("doudizhu option kickers > default", "loose"),
        ("shengji option must_play > default", plus("K")),
        ("doudizhu preset douzero > kickers > default", "strict"),
        ("mahjong-mcr option minimum > range", [1, 2]),
        ("paoyao position fields > first_out", GONE),
        ("paoyao position fields > points", []),
        ("shengji notes fields", minus("kitty")),
        ("shengji deal fields", minus("level")),
        ("mahjong-wuhan score fields", minus("indicator")),
        ("shengji strategy always_beat", GONE),
        ("doudizhu strategy rule > danger_cards", GONE),
        ("doudizhu strategy mcts > nodes > range", lambda ends: [ends[0], ends[1] - 1]),
        ("doudizhu strategy net > objective > names > win", 1),
        ("shengji engine operations", minus("throw")),
        ("shengji operation follow", minus("lead")),
        ("refusal codes", minus("must_lead")),
    ],
)
def test_a_removal_or_an_incompatible_change_is_named(path, change):
    (found,) = interface.breaks(RELEASED, doctored(path, change))
    assert found.startswith(path)


@pytest.mark.parametrize(
    ("path", "change"),
    [
        ("paiju.new_function", {}),
        ("paiju.analyse > keywords", plus("language")),
        ("paiju.tune > positional", plus("options")),
        ("paiju.tune > required", minus("strategy")),
        ("class Solution > fields > depth", "int"),
        ("command paiju solve", plus("--jobs")),
        ("doudizhu option kickers > choices", lambda choices: ["none", *choices]),
        ("doudizhu strategy mcts > nodes > range", lambda ends: [ends[0] - 1, ends[1] + 1]),
        ("refusal codes", plus("too_late")),
    ],
)
def test_an_addition_passes(path, change):
    assert not list(interface.breaks(RELEASED, doctored(path, change)))
