"""Determinized Monte-Carlo tree search: which root moves get more worlds, and which is chosen."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.game import Position
from paiju.games.kernel import Move
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import new_stream
from paiju.heuristics.learned import features
from paiju.heuristics.learned.advice import advise, memories_of
from paiju.heuristics.learned.evaluator import MEASURES, MERIT, SCORE, SCORE_AS_OBJECTIVE, WIN, Evaluator
from paiju.heuristics.learned.features import FOR_SCORE, NO_MOVE
from paiju.heuristics.learned.weights import blank_evaluator
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import list_candidates, profile_of, rule_move
from paiju.search import settings
from paiju.search.buffers import Root, Sample
from paiju.search.root_stats import Aim, RootStats
from paiju.search.worker import Worker
from paiju.solver.hooks import cards_to_solve

_FIRST_WORLDS, _FIRST_SOLVED_WORLDS = 16, 48
# Past the usual budget, ever less likely moves are searched: time can mend any error of the evaluator.
_WIDENING = 0.25
_GROWTH = 0.3
# A handful of worlds tells a reader nothing, so a long list is cut to the moves that can be tried well.
_TELLING_WORLDS, _NARROWEST = 100, 10
# Once the noise of the worlds is small, the critic's errors are what is left, so rollouts go deeper.
_SHALLOW_WORLDS, _WORLDS_PER_DEPTH = 1000, 3
# Little hangs on an early move, and the evaluator's errors are small too.
_DOUBT_IN_OPENINGS = 0.5
# A round is over in a moment, so that the clock and Ctrl-C are heard.
_NODES_PER_ROUND = 150_000
_KEPT_WORLDS, _WORLDS_DRAWN_AT_ONCE = 4000, 50
_UNWEIGHED_WORLDS, _SAY_OF_BELIEFS = 1000, 50
_TRIFLE = 0.002
"""A gain in merit that is not worth more search."""


@dataclass(frozen=True)
class Method:
    """How to search."""

    values: Values
    evaluator: Evaluator | None = None
    threads: int = 1


def candidates(position: Position) -> list[Move]:
    """The moves worth a search, with the choice of `rule` first."""
    game, view = position.game, position.hidden().state
    moves, values = kernel.new_move_list(game.max_moves), profile_of(game).rule_parameters.defaults
    first = rule_move(game.rules, view, values, moves)
    return list(
        dict.fromkeys([first, *kernel.as_moves(moves[: list_candidates(game.rules, view, values, moves)])])
    )


def _aim_of(position: Position, values: Values) -> Aim:
    rules, view, weights = position.game.rules, position.state, np.zeros(MEASURES)
    stake, sets_stake = features.score_unit(rules, view, NO_MOVE), kernel.sets_stake(rules, view)
    measure = SCORE if values[settings.OBJECTIVE] == FOR_SCORE or sets_stake else WIN
    if measure == WIN:
        weights[WIN], weights[SCORE] = 1, values[settings.SCORE_WEIGHT] / stake
    else:
        weights[SCORE] = SCORE_AS_OBJECTIVE / stake
        weights[WIN] = 0 if sets_stake else values[settings.WIN_WEIGHT] * weights[SCORE]
    return Aim(measure, weights, stake, position.game.payoff_range(view, position.seat))


class Search:
    """One decision. Nothing is kept from earlier ones, so the result depends only on the arguments.

    It rates the usual candidates and the `extra` moves. Those that are `kept` are searched to the end.
    """

    def __init__(
        self,
        position: Position,
        method: Method,
        seed: int,
        limit: Limit,
        extra: Sequence[Move] = (),
        kept: Sequence[Move] = (),
    ) -> None:
        self.position, self.method, self.seed, self.limit = position, method, seed, limit
        self.values = values = settings.completed(position.game, method.values)
        game, view, objective = position.game, position.state, int(values[settings.OBJECTIVE])
        if method.evaluator is None:
            self.moves, self.ratings = list(dict.fromkeys([*candidates(position), *extra, *kept])), None
        else:
            advice = advise(position, method.evaluator, objective, [*extra, *kept])
            self.moves, self.ratings = advice.moves, advice.ratings
        self.aim = _aim_of(position, values)
        self.measure = self.aim.measure
        cards, opening = cards_to_solve(game.rules, view), values[settings.OPENING_CARDS]
        self.is_opening = opening > 0 and not 0 < cards <= opening
        doubt = values[settings.DOUBT] * (_DOUBT_IN_OPENINGS if self.is_opening else 1)
        self.stats = RootStats(len(self.moves), self.aim, self.ratings, doubt)
        self._kept = np.array([index == 0 or move in kept for index, move in enumerate(self.moves)])
        self._samples: list[Sample] = []
        self._contention = values[settings.CONTENTION] + values[settings.RULE_BONUS]
        self._first_worlds, self._worlds_at_depth = _FIRST_WORLDS, _SHALLOW_WORLDS
        self.stats.is_solved = 0 < cards <= values[settings.SOLVER_CARDS]
        if method.evaluator is not None:
            self._contention *= max(values[settings.NODES] / settings.USUAL_NODES, 1) ** _WIDENING
            # The evaluator may rule a move out unseen, but not where the solver can check it.
            self._first_worlds = _FIRST_SOLVED_WORLDS if self.stats.is_solved else 0

    @cached_property
    def workers(self) -> list[Worker]:
        position, method, game = self.position, self.method, self.position.game
        evaluator = method.evaluator or blank_evaluator(profile_of(game).feature_set)
        guided, memories = method.evaluator is not None, memories_of(position)
        seeds = (int(new_stream(self.seed, thread)[0]) for thread in range(method.threads))
        roots = (
            Root(position.state, position.face_up, guided, seed, position.past, memories) for seed in seeds
        )
        return [
            Worker(game, root, self.values, evaluator, self.limit.nodes / method.threads) for root in roots
        ]

    def warm_up(self) -> None:
        """Try every move in one world, however small the limit. Compiling is no part of the budget."""
        sample, results, nodes = self.workers[0].try_moves(np.array(self.moves, np.int64), 1, 1)
        self.stats.add(np.arange(len(self.moves)), sample.weights, results)
        self._samples.append(sample)
        self.limit.renew()
        self.limit.spend(nodes)

    def run(self, fewest_contenders: int = 0) -> None:
        """Search until the limit, or until one move is clearly best if no contenders are asked for."""
        for _ in self.rounds(fewest_contenders):
            pass

    def rounds(self, fewest_contenders: int) -> Iterator[None]:
        """Like `run`, with a pause after each round."""
        with ThreadPoolExecutor(self.method.threads) as pool:
            count, spread = _FIRST_WORLDS, pool.map if self.method.threads > 1 else map
            while not self.limit.reached and len(tried := self._contenders(fewest_contenders)):
                moves = np.array(self.moves, np.int64)[tried]
                budget = int(min(self.limit.affordable / len(self.workers), 2 * _NODES_PER_ROUND))
                jobs = [(worker, moves, count, budget) for worker in self.workers]
                nodes = worlds = 0
                for sample, results, spent in spread(lambda job: Worker.try_moves(*job), jobs):
                    if self.stats.worlds[0] < _KEPT_WORLDS:
                        self._samples.append(sample)
                    self.stats.add(tried, sample.weights, results)
                    nodes, worlds = nodes + spent, worlds + len(results)
                self.limit.spend(nodes)
                self._deepen()
                wanted = max(_GROWTH * self.stats.worlds[0] / len(self.workers), _FIRST_WORLDS)
                affordable = min(self.limit.affordable / len(self.workers), _NODES_PER_ROUND)
                count = max(int(min(wanted, affordable * worlds / nodes + 1)), 1)
                yield

    def _deepen(self) -> None:
        """Iterative deepening: one more decision in a rollout each time that the worlds have tripled."""
        if self.stats.worlds[0] >= self._worlds_at_depth:
            self._worlds_at_depth *= _WORLDS_PER_DEPTH
            self.values[settings.DEPTH] += 1

    def _merits(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        gaps = self.stats.gaps()
        errors = np.minimum(gaps.errors[:, MERIT], np.finfo(np.float32).max)
        return gaps.means[:, MERIT] - self.values[settings.RULE_BONUS] * errors, errors

    def _contenders(self, fewest: int) -> NDArray[np.int64]:
        """Those that may yet prove best, with move 0; or none if only one may, and no more are wanted."""
        merits, errors = self._merits()
        leader = merits.argmax()
        reach = self._contention * np.sqrt(errors**2 + errors[leader] ** 2)
        contending = merits + reach > merits[leader] + _TRIFLE * self.stats.sway
        contending |= self.stats.worlds < max(self._first_worlds, _FIRST_WORLDS if fewest else 0)
        order = np.argsort(-merits, kind="stable")
        if fewest and self.ratings is not None and not self.stats.is_solved:
            contending[order[self._affordable_moves() :]] = False
        contending[leader] = True
        if contending.sum() == 1 and not fewest:
            return np.empty(0, np.int64)
        contending[order[:fewest]] = True
        return np.flatnonzero(contending | self._kept)

    def _affordable_moves(self) -> int:
        """How many moves the whole limit can try in enough worlds, at the cost of the rollouts so far."""
        rollouts = self.stats.worlds.sum() * (1 + self.limit.affordable / max(self.limit.spent, 1))
        return int(np.clip(rollouts / _TELLING_WORLDS, _NARROWEST, max(len(self.moves), _NARROWEST)))

    def best_move(self) -> Move:
        merits, scores = self._merits()[0], self.stats.gaps().means[:, SCORE]
        return self.moves[max(range(len(self.moves)), key=lambda index: (merits[index], scores[index]))]

    def sample(self, limit: Limit) -> Sample:
        """A few thousand worlds: the first of the search, and more as far as the limit allows."""
        while sum(len(sample.weights) for sample in self._samples) < _KEPT_WORLDS and not limit.reached:
            sample, nodes = self.workers[0].draw(
                _WORLDS_DRAWN_AT_ONCE, int(min(limit.affordable, _NODES_PER_ROUND))
            )
            self._samples.append(sample)
            limit.spend(nodes)
        weighed = _joined(self._samples)
        if self.ratings is None:
            return weighed
        # Few worlds may carry nearly all the weight, so the beliefs alone have the say of some more.
        dealt, weights = self.workers[0].deal(_UNWEIGHED_WORLDS), weighed.weights
        each = _SAY_OF_BELIEFS / _UNWEIGHED_WORLDS * (weights * weights).sum() / weights.sum()
        return _joined([weighed, dealt._replace(weights=dealt.weights * each)])


def _joined(samples: Sequence[Sample]) -> Sample:
    return Sample(*(np.concatenate(arrays) for arrays in zip(*samples, strict=True)))
