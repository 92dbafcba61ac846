"""Compiled: playing many games on, each until a seat needs a move from Python."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import ThreeD, TwoD, compiled, entry_point, subroutine
from paiju.games.runtime.rng import DECK_STREAM, stream_seed
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import RatingBuffers, best_rated, rate
from paiju.heuristics.learned.quantised import QuantisedNetwork
from paiju.search.strategies import OUTSIDE, compiled_move
from paiju.tournaments.environment.positions import Numbers, Positions, forget, take


class Logs(NamedTuple):
    """A game for each table."""

    deals: Numbers
    moves: ThreeD[Numbers]
    lengths: Numbers


class Games(NamedTuple):
    """All arrays but `policies` and `values` have an entry for each table."""

    seed: int
    stride: int
    """What the number of a table's deal grows by when it ends; or 0, if each table plays just one."""
    starts: TwoD[Numbers]
    """The first states if the cards are given, and otherwise empty."""
    lineups: TwoD[Numbers]
    policies: Numbers
    values: TwoD[NDArray[np.float64]]
    streams: ThreeD[Numbers]
    """One for each seat, and the last for the deck."""
    waiting: Numbers
    """The player who is to move, or NOBODY."""
    logs: Logs
    done: NDArray[np.bool_]
    """Set when a deal ends. While it is, no other deal takes its place in the next two."""
    finished: Logs
    payoffs: TwoD[Numbers]


@entry_point
def play(
    rules: AnyRules,
    games: Games,
    positions: Positions,
    tables: Numbers,
    moves: MoveList,
    view: State,
    scratch: MoveList,
) -> None:
    """Make a move at each of these tables, or with no moves deal there, and play on."""
    for place in range(len(tables)):
        table = tables[place]
        if len(moves):
            _take(rules, games, positions, table, kernel.move_at(moves, place))
        else:
            _deal(rules, games, positions, table)
        games.waiting[table] = _play_on(rules, games, positions, table, view, scratch)


@compiled
def _take(rules: AnyRules, games: Games, positions: Positions, table: int, move: Move) -> None:
    if take(rules, positions, table, move):
        games.logs.lengths[table] = kernel.add_move(games.logs.moves[table], games.logs.lengths[table], move)


@compiled
def _play_on(
    rules: AnyRules, games: Games, positions: Positions, table: int, view: State, scratch: MoveList
) -> int:
    state = positions.states[table]
    while True:
        seat = kernel.to_act(rules, state)
        if seat == NOBODY:
            _finish(rules, games, state, table)
            if not games.stride:
                return NOBODY
            games.logs.deals[table] += games.stride
            _deal(rules, games, positions, table)
            continue
        player: int = games.lineups[table, seat]
        if games.policies[player] == OUTSIDE:
            return player
        _take(rules, games, positions, table, _choose(rules, games, state, table, view, scratch))


@subroutine
def _choose(rules: AnyRules, games: Games, state: State, table: int, view: State, scratch: MoveList) -> Move:
    seat = kernel.to_act(rules, state)
    player, stream = games.lineups[table, seat], games.streams[table, seat]
    return compiled_move(
        rules, state, seat, games.policies[player], games.values[player], stream, view, scratch
    )


@subroutine
def _deal(rules: AnyRules, games: Games, positions: Positions, table: int) -> None:
    for seat in range(DECK_STREAM, games.lineups.shape[1]):
        games.streams[table, seat, 0] = stream_seed(games.seed, games.logs.deals[table], seat)
    if len(games.starts):
        kernel.copy_state(games.starts[table], positions.states[table])
    else:
        kernel.deal(rules, positions.states[table], games.streams[table, DECK_STREAM])
    forget(positions, table)
    games.logs.lengths[table] = 0


@compiled
def _finish(rules: AnyRules, games: Games, state: State, table: int) -> None:
    if games.done[table] or not games.stride:
        return
    games.done[table] = True
    for seat in range(games.payoffs.shape[1]):
        games.payoffs[table, seat] = kernel.payoff(rules, state, seat)
    games.finished.deals[table], games.finished.lengths[table] = (
        games.logs.deals[table],
        games.logs.lengths[table],
    )
    for turn in range(games.logs.lengths[table]):
        kernel.add_move(games.finished.moves[table], turn, kernel.move_at(games.logs.moves[table], turn))


@entry_point
def choose_by_net(
    rules: AnyRules,
    network: QuantisedNetwork,
    objective: int,
    positions: Positions,
    tables: Numbers,
    view: State,
    scratch: MoveList,
    buffers: RatingBuffers,
    chosen: MoveList,
) -> None:
    for place in range(len(tables)):
        state = positions.states[tables[place]]
        kernel.observe(rules, state, kernel.to_act(rules, state), view)
        count = features.list_choices(rules, view, scratch)
        if count > 1:
            rate(
                rules,
                network,
                view,
                positions.memories[tables[place]],
                scratch[:count],
                False,
                objective,
                buffers,
            )
        kernel.add_move(chosen, place, kernel.move_at(scratch, best_rated(buffers.ratings, count)))
