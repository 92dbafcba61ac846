"""The one game loop. It plays compiled policies itself, and hands other seats' turns to its caller."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import ThreeD, TwoD, compiled, entry_point
from paiju.games.runtime.rng import DECK_STREAM, stream_seed
from paiju.search.strategies import OUTSIDE, compiled_move

Numbers = NDArray[np.int64]

OUTCOME_NAMES = ("side", "won", "score")
SIDE, WON, PAYOFF, FIRST_INCIDENT = range(len(OUTCOME_NAMES) + 1)
TOTAL_NAMES = ("points", "turns", "forfeit")
POINTS, TURNS, FORFEIT = range(len(TOTAL_NAMES))
"""FORFEIT is the seat that forfeited the game, or NOBODY."""
GAME, MADE = _CURSOR_FIELDS = range(2)
_UNDEALT = -1


class Chunk(NamedTuple):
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
def advance(rules: AnyRules, chunk: Chunk, buffers: GameBuffers) -> int:
    """Play on until a seat needs a move from outside, and return the seat; NOBODY when all is played.

    The caller makes the move, and calls again.
    """
    while buffers.cursor[GAME] < len(chunk.deals):
        number = buffers.cursor[GAME]
        if buffers.cursor[MADE] == _UNDEALT:
            _deal(rules, chunk, buffers)
        lineup = chunk.lineups[number]
        while kernel.to_act(rules, buffers.state) != NOBODY:
            seat = kernel.to_act(rules, buffers.state)
            player = lineup[seat]
            if chunk.policies[player] == OUTSIDE:
                return seat
            policy, values, stream = chunk.policies[player], chunk.values[player], buffers.streams[seat]
            move = compiled_move(
                rules, buffers.state, seat, policy, values, stream, buffers.seen, buffers.scratch
            )
            make_move(rules, buffers, move)
        _score(rules, buffers.state, buffers.cursor[MADE], chunk.outcomes[number], chunk.totals[number])
        buffers.cursor[GAME], buffers.cursor[MADE] = number + 1, _UNDEALT
    return NOBODY


@compiled
def _deal(rules: AnyRules, chunk: Chunk, buffers: GameBuffers) -> None:
    number = buffers.cursor[GAME]
    for seat in range(DECK_STREAM, len(buffers.streams) - 1):
        buffers.streams[seat, 0] = stream_seed(chunk.seed, chunk.deals[number], seat)
    if len(chunk.starts):
        kernel.copy_state(chunk.starts[number], buffers.state)
    else:
        kernel.deal(rules, buffers.state, buffers.streams[DECK_STREAM])
    buffers.cursor[MADE] = 0


@compiled
def _score(rules: AnyRules, state: State, turns: int, outcome: Numbers, totals: Numbers) -> None:
    for seat in range(len(outcome[SIDE])):
        outcome[SIDE, seat] = kernel.side(rules, state, seat)
        outcome[WON, seat] = kernel.has_won(rules, state, seat)
        outcome[PAYOFF, seat] = kernel.payoff(rules, state, seat)
        incidents = kernel.incidents(rules, state, seat)
        for row in range(FIRST_INCIDENT, len(outcome)):
            outcome[row, seat] = incidents >> row - FIRST_INCIDENT & 1
    totals[POINTS], totals[TURNS], totals[FORFEIT] = (kernel.points(rules, state), turns, NOBODY)


@entry_point
def score_all(
    rules: AnyRules, ends: TwoD[Numbers], turns: Numbers, outcomes: ThreeD[Numbers], totals: TwoD[Numbers]
) -> None:
    """Of those games that are over."""
    for number in range(len(ends)):
        if kernel.to_act(rules, ends[number]) == NOBODY:
            _score(rules, ends[number], turns[number], outcomes[number], totals[number])
