"""From the burial to a point in play, by every play since or by a summary of them."""

from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.shengji.core.moves import first_unit, is_throw
from paiju.games.shengji.core.rules import HAND_SIZE, KITTY_SIZE, SEATS, Rules, seat_after
from paiju.games.shengji.core.state import (
    BANKER,
    BANKER_SHOWN,
    COUNT,
    KITTY,
    LACKS,
    LIVE,
    PAIRLESS,
    PHASE,
    PLAYING,
    PLAYS_MADE,
    POINTS,
    SHOWN,
    TRUMP,
    TURN,
    cards_at,
    of_seat,
    own_hand,
    put,
    take_from,
)
from paiju.games.shengji.core.tricks import enter_play
from paiju.games.shengji.hidden.views import could_hold
from paiju.games.shengji.text.cards import CardOrder, read_groups
from paiju.games.shengji.text.fields import check_alone, give, read_points, set_points
from paiju.games.shengji.text.lists import Play, all_plays, read_by_seat, read_history, read_trick
from paiju.games.text.messages import _, counted, ngettext, term
from paiju.games.text.seats import seat_field
from paiju.games.text.turns import ended_at, replay
from paiju.games.text.values import Fields, read_int, read_list
from paiju.games.two_decks.cards import (
    DECK,
    Cards,
    contains,
    doubled,
    kinds,
    minus,
    pairs,
    singles,
    unpaired,
)
from paiju.games.two_decks.names import Names, check_two_decks, read_names

PLAY_FIELDS = ("history", "gone", "voids", "no_pair", "plays", "lead", "points", "kitty")


def advance_to_turn(rules: Rules, view: State, fields: Fields, hand: Names, trail: Trail) -> None:
    """Bring a view from just before the burial to the turn of the seat that holds `hand`."""
    kitty, gone = (
        read_names(_("the kitty"), fields.get("kitty", "")),
        read_names("gone", fields.get("gone", "")),
    )
    history = read_history(fields)
    plays = all_plays(history, read_trick(fields))
    if history and gone:
        raise InputError(_("give the history or the cards gone, but not both."))
    check_two_decks(
        _("the hand, the kitty and the cards played"), [hand, kitty, gone, *(play.played for play in plays)]
    )
    start_play(view)
    if gone:
        _skip_tricks(view, fields, gone, plays)
    if not history:
        set_points(rules, view, fields)

    # The plays show whose hand it is. Only then can that seat's own plays be checked against it.
    unseated = view.copy()
    seats = [int(state[TURN]) for state, _move in replay_plays(rules, unseated, plays, None)]
    _check_seat(unseated, fields, hand, len(plays))
    seat = int(unseated[TURN])
    played = (play.played for play, by in zip(plays, seats, strict=True) if by == seat)
    give(view, seat, CardOrder.of(view).cards(sum(played, hand)))
    trail += replay_plays(rules, view, plays, seat)

    if history and "points" in fields and read_points(fields) != view[POINTS]:
        raise InputError(
            _("by the history the attackers have {points} points. Leave the points out.", points=view[POINTS])
        )
    _add_clues(view, fields)
    _recall_kitty(view, kitty)


def start_play(view: State) -> None:
    """Pass over the burial."""
    view[PHASE], view[COUNT + view[BANKER]], view[COUNT + KITTY] = PLAYING, HAND_SIZE, KITTY_SIZE


def _skip_tricks(view: State, fields: Fields, gone: Names, plays: list[Play]) -> None:
    each, odd = divmod(gone.total(), SEATS)
    if odd or each >= HAND_SIZE:
        raise InputError(
            _(
                "finished tricks take as many cards from each seat, but gone lists {count}. Correct "
                "it; the cards of this trick go under plays.",
                count=gone.total(),
            )
        )
    if plays and plays[0].seat is not None:
        view[TURN] = plays[0].seat
    elif "seat" in fields:
        view[TURN] = seat_after(seat_field(fields, "seat", 0, SEATS), SEATS - len(plays))
    else:
        raise InputError(_("with the cards gone, give your seat too, as in --seat 1."))
    cards = CardOrder.of(view).cards(gone)
    put(view, LIVE, minus(DECK, cards))
    view[COUNT : COUNT + SEATS] = HAND_SIZE - each
    # Nothing says who played a declared card, so it may have been the declarer.
    for place in (BANKER_SHOWN, *(of_seat(SHOWN, seat) for seat in range(SEATS))):
        take_from(view, place, cards)


