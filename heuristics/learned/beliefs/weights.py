"""The network of a game's beliefs, as a file in this folder. It is stored as the evaluator's networks are."""

import functools
from pathlib import Path

import numpy as np

from paiju.games.game import Game
from paiju.games.runtime.lanes import LANES, aligned_zeros
from paiju.heuristics.learned.features import Layout
from paiju.heuristics.learned.network import Network, shapes
from paiju.heuristics.learned.weights import pack, save_archive, unpack
from paiju.heuristics.policies import profile_of

_NAME = "beliefs"


def shipped_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.npz")


def blank_network(layout: Layout, width: int = LANES) -> Network:
    """Its beliefs are those of a fair deal."""
    return Network(*(aligned_zeros(*shape) for shape in shapes(1, layout.rows, width)))


def save_beliefs(path: Path, game: Game, network: Network, games: int) -> None:
    layout = profile_of(game).feature_set.beliefs
    save_archive(path, {"layout": np.array(layout.digest), "games": np.array(games), **pack(_NAME, network)})


def shipped_beliefs(game: Game) -> Network | None:
    return _load(game.spec.name, profile_of(game).feature_set.beliefs)


@functools.cache
def _load(name: str, layout: Layout) -> Network | None:
    if not shipped_path(name).exists():
        return None
    with np.load(shipped_path(name), allow_pickle=False) as arrays:
        assert arrays["layout"] == layout.digest, f"the beliefs of {name} must be trained again"
        network = blank_network(layout, arrays[f"{_NAME}_first"].shape[-1])
        unpack(_NAME, network, arrays)
    return network
