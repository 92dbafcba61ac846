"""How Guandan looks on a table."""

from collections.abc import Sequence

from paiju.games.climbing.core.moves import NO_SHAPE, PASS_MOVE
from paiju.games.climbing.core.partners import partner_of, team_of
from paiju.games.climbing.core.state import COUNT, LAST_SHAPE, OVER, PHASE, PLAYING, TURN, WILD
from paiju.games.climbing.scene import PASS, lay_out_tricks
from paiju.games.climbing.text.cards import PASS_TEXT
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.playable import LARGEST_BOMB
from paiju.games.guandan.core.referee import most_gain, places
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import PAIR, TRIBUTE, beats, cards_of, kind_of, shape_of
from paiju.games.guandan.core.state import (
    FIRST_OUT,
    PAID,
    PAYING,
    RESISTED,
    RETURNED,
    RETURNING,
    cards_held,
    last_play,
    level_of,
    live_cards,
)
from paiju.games.guandan.core.tribute import payer_of
from paiju.games.guandan.text.cards import NAME_BY_SLOT, names_in
from paiju.games.guandan.text.readings import in_places, kind_said, readings_of
from paiju.games.kernel import Move, State
from paiju.games.scene import FACE_DOWN, Action, Faces, Fact, Guide, Play, Scene, Scenery, Seat, Step, tally
from paiju.games.text.card_words import say_ranks
from paiju.games.text.messages import _, listing
from paiju.games.two_decks.cards import DECK, kinds, minus, singles
from paiju.games.two_decks.constants import LEVELS
from paiju.games.two_decks.names import PALETTE, WRITTEN_CARDS

_VERBS = {PAYING: _("pay tribute"), RETURNING: _("return a card")}


class GuandanScenery(Scenery):
    rules: GuandanRules
    card_fields = ("hand", "hands", "paid", "returned", "history", "gone", "last")
    written_cards = WRITTEN_CARDS

    def palette(self) -> Faces:
        return list(PALETTE)

    def hand(self, state: State, seat: int) -> Faces:
        return names_in(cards_held(state, seat), level_of(state))[::-1]

    def show(self, view: State, move: Move) -> Play:
        seat, shape = int(view[TURN]), shape_of(move)
        if move == PASS_MOVE:
            return Play(seat, PASS_TEXT)
        if kind_of(shape) == TRIBUTE:
            return Play(seat, _VERBS[int(view[PHASE])], names_in(cards_of(move)) or [FACE_DOWN])
        cards, ranks = zip(*in_places(move, level_of(view)), strict=True)
        is_as_printed = all(card[0] == rank for card, rank in zip(cards, ranks, strict=True))
        remark = "" if is_as_printed else say_ranks(f"= {' '.join(ranks)}")
        return Play(seat, kind_said(shape) if kind_of(shape) > PAIR else "", list(cards), remark)

    def actions(self, view: State) -> list[Action]:
        if view[PHASE] != PLAYING:
            return [Action(_VERBS[int(view[PHASE])], takes=1, needs=1)]
        play = Action("play", takes=LARGEST_BOMB)
        return [play] if view[LAST_SHAPE] == NO_SHAPE else [play, PASS]

    def readings(self, view: State, move: Move) -> Sequence[Move]:
        to_beat = int(view[LAST_SHAPE])
        readings = readings_of(self.rules, cards_of(move), level_of(view)) if view[PHASE] == PLAYING else ()
        return [each for each in readings if to_beat == NO_SHAPE or beats(shape_of(each), to_beat)] or [move]

    def guide(self, view: State, seat: int, recent: Sequence[State]) -> Guide:
        if view[PHASE] == PLAYING or view[TURN] != seat:
            return Guide()
        if view[PHASE] == PAYING:
            return Guide([Fact(_("You owe tribute. Choose your highest card that is not wild."))])
        return Guide([Fact(_("Choose a low card to return to seat {seat}.", seat=payer_of(view, seat)))])

    def _seat(self, view: State, seat: int, onlooker: int) -> Seat:
        role = "partner" if seat == partner_of(onlooker) else ""
        return Seat(int(view[COUNT + seat]), role, [_("first out")] if seat == view[FIRST_OUT] else [])

    def _facts(self, view: State) -> list[Fact]:
        facts = [
            Fact("level", LEVELS[level_of(view)].replace("T", "10")),
            Fact(_("wild card"), cards=[NAME_BY_SLOT[view[WILD]]]),
        ]
        for seat in range(SEATS):
            if slot := view[PAID + seat]:
                facts.append(Fact(_("Seat {seat} paid", seat=seat), cards=[NAME_BY_SLOT[slot]]))
            if slot := view[RETURNED + seat]:
                facts.append(Fact(_("Seat {seat} returned", seat=seat), cards=[NAME_BY_SLOT[slot]]))
        return [*facts, Fact(_("The tribute was resisted."))] if view[RESISTED] else facts

    def _bill(self, end: State) -> list[Fact]:
        team = team_of(int(end[FIRST_OUT]))
        return [
            Fact(_("{team} win.", team=_("Seats {seat} and {partner}", seat=team, partner=partner_of(team)))),
            Fact(_("Order of going out"), listing(seat for seat in places(end) if not end[COUNT + seat])),
            Fact(_("Its worth in levels"), str(most_gain(end))),
        ]

    def _scene(self, view: State, seat: int, steps: Sequence[Step]) -> Scene:
        seats, level = [self._seat(view, other, seat) for other in range(SEATS)], level_of(view)
        tricks = lay_out_tricks(self, view, steps, last_play(view), seats)
        unseen = names_in(minus(live_cards(view), cards_held(view, seat)))
        return Scene(
            seats,
            self._facts(view),
            tricks,
            tally(names_in(singles(kinds(DECK)), level)[::-1], unseen),
            self._bill(view) if view[PHASE] == OVER else [],
            [NAME_BY_SLOT[view[WILD]]],
        )
