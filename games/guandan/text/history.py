"""The turns of the play, as one seat tells of them."""

from contextlib import suppress
from typing import Any

from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.state import COUNT, OVER, PHASE, TURN
from paiju.games.errors import InputError
from paiju.games.guandan.core.constants import MOST_TURNS, SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of
from paiju.games.guandan.core.state import cards_shown, last_play, level_of, live_cards
from paiju.games.guandan.hidden.sampler import allowed_slots
from paiju.games.guandan.text.cards import cards_said, check_together
from paiju.games.guandan.text.moves import A_PLAY, Source, read_play, split_play
from paiju.games.guandan.text.suits import certain_cards
from paiju.games.guandan.text.tribute import make_unseen
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.text.messages import _, counted
from paiju.games.text.turns import move_of, replay, split_turn
from paiju.games.text.values import Fields
from paiju.games.two_decks.cards import DECK, NO_CARDS, Cards, kinds, minus, plus, size, within
from paiju.games.two_decks.lists import read_items, without_seat_word


def read_turns(fields: Fields) -> list[Any]:
    return [without_seat_word(turn) for turn in read_items("history", fields.get("history", []), MOST_TURNS)]


def _named_in(turn: object, level: int) -> Cards:
    """A turn that cannot be read is refused when it is played."""
    with suppress(InputError):
        if typed := split_play(split_turn(turn, SEATS)[1])[0]:
            return certain_cards(A_PLAY, typed, level)
    return NO_CARDS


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


class Replay:
    """Plays typed turns on a state without hands.

    The teller holds `hand`. If its `seat` is known, the hand is that at the first lead, and its plays come
    out of it. Otherwise it is the hand that is left, which no turn may use.
    """

    def __init__(self, rules: GuandanRules, start: State, hand: Cards, seat: int | None = None) -> None:
        self._rules, self._hand, self._seat = rules, hand, seat
        self.view = start.copy()
        self.trail: Trail = []
        self._to_come: list[Cards] = []
        """What each later turn names by its suits. Cards without suits must leave those alone."""

    def play_all(self, turns: list[Any]) -> None:
        view = self.view
        self._to_come = [_named_in(turn, level_of(view)) for turn in turns]

        def place(number: int, _turn: object) -> str:
            return _("turn {number} of the history, by seat {seat}", number=number, seat=view[TURN])

        replay(turns, self._play, place, lambda: bool(view[PHASE] == OVER))

    def _source(self, seat: int) -> Source:
        view, later = self.view, NO_CARDS
        if seat == self._seat:
            return Source.hand(self._hand, level_of(view))
        for cards in self._to_come:
            later = plus(later, cards)
        pool = minus(live_cards(view), plus(self._hand, later))
        for other in range(SEATS):
            if other != seat:
                pool = minus(pool, minus(minus(cards_shown(view, other), self._hand), later))
        return Source(pool, (kinds(cards_shown(view, seat)),))

    def _play(self, turn: object) -> None:
        rules, view = self._rules, self.view
        self._to_come.pop(0)
        # A turn that names its seat makes plain who has passed before it.
        while split_turn(turn, SEATS)[0] not in (None, view[TURN]) and last_play(view) != PASS_MOVE:
            make_unseen(rules, view, PASS_MOVE, self.trail)
        seat = int(view[TURN])
        move = read_play(
            rules, move_of(turn, seat, SEATS), level_of(view), last_play(view), self._source(seat)
        )
        cards = cards_of(move)
        if seat == self._seat:
            self._hand = minus(self._hand, cards)
        if kinds(minus(cards, minus(live_cards(view), self._hand))):
            check_together(
                _("your hand and the turns so far"), self._hand, minus(DECK, live_cards(view)), cards
            )
        if size(cards) > view[COUNT + seat]:
            raise InputError(
                _(
                    "{cards} has more than the {held} that the seat holds.",
                    cards=cards_said(cards),
                    held=counted(view[COUNT + seat], "card"),
                )
            )
        check_unshown(view, seat, cards)
        make_unseen(rules, view, move, self.trail)
