"""What an analysis of Shengji reports: voids, top trumps, and whether a throw stands."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from paiju.games.insights import Insights, Tests
from paiju.games.kernel import Move, State, Worlds
from paiju.games.reasons import Evidence, Trait
from paiju.games.runtime.bits import highest_bit
from paiju.games.shengji import reasons
from paiju.games.shengji.core.moves import is_throw
from paiju.games.shengji.core.order import group_number, side_suits, trump_group
from paiju.games.shengji.core.referee import is_leading
from paiju.games.shengji.core.rules import Rules
from paiju.games.shengji.core.state import (
    HANDS,
    PHASE,
    PLAYING,
    PLAYS_MADE,
    TRUMP,
    led_cards,
    of_seat,
    own_hand,
)
from paiju.games.shengji.core.throws import stands
from paiju.games.shengji.hidden.views import unseen_cards
from paiju.games.shengji.notation import ShengjiNotation
from paiju.games.shengji.text import reports
from paiju.games.shengji.text.cards import CardOrder
from paiju.games.text.messages import _, term
from paiju.games.text.values import Fields
from paiju.games.two_decks.cards import kinds, singles

_TOP_TRUMPS = 3


class ShengjiInsights(Insights):
    rules: Rules

    def facts(self, state: State, face_up: bool) -> dict[str, Any]:
        return reports.write_view(self.rules, state, face_up)

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        """For each world, whether a seat is void in each suit, and whether it holds each top trump."""
        if view[PHASE] != PLAYING:
            return {}
        order, trump, held = CardOrder.of(view), int(view[TRUMP]), worlds[:, of_seat(HANDS, seat)]
        groups = (group_number(trump, number) for number in range(side_suits(trump) + 1))
        tests: dict[str, Any] = {
            _("no {group}", group=term(order.group_name(group))): held & group == 0 for group in groups
        }
        trumps = kinds(unseen_cards(view)) & trump_group(trump)
        for _place in range(min(_TOP_TRUMPS, trumps.bit_count())):
            tests[order.write(singles(highest_bit(trumps)))] = held & highest_bit(trumps) != 0
            trumps -= highest_bit(trumps)
        return tests

    def traits(
        self, view: State, moves: Sequence[Move], evidence: Evidence, outlook: Fields
    ) -> list[list[Trait]]:
        notation = ShengjiNotation(self.referee)
        names = [notation.say(notation.write_move(view, move)) for move in moves]
        return [
            [*reasons.traits_of(self.rules, view, move, name, evidence)]
            for move, name in zip(moves, names, strict=True)
        ]

    def kind_of_decision(self, view: State, moves: Sequence[Move], evidence: Evidence) -> str:
        return reasons.kind_of_decision(view)

    def hand_and_play(self, view: State) -> tuple[str, str]:
        order = CardOrder.of(view)
        return order.write(own_hand(view)), order.write(led_cards(view)) if view[PLAYS_MADE] else ""

    def events(self, view: State, move: Move, worlds: Worlds) -> Tests:
        if not (is_leading(view) and is_throw(int(view[TRUMP]), move)):
            return {}
        return {"throw_stands": np.array([stands(self.rules, world, move) for world in worlds])}
