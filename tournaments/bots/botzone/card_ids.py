"""Botzone numbers every card, where paiju knows only its name."""

from collections.abc import Iterable, Mapping, Sequence


def take_named(
    names: Sequence[str] | Mapping[int, str], cards: Iterable[str], *pools: list[int]
) -> list[int]:
    """Ids for these cards, each taken out of the first pool that has one. `names` has each id's card."""
    taken = []
    for name in cards:
        pool, card = next((pool, card) for pool in pools for card in pool if names[card] == name)
        pool.remove(card)
        taken.append(card)
    return taken
