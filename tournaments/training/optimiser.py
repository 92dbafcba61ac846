"""Adam with weight decay, as one compiled pass over the weights; and the weights that it starts from."""

import math

import numpy as np

from paiju.games.runtime.jit import entry_point
from paiju.games.runtime.lanes import LANES, Floats
from paiju.heuristics.learned.features import OBJECTIVE
from paiju.heuristics.learned.network import Network

_MOMENTUM, _MEMORY = np.float32(0.9), np.float32(0.998)
_NEW_SLOPE, _NEW_SQUARE = 1 - _MOMENTUM, 1 - _MEMORY
# Against sums over a batch. The first holds back rare features, and the second keeps denormals away.
_FLOOR, _TINY = np.float32(0.01), np.float32(1e-15)
WARM_UP_STEPS = round(1 / _NEW_SQUARE)
"""The rate rises over this many steps, while the means are still short of their true size."""


def random_network(sizes: list[tuple[int, ...]], seed: int) -> Network:
    """Rows of features start at zero, so that those that never occur take no room in the file."""
    random = np.random.default_rng(seed)
    network = Network(*(np.zeros(shape, np.float32) for shape in sizes))
    width = network.first.shape[2]
    network.first[0, OBJECTIVE.row] = np.abs(random.normal(0, 0.1, width))
    network.dense[0, :width] = random.normal(0, math.sqrt(2 / width), (width, LANES))
    network.dense[0, width : width + LANES] = random.normal(0, math.sqrt(2 / LANES), (LANES, LANES))
    return network


@entry_point
def step(
    weights: Floats, gradient: Floats, slopes: Floats, squares: Floats, rate: float, decay: float
) -> None:
    """Move the weights, and clear the gradient."""
    pace, kept = np.float32(rate), np.float32(1 - rate * decay)
    for index in range(len(weights)):
        slope = gradient[index] + _TINY
        slopes[index] = _MOMENTUM * slopes[index] + _NEW_SLOPE * slope
        squares[index] = _MEMORY * squares[index] + _NEW_SQUARE * slope * slope
        weights[index] = kept * weights[index] - pace * slopes[index] / (np.sqrt(squares[index]) + _FLOOR)
        gradient[index] = 0


@entry_point
def gather(gradient: Floats, other: Floats) -> None:
    """Add another gradient to the first, and clear it."""
    for index in range(len(gradient)):
        gradient[index] += other[index]
        other[index] = 0
