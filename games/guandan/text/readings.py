"""The plays that some cards make, and their names: `TYPE:RANK`, where a run has its lowest rank."""

import functools
from collections import Counter

from paiju.games import kernel
from paiju.games.climbing.core.cards import lowest_rank
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.guandan.core import shapes
from paiju.games.guandan.core.cards import (
    RANK_LETTERS,
    as_hand,
    rank_of_place,
    rank_of_strength,
)
from paiju.games.guandan.core.playable import playable
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import (
    FLUSH,
    FOUR_JOKERS,
    FULL_HOUSE,
    KINDS,
    SINGLE,
    cards_of,
    is_run,
    kind_of,
    make_move,
    make_shape,
    rank_of,
    shape_of,
    size_of,
)
from paiju.games.guandan.core.ways import count_ways
from paiju.games.guandan.text.cards import names_in, wild_name
from paiju.games.kernel import Move, MoveList
from paiju.games.runtime.jit import entry_point
from paiju.games.text.messages import Message, spelt
from paiju.games.two_decks.cards import Cards, size

KIND_WORDS = {
    SINGLE: ("单张",),
    shapes.PAIR: ("对子",),
    shapes.TRIO: ("三同张", "三不带"),
    FULL_HOUSE: ("三带二", "三带对", "三带两", "三带一对", "葫芦", "夯"),
    shapes.STRAIGHT: ("顺子", "杂顺", "单顺"),
    shapes.TUBE: ("三连对", "木板", "连对", "姊妹对"),
    shapes.PLATE: ("钢板", "三同连张", "二连三", "飞机"),
    shapes.BOMB4: ("炸弹", "炸"),
    FLUSH: ("同花顺",),
    FOUR_JOKERS: ("四大天王", "天王炸", "四个王", "四王炸", "四王", "王炸"),
}
"""The usual Chinese word comes first. BOMB4 stands for a bomb of any size."""
_MOST_READINGS = 32


def spoken_kind(shape: int) -> int:
    return kind_of(shape) if kind_of(shape) in KIND_WORDS else shapes.BOMB4


@entry_point
def _list_readings(rules: GuandanRules, first: int, second: int, level: int, moves: MoveList) -> int:
    """A play as large as the cards takes them all."""
    cards, count = (first, second), 0
    hand = as_hand(cards, level)
    for kind in range(SINGLE, FOUR_JOKERS + 1):
        ranks = playable(rules, hand, kind, NO_SHAPE) if size_of(kind) == size(cards) else 0
        while ranks:
            shape, ranks = make_shape(kind, lowest_rank(ranks)), ranks & (ranks - 1)
            if count_ways(rules, hand, shape):
                count = kernel.add_move(moves, count, make_move(cards, shape))
    return count


@functools.lru_cache(maxsize=4096)
def readings_of(rules: GuandanRules, cards: Cards, level: int) -> tuple[Move, ...]:
    """Every legal way to lead exactly these cards, the strongest first."""
    moves = kernel.new_move_list(_MOST_READINGS)
    return tuple(reversed(kernel.as_moves(moves[: _list_readings(rules, *cards, level, moves)])))


def body_ranks(shape: int, level: int) -> list[str]:
    """The letter of each card that a play stands for, without the pair of a full house."""
    kind, start = KINDS[kind_of(shape)], rank_of(shape)
    steps = range(start, start + kind.length)
    ranks = [
        rank_of_place(step) if is_run(kind_of(shape)) else rank_of_strength(step, level) for step in steps
    ]
    return [RANK_LETTERS[rank] for rank in ranks for _copy in range(kind.width)]


def kind_said(shape: int) -> Message:
    name = KINDS[kind_of(shape)].name.rstrip("0123456789").replace("_", " ")
    return spelt("four jokers" if kind_of(shape) == FOUR_JOKERS else name, KIND_WORDS[spoken_kind(shape)][0])


def write_reading(shape: int, level: int) -> str:
    name = KINDS[kind_of(shape)].name
    return name if kind_of(shape) == FOUR_JOKERS else f"{name}:{body_ranks(shape, level)[0]}"


def in_places(move: Move, level: int) -> list[tuple[str, str]]:
    """Each card with the rank that it stands for: a run from its low end, and a trio before its pair."""
    wild, ranks = wild_name(level), body_ranks(shape_of(move), level)
    naturals = [name for name in names_in(cards_of(move)) if name != wild]
    if kind_of(shape_of(move)) == FULL_HOUSE:
        others = (
            rank for rank in (*(name[0] for name in naturals), wild[0], *RANK_LETTERS) if rank != ranks[0]
        )
        ranks += [next(others)] * KINDS[FULL_HOUSE].kickers
    by_rank = {rank: iter([name for name in naturals if name[0] == rank]) for rank in Counter(ranks)}
    return [(next(by_rank[rank], wild), rank) for rank in ranks]


def stands_for(move: Move, level: int) -> list[str]:
    """The cards, with another in place of each wild that is not played as itself."""
    places, wild = in_places(move, level), wild_name(level)
    suits = {name[1:] for name, _rank in places if name != wild}
    if kind_of(shape_of(move)) != FLUSH:
        # So that a plain straight does not pass for a flush.
        suits = {"S" if suits == {wild[1]} else wild[1]}
    suit = suits.pop()
    return [rank + suit if name == wild else name for name, rank in places]
