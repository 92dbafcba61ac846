"""Positions of Paoyao as players describe them, checked and turned into states."""

import numpy as np

from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.state import LAST_SHAPE, LIVE, OVER, PHASE, TEAMS, TURN
from paiju.games.climbing.paoyao.core.constants import ALL_POINTS, SEATS
from paiju.games.climbing.paoyao.core.dealing import set_table
from paiju.games.climbing.paoyao.core.referee import judge
from paiju.games.climbing.paoyao.core.rules import POINTS_STEP, PaoyaoRules, points_in
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_OUT, STATE_SIZE, TRICK
from paiju.games.climbing.text import summary
from paiju.games.climbing.text.fields import (
    check_holds_cards,
    give_hand,
    given_among,
    last_play,
    open_hands,
    read_first_out,
    read_hand,
    read_hands,
    read_last,
)
from paiju.games.climbing.text.history import after_history
from paiju.games.errors import InputError
from paiju.games.kernel import NOBODY, State
from paiju.games.past import Trail
from paiju.games.text.hands import check_hand_count
from paiju.games.text.messages import _, term
from paiju.games.text.seats import seat_field
from paiju.games.text.turns import first_seat
from paiju.games.text.values import Fields, read_int, read_list

_SUMMARY_FIELDS = (*summary.FIELDS, "points", "trick", "first_out")


def new_table(rules: PaoyaoRules, leader: int) -> State:
    state = np.zeros(STATE_SIZE, np.int64)
    set_table(rules, state, leader)
    return state


def _named_leader(rules: PaoyaoRules, fields: Fields) -> int | None:
    if "leader" in fields:
        return seat_field(fields, "leader", 0, rules.seats)
    return first_seat("history", fields.get("history", []), rules.seats)


def read_leader(rules: PaoyaoRules, fields: Fields) -> int:
    named = _named_leader(rules, fields)
    return max(rules.first_lead, 0) if named is None else named


def read_open_state(rules: PaoyaoRules, fields: Fields) -> State:
    typed = read_list("hands", fields.get("hands", []))
    check_hand_count(typed, SEATS, _('45K 66 - "9 10 3", with - for a seat that is out'))
    state = new_table(rules, 0)
    open_hands(rules, state, fields, read_hands(rules, typed), read_last(rules, fields))
    _read_score(rules, state, fields, is_whole=False)
    return state


def read_view(rules: PaoyaoRules, fields: Fields, trail: Trail) -> State:
    hand, view = read_hand(rules, fields), new_table(rules, read_leader(rules, fields))
    fields, repeats = summary.split_summary(rules, fields, _SUMMARY_FIELDS, SEATS * rules.most_cards)
    if given_among(fields, _SUMMARY_FIELDS):
        summary.apply_summary(rules, view, fields, hand, read_last(rules, fields), 0)
        _read_score(rules, view, fields, is_whole=True)
        give_hand(view, hand)
        return view
    if "seat" in fields and _named_leader(rules, fields) is None and rules.first_lead == NOBODY:
        # The turns go the same way from any leader, so one replay tells which of them fits.
        from_zero = after_history(
            rules, view, {"history": fields.get("history", [])}, hand, [], lambda _view, _hand: None
        )
        view = new_table(rules, (seat_field(fields, "seat", 0, rules.seats) - int(from_zero[TURN])) % SEATS)
    view = after_history(rules, view, fields, hand, trail, give_hand)
    score = {"points": view[BANKED : BANKED + TEAMS].tolist(), "trick": [int(view[TRICK])]}
    summary.check_repeats(rules, view, repeats, score | {"first_out": [int(view[FIRST_OUT])]})
    return view


def _read_points(name: str, value: object) -> int:
    points = read_int(name, value, 0, ALL_POINTS)
    if points % POINTS_STEP:
        raise InputError(
            _(
                "points come in fives, so {name} cannot be {points}. Count them again.",
                name=term(name),
                points=points,
            )
        )
    return points


def _read_score(rules: PaoyaoRules, state: State, fields: Fields, is_whole: bool) -> None:
    """If the position `is_whole`, every point that is in no hand is banked or in the trick."""
    typed = read_list("points", fields.get("points", [])) or [0] * TEAMS
    if len(typed) != TEAMS:
        raise InputError(
            _("give the points of seats 0 and 2, and then those of 1 and 3, as in --points 45 70.")
        )
    banked = [_read_points("points", each) for each in typed]
    played, in_last = ALL_POINTS - points_in(rules, int(state[LIVE])), points_in(rules, last_play(state)[0])
    is_lead = state[LAST_SHAPE] == NO_SHAPE
    rest = max(played - sum(banked), in_last) if is_whole and "points" in fields and not is_lead else in_last
    trick = _read_points("trick", fields["trick"]) if "trick" in fields else rest
    if trick < in_last or (trick and is_lead):
        raise InputError(
            _(
                "the trick cannot hold {points} points with that play to beat. Correct trick or last.",
                points=trick,
            )
        )
    if sum(banked) + trick > played or (is_whole and sum(banked) + trick < played):
        raise InputError(
            _(
                "the cards that are in no hand hold {played} points, but the teams and the trick have "
                "{banked}. Give each team's, as in --points 45 70.",
                played=played,
                banked=sum(banked) + trick,
            )
        )
    state[BANKED : BANKED + TEAMS], state[TRICK] = banked, trick
    state[FIRST_OUT] = read_first_out(state, fields)
    seat = int(state[TURN])
    judge(rules, state)
    if state[PHASE] == OVER:
        raise InputError(_("with these hands and points the game is over. Give an earlier position."))
    check_holds_cards(state, seat)
