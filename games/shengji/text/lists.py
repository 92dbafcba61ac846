"""Lists of plays, hands and facts about seats, as people type them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from paiju.games.errors import InputError, quote
from paiju.games.shengji.core.rules import SEATS
from paiju.games.text.messages import _, term
from paiju.games.text.seats import read_seat, split_label
from paiju.games.text.values import Fields, read_fields, tidy
from paiju.games.two_decks.lists import read_items, without_seat_word
from paiju.games.two_decks.names import Names, as_text, read_names

_FAILED = re.compile("->|=>|[=>→]")
_A_PLAY = _("a play")


@dataclass(frozen=True)
class Play:
    seat: int | None
    """The seat that made the play, if the user named it."""
    tried: Names
    played: Names
    """The cards that left the hand: fewer than were tried, if a throw failed."""


def split_seat(what: str, item: object) -> tuple[int | None, object]:
    """An entry's seat, if it names one as in `1:AS` or {"seat": 1, "cards": …}, and the rest of it."""
    if isinstance(item, Mapping):
        entry = read_fields(
            _("field of {what}", what=term(what)), item, ("seat", "cards", "failed_throw"), {"move": "cards"}
        )
        seat = read_seat("seat", entry["seat"], SEATS) if "seat" in entry else None
        if "failed_throw" in entry:
            return seat, f"{as_text(what, entry['failed_throw'])}={as_text(what, entry.get('cards', ''))}"
        return seat, entry.get("cards", "")
    seat, rest = split_label(without_seat_word(item), SEATS)
    return seat, item if seat is None else rest


def read_by_seat(name: str, value: object, example: str) -> list[tuple[int, object]]:
    """Entries that each need a seat. Text without one goes on from the entry before, as in `1:2H 2H`."""
    entries: list[tuple[int, object]] = []
    for item in filter(None, read_items(name, value)):
        seat, rest = split_seat(name, item)
        if seat is not None:
            entries.append((seat, rest))
        elif entries and isinstance(entries[-1][1], str) and isinstance(rest, str):
            entries[-1] = entries[-1][0], f"{entries[-1][1]} {rest}"
        else:
            raise InputError(
                _(
                    "in {field}, {item} needs its seat; write it as in {example}.",
                    field=term(name),
                    item=quote(item),
                    example=example,
                )
            )
    return entries


def _read_play(item: object) -> Play:
    seat, cards = split_seat(_A_PLAY, item)
    parts = _FAILED.split(tidy(cards), maxsplit=1) if isinstance(cards, str) else [cards]
    return Play(seat, read_names(_A_PLAY, parts[0]), read_names(_A_PLAY, parts[-1]))


def read_history(fields: Fields) -> list[Play]:
    """Every play so far. They may be given as one list, or as a list for each trick."""
    plays = []
    for item in read_items("history", fields.get("history", [])):
        is_trick = isinstance(item, list) and not all(isinstance(part, str) for part in item)
        plays += [_read_play(play) for play in (item if is_trick else [item]) if play not in ("", [])]
    return plays


def read_trick(fields: Fields) -> list[Play]:
    """The plays of a trick that is not finished."""
    lead, plays = fields.get("lead"), list(filter(None, read_items("plays", fields.get("plays", []))))
    if lead and plays:
        raise InputError(_("give the lead, or all plays of this trick, but not both."))
    if len(plays) >= SEATS:
        raise InputError(
            _("a trick is over after {count} plays; give only those of the trick in progress.", count=SEATS)
        )
    return [_read_play(item) for item in ([lead] if lead else plays)]


def all_plays(history: list[Play], trick: list[Play]) -> list[Play]:
    """A trick goes on from the history, unless its seats show that the history already ends with it."""
    tail = [(play.seat, play.played) for play in history[len(history) - len(history) % SEATS :]]
    is_repeat = tail == [(play.seat, play.played) for play in trick] and all(
        play.seat is not None for play in trick
    )
    return history if is_repeat else history + trick
