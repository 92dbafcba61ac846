"""What Dou Dizhu adds to a climbing game's table: the bids, the landlord and the stake."""

from collections.abc import Sequence

from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.state import BIDDING, COUNT, PHASE, PLAYING, TURN, WILD
from paiju.games.climbing.doudizhu.core.scoring import is_spring, landlord_won, shares
from paiju.games.climbing.doudizhu.core.state import BOMBS, DEALS, DOUBLED, LANDLORD, SHOWN, STAKE
from paiju.games.climbing.doudizhu.text.auction import shown_name
from paiju.games.climbing.doudizhu.text.moves import write_bid
from paiju.games.climbing.scene import PASS, ClimbingScenery
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.scene import FACE_DOWN, Action, Fact, Guide, Play, Scene, Seat, Step, product
from paiju.games.text.messages import _


def _who_pays(end: State, seat: int) -> str:
    if landlord_won(end):
        return _("Seat {seat} pays the landlord", seat=seat)
    return _("The landlord pays seat {seat}", seat=seat)


class DouDizhuScenery(ClimbingScenery):
    def show(self, view: State, move: Move) -> Play:
        if view[PHASE] >= PLAYING:
            return super().show(view, move)
        word = write_bid(move[1])
        return Play(int(view[TURN]), _("bid {amount}", amount=word) if word.isdigit() else word)

    def actions(self, view: State) -> list[Action]:
        if view[PHASE] >= PLAYING:
            return super().actions(view)
        words = [move for move in self.referee.moves(view) if move != PASS_MOVE]
        return [*(Action(self.show(view, move).word, write_bid(move[1])) for move in words), PASS]

    def guide(self, view: State, seat: int, recent: Sequence[State]) -> Guide:
        is_new = recent and recent[0][DEALS] != view[DEALS]
        return Guide([Fact(_("Nobody bid, so the cards were dealt again."))] if is_new else [])

    def _scene(self, view: State, seat: int, steps: Sequence[Step]) -> Scene:
        """The bids on cards that were thrown in are left out."""
        return super()._scene(view, seat, [step for step in steps if step.before[DEALS] == view[DEALS]])

    def _seat(self, view: State, seat: int, onlooker: int) -> Seat:
        has_sides = view[PHASE] != BIDDING and view[LANDLORD] != NOBODY
        role = ("landlord" if seat == view[LANDLORD] else "peasant") if has_sides else ""
        return Seat(int(view[COUNT + seat]), role, ["doubled"] if view[DOUBLED] >> seat & 1 else [])

    def _facts(self, view: State, steps: Sequence[Step]) -> list[Fact]:
        rules = self.rules
        if view[PHASE] == BIDDING:
            bottom = [Fact("bottom", cards=[FACE_DOWN] * rules.bottom_size)] if rules.bottom_size else []
            again = [Fact("deal", str(view[DEALS]))] if view[DEALS] > 1 else []
            return [*bottom, Fact("stake", str(view[STAKE])), *again]
        # The state forgets these cards as they are played.
        first = next((step.before for step in steps if step.before[PHASE] != BIDDING), view)
        shown = {shown_name(rules): first[SHOWN], "wild": view[WILD]}
        return [
            *(Fact(label, cards=self._faces(cards)) for label, cards in shown.items() if cards),
            Fact("stake", str(view[STAKE])),
            Fact("bombs", f"×{1 << int(view[BOMBS])}"),
        ]

    def _bill(self, end: State, steps: Sequence[Step]) -> list[Fact]:
        rules, landlord = self.rules, int(end[LANDLORD])
        if landlord == NOBODY:
            return [Fact(_("Nobody bid, so the game is void."))]
        factors = {"bombs": 1 << int(end[BOMBS]), "spring": 1 << is_spring(end)}
        peasants = [seat for seat in range(rules.seats) if seat != landlord]
        doubles = {seat: shares(rules, landlord, int(end[DOUBLED]), seat) for seat in peasants}
        return [
            Fact(_("The landlord wins.") if landlord_won(end) else _("The peasants win.")),
            Fact("stake", str(end[STAKE])),
            *(Fact(label, f"×{factor}") for label, factor in factors.items() if factor > 1),
            *(
                Fact(_("Doubles of seat {seat}", seat=seat), f"×{factor}")
                for seat, factor in doubles.items()
                if factor > 1
            ),
            *(
                Fact(_who_pays(end, seat), product(int(end[STAKE]), *factors.values(), doubles[seat]))
                for seat in peasants
            ),
        ]