def replay_plays(rules: Rules, view: State, plays: list[Play], own_seat: int | None) -> Trail:
    """Check and make the plays. Those of `own_seat` are also checked against its hand."""
    order = CardOrder.of(view)

    def make(play: Play) -> tuple[State, Cards]:
        tried, played = order.cards(play.tried), order.cards(play.played)
        try:
            check_alone(rules, view, own_hand(view) if view[TURN] == own_seat else tried, play.tried)
        except IllegalMoveError as error:
            # It is the position that is refused, and no move, so the refusal has no code.
            raise InputError(error.message) from None
        _check_against_clues(view, play, tried, played)
        before = view.copy()
        enter_play(rules, view, tried, played)
        return before, tried

    def place(number: int, play: Play) -> str:
        if view[TURN] == own_seat:
            return _("play {number}, your own, does not fit your hand", number=number)
        return _(
            "play {number}, {cards} by seat {seat}",
            number=number,
            cards=order.say(order.cards(play.tried)),
            seat=view[TURN],
        )

    trail = replay(plays, make, place, lambda: view[PHASE] != PLAYING)
    if view[PHASE] != PLAYING:
        raise ended_at(len(plays))
    return trail


def _check_against_clues(view: State, play: Play, tried: Cards, played: Cards) -> None:
    seat = int(view[TURN])
    if play.seat not in (None, seat):
        raise InputError(
            _("it is marked as seat {seat}'s. Check the banker and the plays before it.", seat=play.seat)
        )
    if play.tried.total() > view[COUNT + seat]:
        raise InputError(
            _("the seat held only {cards}. Correct the plays.", cards=counted(view[COUNT + seat], "card"))
        )
    if tried != played and (view[PLAYS_MADE] or played not in _units(int(view[TRUMP]), tried)):
        raise InputError(
            _("only a throw can fail, and then one of its units is led. Write it as in QS4S4S=QS.")
        )
    if not contains(cards_at(view, LIVE), tried):
        raise InputError(_("some of these cards were already gone. Correct the plays."))
    if not could_hold(view, seat, tried):
        raise InputError(_("an earlier trick showed that the seat did not hold this. Correct the plays."))


def _units(trump: int, thrown: Cards) -> list[Cards]:
    if not is_throw(trump, thrown):
        return []
    odd, paired = unpaired(thrown), doubled(thrown)
    units = [singles(1 << slot) for slot in range(odd.bit_length()) if odd >> slot & 1]
    while paired:
        units.append(pairs(first_unit(trump, paired)))
        paired -= kinds(units[-1])
    return units


def _check_seat(view: State, fields: Fields, hand: Names, plays: int) -> None:
    seat, counts = int(view[TURN]), view[COUNT : COUNT + SEATS].tolist()
    after = ngettext(
        "after {count} play with seat {banker} as banker",
        "after {count} plays with seat {banker} as banker",
        plays,
        banker=view[BANKER],
    )
    if seat_field(fields, "seat", seat, SEATS) != seat:
        raise InputError(
            _(
                "{after} it is the turn of seat {seat}. Correct the seat, the banker or the plays.",
                after=after,
                seat=seat,
            )
        )
    if hand.total() != counts[seat]:
        raise InputError(
            _(
                "the hand has {cards}, but {after}, seat {seat} is to act and must hold {count}. Give "
                "the cards that you hold now, and the cards gone or the history, with commas between "
                "its plays.",
                cards=counted(hand.total(), "card"),
                after=after,
                seat=seat,
                count=counts[seat],
            )
        )


def check_counts(view: State, fields: Fields) -> None:
    counts = view[COUNT : COUNT + SEATS].tolist()
    typed = [
        read_int(_("each count"), count, 0, HAND_SIZE + KITTY_SIZE)
        for count in read_list("counts", fields.get("counts", counts))
    ]
    if typed != counts:
        raise InputError(
            _(
                "by the cards played the counts are {counts}. Correct those, or leave counts out.",
                counts=counts,
            )
        )


def _add_clues(view: State, fields: Fields) -> None:
    order = CardOrder.of(view)
    for name, clue in (("voids", LACKS), ("no_pair", PAIRLESS)):
        for seat, groups in read_by_seat(name, fields.get(name, []), _("1:S or 3:trump")):
            for suit in read_groups(name, groups):
                view[clue + seat] |= order.suit_group(suit)
        if not could_hold(view, int(view[TURN]), own_hand(view)) and name in fields:
            raise InputError(
                _(
                    "your own hand goes against what {field} says of seat {seat}. Correct it.",
                    field=term(name),
                    seat=view[TURN],
                )
            )


def _recall_kitty(view: State, kitty: Names) -> None:
    if not kitty:
        return
    if view[TURN] != view[BANKER]:
        raise InputError(
            _("only the banker, seat {banker}, knows the kitty. Leave it out.", banker=view[BANKER])
        )
    if kitty.total() != KITTY_SIZE:
        raise InputError(
            _(
                "the kitty has {size} cards, not {count}. Give all or none.",
                size=KITTY_SIZE,
                count=kitty.total(),
            )
        )
    give(view, KITTY, CardOrder.of(view).cards(kitty))
