"""Who may declare what."""

from paiju.games.kernel import NOBODY, MoveList, State, add_move
from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core import faults
from paiju.games.shengji.core.cards import NO_CARDS, Cards, contains, doubled, kinds, pairs, singles, size
from paiju.games.shengji.core.order import BIG_JOKER, JOKERS, LEVEL_CARDS, SMALL_JOKER
from paiju.games.shengji.core.rules import ANYONE, NO_OVERRIDE, OPPONENTS, PARTNER, Rules, same_team
from paiju.games.shengji.core.state import DECLARED, DECLARER, TURN, cards_at, own_hand

_NOTHING, _ONE_LEVEL_CARD, _LEVEL_PAIR, _SMALL_JOKERS, _BIG_JOKERS = range(5)


@compiled
def strength_of(cards: Cards) -> int:
    """0 for cards that declare nothing."""
    if count_bits(kinds(cards)) != 1:
        return _NOTHING
    if kinds(cards) & LEVEL_CARDS:
        return _LEVEL_PAIR if doubled(cards) else _ONE_LEVEL_CARD
    if doubled(cards) == SMALL_JOKER:
        return _SMALL_JOKERS
    return _BIG_JOKERS if doubled(cards) == BIG_JOKER else _NOTHING


@compiled
def _may_override(rules: Rules, view: State, cards: Cards) -> bool:
    standing = cards_at(view, DECLARED)
    if view[DECLARER] == view[TURN]:
        reinforces = kinds(cards) == kinds(standing) and size(cards) > size(standing)
        return reinforces or (rules.self_override != 0 and rules.override != NO_OVERRIDE)
    allowed = PARTNER if same_team(view[TURN], view[DECLARER]) else OPPONENTS
    return bool(view[DECLARER] == NOBODY or rules.override == ANYONE or rules.override == allowed)


@compiled
def declaration_fault(rules: Rules, view: State, cards: Cards) -> int:
    """What is wrong with the seat to act showing these cards of its hand, or LEGAL."""
    if strength_of(cards) == _NOTHING:
        return faults.BAD_DECLARATION
    if not _may_override(rules, view, cards):
        return faults.OVERRIDE_FORBIDDEN
    stronger = strength_of(cards) > strength_of(cards_at(view, DECLARED))
    return faults.LEGAL if stronger else faults.DECLARATION_TOO_WEAK


@compiled
def may_declare(rules: Rules, view: State, cards: Cards) -> bool:
    return contains(own_hand(view), cards) and declaration_fault(rules, view, cards) == faults.LEGAL


@compiled
def list_declarations(rules: Rules, view: State, moves: MoveList) -> int:
    """The pass comes first."""
    count = add_move(moves, 0, NO_CARDS)
    slots = kinds(own_hand(view)) & (LEVEL_CARDS | JOKERS)
    while slots:
        slot = lowest_bit(slots)
        for cards in (singles(slot), pairs(slot)):
            if may_declare(rules, view, cards):
                count = add_move(moves, count, cards)
        slots -= slot
    return count
