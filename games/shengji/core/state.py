"""The fields of a state. Cards take two words, and are read and written through the functions here."""

from itertools import accumulate

from paiju.games.kernel import State
from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core.rules import ATTACKERS, DEFENDERS, SEATS, same_team
from paiju.games.two_decks.cards import CARD_WORDS, Cards, minus, plus

DEALING, DECLARING, BURYING, PLAYING, SETTLED = range(5)

KITTY = SEATS
"""Holds cards like a fifth seat: during the deal, all that are still to come."""
HOLDERS = SEATS + 1

(
    PHASE,
    TURN,
    LEVEL,
    TRUMP,  # What the slots are arranged for: NO_TRUMP until declaring ends.
    BANKER,
    POINTS,  # The attackers' total, with penalties.
    STREAM,  # Picks the next card of the deal.
    ASKED,  # Passes in a row after the deal, or turns if each seat has only one.
    DECLARER,
    LEADER,  # Like all fields of a trick, this stays until the next lead.
    WINNER,
    WINNING_KEY,
    LED_GROUP,
    LED_SHAPE,
    TRICK_POINTS,
    PLAYS_MADE,  # In this trick: 0 on a lead.
) = _NUMBERS = range(16)

_WIDTHS = (CARD_WORDS,) * 3 + (HOLDERS * CARD_WORDS,) + (SEATS * CARD_WORDS,) * 2 + (HOLDERS,) + (SEATS,) * 5
(
    DECLARED,  # The standing declaration.
    LIVE,  # All cards not yet played, the kitty's too.
    BANKER_SHOWN,  # Shown before the burial, so in the banker's hand or the kitty.
    HANDS,  # From here on, one for each seat or holder.
    TRICK,
    SHOWN,  # Seen by all, and still held.
    COUNT,
    LACKS,  # Slots of which the seat is known to hold no card.
    PAIRLESS,  # Slots of which it is known to hold no pair.
    TRACTORLESS,  # Slots in which it is known to hold no tractor.
    THROW_BEATERS,  # In these slots another seat holds the unit that made this seat's throw fail.
    THROW_BEATER_LENGTH,  # The length of that unit.
    STATE_SIZE,
) = accumulate(_WIDTHS, initial=len(_NUMBERS))

TO_COME = TRICK
"""Hidden: the cards that each seat is yet to get, if the deal was given. No trick needs the room so soon."""


@compiled
def of_seat(field: int, seat: int) -> int:
    """Where a seat's cards are in HANDS, TRICK or SHOWN."""
    return field + seat * CARD_WORDS


@compiled
def cards_at(state: State, place: int) -> Cards:
    return int(state[place]), int(state[place + 1])


@compiled
def put(state: State, place: int, cards: Cards) -> None:
    state[place], state[place + 1] = cards


@compiled
def add_to(state: State, place: int, cards: Cards) -> None:
    put(state, place, plus(cards_at(state, place), cards))


@compiled
def take_from(state: State, place: int, cards: Cards) -> None:
    put(state, place, minus(cards_at(state, place), cards))


@compiled
def hand_of(state: State, holder: int) -> Cards:
    return cards_at(state, of_seat(HANDS, holder))


@compiled
def own_hand(view: State) -> Cards:
    return hand_of(view, view[TURN])


@compiled
def led_cards(view: State) -> Cards:
    return cards_at(view, of_seat(TRICK, view[LEADER]))


@compiled
def side_of(view: State, seat: int) -> int:
    return DEFENDERS if same_team(seat, view[BANKER]) else ATTACKERS
