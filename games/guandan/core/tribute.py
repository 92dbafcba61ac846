"""Before the play: resistance, the tribute, and the cards that are returned for it."""

from paiju.games.climbing.core.cards import highest_rank, lowest_rank
from paiju.games.climbing.core.partners import partner_of
from paiju.games.climbing.core.state import COUNT, PHASE, PLAYING, TEAMS, TURN
from paiju.games.guandan.core.cards import (
    BIG_JOKER,
    BIG_JOKER_SLOT,
    SMALL_JOKER,
    as_hand,
    first_slot,
    rank_in,
    rank_of_strength,
    rank_slots,
    strength_of,
)
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import TRIBUTE, make_move, make_shape
from paiju.games.guandan.core.state import (
    CEILING,
    LEADER,
    LOSER,
    PAID,
    PAYER,
    PAYERS,
    PAYING,
    RESISTED,
    RETURNED,
    RETURNING,
    WINNER,
    cards_held,
    cards_shown,
    level_of,
    own_cards,
    put_held,
    put_shown,
)
from paiju.games.kernel import Move, State
from paiju.games.runtime.jit import compiled, subroutine
from paiju.games.two_decks.cards import NO_CARDS, Cards, doubled, kinds, minus, plus, singles, within


@compiled
def giving(slot: int) -> Move:
    return make_move(singles(slot), make_shape(TRIBUTE, 0))


@compiled
def owes_tribute(view: State, seat: int) -> bool:
    is_loser = seat == view[LOSER] or (view[PAYERS] == TEAMS and seat == partner_of(view[LOSER]))
    return bool(view[PAYERS] > 0 and is_loser)


@compiled
def receiver_of(view: State, payer: int) -> int:
    return int(view[WINNER] if payer == view[PAYER] else partner_of(view[WINNER]))


@compiled
def payer_of(view: State, receiver: int) -> int:
    return int(view[PAYER] if receiver == view[WINNER] else partner_of(view[PAYER]))


@compiled
def can_resist(state: State) -> bool:
    jokers = NO_CARDS
    for seat in range(SEATS):
        if owes_tribute(state, seat):
            jokers = plus(jokers, within(cards_held(state, seat), BIG_JOKER_SLOT))
    return doubled(jokers) != 0


@compiled
def start_play(state: State, leader: int) -> None:
    state[PHASE], state[TURN], state[LEADER] = PLAYING, leader, leader


@compiled
def resist(state: State) -> None:
    """The payers show their big jokers."""
    for seat in range(SEATS):
        put_shown(state, seat, within(cards_held(state, seat), BIG_JOKER_SLOT))
        state[RESISTED] |= int(kinds(cards_shown(state, seat)) != 0) << seat
    start_play(state, state[WINNER])


@compiled
def payable(cards: Cards, level: int) -> int:
    hand = as_hand(cards, level)
    return kinds(hand.naturals) & rank_slots(rank_of_strength(highest_rank(hand.by_strength), level))


@compiled
def low_slots(rules: GuandanRules, level: int) -> int:
    """Those of the cards that may always be returned."""
    return (
        -1
        if rules.return_max == BIG_JOKER
        else (1 << first_slot(rules.return_max + 1)) - 1 & ~rank_slots(level)
    )


@compiled
def returnable(rules: GuandanRules, cards: Cards, level: int) -> int:
    low = kinds(cards) & low_slots(rules, level)
    if low:
        return low
    weakest = lowest_rank(as_hand(cards, level).by_strength)
    return kinds(cards) & rank_slots(rank_of_strength(weakest, level))


@compiled
def cards_to_give(rules: GuandanRules, view: State) -> int:
    """The slots that the seat to act may pay, or return."""
    if view[PHASE] == PAYING:
        return payable(own_cards(view), level_of(view))
    return returnable(rules, own_cards(view), level_of(view))


@compiled
def _hand_over(state: State, giver: int, taker: int, slot: int) -> None:
    put_held(state, giver, minus(cards_held(state, giver), singles(slot)))
    put_shown(state, giver, minus(cards_shown(state, giver), singles(slot)))
    put_held(state, taker, plus(cards_held(state, taker), singles(slot)))
    put_shown(state, taker, plus(cards_shown(state, taker), singles(slot)))
    state[COUNT + giver] -= 1
    state[COUNT + taker] += 1


@compiled
def _strength_paid(state: State, seat: int) -> int:
    return strength_of(rank_in(state[PAID + seat]), level_of(state))


@compiled
def _pay(state: State, slot: int) -> None:
    seat, other = state[TURN], partner_of(state[TURN])
    state[PAID + seat] = slot
    put_shown(state, seat, singles(slot))
    # With a second big joker there would have been no tribute.
    state[CEILING + seat] = min(_strength_paid(state, seat), SMALL_JOKER)
    if owes_tribute(state, other):
        if not state[PAID + other]:
            state[TURN] = other
            return
        if _strength_paid(state, seat) != _strength_paid(state, other):
            state[PAYER] = seat if _strength_paid(state, seat) > _strength_paid(state, other) else other
        _hand_over(state, other, receiver_of(state, other), state[PAID + other])
    _hand_over(state, seat, receiver_of(state, seat), slot)
    state[PHASE], state[TURN] = RETURNING, state[WINNER]


@compiled
def _return(rules: GuandanRules, state: State, slot: int) -> None:
    seat, winner, payer = state[TURN], state[WINNER], state[PAYER]
    state[RETURNED + seat] = slot
    if state[PAYERS] == TEAMS:
        if seat == winner:
            state[TURN] = partner_of(seat)
            return
        _hand_over(state, winner, payer, state[RETURNED + winner])
    _hand_over(state, seat, payer_of(state, seat), slot)
    start_play(state, partner_of(payer) if rules.payers_partner_leads and state[PAYERS] == 1 else payer)


@subroutine
def give(rules: GuandanRules, state: State, slot: int) -> None:
    """Two tributes change hands together, once both are chosen, and so do two returns."""
    if state[PHASE] == PAYING:
        _pay(state, slot)
    else:
        _return(rules, state, slot)
