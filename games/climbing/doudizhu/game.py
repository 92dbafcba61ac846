"""Dou Dizhu and its variants behind the `Game` interface."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from paiju.games.catalog import GameSpec
from paiju.games.climbing.core.cards import COPIES, DECK, JOKERS, TWO, card, count_of, lowest_rank, size
from paiju.games.climbing.core.moves import KINDS, PASS_MOVE
from paiju.games.climbing.core.state import BIDDING, COUNT, DOUBLING, LIVE, PHASE, PLAYING, TURN, WILD
from paiju.games.climbing.core.tricks import own_hand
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
    has_rocket,
)
from paiju.games.climbing.doudizhu.core.state import (
    BOMBS,
    BOTTOM,
    DEALS,
    LANDLORD,
    LANDLORD_SIDE,
    PEASANT_SIDE,
    SHOWN,
    STAKE,
    STATE_SIZE,
)
from paiju.games.climbing.doudizhu.hidden import sampler, views  # noqa: F401
from paiju.games.climbing.doudizhu.options import OPTIONS
from paiju.games.climbing.doudizhu.scene import DouDizhuScenery
from paiju.games.climbing.doudizhu.text import (
    auction,
    given_deals,
    moves,
    positions,
    refusals,  # noqa: F401
)
from paiju.games.climbing.doudizhu.text.notes import read_own_game
from paiju.games.climbing.doudizhu.variants import VARIANTS, Variant
from paiju.games.climbing.game import ClimbingGame
from paiju.games.climbing.text import decomposition
from paiju.games.climbing.text.notation import write_cards
from paiju.games.game import Fields, Position, seat_or_none
from paiju.games.kernel import Move, State
from paiju.games.past import Trail

# The imports marked F401 are there for the functions that they register.

_DECISIONS = {BIDDING: "bid", DOUBLING: "double", PLAYING: "play"}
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
        self.wild_fields = ("wild",) if rules.has_wilds else ()
        extra_doublings = rules.doubling + (rules.bidding == ROBBING)
        self.scoring = replace(spec.scoring, forfeit=spec.scoring.forfeit << extra_doublings)
        self._shown = "drawn" if rules.draws else "bottom"

    def scenery(self) -> DouDizhuScenery:
        return DouDizhuScenery(self)

    def _read_wild(self, fields: Fields) -> int:
        return auction.read_wild(self.rules, fields)

    def _read_move(self, view: State, text: object) -> Move:
        if view[PHASE] < PLAYING:
            return moves.read_bid(self.rules, view, text)
        return super()._read_move(view, text)

    def _read_view(self, fields: Fields, trail: Trail) -> State:
        return positions.read_view(self.rules, fields, trail)

    def _read_open_position(self, fields: Fields) -> Position:
        hands = positions.read_open_hands(self.rules, fields)
        table = DouDizhu(self.spec, self.options, seats=len(hands))
        return Position(table, positions.read_open_state(table.rules, hands, fields), face_up=True)

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        return read_own_game(self.rules, fields)

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        return given_deals.read_deal(self.rules, fields)

    def _stack(self, state: State, cards: Fields) -> None:
        given_deals.stack(self.rules, state, cards)

    def write_move(self, view: State, move: Move) -> str:
        return moves.write_bid(move[1]) if view[PHASE] < PLAYING else super().write_move(view, move)

    def write_state(self, state: State) -> dict[str, Any]:
        face_down = {"bottom": write_cards(self.rules, state[BOTTOM])} if state[BOTTOM] else {}
        return super().write_state(state) | face_down

    def _decision(self, view: State) -> str:
        return _DECISIONS[view[PHASE]]

    def _public_facts(self, view: State) -> dict[str, Any]:
        return {"stake": int(view[STAKE])} if view[PHASE] == BIDDING else self._facts_of_play(view)

    def _facts_of_play(self, view: State) -> dict[str, Any]:
        return {
            "landlord": None if view[PHASE] == BIDDING else seat_or_none(view[LANDLORD]),
            **dict.fromkeys(self.wild_fields, write_cards(self.rules, view[WILD])),
            **self._standing(view),
            "stake": int(view[STAKE]),
            **({"doubles": moves.doubles_said(self.rules, view)} if self.rules.doubling else {}),
            "bombs": int(view[BOMBS]),
        }

    def write_view(self, view: State) -> dict[str, Any]:
        turns: dict[str, Any] = {self._shown: write_cards(self.rules, view[SHOWN]), "bids": [], "history": []}
        return self._facts_of_play(view) | self._own_facts(view, face_up=False) | turns

    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        if state[PHASE] == BIDDING:
            dealt_again = self.after(state, move)[DEALS] > state[DEALS]
            notes["bids"] = [] if dealt_again else [*notes.get("bids", []), turn]
        elif state[PHASE] == PLAYING:
            if self.rules.bottom_size:
                notes.setdefault("bottom", write_cards(self.rules, state[SHOWN]))
            notes.setdefault("history", []).append(turn)

    def _bomb_tests(self, hands: int, wild: int) -> Mapping[str, object]:
        rocket = {"rocket": has_rocket(self.rules, hands)} if self.rules.deck & self.rules.rocket else {}
        wilds = count_of(hands, lowest_rank(wild)) if wild else 0
        alike = (count_of(hands, rank) + wilds * (card(rank) != wild) for rank in range(TWO + 1))
        return {"bomb": np.max(list(alike), axis=0) >= COPIES, **rocket}

    def worlds(self, view: State, limit: int) -> list[State] | None:
        return sampler.list_worlds(view, limit)

    def sure_line(self, view: State, move: Move) -> list[Move] | None:
        if view[PHASE] < PLAYING:
            return None
        hand = int(own_hand(view))
        longest = max(int(view[COUNT + seat]) for seat in range(self.seats) if seat != view[TURN])
        run = decomposition.unstoppable_run(
            self.rules, hand, int(view[WILD]), move, int(view[LIVE]) - hand, longest
        )
        if run is None:
            return None
        passes = [PASS_MOVE] * (self.seats - 1)
        return [turn for play in run for turn in (*passes, play)][len(passes) :]
