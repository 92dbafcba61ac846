"""Cards as text: read as players type them, and written one way."""

import functools
import re
from collections import Counter

from paiju.games.climbing.core.cards import (
    MOST_COPIES,
    RANK_LETTERS,
    card,
    count_of,
    lowest_rank,
    minus,
    size,
    under,
)
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.text.spelling import has_two_decks, in_letters
from paiju.games.errors import InputError, quote
from paiju.games.text.messages import _
from paiju.games.text.values import tidy

PASS_TEXT = "pass"
LONGEST_TEXT = 2000

_PASSES = {"PASS", "P", "-", "过", "過", "过牌", "過牌", "过了", "不出", "不要", "不管", "不跟"}
_PASSES |= {"要不起", "要不了", "管不上", "管不了", "大不过", "打不过"}
_ONLY_LETTERS = re.compile(f"(?![BR]J)[{RANK_LETTERS}]*")


def as_text(what: str, value: object) -> str:
    """Text from a string, a number such as 34567, or a list of single cards."""
    if isinstance(value, str) and len(value) <= LONGEST_TEXT:
        return tidy(value)
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str | int) and not isinstance(item, bool) for item in items):
        raise InputError(
            _('{what} must be text such as "456TJQ", not {value}.', what=what, value=quote(value))
        )
    text = " ".join(map(str, items))
    if len(text) > LONGEST_TEXT:
        raise InputError(
            _(
                "{what} is longer than the limit of {longest_text:,} characters. Shorten it.",
                what=what,
                longest_text=LONGEST_TEXT,
            )
        )
    return tidy(text)


def is_pass(text: str) -> bool:
    return not text or text.upper().rstrip("!.。") in _PASSES


def as_letters(rules: ClimbingRules, text: str, is_play: bool = False) -> str:
    return text if _ONLY_LETTERS.fullmatch(text) else in_letters(rules, text, is_play)


def read_cards(rules: ClimbingRules, what: str, value: object) -> int:
    # Deal files have hands by the hundred thousand, nearly all in plain letters.
    if isinstance(value, str) and _ONLY_LETTERS.fullmatch(value):
        cards = sum(map(_cards_by_letter(rules.letters).__getitem__, value))
        if size(cards) == len(value) and not minus(cards, rules.deck):
            return cards
    return count_letters(rules, what, as_letters(rules, as_text(what, value)).replace("+", " "), value)


@functools.cache
def _cards_by_letter(letters: str) -> dict[str, int]:
    return {letter: card(rank) for rank, letter in enumerate(letters)}


def count_letters(rules: ClimbingRules, what: str, letters: str, typed: object, are_real: bool = True) -> int:
    """Unless the cards `are_real`, they are what wilds stand for, and may exceed the deck."""
    counts = Counter("".join(letters.split()))
    for letter in counts:
        if letter not in rules.letters:
            ranks = " ".join(rules.letters.removesuffix("BR")).replace("T", "T (or 10)")
            raise InputError(
                _(
                    "cannot read {letter} in {what} {typed}. The ranks are {ranks}, then B for the "
                    "small joker and R for the big one.",
                    letter=repr(letter),
                    what=what,
                    typed=quote(typed),
                    ranks=ranks,
                )
            )
    by_rank = sorted((rules.letters.index(letter), copies) for letter, copies in counts.items())
    for rank, copies in by_rank:
        if are_real or copies > MOST_COPIES:
            _check_copies(rules, what, rank, copies)
    return sum(card(rank) * copies for rank, copies in by_rank)


def check_deck(rules: ClimbingRules, what: str, *parts: int) -> None:
    """Refuse cards that the deck cannot supply together."""
    left = rules.deck
    for part in parts:
        if lacking := minus(part, left):
            rank = lowest_rank(lacking)
            _check_copies(rules, what, rank, sum(count_of(each, rank) for each in parts))
        left -= part


def _check_copies(rules: ClimbingRules, what: str, rank: int, copies: int) -> None:
    most, letter = count_of(rules.deck, rank), rules.letters[rank]
    if copies and not most:
        raise InputError(
            _(
                "there is a {letter} in {what}, but these rules play without that rank. Take it out.",
                letter=letter,
                what=what,
            )
        )
    if copies > most:
        decks = _("two decks have") if has_two_decks(rules) else _("a deck has")
        raise InputError(
            _(
                "there are {copies} cards of rank {letter} in {what}, but {decks} only {most}. Check "
                "for a card typed twice.",
                copies=copies,
                letter=letter,
                what=what,
                decks=decks,
                most=most,
            )
        )


def write_cards(rules: ClimbingRules, cards: int) -> str:
    # In two halves, of which there are few enough to remember.
    low = under(int(cards), len(RANK_LETTERS) // 2)
    return _write(rules.letters, low) + _write(rules.letters, int(cards) - low)


@functools.lru_cache(maxsize=65536)
def _write(letters: str, cards: int) -> str:
    return "".join(letter * count_of(cards, rank) for rank, letter in enumerate(letters))
