"""A position in play with all four hands face up."""

from paiju.games import kernel
from paiju.games.errors import InputError
from paiju.games.game import Fields
from paiju.games.kernel import State
from paiju.games.shengji.actions import check_names
from paiju.games.shengji.fields import give, read_items, read_seat, read_trick, set_points, table_in_play
from paiju.games.shengji.notation import Layout, Names, check_two_decks, read_names, read_trump
from paiju.games.shengji.rules import HAND_SIZE, KITTY_SIZE, SEATS, Rules, seat_after
from paiju.games.shengji.state import KITTY, LEADER, LIVE, TURN, led_cards, put


def read_open_state(rules: Rules, fields: Fields) -> State:
    typed = read_items("hands", fields.get("hands", []))
    if len(typed) != SEATS:
        raise InputError(
            f'give {SEATS} hands, not {len(typed)}, as in --hands "AS 5S" "KS 3H" "4S 9D" "TS TS".'
        )
    if "trump" not in fields:
        raise InputError("open hands need the trump suit, as in --trump H or --trump NT.")
    hands = [read_names(f"the hand of seat {seat}", hand) for seat, hand in enumerate(typed)]
    plays, kitty = read_trick(fields), read_names("the kitty", fields.get("kitty", ""))
    check_two_decks("the hands, the plays and the kitty", [*hands, *plays, kitty])
    if kitty.total() > KITTY_SIZE:
        raise InputError(
            f"the kitty has {KITTY_SIZE} cards, not {kitty.total()}. Only its points matter here."
        )

    leader = seat_after(read_seat(fields, "turn", _likely_turn(hands, plays)), SEATS - len(plays))
    for steps, names in enumerate(plays):
        hands[seat_after(leader, steps)] += names
    _check_sizes(hands, bool(plays))
    state = table_in_play(rules, fields, read_trump(fields["trump"]))
    layout = Layout.of(state)
    for holder, names in (*enumerate(hands), (KITTY, kitty)):
        give(state, holder, layout.cards(names))
    put(state, LIVE, layout.cards(sum(hands, kitty)))
    set_points(rules, state, fields)
    state[TURN] = leader
    for names in plays:
        _replay(rules, state, names)
    return state


def _likely_turn(hands: list[Names], plays: list[Names]) -> int:
    """Those who have played hold fewer cards."""
    sizes = [hand.total() for hand in hands]
    return next((seat for seat in range(SEATS) if plays and sizes[seat - 1] < sizes[seat]), 0)


def _check_sizes(hands: list[Names], mid_trick: bool) -> None:
    sizes = [hand.total() for hand in hands]
    if len(set(sizes)) > 1 or not 0 < sizes[0] <= HAND_SIZE:
        raise InputError(
            f"all hands start a trick with the same number of cards, from 1 to {HAND_SIZE}, but these have "
            f"{', '.join(map(str, sizes))}{' with their plays' if mid_trick else ''}. "
            "Correct the hands, the plays of this trick or the turn."
        )


def _replay(rules: Rules, state: State, names: Names) -> None:
    seat, layout = int(state[TURN]), Layout.of(state)
    try:
        cards = check_names(rules, state, names)
    except InputError as error:
        raise InputError(
            f"seat {seat} cannot have played {layout.write(layout.cards(names))}: {error}"
        ) from None
    kernel.apply(rules, state, cards)
    if state[LEADER] == seat and led_cards(state) != cards:
        raise InputError(
            f"the throw {layout.write(cards)} fails against these hands. Give what was then led."
        )
