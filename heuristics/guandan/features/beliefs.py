"""What the turns of Guandan tell of the unseen cards."""

from paiju.games import kernel
from paiju.games.climbing.core.cards import card, count_of, highest_rank, over, size
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.partners import partner_of, team_of
from paiju.games.climbing.core.state import COUNT, LAST_BY, LAST_SHAPE, PHASE, PLAYING, TURN
from paiju.games.guandan.core.cards import (
    ACE,
    BIG_JOKER,
    RANKS,
    Hand,
    as_hand,
    by_rank,
    rank_in,
    strength_of,
)
from paiju.games.guandan.core.constants import HAND_SIZE, SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import (
    FULL_HOUSE,
    cards_of,
    is_bomb,
    is_run,
    kind_of,
    length_of,
    rank_of,
    shape_of,
)
from paiju.games.guandan.core.state import (
    CEILING,
    FIRST_OUT,
    RETURNED,
    cards_held,
    level_of,
    live_cards,
    own_cards,
)
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.past import Past
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.two_decks import cards
from paiju.heuristics.guandan.features.layout import FEW, MANY, SEVERAL, SOME
from paiju.heuristics.guandan.features.memory import SORTS, sort_of
from paiju.heuristics.guandan.features.unseen import WILD_KIND
from paiju.heuristics.learned.beliefs import unseen as hooks
from paiju.heuristics.learned.beliefs.unseen import KINDS, Unseen
from paiju.heuristics.learned.features import (
    BASE,
    FIRST_MOVE,
    FeatureMatrix,
    FeatureVector,
    Layout,
    mark,
    mark_at,
    mark_some,
    pair_up,
    start_vector,
)

_TURNS = 24
"""Of a holder's turns, this many of the last are described."""
_LEAD, _BEAT_RIVAL, _BEAT_PARTNER, _PASS_RIVAL, _PASS_PARTNER = _ACTS = range(5)
_STRENGTHS, _GAPS, _COPIES = RANKS + 1, 9, 9
"""The wild cards have a strength of their own here."""
_SHORT_HANDS = 2, 7

LAYOUT = Layout()
_add = LAYOUT.add

_HOLDER = _add(SEATS * SEVERAL * FEW)  # its place from the seat to act; its count; whose team is out first
_COUNT, _OWN_COUNT = _add(HAND_SIZE + 1), _add(HAND_SIZE + 1)
_SHARE = _add(MANY + 1)  # of the unseen cards
_UNSEEN = _add(SEVERAL, RANKS)
_CEILING = _add(SEVERAL)
_FORGOTTEN = _add(2)
_ACTED = _add(len(_ACTS) * SORTS * SOME * FEW, _TURNS, shared=True)  # with its height, and the rivals' danger
# Of one kind.
_KIND = _add(_STRENGTHS * _COPIES)  # with its unseen copies
_KIND_IN = _add(_STRENGTHS * SEVERAL * SEATS)  # a hand of this size, in this place
_RANK = _add(RANKS + 2)  # the printed one, by which runs go
_HIGHER = _add(MANY)  # the unseen cards above it
_PLAYED = _add(SEVERAL * _COPIES * 2)  # the copies that the holder has played, those unseen, and one shown
_NEIGHBOURS = _add(FEW**4)  # the copies that it has played of the next ranks, and those unseen
_RETURNED = _add(SOME)  # below, at or above the card that it returned
_BESIDE = _add(len(_ACTS) * SORTS * _GAPS * FEW, _TURNS, shared=True)  # with the rivals' danger
_LAST_BESIDE = _add(len(_ACTS) * SORTS * _GAPS)
_KICKERS = _add(SOME, _TURNS, shared=True)


@compiled
def _strength(kind: int, level: int) -> int:
    return RANKS if kind == WILD_KIND else strength_of(kind, level)


@compiled
def _size_class(count: int) -> int:
    return (
        int(count > 1)
        + int(count > FEW)
        + int(count > SEVERAL)
        + int(count > MANY - 2)
        + int(count > HAND_SIZE - MANY)
    )


@compiled
def _act(before: State, move: Move) -> int:
    """With the sort of the play that was made or let pass."""
    shape, to_beat = shape_of(move), before[LAST_SHAPE]
    on_partner = int(team_of(before[TURN]) == team_of(before[LAST_BY]))
    act = _LEAD if to_beat == NO_SHAPE else (_PASS_RIVAL if shape == NO_SHAPE else _BEAT_RIVAL) + on_partner
    return pair_up(act, sort_of(shape if shape else to_beat), SORTS)


@compiled
def _danger(before: State) -> int:
    """How near to going out a rival of the seat to act is."""
    danger, after = 0, (before[TURN] + 1) % SEATS
    for count in (before[COUNT + after], before[COUNT + partner_of(after)]):
        danger = max(danger, int(0 < count <= _SHORT_HANDS[0]) + int(0 < count <= _SHORT_HANDS[1]))
    return danger


