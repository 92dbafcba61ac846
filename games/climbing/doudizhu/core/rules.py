"""A rule set of Dou Dizhu as compiled code reads it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from paiju.games.climbing.core.cards import DECK, JOKERS, RANK_LETTERS
from paiju.games.climbing.core.moves import (
    BOMB,
    FOUR_SINGLE,
    KICKER_WIDTH,
    KICKERS,
    KINDS,
    LONGEST,
    SHORTEST,
    SHUTTLE,
    STRAIGHT,
    WIDTH,
)
from paiju.games.climbing.doudizhu.options import ALL_PASS_RULES, BIDDING_RULES, KICKER_RULES, OPTIONS
from paiju.games.climbing.doudizhu.variants import Variant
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
_ADDED_BY = {"shuttle": SHUTTLES, "house_types": HOUSE_TYPES}


class Rules(NamedTuple):
    seats: int
    """Those of the game, or fewer in a puzzle."""
    deck: int
    rocket: int
    hand_size: int
    bottom_size: int
    most_cards: int
    """The landlord's, and so those of the longest play."""
    draws: int
    has_wilds: int
    shortest_straight: int
    bidding: int
    all_pass: int
    doubling: int
    kickers: int
    banned: int
    """One bit for each kind."""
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


def _kind_bits(names: tuple[str, ...]) -> int:
    return sum(1 << number for number, kind in enumerate(KINDS) if kind.name in names)


def make_rules(variant: Variant, chosen: Mapping[str, Any], seats: int) -> Rules:
    options: dict[str, Any] = {option.name: option.default for option in OPTIONS} | dict(chosen)
    lacks = _kind_bits(variant.lacks) | sum(
        kinds for name, kinds in _ADDED_BY.items() if name in variant.fixed
    )
    banned = _kind_bits(options["ban"]) | sum(kinds for name, kinds in _ADDED_BY.items() if not options[name])
    is_classic = variant.decks == 1 and variant.seats <= CLASSIC_SEATS and not variant.has_wilds
    return (ClassicRules if is_classic else Rules)(
        seats=seats,
        deck=(DECK if variant.jokers else DECK - JOKERS) * variant.decks,
        rocket=JOKERS * variant.decks,
        hand_size=variant.hand_size,
        bottom_size=variant.bottom_size,
        most_cards=variant.hand_size + variant.bottom_size + variant.draws * (variant.seats - 1),
        draws=int(variant.draws),
        has_wilds=int(variant.has_wilds),
        shortest_straight=variant.shortest_straight,
        bidding=BIDDING_RULES.index(options["bidding"]),
        all_pass=ALL_PASS_RULES.index(options["all_pass"]),
        doubling=int(options["doubling"]),
        kickers=KICKER_RULES.index(options["kickers"]),
        banned=banned | lacks,
        lacks=lacks,
        # A puzzle is no position of a real game, so nobody is shut out of it.
        spring=int(options["spring"] and seats == variant.seats),
        hard_doublings=int(options["hard_bomb_factor"]).bit_length() - 1,
    )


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
