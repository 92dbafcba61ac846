"""The classic games as the evaluator sees them. The other seats are counted from the seat to act."""

import numpy as np

from paiju.games import kernel
from paiju.games.climbing.core import moves as plays
from paiju.games.climbing.core.cards import (
    COPIES,
    DECK,
    JOKERS,
    RANKS,
    at_least,
    card,
    count_of,
    exactly,
    lowest_rank,
    size,
)
from paiju.games.climbing.core.moves import NO_SHAPE, SINGLE, bare_move, kind_of, length_of, rank_of
from paiju.games.climbing.core.state import (
    BIDDING,
    COUNT,
    DOUBLING,
    HAND,
    LAST_BY,
    LAST_CARDS,
    LAST_SHAPE,
    LIVE,
    PHASE,
    TURN,
)
from paiju.games.climbing.core.tricks import next_seat, own_hand, steps_to
from paiju.games.climbing.doudizhu.core import state
from paiju.games.climbing.doudizhu.core.rules import CALLING, POINTS, ROBBING, TOP_BID, ClassicRules, Rules
from paiju.games.climbing.doudizhu.core.rules import CLASSIC_SEATS as SEATS
from paiju.games.climbing.doudizhu.core.state import LANDLORD, STAKE
from paiju.games.kernel import Move, MoveList, State
from paiju.games.runtime.bits import count_bits, trailing_zeros
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.heuristics.climbing.doudizhu.hand import bombs_in, split
from paiju.heuristics.climbing.doudizhu.rivals import threats
from paiju.heuristics.climbing.features import memory as remembered
from paiju.heuristics.climbing.features.common import (
    FEW,
    LOOSE_VALUES,
    MANY,
    SEVERAL,
    answers_to,
    compare_size,
    mark_loose,
    mark_shares,
    share_values,
)
from paiju.heuristics.climbing.features.memory import CATEGORIES, PASSED_CATEGORIES, category_of, passed_at
from paiju.heuristics.climbing.hand import count_losers_and_winners, rival_cards
from paiju.heuristics.learned import features
from paiju.heuristics.learned.features import (
    BASE,
    Feature,
    FeatureMatrix,
    FeatureVector,
    Layout,
    Memory,
    mark,
    mark_at,
    mark_some,
    pair_up,
    start_vector,
)

BIDDER = SEATS
"""The role before there is a landlord. The others are the seats, counted from the landlord's."""

_OTHERS = SEATS - 1
_SHARES = share_values(COPIES)
_SIZES, _BOTTOM_SIZE = 21, 3
_KNOWN_KINDS = (*range(plays.FOUR_SINGLE), *range(plays.BOMB, len(plays.KINDS)))
_KIND_VALUES = np.array(
    [
        _KNOWN_KINDS.index(kind if kind in _KNOWN_KINDS else plays.FOUR_SINGLES)
        for kind in range(len(plays.KINDS))
    ]
)
"""The feature value of each kind of play. The house types count as a four with two singles."""

LAYOUT = Layout()
_add = LAYOUT.add

_CARDS = _add(_SHARES, RANKS)  # of each rank, the cards held and those unseen
_LOOSE = _add(LOOSE_VALUES, RANKS, shared=True)
_OWN_COUNT = _add(_SIZES)
_PLAYS = _add(MANY * FEW)  # the plays needed, and the bombs held
_LOSERS = _add(MANY * SEVERAL)  # the groups that can be beaten, and those that cannot
_COUNTS = _add(_SIZES, _OTHERS)
_LOW_COUNTS = _add(SEVERAL * SEVERAL)
_THREATS = _add(2 * SEVERAL)  # the rocket, and bombs
_SHOWN = _add(RANKS + 1, _BOTTOM_SIZE, shared=True)
_BIDS = _add(TOP_BID + 1, SEATS)
_SPRINGS = _add(state.UNPLAYED + 1)
_PLAYED = _add(FEW * FEW, RANKS)
_PASSED = _add(RANKS + 1, _OTHERS * PASSED_CATEGORIES)
_LED = _add(CATEGORIES + 1, _OTHERS)
_FORGOTTEN = _add(2)
_BID = _add((TOP_BID + 1) ** 2)  # the bid, and the stake before it
_SPOKEN = _add(SEATS)
# The play that stands after the move, each with the seat that made it.
_STANDING = _add(SEATS * CATEGORIES * RANKS)
_KIND = _add(len(_KNOWN_KINDS) + plays.LONGEST_CHAIN)
_ANSWERS = _add(SEATS * CATEGORIES * SEVERAL)
_FITS = _add(SEATS * FEW * FEW)  # how its size compares with the other hands
_RACE = _add(SEATS * 2 * SEVERAL)  # whether it can be answered, and the losers left
_OWN_ANSWERS = _add(FEW * CATEGORIES)
LAYOUT.end_view()

