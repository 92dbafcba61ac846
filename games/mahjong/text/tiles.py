"""Tiles as text. `123m456p` is written, and `ESWN`, Botzone's codes, Chinese and pictures are read too."""

import re
from collections.abc import Iterable
from itertools import groupby

from paiju.games.errors import InputError, quote
from paiju.games.mahjong.basics.tiles import (
    BAMBOO,
    CHARACTERS,
    COPIES,
    DOTS,
    EAST,
    FLOWER,
    GREEN,
    HONOUR_SUIT,
    KINDS,
    NORTH,
    NOTHING,
    RANKS,
    RED,
    SOUTH,
    WEST,
    WHITE,
    Kinds,
    Tiles,
    count_of,
    has,
    with_tile,
)
from paiju.games.mahjong.options import WIND_NAMES, WIND_WORDS
from paiju.games.text.card_words import any_of
from paiju.games.text.messages import Message, _, spelt, term
from paiju.games.text.notices import notify
from paiju.games.text.values import normalise_name, read_name, tidy

LETTERS, FLOWER_LETTER = "mpsz", "f"
_LONGEST = 2000
_RED_FIVE = 5

_SUIT_NAMES = {CHARACTERS: "mw万萬", DOTS: "p筒饼餅", BAMBOO: "s条條索", HONOUR_SUIT: "z"}
_SUITS = {name: suit for suit, names in _SUIT_NAMES.items() for name in names}
_NUMERALS = ("123456789", "一二三四五六七八九", "壹贰叁肆伍陆柒捌玖")
_RANKS = {name: rank for names in _NUMERALS for rank, name in enumerate(names, 1)} | {"幺": 1, "0": 0}
_WORDS = {
    EAST: "东 東 东风 東風",
    SOUTH: "南 南风 南風",
    WEST: "西 西风 西風",
    NORTH: "北 北风 北風",
    WHITE: "白 白板",
    GREEN: "发 發 発 发财 發財",
    RED: "中 红中 紅中",
    BAMBOO * RANKS: "幺鸡 幺雞",
    FLOWER: f"{FLOWER_LETTER} 花 春 夏 秋 冬 梅 兰 竹 菊",
}
_SAID_SUITS, _SAID_HONOURS, _SAID_FLOWER = "万筒条", "东南西北白发中", "花"
SAID_WINDS = tuple(map(spelt, WIND_NAMES, _SAID_HONOURS))
_FIRST_PICTURE, _FLOWER_PICTURES = 0x1F000, 8
_PICTURED = (
    *(EAST, SOUTH, WEST, NORTH, RED, GREEN, WHITE),
    *(suit * RANKS + rank for suit in (CHARACTERS, BAMBOO, DOTS) for rank in range(RANKS)),
    *(FLOWER,) * _FLOWER_PICTURES,
)
_NAMED = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_NAMED |= {chr(_FIRST_PICTURE + place): kind for place, kind in enumerate(_PICTURED)}
_PICTURES = {kind: chr(_FIRST_PICTURE + place) for place, kind in enumerate(_PICTURED)}
_HONOUR_LETTERS = {"E": EAST, "S": SOUTH, "W": WEST, "N": NORTH, "C": RED, "F": GREEN, "P": WHITE}
_BOTZONE_KINDS = {
    **{
        letter: range(suit * RANKS, (suit + 1) * RANKS)
        for letter, suit in zip("WBT", (CHARACTERS, DOTS, BAMBOO), strict=True)
    },
    "F": (EAST, SOUTH, WEST, NORTH),
    "J": (RED, GREEN, WHITE),
    "H": (FLOWER,) * _FLOWER_PICTURES,
}

