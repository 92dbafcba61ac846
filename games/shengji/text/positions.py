"""A position from one seat. What is given shows whether it is time to declare, to bury or to play."""

from paiju.games import kernel
from paiju.games.errors import InputError, quote
from paiju.games.kernel import NOBODY, State
from paiju.games.past import Trail
from paiju.games.runtime.rng import new_stream
from paiju.games.shengji.core import dealing
from paiju.games.shengji.core.order import level_suit
from paiju.games.shengji.core.rules import (
    AFTER_DEAL,
    HAND_SIZE,
    KITTY_SIZE,
    OWN_CARD,
    SEATS,
    Rules,
    seat_after,
)
from paiju.games.shengji.core.state import (
    ASKED,
    BANKER,
    BANKER_SHOWN,
    COUNT,
    DECLARED,
    DECLARER,
    DECLARING,
    KITTY,
    PHASE,
    SHOWN,
    TURN,
    cards_at,
    of_seat,
    own_hand,
    put,
)
from paiju.games.shengji.hidden.views import fits_clues
from paiju.games.shengji.text.cards import TRUMPS, CardOrder, read_trump
from paiju.games.shengji.text.fields import check_alone, give, new_table
from paiju.games.shengji.text.history import PLAY_FIELDS, advance_to_turn, check_counts
from paiju.games.shengji.text.lists import read_by_seat
from paiju.games.text.messages import _, spelt
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, read_int, read_switch
from paiju.games.two_decks.cards import contains, kinds
from paiju.games.two_decks.names import Names, check_two_decks, in_chinese, read_names, say

_BANKERS_HAND = HAND_SIZE + KITTY_SIZE


def read_view(rules: Rules, fields: Fields, trail: Trail) -> State:
    hand = read_names(_("the hand"), fields.get("hand", ""))
    check_two_decks(_("the hand"), [hand])
    if not 0 < hand.total() <= HAND_SIZE and hand.total() != _BANKERS_HAND:
        raise InputError(
            _(
                "a hand has from 1 to {size} cards, or {with_kitty} before the burial, not "
                "{count}. Give the cards that you hold now, as in --hand 2H AH KH 9H AS 7S.",
                size=HAND_SIZE,
                with_kitty=_BANKERS_HAND,
                count=hand.total(),
            )
        )
    view = new_table(rules, fields)
    _read_declarations(rules, view, fields)
    has_begun = any(fields.get(name, 0) not in (0, "0") for name in PLAY_FIELDS)
    if hand.total() == _BANKERS_HAND:
        if has_begun:
            raise InputError(
                _(
                    "with {count} cards nothing is buried or played yet. Leave those out.",
                    count=_BANKERS_HAND,
                )
            )
        _take_kitty(rules, view, fields, hand)
    elif has_begun or "trump" in fields:
        _end_declaring(rules, view, fields)
        advance_to_turn(rules, view, fields, hand, trail)
    else:
        _sit_in_deal(rules, view, fields, hand)
    check_counts(view, fields)
    _check_possible(rules, view)
    return view


def after_declaring(rules: Rules, fields: Fields) -> State:
    """The public state just before the burial."""
    view = new_table(rules, fields)
    _read_declarations(rules, view, fields)
    _end_declaring(rules, view, fields)
    return view


def _read_declarations(rules: Rules, view: State, fields: Fields) -> None:
    standing, declarations = (
        [
            (seat, read_names(_("a declaration"), shown))
            for seat, shown in read_by_seat(name, fields.get(name, []), "1:2H")
        ]
        for name in ("standing", "declarations")
    )
    if standing and declarations and declarations[-len(standing) :] != standing:
        raise InputError(_("the declarations must end with the one that stands. Leave out standing."))
    for seat, names in declarations or standing:
        view[TURN] = seat
        try:
            cards = check_alone(rules, view, CardOrder.of(view).cards(names), names)
        except InputError as error:
            shown = " ".join(names.elements())
            raise InputError(
                _(
                    "seat {seat} cannot have declared {cards}: {reason}",
                    seat=seat,
                    cards=spelt(quote(shown), quote(in_chinese(shown))),
                    reason=error.message,
                )
            ) from None
        if kinds(cards):
            dealing.show(view, cards)


