"""What the turns of Shengji tell of the unseen cards. A kind is a slot, and the highest go first."""

from paiju.games import kernel
from paiju.games.kernel import NOBODY, State
from paiju.games.past import Past
from paiju.games.runtime.bits import count_bits, highest_index, lowest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream, next_word
from paiju.games.shengji.core import state
from paiju.games.shengji.core.order import (
    JOKERS,
    LANE,
    LEVEL_CARDS,
    NO_TRUMP,
    above,
    arrange,
    fives,
    group_of,
    lane_slots,
    level_suit,
    points_in,
    step_of,
    ten_pointers,
    top_height,
    trump_group,
    trump_suit,
)
from paiju.games.shengji.core.rules import HAND_SIZE, SEATS, Rules, same_team
from paiju.games.shengji.core.state import (
    BANKER,
    BANKER_SHOWN,
    DECLARED,
    DECLARER,
    DECLARING,
    HANDS,
    HOLDERS,
    KITTY,
    LACKS,
    LEVEL,
    LIVE,
    PAIRLESS,
    PHASE,
    PLAYING,
    PLAYS_MADE,
    STREAM,
    TRUMP,
    TURN,
    add_to,
    cards_at,
    hand_of,
    led_cards,
    of_seat,
    own_hand,
)
from paiju.games.shengji.core.tricks import key_of
from paiju.games.shengji.hidden.views import bank_of, broken_clues, place_shown_cards, room
from paiju.games.two_decks.cards import (
    DECK,
    Cards,
    contains,
    doubled,
    kinds,
    minus,
    singles,
    size,
    within,
)
from paiju.heuristics.learned.beliefs import unseen as hooks
from paiju.heuristics.learned.beliefs.unseen import KINDS, Unseen, add_holder, add_kind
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
from paiju.heuristics.shengji.features.layout import FEW, MANY, SEVERAL, SOME

_STEPS = LANE + SEVERAL - 2
_ROLES = SEATS + 1
_LEAD, _FOLLOW, _DISCARD = range(FEW)

LAYOUT = Layout()
_add = LAYOUT.add

_HOLDER = _add(_ROLES * SEATS)  # its place and that of the seat to act, from the banker's
_COUNT = _add(HAND_SIZE + 1)
_STAGE = _add(2 * 2 * 2)  # declaring; no trump; the past is not all known
_DECLARATION = _add(FEW * FEW * SEVERAL)  # who made the standing one, its size, and when
# Of one card.
_CARD = _add(2 * _STEPS * 2)  # trump; its step; both copies unseen
_CARD_FOR = _add(_ROLES * 2 * FEW * SOME)  # trump; its points; its height
_HIGHER = _add(_ROLES * 2 * SEVERAL)  # trump; the cards above it that are not yet played
_SUIT = _add(2 * MANY * SEVERAL)  # trump; its cards unseen, and those that the holder has played
_SUIT_FOR = _add(_ROLES * 2 * SEVERAL)  # trump; the cards of it that the seat to act holds
_VOIDS = _add(_ROLES * 2 * SOME * 2)  # trump; the seats that have none; the holder has no pair
_TWIN = _add(2 * 2 * 2 * FEW)  # the holder played the other copy, or shows it; so does the seat to act
_DECLARED_SUIT = _add(FEW * FEW * SOME)  # a level card or joker; whether the holder declared its suit; when
_IN_SUIT = _add(FEW * 2 * 2 * 2 * 2 * SOME * 2 * 2, HAND_SIZE, shared=True)
_ELSEWHERE = _add(FEW * 2 * 2 * 2 * 2 * 2 * FEW * 2, HAND_SIZE, shared=True)


@compiled
def _copies(cards: Cards, slot: int) -> int:
    return size(within(cards, slot))


@implements(hooks.list_unseen, Rules)
def list_unseen(rules: Rules, unseen: Unseen) -> None:
    known = unseen.known
    pool = place_shown_cards(known)
    banked = minus(cards_at(known, BANKER_SHOWN), bank_of(known))
    for holder in range(HOLDERS):
        add_holder(unseen, holder, room(known, holder))
    slots = kinds(pool)
    while slots:
        kind = highest_index(slots)
        slot = 1 << kind
        place = add_kind(unseen, kind, group_of(known[TRUMP], slot), _copies(pool, slot))
        for index in range(unseen.sizes[hooks.HOLDERS]):
            holder, most = unseen.holders[index], _copies(pool, slot)
            if holder != KITTY:
                most -= 0 if holder == known[BANKER] else _copies(banked, slot)
                if known[PAIRLESS + holder] & slot:
                    most = min(most, 1 - _copies(hand_of(known, holder), slot))
            unseen.most[place, index] = 0 if holder != KITTY and known[LACKS + holder] & slot else most
        slots -= slot


