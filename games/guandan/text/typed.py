"""Plays as people type and speak them: with or without suits, and perhaps with a word for their type."""

import re
from collections import Counter
from dataclasses import dataclass

from paiju.games.climbing.text.cards import as_text
from paiju.games.climbing.text.spoken import spell_out
from paiju.games.errors import InputError, quote
from paiju.games.guandan.core.cards import RANK_LETTERS
from paiju.games.guandan.core.shapes import (
    BOMB4,
    FLUSH,
    FOUR_JOKERS,
    FULL_HOUSE,
    KINDS,
    PAIR,
    PLATE,
    STRAIGHT,
    TRIO,
    TUBE,
    kind_of,
    make_shape,
    shape_of,
    size_of,
)
from paiju.games.guandan.text.cards import wild_name
from paiju.games.guandan.text.readings import KIND_WORDS, body_ranks, in_places, spoken_kind
from paiju.games.kernel import Move
from paiju.games.text.card_words import any_of
from paiju.games.text.messages import _, term
from paiju.games.two_decks.names import RANKS, SUITS, Names, in_card_letters, read_names, unreadable

_WILD_WORDS = "逢人配|百搭|癞子|赖子|配|wild|[w*]"
_KIND_BY_WORD = {
    **{word: kind for kind, words in KIND_WORDS.items() for word in words},
    **{
        KINDS[kind].name.replace("_", gap): spoken_kind(make_shape(kind, 0))
        for kind in range(1, FOUR_JOKERS + 1)
        for gap in "_ "
    },
    "bomb": BOMB4,
    "flush": FLUSH,
    "同花": FLUSH,
    "four jokers": FOUR_JOKERS,
}
_KIND_WORD = re.compile(f"(?P<word>{any_of(_KIND_BY_WORD)}):?", re.IGNORECASE)
_BOMB_SIZE = "(?i:bomb)(?P<english>10|[4-9]):?|(?P<chinese>10|[4-9四五六七八九十])[张个头]?炸弹?"
_SIZED_BOMB = re.compile(
    rf"^\s*(?:{_BOMB_SIZE})(?![弹\s]*$)(?P<cards>(?![\s加+]*(?:{_WILD_WORDS})+\s*$).+)", re.IGNORECASE
)
_NUMERALS = {numeral: size for size, numeral in enumerate("四五六七八九十", 4)}
_AS_SPOKEN = {STRAIGHT: "顺子", FLUSH: "顺子", TUBE: "连对", PLATE: "飞机", BOMB4: "炸"}
"""The words by which a play's cards may be given in short."""
_RUNS = (STRAIGHT, FLUSH, TUBE, PLATE)
_ALIKE = {PAIR: 2, TRIO: 3}
_WILD = re.compile(rf"(?:(?P<two>两|兩|俩|双|一?对)|一)?[个张]?(?:{_WILD_WORDS})", re.IGNORECASE)
_SIMPLIFIED = str.maketrans("順對連鋼彈帶張飛機單個", "顺对连钢弹带张飞机单个")
_JOINING_WORDS = {"to": "到", "with": "带", "and": " ", "of": " "}
# After "of", an s makes a plural and is no spade.
_JOINING_WORD = re.compile(rf"\b({any_of(_JOINING_WORDS)})\b(?:(?<=of)\s+(10|\w)'?s$)?", re.IGNORECASE)
_LOW_ACE = re.compile(r"A\s*[-到至~〜]\s*[235]|[235]\s*[-到至~〜]\s*A")
_RANKS_FROM_ACE = RANKS[-1] + RANKS[:-1]
_GAPS = re.compile(r"""[\s,、;+/'"\[\]()。!.-]""")
_SUIT = re.compile(f"[{SUITS}]")
_SUIT_THEN_RUN = re.compile(rf"\s*([{SUITS}])\s*(\w\s*[-到至~〜]\s*\w)\s*")


@dataclass(frozen=True)
class TypedCards:
    named: Names
    bare: Counter[str]
    """The ranks that came without a suit."""
    wilds: int
    """Those that came as a word."""
    kind: int | None = None
    """As in KIND_WORDS, if a word named it."""
    trio: str = ""
    """The rank before a 带."""

    @property
    def size(self) -> int:
        return self.named.total() + self.bare.total() + self.wilds

    @property
    def ranks(self) -> Counter[str]:
        return self.bare + Counter(name[0] for name in self.named.elements())


def _without_suits(what: str, text: str, letters: str, kind: int | None) -> tuple[Names, Counter[str]]:
    if kind in _RUNS and (low := letters.strip()) in tuple(RANKS):
        start, body = (_RANKS_FROM_ACE + RANKS[-1]).index(low), KINDS[kind]
        return Names(), Counter((_RANKS_FROM_ACE + RANKS[-1])[start : start + body.length] * body.width)
    order = _RANKS_FROM_ACE if _LOW_ACE.search(letters) else RANKS
    word = _AS_SPOKEN.get(kind or 0, "") if letters.strip() else ""
    spoken = letters + word if kind == BOMB4 else word + letters
    ranks = Counter(_GAPS.sub("", spell_out(spoken, order, is_play=True)))
    for letter in ranks.keys() - RANK_LETTERS:
        raise unreadable(what, text, letter)
    return Names({joker: ranks.pop(joker) for joker in RANK_LETTERS[len(RANKS) :] if joker in ranks}), ranks


