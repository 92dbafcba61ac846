"""Positions of Guandan as players describe them, checked and turned into states."""

from functools import partial

import numpy as np

from paiju.games.climbing.core.state import OVER, PHASE, PLAYING, TEAMS, TURN
from paiju.games.climbing.text.fields import check_held
from paiju.games.errors import InputError
from paiju.games.guandan.core.constants import HAND_SIZE, SEATS
from paiju.games.guandan.core.dealing import NO_TRIBUTE, Tribute, set_table
from paiju.games.guandan.core.rules import BY_LOT, GuandanRules
from paiju.games.guandan.core.shapes import cards_of
from paiju.games.guandan.core.state import (
    PAYER,
    PAYERS,
    PAYING,
    STATE_SIZE,
    cards_shown,
    level_of,
    live_cards,
    put_held,
    put_live,
)
from paiju.games.guandan.core.tribute import can_resist, owes_tribute, start_play
from paiju.games.guandan.hidden.sampler import place_shown_cards, short_seat
from paiju.games.guandan.text import summary
from paiju.games.guandan.text.cards import (
    cards_said,
    check_together,
    from_slots,
    read_cards,
    slots_in,
    wild_name,
)
from paiju.games.guandan.text.history import Replay, check_unshown, read_turns, with_words_as_turns
from paiju.games.guandan.text.tribute import apply_tribute, read_tribute, unfinished
from paiju.games.guandan.text.typed import with_wilds_named
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.text.hands import check_hand_count, read_each_hand
from paiju.games.text.messages import _
from paiju.games.text.seats import seat_field
from paiju.games.text.turns import ended_at, first_seat
from paiju.games.text.values import Fields, read_list
from paiju.games.two_decks.cards import DECK, Cards, kinds, minus, size
from paiju.games.two_decks.lists import read_items
from paiju.games.two_decks.names import as_text, read_level


def level_in(rules: GuandanRules, fields: Fields) -> int:
    if "level" not in fields and rules.level == BY_LOT:
        raise InputError(_("these rules draw the level by lot. Give that of the deal, as in --level 7."))
    return read_level(fields["level"]) if "level" in fields else rules.level


def new_table(level: int, tribute: Tribute, leader: int) -> State:
    state = np.zeros(STATE_SIZE, np.int64)
    set_table(state, level, tribute, leader)
    return state


def _read_held(level: int, what: str, value: object) -> Cards:
    return read_cards(what, with_wilds_named(as_text(what, value), wild_name(level)))


def read_hand(rules: GuandanRules, fields: Fields) -> Cards:
    if not kinds(hand := _read_held(level_in(rules, fields), _("the hand"), fields.get("hand", ""))):
        raise InputError(_("the position needs the cards that you hold, as in --hand 3S 3D 9H KC R."))
    return hand


def _named_seat(fields: Fields) -> int | None:
    return seat_field(fields, "seat", 0, SEATS) if "seat" in fields else None


def _named_leader(fields: Fields) -> int | None:
    if "leader" in fields:
        return seat_field(fields, "leader", 0, SEATS)
    return first_seat("history", read_turns(fields), SEATS)


def read_opening(rules: GuandanRules, fields: Fields, has_begun: bool, trail: Trail) -> State:
    """The state without hands after the tribute, as far as that is given."""
    leader, tribute = _named_leader(fields), read_tribute(rules, fields, has_begun)
    view = new_table(level_in(rules, fields), tribute, max(rules.first_lead, 0))
    if tribute.payers == TEAMS and leader is not None and owes_tribute(view, leader):
        view[PAYER] = leader
    apply_tribute(rules, view, fields, _named_seat(fields), trail)
    if view[PHASE] != PLAYING and has_begun:
        raise unfinished()
    if view[PHASE] == PLAYING and leader is not None:
        start_play(view, leader)
    return view


