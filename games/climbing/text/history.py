"""A position in play, or a player's own game, from every turn so far."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from paiju.games import kernel
from paiju.games.climbing.core.cards import minus, size
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.core.state import (
    BIDDING,
    COUNT,
    DOUBLING,
    HAND,
    LIVE,
    OVER,
    PHASE,
    PLAYING,
    TURN,
    WILD,
)
from paiju.games.climbing.text.cards import cards_said, check_deck
from paiju.games.climbing.text.fields import last_play
from paiju.games.climbing.text.moves import read_play
from paiju.games.errors import InputError
from paiju.games.kernel import Move, State
from paiju.games.past import Trail
from paiju.games.text.messages import _, counted
from paiju.games.text.seats import seat_field
from paiju.games.text.turns import ended_at, move_of, replay, split_turn
from paiju.games.text.values import Fields, read_list, tidy

TakeSeat = Callable[[State, int], None]
"""Gives a hand to the seat to act, if that fits all else in the view."""

_EARLIER_TURNS = {
    BIDDING: _("bids before yours, from seat 0"),
    DOUBLING: _("doubles before yours, passes too"),
    PLAYING: _("turns before yours, passes too"),
}


def after_history(
    rules: ClimbingRules, start: State, fields: Fields, hand: int, trail: Trail, take_seat: TakeSeat
) -> State:
    def view_after(turns: list[Any]) -> State:
        steps: Trail = []
        view = replay_turns(rules, start, turns, hand, steps)
        if view[PHASE] == OVER:
            raise ended_at(len(turns))
        seat = seat_field(fields, "seat", view[TURN], rules.seats)
        if seat != view[TURN]:
            raise InputError(
                _(
                    "it is the turn of seat {to_act}, not of seat {seat}. Give all {earlier_turns}.",
                    to_act=view[TURN],
                    seat=seat,
                    earlier_turns=_EARLIER_TURNS[view[PHASE]],
                )
            )
        take_seat(view, hand)
        trail.extend(steps)
        return view

    typed = fields.get("history", [])
    turns = read_list("history", typed)
    try:
        return view_after(turns)
    except InputError:
        # One text such as "3 4 5 6 7" may be a single turn with spaces between its cards.
        if isinstance(typed, str) and len(turns) > 1 and tidy(typed).count(":") < 2:
            with suppress(InputError):
                return view_after([typed])
        raise


def replay_turns(rules: ClimbingRules, start: State, turns: list[Any], hand: int, trail: Trail) -> State:
    """The public state after the turns, none of which may use the cards of `hand`."""
    view = start.copy()

    def make(move: Move) -> None:
        trail.append((view.copy(), move))
        view[HAND + view[TURN]] = move[0]
        kernel.apply(rules, view, move)

    def play(turn: object) -> None:
        # A turn that names its seat makes plain who has passed before it.
        while split_turn(turn, rules.seats)[0] not in (None, view[TURN]) and last_play(view) != PASS_MOVE:
            make(PASS_MOVE)
        typed = move_of(turn, int(view[TURN]), rules.seats)
        move = read_play(rules, typed, last_play(view), wild=int(view[WILD]))
        _check_could_play(rules, view, move[0], hand)
        make(move)

    def place(number: int, _turn: object) -> str:
        return _("turn {number} of the history, by seat {seat}", number=number, seat=view[TURN])

    replay(turns, play, place, lambda: view[PHASE] == OVER)
    return view


def _check_could_play(rules: ClimbingRules, view: State, cards: int, hand: int) -> None:
    check_deck(rules, _("your hand and the turns so far"), hand, rules.deck - int(view[LIVE]), cards)
    held = view[COUNT + view[TURN]]
    if size(cards) > held:
        raise InputError(
            _(
                "{cards} has more than the {held} that the seat holds.",
                cards=cards_said(rules, cards),
                held=counted(held, "card"),
            )
        )


def own_turns(
    rules: ClimbingRules, trail: Trail, seat: int, dealt: int, held: int, take_seat: TakeSeat
) -> list[int]:
    """The numbers of a seat's turns in the trail. Their views are given the seat's hand.

    That is `dealt` at the bids, which are skipped if it is 0, and `held` at the first lead.
    """
    own = [
        turn
        for turn, (view, _move) in enumerate(trail)
        if view[TURN] == seat and (dealt or view[PHASE] != BIDDING)
    ]
    if not own:
        raise InputError(_("the history has no turn of yours. Check your seat, and give the passes too."))
    others = (move[0] for view, move in trail if view[TURN] != seat)
    check_deck(rules, _("your hand and the others' turns"), held, *others)
    spoken = sum(view[PHASE] < PLAYING for view, _move in trail)
    for turn in own:
        view, (cards, _shape) = trail[turn]
        take_seat(view, dealt if view[PHASE] == BIDDING else held)
        if minus(cards, held):
            raise InputError(
                _(
                    "turn {number} of the history is yours, but you held {held} and not {cards}. Check your "
                    "seat, and give the passes too.",
                    number=turn - spoken + 1,
                    held=cards_said(rules, held),
                    cards=cards_said(rules, cards),
                )
            )
        held -= cards
    return own
