"""A position in play, from every turn so far."""

from contextlib import suppress
from typing import Any

from paiju.games import kernel
from paiju.games.climbing.cards import DECK, size
from paiju.games.climbing.fields import last_play, read_seat, take_seat
from paiju.games.climbing.notation import check_one_deck, write_cards
from paiju.games.climbing.readings import read_play
from paiju.games.climbing.rules import Rules
from paiju.games.climbing.state import (
    BIDDING,
    COUNT,
    HAND,
    LIVE,
    OVER,
    PHASE,
    TURN,
)
from paiju.games.errors import InputError
from paiju.games.game import Fields
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.values import read_list


def after_history(rules: Rules, start: State, fields: Fields, hand: int, trail: Trail) -> State:
    typed = fields.get("history", [])
    turns = read_list("history", typed)
    try:
        return _replay(rules, start, turns, fields, hand, trail)
    except InputError:
        # One text such as "3 4 5 6 7" may be a single turn with spaces between its cards.
        if isinstance(typed, str) and len(turns) > 1:
            with suppress(InputError):
                return _replay(rules, start, [typed], fields, hand, trail)
        raise


def replay_turns(rules: Rules, start: State, turns: list[Any], hand: int, trail: Trail) -> State:
    """The public state after the turns, none of which may use the cards of `hand`."""
    view = start.copy()
    for number, turn in enumerate(turns, start=1):
        if view[PHASE] == OVER:
            raise _is_over(trail, number - 1)
        seat = int(view[TURN])
        try:
            move = read_play(rules, turn, last_play(view))
            _check_could_play(view, move[0], hand)
        except InputError as error:
            raise error.at(f"turn {number} of the history, by seat {seat}") from None
        trail.append((view.copy(), move))
        view[HAND + seat] = move[0]
        kernel.apply(rules, view, move)
    return view


def _is_over(trail: Trail, number: int) -> InputError:
    seat = trail[-1][0][TURN]
    return InputError(f"seat {seat} goes out at turn {number} of the history, so the game is over.")


def _replay(rules: Rules, start: State, turns: list[Any], fields: Fields, hand: int, trail: Trail) -> State:
    steps: Trail = []
    view = replay_turns(rules, start, turns, hand, steps)
    if view[PHASE] == OVER:
        raise _is_over(steps, len(turns))
    seat = read_seat(rules, fields, "seat", view[TURN])
    if seat != view[TURN]:
        before = (
            "bids before yours, from seat 0" if view[PHASE] == BIDDING else "turns before yours, passes too"
        )
        raise InputError(f"it is the turn of seat {view[TURN]}, not of seat {seat}. Give all {before}.")
    take_seat(rules, view, hand)
    trail += steps
    return view


def _check_could_play(view: State, cards: int, hand: int) -> None:
    check_one_deck("your hand and the turns so far", hand, DECK - int(view[LIVE]), cards)
    held = view[COUNT + view[TURN]]
    if size(cards) > held:
        raise InputError(f"{write_cards(cards)} has more than the {held} cards that the seat still holds.")
