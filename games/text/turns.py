"""A typed list of turns, and replaying it so that a refusal names the turn at fault."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from paiju.games.errors import InputError
from paiju.games.text.messages import _, term
from paiju.games.text.seats import read_seat, split_label
from paiju.games.text.values import read_fields, read_list

Entry = TypeVar("Entry")
Step = TypeVar("Step")


def read_turns(name: str, value: object, most: int) -> list[Any]:
    """The entries of a list. One that is too long for any deal is refused before they are read."""
    entries = read_list(name, value)
    if len(entries) > most:
        raise InputError(
            _(
                "{name} has {count:,} entries, which is more than a deal has. Shorten it.",
                name=term(name),
                count=len(entries),
            )
        )
    return entries


def split_turn(entry: object, seats: int) -> tuple[int | None, object]:
    """A turn's seat, if it names one as `1:55` and {"seat": 1, "move": "55"} do, and its move."""
    if not isinstance(entry, Mapping):
        return split_label(entry, seats)
    turn = read_fields(_("field of a turn"), entry, ("seat", "move"))
    if "move" not in turn:
        raise InputError(_('a turn needs its move, as in {"seat": 1, "move": "pass"}.'))
    return read_seat("seat", turn["seat"], seats) if "seat" in turn else None, turn["move"]


def move_of(entry: object, seat: int, seats: int) -> object:
    """The move of a turn that must be this seat's."""
    named, move = split_turn(entry, seats)
    if named not in (None, seat):
        raise InputError(
            _(
                "it is marked as seat {named}'s, but seat {seat} is to act. Give every turn, passes too.",
                named=named,
                seat=seat,
            )
        )
    return move


def first_seat(name: str, value: object, seats: int) -> int | None:
    """The seat that the first of some turns names."""
    return next((split_turn(entry, seats)[0] for entry in read_list(name, value)), None)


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
        _(
            "turn {number} of the history ends the deal, so the game is over. Give an earlier position.",
            number=number,
        )
    )
