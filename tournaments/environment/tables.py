"""Many games in lockstep on one thread. The built-in strategies move by themselves."""

from collections.abc import Sequence
from threading import Event

import numpy as np

from paiju.games import kernel
from paiju.games.game import Game, Position
from paiju.games.kernel import MOVE_WORDS, Move, MoveList, State
from paiju.games.past import Trail, as_past
from paiju.heuristics.learned.evaluator import new_rating_buffers
from paiju.heuristics.policies import profile_of
from paiju.search import settings
from paiju.search.strategies import Strategy, policies_of, values_of
from paiju.tournaments.environment import stepping
from paiju.tournaments.environment.positions import Numbers, new_positions
from paiju.tournaments.environment.stepping import Games, Logs

_NO_MOVES = kernel.new_move_list(0)


def _new_logs(game: Game, deals: Numbers) -> Logs:
    moves = np.empty((len(deals), game.max_turns, MOVE_WORDS), np.int64)
    return Logs(deals.copy(), moves, np.zeros(len(deals), np.int64))


def logged_moves(logs: Logs, table: int) -> list[Move]:
    return kernel.as_moves(logs.moves[table, : logs.lengths[table]])


class Tables:
    """A player who is neither compiled, nor `net`, nor a search is left to the caller."""

    def __init__(
        self,
        game: Game,
        players: Sequence[Strategy],
        lineups: Numbers,
        seed: int,
        deals: Numbers,
        stride: int = 0,
        starts: Numbers | None = None,
    ) -> None:
        self.game, self._players, count = game, players, len(deals)
        self._thinkers = [
            number for number, player in enumerate(players) if player.design.learned or player.design.searches
        ]
        self._nets = {
            number: Net(game, player) for number, player in enumerate(players) if player.design.is_net
        }
        self.positions = new_positions(game, count, remembers=bool(self._nets))
        self.games = Games(
            seed=seed,
            stride=stride,
            starts=np.empty((0, game.state_size), np.int64) if starts is None else starts,
            lineups=np.ascontiguousarray(lineups),
            policies=policies_of(players),
            values=values_of(players),
            streams=np.zeros((count, game.seats + 1, 1), np.int64),
            waiting=np.zeros(count, np.int64),
            logs=_new_logs(game, deals),
            done=np.zeros(count, np.bool_),
            finished=_new_logs(game, np.full(count if stride else 0, -1)),
            payoffs=np.zeros((count, game.seats), np.int64),
        )
        self.every = np.arange(count)
        self._view, self._scratch = game.new_state(), kernel.new_move_list(game.max_moves)

    def deal(self, stop: Event | None = None) -> None:
        self.play(self.every, _NO_MOVES, stop)

    def play(self, tables: Numbers, moves: MoveList, stop: Event | None = None) -> None:
        """Make a move at each of these tables, and play on until all wait for the caller or are over."""
        self._play(tables, moves)
        is_moving = bool(self._thinkers)
        while is_moving and not (stop and stop.is_set()):
            is_moving = False
            for player in self._thinkers:
                if len(due := self.waiting_for(player)):
                    self._play(due, self._think(player, due))
                    is_moving = True

    def waiting_for(self, player: int) -> Numbers:
        return np.flatnonzero(self.games.waiting == player)

    def _play(self, tables: Numbers, moves: MoveList) -> None:
        stepping.play(self.game.rules, self.games, self.positions, tables, moves, self._view, self._scratch)

    def _think(self, player: int, tables: Numbers) -> MoveList:
        chosen = kernel.new_move_list(len(tables))
        if net := self._nets.get(player):
            stepping.choose_by_net(
                self.game.rules,
                net.network,
                net.objective,
                self.positions,
                tables,
                self._view,
                self._scratch,
                net.buffers,
                chosen,
            )
            return chosen
        for place, table in enumerate(tables.tolist()):
            position = self._position(table)
            chosen[place] = self._players[player].choose(position, self.games.streams[table, position.seat])
        return chosen

    def start(self, table: int) -> State:
        games = self.games
        return (
            games.starts[table]
            if len(games.starts)
            else self.game.deal(games.seed, int(games.logs.deals[table]))
        )

    def _position(self, table: int) -> Position:
        return position_after(self.game, self.start(table), logged_moves(self.games.logs, table))


def position_after(game: Game, start: State, moves: Sequence[Move]) -> Position:
    state, trail = start, Trail()
    for move in moves:
        trail.append((state, move))
        state = game.after(state, move)
    return Position(game, state, True, as_past(trail))


class Net:
    """What compiled code needs to rate moves as `net` does."""

    def __init__(self, game: Game, player: Strategy) -> None:
        evaluator = player.method(game).evaluator
        assert evaluator is not None
        self.network, self.objective = evaluator.player, int(player.values[settings.NET_OBJECTIVE])
        self.buffers = new_rating_buffers(profile_of(game).feature_set.layout, evaluator, game.max_moves)
