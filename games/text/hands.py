"""A hand for each seat, as open positions and given deals list them."""

import functools
from collections.abc import Callable, Iterable, Sequence, Sized
from typing import TypeVar

from paiju.games.errors import InputError
from paiju.games.text.messages import _, sentences

Hand = TypeVar("Hand")


def check_hand_count(hands: Sized, seats: int, example: str = "") -> None:
    if len(hands) == seats:
        return
    if example:
        raise InputError(
            _(
                "give {seats} hands, one for each seat, not {count}, as in --hands {example}.",
                seats=seats,
                count=len(hands),
                example=example,
            )
        )
    raise InputError(_("give {seats} hands, one for each seat, not {count}.", seats=seats, count=len(hands)))


@functools.cache
def _hand_of(seat: int) -> str:
    return _("the hand of seat {seat}", seat=seat)


def read_each_hand(typed: Iterable[object], read: Callable[[str, object], Hand]) -> list[Hand]:
    """`read` is given what to call the hand in a refusal, and the hand as it was typed."""
    return [read(_hand_of(seat), hand) for seat, hand in enumerate(typed)]


def read_dealt(typed: Sequence[object], seats: int, read: Callable[[str, object], Hand]) -> list[Hand]:
    """The hands of a given deal."""
    check_hand_count(typed, seats)
    return read_each_hand(typed, read)


def check_hand_sizes(
    sizes: Iterable[int], due: int, unit: str = "cards", fix: str = _("Correct it.")
) -> None:
    for seat, size in enumerate(sizes):
        if size != due:
            raise InputError(sentences(_wrong_size(seat, size, due, unit), fix))


def _wrong_size(seat: int, size: int, due: int, unit: str) -> str:
    if unit == "tiles":
        return _("the hand of seat {seat} has {size} tiles, not {due}.", seat=seat, size=size, due=due)
    return _("the hand of seat {seat} has {size} cards, not {due}.", seat=seat, size=size, due=due)
