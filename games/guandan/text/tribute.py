"""The tribute of a position: who owed it, and what was paid, returned or shown."""

from typing import Any

from paiju.games import kernel
from paiju.games.climbing.core.partners import partner_of
from paiju.games.climbing.core.state import HAND, PHASE, PLAYING, TEAMS, TURN
from paiju.games.errors import InputError, quote
from paiju.games.guandan.core.cards import BIG_JOKER_SLOT, wild_slot
from paiju.games.guandan.core.constants import NONE, ORDERS, SEATS
from paiju.games.guandan.core.dealing import NO_TRIBUTE, Tribute, tribute_after
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.state import (
    HAND_DOUBLED,
    LOSER,
    PAID,
    PAYERS,
    PAYING,
    RESISTED,
    RETURNED,
    RETURNING,
    WINNER,
    level_of,
    put_shown,
)
from paiju.games.guandan.core.tribute import giving, owes_tribute, start_play
from paiju.games.guandan.text.cards import NAME_BY_SLOT
from paiju.games.guandan.text.moves import Source, read_one_card
from paiju.games.kernel import Move, State
from paiju.games.past import Trail
from paiju.games.text.messages import _, term
from paiju.games.text.seats import read_seats
from paiju.games.text.turns import split_turn
from paiju.games.text.values import Fields, find_name, read_list
from paiju.games.two_decks.cards import pairs, singles
from paiju.games.two_decks.lists import read_items, without_seat_word

FIELDS = ("paid", "returned", "resisted")


def read_order(value: object) -> str:
    """One of ORDERS, or NONE."""
    order = "".join(map(str, read_list("tribute", value)))
    if order in ORDERS or find_name(order, [NONE], "tribute"):
        return order if order in ORDERS else NONE
    raise InputError(
        _(
            "tribute is the order in which the four seats went out in the deal before, as in 0213, "
            "and not {value}.",
            value=quote(value),
        )
    )


def tribute_of(order: str) -> Tribute:
    return tribute_after(int(order[0]), int(order[1]), int(order[-1])) if order in ORDERS else NO_TRIBUTE


def read_tribute(rules: GuandanRules, fields: Fields, has_begun: bool) -> Tribute:
    """Once play `has_begun`, that of the rules counts only if the fields say what came of it."""
    if "tribute" in fields:
        return tribute_of(read_order(fields["tribute"]))
    is_told = any(fields.get(name) for name in FIELDS)
    if rules.payers > 0 and (is_told or not has_begun):
        return Tribute(rules.payers, rules.winner, rules.loser)
    return NO_TRIBUTE


def hide_all(view: State) -> None:
    view[HAND : HAND + SEATS] = view[HAND_DOUBLED : HAND_DOUBLED + SEATS] = 0


def make_unseen(rules: GuandanRules, view: State, move: Move, trail: Trail) -> None:
    """Make a move in a state that has no hands."""
    trail.append((view.copy(), move))
    kernel.apply(rules, view, move)
    hide_all(view)


def _read_gifts(name: str, fields: Fields, givers: list[int], level: int) -> dict[int, int]:
    """The slot that each seat gave. One card needs no seat."""
    gifts: dict[int, int] = {}
    for item in read_items(name, fields.get(name, []), TEAMS):
        seat, card = split_turn(without_seat_word(item), SEATS)
        seat = givers[0] if seat is None and len(givers) == 1 else seat
        if seat not in givers or seat in gifts:
            raise InputError(
                _(
                    "{name} has {item}, which does not fit the tribute. Give the order of the deal before as "
                    "tribute, and each card once, after the seat that gave it.",
                    name=term(name),
                    item=quote(item),
                )
            )
        gifts[seat] = read_one_card(card, level, Source())
    return gifts


def _resist(view: State, fields: Fields) -> None:
    seats = read_seats("resisted", fields["resisted"], SEATS)
    if not all(owes_tribute(view, seat) for seat in seats) or fields.get("paid") or fields.get("returned"):
        raise InputError(
            _(
                "resisted lists the seats that owed tribute and showed big jokers. "
                "Then no card is paid or returned."
            )
        )
    for seat in seats:
        put_shown(view, seat, singles(BIG_JOKER_SLOT) if len(seats) == TEAMS else pairs(BIG_JOKER_SLOT))
        view[RESISTED] |= 1 << seat
    start_play(view, int(view[WINNER]))


def apply_tribute(rules: GuandanRules, view: State, fields: Fields, seat: int | None, trail: Trail) -> None:
    """Make the turns before the play, as far as they are given. `seat` is the one that tells of them."""
    if read_list("resisted", fields.get("resisted", [])):
        _resist(view, fields)
        return
    level, count = level_of(view), int(view[PAYERS])
    payers, takers = ([int(view[first]), partner_of(int(view[first]))][:count] for first in (LOSER, WINNER))
    paid, returned = (
        _read_gifts("paid", fields, payers, level),
        _read_gifts("returned", fields, takers, level),
    )
    if wild_slot(level) in paid.values() or list(paid.values()).count(BIG_JOKER_SLOT) == TEAMS:
        raise InputError(_("a wild card is never paid, and two big jokers resist the tribute. Correct paid."))
    # Two losers have no order, so either may pay first.
    if count == TEAMS and payers[0] not in paid and (paid or seat == payers[1]):
        view[LOSER] = view[TURN] = payers[1]
    while view[PHASE] == PAYING and view[TURN] in paid:
        make_unseen(rules, view, giving(paid[int(view[TURN])]), trail)
    if view[PHASE] == RETURNING and count == TEAMS and seat == takers[1] and seat not in returned:
        returned[takers[0]] = 0
    while view[PHASE] == RETURNING and view[TURN] in returned:
        make_unseen(rules, view, giving(returned[int(view[TURN])]), trail)
    if view[PHASE] == RETURNING:
        view[RETURNED + takers[0]] = 0
    if view[PHASE] != PLAYING and returned.keys() - ({takers[0]} if view[PHASE] == RETURNING else set()):
        raise unfinished()


def unfinished() -> InputError:
    return InputError(
        _(
            "the tribute is not complete. Give every card that was paid and returned, "
            "or the seats that resisted."
        )
    )


def write_order(view: State) -> str | None:
    """An order of the deal before that has the same tribute."""
    owed = Tribute(*(int(view[field]) for field in (PAYERS, WINNER, LOSER)))
    return next((order for order in ORDERS if tribute_of(order) == owed), None)


def write_tribute(view: State) -> dict[str, Any]:
    paid, returned = (
        [f"{seat}:{NAME_BY_SLOT[view[field + seat]]}" for seat in range(SEATS) if view[field + seat]]
        for field in (PAID, RETURNED)
    )
    resisted = [seat for seat in range(SEATS) if view[RESISTED] >> seat & 1]
    return {"tribute": write_order(view), "paid": paid, "returned": returned, "resisted": resisted}