def give_hand(view: State, hand: Cards) -> None:
    """Give a hand to the seat to act, or refuse it if it does not fit what all have seen."""
    seat = int(view[TURN])
    check_held(view, size(hand))
    if kinds(lacking := minus(cards_shown(view, seat), hand)):
        raise InputError(
            _(
                "by the tribute you hold {cards}, but the hand lacks it. Give the cards that you hold now.",
                cards=cards_said(lacking),
            )
        )
    check_unshown(view, seat, hand)
    shown = (cards_shown(view, other) for other in range(SEATS) if other != seat)
    check_together(
        _("your hand, the tribute and the cards gone"), hand, minus(DECK, live_cards(view)), *shown
    )
    put_held(view, seat, hand)
    if view[PHASE] == PAYING:
        place_shown_cards(known := view.copy())
        if can_resist(known):
            raise InputError(_("with both big jokers the payers resist. Give their seats as resisted."))
    if (short := short_seat(view)) is not None:
        raise InputError(
            _(
                "the unseen cards cannot make up the hand of seat {seat}, by what the tribute showed. "
                "Check paid and returned.",
                seat=short,
            )
        )


def _outline(rules: GuandanRules, start: State, fields: Fields) -> Replay:
    """Refuses a history that does not end at a turn of the seat."""
    turns, seat = read_turns(fields), _named_seat(fields)
    played = Replay(rules, start, turns, seat)
    if played.outline[PHASE] == OVER:
        raise ended_at(len(turns))
    to_act = int(played.outline[TURN])
    if seat is not None and seat != to_act and _is_leader_open(rules, start, fields):
        # The turns go the same way from any leader, so one replay tells which of them fits.
        start_play(start, (int(start[TURN]) + seat - to_act) % SEATS)
        played = Replay(rules, start, turns, seat)
    if seat not in (None, played.outline[TURN]):
        is_playing = start[PHASE] == PLAYING
        earlier = (
            _("turns before yours, passes too") if is_playing else _("cards paid and returned before yours")
        )
        raise InputError(
            _(
                "it is the turn of seat {to_act}, not of seat {seat}. Give all {earlier_turns}.",
                to_act=played.outline[TURN],
                seat=seat,
                earlier_turns=earlier,
            )
        )
    return played


def _is_summary(fields: Fields) -> bool:
    """It adds nothing beside a history, or while the seats hold all the cards."""
    counts = read_list("counts", fields.get("counts", []))
    is_unplayed = len(counts) == SEATS and all(str(count).isdecimal() for count in counts)
    is_unplayed = is_unplayed and sum(map(int, counts)) >= size(DECK) and not {"gone", "last"} & fields.keys()
    return any(name in fields for name in summary.FIELDS) and "history" not in fields and not is_unplayed


def read_view(rules: GuandanRules, fields: Fields, trail: Trail) -> State:
    fields = with_words_as_turns(rules, fields, level_in(rules, fields))
    hand, is_summary = read_hand(rules, fields), _is_summary(fields)
    view = read_opening(rules, fields, is_summary or bool(read_turns(fields)), trail)
    if is_summary:
        trail.clear()
        summary.apply_summary(rules, view, fields, hand)
        give_hand(view, hand)
        return view
    played = _outline(rules, view, fields)
    view, turns = played.with_hand(hand, int(played.outline[TURN]), is_first_hand=False)
    summary.check_repeats(view, fields)
    give_hand(view, hand)
    trail.extend(turns)
    return view


def _is_leader_open(rules: GuandanRules, start: State, fields: Fields) -> bool:
    return not start[PAYERS] and rules.first_lead == BY_LOT and _named_leader(fields) is None


def read_open_state(rules: GuandanRules, fields: Fields) -> State:
    typed = read_items("hands", fields.get("hands", []))
    check_hand_count(typed, SEATS, _('"4S 4D KH" "6C 6D" - "9S R", with - for a seat that is out'))
    state = new_table(level_in(rules, fields), NO_TRIBUTE, 0)
    hands = read_each_hand(typed, partial(_read_held, level_of(state)))
    if max(map(size, hands)) > HAND_SIZE:
        raise InputError(_("a hand has at most {most} cards. Correct the hands.", most=HAND_SIZE))
    check_together(_("the hands"), *hands)
    put_live(state, live := from_slots(slot for hand in hands for slot in slots_in(hand)))
    last = summary.read_last(rules, fields, level_of(state), minus(DECK, live))
    check_together(_("the hands and the play to beat"), live, cards_of(last))
    for seat, hand in enumerate(hands):
        put_held(state, seat, hand)
    summary.move_on(rules, state, fields, seat_field(fields, "turn", 0, SEATS), [*map(size, hands)], last)
    return state