def _sit_in_deal(rules: Rules, view: State, fields: Fields, hand: Names) -> None:
    first = int(view[BANKER])
    seat = view[TURN] = seat_field(fields, "seat", first, SEATS)
    place = (seat - first) % SEATS
    is_dealing = read_switch("dealing", fields.get("dealing", False)) or rules.declare_timing == OWN_CARD
    is_dealt = hand.total() == HAND_SIZE and not is_dealing
    if "flipped" in fields or ("passes" in fields and not is_dealt):
        raise InputError(_("that comes later than this point of the deal. Leave out passes and flipped."))
    if rules.declare_timing == AFTER_DEAL and not is_dealt:
        raise InputError(
            _(
                "under these rules players declare with {count} cards. In play, give the trump.",
                count=HAND_SIZE,
            )
        )
    for steps in range(SEATS):
        view[COUNT + seat_after(first, steps)] = hand.total() - (steps > place and not is_dealt)
    view[COUNT + KITTY] -= view[COUNT : COUNT + SEATS].sum()
    give(view, seat, CardOrder.of(view).cards(hand))
    if (
        rules.declare_timing == AFTER_DEAL
        and view[DECLARER] != NOBODY
        and (view[DECLARER] - first) % SEATS >= place
    ):
        raise InputError(
            _(
                "under these rules each seat is asked once, from seat {first}, so seat {declarer} "
                "cannot have declared before the turn of seat {seat}. Correct the seats.",
                first=first,
                declarer=view[DECLARER],
                seat=seat,
            )
        )
    if is_dealt:
        # A full hand is taken as the seat's last chance: all before it have passed.
        since = (
            first if rules.declare_timing == AFTER_DEAL or view[DECLARER] == NOBODY else view[DECLARER] + 1
        )
        view[PHASE], view[ASKED] = DECLARING, (seat - since) % SEATS
        if (passes := read_int("passes", fields.get("passes", view[ASKED]), 0, SEATS - 1)) not in (
            view[ASKED],
            place,
        ):
            raise InputError(
                _(
                    "seat {seat} cannot be asked after {passes} passes here. Leave out passes.",
                    seat=seat,
                    passes=passes,
                )
            )
        view[ASKED] = passes


def _end_declaring(rules: Rules, view: State, fields: Fields) -> None:
    declared = level_suit(kinds(cards_at(view, DECLARED))) if view[DECLARER] != NOBODY else None
    trump = read_trump(fields["trump"]) if "trump" in fields else declared
    if trump is None:
        raise InputError(_("declaring is over here, so give the trump suit, as in --trump H or --trump NT."))
    if declared not in (None, trump):
        raise InputError(
            _(
                "the standing declaration names {declared}, not {given}. Correct one.",
                declared=say(TRUMPS[declared]),
                given=say(TRUMPS[trump]),
            )
        )
    if rules.banker == NOBODY and "banker" not in fields:
        view[BANKER] = max(view[DECLARER], 0)
    if "passes" in fields or read_switch("dealing", fields.get("dealing", False)):
        raise InputError(_("declaring is over here. Leave out passes and dealing."))
    if "flipped" in fields:
        flipped = read_names("flipped", fields["flipped"])
        if declared is not None or [name[1:] for name in flipped.elements()] != [TRUMPS[trump]]:
            raise InputError(
                _("flipped is the one card whose suit became trump when nobody declared. Correct it.")
            )
        put(view, BANKER_SHOWN, CardOrder.of(view).cards(flipped))
    view[COUNT : COUNT + SEATS] = HAND_SIZE
    dealing.start_burying(rules, view, trump)


def _take_kitty(rules: Rules, view: State, fields: Fields, hand: Names) -> None:
    if "banker" not in fields and "seat" in fields:
        fields = {**fields, "banker": fields["seat"]}
        view[BANKER] = seat_field(fields, "seat", 0, SEATS)
    _end_declaring(rules, view, fields)
    if seat_field(fields, "seat", int(view[BANKER]), SEATS) != view[BANKER]:
        raise InputError(
            _(
                "only the banker, seat {banker}, holds {count} cards. Correct the seat.",
                banker=view[BANKER],
                count=_BANKERS_HAND,
            )
        )
    give(view, int(view[BANKER]), CardOrder.of(view).cards(hand))


def _check_possible(rules: Rules, view: State) -> None:
    shown = cards_at(view, of_seat(SHOWN, int(view[TURN])))
    if not contains(own_hand(view), shown):
        raise InputError(
            _(
                "you have shown {cards}, so the hand must hold that. Correct it.",
                cards=CardOrder.of(view).say(shown),
            )
        )
    order = CardOrder.of(view)
    held = [
        own_hand(view) if seat == view[TURN] else cards_at(view, of_seat(SHOWN, seat))
        for seat in range(SEATS)
    ]
    check_two_decks(
        _("your hand and the cards that others showed"), (Names(order.names(cards)) for cards in held)
    )
    world = view.copy()
    kernel.sample(rules, view, new_stream(0), world)
    if not fits_clues(world):
        raise InputError(
            _(
                "no deal fits this position: the unseen cards cannot be shared out as the "
                "declarations, throws, voids and missing pairs demand. Check those and your hand. "
                "Write a throw that failed as THROWN=LED."
            )
        )
