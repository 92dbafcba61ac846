"""Positions as players describe them, checked and turned into states."""

from collections.abc import Sequence

import numpy as np

from paiju.games import kernel
from paiju.games.climbing.cards import size
from paiju.games.climbing.fields import read_last, read_seat, resume
from paiju.games.climbing.history import after_history
from paiju.games.climbing.notation import check_one_deck, read_bid, read_cards
from paiju.games.climbing.plays import PASS_MOVE
from paiju.games.climbing.referee import bid_move, set_table, start_play
from paiju.games.climbing.rules import (
    BOTTOM_SIZE,
    LANDLORD_HAND_SIZE,
    NO_BIDDING,
    SEATS,
    TOP_BID,
    Rules,
)
from paiju.games.climbing.state import (
    BIDDING,
    DEALS,
    HAND,
    LANDLORD,
    LIVE,
    PHASE,
    SHOWN,
    STAKE,
    STATE_SIZE,
)
from paiju.games.climbing.summary import apply_summary
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.game import Fields
from paiju.games.kernel import Move, State
from paiju.games.past import Trail
from paiju.games.values import read_int, read_list

_SUMMARY_FIELDS = ("gone", "counts", "last", "last_by", "bombs")


def read_bid_move(view: State, value: object) -> Move:
    amount = read_bid(value)
    if 0 < amount <= view[STAKE]:
        raise IllegalMoveError(
            "bid_too_low", f"a bid of {amount} must be higher than {view[STAKE]}, or a pass."
        )
    return bid_move(amount) if amount else PASS_MOVE


def read_hands(fields: Fields) -> list[int]:
    typed = read_list("hands", fields.get("hands", []))
    if not 2 <= len(typed) <= SEATS:
        raise InputError(
            f"give two or three hands, not {len(typed)}, as in --hands 3455KK 345522. "
            "Put a hand that has spaces in quotes."
        )
    hands = [read_cards(f"the hand of seat {seat}", hand) for seat, hand in enumerate(typed)]
    if not all(hands):
        raise InputError(f"the hand of seat {hands.index(0)} is empty, so the game is over. Give it cards.")
    return hands


def read_open_state(rules: Rules, hands: Sequence[int], fields: Fields) -> State:
    """Open hands need only come from one deck: puzzles are not positions of real games."""
    last = read_last(rules, fields)
    check_one_deck("the hands and the play to beat", *hands, last[0])
    state = _new_table(rules)
    start_play(state, read_seat(rules, fields, "landlord", 0), _read_stake(fields))
    state[HAND : HAND + len(hands)] = hands
    state[LIVE] = sum(hands)
    resume(rules, state, fields, read_seat(rules, fields, "turn", 0), [size(hand) for hand in hands], last)
    return state


def read_view(rules: Rules, fields: Fields, trail: Trail) -> State:
    """The view of the seat to act: at its bid, after a list of turns, or from a summary of them."""
    hand = read_cards("the hand", fields.get("hand", ""))
    if not hand:
        raise InputError("the position needs the cards that you hold, as in --hand 3456778TJJQKKA22B.")
    view = after_bidding(rules, fields, hand, trail)
    bottom = read_bottom(fields)
    summary = [name for name in _SUMMARY_FIELDS if fields.get(name, "") not in ("", [])]
    if fields.get("history") and summary:
        raise InputError(f"give either the history or {', '.join(summary)}, not both.")
    if summary:
        apply_summary(rules, view, fields, hand, bottom)
        trail.clear()
    else:
        view[SHOWN] = bottom
        view = after_history(rules, view, fields, hand, trail)
    return view


def _new_table(rules: Rules) -> State:
    state = np.zeros(STATE_SIZE, np.int64)
    set_table(rules, state)
    return state


def _read_stake(fields: Fields) -> int:
    return read_int("stake", fields.get("stake", 1), 1, TOP_BID)


def read_bottom(fields: Fields) -> int:
    bottom = read_cards("the bottom", fields.get("bottom", ""))
    if size(bottom) not in (0, BOTTOM_SIZE):
        raise InputError(f"the bottom has {BOTTOM_SIZE} cards, not {size(bottom)}. Leave it out if unknown.")
    return bottom


def after_bidding(rules: Rules, fields: Fields, hand: int, trail: Trail) -> State:
    """The public state after the bids given; or at the first lead, if play is on and no bids are given."""
    view = _new_table(rules)
    bids = read_list("bids", fields.get("bids", []))
    in_play = "landlord" in fields or any(
        fields.get(name) for name in ("history", "bottom", *_SUMMARY_FIELDS)
    )
    if bids and rules.bidding == NO_BIDDING:
        raise InputError("there are no bids under bidding=none; leave out one or the other.")
    if not bids and (in_play or rules.bidding == NO_BIDDING or size(hand) == LANDLORD_HAND_SIZE):
        at_first_lead = size(hand) == LANDLORD_HAND_SIZE and rules.bidding != NO_BIDDING
        landlord = read_seat(rules, fields, "seat", 0) if at_first_lead else 0
        start_play(view, read_seat(rules, fields, "landlord", landlord), _read_stake(fields))
        return view
    for number, bid in enumerate(bids):
        if view[PHASE] != BIDDING:
            # People add a pass for each seat that a bid of 3 left no turn.
            if number < rules.seats and not read_bid(bid):
                continue
            raise InputError(f"the bidding was over after {number} of the bids; leave out the rest.")
        trail.append((view.copy(), read_bid_move(view, bid)))
        kernel.apply(rules, view, trail[-1][1])
        if view[DEALS] > 1:
            raise InputError("all three passed, so the cards are dealt again. Give the bids of the new deal.")
    if view[PHASE] == BIDDING and (in_play or "stake" in fields):
        raise InputError("the bidding is not over, yet play has begun. Give every seat's bid, or no bids.")
    for name, field in (("landlord", LANDLORD), ("stake", STAKE)):
        if name in fields and read_int(name, fields[name], 0, TOP_BID) != view[field]:
            raise InputError(
                f"the bids make the {name} {view[field]}, not {fields[name]}. Correct one of them."
            )
    return view
