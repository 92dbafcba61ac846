"""DouZero's evaluation deals: a pickled list, which is read without running anything."""

import io
import pickle
from collections.abc import Iterator
from typing import Any, NoReturn

from paiju.games.errors import InputError, quote
from paiju.games.text.messages import _
from paiju.logs.entries import Entry, LogFormat
from paiju.logs.logged_game import LoggedGame
from paiju.logs.source import Source
from paiju.tournaments.bots.plays import GAME, RANKS

_RANKS = dict(zip((*range(3, 15), 17, 20, 30), RANKS, strict=True))
_IN_ORDER_OF_PLAY = ("landlord", "landlord_down", "landlord_up")


class _PlainUnpickler(pickle._Unpickler):
    """Python's own, since the one in C takes a length or a memo index at its word and allocates that much."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise InputError(
            _(
                "the pickle asks for {name}, which could run code. Save the deals as plain lists and dicts.",
                name=quote(f"{module}.{name}"),
            )
        )


def _entries(source: Source) -> Iterator[Entry]:
    stream = io.BytesIO(source.data())
    try:
        deals = _PlainUnpickler(stream).load()
    except InputError:
        raise
    except Exception:  # A damaged pickle may raise anything.
        raise InputError(
            _("it is cut short or damaged at byte {place:,}. Get it again.", place=stream.tell())
        ) from None
    return (Entry(None, deal) for deal in (deals if isinstance(deals, list) else [deals]))


def _ranks(values: list[int]) -> str:
    return "".join(_RANKS[value] for value in values)


def _read(deal: Any) -> LoggedGame:
    hands = [_ranks(deal[seat]) for seat in _IN_ORDER_OF_PLAY]
    return LoggedGame(
        GAME, {"preset": "douzero"}, {"hands": hands, "bottom": _ranks(deal["three_landlord_cards"])}
    )


FORMAT = LogFormat(_("DouZero's evaluation deals"), pickle.PROTO, _entries, _read)
