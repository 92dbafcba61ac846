"""Cards that programs spell alike and mean differently, such as `HJ`: the jack of hearts, or the big joker.

All the cards of a request are looked at together, since one field often shows how another is meant.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from paiju.games.text.card_words import (
    BIG_JOKER_WORD,
    SMALL_JOKER_WORD,
    SUIT_NAMES,
    SUIT_SIGNS,
    SUIT_WORDS,
    any_of,
    without_pictures,
)
from paiju.games.text.messages import _, spelt
from paiju.games.text.notices import notify
from paiju.games.text.values import Fields, tidy

RANK = "(?:10|[02-9TJQKA])"
WORD_START, WORD_END = "(?<![A-Za-z0-9])", "(?![A-Za-z0-9])"

_SIGN = f"(?:{any_of(chain(*SUIT_WORDS.values()))})"
_NAMES = re.compile(
    f"{WORD_START}(?:[BRLSHC]J)+(?:(?={RANK}{_SIGN})|{WORD_END}(?!{_SIGN}))|LJ", re.IGNORECASE
)
_BOTZONE_JOKERS = re.compile(f"{WORD_START}[Jj]o{WORD_END}")
_SEAT_LABEL = re.compile(r"\d\s*:")
_DEEPEST = 3
"""A history may be a list of tricks, each a list of plays, each a list of cards."""

_JOKERS = {"BJ": SMALL_JOKER_WORD, "LJ": SMALL_JOKER_WORD, "SJ": SMALL_JOKER_WORD}
_JOKERS |= {"CJ": BIG_JOKER_WORD, "HJ": BIG_JOKER_WORD, "RJ": BIG_JOKER_WORD}
_PARTNERS = {"HJ": "LJ", "CJ": "BJ", "SJ": "BJ"}
"""For a name that may be a jack, what the programs that mean a joker by it call the other joker."""
_IN_WORDS = {SMALL_JOKER_WORD: _("the small joker"), BIG_JOKER_WORD: _("the big joker")}


def _word_of(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{WORD_START}{pattern}{WORD_END}", re.IGNORECASE)


# Where suits do not matter a D may be the big joker, and so shows nothing.
_SUITS = {True: "[SHCD]", False: "[SHC]"}
_SUIT_FIRST = {key: _word_of(f"{suit}{RANK}(?:{RANK}|[SHCD]{RANK})*") for key, suit in _SUITS.items()}
_RANK_FIRST = {key: _word_of(f"(?:{RANK}D?)*{RANK}{suit}[A-Z0-9]*") for key, suit in _SUITS.items()}


@dataclass(frozen=True)
class Dialect:
    """What some texts show of the way in which their writer spells cards."""

    suits_matter: bool
    names: frozenset[str]
    """The names in them that end in J and may be jokers."""
    has_suit_first: bool
    has_rank_first: bool
    """These two are about suits that are written as letters."""
    has_other_cards: bool

    @classmethod
    def of(cls, text: str, suits_matter: bool) -> "Dialect":
        runs = "".join(_NAMES.findall(text)).upper()
        rest = _SEAT_LABEL.sub(" ", _NAMES.sub(" ", text))
        # Those who give the jokers other names have no use for D as one.
        is_d_a_suit = suits_matter or bool(runs or _BOTZONE_JOKERS.search(text))
        return cls(
            suits_matter,
            frozenset(re.findall("..", runs)),
            bool(_SUIT_FIRST[is_d_a_suit].search(rest)),
            bool(_RANK_FIRST[suits_matter].search(rest)),
            bool(re.search(_SIGN if suits_matter else f"{_SIGN}|{RANK}", rest)),
        )

    @property
    def has_suit_letters(self) -> bool:
        return self.has_suit_first or self.has_rank_first

    def respell(self, text: str) -> str:
        """With a word or a sign that can mean only one card in place of each name."""
        text = _NAMES.sub(lambda run: "".join(map(self._meaning, re.findall("..", run[0].upper()))), text)
        return _BOTZONE_JOKERS.sub(self._botzone_joker, text)

    def _botzone_joker(self, found: re.Match[str]) -> str:
        joker = BIG_JOKER_WORD if "J" in found[0] else SMALL_JOKER_WORD
        if not (self.suits_matter or self.has_suit_first):
            notify(
                _(
                    "{found} was read as {joker}. For a jack and a ten, write JT.",
                    found=found[0],
                    joker=_IN_WORDS[joker],
                )
            )
        return joker

    def _meaning(self, name: str) -> str:
        if name == "BJ":
            return self._black_or_big()
        if name not in _PARTNERS:
            return _JOKERS[name]
        jack, joker = spelt(f"{SUIT_SIGNS[name[0]]}J", f"{SUIT_NAMES[name[0]]}J"), _JOKERS[name]
        if self._is_named_with_partner(name):
            return joker
        if self.has_suit_first or len(self.names & _PARTNERS.keys()) > 1 or "RJ" in self.names:
            return f" {jack} "
        if not self.suits_matter if self.has_rank_first else self.has_other_cards:
            notify(
                _(
                    "{name} was read as {joker}. For the jack, write {jack}.",
                    name=name,
                    joker=_IN_WORDS[joker],
                    jack=jack,
                )
            )
            return joker
        notify(
            _(
                "{name} was read as the jack {jack}. For {joker}, write {word}.",
                name=name,
                jack=jack,
                joker=_IN_WORDS[joker],
                word=joker,
            )
        )
        return f" {jack} "

    def _is_named_with_partner(self, name: str) -> bool:
        return _PARTNERS[name] in self.names and not self.has_suit_first and "RJ" not in self.names

    def _black_or_big(self) -> str:
        if "LJ" in self.names or ("SJ" in self.names and self._is_named_with_partner("SJ")):
            return BIG_JOKER_WORD
        if not (self.has_suit_first or self.names & {"RJ", "CJ"}):
            notify(_("BJ was read as the black joker, which is the small one. For the big joker, write R."))
        return SMALL_JOKER_WORD


def may_be_ambiguous(text: str) -> bool:
    return bool(_NAMES.search(text) or _BOTZONE_JOKERS.search(text))


def _texts_in(value: object, depth: int = _DEEPEST) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif depth and isinstance(value, list | tuple | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts_in(item, depth - 1)


def _changed(value: object, change: Callable[[str], str], depth: int = _DEEPEST) -> object:
    if isinstance(value, str):
        return change(value)
    if depth and isinstance(value, Mapping):
        return {name: _changed(item, change, depth - 1) for name, item in value.items()}
    if depth and isinstance(value, list | tuple):
        return [_changed(item, change, depth - 1) for item in value]
    return value


def text_of(fields: Fields, card_fields: Collection[str]) -> str:
    """All the cards of a request, with a line for each text."""
    texts = (text for name in card_fields for text in _texts_in(fields.get(name)))
    return without_pictures(tidy("\n".join(texts)))


def respelt(fields: Fields, card_fields: Collection[str], respell: Callable[[str], str]) -> Fields:
    def change(text: str) -> str:
        return respell(without_pictures(tidy(text)))

    return {name: _changed(value, change) if name in card_fields else value for name, value in fields.items()}
