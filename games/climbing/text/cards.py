"""Cards as text: read as players type them, and written one way."""

import functools
import re
from collections import Counter
from itertools import chain

from paiju.games.climbing.core.cards import (
    COPIES,
    MOST_COPIES,
    RANK_LETTERS,
    card,
    count_of,
    lowest_rank,
    minus,
)
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.errors import InputError, quote
from paiju.games.text.card_words import JOKER_WORDS, SUIT_WORDS
from paiju.games.text.values import tidy

PASS_TEXT = "pass"

_PASSES = {"PASS", "P", "-", "过", "過", "过牌", "不出", "不要", "要不起"}

_SPELLINGS = {letter: letter for letter in RANK_LETTERS} | {"10": "T"}
_SPELLINGS |= dict.fromkeys(("X", "Y", *JOKER_WORDS["B"]), "B")
_SPELLINGS |= dict.fromkeys(("D", "Z", *JOKER_WORDS["R"]), "R")
_SPELLINGS |= dict.fromkeys(("王炸", "火箭", "双王", "大小王", "大小鬼"), "BR")
_SPELLINGS |= dict.fromkeys(("四王", "四鬼", "天王炸"), "BBRR")
_SPELLINGS |= dict.fromkeys(chain(",、", *SUIT_WORDS.values()), "")
_JOKER_BY_CASE = str.maketrans("wW", "BR")
# Only as a word among others: within a run of ranks, the J is a jack.
_NAMED_JOKER = re.compile(r"\b([BR])J\b")
_TOKEN = re.compile("|".join(sorted(_SPELLINGS, key=len, reverse=True)) + r"|\S")


def _has_two_decks(rules: ClimbingRules) -> bool:
    return count_of(rules.deck, 0) > COPIES


def as_text(rules: ClimbingRules, what: str, value: object) -> str:
    """Upper-case text from a string, a number such as 34567, or a list of single cards."""
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str | int) and not isinstance(item, bool) for item in items):
        raise InputError(f'{what} must be text such as "456TJQ", not {quote(value)}.')
    text = tidy(" ".join(map(str, items)))
    text = (text if _has_two_decks(rules) else re.sub("ww|WW", "BR", text)).translate(_JOKER_BY_CASE).upper()
    return _NAMED_JOKER.sub(r"\1", text) if re.search(r"[\s,]", text) else text


def is_pass(text: str) -> bool:
    return not text or text in _PASSES


def read_cards(rules: ClimbingRules, what: str, value: object, are_real: bool = True) -> int:
    """Read typed cards. Unless they `are_real`, they are what wilds stand for, and may exceed the deck."""
    tokens = _TOKEN.findall(as_text(rules, what, value))
    for token in tokens:
        if token not in _SPELLINGS:
            ranks = " ".join(rules.letters.removesuffix("BR")).replace("T", "T (or 10)")
            raise InputError(
                f"cannot read {token!r} in {what} {quote(value)}. The ranks are {ranks}, "
                "then B for the small joker and R for the big one."
            )
    counts = Counter("".join(map(_SPELLINGS.__getitem__, tokens)))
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
            f"there is a {letter} in {what}, but these rules play without that rank. Take it out."
        )
    if copies > most:
        decks = "two decks have" if _has_two_decks(rules) else "a deck has"
        raise InputError(
            f"there are {copies} cards of rank {letter} in {what}, but {decks} only {most}. "
            "Check for a card typed twice."
        )


def write_cards(rules: ClimbingRules, cards: int) -> str:
    return _write(rules.letters, int(cards))


@functools.lru_cache(maxsize=4096)
def _write(letters: str, cards: int) -> str:
    return "".join(letter * count_of(cards, rank) for rank, letter in enumerate(letters))
