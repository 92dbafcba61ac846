"""What the rivals may hold against a play."""

from typing import NamedTuple

from paiju.games.climbing.core.cards import ALL_RANKS, card, minus, over, size
from paiju.games.climbing.core.partners import partner_of
from paiju.games.climbing.core.state import COUNT, TURN
from paiju.games.guandan.core.cards import LEVEL_STRENGTH, Hand, as_hand
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.playable import run_starts, top_bomb
from paiju.games.guandan.core.shapes import (
    PAIR,
    PLATE,
    SINGLE,
    STRAIGHT,
    TUBE,
    is_bomb,
    kind_of,
    rank_of,
    size_of,
)
from paiju.games.guandan.core.state import level_of, live_cards, own_cards
from paiju.games.kernel import State
from paiju.games.runtime.jit import compiled
from paiju.games.two_decks import cards


class Threats(NamedTuple):
    """By strength or by place, roughly in how many ways each kind could be made. They are counts."""

    singles: int
    pairs: int
    trios: int
    straights: int
    tubes: int
    plates: int
    bomb: int
    """The shape of the highest, or NO_SHAPE."""


@compiled
def _runs(hand: Hand, kind: int, most_cards: int) -> int:
    return run_starts(hand.by_place, kind, 0) * int(most_cards >= size_of(kind))


@compiled
def threats_from(hand: Hand, most_cards: int) -> Threats:
    """Those of a seat that holds that many of these cards."""
    counts = hand.by_strength + hand.wilds * card(LEVEL_STRENGTH)
    pairs = minus(counts, ALL_RANKS) * int(most_cards > 1)
    return Threats(
        counts,
        pairs,
        minus(pairs, ALL_RANKS) * int(most_cards > 2),
        _runs(hand, STRAIGHT, most_cards),
        _runs(hand, TUBE, most_cards),
        _runs(hand, PLATE, most_cards),
        top_bomb(hand, most_cards),
    )


@compiled
def together(one: Threats, other: Threats) -> Threats:
    return Threats(
        one.singles + other.singles,
        one.pairs + other.pairs,
        one.trios + other.trios,
        one.straights + other.straights,
        one.tubes + other.tubes,
        one.plates + other.plates,
        max(one.bomb, other.bomb),
    )


@compiled
def unseen_hand(view: State) -> Hand:
    return as_hand(cards.minus(live_cards(view), own_cards(view)), level_of(view))


@compiled
def unseen_threats(view: State) -> Threats:
    rival = (view[TURN] + 1) % SEATS
    return threats_from(unseen_hand(view), max(view[COUNT + rival], view[COUNT + partner_of(rival)]))


@compiled
def of_kind(threats: Threats, kind: int) -> int:
    if kind < STRAIGHT:
        return threats.singles if kind == SINGLE else threats.pairs if kind == PAIR else threats.trios
    return threats.straights if kind == STRAIGHT else threats.tubes if kind == TUBE else threats.plates


@compiled
def answers_to(threats: Threats, shape: int) -> int:
    """Those of the same kind; or to a bomb, 1 if there is a higher one."""
    if is_bomb(shape):
        return int(threats.bomb > shape)
    return size(over(of_kind(threats, kind_of(shape)), rank_of(shape)))
