"""Determinized Monte-Carlo tree search: which root moves get more worlds, and which is chosen."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Position, Turn
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.limit import Limit
from paiju.games.rng import new_stream
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import list_candidates, profile_of, rule_move
from paiju.search import settings
from paiju.search.simulation import MEASURES, SCORE, STEP_FIELDS, WIN, Kit, Root, simulate, tree_move
from paiju.search.tree import new_tree
from paiju.solver.hooks import cards_to_solve
from paiju.solver.minimax import new_workspace

_FIRST_WORLDS = 16
_GROWTH = 1.3
_SOLVER_MOVE_ROOM = 1 << 13
# Tables grow with the budget, between these sizes, so that a short search does not pay for a long one's.
_NODES_PER_ENTRY, _FEWEST_ENTRIES, _MOST_ENTRIES = 32, 1 << 10, 1 << 20
_SOLVER_BYTES_PER_ENTRY = 32
_LINE_WORLDS, _FEWEST_LINE_WORLDS, _LINE_TURNS = 200, 2, 9


def candidates(position: Position) -> list[Move]:
    game = position.game
    moves = kernel.new_move_list(game.max_moves)
    view = position.hidden().state
    count = list_candidates(game.rules, view, profile_of(game).rule_parameters.defaults, moves)
    return kernel.as_moves(moves[:count])


class Search:
    """One decision. Nothing is kept from earlier ones, so the result depends only on the arguments.

    `moves` must include the choice of `rule`. Those that are `kept` are searched to the end.
    """

    def __init__(
        self,
        position: Position,
        values: Values,
        seed: int,
        limit: Limit,
        moves: list[Move],
        kept: Sequence[Move] = (),
    ) -> None:
        self.position, self.values, self.limit = position, values, limit
        game, view = position.game, position.state
        self.moves = moves
        self._kept = np.array([move in kept for move in self.moves])
        self.measure = SCORE if kernel.sets_stake(game.rules, view) else WIN
        self._weights = np.zeros(MEASURES)
        self._weights[SCORE] = values[settings.SCORE_WEIGHT]
        self._weights[self.measure] = 1
        count = len(self.moves)
        self.root = Root(
            start=view,
            face_up=position.face_up,
            seed=seed,
            moves=np.array(self.moves, np.int64),
            contending=np.ones(count, np.bool_),
            worlds=np.zeros(count, np.int64),
            sums=np.zeros((count, MEASURES)),
            squares=np.zeros((count, MEASURES)),
        )
        self._kit = Kit(
            values=values,
            rule_values=profile_of(game).rule_parameters.defaults,
            stream=new_stream(seed),
            world=game.new_state(),
            state=game.new_state(),
            seen=game.new_state(),
            scratch=kernel.new_move_list(game.max_moves),
            path=np.empty((game.max_turns, STEP_FIELDS), np.int64),
        )
        wanted = int(min(max(limit.nodes / _NODES_PER_ENTRY, _FEWEST_ENTRIES), _MOST_ENTRIES))
        entries = 1 << (wanted.bit_length() - 1)
        self._tree = new_tree(entries)
        self._work = new_workspace(game, entries * _SOLVER_BYTES_PER_ENTRY, game.max_turns, _SOLVER_MOVE_ROOM)
        self._bonus = np.zeros(count)
        self._bonus[self.moves.index(self._rule_move(position.hidden().state))] = values[settings.RULE_BONUS]

    def run(self, fewest_contenders: int = 1) -> None:
        """Search until the limit, or until one move is left if only one is wanted.

        Every move meets at least one world, however small the limit.
        """
        nodes = self._simulate(1, 1)
        self.limit.renew()
        self.limit.spend(nodes)
        worlds = _FIRST_WORLDS
        while not self.limit.reached:
            self.limit.spend(self._simulate(worlds, self.limit.next_slice()))
            if self.root.worlds[self.root.contending].min() == worlds:
                self._choose_contenders(fewest_contenders)
                if fewest_contenders == self.root.contending.sum() == 1:
                    return
                worlds = int(worlds * _GROWTH)

    def _simulate(self, worlds: int, budget: int) -> int:
        return simulate(
            self.position.game.rules, self.root, self._kit, self._tree, self._work, worlds, budget
        )

    def means(self) -> NDArray[np.float64]:
        """For each move, its chance to WIN, its SCORE and the POINTS."""
        return self.root.sums / self.root.worlds[:, None]

    def errors(self) -> NDArray[np.float64]:
        """The standard errors of `means`, as if one more world had been a surprise, so that none is zero."""
        worlds = self.root.worlds[:, None]
        spread = np.maximum(self.root.squares - self.root.sums * self.means(), 0)
        surprise = np.maximum(self.root.squares / worlds, 1)
        return np.asarray(np.sqrt(spread + surprise) / worlds)

    def _merits(self) -> NDArray[np.float64]:
        return self.means() @ self._weights + self._bonus * (self.errors() @ self._weights)

    def _choose_contenders(self, fewest: int) -> None:
        """A move that was dropped comes back, and catches up, if the leader falls to within its reach."""
        merits = self._merits()
        margins = self.values[settings.CONTENTION] * (self.errors() @ self._weights)
        self.root.contending[:] = merits + margins >= (merits - margins).max()
        self.root.contending[self._kept] = True
        self.root.contending[np.argsort(-merits, kind="stable")[:fewest]] = True

    def best_move(self) -> Move:
        merits, scores = self._merits(), self.means()[:, SCORE]
        return self.moves[max(range(len(self.moves)), key=lambda index: (merits[index], scores[index]))]

    def expected_line(self, move: Move) -> list[Turn]:
        """The commonest reply at each turn, among the sampled worlds that agree with the line so far."""
        game, view = self.position.game, self.position.state
        line = game.write_line(view, [move])
        if not cards_to_solve(game.rules, view):
            # Cards are still to come to light before play begins, so no one line is to be expected.
            return line
        stream = new_stream(self.root.seed)
        worlds = [view] if self.position.face_up else [game.sample(view, stream) for _ in range(_LINE_WORLDS)]
        while len(line) < _LINE_TURNS:
            alike = defaultdict(list)
            for world in (game.after(world, move) for world in worlds):
                if game.to_act(world) != NOBODY:
                    alike[game.to_act(world), self._likely_move(world)].append(world)
            if not alike:
                break
            (_, move), worlds = max(alike.items(), key=lambda item: len(item[1]))
            if len(worlds) < _FEWEST_LINE_WORLDS and not self.position.face_up:
                break
            line += game.write_line(worlds[0], [move])
        return line

    def _likely_move(self, world: State) -> Move:
        game = self.position.game
        view = game.observe(world, game.to_act(world))
        found, move = tree_move(self._tree, world if self.position.face_up else view)
        return move if found else self._rule_move(view)

    def _rule_move(self, view: State) -> Move:
        return rule_move(self.position.game.rules, view, self._kit.rule_values, self._kit.scratch)
