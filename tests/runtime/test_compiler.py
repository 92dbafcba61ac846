"""Compiled functions against the same functions run by Python."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numba
import numpy as np
import pytest

from paiju.games.runtime.cache import build, loader, store
from paiju.games.runtime.compiler import backend
from paiju.games.runtime.jit import compiled, entry_point, on_demand, subroutine


@pytest.fixture(autouse=True)
def nothing_cached(monkeypatch):
    monkeypatch.setattr(store, "load", lambda name: None)
    monkeypatch.setattr(store, "save", lambda name, content: None)


def shuffle_about(cube, i, j, k):
    plane = cube[i]
    row = plane[j]
    row[k] += cube[i, j][k - 1] + len(plane) * len(row)
    cube[0, -1, k] = min(i, j) - max(j, k) + int(i)
    for item in cube[j, i][1:]:
        plane[0, 0] ^= item
    return cube[i, j, k], plane.size, row.strides[0], plane.shape


@pytest.mark.parametrize("dtype", [np.int16, np.int64])
def test_indexing_agrees_with_numpy(dtype):
    rng, fast = random.Random(0), entry_point(shuffle_about)
    ours = np.arange(3 * 3 * 5, dtype=dtype).reshape(3, 3, 5)
    theirs = ours.copy()
    for _ in range(100):
        places = rng.randrange(-3, 3), rng.randrange(-3, 3), rng.randrange(-4, 5)
        assert fast(ours, *places) == shuffle_about(theirs, *places)
        assert (ours == theirs).all()


def test_an_array_with_gaps_is_indexed_by_its_strides():
    def pick(table, i, j):
        return table[i, j] + table[i][j]

    table = np.arange(48).reshape(6, 8)[::2, 1::3]
    assert [entry_point(pick)(each, 1, -1) for each in (table, table.T.copy().T)] == [2 * table[1, -1]] * 2


@pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="Bounds are checked only with NUMBA_BOUNDSCHECK=1.")
@pytest.mark.parametrize("places", [(3, 0, 0), (0, -4, 0), (0, 0, 5)])
def test_an_index_out_of_bounds_raises(places):
    with pytest.raises(IndexError):
        entry_point(shuffle_about)(np.zeros((3, 3, 5), np.int64), *places)


class Inner(NamedTuple):
    flag: bool
    counts: np.ndarray


class Outer(NamedTuple):
    weight: float
    inner: Inner
    pair: tuple[int, int]


@subroutine
def count_in(inner: Inner, index: int) -> int:
    inner.counts[index] += inner.flag
    return inner.counts[index]


def weigh(outer, index):
    return outer.weight * count_in(outer.inner, index) + outer.pair[index] + outer.inner.counts[index]


def test_nested_tuples_are_read_by_reference():
    def outer():
        return Outer(0.5, Inner(True, np.array([3, 8])), (10, 20))

    assert entry_point(weigh)(outer(), 1) == weigh(outer(), 1) == 33.5


@subroutine
def is_even(number: int) -> bool:
    return number == 0 or is_odd(number - 1)


@on_demand
def is_odd(number: int) -> bool:
    return number != 0 and is_even(number - 1)


def test_subroutines_recurse_and_threads_share_their_compiling():
    fast = entry_point(is_even)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fast, range(40))) == [number % 2 == 0 for number in range(40)]


@on_demand
def refuse(number: int) -> int:
    if number < 0:
        raise ValueError("below zero")
    return number


@compiled
def pass_on(number):
    return refuse(number) + 1


def test_errors_come_through_subroutines_and_through_compiling_them(monkeypatch):
    def interrupted(unit):
        raise KeyboardInterrupt

    fast = entry_point(pass_on)
    with monkeypatch.context() as patch:
        patch.setattr(loader, "address_of", interrupted)
        with pytest.raises(KeyboardInterrupt):
            fast(1)
    assert fast(1) == 2
    with pytest.raises(ValueError, match="below zero"):
        fast(-1)


@subroutine
def halve(number: int) -> int:
    return number / 2


def test_a_wrong_return_annotation_is_refused_every_time():
    for _ in range(2):
        with pytest.raises(TypeError, match="returns float64, but its annotation says int64"):
            entry_point(halve)(3)


@subroutine
def triple(number: int) -> int:
    return 3 * number


@pytest.mark.parametrize("missing", [(sys, "executable"), (backend, "__file__")])
def test_compiling_goes_on_if_a_worker_cannot_start_or_dies(missing, monkeypatch, tmp_path):
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    monkeypatch.setattr(build, "_registry", build._Registry())
    monkeypatch.setattr(*missing, str(tmp_path / "missing"))
    assert entry_point(triple)(2) == 6
    assert len(build._registry.built) == 2 and not build._registry.under_way
