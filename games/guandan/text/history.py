"""The turns of the play, as one seat tells of them.

They are read twice. The first reading finds whose each turn is and what it plays. The second gives suits to
the cards that came without, from those that no other turn needs.
"""

import itertools
import re
from collections.abc import Callable
from typing import Any

from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.partners import partner_of
from paiju.games.climbing.core.state import COUNT, LAST_BY, OVER, PHASE, TURN
from paiju.games.climbing.text.cards import is_pass
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.guandan.core.constants import MOST_TURNS, SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of
from paiju.games.guandan.core.state import cards_shown, last_play, level_of, live_cards
from paiju.games.guandan.hidden.sampler import allowed_slots
from paiju.games.guandan.text.cards import cards_said, check_together
from paiju.games.guandan.text.moves import A_PLAY, Source, read_play
from paiju.games.guandan.text.reserves import Reserves, Turn
from paiju.games.guandan.text.tribute import make_unseen
from paiju.games.kernel import Move, State
from paiju.games.past import Trail
from paiju.games.text.messages import _, counted
from paiju.games.text.turns import move_of, replay, split_turn
from paiju.games.text.values import Fields
from paiju.games.two_decks.cards import (
    DECK,
    Cards,
    contains,
    kinds,
    minus,
    size,
    within,
)
from paiju.games.two_decks.lists import read_items, without_seat_word
from paiju.games.two_decks.names import in_card_letters

Played = tuple[State, Trail]


def _has_suits(text: str) -> bool:
    return bool(re.search("[CDHS]", in_card_letters(A_PLAY, text)))


def _split_at_passes(text: str) -> list[str]:
    """Without suits, a text that has a pass among its words has a turn in each word."""
    words = text.split()
    groups = [(passes, [*group]) for passes, group in itertools.groupby(words, is_pass)]
    if len(groups) < 2 or ":" in text:
        return [text]
    has_suits = _has_suits(" ".join(word for word in words if not is_pass(word)))
    return [
        turn
        for passes, group in groups
        for turn in ([" ".join(group)] if has_suits and not passes else group)
    ]


def read_turns(fields: Fields) -> list[Any]:
    typed = fields.get("history", [])
    turns = read_items("history", typed, MOST_TURNS)
    if len(turns) == 1 and isinstance(turns[0], str):
        turns = _split_at_passes(turns[0])
    return [without_seat_word(turn) for turn in turns]


def with_words_as_turns(rules: GuandanRules, fields: Fields, level: int) -> Fields:
    """A history of one text without suits, such as `44 55`, has a turn in each word unless it is a play."""
    match read_turns(fields):
        case [str(text)] if " " in text and ":" not in text and not _has_suits(text):
            try:
                read_play(rules, text, level, PASS_MOVE, Source())
            except InputError:
                return {**fields, "history": text.split()}
    return fields


def check_unshown(view: State, seat: int, cards: Cards) -> None:
    """A seat that has paid tribute holds no higher card, unless it is wild or was given to it."""
    if kinds(higher := within(minus(cards, cards_shown(view, seat)), ~allowed_slots(view, seat))):
        raise InputError(
            _(
                "seat {seat} cannot hold {cards} after the tribute that it paid. Correct paid.",
                seat=seat,
                cards=cards_said(higher),
            )
        )


def _pass_until(rules: GuandanRules, view: State, seat: int | None, trail: Trail) -> None:
    while seat not in (None, view[TURN]) and last_play(view) != PASS_MOVE:
        make_unseen(rules, view, PASS_MOVE, trail)


def _read_turn(rules: GuandanRules, view: State, text: object, source: Source, trail: Trail) -> Move:
    """Where the passes are left out, a play that cannot follow a partner who is out is the next lead."""
    seat, maker = int(view[TURN]), int(view[LAST_BY])
    try:
        return read_play(rules, text, level_of(view), last_play(view), source)
    except IllegalMoveError as error:
        if error.code != "does_not_beat" or maker != partner_of(seat) or view[COUNT + maker]:
            raise
    make_unseen(rules, view, PASS_MOVE, trail)
    _pass_until(rules, view, seat, trail)
    return read_play(rules, text, level_of(view), PASS_MOVE, source)


def _play_all(
    rules: GuandanRules, start: State, typed: list[Any], read: Callable[[State, object, Trail], Move]
) -> Played:
    view = start.copy()
    trail: Trail = []

    def play(turn: object) -> None:
        # A turn that names its seat makes plain who has passed before it.
        _pass_until(rules, view, split_turn(turn, SEATS)[0], trail)
        seat = int(view[TURN])
        move = read(view, move_of(turn, seat, SEATS), trail)
        if size(cards_of(move)) > view[COUNT + seat]:
            raise InputError(
                _(
                    "{cards} has more than the {held} that the seat holds.",
                    cards=cards_said(cards_of(move)),
                    held=counted(view[COUNT + seat], "card"),
                )
            )
        make_unseen(rules, view, move, trail)

    def place(number: int, _turn: object) -> str:
        return _("turn {number} of the history, by seat {seat}", number=number, seat=view[TURN])

    replay(typed, play, place, lambda: bool(view[PHASE] == OVER))
    return view, trail


class Replay:
    """Plays typed turns on a state without hands."""

    def __init__(self, rules: GuandanRules, start: State, typed: list[Any], seat: int | None = None) -> None:
        """If the turns name their seats, the last passes before the turn of `seat` may be left out."""
        self._rules, self._start, self._typed = rules, start, typed
        self._seat = seat if typed and split_turn(typed[-1], SEATS)[0] is not None else None
        self._turns: list[Turn] = []
        self.outline = self._play(self._sketch)[0]
        """The state after the turns, with made-up suits."""

    def _play(self, read: Callable[[State, object, Trail], Move]) -> Played:
        view, trail = _play_all(self._rules, self._start, self._typed, read)
        if view[PHASE] != OVER:
            _pass_until(self._rules, view, self._seat, trail)
        return view, trail

    def _sketch(self, view: State, text: object, trail: Trail) -> Move:
        self._turns.append(Turn(int(view[TURN]), text, _read_turn(self._rules, view, text, Source(), trail)))
        return self._turns[-1].move

    def with_hand(self, hand: Cards, teller: int, is_first_hand: bool) -> Played:
        """The arguments are those of `Reserves`."""
        reserves = Reserves(self._turns, self._start, hand, teller, is_first_hand)

        def read(view: State, text: object, trail: Trail) -> Move:
            seat, live = int(view[TURN]), live_cards(view)
            move = _read_turn(self._rules, view, text, reserves.next_source(view), trail)
            reserves.spend(seat, cards := cards_of(move))
            if not contains(minus(live, reserves.hand), cards):
                check_together(_("your hand and the turns so far"), reserves.hand, minus(DECK, live), cards)
            check_unshown(view, seat, cards)
            return move

        return self._play(read)
