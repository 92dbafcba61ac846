"""The formats of an event: who meets whom on which deals, and how the entrants are then ranked."""

from collections.abc import Callable

from paiju.games.text.messages import term
from paiju.games.text.values import read_name
from paiju.tournaments.formats import duplicate, fixed_deals, knockout, league, swiss
from paiju.tournaments.formats.base import Entry, Format

FORMATS: dict[str, Callable[[Entry], Format]] = {
    league.ROUND_ROBIN: league.League,
    league.GAUNTLET: league.League,
    swiss.NAME: swiss.SwissEvent,
    "knockout": knockout.KnockoutEvent,
    "fixed_deals": fixed_deals.FixedDealsEvent,
    duplicate.NAME: duplicate.DuplicateEvent,
}
LENGTH_SETTING = "rounds"
"""It says what an event's `deals` does, in another way."""


def read_format(name: object) -> str:
    return read_name(term("format", "event"), str(name).strip().replace(" ", "_"), FORMATS)
