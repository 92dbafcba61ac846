"""A rule set as compiled code reads it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from paiju.games.climbing import ALL_PASS_RULES, BIDDING_RULES, KICKER_RULES
from paiju.games.climbing.plays import KINDS, SHUTTLE, SHUTTLE_PAIRS, SHUTTLE_SINGLES
from paiju.games.jit import compiled

STRICT, LOOSE, DISTINCT, ANY = range(len(KICKER_RULES))
POINTS, NO_BIDDING = range(len(BIDDING_RULES))
REDEAL, FIRST_IS_LANDLORD = range(len(ALL_PASS_RULES))

SEATS = 3
HAND_SIZE = 17
BOTTOM_SIZE = 3
LANDLORD_HAND_SIZE = HAND_SIZE + BOTTOM_SIZE
TOP_BID = 3
MAX_DEALS = 3
"""The game is void when this many deals in a row find no landlord."""
SHUTTLES = 1 << SHUTTLE | 1 << SHUTTLE_SINGLES | 1 << SHUTTLE_PAIRS


class Rules(NamedTuple):
    seats: int
    """Three, or two in a puzzle."""
    bidding: int
    all_pass: int
    kickers: int
    banned: int
    """One bit for each kind."""
    spring: int


def make_rules(options: Mapping[str, Any], seats: int) -> Rules:
    banned = sum(1 << number for number, kind in enumerate(KINDS) if kind.name in options["ban"])
    return Rules(
        seats=seats,
        bidding=BIDDING_RULES.index(options["bidding"]),
        all_pass=ALL_PASS_RULES.index(options["all_pass"]),
        kickers=KICKER_RULES.index(options["kickers"]),
        banned=banned if options["shuttle"] else banned | SHUTTLES,
        spring=int(options["spring"]),
    )


@compiled
def allows(rules: Rules, kind: int) -> bool:
    return (rules.banned >> kind) & 1 == 0


@compiled
def next_seat(rules: Rules, seat: int) -> int:
    return seat + 1 if seat + 1 < rules.seats else 0
