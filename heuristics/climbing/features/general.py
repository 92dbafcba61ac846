"""The general features: games with wild cards, two decks or four seats, as the evaluator sees them."""

from typing import NamedTuple

from paiju.games import kernel
from paiju.games.climbing.core.cards import (
    COPIES,
    MOST_COPIES,
    RANKS,
    at_least,
    capped,
    count_of,
    exactly,
    lowest_rank,
    size,
    wilds_in,
)
from paiju.games.climbing.core.moves import (
    NO_SHAPE,
    ROCKET,
    TIERS,
    WIDTH,
    is_bomb,
    kind_of,
    length_of,
    rank_of,
)
from paiju.games.climbing.core.state import (
    COUNT,
    HAND,
    LAST_BY,
    LAST_CARDS,
    LAST_SHAPE,
    LIVE,
    MOST_SEATS,
    PHASE,
    PLAYING,
    TURN,
    WILD,
)
from paiju.games.climbing.core.tricks import next_seat, own_hand, steps_to
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.heuristics.climbing.features import beliefs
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
from paiju.heuristics.climbing.features.memory import (
    CATEGORIES,
    PASSED_CATEGORIES,
    category_of,
    passed_at,
    remember,
)
from paiju.heuristics.climbing.hand import count_losers_and_winners, rival_cards
from paiju.heuristics.climbing.hooks import (
    FACT_SLOTS,
    FACT_VALUES,
    mark_facts,
    role_and_first_rival,
    summarise_hand,
    top_bomb,
)
from paiju.heuristics.learned import features
from paiju.heuristics.learned.features import (
    BASE,
    NO_MOVE,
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

_OTHERS = MOST_SEATS - 1
_SIZES, _MOST_PLAYS, _MOST_POWER, _PLAY_SIZES = 34, 14, 40, 13
_TOPS = TIERS + 1

LAYOUT = Layout()
_add = LAYOUT.add


class _HandFeatures(NamedTuple):
    loose: Feature
    plays: Feature
    """The plays needed to go out, paired with the bombs held."""
    losers: Feature
    """The groups that can be beaten, paired with those that cannot."""
    power: Feature
    top: Feature
    """The tier of the best bomb, and whether rivals have a better one."""
    wilds: Feature
    """The wild cards held, paired with the plays needed."""


def _add_hand() -> _HandFeatures:
    sizes = _MOST_PLAYS * SEVERAL, MANY * SEVERAL, _MOST_POWER, 2 * _TOPS, (COPIES + 1) * SEVERAL
    return _HandFeatures(_add(LOOSE_VALUES, RANKS, shared=True), *map(_add, sizes))


_CARDS = _add(share_values(MOST_COPIES), RANKS)  # of each rank, the cards held and those unseen
_OWN = _add_hand()
_OWN_COUNT = _add(_SIZES)
_COUNTS = _add(_SIZES, _OTHERS)
_LOW_COUNTS = _add(SEVERAL * SEVERAL)  # of a rival, and of a teammate
_THREATS = _add(_TOPS * (COPIES + 1))  # the best bomb unseen, and the wilds
_FACTS = _add(FACT_VALUES, FACT_SLOTS)
_PASSED = _add(RANKS + 1, _OTHERS * PASSED_CATEGORIES)
_LED = _add(CATEGORIES + 1, _OTHERS)
_FORGOTTEN = _add(2)
# The play that stands after the move, each with the place of the seat that made it.
_STANDING = _add(MOST_SEATS * CATEGORIES * RANKS)
_SIZE = _add(MOST_SEATS * (_PLAY_SIZES + _TOPS))  # its number of cards, or a bomb's tier
_ANSWERS = _add(MOST_SEATS * CATEGORIES * SEVERAL)
_WAITING = _add(MOST_SEATS * MOST_SEATS * FEW)  # rivals yet to answer it, and how its size fits their hands
_RACE = _add(MOST_SEATS * 2 * 2 * SEVERAL)  # whether it can be answered or bombed, and the losers left
_OWN_ANSWERS = _add(CATEGORIES * 2 * FEW)
LAYOUT.end_view()

_OTHER_CARDS = _add(MOST_COPIES + 1, _OTHERS * RANKS)
_OTHER_HANDS = tuple(_add_hand() for _ in range(_OTHERS))
_REPLIES = _add(MOST_SEATS * 2 * FEW * FEW, _OTHERS)


@compiled
def _other(rules: AnyRules, view: State, first: int, index: int) -> int:
    """The other seat with that index, counting round the table from `first`."""
    seat = first + index + (index >= steps_to(rules, first, view[TURN]))
    return seat - rules.seats if seat >= rules.seats else seat


@compiled
def _place(rules: AnyRules, view: State, first: int, seat: int) -> int:
    """1 + the index of another seat."""
    steps = steps_to(rules, first, seat)
    return steps + (steps < steps_to(rules, first, view[TURN]))


@compiled
def _tier(shape: int) -> int:
    """A bomb's tier, counted from 1; or 0 for NO_SHAPE."""
    return 0 if shape == NO_SHAPE else TIERS if kind_of(shape) == ROCKET else 1 + length_of(shape)


@compiled
def _wild_count(view: State, cards: int) -> int:
    return count_of(cards, lowest_rank(view[WILD])) if view[WILD] else 0


@subroutine
def _mark_hand(
    vector: FeatureVector,
    rules: AnyRules,
    view: State,
    slots: _HandFeatures,
    hand: int,
    against: tuple[int, int],
    old_loose: int,
) -> tuple[int, int, int]:
    """Mark a hand, and return its loose cards, the number of its losers, and its best bomb.

    `against` has the rivals' cards and their best bomb.
    """
    (rivals, rivals_top), summary = against, summarise_hand(rules, hand, view[WILD])
    (losers, winners), top = (
        count_losers_and_winners(summary.loose, rivals),
        top_bomb(rules, hand, view[WILD]),
    )
    mark_loose(vector, slots.loose, summary.loose, rivals, at_least(summary.loose ^ old_loose, 1))
    mark(vector, slots.plays, pair_up(min(summary.plays, _MOST_PLAYS - 1), summary.bombs, SEVERAL))
    mark(vector, slots.losers, pair_up(min(losers, MANY - 1), winners, SEVERAL))
    mark_some(vector, slots.power, 0, summary.power)
    mark_some(vector, slots.top, 0, pair_up(_tier(top), top > rivals_top, 2))
    wilds = _wild_count(view, hand)
    mark_some(vector, slots.wilds, 0, pair_up(wilds, summary.plays, SEVERAL) if wilds else 0)
    return summary.loose, losers, top


@compiled
def _mark_table(vector: FeatureVector, rules: AnyRules, view: State, first: int) -> int:
    """Mark the sizes of the other hands, and return the most cards that a rival holds."""
    rival = mate = SEVERAL - 1
    most = 0
    for index in range(rules.seats - 1):
        seat = _other(rules, view, first, index)
        count = view[COUNT + seat]
        mark_at(vector, _COUNTS, index, count)
        if not kernel.are_rivals(rules, view, view[TURN], seat):
            mate = min(mate, count)
        elif count:
            rival, most = min(rival, count), max(most, count)
    mark(vector, _LOW_COUNTS, pair_up(rival, mate, SEVERAL))
    return most


@compiled
def _mark_clues(vector: FeatureVector, rules: AnyRules, view: State, first: int, memory: Memory) -> None:
    known = view[LIVE] + memory[remembered.PLAYED + view[TURN]]
    for index in range(rules.seats - 1):
        seat = _other(rules, view, first, index)
        known += memory[remembered.PLAYED + seat]
        mark_some(vector, _LED, index, memory[remembered.LED + seat])
        for category in range(PASSED_CATEGORIES):
            mark_some(
                vector, _PASSED, index * PASSED_CATEGORIES + category, memory[passed_at(seat, category)]
            )
    mark_some(vector, _FORGOTTEN, 0, known != rules.deck)


@compiled
def _mark_other_hand(
    vector: FeatureVector, rules: AnyRules, world: State, first: int, index: int
) -> tuple[int, int]:
    """Mark another seat's hand, and return its loose cards and best bomb. An empty seat has neither."""
    if index >= rules.seats - 1:
        return 0, NO_SHAPE
    seat = _other(rules, world, first, index)
    hand, rivals = world[HAND + seat], rival_cards(rules, world, seat)
    for rank in range(RANKS):
        mark_some(
            vector, _OTHER_CARDS, index * RANKS + rank, count_of(hand - wilds_in(hand, world[WILD]), rank)
        )
    against = rivals, top_bomb(rules, rivals, world[WILD])
    loose, _, top = _mark_hand(vector, rules, world, _OTHER_HANDS[index], hand, against, 0)
    return loose, top


@compiled
def _answers(cards: int, shape: int) -> int:
    return 0 if is_bomb(shape) else answers_to(cards, shape)


@compiled
def _waiting(rules: AnyRules, view: State, maker: int, cards: int) -> int:
    """How many rivals have yet to answer a play, and how the smallest of their hands compares with it."""
    seat, rivals, fewest = next_seat(rules, view[TURN]), 0, _SIZES
    while seat != maker:
        if view[COUNT + seat] and kernel.are_rivals(rules, view, view[TURN], seat):
            rivals, fewest = rivals + 1, min(fewest, view[COUNT + seat])
        seat = next_seat(rules, seat)
    return pair_up(rivals, compare_size(fewest, size(cards)), FEW)


@compiled
def _mark_standing(vector: FeatureVector, play: Move, by: int, against: tuple[int, int], losers: int) -> None:
    (cards, shape), (rivals, rivals_top) = play, against
    category, answers = pair_up(by, category_of(shape), CATEGORIES), _answers(rivals, shape)
    extent = _PLAY_SIZES + _tier(shape) if is_bomb(shape) else min(size(cards), _PLAY_SIZES - 1)
    mark(vector, _STANDING, pair_up(category, rank_of(shape), RANKS))
    mark(vector, _SIZE, pair_up(by, extent, _PLAY_SIZES + _TOPS))
    mark(vector, _ANSWERS, pair_up(category, answers, SEVERAL))
    mark(vector, _RACE, pair_up(pair_up(pair_up(by, answers, 2), rivals_top > shape, 2), losers, SEVERAL))


@compiled
def _mark_reply(
    vector: FeatureVector, index: int, hand: int, known: tuple[int, int], shape: int, by: int
) -> None:
    """Whether another seat can answer a play: with a bomb, at all, and without breaking its hand up."""
    (loose, top), width = known, WIDTH[kind_of(shape)]
    answers = _answers(hand, shape)
    natural = _answers(exactly(loose, width) * width if length_of(shape) == 1 else hand - loose, shape)
    mark_at(
        vector, _REPLIES, index, pair_up(pair_up(pair_up(by, top > shape, 2), answers, FEW), natural, FEW)
    )


@subroutine
def describe(
    rules: AnyRules, view: State, memory: Memory, moves: MoveList, face_up: bool, matrix: FeatureMatrix
) -> int:
    base, hand, wild, (role, first) = (
        matrix[BASE],
        own_hand(view),
        view[WILD],
        role_and_first_rival(rules, view),
    )
    unseen, most = view[LIVE] - hand, _mark_table(base, rules, view, first)
    rivals = rival_cards(rules, view, view[TURN]) if face_up else capped(unseen, most)
    against = rivals, top_bomb(rules, rivals, wild)
    mark_shares(base, _CARDS, MOST_COPIES, hand, unseen, at_least(view[LIVE], 1) & ~wild)
    loose, _, _ = _mark_hand(base, rules, view, _OWN, hand, against, 0)
    mark(base, _OWN_COUNT, size(hand))
    mark(base, _THREATS, pair_up(_tier(against[1]), _wild_count(view, unseen), COPIES + 1))
    mark_facts(rules, base, _FACTS, view, NO_MOVE)
    others = ((0, NO_SHAPE), (0, NO_SHAPE), (0, NO_SHAPE))
    if face_up:
        others = (
            _mark_other_hand(base, rules, view, first, 0),
            _mark_other_hand(base, rules, view, first, 1),
            _mark_other_hand(base, rules, view, first, 2),
        )
    else:
        _mark_clues(base, rules, view, first, memory)
    for index in range(len(moves)):
        vector, play = matrix[start_vector(matrix, index)], kernel.move_at(moves, index)
        mark_facts(rules, vector, _FACTS, view, play)
        if view[PHASE] != PLAYING:
            continue
        rest, maker, by = hand - play[0], view[TURN], 0
        mark_shares(vector, _CARDS, MOST_COPIES, rest, unseen, at_least(play[0], 1) & ~wild)
        _, losers, top = _mark_hand(vector, rules, view, _OWN, rest, against, loose)
        mark(vector, _OWN_COUNT, size(rest))
        if play[1] == NO_SHAPE:
            play, maker = (view[LAST_CARDS], view[LAST_SHAPE]), view[LAST_BY]
            by = _place(rules, view, first, maker)
        _mark_standing(vector, play, by, against, losers)
        mark(vector, _WAITING, by * MOST_SEATS * FEW + _waiting(rules, view, maker, play[0]))
        mark(
            vector,
            _OWN_ANSWERS,
            pair_up(pair_up(category_of(play[1]), top > play[1], 2), _answers(rest, play[1]), FEW),
        )
        for other in range(rules.seats - 1 if face_up else 0):
            _mark_reply(
                vector, other, view[HAND + _other(rules, view, first, other)], others[other], play[1], by
            )
    return role


def register(rules_class: type) -> None:
    """Make these features, the memory that they read and those of the beliefs a game's own."""
    beliefs.register(rules_class)
    implements(features.describe, rules_class)(describe)
    implements(features.remember, rules_class)(remember)
