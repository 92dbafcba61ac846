"""From the burial to a point in play, by every play since or by a summary of them."""

import re
from dataclasses import dataclass

from paiju.games.errors import InputError, quote
from paiju.games.game import Fields
from paiju.games.kernel import State
from paiju.games.shengji.cards import DECK, Cards, contains, doubled, kinds, minus, pairs, singles, unpaired
from paiju.games.shengji.fields import (
    check_alone,
    enter_play,
    give,
    read_items,
    read_points,
    read_seat,
    read_trick,
    set_points,
    split_seat,
)
from paiju.games.shengji.notation import Layout, Names, check_two_decks, read_names, read_trump
from paiju.games.shengji.order import NO_TRUMP
from paiju.games.shengji.rules import HAND_SIZE, KITTY_SIZE, SEATS, Rules, seat_after
from paiju.games.shengji.state import (
    BANKED,
    BANKER,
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
    TURN,
    cards_at,
    of_seat,
    own_hand,
    put,
    take_from,
)
from paiju.games.shengji.units import first_unit, is_throw
from paiju.games.values import plain_name, tidy

PLAY_FIELDS = ("history", "gone", "voids", "plays", "lead", "points", "kitty")

_FAILED = re.compile("->|=>|[=>→]")
_TRUMP_WORDS = ("trump", "trumps", "t", "主")


@dataclass(frozen=True)
class _Play:
    seat: int | None
    """If the user said so."""
    tried: Names
    played: Names


def catch_up(rules: Rules, view: State, fields: Fields, hand: Names) -> None:
    """Bring a view from just before the burial to the turn of the seat that holds `hand`."""
    kitty, gone = read_names("the kitty", fields.get("kitty", "")), read_names("gone", fields.get("gone", ""))
    history = [_read_play(item) for item in _flattened(read_items("history", fields.get("history", [])))]
    plays = [_Play(None, names, names) for names in read_trick(fields)]
    if history and ("gone" in fields or "voids" in fields):
        raise InputError("give the history, or the cards gone and the voids, but not both.")
    played = [play.played for play in history + plays]
    check_two_decks("the hand, the kitty and the cards played", [hand, kitty, gone, *played])
    view[PHASE], view[COUNT + view[BANKER]], view[COUNT + KITTY] = PLAYING, HAND_SIZE, KITTY_SIZE
    if not history:
        _skip_tricks(rules, view, fields, gone, len(plays))
    seat = _seat_after_plays(rules, view.copy(), history + plays)
    if read_seat(fields, "seat", seat) != seat:
        raise InputError(
            f"after these plays it is the turn of seat {seat}. Correct the seat, banker or plays."
        )
    _replay_own_turns(rules, view, history + plays, seat, hand)
    if history and "points" in fields and read_points(fields) != view[POINTS]:
        raise InputError(f"by the history the attackers have {view[POINTS]} points. Leave the points out.")
    _take_kitty(view, kitty)


def _flattened(items: list[object]) -> list[object]:
    """A history may come trick by trick."""
    return [
        play
        for item in items
        for play in (
            item if isinstance(item, list) and not all(isinstance(part, str) for part in item) else [item]
        )
    ]


def _read_play(item: object) -> _Play:
    seat, cards = split_seat("a play", item)
    tried, played = (
        (_FAILED.split(tidy(cards), maxsplit=1) * 2)[:2] if isinstance(cards, str) else (cards, cards)
    )
    return _Play(seat, read_names("a play", tried), read_names("a play", played))


def _skip_tricks(rules: Rules, view: State, fields: Fields, gone: Names, plays_made: int) -> None:
    each, odd = divmod(gone.total(), SEATS)
    if odd or each >= HAND_SIZE:
        raise InputError(
            f"finished tricks take as many cards from each seat, but gone lists {gone.total()}. "
            "Correct it; the cards of this trick go under plays."
        )
    if gone:
        if "seat" not in fields:
            raise InputError("with the cards gone, give your seat too, as in --seat 1.")
        view[TURN] = seat_after(read_seat(fields, "seat", 0), SEATS - plays_made)
    cards = Layout.of(view).cards(gone)
    put(view, LIVE, minus(DECK, cards))
    view[COUNT : COUNT + SEATS] = HAND_SIZE - each
    # Nothing says who played a declared card, so it may have been the declarer.
    for place in (BANKED, *(of_seat(SHOWN, seat) for seat in range(SEATS))):
        take_from(view, place, cards)
    for item in read_items("voids", fields.get("voids", [])):
        seat, suit = split_seat("a void", item)
        if seat is None:
            raise InputError(
                f"write each void as a seat and a suit, as in 1:S or 3:trump, not {quote(item)}."
            )
        is_trump = plain_name(suit) in _TRUMP_WORDS
        view[LACKS + seat] |= Layout.of(view).suit_group(NO_TRUMP if is_trump else read_trump(suit))
    set_points(rules, view, fields)