# These borrow rows that a role has no other use for, so that weights trained without them still fit.
_CALL = _KIND  # a bidder's call or rob, with the way of bidding and the robs so far
_WAY_OF_BIDDING = _SPOKEN  # once there is a landlord
_DOUBLES, _FIRST_DOUBLES_VALUE = _BID, 2 * (TOP_BID + 1)  # in play, a bit for each seat that doubled

_OTHER_CARDS = _add(_SHARES, RANKS)
_NEXT_LOOSE, _LAST_LOOSE = (_add(_LOOSE.values, RANKS, shared=True) for _ in range(_OTHERS))
_OTHER_PLAYS = _add(_PLAYS.values, _OTHERS)
_OTHER_LOSERS = _add(_LOSERS.values, _OTHERS)
_REPLIES = _add(SEATS * FEW * FEW * FEW, _OTHERS)

ROLES = SEATS + 1


@compiled
def _other(rules: Rules, view: State, index: int) -> int:
    """The first or the second seat after the seat to act. At a table for two, the second is empty."""
    after = next_seat(rules, view[TURN])
    return SEATS * (SEATS - 1) // 2 - int(view[TURN]) - after if index else after


@compiled
def _mark_hand(
    vector: FeatureVector, rules: Rules, hand: int, rivals: int, old_loose: int
) -> tuple[int, int]:
    """Mark the features of the own hand, and return its loose cards and the number of its losers."""
    needed, loose = split(rules, hand)
    losers, winners = count_losers_and_winners(loose, rivals)
    mark_loose(vector, _LOOSE, loose, rivals, at_least(loose ^ old_loose, 1))
    mark(vector, _OWN_COUNT, size(hand))
    mark(vector, _PLAYS, pair_up(min(needed, MANY - 1), bombs_in(rules, hand), FEW))
    mark(vector, _LOSERS, pair_up(min(losers, MANY - 1), winners, SEVERAL))
    return loose, losers


@compiled
def _mark_table(vector: FeatureVector, rules: Rules, view: State, rivals: int) -> None:
    one, two = view[COUNT + _other(rules, view, 0)], view[COUNT + _other(rules, view, 1)]
    mark_at(vector, _COUNTS, 0, one)
    mark_at(vector, _COUNTS, 1, two)
    mark(vector, _LOW_COUNTS, pair_up(min(one, SEVERAL - 1), two, SEVERAL))
    mark(vector, _THREATS, pair_up(rivals & JOKERS == JOKERS, count_bits(at_least(rivals, COPIES)), SEVERAL))
    mark_some(vector, _SPRINGS, 0, view[state.SPRINGS])
    for steps, seat in enumerate((view[TURN], _other(rules, view, 0), _other(rules, view, 1))):
        mark_some(vector, _BIDS, steps, view[state.BID + seat])


