"""The ways in which notes name a seat: by number, by role, from the writer's own, or by a player's name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paiju.games.text.values import tidy

NUMBER, OWN, ROLE = range(3)
"""What a seat is counted from: seat 0, the writer's, or that of the landlord, banker or dealer."""

_OWN_WORDS = ("我", "自己", "本家", "me", "i", "myself")
_ROLE_WORDS = ("地主", "庄家", "莊家", "庄", "landlord", "banker", "dealer")
_STEPS = {"下家": 1, "next": 1, "对家": 2, "對家": 2, "opposite": 2, "partner": 2, "上家": -1, "previous": -1}
_FROM_ROLE = {
    **{name + end: place for place, name in enumerate("东南西北") for end in ("", "家")},
    **{name: place for place, name in enumerate(("east", "south", "west", "north"))},
    **{
        stem + mark: place
        for stem in ("农民", "農民", "peasant")
        for marks in ("甲乙丙", "123", "abc", "一二三")
        for place, mark in enumerate(marks, 1)
    },
}
_NUMBERED = re.compile(r"(?:seat|座位|玩家)?(\d)(?:号位?|號位?)?")


class SeatName(NamedTuple):
    origin: int
    steps: int


def plain(label: str) -> str:
    return re.sub(r"[\s_]|的|'s", "", tidy(label).lower())


def read_seat_name(label: str, players: Sequence[str]) -> SeatName | None:
    """`players` are the names that the notes give, from seat 0."""
    word = plain(label)
    if word in players:
        return SeatName(NUMBER, players.index(word))
    if numbered := _NUMBERED.fullmatch(word):
        return SeatName(NUMBER, int(numbered[1]))
    if word in _FROM_ROLE:
        return SeatName(ROLE, _FROM_ROLE[word])
    for origin, stems in ((OWN, (*_OWN_WORDS, "")), (ROLE, _ROLE_WORDS)):
        for stem in stems:
            if word and word.startswith(stem) and (rest := word.removeprefix(stem)) in ("", *_STEPS):
                return SeatName(origin, _STEPS.get(rest, 0))
    return None