@compiled
def _gap(kind: int, level: int, shape: int, beaten: int) -> int:
    """Where a kind lies beside a play. Those too low to beat the play before it are apart."""
    if kind == WILD_KIND:
        return _GAPS - 1
    height, low = kind + 1 if is_run(kind_of(shape)) else strength_of(kind, level), rank_of(shape)
    high = low + length_of(kind_of(shape)) - 1
    if beaten != NO_SHAPE and height <= rank_of(beaten):
        return 0
    if height <= high:
        return 1 + int(height >= low - 1) + int(height >= low)
    return _GAPS - 2 if height >= ACE else FEW + min((height - high + 1) // 2, FEW)


@compiled
def _mark_holder(vector: FeatureVector, view: State, pool: Hand, seat: int, room: int) -> None:
    first = 0 if view[FIRST_OUT] == NOBODY else 1 + int(team_of(view[FIRST_OUT]) == team_of(seat))
    mark(
        vector, _HOLDER, pair_up(pair_up((seat - view[TURN]) % SEATS, _size_class(room), SEVERAL), first, FEW)
    )
    mark(vector, _COUNT, room)
    mark(vector, _OWN_COUNT, view[COUNT + view[TURN]])
    mark(vector, _SHARE, MANY * room // (size(pool.by_strength) + pool.wilds))
    mark_some(vector, _CEILING, 0, BIG_JOKER - view[CEILING + seat])
    for strength in range(RANKS):
        mark_some(vector, _UNSEEN, strength, count_of(pool.by_strength, strength))


@compiled
def _mark_turns(vector: FeatureVector, view: State, past: Past, seat: int) -> int:
    """Mark what a seat did. Returns the cards that it played, by rank."""
    played = turns = 0
    for turn in range(len(past.moves) - 1, -1, -1):
        before, move = past.states[turn], kernel.move_at(past.moves, turn)
        if before[TURN] == seat and before[PHASE] == PLAYING:
            played += by_rank(cards_of(move))
            height = rank_of(shape_of(move) if shape_of(move) else before[LAST_SHAPE]) // SOME
            if turns < _TURNS:
                mark_at(
                    vector,
                    _ACTED,
                    turns,
                    pair_up(pair_up(_act(before, move), height, SOME), _danger(before), FEW),
                )
            turns += 1
    mark_some(vector, _FORGOTTEN, 0, live_cards(past.states[0] if len(past.moves) else view) != cards.DECK)
    return played


@compiled
def _mark_kind(
    vector: FeatureVector, unseen: Unseen, place: int, holder: int, pool: Hand, played: int
) -> None:
    known, kind, copies, seat = (
        unseen.known,
        unseen.kinds[place],
        unseen.copies[place],
        unseen.holders[holder],
    )
    strength, in_hand = _strength(kind, pool.level), _size_class(unseen.room[holder])
    mark(vector, _KIND, pair_up(strength, copies, _COPIES))
    mark(vector, _KIND_IN, pair_up(pair_up(strength, in_hand, SEVERAL), (seat - known[TURN]) % SEATS, SEATS))
    mark(vector, _RANK, kind)
    if kind == WILD_KIND:
        return
    mark(vector, _HIGHER, size(over(pool.by_strength, strength)))
    spent = pair_up(min(count_of(played, kind), SEVERAL - 1), copies, _COPIES)
    mark(vector, _PLAYED, pair_up(spent, count_of(by_rank(cards_held(known, seat)), kind), 2))
    around, unseen_ranks = 0, by_rank(pool.naturals)
    for other in (kind - 1 if kind else ACE, min(kind + 1, BIG_JOKER)):
        around = pair_up(
            pair_up(around, count_of(played, other), FEW), count_of(unseen_ranks, other) // 2, FEW
        )
    mark(vector, _NEIGHBOURS, around)
    if known[RETURNED + seat]:
        given = rank_in(known[RETURNED + seat])
        mark(vector, _RETURNED, int(kind >= given) + int(kind > given) + int(kind > given + FEW))


@compiled
def _mark_kicker(vector: FeatureVector, index: int, strength: int, move: Move, level: int) -> None:
    counts = as_hand(cards_of(move), level).by_strength
    pair = counts & ~(count_of(counts, rank_of(shape_of(move))) * card(rank_of(shape_of(move))))
    if kind_of(shape_of(move)) == FULL_HOUSE and pair:
        top = highest_rank(pair)
        mark_at(
            vector, _KICKERS, index, int(strength >= top) + int(strength > top) + int(strength > top + FEW)
        )


@compiled
def _mark_beside_turns(matrix: FeatureMatrix, past: Past, unseen: Unseen, seat: int) -> None:
    """Mark each kind by where it lies beside each play that the seat made or let pass."""
    turns, level = 0, level_of(unseen.known)
    for turn in range(len(past.moves) - 1, -1, -1):
        before, move = past.states[turn], kernel.move_at(past.moves, turn)
        if before[TURN] != seat or before[PHASE] != PLAYING or turns == _TURNS:
            continue
        shape, act, danger = shape_of(move), _act(before, move), _danger(before)
        beaten = before[LAST_SHAPE] if shape and not is_bomb(shape) else NO_SHAPE
        for place in range(unseen.sizes[KINDS]):
            vector, kind = matrix[FIRST_MOVE + place], unseen.kinds[place]
            beside = pair_up(act, _gap(kind, level, shape if shape else before[LAST_SHAPE], beaten), _GAPS)
            mark_at(vector, _BESIDE, turns, pair_up(beside, danger, FEW))
            _mark_kicker(vector, turns, _strength(kind, level), move, level)
            if turns == 0:
                mark(vector, _LAST_BESIDE, beside)
        turns += 1


@implements(hooks.describe_holder, GuandanRules)
@subroutine
def describe_holder(
    rules: GuandanRules, view: State, past: Past, unseen: Unseen, holder: int, matrix: FeatureMatrix
) -> None:
    seat, pool = (
        unseen.holders[holder],
        as_hand(cards.minus(live_cards(view), own_cards(view)), level_of(view)),
    )
    _mark_holder(matrix[BASE], view, pool, seat, unseen.room[holder])
    played = _mark_turns(matrix[BASE], view, past, seat)
    for place in range(unseen.sizes[KINDS]):
        _mark_kind(matrix[start_vector(matrix, place)], unseen, place, holder, pool, played)
    _mark_beside_turns(matrix, past, unseen, seat)
