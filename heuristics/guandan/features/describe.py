"""A position of Guandan, and what each move makes of it, as the evaluator sees them."""

from typing import NamedTuple

import numpy as np

from paiju.games import kernel
from paiju.games.climbing.core.cards import ALL_RANKS, at_least, count_of, highest_rank, lowest_rank, size
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.partners import partner_of
from paiju.games.climbing.core.state import COUNT, LAST_BY, LAST_SHAPE, PHASE, PLAYING, TURN
from paiju.games.guandan.core.cards import BIG_JOKER, RANKS, Hand, as_hand, rank_in, strength_of
from paiju.games.guandan.core.constants import HAND_SIZE, SEATS
from paiju.games.guandan.core.movegen import own_hand
from paiju.games.guandan.core.playable import SMALLEST_BOMB, playable
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import (
    SINGLE,
    STRAIGHT,
    cards_of,
    is_bomb,
    kind_of,
    rank_of,
    shape_of,
    size_of,
)
from paiju.games.guandan.core.state import (
    CEILING,
    FIRST_OUT,
    RETURNING,
    cards_held,
    cards_shown,
    level_of,
    live_cards,
    own_cards,
)
from paiju.games.guandan.core.tribute import payer_of
from paiju.games.kernel import NOBODY, Move, MoveList, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.two_decks import cards
from paiju.heuristics.guandan.features import layout
from paiju.heuristics.guandan.features import memory as remembered
from paiju.heuristics.guandan.features.hands import Summary, differing, mark_hand, ready_answers, tier_of
from paiju.heuristics.guandan.features.layout import FEW, MANY, OTHERS, SEVERAL, SOME
from paiju.heuristics.guandan.features.memory import SORTS, passed_on, sort_of
from paiju.heuristics.guandan.threats import (
    Threats,
    answers_to,
    threats_from,
    together,
    unseen_hand,
    unseen_threats,
)
from paiju.heuristics.learned import features
from paiju.heuristics.learned.features import (
    BASE,
    FeatureMatrix,
    FeatureVector,
    Memory,
    mark,
    mark_at,
    mark_some,
    pair_up,
    start_vector,
)

_USUAL_GAIN = 2
_NO_SUMMARY = Summary(0, 0, 0, 0, 0, 0)
_ANSWER_STEPS = np.array([0, 1, 2, 3, 3, 4, 4, 4, 4, 4, 5])
"""A play's answers, in SEVERAL steps."""


class _Standing(NamedTuple):
    """The play that lies on the table after a move."""

    shape: int
    by: int
    """How many seats on from the one to act its maker is."""


@implements(features.score_unit, GuandanRules)
def score_unit(rules: GuandanRules, view: State, move: Move) -> int:
    return _USUAL_GAIN


@compiled
def _other(view: State, index: int) -> int:
    return int(view[TURN] + 1 + index) % SEATS


@compiled
def _steps_to(view: State, seat: int) -> int:
    return int(seat - view[TURN]) % SEATS


@compiled
def _count_of(view: State, index: int) -> int:
    return int(view[COUNT + _other(view, index)])


@compiled
def _mark_cards(vector: FeatureVector, held: int, unseen: int, strengths: int) -> None:
    while strengths:
        strength = lowest_rank(strengths)
        copies = min(count_of(held, strength), layout.HELD_COPIES - 1)
        mark_some(
            vector, layout.CARDS, strength, pair_up(copies, count_of(unseen, strength), layout.UNSEEN_COPIES)
        )
        strengths &= strengths - 1


@compiled
def _mark_table(vector: FeatureVector, view: State, unseen: Hand, threats: Threats) -> None:
    for index in range(OTHERS):
        mark_at(vector, layout.OTHER_COUNTS, index, _count_of(view, index))
    after, before = _count_of(view, 0), _count_of(view, OTHERS - 1)
    fewer = min(after, before) if after and before else after + before
    mark(vector, layout.LOW_COUNTS, pair_up(min(fewer, MANY - 1), _count_of(view, 1), MANY))
    mark(vector, layout.THREATS, pair_up(tier_of(threats.bomb), unseen.wilds, layout.WILDS))
    mark(vector, layout.BOMB_RANKS, count_bits(at_least(unseen.by_strength, SMALLEST_BOMB)))
    mark(vector, layout.LEVEL, unseen.level)


