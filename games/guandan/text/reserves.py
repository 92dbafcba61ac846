"""Which cards each turn of a history may take, so that those without suits leave the others theirs."""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from paiju.games.guandan.core.cards import ACE, SUITS, slot_of, wild_slot
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.shapes import FLUSH, cards_of, kind_of, shape_of
from paiju.games.guandan.core.state import cards_shown, level_of, live_cards
from paiju.games.guandan.text.moves import A_PLAY, Source, split_play
from paiju.games.guandan.text.suits import certain_cards, spare_slots
from paiju.games.kernel import Move, State
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.two_decks.cards import (
    DECK,
    NO_CARDS,
    Cards,
    contains,
    kinds,
    minus,
    plus,
    singles,
    union,
    within,
)

_MOST_TRIED = 5000
"""Ways to give suits to all the straight flushes."""

_DIAGONALS = [
    sum(slot_of(rank, (rank + step) % SUITS) for rank in range(ACE + 1)) for step in range(SUITS - 1)
]
"""Each rank starts from another suit, so that the cards left over are no straight flush."""


class Turn(NamedTuple):
    seat: int
    text: object
    move: Move
    """Its suits may be made up."""


def _total(parts: Sequence[Cards]) -> Cards:
    return functools.reduce(plus, parts, NO_CARDS)


def _needs(turn: Turn, level: int) -> list[Cards]:
    """What a turn must take: its wilds and its cards with suits; or for a straight flush, any one suit."""
    typed, cards = split_play(turn.text)[0], cards_of(turn.move)
    if typed is None:
        return [NO_CARDS]
    wilds = within(cards, wild_slot(level))
    certain = union(certain_cards(A_PLAY, typed, level), wilds)
    if kind_of(shape_of(turn.move)) != FLUSH or not typed.bare:
        return [certain]
    naturals = kinds(cards) & ~wild_slot(level)
    ranks = naturals >> trailing_zeros(naturals) % SUITS
    flushes = (plus(singles(ranks << suit), wilds) for suit in range(SUITS))
    return [flush for flush in flushes if contains(flush, certain)]


def _fit(parts: Sequence[Cards], pool: Cards) -> bool:
    for part in parts:
        if not contains(pool, part):
            return False
        pool = minus(pool, part)
    return True


class Reserves:
    """The teller's plays come out of `hand` if it `is_first_hand`. Otherwise that is what it has left."""

    def __init__(
        self, turns: list[Turn], start: State, hand: Cards, teller: int, is_first_hand: bool
    ) -> None:
        self.hand, self._teller, self._holder = hand, teller, teller if is_first_hand else None
        seats, options = [turn.seat for turn in turns], [_needs(turn, level_of(start)) for turn in turns]
        # If no suits for the straight flushes go together, any will lead to the right refusal.
        for needs in itertools.islice(itertools.product(*options), _MOST_TRIED):
            self._later = list(zip(seats, needs, strict=True))
            own = [cards for seat, cards in self._later if seat == self._holder]
            others = [cards for seat, cards in self._later if seat != self._holder]
            if (
                _fit(own, hand)
                and _fit(others, DECK)
                and _fit([self._kept_for(start, seat) for seat in range(SEATS)], minus(DECK, hand))
            ):
                break

    def _needed_by(self, seat: int) -> Cards:
        return _total([cards for player, cards in self._later if player == seat])

    def _kept_for(self, view: State, seat: int) -> Cards:
        if seat == self._holder:
            return NO_CARDS
        shown = minus(cards_shown(view, seat), self.hand if seat == self._teller else NO_CARDS)
        return union(self._needed_by(seat), shown)

    def next_source(self, view: State) -> Source:
        seat, own = self._later.pop(0)
        if seat == self._holder:
            free = union(minus(self.hand, self._needed_by(seat)), minus(own, minus(own, self.hand)))
            return Source(free, (kinds(own), *spare_slots(self.hand, level_of(view))), True)
        kept = (self._kept_for(view, other) for other in range(SEATS) if other != seat)
        free = minus(live_cards(view), _total([self.hand, self._needed_by(seat), *kept]))
        return Source(union(free, own), (kinds(own), kinds(cards_shown(view, seat)), *_DIAGONALS))

    def spend(self, seat: int, cards: Cards) -> None:
        if seat == self._holder:
            self.hand = minus(self.hand, cards)
