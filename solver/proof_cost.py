"""The proof cost network: who is likely to win, and how many nodes each verdict would take to prove.

It chooses where the solver looks, so it changes the work and never the answer. A family that has one
implements the functions here, and lists it in `PROOF_COST`, by the class of the rules.
"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from paiju.games.game import Game
from paiju.games.kernel import AnyRules, State
from paiju.games.runtime.compiler.routines import family_module
from paiju.games.runtime.jit import compiled, game_function
from paiju.games.runtime.lanes import LANES, aligned_zeros
from paiju.games.runtime.rng import Stream
from paiju.heuristics.learned import features
from paiju.heuristics.learned.features import BASE, BLANK, FeatureMatrix, FeatureVector, Layout
from paiju.heuristics.learned.network import Network, shapes, unit_count
from paiju.heuristics.learned.quantised import UNIT, QuantisedNetwork, Shorts, forward, quantise, sum_base
from paiju.heuristics.learned.weights import pack, save_archive, unpack

ODDS, COST = range(2)
"""The outputs: the log of the odds of YES; and at COST + answer, the log of the nodes, in LOG_UNITs."""
LOG_UNIT = 3.0

_NAME = "proof_cost"


@dataclass(frozen=True, eq=False)
class Model:
    layout: Layout
    path: Path
    tables: Sequence[Mapping[str, Any]]
    """The fields of open positions, which training takes in turn and deals anew."""


class Estimator(NamedTuple):
    network: QuantisedNetwork
    matrix: FeatureMatrix
    base: Shorts
    units: Shorts


@game_function
def is_large(rules: AnyRules, state: State) -> bool:
    """Whether so much is left to search that the network pays."""
    raise NotImplementedError


@game_function
def describe(rules: AnyRules, state: State, vector: FeatureVector) -> None:
    raise NotImplementedError


@game_function
def deal_example(rules: AnyRules, state: State, stream: Stream) -> None:
    """Give the seats of an open position new cards, to train on."""
    raise NotImplementedError


def model_of(game: Game) -> Model | None:
    models: Mapping[type, Model] = getattr(family_module("solver", type(game.rules)), "PROOF_COST", {})
    return models.get(type(game.rules))


def save_network(model: Model, network: Network) -> None:
    save_archive(model.path, {"layout": np.array(model.layout.digest), **pack(_NAME, network)})


def load_network(model: Model) -> Network:
    with np.load(model.path, allow_pickle=False) as arrays:
        assert arrays["layout"] == model.layout.digest, f"{model.path.name} must be trained again"
        sizes = shapes(1, model.layout.rows, arrays[f"{_NAME}_first"].shape[-1])
        network = Network(*(aligned_zeros(*size) for size in sizes))
        unpack(_NAME, network, arrays)
    return network


@functools.cache
def _quantised(model: Model) -> QuantisedNetwork:
    return quantise(load_network(model))


def new_estimator(model: Model) -> Estimator:
    network = _quantised(model)
    width = network.first.shape[2]
    base, units = (aligned_zeros(size, dtype=np.int16) for size in (width, unit_count(width)))
    return Estimator(network, features.new_feature_matrix(model.layout, 0), base, units)


@compiled
def write_features(rules: AnyRules, state: State, matrix: FeatureMatrix) -> None:
    features.copy_vector(matrix, BLANK, BASE)
    features.mark(matrix[BASE], features.OBJECTIVE, features.FOR_WIN)
    describe(rules, state, matrix[BASE])


@compiled
def estimate(rules: AnyRules, estimator: Estimator, state: State) -> tuple[float, float, float]:
    """The log of the odds of YES, and the logs of the nodes that NO and YES would take."""
    write_features(rules, state, estimator.matrix)
    sum_base(estimator.network.first[0], estimator.matrix, estimator.base)
    forward(estimator.network, 0, estimator.matrix, BASE, estimator.base, estimator.units)
    last = estimator.units[len(estimator.units) - LANES :]
    return last[ODDS] / UNIT, last[COST] * (LOG_UNIT / UNIT), last[COST + 1] * (LOG_UNIT / UNIT)
