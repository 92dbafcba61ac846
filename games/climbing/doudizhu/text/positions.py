"""Positions of Dou Dizhu as players describe them, checked and turned into states."""

from collections.abc import Sequence
from functools import partial

from paiju.games.climbing.core.cards import minus, size
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.state import BIDDING, COUNT, LAST_BY, LAST_SHAPE, LIVE, PHASE, TURN, WILD
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.climbing.doudizhu.core.scoring import doublings_of, most_doublings
from paiju.games.climbing.doudizhu.core.state import (
    BOMBS,
    LANDLORD,
    NO_LANDLORD_PLAY,
    NO_PEASANT_PLAY,
    NO_SECOND_LANDLORD_PLAY,
    SHOWN,
    SPRINGS,
)
from paiju.games.climbing.doudizhu.text.auction import (
    SUMMARY_FIELDS,
    after_auction,
    finish_auction,
    shown_name,
    without_bids,
)
from paiju.games.climbing.text.cards import cards_said
from paiju.games.climbing.text.fields import (
    give_hand,
    given_among,
    last_play,
    open_hands,
    read_hand,
    read_hands,
    read_last,
)
from paiju.games.climbing.text.history import after_history
from paiju.games.climbing.text.summary import apply_summary, check_repeats, split_summary
from paiju.games.errors import InputError
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.text.messages import _, counted
from paiju.games.text.values import Fields, read_int, read_list

_HOW_MANY_HANDS = {2: _("two hands"), 3: _("two or three hands"), 4: _("two to four hands")}


def read_open_hands(rules: Rules, fields: Fields) -> list[int]:
    typed = read_list("hands", fields.get("hands", []))
    if not 2 <= len(typed) <= rules.seats:
        raise InputError(
            _(
                "give {allowed}, not {count}, as in --hands 3455KK 345522. Put a hand that has "
                "spaces in quotes.",
                allowed=_HOW_MANY_HANDS[rules.seats],
                count=len(typed),
            )
        )
    hands = read_hands(rules, typed)
    if not all(hands):
        raise InputError(
            _("the hand of seat {seat} is empty, so the game is over. Give it cards.", seat=hands.index(0))
        )
    return hands


def read_open_state(rules: Rules, hands: Sequence[int], fields: Fields) -> State:
    state = without_bids(rules, fields, 0)
    finish_auction(rules, state, fields, True, [])
    start = state.copy()
    open_hands(rules, state, fields, hands, read_last(rules, fields, int(state[WILD])))
    _resume_stakes(rules, state, fields, _spent(rules, start, state))
    return state


def read_view(rules: Rules, fields: Fields, trail: Trail) -> State:
    """The view of the seat to act: before play, after a list of turns, or from a summary of them."""
    hand = read_hand(rules, fields)
    fields, repeats = split_summary(rules, fields, SUMMARY_FIELDS, rules.seats * rules.hand_size)
    start = after_auction(rules, fields, hand, trail)
    if not given_among(fields, SUMMARY_FIELDS):
        view = after_history(rules, start, fields, hand, trail, partial(take_seat, rules))
        check_repeats(rules, view, repeats, {"bombs": [int(view[BOMBS])]})
        return view
    trail.clear()
    view, last = start.copy(), read_last(rules, fields, int(start[WILD]))
    apply_summary(
        rules, view, fields, hand, last, 1, _(" (the landlord is seat {landlord})", landlord=view[LANDLORD])
    )
    spent, gone = _spent(rules, start, view), rules.deck - int(view[LIVE])
    _resume_stakes(rules, view, fields, spent)
    _check_summary(rules, view, spent, gone)
    by_peasant = last[0] if view[LAST_BY] != view[LANDLORD] else 0
    view[SHOWN] = minus(int(view[SHOWN]), gone - by_peasant)
    take_seat(rules, view, hand)
    return view


def _spent(rules: Rules, start: State, state: State) -> list[int]:
    return [int(start[COUNT + seat] - state[COUNT + seat]) for seat in range(rules.seats)]


def _resume_stakes(rules: Rules, state: State, fields: Fields, spent: list[int]) -> None:
    """A spring counts only where the numbers of cards prove that it is still open."""
    fewest = doublings_of(rules, int(state[LAST_SHAPE]))
    most = most_doublings(rules, rules.deck, int(state[WILD]))
    state[BOMBS] = read_int(
        _("bombs, which counts their doublings,") if rules.has_wilds else "bombs",
        fields.get("bombs", fewest),
        fewest,
        most,
    )
    landlord = int(state[LANDLORD])
    springs = 0 if any(cards for seat, cards in enumerate(spent) if seat != landlord) else NO_PEASANT_PLAY
    if spent[landlord] == 0:
        springs |= NO_LANDLORD_PLAY
    if spent[landlord] in (0, 1) or (
        state[LAST_BY] == landlord and spent[landlord] == size(last_play(state)[0])
    ):
        springs |= NO_SECOND_LANDLORD_PLAY
    state[SPRINGS] &= springs


def _check_summary(rules: Rules, view: State, spent: list[int], gone: int) -> None:
    if gone and not spent[view[LANDLORD]]:
        raise InputError(
            _(
                "the landlord, seat {landlord}, leads, and cannot still hold every card.",
                landlord=view[LANDLORD],
            )
        )
    if last_play(view) == PASS_MOVE and gone and not spent[view[TURN]]:
        raise InputError(
            _(
                "seat {seat} has played no card, so it cannot lead. Give last, the play to beat.",
                seat=view[TURN],
            )
        )
    if view[BOMBS] > most_doublings(rules, gone, int(view[WILD])):
        raise InputError(
            _(
                "the cards gone do not hold {bombs}. Correct bombs or the cards gone.",
                bombs=counted(view[BOMBS], "bomb"),
            )
        )
    if not gone and view[TURN] != view[LANDLORD]:
        raise InputError(
            _("no card is gone, so it is the lead of the landlord, seat {landlord}.", landlord=view[LANDLORD])
        )


def take_seat(rules: Rules, view: State, hand: int) -> None:
    landlord, shown = int(view[LANDLORD]), int(view[SHOWN])
    extra = shown_name(rules)
    if view[PHASE] == BIDDING:
        give_hand(
            view, hand, _("That is for a bid; in play, add the history, or the cards gone and the counts")
        )
    elif view[TURN] == landlord:
        give_hand(view, hand, _("Give the cards that you hold now, with the {extra} cards", extra=extra))
    else:
        give_hand(view, hand)
    if rules.draws and view[TURN] != landlord and size(shown) > 1:
        raise InputError(_("a peasant sees only the card that it lost. Give just that one as drawn."))
    within_reach = hand if view[TURN] == landlord else int(view[LIVE]) - hand
    if minus(shown, within_reach) or (shown and size(shown) > view[COUNT + landlord]):
        raise InputError(
            _(
                "the landlord has not played the {extra} cards {shown}, yet cannot hold them. Check "
                "the {extra} cards and your hand.",
                extra=extra,
                shown=cards_said(rules, shown),
            )
        )
