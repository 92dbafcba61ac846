"""Dou Dizhu as the evaluator sees it. The other seats are counted from the seat to act."""

from paiju.games import kernel
from paiju.games.bits import count_bits
from paiju.games.climbing import plays, state
from paiju.games.climbing.cards import (
    COPIES,
    DECK,
    JOKERS,
    RANKS,
    at_least,
    card,
    count_of,
    exactly,
    lowest_rank,
    over,
    size,
)
from paiju.games.climbing.movegen import answer_starts
from paiju.games.climbing.plays import NO_SHAPE, is_bomb, kind_of, length_of, rank_of
from paiju.games.climbing.rules import BOTTOM_SIZE, LANDLORD_HAND_SIZE, SEATS, TOP_BID, Rules
from paiju.games.climbing.state import (
    BIDDING,
    COUNT,
    HAND,
    LANDLORD,
    LAST_BY,
    LAST_CARDS,
    LAST_SHAPE,
    LIVE,
    PHASE,
    STAKE,
    TURN,
)
from paiju.games.jit import compiled, implements
from paiju.games.kernel import Move, MoveList, State
from paiju.heuristics.climbing import memory as remembered
from paiju.heuristics.climbing.hand import beatable, bombs_in
from paiju.heuristics.climbing.memory import PASSED_SORTS, SORTS, passed_at, sort_of
from paiju.heuristics.climbing.split import split
from paiju.heuristics.climbing.table import own_hand, rival_cards, threats
from paiju.heuristics.learned import features
from paiju.heuristics.learned.features import (
    BASE,
    Feature,
    Layout,
    Line,
    Memory,
    Sheet,
    Syllabus,
    mark,
    mark_at,
    mark_some,
    pair_up,
    start_line,
)

BIDDER = SEATS
"""The role before there is a landlord. The others are the seats, counted from the landlord's."""

_OTHERS = SEATS - 1
_SHARES = (COPIES + 1) * (COPIES + 2) // 2
"""The ways for two holders to have some of a rank."""
_FEW, _SEVERAL, _MANY = 3, 6, 10
"""Counts are told apart up to one less than one of these."""
_LOOSE_WIDTHS, _SIZES = 3, LANDLORD_HAND_SIZE + 1

_LAYOUT = Layout()
_add = _LAYOUT.add

_CARDS = _add(_SHARES, RANKS)  # held, and unseen
_LOOSE = _add(1 + _LOOSE_WIDTHS * _MANY, RANKS, shared=True)  # a group's width, and the ranks that beat it
_OWN_COUNT = _add(_SIZES)
_PLAYS = _add(_MANY * _FEW)  # needed, and bombs held
_LOSERS = _add(_MANY * _SEVERAL)  # and winners
_COUNTS = _add(_SIZES, _OTHERS)
_LOW_COUNTS = _add(_SEVERAL * _SEVERAL)
_THREATS = _add(2 * _SEVERAL)  # the rocket, and bombs
_SHOWN = _add(RANKS + 1, BOTTOM_SIZE, shared=True)
_BIDS = _add(TOP_BID + 1, SEATS)
_SPRINGS = _add(state.UNPLAYED + 1)
_PLAYED = _add(_FEW * _FEW, RANKS)
_PASSED = _add(RANKS + 1, _OTHERS * PASSED_SORTS)
_LED = _add(SORTS + 1, _OTHERS)
_FORGOTTEN = _add(2)
_BID = _add((TOP_BID + 1) ** 2)  # and the stake
_SPOKEN = _add(SEATS)
# The play that stands after the move, each with the seat that made it.
_STANDING = _add(SEATS * SORTS * RANKS)
_KIND = _add(len(plays.KINDS) + plays.LONGEST.max().item())
_ANSWERS = _add(SEATS * SORTS * _SEVERAL)
_FITS = _add(SEATS * _FEW * _FEW)  # how its size compares with the other hands
_RACE = _add(SEATS * 2 * _SEVERAL)  # whether it can be answered, and the losers left
_OWN_ANSWERS = _add(_FEW * SORTS)
_LAYOUT.end_view()

_OTHER_CARDS = _add(_SHARES, RANKS)
_NEXT_LOOSE, _LAST_LOOSE = (_add(_LOOSE.values, RANKS, shared=True) for _ in range(_OTHERS))
_OTHER_PLAYS = _add(_PLAYS.values, _OTHERS)
_OTHER_LOSERS = _add(_LOSERS.values, _OTHERS)
_REPLIES = _add(SEATS * _FEW * _FEW * _FEW, _OTHERS)

SYLLABUS = Syllabus(
    _LAYOUT,
    roles=SEATS + 1,
    tables=(
        {"bidding": "none", "spring": False},
        {},
        {"bidding": "none", "spring": False},
        {"bidding": "none"},
    ),
)


