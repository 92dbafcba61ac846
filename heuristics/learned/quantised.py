"""The network of `network.py` in fixed-point arithmetic, as play uses it. The method is that of NNUE.

A unit is a 16-bit integer in steps of 1 / UNIT, and saturates at ±32. Sums in the dense layers have 32 bits.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import ThreeD, compiled, subroutine
from paiju.games.runtime.lanes import (
    LANES,
    Lanes,
    add,
    aligned_copy,
    differences,
    load,
    multiply_add_pairs,
    narrow,
    nonzero_pairs,
    rectify,
    store,
    subtract,
)
from paiju.heuristics.learned.features import BASE, BLANK, FeatureMatrix
from paiju.heuristics.learned.network import DENSE_LAYERS, Network, inputs_of

Shorts = NDArray[np.int16]

UNIT = 1 << 10
_WEIGHT_BITS = 12


class QuantisedNetwork(NamedTuple):
    """Each array has an entry for each role."""

    first: ThreeD[Shorts]
    dense: ThreeD[Shorts]
    """For each pair of units, their weights into the next layer, interleaved."""
    biases: ThreeD[NDArray[np.int32]]


def _fixed_point(values: NDArray[np.float32], one: int, kind: type[np.signedinteger]) -> NDArray[Any]:
    # Half of the range of a bias is left for the sum that starts from it.
    largest = min(np.iinfo(kind).max, 1 << 30)
    return aligned_copy(np.rint(values * np.float32(one)).clip(-largest, largest).astype(kind))


def quantise(network: Network) -> QuantisedNetwork:
    roles, units, _ = network.dense.shape
    paired = network.dense.reshape(roles, units // 2, 2, LANES).swapaxes(2, 3).reshape(roles, units // 2, -1)
    # Half a step more makes the shift that follows round to the nearest.
    biases = network.biases + np.float32(0.5 / UNIT)
    return QuantisedNetwork(
        _fixed_point(network.first, UNIT, np.int16),
        _fixed_point(paired, 1 << _WEIGHT_BITS, np.int16),
        _fixed_point(biases, UNIT << _WEIGHT_BITS, np.int32),
    )


@compiled
def _plus_changes(
    total: Lanes, first: Shorts, column: int, matrix: FeatureMatrix, old: int, new: int
) -> Lanes:
    for start in range(0, matrix.shape[1], LANES):
        changed = differences(matrix, (old, start), (new, start))
        while changed:
            slot = start + trailing_zeros(changed)
            total = add(total, load(first, (np.uint16(matrix[new, slot]), column)))
            if old != BLANK:
                total = subtract(total, load(first, (np.uint16(matrix[old, slot]), column)))
            changed &= changed - 1
    return total


@subroutine
def sum_base(first: Shorts, matrix: FeatureMatrix, base: Shorts) -> None:
    """The first layer for vector BASE, with one role's weights."""
    for column in range(0, first.shape[1], LANES):
        store(base, (column,), _plus_changes(load(first, (0, column)), first, column, matrix, BLANK, BASE))


@subroutine
def forward(
    network: QuantisedNetwork, role: int, matrix: FeatureMatrix, vector: int, base: Shorts, units: Shorts
) -> None:
    """Fill `units` for one vector, from the sums of `sum_base`. The last LANES of them are the outputs."""
    first, width = network.first[role], network.first.shape[2]
    for column in range(0, width, LANES):
        sums = _plus_changes(load(base, (column,)), first, column, matrix, BASE, vector)
        store(units, (column,), rectify(sums))
    for layer in range(DENSE_LAYERS):
        begin, end = inputs_of(layer, width)
        total = load(network.biases, (role, layer, 0))
        for start in range(begin, end, LANES):
            active = nonzero_pairs(load(units, (start,)))
            while active:
                pair = np.uint64(start // 2 + trailing_zeros(active))
                total = multiply_add_pairs(units, (pair + pair,), network.dense, (role, pair, 0), total)
                active &= active - 1
        outputs = narrow(total, _WEIGHT_BITS)
        store(units, (end,), outputs if layer == DENSE_LAYERS - 1 else rectify(outputs))
