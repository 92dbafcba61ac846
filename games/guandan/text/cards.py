"""Guandan's cards by their written names."""

from collections.abc import Iterable

from paiju.games.guandan.core.cards import (
    ACE,
    RANK_LETTERS,
    SUIT_LETTERS,
    rank_in,
    slot_of,
    strength_of,
    wild_slot,
)
from paiju.games.text.messages import Message
from paiju.games.two_decks.cards import NO_CARDS, Cards, doubled, kinds, plus, singles
from paiju.games.two_decks.names import Names, check_two_decks, read_names, say

SLOT_BY_NAME = {
    letter + suit_letter: slot_of(rank, suit)
    for rank, letter in enumerate(RANK_LETTERS)
    for suit, suit_letter in enumerate(SUIT_LETTERS if rank <= ACE else [""])
}
NAME_BY_SLOT = {slot: name for name, slot in SLOT_BY_NAME.items()}
_PRINTED_ORDER = ACE
"""At this level the ranks are in their printed order."""


def wild_name(level: int) -> str:
    return NAME_BY_SLOT[wild_slot(level)]


def from_slots(slots: Iterable[int]) -> Cards:
    cards = NO_CARDS
    for slot in slots:
        cards = plus(cards, singles(slot))
    return cards


def as_cards(what: str, names: Names) -> Cards:
    check_two_decks(what, [names])
    return from_slots(map(SLOT_BY_NAME.__getitem__, names.elements()))


def read_cards(what: str, value: object) -> Cards:
    """Every card must have its suit."""
    return as_cards(what, read_names(what, value))


def slots_in(cards: Cards) -> list[int]:
    """One for each card, by rank."""
    return [slot for slot in NAME_BY_SLOT for word in (kinds(cards), doubled(cards)) if slot & word]


def names_in(cards: Cards, level: int = _PRINTED_ORDER) -> list[str]:
    """From the weakest up."""
    slots = sorted(
        slots_in(cards), key=lambda slot: (strength_of(rank_in(slot), level), slot == wild_slot(level))
    )
    return [NAME_BY_SLOT[slot] for slot in slots]


def write_cards(cards: Cards, level: int = _PRINTED_ORDER) -> str:
    return " ".join(names_in(cards, level))


def cards_said(cards: Cards, level: int = _PRINTED_ORDER) -> Message:
    return say(write_cards(cards, level))


def check_together(what: str, *parts: Cards) -> None:
    check_two_decks(what, [Names(names_in(part)) for part in parts])
