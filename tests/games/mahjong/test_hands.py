"""The hand solver, against the `mahjong` package and against the definition."""

import random
from unittest.mock import Mock

import numpy as np
import pytest
from mahjong.shanten import Shanten
from MahjongGB import MahjongFanCalculator

import paiju
from paiju import mahjong
from paiju.games.mahjong.text.tiles import write_tile
from paiju.games.runtime import lookup

from references import mahjong_shanten as mahjong_reference
from references.mahjong_shanten import seeded_hands
from references.mahjong_wins import as_arrays, oracle_arguments, seeded_wins

EVERY_SHAPE = ["seven_pairs", "thirteen_orphans", "knitted", "knitted_straight"]
EVERY_SIZE = (1, 2, 4, 5, 7, 8, 10, 10, 11, 11, 13, 13, 13, 14, 14, 14)


def sample_sizes(quick, slow):
    return pytest.mark.parametrize("count", [quick, pytest.param(slow, marks=pytest.mark.slow)])


@sample_sizes(5000, 100_000)
def test_standard_shanten_is_that_of_the_mahjong_package(count):
    hands = [hand for hand, _ in seeded_hands(count)]
    expected = [Shanten.calculate_shanten_for_regular_hand(hand) for hand in hands]
    assert len(hands) == count and set(expected) >= set(range(-1, 7))
    assert (
        sum(4 in hand for hand in hands) > count / 3
        and sum(sum(hand[9:]) == 0 for hand in hands) > count / 20
    )
    assert mahjong.shanten(np.array(hands)).tolist() == expected
    assert [mahjong.shanten(hand) for hand in hands] == expected


@sample_sizes(500, 20_000)
def test_every_shape_with_melds_and_wilds_is_as_the_definition_has_it(count):
    rng, wild_counts = random.Random(1), set()
    for hand, melded in seeded_hands(count, seed=1, sizes=EVERY_SIZE, with_melds=True):
        shapes = rng.choice([EVERY_SHAPE, ["distinct_pairs"], *([shape] for shape in EVERY_SHAPE)])
        fitting = [kind for kind in range(34) if not melded[kind] and (hand[kind] or rng.random() < 0.05)]
        wild = rng.choice(fitting) if fitting and rng.random() < 0.3 else None
        wild_counts.add(None if wild is None else hand[wild])
        found = mahjong.shanten(hand, melded, shapes=shapes, wild=None if wild is None else write_tile(wild))
        assert found == mahjong_reference.shanten(hand, melded, shapes, wild), (hand, melded, shapes, wild)
    assert wild_counts == {None, 0, 1, 2, 3, 4}


@sample_sizes(25, 500)
def test_effective_tiles_are_those_that_lower_the_shanten(count):
    hands, melded = zip(*seeded_hands(count, seed=2, sizes=(4, 7, 10, 13), with_melds=True), strict=True)
    found = mahjong.effective_tiles(np.array(hands), np.array(melded), shapes="mahjong-mcr")
    for hand, taken, flags in zip(hands, melded, found, strict=True):
        now = mahjong_reference.shanten(hand, taken, EVERY_SHAPE)
        assert flags.tolist() == [
            hand[kind] + taken[kind] < 4
            and mahjong_reference.shanten(
                [*hand[:kind], hand[kind] + 1, *hand[kind + 1 :]], taken, EVERY_SHAPE
            )
            < now
            for kind in range(34)
        ]


def test_the_worked_examples():
    assert mahjong.waits("1112345678999m") == [f"{rank}m" for rank in range(1, 10)]
    assert mahjong.shanten("123456789m1111p") == 1 and mahjong.waits("123456789m1111p") == []
    assert [
        mahjong.shanten("1111m2233p4455s6z", shapes=shapes) for shapes in ("standard", "seven_pairs")
    ] == [2, 0]
    assert [
        mahjong.shanten("147m258p369s1234z", shapes=game) for game in ("mahjong-wuhan", "mahjong-mcr")
    ] == [8, 0]
    assert mahjong.shanten("5m", "555m123p123p123p") == 1
    assert mahjong.is_complete("1111z2222z33z5555m", wild="5m") and not mahjong.is_complete(
        "1111z2222z33z5555m"
    )


def test_batched_fans_are_those_of_the_oracle():
    wins = seeded_wins(1000, seed=3)
    expected = [
        sum(points for points, _ in MahjongFanCalculator(*oracle_arguments(win))) - win.flowers
        for win in wins
    ]
    assert mahjong.total_fans(**as_arrays(wins)).tolist() == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mahjong.shanten("11111m23p"), "fifth 1m"),
        (lambda: mahjong.shanten([5] + [0] * 33), "from 0 to 4"),
        (lambda: mahjong.shanten([-1, 2] + [0] * 32), "from 0 to 4"),
        (lambda: mahjong.shanten([0.5] * 34), "whole numbers"),
        (lambda: mahjong.shanten([1] * 13), "34 counts"),
        (lambda: mahjong.shanten([1] * 34), "at most 14"),
        (lambda: mahjong.shanten(np.array([[1] + [0] * 33, [3] + [0] * 33])), "hand 1 must"),
        (lambda: mahjong.shanten("11m", "111m"), "at most four"),
        (lambda: mahjong.shanten("11m", shapes="pairs"), "Choose from"),
        (lambda: mahjong.waits("11m"), "Discard one"),
        (lambda: mahjong.total_fans([mahjong.counts("1111m234567p789s")], [0]), "fifth copy"),
        (lambda: mahjong.total_fans([mahjong.counts("1m234567p789s")], [0], [[[1, 7]]]), "14 tiles"),
        (lambda: mahjong.total_fans([mahjong.counts("1m")], [0, 1]), "one entry for each"),
    ],
)
def test_what_is_no_hand_is_refused(call, message):
    with pytest.raises(paiju.InputError, match=message):
        call()


def squares():
    return {"all": np.arange(900) ** 2}


def test_tables_are_built_once_and_again_if_their_file_is_damaged(tmp_path, monkeypatch):
    folder = tmp_path / "code"
    monkeypatch.setattr(lookup.store, "user_folder", lambda: folder)
    monkeypatch.setattr(lookup.store, "save", save := Mock(wraps=lookup.store.save))

    def load():
        return lookup.cached_arrays("squares", squares)["all"]

    assert load()[30] == load()[30] == 900 and save.call_count == 1
    (path,) = folder.glob("squares-*")
    whole = path.read_bytes()
    for damaged in (b"", whole[:-200], whole[:3000] + b"x" + whole[3001:]):
        path.write_bytes(damaged)
        assert np.array_equal(load(), np.arange(900) ** 2)
    assert save.call_count == 4