@compiled
def _mark_clues(vector: FeatureVector, rules: Rules, view: State, memory: Memory) -> None:
    shown = view[state.SHOWN]
    for index in range(size(shown)):
        mark_at(vector, _SHOWN, index, lowest_rank(shown))
        shown -= card(lowest_rank(shown))
    one, two = (
        memory[remembered.PLAYED + _other(rules, view, 0)],
        memory[remembered.PLAYED + _other(rules, view, 1)],
    )
    for rank in range(RANKS):
        mark_some(vector, _PLAYED, rank, pair_up(min(count_of(one, rank), FEW - 1), count_of(two, rank), FEW))
    mark_some(vector, _FORGOTTEN, 0, one + two + memory[remembered.PLAYED + view[TURN]] + view[LIVE] != DECK)
    for index in range(_OTHERS):
        seat = _other(rules, view, index)
        mark_some(vector, _LED, index, memory[remembered.LED + seat])
        for category in range(PASSED_CATEGORIES):
            mark_some(
                vector, _PASSED, index * PASSED_CATEGORIES + category, memory[passed_at(seat, category)]
            )


@compiled
def _mark_other_hand(vector: FeatureVector, rules: Rules, world: State, index: int, feature: Feature) -> int:
    """Mark the features of another seat's hand, and return its loose cards."""
    seat = _other(rules, world, index)
    hand, rivals = world[HAND + seat], rival_cards(rules, world, seat)
    needed, loose = split(rules, hand)
    losers, winners = count_losers_and_winners(loose, rivals)
    mark_loose(vector, feature, loose, rivals, at_least(loose, 1))
    mark_at(vector, _OTHER_PLAYS, index, pair_up(min(needed, MANY - 1), bombs_in(rules, hand), FEW))
    mark_at(vector, _OTHER_LOSERS, index, pair_up(min(losers, MANY - 1), winners, SEVERAL))
    return loose


@compiled
def _mark_standing(
    vector: FeatureVector, rules: Rules, view: State, play: Move, by: int, rest: int, rivals: int, losers: int
) -> None:
    cards, shape = play
    category, answers = pair_up(by, category_of(shape), CATEGORIES), answers_to(rivals, shape)
    one, two = (
        compare_size(view[COUNT + _other(rules, view, 0)], size(cards)),
        compare_size(view[COUNT + _other(rules, view, 1)], size(cards)),
    )
    mark(vector, _STANDING, pair_up(category, rank_of(shape), RANKS))
    is_straight = kind_of(shape) == plays.STRAIGHT
    mark(vector, _KIND, len(_KNOWN_KINDS) + size(cards) - 1 if is_straight else _KIND_VALUES[kind_of(shape)])
    mark(vector, _ANSWERS, pair_up(category, answers, SEVERAL))
    mark(vector, _FITS, pair_up(pair_up(by, one, FEW), two, FEW))
    mark(vector, _RACE, pair_up(pair_up(by, answers, 2), losers, SEVERAL))
    mark(vector, _OWN_ANSWERS, pair_up(category_of(shape), answers_to(rest, shape), FEW))


@compiled
def _mark_reply(
    vector: FeatureVector, rules: Rules, world: State, index: int, loose: int, play: Move, by: int
) -> None:
    """Whether another seat can answer a play: at all, without breaking its hand up, and with a bomb."""
    hand, (cards, shape) = world[HAND + _other(rules, world, index)], play
    answers = answers_to(hand, shape) if size(hand) >= size(cards) else 0
    width = plays.WIDTH[kind_of(shape)]
    natural = answers_to(exactly(loose, width) * width if length_of(shape) == 1 else hand - loose, shape)
    value = pair_up(pair_up(by, answers, FEW), natural if answers else 0, FEW)
    mark_at(vector, _REPLIES, index, pair_up(value, bombs_in(rules, hand), FEW))


