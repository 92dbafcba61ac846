"""The compiled core of the search: rollouts of each root move in each sampled world (determinization)."""

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.kernel import NOBODY, AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import ThreeD, compiled, entry_point, on_demand, subroutine
from paiju.games.runtime.rng import below, fraction
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import (
    MEASURES,
    POINTS,
    SCORE,
    WIN,
    Outcome,
    best_rated,
    outcome_of,
    worth,
)
from paiju.heuristics.learned.features import FOR_SCORE
from paiju.heuristics.policies import list_candidates
from paiju.search import settings
from paiju.search.buffers import (
    EDGE,
    SEAT,
    Root,
    Sample,
    SearchBuffers,
    evaluate,
    move_by_rule,
    plays_by_rule,
)
from paiju.search.tree import (
    NOWHERE,
    TRIES,
    VISITS,
    WINS,
    Tree,
    expand,
    expand_rated,
    is_expanded,
    select,
    visit,
)
from paiju.solver import hooks, minimax, stack
from paiju.solver.hooks import NO, YES
from paiju.solver.stack import SolverBuffers

Results = ThreeD[NDArray[np.float64]]
"""For each world and move, the MEASURES."""

_NO_OUTCOME = (0.0, 0.0, 0.0)
_TO_THE_END = 1 << 30
_MOST_JUDGED = 3
"""The critic is also asked at this many of the decisions before the last."""
_EVEN = 0.5


@entry_point
def simulate(
    rules: AnyRules,
    root: Root,
    buffers: SearchBuffers,
    tree: Tree,
    work: SolverBuffers,
    sample: Sample,
    moves: MoveList,
    results: Results,
    budget: int,
) -> tuple[int, int]:
    """Try the moves in every world, or up to the one that uses up the budget. Returns worlds and nodes."""
    spent = 0
    for number in range(len(sample.worlds)):
        world, rule_seats = sample.worlds[number], sample.rule_seats[number]
        is_small = 0 < hooks.cards_to_solve(rules, world) <= buffers.values[settings.SOLVER_CARDS]
        depth = _TO_THE_END
        if root.guided and not is_small:
            # A critic that has never sparred misjudges `rule`, so such rivals have their own depth.
            depth = int(buffers.values[settings.PLAIN_DEPTH if rule_seats else settings.DEPTH])
        for index in range(len(moves)):
            move, trust, solved = kernel.move_at(moves, index), 0.0, _NO_OUTCOME
            if is_small and buffers.values[settings.SOLVER_TRUST]:
                trust, solved = _solve(rules, buffers, work, world, move)
                spent += work.progress[stack.NODES]
            kernel.copy_state(world, buffers.state)
            played, nodes = _rollout(rules, root, buffers, tree, move, rule_seats, depth)
            spent += nodes
            for measure in range(MEASURES):
                results[number, index, measure] = trust * solved[measure] + (1 - trust) * played[measure]
        if spent >= budget:
            return number + 1, spent
    return len(sample.worlds), spent


@on_demand
def _solve(
    rules: AnyRules, buffers: SearchBuffers, work: SolverBuffers, world: State, move: Move
) -> tuple[float, Outcome]:
    """The weight to give the exact outcome of a move (0 if there is none), and that outcome."""
    seat = kernel.to_act(rules, world)
    kernel.copy_state(world, buffers.state)
    hooks.take_sides(rules, buffers.state)
    kernel.apply(rules, buffers.state, move)
    work.progress[stack.NODES] = 0
    low, high = hooks.value_range(rules, buffers.state)
    while low < high:
        target = minimax.next_target(low, high)
        stack.set_target(work, buffers.state, target)
        budget = int(buffers.values[settings.SOLVER_NODES]) - work.progress[stack.NODES]
        answer = minimax.search(rules, work, budget)
        if answer == YES:
            low = target
        elif answer == NO:
            high = target - 1
        else:
            return 0.0, _NO_OUTCOME
    payoff = hooks.payoff_of_value(rules, buffers.state, low, seat)
    has_won = (low >= hooks.WIN) == (kernel.side(rules, buffers.state, seat) == 0)
    solved = 1.0 if has_won else 0.0, float(payoff), float(hooks.points_of_value(rules, low))
    return buffers.values[settings.SOLVER_TRUST], solved


