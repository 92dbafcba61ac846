"""The referee's answers to single questions. Each sets a small table, and asks the code that runs games."""

from collections.abc import Collection

from paiju.games import kernel
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.kernel import NOBODY, State
from paiju.games.shengji.core import dealing
from paiju.games.shengji.core.moves import longest, units_of_length
from paiju.games.shengji.core.order import level_suit
from paiju.games.shengji.core.rules import HAND_SIZE, KITTY_SIZE, SEATS, TEAMS, Rules, seat_after
from paiju.games.shengji.core.scoring import settle_levels
from paiju.games.shengji.core.state import (
    DECLARED,
    DECLARER,
    KITTY,
    LEADER,
    LED_SHAPE,
    PLAYS_MADE,
    TRICK_POINTS,
    TURN,
    WINNER,
    cards_at,
    led_cards,
)
from paiju.games.shengji.core.throws import penalty_for
from paiju.games.shengji.core.tricks import enter_play, kitty_bonus, last_trick_multiplier
from paiju.games.shengji.text.cards import TRUMPS, CardOrder, read_trump
from paiju.games.shengji.text.fields import (
    check_alone,
    give,
    new_table,
    read_points,
    table_in_play,
)
from paiju.games.shengji.text.lists import split_seat
from paiju.games.shengji.text.moves import check_names
from paiju.games.shengji.text.reports import ruff_remark, throw_remark
from paiju.games.text.messages import _
from paiju.games.text.operations import Answer, Operations, named, read_question, ruling
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, read_list, read_switch
from paiju.games.two_decks.cards import Cards, kinds, unpaired
from paiju.games.two_decks.constants import LEVELS
from paiju.games.two_decks.lists import read_items
from paiju.games.two_decks.names import Names, check_two_decks, clarify, read_level, read_names


def _read(given: Fields, *names: str) -> Fields:
    return clarify(read_question(given, *names, optional=("level", "standing")))


def _read_play(what: str, value: object) -> Names:
    names = read_names(what, value)
    check_two_decks(what, [names])
    if names.total() > HAND_SIZE:
        raise InputError(
            _(
                "{what} has {count} cards, but a hand has {most} at most. Correct it.",
                what=what,
                count=names.total(),
                most=HAND_SIZE,
            )
        )
    return names