@compiled
def _other(view: State, index: int) -> int:
    return int(view[TURN] + 1 + index) % SEATS


@compiled
def _mark_shares(line: Line, feature: Feature, one: int, two: int, ranks: int) -> None:
    while ranks:
        rank = lowest_rank(ranks)
        held = count_of(one, rank)
        fewer = held * (2 * COPIES + 3 - held) // 2
        mark_some(line, feature, rank, fewer + count_of(two, rank))
        ranks &= ranks - 1


@compiled
def _mark_loose(line: Line, feature: Feature, loose: int, rivals: int, ranks: int) -> None:
    while ranks:
        rank = lowest_rank(ranks)
        width = count_of(loose, rank)
        value = 1 + pair_up(width - 1, count_bits(over(at_least(rivals, width), rank)), _MANY)
        mark_some(line, feature, rank, value if width else 0)
        ranks &= ranks - 1


@compiled
def _balance(loose: int, rivals: int) -> tuple[int, int]:
    """How many loose groups can be beaten and find no triple to go with, and how many cannot be beaten."""
    small = count_bits(beatable(loose, rivals, 1) | beatable(loose, rivals, 2))
    weak_triples = count_bits(beatable(loose, rivals, 3))
    winners = count_bits(at_least(loose, 1)) - small - weak_triples
    return max(small - count_bits(exactly(loose, 3)), 0) + weak_triples, winners


@compiled
def _mark_hand(line: Line, hand: int, rivals: int, old_loose: int) -> tuple[int, int]:
    """Returns the loose cards and the losers."""
    needed, loose = split(hand)
    losers, winners = _balance(loose, rivals)
    _mark_loose(line, _LOOSE, loose, rivals, at_least(loose ^ old_loose, 1))
    mark(line, _OWN_COUNT, size(hand))
    mark(line, _PLAYS, pair_up(min(needed, _MANY - 1), bombs_in(hand), _FEW))
    mark(line, _LOSERS, pair_up(min(losers, _MANY - 1), winners, _SEVERAL))
    return loose, losers


@compiled
def _mark_table(line: Line, view: State, rivals: int) -> None:
    one, two = view[COUNT + _other(view, 0)], view[COUNT + _other(view, 1)]
    mark_at(line, _COUNTS, 0, one)
    mark_at(line, _COUNTS, 1, two)
    mark(line, _LOW_COUNTS, pair_up(min(one, _SEVERAL - 1), two, _SEVERAL))
    mark(line, _THREATS, pair_up(rivals & JOKERS == JOKERS, count_bits(at_least(rivals, COPIES)), _SEVERAL))
    mark_some(line, _SPRINGS, 0, view[state.SPRINGS])
    for steps in range(SEATS):
        mark_some(line, _BIDS, steps, view[state.BID + (view[TURN] + steps) % SEATS])


@compiled
def _mark_clues(line: Line, view: State, memory: Memory) -> None:
    shown = view[state.SHOWN]
    for index in range(size(shown)):
        mark_at(line, _SHOWN, index, lowest_rank(shown))
        shown -= card(lowest_rank(shown))
    one, two = memory[remembered.PLAYED + _other(view, 0)], memory[remembered.PLAYED + _other(view, 1)]
    for rank in range(RANKS):
        mark_some(line, _PLAYED, rank, pair_up(min(count_of(one, rank), _FEW - 1), count_of(two, rank), _FEW))
    mark_some(line, _FORGOTTEN, 0, one + two + memory[remembered.PLAYED + view[TURN]] + view[LIVE] != DECK)
    for index in range(_OTHERS):
        seat = _other(view, index)
        mark_some(line, _LED, index, memory[remembered.LED + seat])
        for sort in range(PASSED_SORTS):
            mark_some(line, _PASSED, index * PASSED_SORTS + sort, memory[passed_at(seat, sort)])


@compiled
def _mark_other_hand(line: Line, rules: Rules, world: State, index: int, feature: Feature) -> int:
    """Returns the loose cards."""
    seat = _other(world, index)
    hand, rivals = world[HAND + seat], rival_cards(rules, world, seat)
    needed, loose = split(hand)
    losers, winners = _balance(loose, rivals)
    _mark_loose(line, feature, loose, rivals, at_least(loose, 1))
    mark_at(line, _OTHER_PLAYS, index, pair_up(min(needed, _MANY - 1), bombs_in(hand), _FEW))
    mark_at(line, _OTHER_LOSERS, index, pair_up(min(losers, _MANY - 1), winners, _SEVERAL))
    return loose


