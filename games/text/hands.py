"""A hand for each seat, as open positions and given deals list them."""

from collections.abc import Callable, Iterable, Sequence, Sized
from typing import TypeVar

from paiju.games.errors import InputError
from paiju.games.text.messages import _

Hand = TypeVar("Hand")


def check_hand_count(hands: Sized, seats: int, example: str = "") -> None:
    if len(hands) != seats:
        like = _(", as in --hands {example}", example=example) if example else ""
        raise InputError(
            _(
                "give {seats} hands, one for each seat, not {count}{like}.",
                seats=seats,
                count=len(hands),
                like=like,
            )
        )


def read_each_hand(typed: Iterable[object], read: Callable[[str, object], Hand]) -> list[Hand]:
    """`read` is given what to call the hand in a refusal, and the hand as it was typed."""
    return [read(_("the hand of seat {seat}", seat=seat), hand) for seat, hand in enumerate(typed)]


def read_dealt(typed: Sequence[object], seats: int, read: Callable[[str, object], Hand]) -> list[Hand]:
    """The hands of a given deal."""
    check_hand_count(typed, seats)
    return read_each_hand(typed, read)


def check_hand_sizes(
    sizes: Iterable[int], due: int, unit: str = "cards", fix: str = _("Correct it.")
) -> None:
    for seat, size in enumerate(sizes):
        if size != due:
            raise InputError(
                _(
                    "the hand of seat {seat} has {size} {unit}, not {due}. {fix}",
                    seat=seat,
                    size=size,
                    unit=unit,
                    due=due,
                    fix=fix,
                )
            )
