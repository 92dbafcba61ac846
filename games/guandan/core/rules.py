"""A rule set of Guandan as compiled code reads it."""

from typing import NamedTuple

BY_LOT = -2
"""In place of a number that each deal draws."""


class GuandanRules(NamedTuple):
    seats: int
    level: int
    """A rank, or BY_LOT."""
    first_lead: int
    """In a deal without tribute: a seat, or BY_LOT."""
    payers: int
    """How many seats owe tribute, or BY_LOT."""
    winner: int
    loser: int
    """These two are the first seat and the last of the deal before."""
    return_max: int
    """The highest rank that may be returned."""
    draws_equal_tribute: int
    payers_partner_leads: int
    joker_pair_kicker: int
    flush_as_straight: int
    low_wilds: int
