"""A position in play with all four hands face up."""

from paiju.games import kernel
from paiju.games.errors import InputError
from paiju.games.kernel import State
from paiju.games.shengji.core.rules import HAND_SIZE, KITTY_SIZE, SEATS, Rules, seat_after
from paiju.games.shengji.core.state import KITTY, LEADER, LIVE, TURN, led_cards, put
from paiju.games.shengji.text.cards import CardOrder, read_trump
from paiju.games.shengji.text.fields import give, set_points, table_in_play
from paiju.games.shengji.text.lists import Play, read_trick, split_seat
from paiju.games.shengji.text.moves import check_names
from paiju.games.text.hands import check_hand_count
from paiju.games.text.messages import _, listing
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields
from paiju.games.two_decks.lists import read_items
from paiju.games.two_decks.names import Names, check_two_decks, read_names


def read_open_state(rules: Rules, fields: Fields) -> State:
    typed = read_items("hands", fields.get("hands", []))
    check_hand_count(typed, SEATS, '"AS 5S" "KS 3H" "4S 9D" "TS TS"')
    if "trump" not in fields:
        raise InputError(_("open hands need the trump suit, as in --trump H or --trump NT."))
    hands = [_read_hand(seat, item) for seat, item in enumerate(typed)]
    plays, kitty = read_trick(fields), read_names(_("the kitty"), fields.get("kitty", ""))
    check_two_decks(
        _("the hands, the plays and the kitty"), [*hands, *(play.played for play in plays), kitty]
    )
    if kitty.total() > KITTY_SIZE:
        raise InputError(
            _(
                "the kitty has {size} cards, not {count}. Only its points matter here.",
                size=KITTY_SIZE,
                count=kitty.total(),
            )
        )

    leader = seat_after(seat_field(fields, "turn", _likely_turn(hands, plays), SEATS), SEATS - len(plays))
    for steps, play in enumerate(plays):
        hands[seat_after(leader, steps)] += play.played
    _check_sizes(hands, bool(plays))
    state = table_in_play(rules, fields, read_trump(fields["trump"]))
    order = CardOrder.of(state)
    for holder, names in (*enumerate(hands), (KITTY, kitty)):
        give(state, holder, order.cards(names))
    put(state, LIVE, order.cards(sum(hands, kitty)))
    set_points(rules, state, fields)
    state[TURN] = leader
    for play in plays:
        _replay(rules, state, play)
    return state


def _read_hand(seat: int, item: object) -> Names:
    label, cards = split_seat(_("a hand"), item)
    if label not in (None, seat):
        raise InputError(
            _("the hand of seat {seat} is out of place. Give the hands in order, from seat 0.", seat=label)
        )
    return read_names(_("the hand of seat {seat}", seat=seat), cards)


def _likely_turn(hands: list[Names], plays: list[Play]) -> int:
    """Those who have played hold fewer cards."""
    sizes = [hand.total() for hand in hands]
    return next((seat for seat in range(SEATS) if plays and sizes[seat - 1] < sizes[seat]), 0)


def _check_sizes(hands: list[Names], mid_trick: bool) -> None:
    sizes = [hand.total() for hand in hands]
    if len(set(sizes)) > 1 or not 0 < sizes[0] <= HAND_SIZE:
        listed = listing(sizes)
        raise InputError(
            _(
                "all hands start a trick with the same number of cards, from 1 to {most}, but "
                "these have {sizes}. Correct the hands, the plays of this trick or the turn.",
                most=HAND_SIZE,
                sizes=_("{sizes} with their plays", sizes=listed) if mid_trick else listed,
            )
        )


def _replay(rules: Rules, state: State, play: Play) -> None:
    seat, order, names = int(state[TURN]), CardOrder.of(state), play.tried
    if play.seat not in (None, seat):
        raise InputError(
            _(
                "a play is marked as seat {named}'s, but the hands show it to be seat {seat}'s.",
                named=play.seat,
                seat=seat,
            )
        )
    try:
        cards = check_names(rules, state, names)
    except InputError as error:
        raise InputError(
            _(
                "seat {seat} cannot have played {cards}: {reason}",
                seat=seat,
                cards=order.say(order.cards(names)),
                reason=error.message,
            )
        ) from None
    kernel.apply(rules, state, cards)
    if state[LEADER] == seat and led_cards(state) != order.cards(play.played):
        raise InputError(
            _(
                "against these hands, trying {cards} leads {led}. Give that as the lead.",
                cards=order.say(cards),
                led=order.say(led_cards(state)),
            )
        )
