"""The course of a deal of Paoyao: its tricks, and the three ways to win."""

from paiju.games import kernel
from paiju.games.climbing.core.movegen import list_own_plays
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.partners import partner_of, team_of, team_out
from paiju.games.climbing.core.state import COUNT, LAST_BY, PHASE, PLAYING, TEAMS, TURN
from paiju.games.climbing.core.tricks import clear_table, end_game, lay_down, next_in_trick
from paiju.games.climbing.paoyao.core import movegen  # noqa: F401
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules, points_in
from paiju.games.climbing.paoyao.core.scoring import losers_points
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_OUT, TRICK, WINNER
from paiju.games.kernel import NOBODY, Move, MoveList, State
from paiju.games.runtime.jit import compiled, implements

# `movegen` is imported for the move generator that it registers.


@implements(kernel.to_act, PaoyaoRules)
def to_act(rules: PaoyaoRules, view: State) -> int:
    return view[TURN]  # type: ignore[no-any-return]


@implements(kernel.side, PaoyaoRules)
def side(rules: PaoyaoRules, view: State, seat: int) -> int:
    return team_of(seat)


@implements(kernel.sets_stake, PaoyaoRules)
def sets_stake(rules: PaoyaoRules, view: State) -> bool:
    return bool(view[WINNER] != NOBODY)


@implements(kernel.list_moves, PaoyaoRules)
def list_moves(rules: PaoyaoRules, view: State, moves: MoveList) -> int:
    return list_own_plays(rules, view, False, moves, 0) if view[PHASE] == PLAYING else 0


@implements(kernel.apply, PaoyaoRules)
def apply(rules: PaoyaoRules, state: State, move: Move) -> None:
    (cards, shape), seat = move, state[TURN]
    if shape != NO_SHAPE:
        lay_down(state, cards, shape)
        state[TRICK] += points_in(rules, cards)
        if state[COUNT + seat] == 0 and state[FIRST_OUT] == NOBODY:
            state[FIRST_OUT] = seat
    state[TURN] = next_in_trick(rules, state, seat)
    closes = shape == NO_SHAPE and state[TURN] == state[LAST_BY]
    if closes:
        _close_trick(rules, state)
    if closes or state[COUNT + seat] == 0:
        judge(rules, state)


@compiled
def _bank(state: State) -> None:
    state[BANKED + team_of(state[LAST_BY])] += state[TRICK]
    state[TRICK] = 0


@compiled
def _close_trick(rules: PaoyaoRules, state: State) -> None:
    taker = state[LAST_BY]
    _bank(state)
    clear_table(state)
    if state[COUNT + taker] == 0:
        state[TURN] = partner_of(taker) if rules.partner_leads else next_in_trick(rules, state, taker)


@compiled
def _winner(rules: PaoyaoRules, state: State) -> int:
    first = state[FIRST_OUT]
    if first != NOBODY and state[BANKED + team_of(first)] >= rules.first_out_target:
        return team_of(first)
    for team in range(TEAMS):
        if state[BANKED + team] >= rules.points_target:
            return team
    return team_out(state)


@compiled
def judge(rules: PaoyaoRules, state: State) -> None:
    """Fix the winner as soon as there is one, and end the deal once its stake is settled too."""
    if state[WINNER] == NOBODY:
        state[WINNER] = _winner(rules, state)
    if state[WINNER] != NOBODY and (losers_points(state) >= rules.snow_limit or team_out(state) != NOBODY):
        _bank(state)
        end_game(state)