_RANK, _SUIT = f"[{''.join(_RANKS)}]", f"[{''.join(_SUITS)}]"
_RANKED = rf"(?P<ranks>{_RANK}(?:{_RANK}|[\s,])*+)(?P<suit>{_SUIT})"
_BOTZONE_WORD = re.compile(rf"(?<![a-z0-9])(?:[WBTJH][1-9]+|F[1-4]+)+(?![a-z0-9]|{_SUIT})", re.IGNORECASE)
# After ranks, S, P and W are suits.
_HONOUR_LETTER = re.compile(rf"(?i:{_RANK}(?:{_RANK}|[\s,])*+{_SUIT}?)|([{''.join(_HONOUR_LETTERS)}])")
_GAP = re.compile(r"[\s,、;/|.。+'\"-]*")
_GROUP = re.compile(rf"(?P<name>{any_of(_NAMED)})|{_RANKED}")
_SUIT_RUN = re.compile("[1-9]+[mps]|[1-7]+z")
_AS_WRITTEN = re.compile(f"(?:{_SUIT_RUN.pattern})+")
WRITTEN_PIECE = re.compile(f"{_SUIT_RUN.pattern}|{FLOWER_LETTER}")
"""What `write_row` writes for a run of one suit, or for a flower."""
_PRINTED_LIST = re.compile(r"[\[(]([^][()]*)[])]")
_DASHED_ENDS = re.compile(r"(?<![-\w])([1-9])([mps])-([1-9])\2(?![-\w])")


def check_length(name: str, text: str) -> None:
    if len(text) > _LONGEST:
        raise InputError(
            _(
                "{name} is longer than the limit of {longest:,} characters. Shorten it.",
                name=term(name),
                longest=_LONGEST,
            )
        )


def as_text(name: str, value: object) -> str:
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str | int) for item in items):
        raise InputError(
            _("{name} must be tiles, as in 123m456p11z, not {value}.", name=term(name), value=quote(value))
        )
    check_length(name, text := " ".join(map(str, items)))
    return tidy(text)


def without_outer_brackets(text: str) -> str:
    """A list as a program prints it."""
    return found[1] if (found := _PRINTED_LIST.fullmatch(text)) else text


def read_kinds(name: str, value: object, with_flowers: bool = False) -> list[int]:
    """The tiles in the order given, with any flowers. `with_flowers` says that an F is likely to be one."""
    return [kind for group in read_groups(name, value, with_flowers) for kind in group]


def read_groups(name: str, value: object, with_flowers: bool = False) -> list[list[int]]:
    """The tiles of each stretch that has no separator in it."""
    # Deal files have hands by the hundred thousand, nearly all as we write them.
    if isinstance(value, str) and len(value) <= _LONGEST and _AS_WRITTEN.fullmatch(value):
        return [
            [
                _SUITS[suit] * RANKS + int(rank) - 1
                for *ranks, suit in _SUIT_RUN.findall(value)
                for rank in ranks
            ]
        ]
    typed = without_outer_brackets(as_text(name, value))
    text, place = _without_letter_names(typed, with_flowers).lower(), 0
    if (ends := _DASHED_ENDS.search(text)) and int(ends[3]) > int(ends[1]) + 1:
        notify(_("{ends} was read as two tiles. Write a run in full, as in 123m.", ends=ends[0]))
    groups: list[list[int]] = []
    while (start := place + len(_GAP.match(text, place)[0])) < len(text):  # type: ignore[index]
        group = _GROUP.match(text, start)
        if group is None:
            raise _unreadable(name, text[start:])
        if start > place or not groups:
            groups.append([])
        groups[-1] += (
            [_NAMED[group["name"]]] if group["name"] else _ranked(name, group["ranks"], group["suit"])
        )
        place = group.end()
    return groups


def _without_letter_names(text: str, with_flowers: bool) -> str:
    """Pictures for Botzone's codes and for the honours' capitals, so that letter case no longer matters."""
    text = _BOTZONE_WORD.sub(lambda word: re.sub(r"(\D)(\d+)", _botzone_pictures, word[0].upper()), text)
    letters = set(_HONOUR_LETTER.findall(text)) - {""}
    if letters == {"F"} and with_flowers:
        notify(_("F was read as a flower. For the green dragon, write 6z."))
        return text
    return _HONOUR_LETTER.sub(
        lambda found: _PICTURES[_HONOUR_LETTERS[found[1]]] if found[1] else found[0], text
    )


def _botzone_pictures(found: re.Match[str]) -> str:
    kinds, numbers = _BOTZONE_KINDS[found[1]], list(map(int, found[2]))
    if max(numbers) > len(kinds):
        raise InputError(
            _(
                "{code} is no tile. Botzone's codes go up to {letter}{count}.",
                code=found[0],
                letter=found[1],
                count=len(kinds),
            )
        )
    return "".join(_PICTURES[kinds[number - 1]] for number in numbers)