@compiled
def _mark_stage(vector: FeatureVector, view: State, plays: int) -> None:
    first = 0 if view[FIRST_OUT] == NOBODY else _steps_to(view, view[FIRST_OUT])
    out = pair_up(_count_of(view, 0) == 0, _count_of(view, OTHERS - 1) == 0, 2)
    mark(vector, layout.STAGE, pair_up(pair_up(first, out, SEATS), plays, SEVERAL))


@compiled
def _mark_clues(vector: FeatureVector, view: State, memory: Memory, index: int) -> None:
    seat = _other(view, index)
    for sort in range(SINGLE, STRAIGHT + 1):
        mark_some(vector, layout.PASSED, index * STRAIGHT + sort - SINGLE, passed_on(memory, seat, sort))
    mark_some(vector, layout.LED, index, memory[remembered.LAST_LED + seat])
    bombs = min(memory[remembered.BOMBS + seat], SOME - 1)
    mark_at(vector, layout.BOMBED, index, pair_up(bombs, view[COUNT + seat] // SOME, SEVERAL))
    for step in range(layout.TOP_STRENGTHS):
        spent = count_of(memory[remembered.PLAYED + seat], BIG_JOKER - step)
        mark_some(vector, layout.SPENT, index * layout.TOP_STRENGTHS + step, spent)
    shown = as_hand(cards_shown(view, seat), level_of(view)).by_strength
    mark_some(vector, layout.SHOWN, index, 1 + highest_rank(shown) if shown else 0)
    mark_some(vector, layout.CEILINGS, index, BIG_JOKER - view[CEILING + seat])


@compiled
def _mark_past(vector: FeatureVector, view: State, memory: Memory) -> None:
    known = cards.size(live_cards(view)) + size(memory[remembered.PLAYED + view[TURN]])
    for index in range(OTHERS):
        known += size(memory[remembered.PLAYED + _other(view, index)])
        if _count_of(view, index):
            _mark_clues(vector, view, memory, index)
    mark_some(vector, layout.FORGOTTEN, 0, known != SEATS * HAND_SIZE)


@compiled
def _hand_of(world: State, seat: int) -> Hand:
    return as_hand(cards_held(world, seat), level_of(world))


@subroutine
def _true_threats(world: State, seat: int) -> Threats:
    """Those of a seat's team."""
    one, other = _hand_of(world, seat), _hand_of(world, partner_of(seat))
    return together(threats_from(one, HAND_SIZE), threats_from(other, HAND_SIZE))


@compiled
def _mark_other_hand(vector: FeatureVector, world: State, index: int, threats: Threats) -> Summary:
    if _count_of(world, index) == 0:
        return _NO_SUMMARY
    return mark_hand(vector, layout.OTHER_HANDS[index], _hand_of(world, _other(world, index)), threats, 0)


@compiled
def _mark_standing(vector: FeatureVector, play: _Standing, threats: Threats, own: Summary) -> None:
    shape, by = play.shape, play.by
    sort, answers = pair_up(by, sort_of(shape), SORTS), answers_to(threats, shape)
    mark(vector, layout.STANDING, pair_up(sort, rank_of(shape), RANKS))
    mark_some(vector, layout.BOMB_TIER, 0, pair_up(by, tier_of(shape), layout.TIERS) if is_bomb(shape) else 0)
    mark(vector, layout.ANSWERS, pair_up(sort, _ANSWER_STEPS[min(answers, len(_ANSWER_STEPS) - 1)], SEVERAL))
    safety = pair_up(pair_up(by, answers, 2), threats.bomb > shape, 2)
    mark(vector, layout.RACE, pair_up(pair_up(safety, own.losers, SEVERAL), own.bombs, FEW))
    whose = pair_up(0 if by == 0 else 1 + by % 2, sort_of(shape), SORTS)
    mark(
        vector,
        layout.OWN_ANSWERS,
        pair_up(pair_up(whose, own.top > shape, 2), ready_answers(own, shape), FEW),
    )


@compiled
def _is_waiting(play: _Standing, index: int) -> bool:
    """Whether another seat has its turn before the play comes back to its maker."""
    return play.by == 0 or index + 1 < play.by


@compiled
def _mark_habit(vector: FeatureVector, memory: Memory, seat: int, index: int, shape: int) -> None:
    sort = sort_of(shape)
    passed, has_led = passed_on(memory, seat, sort), memory[remembered.SORTS_LED + seat] >> sort & 1
    habit = pair_up(int(passed > 0) + int(RANKS - passed <= rank_of(shape)), has_led, 2)
    mark_some(vector, layout.HABITS, index, pair_up(sort, habit, FEW * 2) if habit else 0)


@compiled
def _mark_reply(
    rules: GuandanRules, vector: FeatureVector, world: State, index: int, theirs: Summary, play: _Standing
) -> None:
    """Whether another seat can answer: with a bomb; by breaking up its hand, or without; and to go out."""
    shape, count = play.shape, _count_of(world, index)
    can_follow = not is_bomb(shape) and count >= size_of(kind_of(shape))
    can_follow = (
        can_follow and playable(rules, _hand_of(world, _other(world, index)), kind_of(shape), shape) != 0
    )
    ease = 1 + min(ready_answers(theirs, shape), FEW - 1) if can_follow else 0
    goes_out = (can_follow and count == size_of(kind_of(shape))) or (theirs.top > shape and theirs.plays <= 1)
    reply = pair_up(pair_up(pair_up(play.by, _is_waiting(play, index), 2), theirs.top > shape, 2), ease, SOME)
    mark_at(vector, layout.REPLIES, index, pair_up(reply, goes_out, 2))


@compiled
def _mark_turn(vector: FeatureVector, view: State, shape: int, own: Summary) -> _Standing:
    to_beat = int(view[LAST_SHAPE])
    if to_beat == NO_SHAPE:
        return _Standing(shape, 0)
    by = _steps_to(view, view[LAST_BY])
    if shape == NO_SHAPE:
        mark(
            vector, layout.MAKER, pair_up(pair_up(by - 1, _count_of(view, by - 1), MANY), own.plays, SEVERAL)
        )
        return _Standing(to_beat, by)
    mark(
        vector, layout.OVER, pair_up(pair_up(by - 1, sort_of(to_beat), SORTS), rank_of(to_beat) // SOME, SOME)
    )
    return _Standing(shape, 0)


@compiled
def _mark_gift(vector: FeatureVector, view: State, move: Move) -> None:
    to_partner = payer_of(view, view[TURN]) == partner_of(view[TURN])
    strength = strength_of(rank_in(cards.kinds(cards_of(move))), level_of(view))
    mark(vector, layout.GIFT, pair_up(pair_up(view[PHASE] == RETURNING, to_partner, 2), strength, RANKS))


@implements(features.describe, GuandanRules)
@subroutine
def describe(
    rules: GuandanRules, view: State, memory: Memory, moves: MoveList, face_up: bool, matrix: FeatureMatrix
) -> int:
    base, hand, unseen = matrix[BASE], own_hand(view), unseen_hand(view)
    threats = _true_threats(view, _other(view, 0)) if face_up else unseen_threats(view)
    _mark_table(base, view, unseen, threats)
    _mark_cards(base, hand.by_strength, unseen.by_strength, ALL_RANKS)
    whole, others = mark_hand(base, layout.OWN, hand, threats, 0), (_NO_SUMMARY, _NO_SUMMARY, _NO_SUMMARY)
    if face_up:
        ours = _true_threats(view, view[TURN])
        others = (
            _mark_other_hand(base, view, 0, ours),
            _mark_other_hand(base, view, 1, threats),
            _mark_other_hand(base, view, 2, ours),
        )
    else:
        _mark_past(base, view, memory)
    _mark_stage(base, view, whole.plays)
    for number in range(len(moves)):
        vector, move, own = matrix[start_vector(matrix, number)], kernel.move_at(moves, number), whole
        left = cards.minus(own_cards(view), cards_of(move))
        mark(vector, layout.OWN_COUNT, cards.size(left))
        if shape_of(move) != NO_SHAPE:
            rest = as_hand(left, hand.level)
            _mark_cards(
                vector, rest.by_strength, unseen.by_strength, differing(rest.by_strength, hand.by_strength)
            )
            own = mark_hand(vector, layout.OWN, rest, threats, whole.sets)
            _mark_stage(vector, view, own.plays)
        if view[PHASE] != PLAYING:
            _mark_gift(vector, view, move)
            continue
        play = _mark_turn(vector, view, shape_of(move), own)
        _mark_standing(vector, play, threats, own)
        for index in range(OTHERS):
            count = _count_of(view, index)
            if count == 0:
                continue
            fit = pair_up(pair_up(_is_waiting(play, index), sort_of(play.shape), SORTS), count, MANY)
            mark_some(vector, layout.FITS, index, fit if count < MANY else 0)
            if face_up:
                _mark_reply(rules, vector, view, index, others[index], play)
            else:
                _mark_habit(vector, memory, _other(view, index), index, play.shape)
    return 0
