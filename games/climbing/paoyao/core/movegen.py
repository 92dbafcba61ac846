"""Paoyao's move generator. Its runs and double runs are the family's straights and pair chains."""

from paiju.games.climbing.core import movegen
from paiju.games.climbing.core.cards import SUITED_RANKS, at_least, shift_down, whole_ranks
from paiju.games.climbing.core.movegen import add_bare, answer_starts, body_starts
from paiju.games.climbing.core.moves import (
    BOMB,
    NO_SHAPE,
    PAIR,
    PAIR_CHAIN,
    PASS_MOVE,
    SINGLE,
    STRAIGHT,
    kind_of,
    length_of,
    make_shape,
    rank_of,
)
from paiju.games.climbing.paoyao.core.bombs import BELOW_FOUR_ALIKE, add_bombs
from paiju.games.climbing.paoyao.core.rules import SHORTEST_RUN, PaoyaoRules
from paiju.games.kernel import MoveList, add_move
from paiju.games.runtime.jit import compiled, implements


@compiled
def usable(rules: PaoyaoRules, hand: int, kind: int) -> int:
    """The cards that can be in a play of that kind."""
    return hand if kind == SINGLE else hand & whole_ranks(SUITED_RANKS if kind == PAIR else rules.run_ranks)


@implements(movegen.list_plays, PaoyaoRules)
def list_plays(
    rules: PaoyaoRules, hand: int, wild: int, to_beat: int, thrifty: bool, moves: MoveList, count: int
) -> int:
    kind, length = kind_of(to_beat), length_of(to_beat)
    if to_beat == NO_SHAPE:
        count = _add_leads(rules, hand, moves, count)
    elif kind != BOMB:
        cards = usable(rules, hand, kind)
        count = add_bare(kind, length, answer_starts(cards, to_beat), moves, count)
        if kind == STRAIGHT:
            covers = answer_starts(cards, make_shape(PAIR_CHAIN, length, rank_of(to_beat)))
            count = add_bare(PAIR_CHAIN, length, covers, moves, count)
    count = add_bombs(rules, hand, BELOW_FOUR_ALIKE if kind == PAIR_CHAIN else to_beat, moves, count)
    return count if to_beat == NO_SHAPE else add_move(moves, count, PASS_MOVE)


@compiled
def _add_leads(rules: PaoyaoRules, hand: int, moves: MoveList, count: int) -> int:
    count = add_bare(SINGLE, 1, at_least(hand, 1), moves, count)
    count = add_bare(PAIR, 1, at_least(usable(rules, hand, PAIR), 2), moves, count)
    for kind in (STRAIGHT, PAIR_CHAIN):
        length = SHORTEST_RUN
        starts = body_starts(usable(rules, hand, kind), kind, length)
        while starts:
            count = add_bare(kind, length, starts, moves, count)
            starts &= shift_down(starts, 1)
            length += 1
    return count
