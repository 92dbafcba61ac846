"""What the turns of a climbing game tell of the unseen cards. A kind is a rank, and the highest go first."""

from paiju.games import kernel
from paiju.games.climbing.core.cards import (
    ACE,
    MOST_COPIES,
    RANKS,
    at_least,
    card,
    count_of,
    highest_rank,
    minus,
    over,
    size,
)
from paiju.games.climbing.core.dealing import unplaced_cards
from paiju.games.climbing.core.moves import NO_SHAPE, body_of, is_bomb, length_of, rank_of
from paiju.games.climbing.core.state import (
    BIDDING,
    COUNT,
    HAND,
    LAST_BY,
    LAST_SHAPE,
    LIVE,
    MOST_SEATS,
    PHASE,
    PLAYING,
    TURN,
    WILD,
)
from paiju.games.climbing.core.tricks import own_hand, steps_to
from paiju.games.climbing.hidden.views import place_known_cards
from paiju.games.kernel import AnyRules, Move, State
from paiju.games.past import Past
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream
from paiju.heuristics.climbing.features.common import FEW, MANY, SEVERAL
from paiju.heuristics.climbing.features.memory import CATEGORIES, category_of
from paiju.heuristics.climbing.hooks import (
    FACT_SLOTS,
    FACT_VALUES,
    mark_facts,
    role_and_first_rival,
)
from paiju.heuristics.learned.beliefs import unseen as hooks
from paiju.heuristics.learned.beliefs.unseen import KINDS, Unseen, add_holder, add_kind
from paiju.heuristics.learned.features import (
    BASE,
    FIRST_MOVE,
    NO_MOVE,
    FeatureMatrix,
    FeatureVector,
    Layout,
    mark,
    mark_at,
    mark_some,
    pair_up,
    start_vector,
)

PILE = MOST_SEATS
"""Holds the cards that are in no hand."""

_TURNS = 20
"""Of a holder's turns, this many of the last are described."""
_SIZES, _RELATIONS, _WORDS = 22, 2 * 2 * MOST_SEATS, 8
_LEAD, _BEAT_RIVAL, _BEAT_MATE, _PASS_RIVAL, _PASS_MATE = _ACTS = range(5)
_GAPS, _HEIGHTS = 9, 7
_SHORT_HANDS = 2, 5

LAYOUT = Layout()
_add = LAYOUT.add

_FACTS = _add(FACT_VALUES, FACT_SLOTS)
_RELATION = _add(_RELATIONS * SEVERAL)  # to the seat to act, with the size of the hand
_COUNT, _OWN_COUNT = _add(_SIZES), _add(_SIZES)
_SHARE = _add(MANY + 1)  # of the unseen cards
_UNSEEN = _add(SEVERAL, RANKS)
_FORGOTTEN = _add(2)
_BIDS = _add(PLAYING * _WORDS * SEVERAL, SEVERAL, shared=True)  # with the number of bids before it
_ACTED = _add(len(_ACTS) * CATEGORIES * _HEIGHTS, _TURNS, shared=True)
# Of one rank.
_RANK = _add(RANKS * (MOST_COPIES + 1))  # with its unseen copies
_RANK_FOR = _add(_HEIGHTS * _RELATIONS)
_RANK_IN = _add(_HEIGHTS * SEVERAL * FEW)  # a hand of this size, with the unseen copies
_HIGHER = _add(MANY * FEW)  # unseen ranks above it, and unseen pairs
_WILD_OR_KNOWN = _add(2 * FEW)
_PLAYED = _add(SEVERAL * SEVERAL)  # the copies that the holder has played, and those unseen
_NEIGHBOURS = _add(FEW**4)  # the copies that it has played of the next ranks, and those unseen
_BESIDE = _add(len(_ACTS) * CATEGORIES * _GAPS * FEW, _TURNS, shared=True)  # with the rivals' danger
_LAST_BESIDE = _add(len(_ACTS) * CATEGORIES * _GAPS)
_KICKERS = _add(2 * SEVERAL, _TURNS, shared=True)


@compiled
def list_unseen(rules: AnyRules, unseen: Unseen) -> None:
    known = unseen.known
    place_known_cards(rules, known)
    pool = unplaced_cards(known)
    spare = size(pool)
    for seat in range(rules.seats):
        room = known[COUNT + seat] - size(known[HAND + seat])
        add_holder(unseen, seat, room)
        spare -= room
    add_holder(unseen, PILE, spare)
    for rank in range(RANKS - 1, -1, -1):
        if count_of(pool, rank):
            add_kind(unseen, rank, 0, count_of(pool, rank))


