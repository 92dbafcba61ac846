"""The facts about a play or a pass by which Paoyao and Dou Dizhu's variants order their moves."""

from typing import NamedTuple

from paiju.games.climbing.core.cards import exactly, size
from paiju.games.climbing.core.movegen import answer_starts
from paiju.games.climbing.core.moves import (
    SINGLE,
    WIDTH,
    is_bomb,
    kind_of,
    rank_of,
)
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_SHAPE, TURN
from paiju.games.climbing.core.tricks import own_hand, steps_to
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled
from paiju.solver.climbing.outlook import Outlook
from paiju.solver.climbing.races import Strength
from paiju.solver.climbing.ranks import above_top, below_top


class Table(NamedTuple):
    """What all the moves of a turn share. The rival and the teammate are those nearest to going out."""

    role: int
    rivals: Strength
    rival: int
    rival_distance: int
    mate: int
    """The mover itself, if it has no teammate."""
    mate_distance: int
    mates_cards: int


class Play(NamedTuple):
    cards: int
    rank: int
    is_single: int
    is_winner: int
    is_winner_when_near: int
    answers: int
    """At how many ranks the rivals can answer."""
    wins_back: int
    rival_is_shut_out: int
    mate_is_shut_out: int
    mate_sheds: int
    """Whether the teammate can get rid of a loser on it."""
    mate_takes: int
    """Whether the teammate can answer with a winner."""


class Pass(NamedTuple):
    passes: int
    rank: int
    is_on_single: int
    is_last_to_pass: int
    rival_distance: int
    mate_distance: int
    is_on_nearest_hand: int
    rival_answers: int
    rival_sheds: int
    mate_sheds: int
    mate_takes: int


@compiled
def cards_of(side: Strength) -> int:
    """Of each rank, the most that one hand of a side can play, up to three."""
    return side.singles + side.pairs + side.triples


@compiled
def _rough_answers(hand: int, shape: int) -> int:
    """Without wilds, and as if every rank could be in a chain."""
    return 0 if is_bomb(shape) else answer_starts(hand, shape)


@compiled
def play_facts(state: State, table: Table, move: Move, outlook: Outlook) -> Play:
    (cards, shape), kind = move, kind_of(move[1])
    answers, by_mate = _rough_answers(cards_of(table.rivals), shape), _rough_answers(table.mates_cards, shape)
    is_winner = table.rivals.top_bomb <= shape if is_bomb(shape) else answers == 0
    return Play(
        size(cards),
        rank_of(shape),
        int(kind == SINGLE),
        int(is_winner),
        int(is_winner & (outlook.shortfall <= 1)),
        count_bits(answers),
        int((answers != 0) & (above_top(_rough_answers(own_hand(state) - cards, shape), answers) != 0)),
        int(_rough_answers(state[HAND + table.rival], shape) == 0),
        int(by_mate == 0),
        int(below_top(by_mate & exactly(table.mates_cards, WIDTH[kind]), answers) != 0),
        int(by_mate != below_top(by_mate, answers)),
    )


@compiled
def pass_facts(rules: AnyRules, state: State, table: Table) -> Pass:
    shape, seat = state[LAST_SHAPE], state[TURN]
    left, width = steps_to(rules, seat, state[LAST_BY]), WIDTH[kind_of(shape)]
    rival = state[HAND + table.rival] * (steps_to(rules, seat, table.rival) < left)
    mate = table.mates_cards * (steps_to(rules, seat, table.mate) < left)
    by_rival, by_mate = _rough_answers(rival, shape), _rough_answers(mate, shape)
    answers = _rough_answers(cards_of(table.rivals), shape)
    return Pass(
        1,
        rank_of(shape),
        int(kind_of(shape) == SINGLE),
        int(left == 1),
        table.rival_distance,
        table.mate_distance,
        int(state[LAST_BY] == (table.rival if table.mate == seat else table.mate)),
        int(by_rival != 0),
        int(below_top(by_rival & exactly(rival, width), by_rival) != 0),
        int(below_top(by_mate & exactly(mate, width), answers) != 0),
        int(by_mate != below_top(by_mate, answers)),
    )
