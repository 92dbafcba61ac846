"""An evaluator's weights: as one array, and as a file.

The file is a NumPy archive. `about` is JSON text, with the format's version. Each first layer is kept as
bytes with a scale for each row, and the rest as 16-bit floats.
"""

import functools
import hashlib
import io
import json
import math
import tokenize
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from paiju.games.errors import InputError, quote
from paiju.games.game import Game
from paiju.games.runtime.lanes import LANES, Floats, aligned_zeros
from paiju.games.text.files import check_format, format_marks, read_bytes, write_whole
from paiju.games.text.messages import _, term
from paiju.games.text.values import MAX_DEAL
from paiju.heuristics.learned.evaluator import Evaluator
from paiju.heuristics.learned.features import FeatureSet
from paiju.heuristics.learned.network import Network, as_network, shapes
from paiju.heuristics.learned.quantised import quantise
from paiju.heuristics.policies import Profile, profile_of

FORMAT, VERSION = "paiju-weights", 1
MAX_WIDTH = 1024
MAX_BYTES = 64_000_000
MAX_WEIGHT = float(np.finfo(np.float16).max)
"""No file holds a larger one, and much larger ones would overflow the networks."""
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    RuntimeError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    EOFError,
    ArithmeticError,
    MemoryError,
    SyntaxError,
    tokenize.TokenError,
)
"""What reading a damaged archive can raise."""

_LARGEST_BYTE = np.iinfo(np.int8).max
_KEPT_FILES = 8


class Networks(NamedTuple):
    """An evaluator in floating point, as training has it."""

    player: Network
    critic: Network


@dataclass(frozen=True, eq=False)
class Weights:
    flat: Floats
    networks: Networks
    """Views of `flat`."""
    fingerprint: str
    games: int
    """Those that it was trained on."""

    @property
    def width(self) -> int:
        return int(self.networks.player.first.shape[2])

    @functools.cached_property
    def evaluator(self) -> Evaluator:
        return Evaluator(*map(quantise, self.networks))


def _shapes(feature_set: FeatureSet, width: int) -> list[list[tuple[int, ...]]]:
    return [
        shapes(feature_set.roles, rows, width)
        for rows in (feature_set.layout.view_rows, feature_set.layout.rows)
    ]


def weight_count(feature_set: FeatureSet, width: int) -> int:
    return sum(math.prod(shape) for network in _shapes(feature_set, width) for shape in network)


def as_networks(feature_set: FeatureSet, width: int, flat: Floats) -> Networks:
    """The networks as views of `weight_count` numbers."""
    player, critic = _shapes(feature_set, width)
    return Networks(as_network(player, flat), as_network(critic, flat[sum(map(math.prod, player)) :]))


@functools.cache
def blank_evaluator(feature_set: FeatureSet) -> Evaluator:
    """For a search that consults none."""
    return Evaluator(
        *map(quantise, as_networks(feature_set, LANES, aligned_zeros(weight_count(feature_set, LANES))))
    )


def shipped_path(game: Game) -> Path | None:
    path = Path(__file__).with_name(f"{game.spec.name}.npz")
    return path if path.exists() else None


def save_weights(path: Path, game: Game, networks: Networks, notes: Mapping[str, Any]) -> None:
    layout, width = profile_of(game).feature_set.layout, networks.player.first.shape[2]
    about = {**format_marks(FORMAT, VERSION), "game": game.spec.name, "layout": layout.digest, "width": width}
    arrays: dict[str, Any] = {"about": np.array(json.dumps(about | dict(notes)))}
    for name, network in networks._asdict().items():
        arrays |= pack(name, network)
    save_archive(path, arrays)


def pack(name: str, network: Network) -> dict[str, Any]:
    """The arrays that a file holds of a network."""
    scales = np.abs(network.first).max(axis=-1, keepdims=True) / _LARGEST_BYTE
    return {
        f"{name}_first": np.rint(network.first / np.where(scales > 0, scales, 1)).astype(np.int8),
        f"{name}_scales": scales,
        f"{name}_dense": network.dense.astype(np.float16),
        f"{name}_biases": network.biases.astype(np.float16),
    }


def unpack(name: str, network: Network, arrays: Mapping[str, Any]) -> None:
    first = arrays[f"{name}_first"] * arrays[f"{name}_scales"]
    for array, values in zip(
        network, (first, arrays[f"{name}_dense"], arrays[f"{name}_biases"]), strict=True
    ):
        if values.shape != array.shape or not (np.abs(values) <= MAX_WEIGHT).all():
            raise ValueError
        array[:] = values


def save_archive(path: Path, arrays: Mapping[str, Any]) -> None:
    data = io.BytesIO()
    np.savez_compressed(data, **arrays)
    write_whole(path, data.getvalue())


def load_weights(game: Game, path: Path) -> Weights:
    """A file is read again only once it has changed."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        read_bytes(path)
        raise
    return _load(game.spec.name, profile_of(game), path, (status.st_mtime_ns, status.st_size))


@functools.lru_cache(_KEPT_FILES)
def _load(name: str, profile: Profile, path: Path, stamp: tuple[int, int]) -> Weights:
    data, feature_set = read_bytes(path, MAX_BYTES), profile.feature_set
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise InputError(
                    _("unpacked, it is larger than the limit of {limit:,} bytes.", limit=MAX_BYTES)
                )
        with (
            np.load(io.BytesIO(data), allow_pickle=False) as arrays,
            np.errstate(over="raise", invalid="raise"),
        ):
            about = json.loads(str(arrays["about"]))
            _check(about, name, profile)
            flat = aligned_zeros(weight_count(feature_set, about["width"]))
            networks = as_networks(feature_set, about["width"], flat)
            for part, network in networks._asdict().items():
                unpack(part, network, arrays)
        return Weights(flat, networks, hashlib.sha256(flat.data).hexdigest()[:16], int(about["games"]))
    except InputError as error:
        raise error.at(str(path)) from None
    except DAMAGE:
        raise InputError(
            _(
                "{path} is not a whole file of weights. Give the weights.npz that paiju train wrote.",
                path=path,
            )
        ) from None


def _check(about: Mapping[str, Any], name: str, profile: Profile) -> None:
    check_format(about, FORMAT, VERSION)
    if about["game"] not in (name, profile.parent or name):
        raise InputError(
            _(
                "these weights are for the game {other}, not for {game}.",
                other=quote(about["game"]),
                game=term(name),
            )
        )
    if about["layout"] != profile.feature_set.layout.digest:
        raise InputError(_("these weights are for other features. Upgrade paiju, or train them again."))
    if about["width"] not in range(LANES, MAX_WIDTH + 1, LANES) or not 0 <= about["games"] <= MAX_DEAL:
        raise ValueError