@compiled
def copies_dealt(rules: AnyRules, known: State, world: State, holder: int, kind: int) -> int:
    dealt = unplaced_cards(world) if holder == PILE else world[HAND + holder] - known[HAND + holder]
    return count_of(dealt, kind)


@compiled
def give(rules: AnyRules, world: State, holder: int, kind: int) -> None:
    if holder != PILE:
        world[HAND + holder] += card(kind)


@compiled
def complete(rules: AnyRules, world: State, stream: Stream) -> bool:
    # With the hands full, this draws only what else is hidden.
    kernel.sample(rules, world, stream, world)
    return True


@compiled
def _height(rank: int) -> int:
    """The ranks in threes up to the ace, and then each by itself."""
    return rank // FEW if rank <= ACE else rank - ACE + ACE // FEW


@compiled
def _size_class(cards: int) -> int:
    return min(cards, FEW) - 1 + int(cards > FEW) + int(cards > SEVERAL) + int(cards > MANY)


@compiled
def _act(rules: AnyRules, before: State, move: Move) -> int:
    if before[LAST_SHAPE] == NO_SHAPE:
        return _LEAD
    on_mate = not kernel.are_rivals(rules, before, before[TURN], before[LAST_BY])
    return (_PASS_RIVAL if move[1] == NO_SHAPE else _BEAT_RIVAL) + on_mate


@compiled
def _danger(rules: AnyRules, before: State) -> int:
    """How near to going out a rival of the seat to act is."""
    danger = 0
    for seat in range(rules.seats):
        if before[COUNT + seat] and kernel.are_rivals(rules, before, before[TURN], seat):
            count = before[COUNT + seat]
            danger = max(danger, int(count <= _SHORT_HANDS[0]) + int(count <= _SHORT_HANDS[1]))
    return danger


@compiled
def _gap(rank: int, shape: int, beaten: int) -> int:
    """Where a rank lies beside a play. Those too low to beat the play before it are apart."""
    low, high = rank_of(shape), rank_of(shape) + (0 if is_bomb(shape) else length_of(shape) - 1)
    if beaten != NO_SHAPE and rank <= rank_of(beaten):
        return 0
    if rank <= high:
        return 1 + int(rank >= low - 1) + int(rank >= low)
    return _GAPS - 1 if rank > ACE + 1 else _GAPS - 2 if rank > ACE else FEW + min(rank - high, FEW)


@compiled
def _mark_kicker(vector: FeatureVector, index: int, rank: int, move: Move) -> None:
    kickers = 0 if is_bomb(move[1]) else minus(move[0], body_of(move[1]))
    if kickers:
        top = highest_rank(kickers)
        place = int(rank >= top) + int(rank > top) + int(rank > top + FEW)
        mark_at(vector, _KICKERS, index, pair_up(count_of(kickers, top) > 1, place, SEVERAL))


