"""The one game loop. It plays compiled policies itself, and hands other seats' turns to its caller."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import ThreeD, TwoD, compiled, entry_point
from paiju.games.runtime.rng import DECK_STREAM, stream_seed
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import baseline_move, rule_move
from paiju.search.strategies import FIRST_BASELINE, OUTSIDE, RANDOM, RULE

Numbers = NDArray[np.int64]

OUTCOME_NAMES = ("side", "won", "score")
SIDE, WON, PAYOFF, FIRST_INCIDENT = range(len(OUTCOME_NAMES) + 1)
TOTAL_NAMES = ("points", "turns", "forfeit")
POINTS, TURNS, FORFEIT = range(len(TOTAL_NAMES))
"""FORFEIT is the seat that forfeited the game, or NOBODY."""
GAME, MADE = _CURSOR_FIELDS = range(2)
_UNDEALT = -1


class Batch(NamedTuple):
    """Games to play. All arrays but `policies` and `values` have an entry for each."""

    seed: int
    deals: Numbers
    starts: TwoD[Numbers]
    """The first states if the cards are given, and otherwise empty."""
    lineups: TwoD[Numbers]
    """The player in each seat."""
    policies: Numbers
    values: TwoD[NDArray[np.float64]]
    """Each player's policy, and its parameters unless that is OUTSIDE."""
    outcomes: ThreeD[Numbers]
    """For each of OUTCOME_NAMES, and then each of the conditions' extras, a row of seats."""
    totals: TwoD[Numbers]


class GameBuffers(NamedTuple):
    """The game in progress."""

    cursor: Numbers
    state: State
    seen: State
    scratch: MoveList
    log: MoveList
    streams: TwoD[Numbers]
    """One for each seat, and the last for the deck."""


def new_game_buffers(game: Game) -> GameBuffers:
    cursor = np.zeros(len(_CURSOR_FIELDS), np.int64)
    cursor[MADE] = _UNDEALT
    scratch, log = kernel.new_move_list(game.max_moves), kernel.new_move_list(game.max_turns)
    return GameBuffers(
        cursor, game.new_state(), game.new_state(), scratch, log, np.zeros((game.seats + 1, 1), np.int64)
    )


@compiled
def make_move(rules: AnyRules, buffers: GameBuffers, move: Move) -> None:
    buffers.cursor[MADE] = kernel.add_move(buffers.log, buffers.cursor[MADE], move)
    kernel.apply(rules, buffers.state, move)


@entry_point
def advance(rules: AnyRules, batch: Batch, buffers: GameBuffers) -> int:
    """Play on until a seat needs a move from outside, and return the seat; NOBODY when all is played.

    The caller makes the move, and calls again.
    """
    while buffers.cursor[GAME] < len(batch.deals):
        number = buffers.cursor[GAME]
        if buffers.cursor[MADE] == _UNDEALT:
            _deal(rules, batch, buffers)
        lineup = batch.lineups[number]
        while kernel.to_act(rules, buffers.state) != NOBODY:
            seat = kernel.to_act(rules, buffers.state)
            player = lineup[seat]
            if batch.policies[player] == OUTSIDE:
                return seat
            make_move(
                rules, buffers, _choose(rules, buffers, seat, batch.policies[player], batch.values[player])
            )
        _score(rules, buffers, batch.outcomes[number], batch.totals[number])
        buffers.cursor[GAME], buffers.cursor[MADE] = number + 1, _UNDEALT
    return NOBODY


@compiled
def _choose(rules: AnyRules, buffers: GameBuffers, seat: int, policy: int, values: Values) -> Move:
    if policy == RANDOM:
        # The legal moves hang on nothing hidden, so this needs no view.
        return kernel.random_move(rules, buffers.state, buffers.streams[seat], buffers.scratch)
    kernel.observe(rules, buffers.state, seat, buffers.seen)
    return _think(rules, buffers.seen, policy, values, buffers.scratch)


@compiled
def _think(rules: AnyRules, view: State, policy: int, values: Values, scratch: MoveList) -> Move:
    if policy == RULE:
        return rule_move(rules, view, values, scratch)
    return baseline_move(rules, view, policy - FIRST_BASELINE, values, scratch)


@compiled
def _deal(rules: AnyRules, batch: Batch, buffers: GameBuffers) -> None:
    number = buffers.cursor[GAME]
    for seat in range(DECK_STREAM, len(buffers.streams) - 1):
        buffers.streams[seat, 0] = stream_seed(batch.seed, batch.deals[number], seat)
    if len(batch.starts):
        kernel.copy_state(batch.starts[number], buffers.state)
    else:
        kernel.deal(rules, buffers.state, buffers.streams[DECK_STREAM])
    buffers.cursor[MADE] = 0


@compiled
def _score(rules: AnyRules, buffers: GameBuffers, outcome: Numbers, totals: Numbers) -> None:
    for seat in range(len(outcome[SIDE])):
        outcome[SIDE, seat] = kernel.side(rules, buffers.state, seat)
        outcome[WON, seat] = kernel.has_won(rules, buffers.state, seat)
        outcome[PAYOFF, seat] = kernel.payoff(rules, buffers.state, seat)
        incidents = kernel.incidents(rules, buffers.state, seat)
        for row in range(FIRST_INCIDENT, len(outcome)):
            outcome[row, seat] = incidents >> row - FIRST_INCIDENT & 1
    totals[POINTS], totals[TURNS], totals[FORFEIT] = (
        kernel.points(rules, buffers.state),
        buffers.cursor[MADE],
        NOBODY,
    )
