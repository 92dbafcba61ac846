"""OpenGuanDan's table, and its cards and plays in our notation. Its `guandan-java` must be on PYTHONPATH."""

import importlib
from collections.abc import Sequence
from typing import Any

SEATS = 4
LEVELS = "23456789TJQKA"
LOWEST_LEVEL = 2
TYPES = {
    "Single": "single",
    "Pair": "pair",
    "Trips": "trio",
    "ThreeWithTwo": "full_house",
    "Straight": "straight",
    "ThreePair": "tube",
    "TwoTrips": "plate",
    "StraightFlush": "straight_flush",
}
_JOKERS = {"B": "SB", "R": "HR"}

Action = Sequence[Any]
"""A type, a rank and the cards."""


def our_card(card: str) -> str:
    return card[1] if card[1] in _JOKERS else card[::-1]


def our_cards(cards: Sequence[str]) -> str:
    return " ".join(map(our_card, cards))


def our_move(action: Action) -> str:
    kind, rank, cards = action
    if kind == "PASS":
        return "pass"
    if kind in ("tribute", "back", "FourKings"):
        return our_cards(cards)
    return f"{our_cards(cards)}={TYPES.get(kind, f'bomb{len(cards)}')}:{rank}"


def new_table(hands: Sequence[str] | None = None, level: str = LEVELS[0], leader: int | None = None) -> Any:
    """Without hands it shuffles for itself, with Python's global generator."""
    # It deals from the end of its deck.
    deck = hands and [_JOKERS.get(card, card[::-1]) for hand in hands for card in hand.split()][::-1]
    table = importlib.import_module("engine.table").Table(deck_data=deck, first_player=leader)
    for seat in range(SEATS):
        table.add_player(str(seat), seat)
    table.set_rank(LOWEST_LEVEL + LEVELS.index(level), 0)
    return table