@compiled
def _mark_bid(vector: FeatureVector, rules: Rules, view: State, shape: int) -> None:
    amount, stake = rank_of(shape), view[STAKE]
    if rules.bidding != POINTS:
        said = pair_up(rules.bidding == ROBBING, shape != NO_SHAPE, 2)
        mark(vector, _CALL, pair_up(said, trailing_zeros(stake) + 1 if stake else 0, SEATS + 1))
        # To call or rob is like the top bid, and another seat's call like the one below it.
        amount, stake = TOP_BID * (shape != NO_SHAPE), (TOP_BID - 1) * (stake != 0)
    mark(vector, _BID, pair_up(amount, stake, TOP_BID + 1))
    mark(vector, _SPOKEN, steps_to(rules, view[state.FIRST_BIDDER], view[TURN]))


@compiled
def _mark_auction(vector: FeatureVector, rules: Rules, view: State) -> None:
    if rules.bidding in (CALLING, ROBBING):
        mark(vector, _WAY_OF_BIDDING, rules.bidding == ROBBING)
    if view[state.DOUBLED]:
        from_landlord = (view[state.DOUBLED] << SEATS | view[state.DOUBLED]) >> view[LANDLORD]
        mark(vector, _DOUBLES, _FIRST_DOUBLES_VALUE + from_landlord % (1 << SEATS))


@compiled
def _play_after(rules: Rules, view: State, move: Move) -> tuple[int, Move, int]:
    """The cards spent, the play that then stands, and the steps to its seat.

    A double is rated as if the landlord had led a low single, so that weights trained without it can tell.
    """
    if view[PHASE] == DOUBLING:
        by = steps_to(rules, view[TURN], view[LANDLORD])
        lead = bare_move(SINGLE, 1, 0 if by else lowest_rank(own_hand(view)))
        return 0 if by else lead[0], lead, by
    if move[1] == NO_SHAPE:
        return 0, (view[LAST_CARDS], view[LAST_SHAPE]), steps_to(rules, view[TURN], view[LAST_BY])
    return move[0], move, 0


@implements(features.describe, ClassicRules)
@subroutine
def describe(
    rules: Rules, view: State, memory: Memory, moves: MoveList, face_up: bool, matrix: FeatureMatrix
) -> int:
    base, hand, seat = matrix[BASE], own_hand(view), view[TURN]
    unseen, bidding = view[LIVE] - hand, view[PHASE] == BIDDING
    rivals = unseen if bidding else rival_cards(rules, view, seat) if face_up else threats(rules, view)
    mark_shares(base, _CARDS, COPIES, hand, unseen, at_least(view[LIVE], 1))
    loose, _ = _mark_hand(base, rules, hand, rivals, 0)
    _mark_table(base, rules, view, rivals)
    if not bidding:
        _mark_auction(base, rules, view)
    next_loose = last_loose = 0
    if face_up:
        mark_shares(
            base,
            _OTHER_CARDS,
            COPIES,
            view[HAND + _other(rules, view, 0)],
            view[HAND + _other(rules, view, 1)],
            at_least(unseen, 1),
        )
        next_loose = _mark_other_hand(base, rules, view, 0, _NEXT_LOOSE)
        last_loose = _mark_other_hand(base, rules, view, 1, _LAST_LOOSE)
    else:
        _mark_clues(base, rules, view, memory)
    for index in range(len(moves)):
        vector, move = matrix[start_vector(matrix, index)], kernel.move_at(moves, index)
        if bidding:
            _mark_bid(vector, rules, view, move[1])
            continue
        if view[PHASE] == DOUBLING:
            mark(vector, _BID, pair_up(move[1] != NO_SHAPE, count_bits(view[state.DOUBLED]), TOP_BID + 1))
        spent, play, by = _play_after(rules, view, move)
        rest = hand - spent
        mark_shares(vector, _CARDS, COPIES, rest, unseen, at_least(spent, 1))
        _, losers = _mark_hand(vector, rules, rest, rivals, loose)
        _mark_standing(vector, rules, view, play, by, rest, rivals, losers)
        if face_up:
            _mark_reply(vector, rules, view, 0, next_loose, play, by)
            _mark_reply(vector, rules, view, 1, last_loose, play, by)
    return BIDDER if bidding else steps_to(rules, view[LANDLORD], seat)
