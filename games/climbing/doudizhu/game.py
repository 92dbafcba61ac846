"""Dou Dizhu and its variants behind the `Game` interface."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from paiju.games.climbing.core.cards import DECK, JOKERS, size
from paiju.games.climbing.core.moves import KINDS
from paiju.games.climbing.doudizhu.core import referee, wild_random_move  # noqa: F401
from paiju.games.climbing.doudizhu.core.constants import ALL_PASS_RULES, BIDDING_RULES, KICKER_RULES
from paiju.games.climbing.doudizhu.core.rules import (
    CLASSIC_SEATS,
    HOUSE_TYPES,
    MAX_DEALS,
    NO_BIDDING,
    ROBBING,
    SHUTTLES,
    ClassicRules,
    Rules,
)
from paiju.games.climbing.doudizhu.core.state import (
    LANDLORD_SIDE,
    PEASANT_SIDE,
    STATE_SIZE,
)
from paiju.games.climbing.doudizhu.encoding import encoding_for
from paiju.games.climbing.doudizhu.hidden import sampler, views  # noqa: F401
from paiju.games.climbing.doudizhu.insights import DouDizhuInsights
from paiju.games.climbing.doudizhu.notation import DouDizhuNotation
from paiju.games.climbing.doudizhu.options import OPTIONS
from paiju.games.climbing.doudizhu.reader import DouDizhuReader
from paiju.games.climbing.doudizhu.scene import DouDizhuScenery
from paiju.games.climbing.doudizhu.text import (
    auction,
    positions,
    refusals,  # noqa: F401
)
from paiju.games.climbing.doudizhu.variants import VARIANTS, Variant
from paiju.games.climbing.game import ClimbingGame
from paiju.games.climbing.text.operations import ClimbingOperations
from paiju.games.game import Position
from paiju.games.kernel import State
from paiju.games.spec import GameSpec
from paiju.games.text.values import Fields

# The imports marked F401 are there for the functions that they register.

_ROUNDS_AFTER_BIDS = 2
"""After the first round of bids, one more may go on robbing back, and one on the doubles."""
# The most thrifty leads that a search for the worst hand finds are 877 in 20 cards, and 2,629 in `-2p` with
# every option. Complete lists with wild cards run past 16,000, and are never held whole in such a buffer.
_CLASSIC_CARDS, _CLASSIC_MOVES, _OTHER_MOVES = 20, 1024, 4096


_ADDED_BY = {"shuttle": SHUTTLES, "house_types": HOUSE_TYPES}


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


class DouDizhu(ClimbingGame):
    rules: Rules
    state_size = STATE_SIZE

    def __init__(self, spec: GameSpec, options: dict[str, Any], seats: int | None = None) -> None:
        super().__init__(spec, options)
        variant = VARIANTS[spec.name]
        self.seats = seats or variant.seats
        self.rules = rules = make_rules(variant, options, self.seats)
        self.max_turns = self.seats * (MAX_DEALS + _ROUNDS_AFTER_BIDS + size(rules.deck))
        is_small = rules.most_cards <= _CLASSIC_CARDS and not (rules.has_wilds or options["house_types"])
        self.max_moves = _CLASSIC_MOVES if is_small else _OTHER_MOVES
        sides = (LANDLORD_SIDE,) + (PEASANT_SIDE,) * (self.seats - 1)
        self.fixed_sides = sides if rules.bidding == NO_BIDDING else None
        extra_doublings = rules.doubling + (rules.bidding == ROBBING)
        self.scoring = replace(spec.scoring, forfeit=spec.scoring.forfeit << extra_doublings)
        self.notation = DouDizhuNotation(self)
        self.reader = DouDizhuReader(self)
        self.insights = DouDizhuInsights(self, self.notation)
        self.scenery = DouDizhuScenery(self)
        self.encoding = encoding_for(self.rules)
        self.operations = ClimbingOperations(
            rules, partial(auction.read_wild, rules) if rules.has_wilds else None
        ).by_name()

    def worlds(self, view: State, limit: int) -> list[State] | None:
        return sampler.list_worlds(self.rules, view, limit)

    def _read_open_position(self, fields: Fields) -> Position:
        """A puzzle may have fewer hands than the game has seats."""
        table = DouDizhu(self.spec, self.options, seats=len(positions.read_open_hands(self.rules, fields)))
        return Position(table, table.reader.read_open_state(fields), face_up=True)
