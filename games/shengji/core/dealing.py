"""From the first card to the first lead: dealing, declaring and burying."""

from paiju.games.kernel import NOBODY, MoveList, State, add_move
from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled, entry_point, subroutine
from paiju.games.shengji.core import faults
from paiju.games.shengji.core.clues import note_shown
from paiju.games.shengji.core.order import (
    BIG_JOKER,
    JOKERS,
    LEVEL_CARDS,
    LEVELS_APART,
    NO_TRUMP,
    SMALL_JOKER,
    arrange,
    level_suit,
    suit_of,
)
from paiju.games.shengji.core.rules import (
    AFTER_DEAL,
    ANYONE,
    KITTY_FLIP,
    KITTY_SIZE,
    NO_OVERRIDE,
    ONCE,
    OPPONENTS,
    OWN_CARD,
    PARTNER,
    SEATS,
    Rules,
    same_team,
    seat_after,
)
from paiju.games.shengji.core.state import (
    ASKED,
    BANKER,
    BANKER_SHOWN,
    BURYING,
    COUNT,
    DEALING,
    DECLARED,
    DECLARER,
    DECLARING,
    HANDS,
    KITTY,
    LEVEL,
    LIVE,
    PHASE,
    PLAYING,
    SHOWN,
    STATE_SIZE,
    STREAM,
    TO_COME,
    TRUMP,
    TURN,
    add_to,
    cards_at,
    hand_of,
    of_seat,
    own_hand,
    put,
    take_from,
)
from paiju.games.two_decks.cards import (
    DECK,
    NO_CARDS,
    Cards,
    contains,
    doubled,
    kinds,
    minus,
    pairs,
    random_card,
    singles,
    size,
    union,
)

_NOTHING, _ONE_LEVEL_CARD, _LEVEL_PAIR, _SMALL_JOKERS, _BIG_JOKERS = range(5)


@compiled
def set_table(state: State, level: int, banker: int) -> None:
    """Fill in what everybody knows before the first card. Seat 0 stands in for a banker yet to be found."""
    for field in range(STATE_SIZE):
        state[field] = 0
    state[PHASE], state[LEVEL], state[TRUMP], state[DECLARER] = DEALING, level, NO_TRUMP, NOBODY
    state[TURN] = state[BANKER] = max(banker, 0)
    state[COUNT + KITTY] = size(DECK)
    put(state, LIVE, DECK)


@compiled
def _hand_over(state: State, giver: int, taker: int, cards: Cards) -> None:
    take_from(state, of_seat(HANDS, giver), cards)
    add_to(state, of_seat(HANDS, taker), cards)
    state[COUNT + giver] -= size(cards)
    state[COUNT + taker] += size(cards)


@compiled
def deal_on(rules: Rules, state: State) -> None:
    """Deal to the seat to act, and on round the table until somebody may declare."""
    while state[COUNT + KITTY] > KITTY_SIZE:
        due = of_seat(TO_COME, state[TURN])
        pool = cards_at(state, due) if kinds(cards_at(state, due)) else hand_of(state, KITTY)
        card = singles(random_card(pool, state[STREAM:]))
        take_from(state, due, card)
        _hand_over(state, KITTY, state[TURN], card)
        if rules.declare_timing != AFTER_DEAL:
            return
        state[TURN] = seat_after(state[TURN], 1)
    state[PHASE] = DECLARING


@entry_point
def deal_on_from_python(rules: Rules, state: State) -> None:
    deal_on(rules, state)


@compiled
def show(state: State, cards: Cards) -> None:
    state[DECLARER] = state[TURN]
    put(state, DECLARED, cards)
    note_shown(state, cards)


@compiled
def declare(rules: Rules, state: State, cards: Cards) -> None:
    """Show these cards, or pass with none."""
    if kinds(cards):
        show(state, cards)
    state[TURN] = seat_after(state[TURN], 1)
    if state[PHASE] == DEALING:
        deal_on(rules, state)
        state[ASKED] = SEATS if state[PHASE] == DECLARING and rules.declare_timing == OWN_CARD else 0
    else:
        state[ASKED] = 0 if kinds(cards) and rules.declare_timing != AFTER_DEAL else state[ASKED] + 1
    if state[ASKED] == SEATS:
        _end_declaring(rules, state)


@compiled
def _flip_kitty(state: State) -> int:
    """Show the first card of the kitty that is no joker, and return its suit."""
    rest, card = hand_of(state, KITTY), JOKERS
    while card & JOKERS:
        card = random_card(rest, state[STREAM:])
        rest = minus(rest, singles(card))
    put(state, BANKER_SHOWN, singles(card))
    return suit_of(NO_TRUMP, card)


@subroutine
def _end_declaring(rules: Rules, state: State) -> None:
    if state[DECLARER] == NOBODY:
        trump = _flip_kitty(state) if rules.no_declare == KITTY_FLIP else NO_TRUMP
    else:
        trump = level_suit(kinds(cards_at(state, DECLARED)))
        if rules.banker == NOBODY:
            state[BANKER] = state[DECLARER]
    add_to(state, of_seat(HANDS, state[BANKER]), hand_of(state, KITTY))
    put(state, of_seat(HANDS, KITTY), NO_CARDS)
    start_burying(rules, state, trump)


@compiled
def _arrange_at(state: State, place: int) -> None:
    put(state, place, arrange(state[TRUMP], cards_at(state, place)))


@compiled
def trump_for(rules: Rules, suit: int) -> int:
    return suit if rules.level_tractors else suit | LEVELS_APART


@compiled
def start_burying(rules: Rules, state: State, suit: int) -> None:
    """Set trump, and move every card to its slot under that trump."""
    banker = state[BANKER]
    state[PHASE], state[TURN], state[TRUMP] = BURYING, banker, trump_for(rules, suit)
    state[COUNT + banker] += KITTY_SIZE
    state[COUNT + KITTY] = state[STREAM] = state[ASKED] = 0
    put(state, BANKER_SHOWN, union(cards_at(state, BANKER_SHOWN), cards_at(state, of_seat(SHOWN, banker))))
    put(state, of_seat(SHOWN, banker), NO_CARDS)
    for place in (DECLARED, BANKER_SHOWN):
        _arrange_at(state, place)
    for seat in range(SEATS):
        _arrange_at(state, of_seat(HANDS, seat))
        _arrange_at(state, of_seat(SHOWN, seat))


@compiled
def bury(state: State, cards: Cards) -> None:
    _hand_over(state, state[BANKER], KITTY, cards)
    state[PHASE] = PLAYING


@compiled
def strength_of(cards: Cards) -> int:
    """How strong a declaration these cards are, or 0 if they are none."""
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
    if rules.override == ONCE and size(cards) != size(standing) + 1:
        return False
    if view[DECLARER] == view[TURN]:
        reinforces = kinds(cards) == kinds(standing) and size(cards) > size(standing)
        return reinforces or (rules.self_override != 0 and rules.override != NO_OVERRIDE)
    allowed = PARTNER if same_team(view[TURN], view[DECLARER]) else OPPONENTS
    return bool(view[DECLARER] == NOBODY or rules.override in (ANYONE, ONCE, allowed))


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
    """List the pass, and then the legal declarations."""
    count = add_move(moves, 0, NO_CARDS)
    slots = kinds(own_hand(view)) & (LEVEL_CARDS | JOKERS)
    while slots:
        slot = lowest_bit(slots)
        for cards in (singles(slot), pairs(slot)):
            if may_declare(rules, view, cards):
                count = add_move(moves, count, cards)
        slots -= slot
    return count