@compiled
def _answers(cards: int, shape: int) -> int:
    """How many higher bodies of the same kind the cards hold."""
    return count_bits(answer_starts(cards, shape))


@compiled
def _fit(count: int, needed: int) -> int:
    return int(count >= needed) + int(count > needed)


@compiled
def _mark_standing(line: Line, view: State, play: Move, by: int, rest: int, rivals: int, losers: int) -> None:
    cards, shape = play
    sort, answers = pair_up(by, sort_of(shape), SORTS), _answers(rivals, shape)
    one, two = (
        _fit(view[COUNT + _other(view, 0)], size(cards)),
        _fit(view[COUNT + _other(view, 1)], size(cards)),
    )
    mark(line, _STANDING, pair_up(sort, rank_of(shape), RANKS))
    mark(
        line,
        _KIND,
        kind_of(shape) if kind_of(shape) != plays.STRAIGHT else len(plays.KINDS) + size(cards) - 1,
    )
    mark(line, _ANSWERS, pair_up(sort, answers, _SEVERAL))
    mark(line, _FITS, pair_up(pair_up(by, one, _FEW), two, _FEW))
    mark(line, _RACE, pair_up(pair_up(by, answers, 2), losers, _SEVERAL))
    mark(line, _OWN_ANSWERS, pair_up(sort_of(shape), _answers(rest, shape), _FEW))


@compiled
def _mark_reply(line: Line, world: State, index: int, loose: int, play: Move, by: int) -> None:
    """Whether another seat can answer a play: at all, without breaking its hand up, and with a bomb."""
    hand, (cards, shape) = world[HAND + _other(world, index)], play
    answers = _answers(hand, shape) if size(hand) >= size(cards) else 0
    width = plays.WIDTH[kind_of(shape)]
    natural = _answers(exactly(loose, width) * width if length_of(shape) == 1 else hand - loose, shape)
    value = pair_up(pair_up(by, answers, _FEW), natural if answers else 0, _FEW)
    mark_at(line, _REPLIES, index, pair_up(value, bombs_in(hand), _FEW))


@compiled
def _mark_bid(line: Line, view: State, shape: int) -> None:
    mark(line, _BID, pair_up(rank_of(shape), view[STAKE], TOP_BID + 1))
    mark(line, _SPOKEN, (view[TURN] - view[state.FIRST_BIDDER]) % SEATS)


@implements(features.describe, Rules)
def describe(rules: Rules, view: State, memory: Memory, moves: MoveList, face_up: bool, sheet: Sheet) -> int:
    base, hand, seat = sheet[BASE], own_hand(view), view[TURN]
    unseen, bidding = view[LIVE] - hand, view[PHASE] == BIDDING
    rivals = unseen if bidding else rival_cards(rules, view, seat) if face_up else threats(rules, view)
    _mark_shares(base, _CARDS, hand, unseen, at_least(view[LIVE], 1))
    loose, _ = _mark_hand(base, hand, rivals, 0)
    _mark_table(base, view, rivals)
    next_loose = last_loose = 0
    if face_up:
        _mark_shares(
            base,
            _OTHER_CARDS,
            view[HAND + _other(view, 0)],
            view[HAND + _other(view, 1)],
            at_least(unseen, 1),
        )
        next_loose = _mark_other_hand(base, rules, view, 0, _NEXT_LOOSE)
        last_loose = _mark_other_hand(base, rules, view, 1, _LAST_LOOSE)
    else:
        _mark_clues(base, view, memory)
    for index in range(len(moves)):
        line, play, by = sheet[start_line(sheet, index)], kernel.move_at(moves, index), 0
        if bidding:
            _mark_bid(line, view, play[1])
            continue
        rest = hand - play[0]
        _mark_shares(line, _CARDS, rest, unseen, at_least(play[0], 1))
        _, losers = _mark_hand(line, rest, rivals, loose)
        if play[1] == NO_SHAPE:
            play, by = (view[LAST_CARDS], view[LAST_SHAPE]), (view[LAST_BY] - seat) % SEATS
        _mark_standing(line, view, play, by, rest, rivals, losers)
        if face_up:
            _mark_reply(line, view, 0, next_loose, play, by)
            _mark_reply(line, view, 1, last_loose, play, by)
    return BIDDER if bidding else int(seat - view[LANDLORD]) % SEATS


@implements(features.score_unit, Rules)
def score_unit(rules: Rules, view: State, move: Move) -> int:
    shape = move[1]
    if view[PHASE] == BIDDING:
        return rank_of(shape) * _OTHERS if shape != NO_SHAPE else max(int(view[STAKE]), 1)
    unit: int = view[STAKE] << (view[state.BOMBS] + is_bomb(shape))
    return unit * _OTHERS if view[TURN] == view[LANDLORD] else unit
