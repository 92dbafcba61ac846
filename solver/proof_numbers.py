"""Depth-first proof-number search (df-pn), for positions that are too large to search in a fixed order.

Each open move has two numbers, by answer: about how many nodes it would take to prove that answer after it.
They start from the proof cost network. A position needs the least of its moves' numbers for the answer that
its mover wants, and their sum for the other. The search follows the cheapest move until it looks far dearer
than the next cheapest. A position that looks small goes to `minimax`. The numbers only choose where to look.
"""

from typing import NamedTuple

import numpy as np

from paiju.games import kernel
from paiju.games.game import Game
from paiju.games.kernel import AnyRules, State
from paiju.games.runtime.bits import highest_index
from paiju.games.runtime.exponential import exp
from paiju.games.runtime.jit import TwoD, compiled, game_function, implements, subroutine
from paiju.solver import hooks, jobs, minimax, proof_cost, stack, transposition
from paiju.solver.hooks import NO, OPEN, YES, Key, Numbers
from paiju.solver.proof_cost import Estimator, Model
from paiju.solver.stack import DEPTH, END, NEXT, NODES, NODES_BEFORE, OUT_OF_ROOM, PATH, TARGET, SolverBuffers

_ANSWERS = 2
_IS_TRIED = _ANSWERS
"""Beside a move's numbers: whether it has been searched, so that `minimax` would be too weak for it."""
_LARGEST, _NO_THRESHOLD = 1 << 44, 1 << 61
_PATIENCE = 3
"""How many times dearer than the next cheapest a move may look before it is left."""
_SMALL, _SMALL_NODES = 800, 2500
"""A move with a number below the first gets so many nodes of `minimax` before it is expanded."""
_NODES_PER_ESTIMATE = 7
"""An estimate is charged in nodes, at about its time."""
_STRETCH, _DOUBT = 1.6, 8
"""The network underrates large proofs, and is too sure of who wins. These are fitted to whole deals."""
_MANTISSA_BITS = 5


class ProofNumbers(NamedTuple):
    estimator: Estimator
    small: SolverBuffers
    """For `minimax`."""
    numbers: TwoD[Numbers]
    """For each move on the stack."""
    thresholds: TwoD[Numbers]
    """For each frame, by answer: the number at which it is left."""


def new_proof_numbers(game: Game, model: Model, work: SolverBuffers) -> ProofNumbers:
    small = stack.buffers_around(work.table, game, len(work.states) - 1, len(work.moves))
    numbers, thresholds = (
        np.empty((len(work.moves), _ANSWERS + 1), np.int64),
        np.empty((len(work.states), _ANSWERS), np.int64),
    )
    return ProofNumbers(proof_cost.new_estimator(model), small, numbers, thresholds)


@game_function
def search(rules: AnyRules, work: SolverBuffers, guide: ProofNumbers, budget: int) -> int:
    """Like `minimax.search`. It is a game function so that only the games that `register` compile it."""
    raise NotImplementedError


def register(rules_class: type) -> None:
    implements(search, rules_class)(_search)


def _search(rules: AnyRules, work: SolverBuffers, guide: ProofNumbers, budget: int) -> int:
    last_node, answer, next_post = work.progress[NODES] + budget, OPEN, 0
    if work.progress[DEPTH] < 0:
        hooks.skip_forced_turns(rules, work.states[0])
        guide.thresholds[0, NO] = guide.thresholds[0, YES] = _NO_THRESHOLD
        answer = stack.known_answer(rules, work, work.states[0])
        answer = _expand(rules, work, guide, 0) if answer == OPEN else answer
    while answer == OPEN and work.progress[NODES] < last_node and not jobs.is_halted(work):
        if jobs.has_company(work) and work.progress[NODES] >= next_post:
            answer, next_post = jobs.catch_up(rules, work), work.progress[NODES] + jobs.NODES_BETWEEN_POSTS
        answer = _back_up(rules, work, guide, _step(rules, work, guide) if answer == OPEN else answer)
    return answer


@compiled
def _key(rules: AnyRules, work: SolverBuffers, state: State) -> Key:
    """That of the entry whose bounds hold a position's numbers."""
    words, tag = hooks.position_key(rules, state, hooks.still_needed(rules, state, work.progress[TARGET]))
    return words, tag | transposition.SPARE_TAG


@compiled
def _packed(number: int) -> int:
    """As a small floating-point number, rounded down."""
    exponent = max(highest_index(number) - _MANTISSA_BITS, 0)
    return (exponent << _MANTISSA_BITS) + (number >> exponent)


@compiled
def _unpacked(packed: int) -> int:
    exponent = max((packed >> _MANTISSA_BITS) - 1, 0)
    return (packed - (exponent << _MANTISSA_BITS)) << exponent


@compiled
def _first_number(odds_against: float, cost: float) -> int:
    """The cost, over the chance that there is such a proof."""
    return int(min(exp(_STRETCH * max(cost, 0.0)) * (1 + _DOUBT * exp(odds_against)), _LARGEST))


@subroutine
def _expand(rules: AnyRules, work: SolverBuffers, guide: ProofNumbers, depth: int) -> int:
    """Open a frame with the numbers of its moves, unless that gives the answer."""
    answer, child = stack.open_frame(rules, work, depth), work.states[depth + 1]
    if answer != OPEN:
        if answer != OUT_OF_ROOM:
            stack.store_answer(rules, work, depth, answer)
        return answer
    work.progress[DEPTH] = depth
    for index in range(work.frames[depth, NEXT], work.frames[depth, END]):
        hooks.make_move(rules, work.states[depth], kernel.move_at(work.moves, index), child)
        no, yes = transposition.bounds_of(work.table, _key(rules, work, child))
        numbers = guide.numbers[index]
        numbers[_IS_TRIED] = no != transposition.LOWEST
        if numbers[_IS_TRIED]:
            numbers[NO], numbers[YES] = _unpacked(no), _unpacked(yes)
        else:
            odds, no_cost, yes_cost = proof_cost.estimate(rules, guide.estimator, child)
            numbers[NO], numbers[YES] = _first_number(odds, no_cost), _first_number(-odds, yes_cost)
            work.progress[NODES] += _NODES_PER_ESTIMATE
    return OPEN