def _bomb_size(text: str) -> int | None:
    found = re.search(_BOMB_SIZE, text)
    return int(_NUMERALS.get(size := found["english"] or found["chinese"], size)) if found else None


def _spelt_bomb(found: re.Match[str]) -> str:
    """`五炸8` and `bomb5:8` as five 8s. With all its cards, the size must be theirs."""
    count, typed = _bomb_size(found[0]) or 0, read_typed(found[0], found["cards"])
    if typed.bare.total() == 1 and not typed.named:
        return "炸" + next(iter(typed.bare)) * (count - typed.wilds) + "配" * typed.wilds
    if typed.size != count:
        raise InputError(
            _(
                "{text} does not name the cards of a {kind}. Give all of them.",
                text=quote(found[0]),
                kind=term("bomb"),
            )
        )
    return "炸" + found["cards"]


def _joined(found: re.Match[str]) -> str:
    return _JOINING_WORDS[found[1].lower()] + (found[2] or "")


def with_wilds_named(text: str, wild: str) -> str:
    return _WILD.sub(lambda found: f" {wild} " * (2 if found["two"] else 1), text)


def read_typed(what: str, value: object) -> TypedCards:
    text = _JOINING_WORD.sub(_joined, as_text(what, value).translate(_SIMPLIFIED))
    text = _SIZED_BOMB.sub(_spelt_bomb, text)
    named_kind = _KIND_WORD.search(text)
    kind = named_kind and _KIND_BY_WORD[named_kind["word"].lower()]
    rest = _KIND_WORD.sub(" ", text, count=1).strip().removeprefix("出")
    wilds = sum(2 if found["two"] else 1 for found in _WILD.finditer(rest))
    letters = in_card_letters(what, _WILD.sub(" ", rest))
    if kind == FOUR_JOKERS and not letters.strip():
        letters = "BBRR"
    trio = re.sub(f"[^{RANKS}]", "", letters.partition("带")[0])[-1:] if "带" in letters else ""
    if run := _SUIT_THEN_RUN.fullmatch(letters):
        ranks = _without_suits(what, text, run[2], None)[1]
        return TypedCards(Names(rank + run[1] for rank in ranks.elements()), Counter(), wilds, kind)
    if _SUIT.search(letters):
        bare = Counter[str]()
        named = read_names(what, letters.replace("带", " "), bare)
    else:
        named, bare = _without_suits(what, text, letters.rstrip("带 ") if wilds else letters, kind)
    if kind in _ALIKE and (named + bare).total() == 1 and not wilds:
        named, bare = (Counter([*cards] * _ALIKE[kind]) for cards in (named, bare))
    return TypedCards(named, bare, wilds, kind, trio)


def fits_words(typed: TypedCards, move: Move, level: int) -> bool:
    """Whether a reading agrees with the type and the trio that were named beside its cards."""
    shape = shape_of(move)
    is_that_trio = kind_of(shape) == FULL_HOUSE and body_ranks(shape, level)[0] == typed.trio
    return typed.kind in (None, spoken_kind(shape)) and (
        is_that_trio or not typed.trio or typed.size != size_of(FULL_HOUSE)
    )


def fits_meaning(what: str, meant: str, move: Move, level: int) -> bool:
    """Whether a reading is that after an `=`: a type, its rank, or all the cards that the play stands for."""
    shape, text = shape_of(move), meant.translate(_SIMPLIFIED)
    named_kind = _KIND_WORD.search(text)
    if named_kind and _KIND_BY_WORD[named_kind["word"].lower()] != spoken_kind(shape):
        return False
    if _bomb_size(text) not in (None, size_of(kind_of(shape))):
        return False
    typed = read_typed(what, _KIND_WORD.sub(" ", re.sub(_BOMB_SIZE, " ", text), count=1))
    if typed.size <= 1:
        return not typed.wilds and set(typed.ranks) <= set(body_ranks(shape, level)[:1])
    if kind_of(shape) in (STRAIGHT, FLUSH) and not named_kind:
        is_flush = not typed.bare and len({name[1:] for name in typed.named}) == 1
        if is_flush != (kind_of(shape) == FLUSH) and not typed.bare:
            return False
    return _has_ranks(typed, move, level)


def _has_ranks(typed: TypedCards, move: Move, level: int) -> bool:
    places = in_places(move, level)
    if typed.ranks == Counter(rank for _name, rank in places):
        return True
    # Two wilds as the pair of a full house may stand for any pair.
    trio, pair = places[: _ALIKE[TRIO]], places[_ALIKE[TRIO] :]
    is_wild_pair = kind_of(shape_of(move)) == FULL_HOUSE and {name for name, _rank in pair} == {
        wild_name(level)
    }
    return (
        is_wild_pair
        and typed.ranks.keys() <= set(RANKS)
        and typed.ranks[trio[0][1]] == len(trio)
        and sorted(typed.ranks.values()) == [len(pair), len(trio)]
    )
