"""The one game loop. It plays compiled policies itself, and hands other seats' turns to its caller."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.jit import compiled, entry_point, subroutine
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList, State
from paiju.games.rng import DECK_STREAM, stream_seed
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import baseline_move, rule_move
from paiju.search.strategies import FIRST_BASELINE, OUTSIDE, RANDOM, RULE

Numbers = NDArray[np.int64]

OUTCOME_NAMES = ("side", "won", "score")
SIDE, WON, PAYOFF = range(len(OUTCOME_NAMES))
TOTAL_NAMES = ("points", "turns", "forfeit")
POINTS, TURNS, FORFEIT = range(len(TOTAL_NAMES))
"""FORFEIT is the seat that forfeited the game, or NOBODY."""
GAME, MADE = _CURSOR_FIELDS = range(2)
_UNDEALT = -1


class Batch(NamedTuple):
    """Games to play. All arrays but `policies` and `values` have an entry for each."""

    seed: int
    deals: Numbers
    starts: Numbers
    """The first states if the cards are given, and otherwise empty."""
    lineups: Numbers
    """The player in each seat."""
    policies: Numbers
    values: NDArray[np.float64]
    """Each player's policy, and its parameters unless that is OUTSIDE."""
    outcomes: Numbers
    """For each of OUTCOME_NAMES, a row of seats."""
    totals: Numbers


class Desk(NamedTuple):
    """The game in progress."""

    cursor: Numbers
    state: State
    seen: State
    scratch: MoveList
    log: MoveList
    streams: Numbers
    """One for each seat, and the last for the deck."""


def new_desk(game: Game) -> Desk:
    cursor = np.zeros(len(_CURSOR_FIELDS), np.int64)
    cursor[MADE] = _UNDEALT
    scratch, log = kernel.new_move_list(game.max_moves), kernel.new_move_list(game.max_turns)
    return Desk(
        cursor, game.new_state(), game.new_state(), scratch, log, np.zeros((game.seats + 1, 1), np.int64)
    )


@compiled
def make_move(rules: AnyRules, desk: Desk, move: Move) -> None:
    desk.cursor[MADE] = kernel.add_move(desk.log, desk.cursor[MADE], move)
    kernel.apply(rules, desk.state, move)


@entry_point
def advance(rules: AnyRules, batch: Batch, desk: Desk) -> int:
    """Play on until a seat needs a move from outside, and return the seat; NOBODY when all is played.

    The caller makes the move, and calls again.
    """
    while desk.cursor[GAME] < len(batch.deals):
        number = desk.cursor[GAME]
        if desk.cursor[MADE] == _UNDEALT:
            _deal(rules, batch, desk)
        lineup = batch.lineups[number]
        while kernel.to_act(rules, desk.state) != NOBODY:
            seat = kernel.to_act(rules, desk.state)
            player = lineup[seat]
            if batch.policies[player] == OUTSIDE:
                return seat
            make_move(rules, desk, _choose(rules, desk, seat, batch.policies[player], batch.values[player]))
        _score(rules, desk, batch.outcomes[number], batch.totals[number])
        desk.cursor[GAME], desk.cursor[MADE] = number + 1, _UNDEALT
    return NOBODY


@compiled
def _choose(rules: AnyRules, desk: Desk, seat: int, policy: int, values: Values) -> Move:
    if policy == RANDOM:
        # The legal moves hang on nothing hidden, so this needs no view.
        return kernel.random_move(rules, desk.state, desk.streams[seat], desk.scratch)
    kernel.observe(rules, desk.state, seat, desk.seen)
    return _think(rules, desk.seen, policy, values, desk.scratch)


@subroutine
def _think(rules: AnyRules, view: State, policy: int, values: Values, scratch: MoveList) -> Move:
    if policy == RULE:
        return rule_move(rules, view, values, scratch)
    return baseline_move(rules, view, policy - FIRST_BASELINE, values, scratch)


@compiled
def _deal(rules: AnyRules, batch: Batch, desk: Desk) -> None:
    number = desk.cursor[GAME]
    for seat in range(DECK_STREAM, len(desk.streams) - 1):
        desk.streams[seat, 0] = stream_seed(batch.seed, batch.deals[number], seat)
    if len(batch.starts):
        kernel.copy_state(batch.starts[number], desk.state)
    else:
        kernel.deal(rules, desk.state, desk.streams[DECK_STREAM])
    desk.cursor[MADE] = 0


@compiled
def _score(rules: AnyRules, desk: Desk, outcome: Numbers, totals: Numbers) -> None:
    for seat in range(len(outcome[SIDE])):
        outcome[SIDE, seat] = kernel.side(rules, desk.state, seat)
        outcome[WON, seat] = kernel.has_won(rules, desk.state, seat)
        outcome[PAYOFF, seat] = kernel.payoff(rules, desk.state, seat)
    totals[POINTS], totals[TURNS], totals[FORFEIT] = (
        kernel.points(rules, desk.state),
        desk.cursor[MADE],
        NOBODY,
    )
