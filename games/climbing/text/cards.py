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
from paiju.games.text.card_words import say_ranks
from paiju.games.text.messages import Message, _, listing, spelt, term
from paiju.games.text.values import tidy

PASS_TEXT = "pass"
LONGEST_TEXT = 2000

_PASSES = {"PASS", "P", "-", "过", "過", "过牌", "過牌", "过了", "不出", "不要", "不管", "不跟"}
_PASSES |= {"要不起", "要不了", "管不上", "管不了", "大不过", "打不过"}
_ONLY_LETTERS = re.compile(f"(?![BR]J)[{RANK_LETTERS}]*")
_WRITTEN = re.compile(f"[{RANK_LETTERS}]+(?:[+=][{RANK_LETTERS}]+)*")
_SEAT_LABEL = re.compile(r"\d:\s*")
_ALIKE_WORDS = {2: "对", 3: "三个"}


def as_text(what: str, value: object) -> str:
    """Text from a string, a number such as 34567, or a list of single cards."""
    if isinstance(value, str) and len(value) <= LONGEST_TEXT:
        return tidy(value)
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str | int) and not isinstance(item, bool) for item in items):
        raise InputError(
            _('{what} must be text such as "456TJQ", not {value}.', what=term(what), value=quote(value))
        )
    text = " ".join(map(str, items))
    if len(text) > LONGEST_TEXT:
        raise InputError(
            _(
                "{what} is longer than the limit of {limit:,} characters. Shorten it.",
                what=term(what),
                limit=LONGEST_TEXT,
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
            ranks = " ".join(rules.letters.removesuffix("BR"))
            raise InputError(
                _(
                    "cannot read {letter} in {what} {typed}. The ranks are {ranks}, then B for the small "
                    "joker and R for the big one.",
                    letter=repr(letter),
                    what=term(what),
                    typed=quote(typed),
                    ranks=spelt(ranks.replace("T", "T (or 10)"), ranks.replace("T", "10")),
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
                "there is a {rank} in {what}, but these rules play without that rank. Take it out.",
                rank=say_ranks(letter),
                what=term(what),
            )
        )
    if copies > most:
        decks = _("two decks have") if has_two_decks(rules) else _("a deck has")
        raise InputError(
            _(
                "there are {copies} cards of rank {rank} in {what}, but {decks} only {most}. Check for "
                "a card typed twice.",
                copies=copies,
                rank=say_ranks(letter),
                what=term(what),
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


def say_cards(letters: str) -> Message:
    """Written cards or a written play, with Chinese that reads back as the same."""
    if len(set(letters)) == 1 and len(letters) in _ALIKE_WORDS:
        return spelt(letters, _ALIKE_WORDS[len(letters)] + say_ranks(letters[0]).in_chinese())
    return say_ranks(letters)


def cards_said(rules: ClimbingRules, cards: int) -> Message:
    return say_cards(write_cards(rules, cards))


def say_turn(text: str) -> Message:
    """Cards, a pass or another word, perhaps after its seat."""
    if isinstance(text, Message):
        return text
    if label := _SEAT_LABEL.match(text):
        return listing((label[0], say_turn(text[label.end() :])), "")
    if text == PASS_TEXT:
        return spelt(text, "不出")
    return say_cards(text) if _WRITTEN.fullmatch(text) else term(text)
