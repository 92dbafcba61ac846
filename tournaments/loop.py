"""The one game loop. It plays compiled policies itself, and hands other seats' turns to its caller."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.jit import compiled, entry_point
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList, State
from paiju.games.rng import DECK_STREAM, stream_seed
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import baseline_move, rule_move
from paiju.search.strategies import FIRST_BASELINE, OUTSIDE, RANDOM, RULE

Numbers = NDArray[np.int64]

OUTCOME_NAMES = ("side", "won", "score")
SIDE, WON, PAYOFF = range(len(OUTCOME_NAMES))
GAME, TURNS = _CURSOR_FIELDS = range(2)
_UNDEALT = -1


class Batch(NamedTuple):
    """Consecutive deals, each played by every lineup. Game g is lineup g % len(lineups) of its deal."""

    seed: int
    first_deal: int
    lineups: Numbers
    """The player in each seat."""
    policies: Numbers
    values: NDArray[np.float64]
    """Each player's policy, and its parameters unless that is OUTSIDE."""
    outcomes: Numbers
    """For each game and each of OUTCOME_NAMES, a row of seats."""
    points: Numbers
    turns: Numbers


class Desk(NamedTuple):
    """The game in progress."""

    cursor: Numbers
    state: State
    seen: State
    scratch: MoveList
    streams: Numbers
    """One for each seat, and the last for the deck."""


def new_desk(game: Game) -> Desk:
    cursor = np.zeros(len(_CURSOR_FIELDS), np.int64)
    cursor[TURNS] = _UNDEALT
    streams = np.zeros((game.seats + 1, 1), np.int64)
    return Desk(cursor, game.new_state(), game.new_state(), kernel.new_move_list(game.max_moves), streams)


@entry_point
def advance(rules: AnyRules, batch: Batch, desk: Desk) -> int:
    """Play on until a seat needs a move from outside, and return its player; NOBODY when all is played.

    The caller applies the move to `desk.state`, and calls again.
    """
    while desk.cursor[GAME] < len(batch.turns):
        number = desk.cursor[GAME]
        if desk.cursor[TURNS] == _UNDEALT:
            _deal(rules, desk, batch.seed, batch.first_deal + number // len(batch.lineups))
        lineup = batch.lineups[number % len(batch.lineups)]
        while kernel.to_act(rules, desk.state) != NOBODY:
            seat = kernel.to_act(rules, desk.state)
            desk.cursor[TURNS] += 1
            player = lineup[seat]
            if batch.policies[player] == OUTSIDE:
                return int(player)
            kernel.observe(rules, desk.state, seat, desk.seen)
            move = _choose(rules, desk, seat, batch.policies[player], batch.values[player])
            kernel.apply(rules, desk.state, move)
        for seat in range(len(lineup)):
            batch.outcomes[number, SIDE, seat] = kernel.side(rules, desk.state, seat)
            batch.outcomes[number, WON, seat] = kernel.has_won(rules, desk.state, seat)
            batch.outcomes[number, PAYOFF, seat] = kernel.payoff(rules, desk.state, seat)
        batch.points[number], batch.turns[number] = kernel.points(rules, desk.state), desk.cursor[TURNS]
        desk.cursor[GAME], desk.cursor[TURNS] = number + 1, _UNDEALT
    return NOBODY


@compiled
def _choose(rules: AnyRules, desk: Desk, seat: int, policy: int, values: Values) -> Move:
    if policy == RANDOM:
        return kernel.random_move(rules, desk.seen, desk.streams[seat], desk.scratch)
    if policy == RULE:
        return rule_move(rules, desk.seen, values, desk.scratch)
    return baseline_move(rules, desk.seen, policy - FIRST_BASELINE, values, desk.scratch)


@compiled
def _deal(rules: AnyRules, desk: Desk, seed: int, deal: int) -> None:
    for seat in range(DECK_STREAM, len(desk.streams) - 1):
        desk.streams[seat, 0] = stream_seed(seed, deal, seat)
    kernel.deal(rules, desk.state, desk.streams[DECK_STREAM])
    desk.cursor[TURNS] = 0