@implements(hooks.copies_dealt, Rules)
def copies_dealt(rules: Rules, known: State, world: State, holder: int, kind: int) -> int:
    return _copies(minus(hand_of(world, holder), hand_of(known, holder)), 1 << kind)


@implements(hooks.give, Rules)
def give(rules: Rules, world: State, holder: int, kind: int) -> None:
    add_to(world, of_seat(HANDS, holder), singles(1 << kind))


@implements(hooks.complete, Rules)
def complete(rules: Rules, world: State, stream: Stream) -> bool:
    if world[PHASE] <= DECLARING:
        world[STREAM] = next_word(stream)
    return contains(bank_of(world), cards_at(world, BANKER_SHOWN)) and broken_clues(world) == 0


@compiled
def _points(view: State, slot: int) -> int:
    return 2 if slot & ten_pointers(view[LEVEL]) else int(slot & fives(view[LEVEL]) != 0)


@compiled
def _higher(view: State, slot: int) -> int:
    """The cards of its suit above a card that are not yet played."""
    trump = view[TRUMP]
    return size(within(cards_at(view, LIVE), group_of(trump, slot) & above(trump, top_height(trump, slot))))


@compiled
def _earlier_turns(view: State, past: Past, seat: int) -> tuple[Cards, Cards, int]:
    """The cards that a seat has played, its last declaration, and how many cards it then held."""
    unplayed, shown, held = DECK, (0, 0), 0
    for turn in range(len(past.moves)):
        before, cards = past.states[turn], kernel.move_at(past.moves, turn)
        if before[TURN] == seat and before[PHASE] == PLAYING:
            unplayed = minus(unplayed, _played(view, past, turn))
        elif before[TURN] == seat and before[PHASE] <= DECLARING and kinds(cards):
            shown, held = cards, before[state.COUNT + seat]
    return minus(DECK, unplayed), shown, held


@compiled
def _played(view: State, past: Past, turn: int) -> Cards:
    """Of a throw that failed, only the part that was led."""
    after = past.states[turn + 1] if turn + 1 < len(past.moves) else view
    return minus(cards_at(past.states[turn], LIVE), cards_at(after, LIVE))