@subroutine
def _rollout(
    rules: AnyRules, root: Root, buffers: SearchBuffers, tree: Tree, move: Move, rule_seats: int, depth: int
) -> tuple[Outcome, int]:
    """Play on from a root move in `buffers.state`, to the end or to the critic. Returns the nodes too."""
    searcher = seat = kernel.to_act(rules, buffers.state)
    kernel.copy_state(root.memories[-1], buffers.memory)
    spent = steps = decisions = asked = 0
    total = _NO_OUTCOME
    in_tree = had_choice = True
    while True:
        if seat == searcher and had_choice:
            # The critic's errors at several depths partly cancel, as in TD(λ), so their mean is taken.
            if depth == 0 or (decisions and depth <= _MOST_JUDGED):
                judged, nodes = _ask_critic(rules, buffers, move)
                total, asked, spent = _plus(total, judged, 1), asked + 1, spent + nodes
            if depth == 0:
                left = 0
                break
            depth, decisions = depth - 1, decisions + 1
        features.remember(rules, buffers.state, move, buffers.memory)
        kernel.apply(rules, buffers.state, move)
        spent += 1
        seat = kernel.to_act(rules, buffers.state)
        if seat == NOBODY:
            # The end stands in for each judgement that was still to come.
            left = min(depth, _MOST_JUDGED) + 1
            total = _plus(total, outcome_of(rules, buffers.state, searcher), left)
            break
        kernel.observe(rules, buffers.state, seat, buffers.seen)
        node = NOWHERE
        if in_tree and _has_nodes(root, seat, searcher) and not kernel.sets_stake(rules, buffers.seen):
            node = visit(tree, buffers.state if root.face_up else buffers.seen)
        if is_expanded(tree, node):
            edge = select(tree, node, buffers.values)
            buffers.path[steps, EDGE], buffers.path[steps, SEAT] = edge, seat
            steps += 1
            move, had_choice = kernel.move_at(tree.moves, edge), False
        else:
            move, had_choice, nodes = _by_policy(rules, buffers, tree, node, plays_by_rule(rule_seats, seat))
            spent += nodes
            # Another seat's view is new in most worlds, and the searcher's next one may still be known.
            in_tree = in_tree and seat != searcher and not root.face_up
    outcome = total[WIN] / (asked + left), total[SCORE] / (asked + left), total[POINTS] / (asked + left)
    _back_up(rules, root, buffers, tree, steps, outcome)
    return outcome, spent


@compiled
def _has_nodes(root: Root, seat: int, searcher: int) -> bool:
    """Every world has the searcher's true hand, so another seat's nodes would learn to answer that hand.

    Only `rule` is so poor a model of the others that this does more good than harm.
    """
    return seat == searcher or not root.guided


@compiled
def _ask_critic(rules: AnyRules, buffers: SearchBuffers, move: Move) -> tuple[Outcome, int]:
    kernel.add_move(buffers.scratch, 0, move)
    nodes = evaluate(rules, buffers, buffers.memory, buffers.scratch[:1], True)
    rating = buffers.rating_buffers.ratings[0]
    return (rating[WIN], rating[SCORE], rating[POINTS]), nodes


@compiled
def _plus(total: Outcome, outcome: Outcome, times: int) -> Outcome:
    return (
        total[WIN] + times * outcome[WIN],
        total[SCORE] + times * outcome[SCORE],
        total[POINTS] + times * outcome[POINTS],
    )


@compiled
def _by_policy(
    rules: AnyRules, buffers: SearchBuffers, tree: Tree, node: int, by_rule: bool
) -> tuple[Move, bool, int]:
    """The move from `buffers.seen`, whether the evaluator chose it from several, and the nodes."""
    count = nodes = 0
    if by_rule:
        move = move_by_rule(rules, buffers)
    else:
        count = features.list_choices(rules, buffers.seen, buffers.scratch)
        nodes = evaluate(rules, buffers, buffers.memory, buffers.scratch[:count], False) if count > 1 else 0
        move = kernel.move_at(buffers.scratch, best_rated(buffers.rating_buffers.ratings, count))
    if node != NOWHERE and tree.nodes[node, VISITS] >= buffers.values[settings.EXPAND_AFTER]:
        if count > 1:
            expand_rated(tree, node, buffers.scratch[:count], buffers.rating_buffers.ratings)
        else:
            expand(tree, node, buffers.scratch[: _list_candidates(rules, buffers)], move)
    if buffers.values[settings.NOISE] and fraction(buffers.stream) < buffers.values[settings.NOISE]:
        move = kernel.move_at(buffers.scratch, below(buffers.stream, _list_candidates(rules, buffers)))
    return move, count > 1, nodes


@subroutine
def _list_candidates(rules: AnyRules, buffers: SearchBuffers) -> int:
    return min(
        list_candidates(rules, buffers.seen, buffers.rule_values, buffers.scratch), len(buffers.scratch)
    )


@compiled
def _back_up(
    rules: AnyRules, root: Root, buffers: SearchBuffers, tree: Tree, steps: int, outcome: Outcome
) -> None:
    searcher, gain = kernel.to_act(rules, root.start), outcome[WIN]
    if buffers.values[settings.OBJECTIVE] == FOR_SCORE:
        gain = _EVEN + worth(rules, root.start, FOR_SCORE, outcome[WIN], outcome[SCORE])
    for step in range(steps):
        edge, seat = buffers.path[step, EDGE], buffers.path[step, SEAT]
        is_ally = kernel.side(rules, buffers.state, seat) == kernel.side(rules, buffers.state, searcher)
        tree.edges[edge, TRIES] += 1
        tree.edges[edge, WINS] += gain if is_ally else 1 - gain
