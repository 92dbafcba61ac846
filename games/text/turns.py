"""A typed list of turns, and replaying it so that a refusal names the turn at fault."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from paiju.games.errors import InputError
from paiju.games.text.values import read_list

Entry = TypeVar("Entry")
Step = TypeVar("Step")


def read_turns(name: str, value: object, most: int) -> list[Any]:
    """The entries of a list. One that is too long for any deal is refused before they are read."""
    entries = read_list(name, value)
    if len(entries) > most:
        raise InputError(f"{name} has {len(entries):,} entries, which is more than a deal has. Shorten it.")
    return entries


def replay(
    entries: Iterable[Entry],
    play: Callable[[Entry], Step],
    place: Callable[[int, Entry], str],
    is_over: Callable[[], bool] = lambda: False,
) -> list[Step]:
    """Play each entry in turn, and return what that gives. No entry may come once the deal `is_over`.

    `place` says in a refusal which entry it was, given its number from 1.
    """
    steps = []
    for number, entry in enumerate(entries, start=1):
        if is_over():
            raise ended_at(number - 1)
        try:
            steps.append(play(entry))
        except InputError as error:
            raise error.at(place(number, entry)) from None
    return steps


def ended_at(number: int) -> InputError:
    return InputError(
        f"turn {number} of the history ends the deal, so the game is over. Give an earlier position."
    )
