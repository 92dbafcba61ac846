"""Positions as players describe them, checked and turned into states."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from paiju.games import kernel
from paiju.games.climbing.cards import COPIES, DECK, JOKERS, at_least, minus, size
from paiju.games.climbing.notation import as_text, check_one_deck, is_pass, read_bid, read_cards, write_cards
from paiju.games.climbing.plays import PASS_MOVE, is_bomb
from paiju.games.climbing.readings import read_play
from paiju.games.climbing.referee import bid_move, set_table, start_play
from paiju.games.climbing.rules import BOTTOM_SIZE, HAND_SIZE, NO_BIDDING, SEATS, TOP_BID, Rules
from paiju.games.climbing.state import (
    BIDDING,
    BOMBS,
    COUNT,
    DEALS,
    HAND,
    LANDLORD,
    LAST_BY,
    LAST_CARDS,
    LAST_SHAPE,
    LIVE,
    NO_LANDLORD_PLAY,
    NO_PEASANT_PLAY,
    NO_SECOND_LANDLORD_PLAY,
    OVER,
    PHASE,
    SHOWN,
    SPRINGS,
    STAKE,
    STATE_SIZE,
    TURN,
)
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.game import Fields
from paiju.games.kernel import Move, State
from paiju.games.values import read_int, read_list

_LANDLORD_SIZE = HAND_SIZE + BOTTOM_SIZE
_MAX_BOMBS = size(at_least(DECK, COPIES)) + 1
_SUMMARY_FIELDS = ("gone", "counts", "last", "last_by", "bombs")


def last_play(state: State) -> Move:
    return int(state[LAST_CARDS]), int(state[LAST_SHAPE])


def read_last(rules: Rules, fields: Fields) -> Move:
    """The play to beat, or PASS_MOVE on a lead."""
    text = as_text("last", fields.get("last", ""))
    return PASS_MOVE if is_pass(text) else read_play(rules, text)


def read_bid_move(view: State, value: object) -> Move:
    amount = read_bid(value)
    if 0 < amount <= view[STAKE]:
        raise IllegalMoveError("bid_too_low", f"a bid of {amount} must be higher than {view[STAKE]}, or a pass.")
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
    start_play(state, _read_seat(rules, fields, "landlord", 0), _read_stake(fields))
    state[HAND : HAND + len(hands)] = hands
    state[LIVE] = sum(hands)
    _resume(rules, state, fields, _read_seat(rules, fields, "turn", 0), [size(hand) for hand in hands], last)
    return state


def read_view(rules: Rules, fields: Fields) -> State:
    """The view of the seat to act: at its bid, after a list of turns, or from a summary of them."""
    hand = read_cards("the hand", fields.get("hand", ""))
    if not hand:
        raise InputError("the position needs the cards that you hold, as in --hand 3456778TJJQKKA22B.")
    view = _after_bidding(rules, fields, hand)
    bottom = _read_bottom(fields)
    summary = [name for name in _SUMMARY_FIELDS if fields.get(name, "") not in ("", [])]
    if fields.get("history") and summary:
        raise InputError(f"give either the history or {', '.join(summary)}, not both.")
    if summary:
        _apply_summary(rules, view, fields, hand, bottom)
    else:
        view[SHOWN] = bottom
        view = _after_history(rules, view, fields, hand)
    _take_seat(rules, view, hand)
    return view


def _new_table(rules: Rules) -> State:
    state = np.zeros(STATE_SIZE, np.int64)
    set_table(rules, state)
    return state


def _read_seat(rules: Rules, fields: Fields, name: str, default: int) -> int:
    return read_int(name, fields.get(name, default), 0, rules.seats - 1)


def _read_stake(fields: Fields) -> int:
    return read_int("stake", fields.get("stake", 1), 1, TOP_BID)


def _read_bottom(fields: Fields) -> int:
    bottom = read_cards("the bottom", fields.get("bottom", ""))
    if size(bottom) not in (0, BOTTOM_SIZE):
        raise InputError(f"the bottom has {BOTTOM_SIZE} cards, not {size(bottom)}. Leave it out if unknown.")
    return bottom


def _after_bidding(rules: Rules, fields: Fields, hand: int) -> State:
    """The public state after the bids given; or at the first lead, if play is on and no bids are given."""
    view = _new_table(rules)
    bids = read_list("bids", fields.get("bids", []))
    in_play = "landlord" in fields or any(fields.get(name) for name in ("history", "bottom", *_SUMMARY_FIELDS))
    if bids and rules.bidding == NO_BIDDING:
        raise InputError("there are no bids under bidding=none; leave out one or the other.")
    if not bids and (in_play or rules.bidding == NO_BIDDING or size(hand) == _LANDLORD_SIZE):
        at_first_lead = size(hand) == _LANDLORD_SIZE and rules.bidding != NO_BIDDING
        landlord = _read_seat(rules, fields, "seat", 0) if at_first_lead else 0
        start_play(view, _read_seat(rules, fields, "landlord", landlord), _read_stake(fields))
        return view
    for number, bid in enumerate(bids):
        if view[PHASE] != BIDDING:
            raise InputError(f"the bidding was over after {number} of the bids; leave out the rest.")
        kernel.apply(rules, view, read_bid_move(view, bid))
        if view[DEALS] > 1:
            raise InputError("all three passed, so the cards are dealt again. Give the bids of the new deal.")
    if view[PHASE] == BIDDING and (in_play or "stake" in fields):
        raise InputError("the bidding is not over, yet play has begun. Give every seat's bid, or no bids.")
    for name, field in (("landlord", LANDLORD), ("stake", STAKE)):
        if name in fields and read_int(name, fields[name], 0, TOP_BID) != view[field]:
            raise InputError(f"the bids make the {name} {view[field]}, not {fields[name]}. Correct one of them.")
    return view


def _after_history(rules: Rules, start: State, fields: Fields, hand: int) -> State:
    typed = fields.get("history", [])
    turns = read_list("history", typed)
    try:
        return _replay(rules, start, turns, fields, hand)
    except InputError as error:
        # One text such as "5 5" may be a single turn with spaces between its cards.
        if isinstance(typed, str) and len(turns) > 1:
            try:
                return _replay(rules, start, [typed], fields, hand)
            except InputError:
                pass
        raise error from None


def _replay(rules: Rules, start: State, turns: list[Any], fields: Fields, hand: int) -> State:
    view = start.copy()
    for number, turn in enumerate(turns, start=1):
        seat = int(view[TURN])
        try:
            move = read_play(rules, turn, last_play(view))
            _check_could_play(view, move[0], hand)
        except InputError as error:
            raise InputError(f"turn {number} of the history, by seat {seat}: {error}") from None
        view[HAND + seat] = move[0]
        kernel.apply(rules, view, move)
        if view[PHASE] == OVER:
            raise InputError(f"seat {seat} goes out at turn {number} of the history, so the game is over.")
    seat = _read_seat(rules, fields, "seat", view[TURN])
    if seat != view[TURN]:
        before = "bids before yours, from seat 0" if view[PHASE] == BIDDING else "turns before yours, passes too"
        raise InputError(f"it is the turn of seat {view[TURN]}, not of seat {seat}. Give all {before}.")
    return view


def _check_could_play(view: State, cards: int, hand: int) -> None:
    check_one_deck("your hand and the turns so far", hand, DECK - int(view[LIVE]), cards)
    held = view[COUNT + view[TURN]]
    if size(cards) > held:
        raise InputError(f"{write_cards(cards)} has more than the {held} cards that the seat still holds.")


def _apply_summary(rules: Rules, view: State, fields: Fields, hand: int, bottom: int) -> None:
    counts = _read_counts(rules, view, fields)
    last = read_last(rules, fields)
    gone = read_cards("the cards gone", fields.get("gone", ""))
    played = size(DECK) - sum(counts)
    # Players differ on whether the play to beat is among the cards gone. The counts tell.
    if size(gone) + size(last[0]) == played:
        check_one_deck("the cards gone and the play to beat", gone, last[0])
        gone += last[0]
    if size(gone) != played:
        raise InputError(
            f"the counts leave {sum(counts)} cards in play, so {played} are gone, but gone lists "
            f"{size(gone)}. Correct the counts or the cards gone."
        )
    if minus(last[0], gone):
        raise InputError(f"the play to beat, {write_cards(last[0])}, is not among the cards gone. Add it.")
    check_one_deck("your hand and the cards gone", hand, gone)
    spent = [int(view[COUNT + seat]) - count for seat, count in enumerate(counts)]
    if not spent[view[LANDLORD]] and played:
        raise InputError(f"the landlord, seat {view[LANDLORD]}, leads, and cannot still hold every card.")
    view[LIVE] = DECK - gone
    view[SHOWN] = minus(bottom, gone) if spent[view[LANDLORD]] else bottom
    _resume(rules, view, fields, _summary_seat(rules, fields, counts, hand), counts, last)
    if last != PASS_MOVE and spent[view[LAST_BY]] < size(last[0]):
        raise InputError(
            f"seat {view[LAST_BY]} has played {spent[view[LAST_BY]]} cards by the counts, too few for "
            f"{write_cards(last[0])}. Correct last_by or the counts."
        )
    if view[BOMBS] > size(at_least(gone, COPIES)) + (gone & JOKERS == JOKERS):
        raise InputError(f"the cards gone do not hold {view[BOMBS]} bombs. Correct bombs or the cards gone.")
    if not played and view[TURN] != view[LANDLORD]:
        raise InputError(f"no card is gone, so it is the lead of the landlord, seat {view[LANDLORD]}.")


def _read_counts(rules: Rules, view: State, fields: Fields) -> list[int]:
    typed = read_list("counts", fields.get("counts", []))
    if len(typed) != rules.seats:
        raise InputError("without the history, give how many cards each seat holds, as in --counts 12 9 14.")
    return [
        read_int(f"the count of seat {seat} (the landlord is seat {view[LANDLORD]})", count, 1, int(dealt))
        for seat, (count, dealt) in enumerate(zip(typed, view[COUNT:], strict=False))
    ]


def _summary_seat(rules: Rules, fields: Fields, counts: list[int], hand: int) -> int:
    fitting = [seat for seat, count in enumerate(counts) if count == size(hand)]
    if "seat" not in fields and len(fitting) != 1:
        raise InputError(f"the counts do not show which seat holds your {size(hand)} cards. Give your seat.")
    return _read_seat(rules, fields, "seat", fitting[0] if fitting else 0)


def _resume(rules: Rules, state: State, fields: Fields, turn: int, counts: list[int], last: Move) -> None:
    """Move a state from the first lead to a point in play whose history is not known."""
    state[TURN] = turn
    state[COUNT : COUNT + len(counts)] = counts
    bomb = int(is_bomb(last[1]))
    state[BOMBS] = read_int("bombs", fields.get("bombs", bomb), bomb, _MAX_BOMBS)
    if last != PASS_MOVE:
        state[LAST_CARDS], state[LAST_SHAPE] = last
        state[LAST_BY] = _read_seat(rules, fields, "last_by", (turn - 1) % rules.seats)
        if state[LAST_BY] == turn:
            raise InputError(f"seat {turn} cannot follow its own play. If all passed, leave out last and lead.")
    state[SPRINGS] &= _springs_left(state, counts)


def _springs_left(state: State, counts: list[int]) -> int:
    """A spring counts only where the numbers of cards prove that it is still open."""
    if len(counts) < SEATS:
        return 0
    landlord = int(state[LANDLORD])
    springs = 0
    if all(count == HAND_SIZE for seat, count in enumerate(counts) if seat != landlord):
        springs |= NO_PEASANT_PLAY
    spent = _LANDLORD_SIZE - counts[landlord]
    if spent == 0:
        springs |= NO_LANDLORD_PLAY
    if spent in (0, 1) or (state[LAST_BY] == landlord and spent == size(last_play(state)[0])):
        springs |= NO_SECOND_LANDLORD_PLAY
    return springs


def _take_seat(rules: Rules, view: State, hand: int) -> None:
    """Give the hand to the seat to act, if that fits all else."""
    seat, landlord, shown = int(view[TURN]), int(view[LANDLORD]), int(view[SHOWN])
    if size(hand) != view[COUNT + seat]:
        fix = "Give the cards that you hold now"
        if view[PHASE] == BIDDING:
            fix = "That is for a bid; in play, add the history, or the cards gone and the counts"
        elif seat == landlord:
            fix += ", with the bottom cards"
        raise InputError(
            f"the hand has {size(hand)} cards, but seat {seat}, to act, must hold {view[COUNT + seat]}. {fix}."
        )
    view[HAND : HAND + rules.seats] = 0
    view[HAND + seat] = hand
    within_reach = hand if seat == landlord else int(view[LIVE]) - hand
    if minus(shown, within_reach) or (shown and size(shown) > view[COUNT + landlord]):
        raise InputError(
            f"the landlord has not played the bottom cards {write_cards(shown)}, yet cannot hold them. "
            "Check the bottom and your hand."
        )
