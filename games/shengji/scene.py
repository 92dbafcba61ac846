"""How Shengji looks on a table."""

from collections import Counter
from collections.abc import Sequence

from paiju.games.kernel import NOBODY, Move, State
from paiju.games.scene import Action, Faces, Fact, Guide, Play, Scene, Scenery, Seat, Step, product, tally
from paiju.games.shengji.core.order import level_suit, points_in, trump_group
from paiju.games.shengji.core.referee import is_leading
from paiju.games.shengji.core.rules import ATTACKERS, HAND_SIZE, KITTY_FLIP, KITTY_SIZE, SEATS, seat_after
from paiju.games.shengji.core.scoring import BRACKET, WINNING_POINTS, levels_gained
from paiju.games.shengji.core.state import (
    BANKER,
    BANKER_SHOWN,
    BURYING,
    COUNT,
    DEALING,
    DECLARED,
    DECLARER,
    DECLARING,
    KITTY,
    LEADER,
    LIVE,
    PHASE,
    PLAYING,
    PLAYS_MADE,
    POINTS,
    SETTLED,
    TRICK,
    TURN,
    WINNER,
    cards_at,
    hand_of,
    led_cards,
    of_seat,
    side_of,
)
from paiju.games.shengji.core.tricks import kitty_bonus, last_trick_multiplier
from paiju.games.shengji.text import reports
from paiju.games.shengji.text.cards import CardOrder
from paiju.games.shengji.text.moves import ACTIONS, PASS
from paiju.games.text.messages import _
from paiju.games.two_decks.cards import ALL_SLOTS, NO_CARDS, kinds, minus, plus, singles, size
from paiju.games.two_decks.constants import LEVELS
from paiju.games.two_decks.names import PALETTE, WRITTEN_CARDS

_TRUMP_SIGNS = ("♣", "♦", "♥", "♠", _("no trump"))