@compiled
def _mark_holder(vector: FeatureVector, view: State, past: Past, holder: int, role: int, held: int) -> None:
    mark(vector, _HOLDER, pair_up(role, (view[TURN] - view[BANKER]) % SEATS, SEATS))
    mark(vector, _COUNT, view[state.COUNT + (view[TURN] if holder == KITTY else holder)])
    is_partial = cards_at(past.states[0] if len(past.moves) else view, LIVE) != DECK
    stage = pair_up(pair_up(view[PHASE] <= DECLARING, trump_suit(view[TRUMP]) == NO_TRUMP, 2), is_partial, 2)
    mark(vector, _STAGE, stage)
    if view[DECLARER] != NOBODY:
        seat = view[BANKER] if holder == KITTY else holder
        who = int(view[DECLARER] != seat) + int(not same_team(view[DECLARER], seat))
        declaration = pair_up(who, size(cards_at(view, DECLARED)), FEW)
        mark(vector, _DECLARATION, pair_up(declaration, (held + FEW) // SOME, SEVERAL))


@compiled
def _mark_card(
    vector: FeatureVector, unseen: Unseen, kind: int, holder: int, role: int, played: Cards
) -> None:
    view, slot, group = unseen.known, 1 << unseen.kinds[kind], unseen.suits[kind]
    is_trump, step = int(group == trump_group(view[TRUMP])), step_of(view[TRUMP], slot)
    sort, own = pair_up(role, is_trump, 2), own_hand(view)
    mark(vector, _CARD, pair_up(pair_up(is_trump, step, _STEPS), unseen.copies[kind] - 1, 2))
    height = int(step >= LANE // 2) + int(step >= LANE - 1) + int(step >= LANE)
    mark(vector, _CARD_FOR, pair_up(pair_up(sort, _points(view, slot), FEW), height, SOME))
    mark(vector, _HIGHER, pair_up(sort, _higher(view, slot), SEVERAL))
    hidden = size(within(minus(cards_at(view, LIVE), own), group))
    mark(vector, _SUIT, pair_up(pair_up(is_trump, hidden // 2, MANY), size(within(played, group)), SEVERAL))
    mark(vector, _SUIT_FOR, pair_up(sort, size(within(own, group)) >> is_trump, SEVERAL))
    voids = 0
    for seat in range(SEATS):
        voids += view[LACKS + seat] & group == group
    is_pairless = holder != KITTY and view[PAIRLESS + holder] & slot != 0
    mark(vector, _VOIDS, pair_up(pair_up(sort, voids, SOME), is_pairless, 2))
    twin = pair_up(pair_up(_copies(played, slot) > 0, _copies(hand_of(view, holder), slot), 2), is_trump, 2)
    mark_some(vector, _TWIN, 0, pair_up(twin, _copies(own, slot), FEW))


@compiled
def _mark_declared(vector: FeatureVector, view: State, slot: int, shown: Cards, held: int) -> None:
    """Whether a card could be declared, and whether it is of the suit that the holder named."""
    sort, named = int(slot & LEVEL_CARDS != 0) + 2 * int(slot & JOKERS != 0), 0
    if kinds(shown):
        suit = level_suit(kinds(shown))
        lane = 0 if suit == NO_TRUMP else kinds(arrange(view[TRUMP], singles(lane_slots(suit))))
        named = 1 + int(slot & lane != 0)
    mark(vector, _DECLARED_SUIT, pair_up(pair_up(sort, named, FEW), held // SEVERAL, SOME))


@compiled
def _turn_class(rules: Rules, before: State, cards: Cards) -> int:
    """The sort of play; whether the partner was ahead; whether it took over, was last, and gave points."""
    gave_points = points_in(before[LEVEL], cards) > 0
    if before[PLAYS_MADE] == 0:
        is_trump = kinds(cards) & trump_group(before[TRUMP]) != 0
        is_top = _higher(before, lowest_bit(kinds(cards))) == 0
        lead = pair_up(pair_up(pair_up(_LEAD, is_trump, 2), is_top, 2), count_bits(kinds(cards)) > 1, 2)
        return pair_up(lead, gave_points, 2)
    sort = _DISCARD if kinds(cards) & ~before[state.LED_GROUP] else _FOLLOW
    ahead = pair_up(sort, same_team(before[TURN], before[state.WINNER]), 2)
    took_over = pair_up(ahead, key_of(rules, before, cards) > before[state.WINNING_KEY], 2)
    return pair_up(pair_up(took_over, before[PLAYS_MADE] == SEATS - 1, 2), gave_points, 2)


@compiled
def _mark_beside(
    vector: FeatureVector, index: int, before: State, cards: Cards, turn_class: int, slot: int
) -> None:
    """Mark a card by how it compares with a play: one that was spared, or one that would have done better."""
    trump, is_lead = before[TRUMP], before[PLAYS_MADE] == 0
    alike, has_points = kinds(cards) & group_of(trump, slot), _points(before, slot) > 0
    is_paired = doubled(cards if is_lead else led_cards(before)) != 0
    if alike:
        wins = _higher(before, slot) == 0 if is_lead else top_height(trump, slot) > before[state.WINNING_KEY]
        place = int(slot > lowest_bit(alike)) + int(slot > alike) + int(slot > alike and wins)
        value = pair_up(pair_up(pair_up(turn_class, place, SOME), has_points, 2), is_paired, 2)
        mark_at(vector, _IN_SUIT, index, value)
    elif is_lead or kinds(cards) & ~before[state.LED_GROUP]:
        worth = 2 if _higher(before, slot) == 0 else int(has_points)
        value = pair_up(pair_up(turn_class, slot & trump_group(trump) != 0, 2), worth, FEW)
        mark_at(vector, _ELSEWHERE, index, pair_up(value, not is_lead and before[state.TRICK_POINTS] > 0, 2))


@implements(hooks.describe_holder, Rules)
@subroutine
def describe_holder(
    rules: Rules, view: State, past: Past, unseen: Unseen, holder: int, matrix: FeatureMatrix
) -> None:
    """The kitty is told of by the banker's turns."""
    number = unseen.holders[holder]
    seat, role = (view[BANKER], KITTY) if number == KITTY else (number, (number - view[BANKER]) % SEATS)
    played, shown, held = _earlier_turns(view, past, seat)
    _mark_holder(matrix[BASE], view, past, number, role, held)
    for kind in range(unseen.sizes[KINDS]):
        vector = matrix[start_vector(matrix, kind)]
        _mark_card(vector, unseen, kind, number, role, played)
        _mark_declared(vector, view, 1 << unseen.kinds[kind], shown, held)
    plays = 0
    for turn in range(len(past.moves)):
        before = past.states[turn]
        if before[TURN] == seat and before[PHASE] == PLAYING:
            cards = _played(view, past, turn)
            turn_class = _turn_class(rules, before, cards)
            for kind in range(unseen.sizes[KINDS]):
                if unseen.most[kind, holder]:
                    slot = 1 << unseen.kinds[kind]
                    _mark_beside(matrix[FIRST_MOVE + kind], plays, before, cards, turn_class, slot)
            plays += 1
