"""One thread's share of a search, with its own worlds, tree and solver."""

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import MoveList
from paiju.games.runtime.rng import new_stream
from paiju.heuristics.learned.evaluator import MEASURES, Evaluator, new_rating_buffers
from paiju.heuristics.learned.features import MEMORY_WORDS
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import profile_of
from paiju.search import inference, settings
from paiju.search.buffers import STEP_FIELDS, Root, Sample, SearchBuffers
from paiju.search.rollout import Results, simulate
from paiju.search.tree import new_tree
from paiju.solver.stack import new_solver_buffers

_NO_BUDGET = 1 << 62
_SOLVER_MOVE_ROOM = 1 << 13
# Tables grow with the budget, between these sizes, so that a short search does not pay for a long one's.
_NODES_PER_ENTRY, _FEWEST_ENTRIES, _MOST_ENTRIES = 32, 1 << 10, 1 << 20
_NODES_PER_GUIDED_ENTRY = 256
_SOLVER_BYTES_PER_ENTRY = 32


class Worker:
    def __init__(self, game: Game, root: Root, values: Values, evaluator: Evaluator, nodes: float) -> None:
        self._game, self._root = game, root
        self._dealer = inference.new_dealer(game, root, int(values[settings.RECALL]))
        profile = profile_of(game)
        self._buffers = SearchBuffers(
            values=values,
            rule_values=profile.rule_parameters.defaults,
            evaluator=evaluator,
            rating_buffers=new_rating_buffers(
                profile.feature_set.layout, evaluator, game.max_moves if root.guided else 1
            ),
            stream=new_stream(root.seed),
            state=game.new_state(),
            seen=game.new_state(),
            memory=np.zeros(MEMORY_WORDS, np.int64),
            scratch=kernel.new_move_list(game.max_moves),
            path=np.empty((game.max_turns, STEP_FIELDS), np.int64),
        )
        wanted = nodes / (_NODES_PER_GUIDED_ENTRY if root.guided else _NODES_PER_ENTRY)
        entries = 1 << (int(min(max(wanted, _FEWEST_ENTRIES), _MOST_ENTRIES)).bit_length() - 1)
        self.tree = new_tree(entries)
        self._work = new_solver_buffers(
            game, entries * _SOLVER_BYTES_PER_ENTRY, game.max_turns, _SOLVER_MOVE_ROOM
        )

    def draw(self, count: int, budget: int = _NO_BUDGET) -> tuple[Sample, int]:
        """That many more worlds, or fewer if the budget ends; and the nodes spent."""
        return self._draw(self._dealer, count, budget)

    def deal(self, count: int) -> Sample:
        """Worlds from the beliefs alone, all of weight 1. They are the same at every call."""
        totals = np.zeros_like(self._dealer.totals)
        return self._draw(
            self._dealer._replace(since=len(self._root.past.moves), totals=totals), count, _NO_BUDGET
        )[0]

    def _draw(self, dealer: inference.Dealer, count: int, budget: int) -> tuple[Sample, int]:
        worlds: NDArray[np.int64] = np.empty((count, self._game.state_size), np.int64)
        sample = Sample(worlds, np.empty(count), np.empty(count, np.int64))
        # Only weighing worlds can cost more than playing in them.
        budget = budget if self._root.guided else _NO_BUDGET
        done, nodes = inference.draw(self._game.rules, self._root, self._buffers, dealer, sample, budget)
        return _first(sample, done), nodes

    def try_moves(self, moves: MoveList, count: int, budget: int) -> tuple[Sample, Results, int]:
        """In that many new worlds, or in fewer if the budget ends."""
        sample, drawing = self.draw(count, budget // 2)
        results = np.empty((count, len(moves), MEASURES))
        done, playing = simulate(
            self._game.rules,
            self._root,
            self._buffers,
            self.tree,
            self._work,
            sample,
            moves,
            results,
            budget - drawing,
        )
        return _first(sample, done), results[:done], drawing + playing


def _first(sample: Sample, count: int) -> Sample:
    return Sample(sample.worlds[:count], sample.weights[:count], sample.rule_seats[:count])
