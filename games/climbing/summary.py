"""A position in play, from the cards gone and the counts left."""

from paiju.games.climbing.cards import COPIES, DECK, JOKERS, at_least, minus, size
from paiju.games.climbing.fields import read_last, read_seat, resume, take_seat
from paiju.games.climbing.notation import check_one_deck, read_cards, write_cards
from paiju.games.climbing.plays import PASS_MOVE
from paiju.games.climbing.rules import Rules
from paiju.games.climbing.state import (
    BOMBS,
    COUNT,
    LANDLORD,
    LAST_BY,
    LIVE,
    SHOWN,
    TURN,
)
from paiju.games.errors import InputError
from paiju.games.game import Fields
from paiju.games.kernel import Move, State
from paiju.games.values import read_int, read_list


def apply_summary(rules: Rules, view: State, fields: Fields, hand: int, bottom: int) -> None:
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
    resume(rules, view, fields, _summary_seat(rules, fields, counts, hand), counts, last)
    _check_turn(view, spent, last, gone)
    by_peasant = last[0] if view[LAST_BY] != view[LANDLORD] else 0
    view[SHOWN] = minus(bottom, gone - by_peasant)
    take_seat(rules, view, hand)


def _check_turn(view: State, spent: list[int], last: Move, gone: int) -> None:
    if last == PASS_MOVE and gone and not spent[view[TURN]]:
        raise InputError(
            f"seat {view[TURN]} has played no card, so it cannot lead. Give last, the play to beat."
        )
    if last != PASS_MOVE and spent[view[LAST_BY]] < size(last[0]):
        raise InputError(
            f"seat {view[LAST_BY]} has played {spent[view[LAST_BY]]} cards by the counts, too few for "
            f"{write_cards(last[0])}. Correct last_by or the counts."
        )
    if view[BOMBS] > size(at_least(gone, COPIES)) + (gone & JOKERS == JOKERS):
        raise InputError(f"the cards gone do not hold {view[BOMBS]} bombs. Correct bombs or the cards gone.")
    if not gone and view[TURN] != view[LANDLORD]:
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
    return read_seat(rules, fields, "seat", fitting[0] if fitting else 0)