def _unreadable(name: str, rest: str) -> InputError:
    if all(char in _RANKS or char.isspace() for char in rest):
        return InputError(
            _(
                "in {name}, {rest} has no suit. Add its letter: m, p, s or z.",
                name=term(name),
                rest=quote(rest),
            )
        )
    if rest[0] in "[]【】()":
        return InputError(
            _(
                "in {name}, the bracket at {rest} is not closed, or has no place there. Brackets stand "
                "around the melds of a hand, as in [123m].",
                name=term(name),
                rest=quote(rest),
            )
        )
    return InputError(
        _(
            "cannot read {rest} in {name}. Write tiles as 123m456p789s11z, or as 一万 二筒 东.",
            rest=quote(rest),
            name=term(name),
        )
    )


def _ranked(name: str, ranks: str, letter: str) -> list[int]:
    suit, numbers = _SUITS[letter], [_RANKS[char] for char in ranks if char in _RANKS]
    for number in numbers if suit == HONOUR_SUIT else ():
        if not 0 < number <= KINDS - EAST:
            raise InputError(
                _(
                    "in {name}, {number}z is no tile. The honours are 1z to 7z: 东南西北白发中.",
                    name=term(name),
                    number=number,
                )
            )
    return [suit * RANKS + (number or _RED_FIVE) - 1 for number in numbers]


def read_tile(name: str, value: object) -> int:
    kinds = read_kinds(name, value)
    if len(kinds) != 1 or kinds == [FLOWER]:
        raise InputError(
            _(
                "{name} must be one tile, such as 5m, and no flower; not {value}.",
                name=term(name),
                value=quote(value),
            )
        )
    return kinds[0]


def read_tiles(name: str, value: object) -> Tiles:
    return as_tiles(name, read_kinds(name, value))


def as_tiles(name: str, kinds: Iterable[int]) -> Tiles:
    tiles = NOTHING
    for kind in kinds:
        if kind == FLOWER:
            raise InputError(
                _(
                    "there is a flower in {name}. Flowers are laid out: give their number as flowers.",
                    name=term(name),
                )
            )
        if count_of(tiles, kind) == COPIES:
            raise InputError(
                _(
                    "there is a fifth {tile} in {name}, and a set has four. Take one out.",
                    tile=say_tile(kind),
                    name=term(name),
                )
            )
        tiles = with_tile(tiles, kind)
    return tiles


def read_wind(name: str, value: object) -> int:
    text = normalise_name(value)
    if _NAMED.get(text) in (EAST, SOUTH, WEST, NORTH):
        return _NAMED[text] - EAST
    if text in WIND_WORDS:
        return WIND_WORDS.index(text)
    return WIND_NAMES.index(read_name(_("value of {name}", name=term(name)), value, SAID_WINDS))


def listed(tiles: Tiles) -> list[int]:
    return [kind for kind in range(KINDS) for _copy in range(count_of(tiles, kind))]


def members(kinds: Kinds) -> list[int]:
    return [kind for kind in range(KINDS) if has(kinds, kind)]


def write_tile(kind: int) -> str:
    return write_row([kind])


def write_row(kinds: Iterable[int]) -> str:
    """Write tiles in the order given, as in 31m5p2m."""
    groups = groupby(map(int, kinds), lambda kind: None if kind == FLOWER else kind // RANKS)
    return "".join(
        FLOWER_LETTER * len(list(run))
        if suit is None
        else "".join(str(kind % RANKS + 1) for kind in run) + LETTERS[suit]
        for suit, run in groups
    )


def write_tiles(tiles: Tiles) -> str:
    return write_row(listed(tiles))


def write_kinds(kinds: Kinds) -> list[str]:
    return [write_tile(kind) for kind in members(kinds)]


def say_tiles(row: str) -> Message:
    """Tiles as `write_row` has written them, with the Chinese that players write: 一二三万东东."""
    return spelt(row, WRITTEN_PIECE.sub(lambda piece: _in_chinese(piece[0]), row))


def say_tile(kind: int) -> Message:
    return say_tiles(write_tile(kind))


def _in_chinese(piece: str) -> str:
    if piece == FLOWER_LETTER:
        return _SAID_FLOWER
    suit, places = _SUITS[piece[-1]], [int(rank) - 1 for rank in piece[:-1]]
    if suit == HONOUR_SUIT:
        return "".join(_SAID_HONOURS[place] for place in places)
    return "".join(_NUMERALS[1][place] for place in places) + _SAID_SUITS[suit]
