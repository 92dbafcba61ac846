"""Paoyao as arrays."""

from functools import partial

import numpy as np

from paiju.games import encoding
from paiju.games.climbing import encoding as shared
from paiju.games.climbing.core.cards import RANKS
from paiju.games.climbing.core.movegen import all_leads
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.core.state import TEAMS
from paiju.games.climbing.paoyao.core import state as at
from paiju.games.climbing.paoyao.core.rules import POINTS_STEP, PaoyaoRules
from paiju.games.encoding import Columns, Encoding, Row, seat_code
from paiju.games.kernel import NOBODY, Move, MoveList, State, as_moves
from paiju.games.runtime.jit import implements

_VIEW = Columns(shared.VIEW)
_BANKED = _VIEW.add("banked", TEAMS)
_TRICK, _FIRST_OUT, _WINNER = map(_VIEW.add, ("trick_points", "first_out", "winner"))

shared.encode_moves_of(PaoyaoRules)
implements(encoding.encode_hidden, PaoyaoRules)(shared.write_hands)


def encoding_for(rules: PaoyaoRules) -> Encoding:
    actions = partial(_numbered_moves, rules)
    return Encoding(_VIEW, shared.MOVE, shared.MOVE, shared.HIDDEN, shared.RECENT_TURNS, RANKS, actions)


def _numbered_moves(rules: PaoyaoRules) -> MoveList:
    plays = sorted(as_moves(all_leads(rules, rules.deck)), key=lambda move: move[::-1])
    return np.array([PASS_MOVE, *plays], np.int64)


@implements(encoding.encode_view, PaoyaoRules)
def encode_view(rules: PaoyaoRules, view: State, seat: int, begun: Move, row: Row) -> None:
    shared.write_view(rules, view, seat, row)
    for place in range(TEAMS):
        row[_BANKED + place] = view[at.BANKED + team_of(seat + place)] // POINTS_STEP
    row[_TRICK] = view[at.TRICK] // POINTS_STEP
    row[_FIRST_OUT] = seat_code(rules.seats, seat, view[at.FIRST_OUT])
    row[_WINNER] = 0 if view[at.WINNER] == NOBODY else seat_code(TEAMS, team_of(seat), view[at.WINNER])