@compiled
def _two_cheapest(work: SolverBuffers, guide: ProofNumbers, depth: int, wanted: int) -> tuple[int, int, int]:
    """The cheapest move, the number of the next cheapest, and the sum of the other answer's numbers."""
    best, second, total = work.frames[depth, NEXT], _NO_THRESHOLD // _PATIENCE, 0
    for index in range(best, work.frames[depth, END]):
        number, total = guide.numbers[index, wanted], total + guide.numbers[index, hooks.opposite(wanted)]
        if number < guide.numbers[best, wanted]:
            best, second = index, guide.numbers[best, wanted]
        elif index != best:
            second = min(second, number)
    return best, second, total


@compiled
def _cheapest_free(work: SolverBuffers, guide: ProofNumbers, depth: int, wanted: int, best: int) -> int:
    """The cheapest move that no other job is searching, if there is one."""
    least = _NO_THRESHOLD
    for index in range(work.frames[depth, NEXT], work.frames[depth, END]):
        if guide.numbers[index, wanted] < least and not jobs.is_taken(
            work, depth, kernel.move_at(work.moves, index)
        ):
            best, least = index, guide.numbers[index, wanted]
    return best


@subroutine
def _step(rules: AnyRules, work: SolverBuffers, guide: ProofNumbers) -> int:
    """Leave the last frame, or go into one of its moves. Returns that move's answer, if it is found."""
    depth = work.progress[DEPTH]
    wanted, thresholds = hooks.wanted_answer(rules, work.states[depth]), guide.thresholds[depth]
    other = hooks.opposite(wanted)
    best, second, total = _two_cheapest(work, guide, depth, wanted)
    least = guide.numbers[best, wanted]
    if least >= thresholds[wanted] or min(total, _LARGEST) >= thresholds[other]:
        _leave(rules, work, guide, wanted, least, min(total, _LARGEST))
        return OPEN
    bound = min(thresholds[wanted], _PATIENCE * second)
    # Where the mover is likely to lose, every move must be searched, so the jobs share them out.
    if jobs.has_company(work) and total < least:
        best = _cheapest_free(work, guide, depth, wanted, best)
        bound = (
            max(bound, _PATIENCE * guide.numbers[best, wanted])
            if guide.numbers[best, wanted] > least
            else bound
        )
    guide.thresholds[depth + 1, wanted] = bound
    guide.thresholds[depth + 1, other] = max(thresholds[other] - total, 1) + guide.numbers[best, other]
    return _enter(rules, work, guide, depth, best)


@compiled
def _leave(
    rules: AnyRules, work: SolverBuffers, guide: ProofNumbers, wanted: int, least: int, total: int
) -> None:
    depth = work.progress[DEPTH]
    numbers = guide.numbers[work.frames[depth - 1, NEXT]]
    numbers[wanted], numbers[hooks.opposite(wanted)], numbers[_IS_TRIED] = least, total, True
    key, effort = (
        _key(rules, work, work.states[depth]),
        work.progress[NODES] - work.frames[depth, NODES_BEFORE],
    )
    transposition.set_bounds(work.table, key, _packed(numbers[NO]), _packed(numbers[YES]), effort)
    work.progress[DEPTH] = depth - 1


@compiled
def _enter(rules: AnyRules, work: SolverBuffers, guide: ProofNumbers, depth: int, index: int) -> int:
    """The move in hand is always at the frame's NEXT."""
    place, child = work.frames[depth, NEXT], work.states[depth + 1]
    stack.swap_moves(work, place, index)
    numbers, swapped = guide.numbers[place], guide.numbers[index]
    for field in range(_ANSWERS + 1):
        numbers[field], swapped[field] = swapped[field], numbers[field]
    work.progress[NODES] += hooks.make_move(
        rules, work.states[depth], kernel.move_at(work.moves, place), child
    )
    work.frames[depth + 1, PATH] = jobs.path_after(work, depth, kernel.move_at(work.moves, place))
    jobs.post(work, depth + 1)
    if numbers[_IS_TRIED] or min(numbers[NO], numbers[YES]) >= _SMALL:
        answer = stack.known_answer(rules, work, child)
    else:
        stack.set_target(guide.small, child, work.progress[TARGET])
        guide.small.progress[NODES] = 0
        answer = minimax.search(rules, guide.small, _SMALL_NODES)
        work.progress[NODES] += guide.small.progress[NODES]
    return _expand(rules, work, guide, depth + 1) if answer == OPEN else answer


@compiled
def _back_up(rules: AnyRules, work: SolverBuffers, guide: ProofNumbers, answer: int) -> int:
    """Take in the answer of the move in hand. Returns the root's, if that settles it."""
    while answer in (NO, YES) and work.progress[DEPTH] >= 0:
        depth = work.progress[DEPTH]
        work.frames[depth, NEXT] += 1
        is_open = answer != hooks.wanted_answer(rules, work.states[depth])
        if is_open and work.frames[depth, NEXT] < work.frames[depth, END]:
            return OPEN
        stack.store_answer(rules, work, depth, answer)
        work.progress[DEPTH] = depth - 1
    return answer