class ShengjiScenery(Scenery):
    card_fields = ("hand", "hands", "standing", "kitty", "plays", "lead", "history", "gone")
    written_cards = WRITTEN_CARDS

    def palette(self) -> Faces:
        return list(PALETTE)

    def hand(self, state: State, seat: int) -> Faces:
        return CardOrder.of(state).names(hand_of(state, seat))

    def show(self, view: State, move: Move) -> Play:
        verb = ACTIONS[int(view[PHASE])][0] if kinds(move) or view[PHASE] == BURYING else PASS
        return Play(int(view[TURN]), "" if view[PHASE] == PLAYING else verb, CardOrder.of(view).names(move))

    def actions(self, view: State) -> list[Action]:
        most, is_following = HAND_SIZE + KITTY_SIZE, view[PHASE] == PLAYING and not is_leading(view)
        needs = KITTY_SIZE if view[PHASE] == BURYING else size(led_cards(view)) if is_following else 0
        return [
            Action(verb, verb, takes=0 if verb == PASS else most, needs=int(needs))
            for verb in ACTIONS[int(view[PHASE])]
        ]

    def guide(self, view: State, seat: int, recent: Sequence[State]) -> Guide:
        if view[PHASE] != BURYING or view[TURN] != seat:
            return Guide()
        hand = self.hand(view, seat)
        new = Counter(hand) - Counter(self.hand(recent[-1], seat) if recent else hand)
        labels = []
        for card in hand:
            labels.append("kitty" if new[card] > 0 else "")
            new[card] -= 1
        note = _("You have taken up the kitty. Choose {count} cards to bury.", count=KITTY_SIZE)
        return Guide([Fact(note)], labels)

    def is_quiet(self, state: State, move: Move) -> bool:
        return bool(state[PHASE] <= DECLARING and move == NO_CARDS)

    def routine(self, view: State, last_turn: tuple[State, Move] | None) -> Move | None:
        """While the cards come, a seat that has passed is asked again only when its choice has changed."""
        if view[PHASE] > DECLARING:
            return None
        moves = self.referee.moves(view)
        has_passed = last_turn and last_turn[1] == NO_CARDS and self.referee.moves(last_turn[0]) == moves
        return NO_CARDS if len(moves) == 1 or (view[PHASE] == DEALING and has_passed) else None

    def _played(self, step: Step) -> Play:
        rules, order = self.rules, CardOrder.of(step.before)
        cards = minus(cards_at(step.before, LIVE), cards_at(step.after, LIVE))
        if is_leading(step.before):
            remark = reports.throw_remark(rules, order, step.move, cards)
        else:
            remark = reports.ruff_remark(rules, step.before, cards)
        return Play(int(step.before[TURN]), "", order.names(cards), self.drawn(remark))

    def _tricks(self, steps: Sequence[Step]) -> list[list[Play]]:
        """The declarations come first, as a trick of their own."""
        tricks = [
            [
                self.show(before, move)
                for before, move, _after in steps
                if before[PHASE] <= DECLARING and kinds(move)
            ]
        ]
        for step in steps:
            if is_leading(step.before):
                tricks.append([])
            if step.before[PHASE] == PLAYING:
                tricks[-1].append(self._played(step))
        return list(filter(None, tricks))

    def _on_table(self, view: State, steps: Sequence[Step]) -> list[Play]:
        """A finished trick stays until the next lead."""
        order, is_known = CardOrder.of(view), any(step.before[PHASE] == PLAYING for step in steps)
        if view[PHASE] <= BURYING:
            declared = order.names(cards_at(view, DECLARED))
            return [Play(int(view[DECLARER]), "declare", declared)] if declared else []
        if is_known:
            return self._tricks(steps)[-1]
        seats = (seat_after(int(view[LEADER]), place) for place in range(view[PLAYS_MADE]))
        return [Play(seat, "", order.names(cards_at(view, of_seat(TRICK, seat)))) for seat in seats]

    def _seat(self, view: State, seat: int) -> Seat:
        has_banker = view[PHASE] > DECLARING or self.rules.banker != NOBODY
        role = "attacker" if side_of(view, seat) == ATTACKERS else "defender"
        role = "banker" if seat == view[BANKER] else role
        return Seat(int(view[COUNT + seat]), role if has_banker else "")

    def _scene(self, view: State, seat: int, steps: Sequence[Step]) -> Scene:
        order, seats = CardOrder.of(view), [self._seat(view, other) for other in range(SEATS)]
        for play in self._on_table(view, steps):
            seats[play.seat].play = play
            if view[PHASE] >= PLAYING and play.seat == view[WINNER]:
                seats[play.seat].tags.append("winning" if view[PLAYS_MADE] else _("took the trick"))
        unseen = minus(cards_at(view, LIVE), plus(hand_of(view, seat), hand_of(view, KITTY)))
        return Scene(
            seats,
            self._facts(view),
            self._tricks(steps),
            tally(order.names(singles(ALL_SLOTS)), order.names(unseen)),
            self._bill(view) if view[PHASE] == SETTLED else [],
            order.names(singles(trump_group(order.trump))),
        )

    def _uncover(self, scene: Scene, state: State, is_puzzle: bool) -> None:
        if is_puzzle:
            scene.facts = self._facts(state)

    def _facts(self, view: State) -> list[Fact]:
        order, declared = CardOrder.of(view), kinds(cards_at(view, DECLARED))
        if view[PHASE] > DECLARING:
            trump = _TRUMP_SIGNS[order.trump]
        else:
            trump = _TRUMP_SIGNS[level_suit(declared)] if declared else _("not set")
        was_flipped = self.rules.no_declare == KITTY_FLIP and view[DECLARER] == NOBODY
        shown = {
            _("Flipped from the kitty"): cards_at(view, BANKER_SHOWN) if was_flipped else NO_CARDS,
            "kitty": hand_of(view, KITTY),
        }
        return [
            Fact("level", LEVELS[order.level].replace("T", "10")),
            Fact("trump", trump),
            Fact(_("attackers' points"), f"{view[POINTS]} / {WINNING_POINTS}"),
            *(Fact(label, cards=order.names(cards)) for label, cards in shown.items() if kinds(cards)),
        ]

    def _bill(self, end: State) -> list[Fact]:
        rules, order, points = self.rules, CardOrder.of(end), int(end[POINTS])
        kitty, winner = hand_of(end, KITTY), int(end[WINNER])
        is_dug_up, attackers_win = side_of(end, winner) == ATTACKERS, points >= WINNING_POINTS
        bonus = int(kitty_bonus(rules, end)) if is_dug_up else 0
        multiplier = int(last_trick_multiplier(rules, end))
        low = points // BRACKET * BRACKET
        return [
            Fact(_("The attackers take the bank.") if attackers_win else _("The defenders keep the bank.")),
            Fact(
                _("Seat {seat} takes the last trick", seat=winner),
                cards=order.names(cards_at(end, of_seat(TRICK, winner))),
            ),
            Fact("kitty", cards=order.names(kitty)),
            Fact(_("Kitty points × multiplier"), product(points_in(order.level, kitty), multiplier))
            if is_dug_up
            else Fact(_("The defenders saved the kitty.")),
            Fact(_("attackers' points"), f"{points - bonus} + {bonus} = {points}" if bonus else str(points)),
            Fact(
                "bracket",
                _("{low} to {high}", low=low or 1, high=low + BRACKET - 1) if points > 0 else _("0 or less"),
            ),
            Fact(_("Its worth in levels"), str(levels_gained(rules, points))),
            *([Fact(_("Extra score for taking the bank"), "+1")] if attackers_win else []),
        ]
