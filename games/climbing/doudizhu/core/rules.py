"""A rule set of Dou Dizhu as compiled code reads it."""

from typing import NamedTuple

from paiju.games.climbing.core.cards import RANK_LETTERS
from paiju.games.climbing.core.moves import (
    BOMB,
    FOUR_SINGLE,
    KICKER_WIDTH,
    KICKERS,
    LONGEST,
    SHORTEST,
    SHUTTLE,
    STRAIGHT,
    WIDTH,
)
from paiju.games.climbing.doudizhu.core.constants import ALL_PASS_RULES, BIDDING_RULES, KICKER_RULES
from paiju.games.runtime.jit import compiled

STRICT, LOOSE, DISTINCT, ANY = range(len(KICKER_RULES))
POINTS, CALLING, ROBBING, NO_BIDDING = range(len(BIDDING_RULES))
REDEAL, FIRST_IS_LANDLORD = range(len(ALL_PASS_RULES))

CLASSIC_SEATS = 3
TOP_BID = 3
MAX_DEALS = 3
"""The game is void when this many deals in a row find no landlord."""
SHUTTLES = (1 << FOUR_SINGLE) - (1 << SHUTTLE)
HOUSE_TYPES = (1 << BOMB) - (1 << FOUR_SINGLE)


class Rules(NamedTuple):
    seats: int
    """The seats at the table: fewer than the variant has, in a puzzle with fewer hands."""
    deck: int
    rocket: int
    hand_size: int
    bottom_size: int
    most_cards: int
    """The size of the landlord's hand, and so of the longest play."""
    draws: int
    has_wilds: int
    shortest_straight: int
    bidding: int
    all_pass: int
    doubling: int
    kickers: int
    banned: int
    """A bit for each kind of play that is not allowed."""
    lacks: int
    """Those of the banned kinds that no option could allow."""
    spring: int
    hard_doublings: int

    @property
    def letters(self) -> str:
        return RANK_LETTERS

    @property
    def has_one_reading(self) -> bool:
        return self.kickers == STRICT and not self.has_wilds and self.banned & HOUSE_TYPES == HOUSE_TYPES


class ClassicRules(Rules):
    """One deck, no wild cards and at most three seats. Some game functions are quicker for these."""


@compiled
def allows(rules: Rules, kind: int) -> bool:
    return (rules.banned >> kind) & 1 == 0


@compiled
def shortest(rules: Rules, kind: int) -> int:
    return rules.shortest_straight if kind == STRAIGHT else int(SHORTEST[kind])


@compiled
def fits(rules: Rules, kind: int, length: int) -> bool:
    """Whether a body of that length is not too long for its kind, or for any hand."""
    cards = length * (WIDTH[kind] + KICKERS[kind] * KICKER_WIDTH[kind])
    return bool(length <= LONGEST[kind] and cards <= rules.most_cards)


@compiled
def has_rocket(rules: Rules, cards: int) -> bool:
    return cards & rules.rocket == rules.rocket