@compiled
def _mark_holder(vector: FeatureVector, rules: AnyRules, view: State, unseen: Unseen, holder: int) -> int:
    """Returns its relation to the seat to act."""
    seat, pool, relation = unseen.holders[holder], unplaced_cards(unseen.known), 0
    if seat != PILE:
        relation = pair_up(
            steps_to(rules, view[TURN], seat), kernel.are_rivals(rules, view, view[TURN], seat), 2
        )
    relation = pair_up(relation, role_and_first_rival(rules, view)[0], 2)
    mark_facts(rules, vector, _FACTS, view, NO_MOVE)
    mark(vector, _RELATION, pair_up(relation, _size_class(unseen.room[holder]), SEVERAL))
    mark(vector, _COUNT, unseen.room[holder])
    mark(vector, _OWN_COUNT, size(own_hand(view)))
    mark(vector, _SHARE, MANY * unseen.room[holder] // size(pool))
    for rank in range(RANKS):
        mark_some(vector, _UNSEEN, rank, count_of(pool, rank))
    return relation


@compiled
def _mark_turns(vector: FeatureVector, rules: AnyRules, view: State, past: Past, seat: int) -> int:
    """Mark what a seat did. Returns the cards that it played."""
    played = plays = 0
    for turn in range(len(past.moves) - 1, -1, -1):
        before, (cards, shape) = past.states[turn], kernel.move_at(past.moves, turn)
        if before[TURN] == seat and before[PHASE] == PLAYING:
            played += cards
            shown = shape if cards else before[LAST_SHAPE]
            act = pair_up(_act(rules, before, (cards, shape)), category_of(shown), CATEGORIES)
            if plays < _TURNS:
                mark_at(vector, _ACTED, plays, pair_up(act, _height(rank_of(shown)), _HEIGHTS))
            plays += 1
    _mark_bids(vector, rules, view, past, seat)
    mark_some(vector, _FORGOTTEN, 0, (past.states[0, LIVE] if len(past.moves) else view[LIVE]) != rules.deck)
    return played


@compiled
def _mark_bids(vector: FeatureVector, rules: AnyRules, view: State, past: Past, seat: int) -> None:
    spoken = others = highest = 0
    for turn in range(len(past.moves)):
        before, shape = past.states[turn], past.moves[turn, 1]
        if before[PHASE] < PLAYING:
            word = rank_of(shape) if rank_of(shape) or shape == NO_SHAPE else FEW + length_of(shape)
            if before[TURN] == seat:
                value = pair_up(pair_up(before[PHASE], word, _WORDS), max(highest, others), SEVERAL)
                mark_at(vector, _BIDS, min(spoken, SEVERAL - 1), value)
                spoken += 1
            if before[PHASE] == BIDDING:
                highest, others = max(highest, rank_of(shape)), others + (shape != NO_SHAPE)


@compiled
def _mark_rank(vector: FeatureVector, unseen: Unseen, kind: int, holder: int, played: int) -> None:
    known, rank, copies = unseen.known, unseen.kinds[kind], unseen.copies[kind]
    pool, seat = unplaced_cards(known), unseen.holders[holder]
    mark(vector, _RANK, pair_up(rank, copies, MOST_COPIES + 1))
    in_hand = pair_up(_height(rank), _size_class(unseen.room[holder]), SEVERAL)
    mark(vector, _RANK_IN, pair_up(in_hand, copies - 1, FEW))
    higher, higher_pairs = (count_bits(over(at_least(pool, 1), rank)), over(at_least(pool, 2), rank))
    mark(vector, _HIGHER, pair_up(min(higher, MANY - 1), count_bits(higher_pairs), FEW))
    held = 0 if seat == PILE else count_of(known[HAND + seat], rank)
    mark_some(vector, _WILD_OR_KNOWN, 0, pair_up(card(rank) == known[WILD], held, FEW))
    mark(vector, _PLAYED, pair_up(min(count_of(played, rank), SEVERAL - 1), copies - 1, SEVERAL))
    around = 0
    for other in (max(rank - 1, 0), min(rank + 1, RANKS - 1)):
        around = pair_up(pair_up(around, count_of(played, other), FEW), count_of(pool, other), FEW)
    mark(vector, _NEIGHBOURS, around)


@compiled
def _mark_beside_turns(matrix: FeatureMatrix, rules: AnyRules, past: Past, unseen: Unseen, seat: int) -> None:
    """Mark each rank by where it lies beside each play that the seat made or let pass."""
    plays = 0
    for turn in range(len(past.moves) - 1, -1, -1):
        before, move = past.states[turn], kernel.move_at(past.moves, turn)
        if before[TURN] != seat or before[PHASE] != PLAYING or plays == _TURNS:
            continue
        shown, danger = move[1] if move[0] else before[LAST_SHAPE], _danger(rules, before)
        beaten = before[LAST_SHAPE] if move[0] and not is_bomb(move[1]) else NO_SHAPE
        act = pair_up(_act(rules, before, move), category_of(shown), CATEGORIES)
        for kind in range(unseen.sizes[KINDS]):
            vector, rank = matrix[FIRST_MOVE + kind], unseen.kinds[kind]
            beside = pair_up(act, _gap(rank, shown, beaten), _GAPS)
            mark_at(vector, _BESIDE, plays, pair_up(beside, danger, FEW))
            _mark_kicker(vector, plays, rank, move)
            if plays == 0:
                mark(vector, _LAST_BESIDE, beside)
        plays += 1


@subroutine
def describe_holder(
    rules: AnyRules, view: State, past: Past, unseen: Unseen, holder: int, matrix: FeatureMatrix
) -> None:
    relation = _mark_holder(matrix[BASE], rules, view, unseen, holder)
    played = _mark_turns(matrix[BASE], rules, view, past, unseen.holders[holder])
    for kind in range(unseen.sizes[KINDS]):
        vector = matrix[start_vector(matrix, kind)]
        mark(vector, _RANK_FOR, pair_up(_height(unseen.kinds[kind]), relation, _RELATIONS))
        _mark_rank(vector, unseen, kind, holder, played)
    _mark_beside_turns(matrix, rules, past, unseen, unseen.holders[holder])


def register(rules_class: type) -> None:
    """Make these a game's own."""
    implements(hooks.list_unseen, rules_class)(list_unseen)
    implements(hooks.describe_holder, rules_class)(describe_holder)
    implements(hooks.copies_dealt, rules_class)(copies_dealt)
    implements(hooks.give, rules_class)(give)
    implements(hooks.complete, rules_class)(complete)
