"""The compiled core of the search: sample a world, and try every contending root move in it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.jit import compiled, entry_point, subroutine
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList, State
from paiju.games.rng import DECK_STREAM, Stream, below, stream_seed
from paiju.heuristics.parameters import Values
from paiju.heuristics.policies import list_candidates, rule_move
from paiju.search import settings
from paiju.search.tree import (
    NOWHERE,
    TRIES,
    VISITS,
    WINS,
    Tree,
    expand,
    is_expanded,
    most_tried,
    select,
    visit,
)
from paiju.solver import hooks, minimax
from paiju.solver.hooks import NO, YES
from paiju.solver.minimax import Workspace

WIN, SCORE, POINTS = _MEASURES = range(3)
MEASURES = len(_MEASURES)
EDGE, SEAT = _STEP_FIELDS = range(2)
STEP_FIELDS = len(_STEP_FIELDS)

Outcome = tuple[int, int, int]
"""A seat's result by each measure."""

_NO_OUTCOME = (0, 0, 0)
_NOISE_STEPS = 1 << 16


class Root(NamedTuple):
    """The decision, and the evidence so far. Move i has been tried in worlds 0 to worlds[i] - 1."""

    start: State
    face_up: bool
    seed: int
    moves: MoveList
    contending: NDArray[np.bool_]
    worlds: NDArray[np.int64]
    sums: NDArray[np.float64]
    squares: NDArray[np.float64]
    """For each move, a column for each of WIN, SCORE and POINTS."""


class Kit(NamedTuple):
    """The parameters and buffers of a simulation."""

    values: Values
    rule_values: Values
    stream: Stream
    world: State
    state: State
    seen: State
    scratch: MoveList
    path: NDArray[np.int64]
    """The tree edges taken, each with the seat that took it."""


@entry_point
def simulate(
    rules: AnyRules, root: Root, kit: Kit, tree: Tree, work: Workspace, worlds: int, budget: int
) -> int:
    """Bring the contending moves up to that many worlds, or stop after the world that uses up the budget.

    Returns the nodes spent. World i depends only on the seed and i, so all moves meet the same worlds.
    """
    first = worlds
    for index in range(len(root.moves)):
        if root.contending[index]:
            first = min(first, root.worlds[index])
    seat, spent = kernel.to_act(rules, root.start), 0
    for number in range(first, worlds):
        if spent >= budget:
            break
        _make_world(rules, root, kit, number)
        for index in range(len(root.moves)):
            if root.contending[index] and root.worlds[index] == number:
                kernel.copy_state(kit.world, kit.state)
                kernel.apply(rules, kit.state, kernel.move_at(root.moves, index))
                trust, solved, solver_nodes = _solve_small_world(rules, kit, work, seat)
                spent += 1 + solver_nodes + _play_out(rules, kit, tree, seat, root.face_up)
                _record(root, index, trust, solved, _outcome(rules, kit.state, seat))
    return spent


@subroutine
def _make_world(rules: AnyRules, root: Root, kit: Kit, number: int) -> None:
    kit.stream[0] = stream_seed(root.seed, number, DECK_STREAM)
    if root.face_up:
        kernel.copy_state(root.start, kit.world)
    else:
        kernel.sample(rules, root.start, kit.stream, kit.world)


@subroutine
def _solve_small_world(rules: AnyRules, kit: Kit, work: Workspace, seat: int) -> tuple[float, Outcome, int]:
    """The weight to give the exact outcome (0 if there is none), that outcome, and the nodes spent."""
    if not 0 < hooks.cards_to_solve(rules, kit.world) <= kit.values[settings.SOLVER_CARDS]:
        return 0.0, _NO_OUTCOME, 0
    work.progress[minimax.NODES] = 0
    low, high = hooks.value_range(rules, kit.state)
    while low < high:
        target = minimax.next_target(low, high)
        minimax.pose(work, kit.state, target)
        budget = int(kit.values[settings.SOLVER_NODES]) - work.progress[minimax.NODES]
        answer = minimax.pursue(rules, work, budget)
        if answer == YES:
            low = target
        elif answer == NO:
            high = target - 1
        else:
            return 0.0, _NO_OUTCOME, work.progress[minimax.NODES]
    payoff = hooks.payoff_of_value(rules, kit.state, low, seat)
    solved = 1 if payoff > 0 else 0, payoff, hooks.points_of_value(rules, low)
    return kit.values[settings.SOLVER_TRUST], solved, work.progress[minimax.NODES]


@compiled
def _outcome(rules: AnyRules, state: State, seat: int) -> Outcome:
    won = 1 if kernel.has_won(rules, state, seat) else 0
    return won, kernel.payoff(rules, state, seat), kernel.points(rules, state)


@subroutine
def _play_out(rules: AnyRules, kit: Kit, tree: Tree, searcher: int, face_up: bool) -> int:
    """Finish the game, by the tree where it has a node and by `rule` elsewhere. Returns the moves made."""
    turns = steps = 0
    in_tree = True
    while kernel.to_act(rules, kit.state) != NOBODY:
        seat = kernel.to_act(rules, kit.state)
        kernel.observe(rules, kit.state, seat, kit.seen)
        node = NOWHERE
        if in_tree and not kernel.sets_stake(rules, kit.seen):
            node = visit(tree, kit.state if face_up else kit.seen)
        if is_expanded(tree, node):
            edge = select(tree, node, kit.values)
            kit.path[steps, EDGE], kit.path[steps, SEAT] = edge, seat
            steps += 1
            move = kernel.move_at(tree.moves, edge)
        else:
            move = rule_move(rules, kit.seen, kit.rule_values, kit.scratch)
            if node != NOWHERE and tree.nodes[node, VISITS] >= kit.values[settings.EXPAND_AFTER]:
                expand(tree, node, kit.scratch[: _list_candidates(rules, kit)], move)
            if below(kit.stream, _NOISE_STEPS) < kit.values[settings.NOISE] * _NOISE_STEPS:
                move = kernel.move_at(kit.scratch, below(kit.stream, _list_candidates(rules, kit)))
            # Another seat's view is new in most worlds, and the searcher's next one may still be known.
            in_tree = in_tree and seat != searcher and not face_up
        kernel.apply(rules, kit.state, move)
        turns += 1
    for step in range(steps):
        tree.edges[kit.path[step, EDGE], TRIES] += 1
        tree.edges[kit.path[step, EDGE], WINS] += kernel.has_won(rules, kit.state, kit.path[step, SEAT])
    return turns


@subroutine
def _list_candidates(rules: AnyRules, kit: Kit) -> int:
    return min(list_candidates(rules, kit.seen, kit.rule_values, kit.scratch), len(kit.scratch))


@compiled
def _record(root: Root, index: int, trust: float, solved: Outcome, played: Outcome) -> None:
    for measure in range(MEASURES):
        result = trust * solved[measure] + (1 - trust) * played[measure]
        root.sums[index, measure] += result
        root.squares[index, measure] += result * result
    root.worlds[index] += 1


@entry_point
def tree_move(tree: Tree, view: State) -> tuple[bool, Move]:
    """Whether the tree has a node for this view, and if so the move that it has come to prefer."""
    node = visit(tree, view)
    found = is_expanded(tree, node)
    return found, kernel.move_at(tree.moves, most_tried(tree, node) if found else 0)