def _seat_after_plays(rules: Rules, view: State, plays: list[_Play]) -> int:
    """Check each play as far as that needs no hand."""
    layout = Layout.of(view)
    for number, play in enumerate(plays, start=1):
        seat, tried = int(view[TURN]), layout.cards(play.tried)
        try:
            check_alone(rules, view, tried, play.tried)
            _check_against_clues(view, play, tried, layout.cards(play.played))
        except InputError as error:
            raise InputError(f"play {number}, {layout.write(tried)} by seat {seat}: {error}") from None
        enter_play(rules, view, tried, layout.cards(play.played))
        if view[PHASE] != PLAYING:
            raise InputError("the deal is over after these plays. Leave out the last ones.")
    return int(view[TURN])


def _check_against_clues(view: State, play: _Play, tried: Cards, played: Cards) -> None:
    seat, layout = int(view[TURN]), Layout.of(view)
    if play.seat not in (None, seat):
        raise InputError(
            f"it is given to seat {play.seat}, whose turn it was not. Check the plays before it."
        )
    if play.tried.total() > view[COUNT + seat]:
        raise InputError(f"the seat held only {view[COUNT + seat]} cards. Correct the plays.")
    if tried != played and (view[PLAYS_MADE] or played not in _units(layout.trump, tried)):
        raise InputError("only a throw can fail, and then one of its units is led. Write it as in QS4S4S=QS.")
    if not contains(cards_at(view, LIVE), tried):
        raise InputError("some of these cards were already gone. Correct the plays.")
    if kinds(tried) & view[LACKS + seat] or doubled(tried) & view[PAIRLESS + seat]:
        raise InputError("an earlier trick showed that the seat did not hold this. Correct the plays.")


def _units(trump: int, thrown: Cards) -> list[Cards]:
    if not is_throw(trump, thrown):
        return []
    odd, paired = unpaired(thrown), doubled(thrown)
    units = [singles(1 << slot) for slot in range(odd.bit_length()) if odd >> slot & 1]
    while paired:
        units.append(pairs(first_unit(trump, paired)))
        paired -= kinds(units[-1])
    return units


def _replay_own_turns(rules: Rules, view: State, plays: list[_Play], seat: int, hand: Names) -> None:
    """Make the plays with the seat's hand as it was at the time, to check its own in full."""
    layout, trial, held = Layout.of(view), view.copy(), hand.copy()
    for play in plays:
        held += play.played if trial[TURN] == seat else Names()
        enter_play(rules, trial, layout.cards(play.tried), layout.cards(play.played))
    if hand.total() != trial[COUNT + seat]:
        raise InputError(
            f"the hand has {hand.total()} cards, but seat {seat}, to act, must hold {trial[COUNT + seat]}. "
            "Give the cards that you hold now, with the history or the cards gone."
        )
    give(view, seat, layout.cards(held))
    for number, play in enumerate(plays, start=1):
        if view[TURN] == seat:
            try:
                check_alone(rules, view, own_hand(view), play.tried)
            except InputError as error:
                raise InputError(f"play {number}, your own, does not fit your hand: {error}") from None
        enter_play(rules, view, layout.cards(play.tried), layout.cards(play.played))


def _take_kitty(view: State, kitty: Names) -> None:
    if not kitty:
        return
    if view[TURN] != view[BANKER]:
        raise InputError(f"only the banker, seat {view[BANKER]}, knows the kitty. Leave it out.")
    if kitty.total() != KITTY_SIZE:
        raise InputError(f"the kitty has {KITTY_SIZE} cards, not {kitty.total()}. Give all or none.")
    give(view, KITTY, Layout.of(view).cards(kitty))
