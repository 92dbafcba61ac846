"""A network from feature vectors to a few numbers, and its gradient.

The first layer adds up one row of weights for each slot. Three dense layers of LANES units follow,
with ReLU between them. Units that are off are skipped, forwards and backwards.
"""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import ThreeD, compiled, subroutine
from paiju.games.runtime.lanes import (
    LANES,
    Floats,
    Lanes,
    add,
    differences,
    dot,
    load,
    multiply_add,
    positives,
    spread,
    store,
    subtract,
)
from paiju.heuristics.learned.features import BASE, BLANK, FeatureMatrix

DENSE_LAYERS = 3


class Network(NamedTuple):
    """Each array has an entry for each role."""

    first: ThreeD[Floats]
    """A row of `width` weights for each value of a feature. Row 0 is zero."""
    dense: ThreeD[Floats]
    """For each unit but the outputs, its LANES weights into the next layer."""
    biases: ThreeD[Floats]


def shapes(roles: int, rows: int, width: int) -> list[tuple[int, ...]]:
    """Those of the arrays of a `Network`."""
    return [(roles, rows, width), (roles, unit_count(width) - LANES, LANES), (roles, DENSE_LAYERS, LANES)]


def as_network(sizes: list[tuple[int, ...]], flat: Floats) -> Network:
    """Views of the first numbers of `flat`, with these `shapes`."""
    ends = pairwise(accumulate(map(math.prod, sizes), initial=0))
    return Network(*(flat[start:end].reshape(shape) for shape, (start, end) in zip(sizes, ends, strict=True)))


def unit_count(width: int) -> int:
    return width + DENSE_LAYERS * LANES


@compiled
def _plus_changes(
    total: Lanes, first: Floats, column: int, matrix: FeatureMatrix, old: int, new: int
) -> Lanes:
    for start in range(0, matrix.shape[1], LANES):
        changed = differences(matrix, (old, start), (new, start))
        while changed:
            slot = start + trailing_zeros(changed)
            total = add(total, load(first, (matrix[new, slot], column)))
            if old != BLANK:
                total = subtract(total, load(first, (matrix[old, slot], column)))
            changed &= changed - 1
    return total


@subroutine
def sum_base(first: Floats, matrix: FeatureMatrix, base: Floats) -> None:
    """The first layer for vector BASE, with one role's weights."""
    for column in range(0, first.shape[1], LANES):
        store(base, (column,), _plus_changes(spread(0), first, column, matrix, BLANK, BASE))


@compiled
def inputs_of(layer: int, width: int) -> tuple[int, int]:
    """The range of the units that feed a dense layer. Its own come next."""
    end = width + layer * LANES
    return end - LANES if layer else 0, end


@subroutine
def forward(
    network: Network, role: int, matrix: FeatureMatrix, vector: int, base: Floats, units: Floats
) -> None:
    """Fill `units` for one vector, from the sums of `sum_base`. The last LANES of them are the outputs."""
    first, width = network.first[role], network.first.shape[2]
    for column in range(0, width, LANES):
        store(units, (column,), _plus_changes(load(base, (column,)), first, column, matrix, BASE, vector))
    for layer in range(DENSE_LAYERS):
        begin, end = inputs_of(layer, width)
        total = load(network.biases, (role, layer, 0))
        for start in range(begin, end, LANES):
            active = positives(load(units, (start,)))
            while active:
                unit = start + trailing_zeros(active)
                total = multiply_add(spread(units[unit]), load(network.dense, (role, unit, 0)), total)
                active &= active - 1
        store(units, (end,), total)


@compiled
def _add_to(array: Floats, index: tuple[int, ...], lanes: Lanes) -> None:
    store(array, index, add(load(array, index), lanes))


@subroutine
def backward(network: Network, role: int, units: Floats, errors: Floats, gradient: Network) -> None:
    """Carry the errors of the outputs back to all units, and add to the gradient of the dense layers."""
    for layer in range(DENSE_LAYERS - 1, -1, -1):
        begin, end = inputs_of(layer, network.first.shape[2])
        error = load(errors, (end,))
        _add_to(gradient.biases, (role, layer, 0), error)
        for start in range(begin, end, LANES):
            store(errors, (start,), spread(0))
            active = positives(load(units, (start,)))
            while active:
                unit = start + trailing_zeros(active)
                place = role, unit, 0
                errors[unit] = dot(error, load(network.dense, place))
                slope = multiply_add(spread(units[unit]), error, load(gradient.dense, place))
                store(gradient.dense, place, slope)
                active &= active - 1


@subroutine
def credit_changes(gradient: Floats, matrix: FeatureMatrix, old: int, new: int, errors: Floats) -> None:
    """Add to one role's gradient of the first layer, for the slots in which two vectors differ."""
    for column in range(0, gradient.shape[1], LANES):
        error = load(errors, (column,))
        for start in range(0, matrix.shape[1], LANES):
            changed = differences(matrix, (old, start), (new, start))
            while changed:
                slot = start + trailing_zeros(changed)
                _add_to(gradient, (matrix[new, slot], column), error)
                if matrix[old, slot]:
                    _add_to(gradient, (matrix[old, slot], column), subtract(spread(0), error))
                changed &= changed - 1
