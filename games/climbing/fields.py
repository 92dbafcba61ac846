"""The parts that the different ways of giving a position share."""

from paiju.games.climbing.cards import COPIES, DECK, at_least, minus, size
from paiju.games.climbing.notation import as_text, is_pass, write_cards
from paiju.games.climbing.plays import PASS_MOVE, is_bomb
from paiju.games.climbing.readings import read_play
from paiju.games.climbing.rules import HAND_SIZE, LANDLORD_HAND_SIZE, SEATS, Rules
from paiju.games.climbing.state import (
    BIDDING,
    BOMBS,
    COUNT,
    HAND,
    LANDLORD,
    LAST_BY,
    LAST_CARDS,
    LAST_SHAPE,
    LIVE,
    NO_LANDLORD_PLAY,
    NO_PEASANT_PLAY,
    NO_SECOND_LANDLORD_PLAY,
    PHASE,
    SHOWN,
    SPRINGS,
    TURN,
)
from paiju.games.errors import InputError
from paiju.games.game import Fields
from paiju.games.kernel import Move, State
from paiju.games.values import read_int

_MAX_BOMBS = size(at_least(DECK, COPIES)) + 1


def last_play(state: State) -> Move:
    return int(state[LAST_CARDS]), int(state[LAST_SHAPE])


def read_last(rules: Rules, fields: Fields) -> Move:
    """The play to beat, or PASS_MOVE on a lead."""
    text = as_text("last", fields.get("last", ""))
    return PASS_MOVE if is_pass(text) else read_play(rules, text)


def read_seat(rules: Rules, fields: Fields, name: str, default: int) -> int:
    return read_int(name, fields.get(name, default), 0, rules.seats - 1)


def resume(rules: Rules, state: State, fields: Fields, turn: int, counts: list[int], last: Move) -> None:
    """Move a state from the first lead to a point in play whose history is not known."""
    state[TURN] = turn
    state[COUNT : COUNT + len(counts)] = counts
    bomb = int(is_bomb(last[1]))
    state[BOMBS] = read_int("bombs", fields.get("bombs", bomb), bomb, _MAX_BOMBS)
    if last != PASS_MOVE:
        state[LAST_CARDS], state[LAST_SHAPE] = last
        state[LAST_BY] = read_seat(rules, fields, "last_by", (turn - 1) % rules.seats)
        if state[LAST_BY] == turn:
            raise InputError(
                f"seat {turn} cannot follow its own play. If all passed, leave out last and lead."
            )
    state[SPRINGS] &= _springs_left(state, counts)


def _springs_left(state: State, counts: list[int]) -> int:
    """A spring counts only where the numbers of cards prove that it is still open."""
    if len(counts) < SEATS:
        return 0
    landlord = int(state[LANDLORD])
    springs = 0
    if all(count == HAND_SIZE for seat, count in enumerate(counts) if seat != landlord):
        springs |= NO_PEASANT_PLAY
    spent = LANDLORD_HAND_SIZE - counts[landlord]
    if spent == 0:
        springs |= NO_LANDLORD_PLAY
    if spent in (0, 1) or (state[LAST_BY] == landlord and spent == size(last_play(state)[0])):
        springs |= NO_SECOND_LANDLORD_PLAY
    return springs


def take_seat(rules: Rules, view: State, hand: int) -> None:
    """Give the hand to the seat to act, if that fits all else."""
    seat, landlord, shown = int(view[TURN]), int(view[LANDLORD]), int(view[SHOWN])
    if size(hand) != view[COUNT + seat]:
        fix = "Give the cards that you hold now"
        if view[PHASE] == BIDDING:
            fix = "That is for a bid; in play, add the history, or the cards gone and the counts"
        elif seat == landlord:
            fix += ", with the bottom cards"
        held = view[COUNT + seat]
        raise InputError(
            f"the hand has {size(hand)} cards, but seat {seat}, to act, must hold {held}. {fix}."
        )
    view[HAND : HAND + rules.seats] = 0
    view[HAND + seat] = hand
    within_reach = hand if seat == landlord else int(view[LIVE]) - hand
    if minus(shown, within_reach) or (shown and size(shown) > view[COUNT + landlord]):
        raise InputError(
            f"the landlord has not played the bottom cards {write_cards(shown)}, yet cannot hold them. "
            "Check the bottom and your hand."
        )
