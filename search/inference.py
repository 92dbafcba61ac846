"""Worlds that fit a view, weighted by how likely they make the other seats' moves.

This is sequential importance sampling with rejection control. Each world is taken back through the turns,
the last first. One that falls well below the usual weight so far is dropped, or by luck kept at that weight.
That leaves every expectation as it was, and saves the time of most unlikely worlds.
"""

import math

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.runtime.jit import compiled, entry_point, on_demand
from paiju.games.runtime.rng import DECK_STREAM, fraction, stream_seed
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import MERIT, best_rated
from paiju.heuristics.policies import guess_secrets, sample_likely
from paiju.search import settings
from paiju.search.buffers import Root, Sample, SearchBuffers, evaluate, move_by_rule, plays_by_rule

Totals = NDArray[np.float64]
"""For each turn of the past, the summed weights of the worlds on reaching it; last, how many were tried."""

_EVERY_SEAT = -1
_CULL_BELOW = 2.0
"""In units of the mean weight."""
_NODES_PER_WORLD = 4


def new_totals(root: Root) -> Totals:
    return np.zeros(len(root.past.moves) + 1)


@entry_point
def draw(rules: AnyRules, root: Root, buffers: SearchBuffers, totals: Totals, sample: Sample) -> int:
    """Fill the sample, and return the nodes spent."""
    kept = spent = 0
    while kept < len(sample.worlds):
        buffers.stream[0] = stream_seed(root.seed, int(totals[-1]), DECK_STREAM)
        totals[-1] += 1
        world, weight, rule_seats = sample.worlds[kept], 1.0, _EVERY_SEAT
        if root.face_up:
            kernel.copy_state(root.start, world)
        else:
            spent += sample_likely(
                rules, root.start, buffers.rule_values, buffers.stream, buffers.scratch, world
            )
        if root.guided:
            rule_seats = (
                _rivals(rules, root.start)
                if fraction(buffers.stream) < buffers.values[settings.PLAINNESS]
                else 0
            )
            if (
                buffers.values[settings.RECALL]
                and fraction(buffers.stream) > buffers.values[settings.ODDNESS]
            ):
                guess_secrets(rules, root.start, buffers.rule_values, world)
            weight, nodes = _weigh(rules, root, buffers, totals, world, rule_seats)
            spent += _NODES_PER_WORLD + nodes
        sample.weights[kept], sample.rule_seats[kept] = weight, rule_seats
        kept += weight > 0
    return spent


@compiled
def _rivals(rules: AnyRules, view: State) -> int:
    seat, rivals = kernel.to_act(rules, view), 0
    for other in range(kernel.MOST_SEATS):
        rivals |= kernel.are_rivals(rules, view, seat, other) << other
    return rivals


@on_demand
def _weigh(
    rules: AnyRules, root: Root, buffers: SearchBuffers, totals: Totals, world: State, rule_seats: int
) -> tuple[float, int]:
    """A world's weight, or 0 if it is dropped, and the nodes spent."""
    kernel.copy_state(world, buffers.state)
    weight, spent, wanted = 1.0, 0, int(buffers.values[settings.RECALL])
    for turn in range(len(root.past.moves) - 1, -1, -1):
        if wanted == 0 or not kernel.rewind(rules, buffers.state, root.past.states[turn]):
            break
        seat = kernel.to_act(rules, buffers.state)
        if seat == kernel.to_act(rules, root.start):
            continue
        kernel.observe(rules, buffers.state, seat, buffers.seen)
        chance, nodes = _likelihood(
            rules,
            buffers,
            root.memories[turn],
            kernel.move_at(root.past.moves, turn),
            plays_by_rule(rule_seats, seat),
        )
        weight, spent, wanted = weight * chance, spent + nodes, wanted - 1
        totals[turn] += weight
        bar = _CULL_BELOW * totals[turn] / totals[-1]
        if weight < bar:
            if fraction(buffers.stream) * bar > weight:
                return 0.0, spent
            weight = bar
    return weight, spent


@compiled
def _likelihood(
    rules: AnyRules, buffers: SearchBuffers, memory: features.Memory, move: Move, by_rule: bool
) -> tuple[float, int]:
    """The chance of a move from the view `buffers.seen`, and the nodes spent."""
    usual = by_rule and move_by_rule(rules, buffers) == move
    count = kernel.include_move(
        buffers.scratch, features.list_choices(rules, buffers.seen, buffers.scratch), move
    )
    if count == 1:
        return 1.0, 1
    if by_rule:
        oddness: float = buffers.values[settings.PLAIN_ODDNESS]
        return (1 - oddness) * usual + oddness / count, 2
    nodes = evaluate(rules, buffers, memory, buffers.scratch[:count], False)
    best, total, made = (
        buffers.rating_buffers.ratings[best_rated(buffers.rating_buffers, count), MERIT],
        0.0,
        0.0,
    )
    for index in range(count):
        appeal = math.exp(
            (buffers.rating_buffers.ratings[index, MERIT] - best) / buffers.values[settings.TEMPERATURE]
        )
        total += appeal
        made = appeal if kernel.move_at(buffers.scratch, index) == move else made
    oddness = buffers.values[settings.ODDNESS]
    return (1 - oddness) * made / total + oddness / count, nodes
