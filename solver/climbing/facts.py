"""The facts about a play or a pass by which Paoyao and Dou Dizhu's variants order their moves."""

from typing import NamedTuple

from paiju.games.climbing.core.cards import exactly, highest_rank, over, run, size, without_ranks
from paiju.games.climbing.core.moves import (
    PAIR,
    SINGLE,
    TRIPLE_PAIR,
    WIDTH,
    is_bomb,
    kind_of,
    length_of,
    rank_of,
)
from paiju.games.climbing.core.state import COUNT, HAND, LAST_BY, LAST_CARDS, LAST_SHAPE, TURN, WILD
from paiju.games.climbing.core.tricks import own_hand, steps_to
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled
from paiju.solver.climbing.answers import answers_to, rivals_answers
from paiju.solver.climbing.races import Strength
from paiju.solver.climbing.ranks import below_top


class Table(NamedTuple):
    """What all the moves of a turn share. The rival and the teammate are those nearest to going out."""

    role: int
    rivals: Strength
    rival: int
    rival_distance: int
    mate: int
    """The mover itself, if it has no teammate."""
    mate_distance: int


class Play(NamedTuple):
    cards: int
    rank: int
    kicker_rank: int
    is_single: int
    is_pair: int
    is_bomb: int
    is_winner: int
    is_winner_when_near: int
    answers: int
    wins_back: int
    wins_back_when_near: int
    rival_sheds: int
    rival_goes_out: int
    rival_is_shut_out: int
    mate_sheds: int
    mate_takes: int
    mate_goes_out: int
    mate_is_shut_out: int


class Pass(NamedTuple):
    passes: int
    rank: int
    is_on_single: int
    is_last_to_pass: int
    rival_distance: int
    mate_distance: int
    is_on_best_hand: int
    rival_is_next: int
    rival_answers: int
    rival_sheds: int
    mate_sheds: int
    mate_takes: int
    mate_goes_out: int


@compiled
def _rivals_answers(rules: AnyRules, state: State, table: Table, shape: int) -> int:
    if length_of(shape) == 1 and kind_of(shape) <= TRIPLE_PAIR:
        rivals = table.rivals
        ranks = (
            rivals.singles
            if kind_of(shape) == SINGLE
            else rivals.pairs
            if kind_of(shape) == PAIR
            else rivals.triples
        )
        return over(ranks, rank_of(shape))
    return rivals_answers(rules, state, state[TURN], shape)


@compiled
def play_facts(rules: AnyRules, state: State, table: Table, move: Move, is_near: int) -> Play:
    (cards, shape), wild = move, state[WILD]
    kind, count, width = kind_of(shape), size(cards), WIDTH[kind_of(shape)]
    rival, mate = state[HAND + table.rival], state[HAND + table.mate] * (table.mate != state[TURN])
    answers = _rivals_answers(rules, state, table, shape)
    by_rival, by_mate = answers_to(rules, rival, wild, shape), answers_to(rules, mate, wild, shape)
    own = answers_to(rules, own_hand(state) - cards, wild, shape)
    is_winner = table.rivals.top_bomb <= shape if is_bomb(shape) else answers == 0
    wins_back = answers != 0 and highest_rank(own) > highest_rank(answers)
    return Play(
        count,
        rank_of(shape),
        highest_rank(without_ranks(cards, run(rank_of(shape), length_of(shape)))),
        int(kind == SINGLE),
        int(kind == PAIR),
        int(is_bomb(shape)),
        int(is_winner),
        is_winner * is_near,
        count_bits(answers),
        int(wins_back),
        wins_back * is_near,
        int(below_top(by_rival & exactly(rival, width), by_rival) != 0),
        int(by_rival != 0 and state[COUNT + table.rival] == count),
        int(by_rival == 0),
        int(below_top(by_mate & exactly(mate, width), answers) != 0),
        int(by_mate != 0 and highest_rank(by_mate) >= highest_rank(answers)),
        int(by_mate != 0 and state[COUNT + table.mate] == count),
        int(by_mate == 0),
    )


@compiled
def pass_facts(rules: AnyRules, state: State, table: Table) -> Pass:
    shape, seat, wild = state[LAST_SHAPE], state[TURN], state[WILD]
    left, width = steps_to(rules, seat, state[LAST_BY]), WIDTH[kind_of(shape)]
    rival = state[HAND + table.rival] * (steps_to(rules, seat, table.rival) < left)
    mate = state[HAND + table.mate] * (0 < steps_to(rules, seat, table.mate) < left)
    by_rival, by_mate = answers_to(rules, rival, wild, shape), answers_to(rules, mate, wild, shape)
    answers = _rivals_answers(rules, state, table, shape)
    return Pass(
        1,
        rank_of(shape),
        int(kind_of(shape) == SINGLE),
        int(left == 1),
        table.rival_distance,
        table.mate_distance,
        int(state[LAST_BY] == (table.rival if table.mate == seat else table.mate)),
        int(steps_to(rules, seat, table.rival) == 1),
        int(by_rival != 0),
        int(below_top(by_rival & exactly(rival, width), by_rival) != 0),
        int(below_top(by_mate & exactly(mate, width), answers) != 0),
        int(by_mate != 0 and highest_rank(by_mate) >= highest_rank(answers)),
        int(by_mate != 0 and size(mate) == size(state[LAST_CARDS])),
    )