class ShengjiOperations:
    def __init__(self, rules: Rules, must_play: Collection[str]) -> None:
        self.rules, self.must_play = rules, must_play

    def by_name(self) -> Operations:
        return named(self.shape, self.follow, self.throw, self.winner, self.kitty, self.declare, self.settle)

    def _table(self, fields: Fields) -> State:
        return table_in_play(self.rules, fields, read_trump(fields["trump"]))

    def _take_seat(self, state: State, names: Names) -> Cards:
        """Give the seat to act just these cards, and check them as its play."""
        give(state, int(state[TURN]), CardOrder.of(state).cards(names))
        return check_names(self.rules, state, names)

    def _play(self, state: State, names: Names) -> None:
        cards = self._take_seat(state, names)
        enter_play(self.rules, state, cards, cards)

    def shape(self, given: Fields) -> Answer:
        fields = _read(given, "level", "trump", "cards")
        state = self._table(fields)
        answer = ruling("legal", lambda: self._play(state, _read_play(_("the lead"), fields["cards"])))
        if not answer["legal"]:
            return answer
        shape, odd = int(state[LED_SHAPE]), unpaired(led_cards(state)).bit_count()
        lengths = [
            length
            for length in range(longest(shape), 0, -1)
            for _unit in range(units_of_length(shape, length))
        ]
        return answer | {"units": [2 * length for length in lengths] + [1] * odd}

    def follow(self, given: Fields) -> Answer:
        fields = _read(given, "level", "trump", "lead", "hand", "play")
        state = self._table(fields)
        lead, hand = _read_play(_("the lead"), fields["lead"]), _read_play(_("the hand"), fields["hand"])
        check_two_decks(_("the lead and the hand"), [lead, hand])
        if hand.total() < lead.total():
            raise InputError(_("the hand has fewer cards than the lead. Give it as it was before playing."))
        self._play(state, lead)
        play = read_names(_("the play"), fields["play"])
        return ruling("legal", lambda: check_alone(self.rules, state, CardOrder.of(state).cards(hand), play))

    def throw(self, given: Fields) -> Answer:
        fields = _read(given, "level", "trump", "cards", "others")
        state, names = self._table(fields), _read_play(_("the throw"), fields["cards"])
        others = [_read_play(_("another hand"), hand) for hand in read_items("others", fields["others"])]
        if len(others) != SEATS - 1:
            raise InputError(
                _("others must be the {due} other hands, not {count}.", due=SEATS - 1, count=len(others))
            )
        check_two_decks(_("the throw and the other hands"), [names, *others])
        order, thrown = CardOrder.of(state), self._take_seat(state, names)
        for steps, hand in enumerate(others, start=1):
            give(state, seat_after(int(state[TURN]), steps), order.cards(hand))
        kernel.apply(self.rules, state, thrown)
        led = led_cards(state)
        return {
            "stands": led == thrown,
            "led": order.names(led),
            "penalty": penalty_for(self.rules, thrown, led),
            "message": throw_remark(self.rules, order, thrown, led),
        }

    def winner(self, given: Fields) -> Answer:
        fields = _read(given, "level", "trump", "plays")
        state, remarks = self._table(fields), []
        plays = [_read_play(_("a play"), play) for play in read_items("plays", fields["plays"])]
        if not 0 < len(plays) <= SEATS:
            raise InputError(
                _(
                    "plays must be up to {most} plays with the lead first, not {count}.",
                    most=SEATS,
                    count=len(plays),
                )
            )
        check_two_decks(_("the plays"), plays)
        for names in plays:
            cards = self._take_seat(state, names)
            remarks.append(ruff_remark(self.rules, state, cards) if state[PLAYS_MADE] else "")
            enter_play(self.rules, state, cards, cards)
        place = int(state[WINNER] - state[LEADER]) % SEATS
        return {"winner": place, "points": int(state[TRICK_POINTS]), "messages": remarks}

    def kitty(self, given: Fields) -> Answer:
        fields = _read(given, "level", "trump", "kitty", "lead", "attackers_won")
        state = self._table(fields)
        kitty, lead = _read_play(_("the kitty"), fields["kitty"]), _read_play(_("the lead"), fields["lead"])
        check_two_decks(_("the kitty and the lead"), [kitty, lead])
        if kitty.total() > KITTY_SIZE:
            raise InputError(
                _(
                    "the kitty has {size} cards, not {count}. Correct it.",
                    size=KITTY_SIZE,
                    count=kitty.total(),
                )
            )
        give(state, KITTY, CardOrder.of(state).cards(kitty))
        self._play(state, lead)
        if not read_switch("attackers_won", fields["attackers_won"]):
            return {"bonus": 0, "multiplier": 0}
        return {
            "bonus": int(kitty_bonus(self.rules, state)),
            "multiplier": int(last_trick_multiplier(self.rules, state)),
        }

    def declare(self, given: Fields) -> Answer:
        fields = _read(given, "level", "standing", "seat", "cards")
        state = new_table(self.rules, fields)

        def show(seat: int | None, cards: object) -> None:
            if seat is None:
                raise InputError(
                    _('the standing declaration needs its seat, as in {"seat": 0, "cards": ["2S"]}.')
                )
            state[TURN] = seat
            shown = self._take_seat(state, _read_play(_("a declaration"), cards))
            if not kinds(shown):
                raise IllegalMoveError("bad_declaration", _("a declaration shows cards. Name them."))
            dealing.show(state, shown)

        if fields.get("standing"):
            show(*split_seat(_("the standing declaration"), fields["standing"]))
        answer = ruling("legal", lambda: show(seat_field(fields, "seat", 0, SEATS), fields["cards"]))
        trump = None if state[DECLARER] == NOBODY else TRUMPS[level_suit(kinds(cards_at(state, DECLARED)))]
        return answer | {"trump": trump}

    def settle(self, given: Fields) -> Answer:
        fields = _read(given, "levels", "banker", "points")
        before = [
            LEVELS[read_level(level, _("each level"))] for level in read_list("levels", fields["levels"])
        ]
        if len(before) != TEAMS:
            raise InputError(_('levels must be those of team 0 and team 1, as in ["5", "3"].'))
        banker = seat_field(fields, "banker", 0, SEATS)
        return settle_levels(self.rules, self.must_play, before, banker, read_points(fields))
