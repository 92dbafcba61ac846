"""Paoyao's answers to `outline`."""

from paiju.games.climbing.core.cards import (
    BIG_JOKER,
    MOST_COPIES,
    SMALL_JOKER,
    at_least,
    count_of,
    highest_rank,
    lowest_rank,
    run,
    run_length,
    whole_ranks,
    without_ranks,
)
from paiju.games.climbing.core.moves import BOMB, NO_SHAPE, PASS_MOVE, length_of, make_shape
from paiju.games.climbing.core.state import LAST_BY, LIVE, TURN
from paiju.games.climbing.core.tricks import next_seat, own_hand
from paiju.games.climbing.paoyao.core.bombs import (
    FEWEST_ALIKE,
    FEWEST_FOURS,
    FEWEST_JOKERS,
    TIER_BY_COPIES,
    joker_bomb,
    yao,
)
from paiju.games.climbing.paoyao.core.rules import (
    BANKED,
    FIRST_OUT,
    POINTS_STEP,
    SHORTEST_RUN,
    TRICK,
    WINNER,
    PaoyaoRules,
    ace,
    points_in,
    team_of,
)
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.heuristics.climbing import hooks
from paiju.heuristics.climbing.features.common import FEW, SEVERAL
from paiju.heuristics.climbing.hand import split_into_chains
from paiju.heuristics.climbing.hooks import Outline
from paiju.heuristics.learned.features import Feature, Line, mark_at, mark_some, pair_up

_OURS, _THEIRS, _OUR_TRICK, _THEIR_TRICK, _OURS_WITH_IT, _THEIRS_WITH_IT, _BOTH, _RACE, _HELD, _UNSEEN = (
    range(10)
)
_FINE, _COARSE = 10, 30
"""Points are told apart in steps of these too."""


@compiled
def _joker_bomb(cards: int) -> Move:
    small, big = count_of(cards, SMALL_JOKER), count_of(cards, BIG_JOKER)
    return joker_bomb(small, big) if small + big >= FEWEST_JOKERS else PASS_MOVE


@compiled
def _yao(rules: PaoyaoRules, cards: int) -> Move:
    fours = count_of(cards, rules.four)
    return yao(rules, fours) if fours >= FEWEST_FOURS and count_of(cards, ace(rules)) else PASS_MOVE


@subroutine
def sort_hand(rules: PaoyaoRules, hand: int) -> Outline:
    """All jokers make one bomb, and so do all 4s with an ace."""
    bombs = power = 0
    for cards, shape in (_joker_bomb(hand), _yao(rules, hand)):
        if cards:
            hand, bombs, power = hand - cards, bombs + 1, power + 1 + length_of(shape)
    alike = at_least(hand, FEWEST_ALIKE)
    free, bombs = without_ranks(hand, alike), bombs + count_bits(alike)
    while alike:
        power += 1 + TIER_BY_COPIES[count_of(hand, lowest_rank(alike))]
        alike &= alike - 1
    plays, loose = _split(rules, free)
    return Outline(plays, loose, bombs, power)


@compiled
def _split(rules: PaoyaoRules, cards: int) -> tuple[int, int]:
    """Each stretch of ranks is split on its own, which is much quicker than all together."""
    loose, ranks = without_ranks(cards, rules.run_ranks), at_least(cards, 1) & rules.run_ranks
    plays = count_bits(at_least(loose, 1))
    while ranks:
        stretch = run(lowest_rank(ranks), run_length(ranks, lowest_rank(ranks)))
        needed, left = split_into_chains(cards & whole_ranks(stretch), SHORTEST_RUN)
        plays, loose, ranks = plays + needed, loose + left, ranks - stretch
    return plays, loose


@implements(hooks.outline, PaoyaoRules)
def outline_of(rules: PaoyaoRules, hand: int, wild: int) -> Outline:
    return sort_hand(rules, hand)


@implements(hooks.top_bomb, PaoyaoRules)
def top_bomb(rules: PaoyaoRules, cards: int, wild: int) -> int:
    top, copies = NO_SHAPE, FEWEST_ALIKE
    while copies <= MOST_COPIES and at_least(cards, copies):
        top = make_shape(BOMB, TIER_BY_COPIES[copies], highest_rank(at_least(cards, copies)))
        copies += 1
    return max(top, _joker_bomb(cards)[1], _yao(rules, cards)[1])


@implements(hooks.stance, PaoyaoRules)
def stance(rules: PaoyaoRules, view: State) -> tuple[int, int]:
    return 0, next_seat(rules, view[TURN])


@compiled
def _whose(team: int, own: int) -> int:
    return 0 if team == NOBODY else 1 + (team != own)


@implements(hooks.mark_facts, PaoyaoRules)
def mark_facts(rules: PaoyaoRules, line: Line, facts: Feature, view: State, move: Move) -> None:
    cards, own, hand = move[0], team_of(view[TURN]), own_hand(view)
    ours, theirs, trick = view[BANKED + own], view[BANKED + 1 - own], view[TRICK] + points_in(rules, cards)
    our_trick = trick if cards or team_of(view[LAST_BY]) == own else 0
    their_trick = trick - our_trick
    first_out = team_of(view[FIRST_OUT]) if view[FIRST_OUT] != NOBODY else own if cards == hand else NOBODY
    mark_at(line, facts, _OURS, ours // POINTS_STEP)
    mark_at(line, facts, _THEIRS, theirs // POINTS_STEP)
    mark_some(line, facts, _OUR_TRICK, our_trick // POINTS_STEP)
    mark_some(line, facts, _THEIR_TRICK, their_trick // POINTS_STEP)
    mark_at(line, facts, _OURS_WITH_IT, (ours + our_trick) // _FINE)
    mark_at(line, facts, _THEIRS_WITH_IT, (theirs + their_trick) // _FINE)
    mark_at(
        line, facts, _BOTH, pair_up((ours + our_trick) // _COARSE, (theirs + their_trick) // _COARSE, SEVERAL)
    )
    mark_some(line, facts, _RACE, pair_up(_whose(first_out, own), _whose(view[WINNER], own), FEW))
    mark_at(line, facts, _HELD, points_in(rules, hand - cards) // POINTS_STEP)
    mark_at(line, facts, _UNSEEN, points_in(rules, view[LIVE] - hand) // _FINE)
