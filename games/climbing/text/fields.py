"""The fields of a position that all climbing games read alike."""

from collections.abc import Sequence
from functools import partial

from paiju.games.climbing.core.cards import size
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.core.state import (
    COUNT,
    HAND,
    LAST_BY,
    LAST_CARDS,
    LAST_SHAPE,
    LIVE,
    MOST_SEATS,
    TEAMS,
    TURN,
)
from paiju.games.climbing.text.cards import as_text, check_deck, is_pass, read_cards
from paiju.games.climbing.text.moves import read_play
from paiju.games.errors import InputError
from paiju.games.kernel import NOBODY, AnyRules, Move, State
from paiju.games.text.hands import check_hand_sizes, read_dealt, read_each_hand
from paiju.games.text.messages import _, counted
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, read_list

_THE_HANDS, _USUAL_FIX = _("the hands"), _("Give the cards that you hold now")


def last_play(state: State) -> Move:
    return int(state[LAST_CARDS]), int(state[LAST_SHAPE])


def read_last(rules: ClimbingRules, fields: Fields, wild: int = 0) -> Move:
    """The play to beat, or PASS_MOVE on a lead."""
    text = as_text("last", fields.get("last", ""))
    return PASS_MOVE if is_pass(text) else read_play(rules, text, wild=wild)


def read_hand(rules: ClimbingRules, fields: Fields) -> int:
    if not (hand := read_cards(rules, _("the hand"), fields.get("hand", ""))):
        raise InputError(_("the position needs the cards that you hold, as in --hand 456778TJJQKKA22."))
    return hand


def _read_seats_hand(rules: ClimbingRules, what: str, hand: object) -> int:
    return 0 if as_text(what, hand) == "-" else read_cards(rules, what, hand)


def read_hands(rules: ClimbingRules, typed: Sequence[object]) -> list[int]:
    return read_each_hand(typed, partial(_read_seats_hand, rules))


def read_dealt_hands(rules: ClimbingRules, fields: Fields) -> list[int]:
    return read_dealt(
        read_list("hands", fields.get("hands", [])), rules.seats, partial(_read_seats_hand, rules)
    )


def check_dealt(rules: ClimbingRules, hands: Sequence[int], cards: int) -> None:
    check_hand_sizes(map(size, hands), cards)
    check_deck(rules, _THE_HANDS, *hands)


def given_among(fields: Fields, names: Sequence[str]) -> list[str]:
    return [name for name in names if name in fields]


def resume(
    rules: AnyRules, state: State, fields: Fields, turn: int, counts: Sequence[int], last: Move
) -> None:
    """Move a state from the first lead to a point in play whose history is not known."""
    state[TURN] = turn
    state[COUNT : COUNT + len(counts)] = counts
    if last != PASS_MOVE:
        state[LAST_CARDS], state[LAST_SHAPE] = last
        before = [(turn - steps) % rules.seats for steps in range(1, rules.seats)]
        state[LAST_BY] = seat_field(
            fields, "last_by", next((seat for seat in before if counts[seat]), before[0]), rules.seats
        )
        if state[LAST_BY] == turn:
            raise InputError(
                _(
                    "seat {seat} cannot follow its own play. If all passed, leave out last and lead.",
                    seat=turn,
                )
            )


def open_hands(rules: ClimbingRules, state: State, fields: Fields, hands: Sequence[int], last: Move) -> None:
    """Lay the hands face up. They need only come from the deck, as a puzzle need not arise in a game."""
    check_deck(rules, _("the hands and the play to beat"), *hands, last[0])
    state[HAND : HAND + len(hands)] = hands
    state[LIVE] = sum(hands)
    resume(
        rules, state, fields, seat_field(fields, "turn", 0, rules.seats), [size(hand) for hand in hands], last
    )


def give_hand(view: State, hand: int, fix: str = _USUAL_FIX) -> None:
    """Give a hand to the seat to act, or refuse it if that seat holds another number of cards."""
    check_held(view, size(hand), fix)
    view[HAND : HAND + MOST_SEATS] = 0
    view[HAND + view[TURN]] = hand


def check_held(view: State, cards: int, fix: str = _USUAL_FIX) -> None:
    seat = int(view[TURN])
    if cards != view[COUNT + seat]:
        raise InputError(
            _(
                "the hand has {cards}, but seat {seat}, to act, must hold {due}. {fix}.",
                cards=counted(cards, "card"),
                seat=seat,
                due=view[COUNT + seat],
                fix=fix,
            )
        )


def check_holds_cards(state: State, seat: int) -> None:
    if not state[COUNT + seat]:
        raise InputError(
            _("seat {seat} is out, so it cannot be to act. Name a seat that holds cards.", seat=seat)
        )


def read_first_out(state: State, fields: Fields) -> int:
    """In a game of two teams."""
    out = [seat for seat in range(MOST_SEATS) if not state[COUNT + seat]]
    if "first_out" in fields:
        if (seat := seat_field(fields, "first_out", 0, MOST_SEATS)) not in out:
            raise InputError(
                _("seat {seat} still holds cards, so it was not the first out. Correct first_out.", seat=seat)
            )
        return seat
    if len(out) == TEAMS and out[1] - out[0] != TEAMS:
        raise InputError(
            _(
                "seats {seat} and {other} are out. Say which went first, as in --first-out {seat}.",
                seat=out[0],
                other=out[1],
            )
        )
    return out[0] if out else NOBODY
