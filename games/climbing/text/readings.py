"""The moves that some cards make, and what their wild cards stand for."""

import functools
import itertools
from collections.abc import Sequence

from paiju.games import kernel
from paiju.games.climbing.core.cards import COPIES, TWO, card, exactly, minus, size, wilds_in
from paiju.games.climbing.core.movegen import list_plays
from paiju.games.climbing.core.moves import (
    KICKER_WIDTH,
    NO_SHAPE,
    SOFT,
    body_of,
    hard_bomb,
    is_bomb,
    kind_of,
    length_of,
    rank_of,
)
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.errors import InputError
from paiju.games.kernel import Move, MoveList
from paiju.games.text.messages import _

MOST_PLAYS = 200_000
_USUAL_CAPACITY = 1024


def _listed(rules: ClimbingRules, hand: int, to_beat: int, wild: int, thrifty: bool) -> MoveList:
    moves = kernel.new_move_list(_USUAL_CAPACITY)
    while (count := list_plays(rules, hand, wild, to_beat, thrifty, moves, 0)) > len(moves):
        if count > MOST_PLAYS:
            raise InputError(
                _(
                    "the hand has {count:,} plays, and the limit is {limit:,}. Give fewer cards.",
                    count=count,
                    limit=MOST_PLAYS,
                )
            )
        moves = kernel.new_move_list(count)
    return moves[:count]


def plays_of(
    rules: ClimbingRules, hand: int, to_beat: int = NO_SHAPE, wild: int = 0, thrifty: bool = False
) -> list[Move]:
    """All moves of a hand, which may be larger than a game deals."""
    return kernel.as_moves(_listed(rules, hand, to_beat, wild, thrifty))


@functools.lru_cache(maxsize=4096)
def readings_of(rules: ClimbingRules, cards: int, to_beat: int = NO_SHAPE, wild: int = 0) -> Sequence[Move]:
    """The ways to play exactly these cards, the usual one first."""
    if not 0 < size(cards) <= rules.most_cards:
        return []
    listed = _listed(rules, cards, to_beat, wild, True)
    found = kernel.as_moves(listed[listed[:, 0] == cards])
    if len(found) < 2:
        return found
    as_they_are = readings_of(rules, cards) if wilds_in(cards, wild) else found

    def usualness(move: Move) -> tuple[int, ...]:
        is_needless_bomb = to_beat != NO_SHAPE and is_bomb(move[1]) and length_of(move[1]) == SOFT
        return not is_needless_bomb, size(body_in(move)), move in as_they_are, rank_of(move[1])

    return sorted(found, key=usualness, reverse=True)


def body_in(move: Move) -> int:
    """What the play stands for, without its kickers."""
    cards, shape = move
    if not is_bomb(shape):
        return int(body_of(shape))
    return card(rank_of(shape)) * COPIES if length_of(shape) == SOFT else cards


def is_same_play(shape: int, other: int) -> bool:
    """Whether two shapes are equal but for a bomb's tier, which only its real cards tell."""
    return shape == other or (
        is_bomb(shape) and (kind_of(shape), rank_of(shape)) == (kind_of(other), rank_of(other))
    )


def meaning_of(rules: ClimbingRules, move: Move, wild: int) -> Move:
    """The play without wilds that a move stands for. Wild kickers are of their own rank where they may be."""
    (cards, shape), body = move, body_in(move)
    if not wilds_in(cards, wild):
        return move
    if is_bomb(shape):
        return hard_bomb(COPIES, rank_of(shape))
    kickers, width = minus(cards - wilds_in(cards, wild), body), int(KICKER_WIDTH[kind_of(shape)])
    if not width:
        return body, shape
    known = body + kickers + (exactly(kickers, 1) + exactly(kickers, 3) if width == 2 else 0)
    ranks = dict.fromkeys((wild, *map(card, range(TWO + 1))))
    choices = itertools.combinations_with_replacement(ranks, (size(cards) - size(known)) // width)
    meanings = ((known + sum(chosen) * width, shape) for chosen in choices)
    return next(meant for meant in meanings if meant in readings_of(rules, meant[0]))
