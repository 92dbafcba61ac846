"""What an analysis of mahjong reports: tile efficiency, who is ready, and the risk of dealing in."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from paiju.games.insights import Insights, Study, Tests
from paiju.games.kernel import Move, State, Worlds
from paiju.games.mahjong import reasons
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import (
    NO_TILE,
    kinds_in,
)
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.moves import (
    DECLARE,
    DISCARD,
    WIN_MOVE,
)
from paiju.games.mahjong.hidden import risks
from paiju.games.mahjong.notation import MahjongNotation
from paiju.games.mahjong.text import hand_strings, reports
from paiju.games.mahjong.text.fields import DERIVED
from paiju.games.mahjong.text.outlook import efficiency
from paiju.games.mahjong.text.positions.reading import read_lone_hand
from paiju.games.mahjong.text.tiles import members, write_tile
from paiju.games.reasons import Evidence, Trait
from paiju.games.text.values import Fields


class MahjongInsights(Insights):
    rules: Rules

    def facts(self, state: State, face_up: bool) -> dict[str, Any]:
        view = self.referee.observe(state, self.referee.to_act(state)) if face_up else state
        table = reports.write_state(self.rules, state) if face_up else reports.write_view(self.rules, view)
        return table | ({} if view[at.PHASE] == at.EXCHANGING else efficiency.measure(self.rules, view))

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        if view[at.PHASE] == at.EXCHANGING:
            return {}
        answers = np.empty(len(worlds), np.bool_)
        risks.mark_ready(self.rules, worlds, seat, answers)
        return {"ready": answers}

    def events(self, view: State, move: Move, worlds: Worlds) -> Tests:
        if risks.offered_tile(view, move) == NO_TILE:
            return {}
        answers = np.empty(len(worlds), np.bool_)
        risks.mark_deal_ins(self.rules, worlds, move, self.referee.new_state(), answers)
        return {"deals_in": answers}

    def traits(
        self, view: State, moves: Sequence[Move], evidence: Evidence, outlook: Fields
    ) -> list[list[Trait]]:
        if view[at.PHASE] not in (at.ACTING, at.CLAIMING, at.EXCHANGING):
            return [[] for _move in moves]
        traits = reasons.MoveTraits(MahjongNotation(self.referee), view, evidence, outlook)
        return [[*traits.of(move)] for move in moves]

    def kind_of_decision(self, view: State, moves: Sequence[Move], evidence: Evidence) -> str:
        return reasons.kind_of_decision(self.rules, view, moves, evidence)

    def hand_and_play(self, view: State) -> tuple[str, str]:
        offered = write_tile(int(view[at.TILE])) if view[at.PHASE] == at.CLAIMING else ""
        return reports.write_view(self.rules, view)["hand"], offered

    def sure_lines(self, view: State, moves: Sequence[Move]) -> dict[Move, list[Move]]:
        """Only a self-drawn win is sure. On a discard, a seat that comes sooner might win too."""
        return {WIN_MOVE: [WIN_MOVE]} if WIN_MOVE in moves and view[at.PHASE] == at.ACTING else {}

    def outlook(self, view: State) -> dict[str, Any]:
        return efficiency.outlook(self.rules, view) if view[at.PHASE] in (at.ACTING, at.CLAIMING) else {}

    def _read_bare_hand(self, given: Fields) -> tuple[Rules, State] | None:
        if given.keys() & DERIVED:
            return None
        fields, _ = self.referee.spec.read_position_fields(given)
        if not fields.keys() <= set(efficiency.HAND_FIELDS):
            return None
        rules, fields = hand_strings.of_position(self.rules, fields)
        return rules, read_lone_hand(rules, fields)

    def is_bare_hand(self, given: Fields) -> bool:
        return self._read_bare_hand(given) is not None

    def study(self, given: Fields) -> Study | None:
        if (read := self._read_bare_hand(given)) is None:
            return None
        rules, view = read
        shown, facts = reports.write_view(rules, view), efficiency.measure(rules, view)
        hand = {name: shown[name] for name in ("hand", "melds", "wild", "pi") if name in shown}
        found = efficiency.outlook(rules, view)
        moves, is_turn = efficiency.ranked_moves(view, facts, found), bool(found and facts["by_discard"])
        # A hand string may name another round, for which this game cannot rate it.
        rated = view if is_turn and rules == self.rules else None
        held = kinds_in(at.hand_of(view, int(view[at.TURN])))
        # A pi is laid out before any discard.
        wasted = members(held) if held & view[at.PI] else efficiency.dead_waits(facts)
        dead = [(action, kind) for kind in wasted for action in (DISCARD, DECLARE)]
        return Study(int(view[at.TURN]), moves, "tile_efficiency", hand | facts, found, rated, dead)
