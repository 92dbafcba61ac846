"""Shengji as the evaluator sees it. The other seats are counted from the seat to act."""

from paiju.games import kernel
from paiju.games.kernel import NOBODY, Move, MoveList, State
from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.shengji.core import state
from paiju.games.shengji.core.constants import DECLARER_BANKS
from paiju.games.shengji.core.moves import deciding_unit, longest
from paiju.games.shengji.core.order import (
    NO_TRUMP,
    POINT_UNIT,
    SUITS,
    above,
    arrange,
    fives,
    group_of,
    lane_slots,
    level_suit,
    points_in,
    side_suits,
    ten_pointers,
    top_height,
    trump_group,
    trump_suit,
    unbeaten,
)
from paiju.games.shengji.core.rules import ATTACKERS, HAND_SIZE, KITTY_SIZE, SEATS, Rules, seat_after
from paiju.games.shengji.core.scoring import BRACKET
from paiju.games.shengji.core.state import (
    BURYING,
    DECLARED,
    DECLARING,
    KITTY,
    LACKS,
    LEVEL,
    LIVE,
    PAIRLESS,
    PHASE,
    PLAYS_MADE,
    TRUMP,
    TURN,
    cards_at,
    hand_of,
    led_cards,
    own_hand,
    side_of,
)
from paiju.games.shengji.core.tricks import key_of
from paiju.games.shengji.hidden.views import unseen_cards
from paiju.games.two_decks.cards import Cards, doubled, kinds, minus, size, within
from paiju.heuristics.learned import features
from paiju.heuristics.learned.features import (
    BASE,
    FeatureMatrix,
    FeatureSet,
    FeatureVector,
    Memory,
    mark,
    mark_at,
    mark_some,
    pair_up,
    start_vector,
)
from paiju.heuristics.shengji import parameters
from paiju.heuristics.shengji.counting import KnownCards, Trick, beat_chance
from paiju.heuristics.shengji.features import beliefs, layout
from paiju.heuristics.shengji.features.face_up import mark_hands, mark_replies
from paiju.heuristics.shengji.features.layout import FEW, MANY, OTHERS, PATTERNS, POINT_STEPS, SEVERAL, SOME

PREPARING, LEADING, FOLLOWING = _ROLES = range(3)
FEATURE_SET = FeatureSet(
    layout.LAYOUT,
    roles=len(_ROLES),
    tables=(
        {},
        {"level": "7", "banker": DECLARER_BANKS},
        {"level": "T"},
        {},
        {"level": "5"},
        {"level": "A"},
        {"level": "K"},
        {"level": "9"},
    ),
    beliefs=beliefs.LAYOUT,
)

RULE_VALUES = parameters.PARAMETERS.defaults
_SIDE, _RUFFED, _TRUMP = range(FEW)
_OWN, _PARTNERS, _RIVALS = range(FEW)
_RIVAL_BITS = 0b101


@compiled
def _pattern(view: State, clue: int, group: int) -> int:
    """The other seats of which a clue holds for the whole group."""
    pattern = 0
    for index in range(OTHERS):
        pattern |= (view[clue + seat_after(view[TURN], 1 + index)] & group == group) << index
    return pattern


@compiled
def _steps(points: int) -> int:
    return max(points, 0) // POINT_UNIT


@subroutine
def _card_value(view: State, known: KnownCards, cards: Cards, slot: int) -> int:
    if kinds(cards) & slot == 0:
        return 0
    group = group_of(known.trump, slot)
    higher = within(known.unseen, group & above(known.trump, top_height(known.trump, slot)))
    sort = (
        _TRUMP
        if slot & trump_group(known.trump)
        else _RUFFED
        if _pattern(view, LACKS, group) & _RIVAL_BITS
        else _SIDE
    )
    worth = 2 if slot & ten_pointers(known.level) else int(slot & fives(known.level) != 0)
    is_pair = doubled(cards) & slot != 0
    # Trumps are many, so past the first few they are counted in threes.
    rank = (
        size(higher) if size(higher) < SEVERAL // 2 else SEVERAL // 2 + (size(higher) - SEVERAL // 2) // FEW
    )
    if is_pair:
        rank = pair_up(
            min(count_bits(doubled(higher)), SOME - 1), size(higher) // 2 + (size(higher) == 1), FEW
        )
    return 1 + pair_up(pair_up(pair_up(sort, is_pair, 2), worth, FEW), rank, MANY)


@subroutine
def _mark_hand(vector: FeatureVector, view: State, known: KnownCards, hand: Cards, slots: int) -> None:
    """Describe what is left of the known hand, which has changed only in these slots."""
    trump = known.trump
    for lane in range(side_suits(trump)):
        group = lane_slots(lane)
        if slots & group or hand == known.hand:
            held, unseen = size(within(hand, group)), within(known.unseen, group)
            mark_at(
                vector,
                layout.SUIT_LENGTHS,
                lane,
                pair_up(min(held, SEVERAL - 1), (size(unseen) + 2) // FEW, SEVERAL),
            )
            value = pair_up(_pattern(view, LACKS, group), held, FEW)
            mark_at(
                vector,
                layout.SUIT_VOIDS,
                lane,
                pair_up(value, (_steps(points_in(known.level, unseen)) + FEW) // SOME, FEW),
            )
    held, unseen = size(within(hand, trump_group(trump))), within(known.unseen, trump_group(trump))
    mark(vector, layout.TRUMPS_HELD, held)
    mark(vector, layout.TRUMP_LENGTHS, pair_up(min(held, MANY - 1), (size(unseen) + 2) // FEW, MANY))
    mark(vector, layout.HAND_COUNT, size(hand))
    while slots:
        slot = lowest_bit(slots)
        mark_some(
            vector,
            layout.HELD,
            count_bits(kinds(known.hand) & (slot - 1)),
            _card_value(view, known, hand, slot),
        )
        slots -= slot


@subroutine
def _mark_table(vector: FeatureVector, rules: Rules, view: State, known: KnownCards, face_up: bool) -> None:
    trumps, seat = trump_group(known.trump), view[TURN]
    _mark_hand(vector, view, known, known.hand, kinds(known.hand))
    unseen = within(known.unseen, trumps)
    mark(
        vector,
        layout.TRUMP_VOIDS,
        pair_up(_pattern(view, LACKS, trumps), _pattern(view, PAIRLESS, trumps), PATTERNS),
    )
    mark(
        vector,
        layout.TRUMP_THREATS,
        pair_up(
            min(count_bits(doubled(unseen)), SEVERAL - 1), _steps(points_in(known.level, unseen)), SEVERAL
        ),
    )
    place = pair_up((seat - view[state.BANKER]) % SEATS, trump_suit(known.trump) == NO_TRUMP, 2)
    mark(vector, layout.PLACE, pair_up(place, view[PHASE] <= DECLARING and rules.banker == NOBODY, 2))
    declarer = SEATS if view[state.DECLARER] == NOBODY else (view[state.DECLARER] - seat) % SEATS
    mark(vector, layout.DECLARER, pair_up(declarer, size(cards_at(view, DECLARED)), FEW))
    mark(vector, layout.POINTS_OUT, _steps(points_in(known.level, known.unseen)))
    if view[PHASE] > BURYING and kinds(hand_of(view, KITTY)):
        mark(vector, layout.KITTY_POINTS, 1 + _steps(points_in(known.level, hand_of(view, KITTY))))
    if face_up:
        mark_hands(vector, view, known.trump)


@compiled
def _mark_spent(vector: FeatureVector, view: State, known: KnownCards, cards: Cards) -> None:
    _mark_hand(vector, view, known, minus(known.hand, cards), kinds(cards))
    slots = kinds(cards)
    for index in range(min(count_bits(slots), KITTY_SIZE)):
        mark_at(vector, layout.PLAYED, index, _card_value(view, known, cards, lowest_bit(slots)))
        slots &= slots - 1


@compiled
def _trick_after(rules: Rules, view: State, cards: Move) -> tuple[Trick, int, int]:
    """What later seats have to beat, the seat that played it, and how many cards were led."""
    if view[PLAYS_MADE] == 0:
        length, top = deciding_unit(view[TRUMP], cards)
        return Trick(group_of(view[TRUMP], kinds(cards)), length, top), 0, size(cards)
    key = key_of(rules, view, cards)
    ahead = 0 if key > view[state.WINNING_KEY] else (view[state.WINNER] - view[TURN]) % SEATS
    trick = Trick(view[state.LED_GROUP], longest(view[state.LED_SHAPE]), max(key, view[state.WINNING_KEY]))
    return trick, ahead, size(led_cards(view))


@compiled
def _mark_beaters(vector: FeatureVector, view: State, known: KnownCards, trick: Trick, ahead: int) -> float:
    """Mark each later seat's chance to beat the trick. Returns about the chance that this side takes it."""
    chance = 0.0 if ahead % 2 else 1.0
    for index in range(OTHERS - view[PLAYS_MADE]):
        beats = beat_chance(view, RULE_VALUES, known.unseen, seat_after(view[TURN], 1 + index), trick)
        mark_at(vector, layout.BEATERS, index, pair_up(ahead % 2, int(beats * MANY) + (beats > 0), MANY))
        chance += (1 - chance) * beats / 2 if index % 2 else -chance * beats
    return chance


@subroutine
def _mark_play(
    vector: FeatureVector, rules: Rules, view: State, known: KnownCards, cards: Move, face_up: bool
) -> None:
    trump, level, made = known.trump, known.level, view[PLAYS_MADE]
    trick, ahead, cards_led = _trick_after(rules, view, cards)
    rest, is_trump = minus(known.hand, cards), trick.group == trump_group(trump)
    on_table = points_in(level, cards) + (view[state.TRICK_POINTS] if made else 0)
    whose = _RIVALS if ahead % 2 else _PARTNERS if ahead else _OWN
    stage, chance = pair_up(made, whose, FEW), _mark_beaters(vector, view, known, trick, ahead)
    mark(vector, layout.HOLD, pair_up(stage, int(chance * (MANY - 1)), MANY))
    mark(vector, layout.STAKES, pair_up(stage, _steps(on_table), SEVERAL))
    mark(
        vector,
        layout.ODDS,
        pair_up(pair_up(ahead % 2, int(chance * (SEVERAL - 1)), SEVERAL), _steps(on_table), SEVERAL),
    )
    sort = _TRUMP if is_trump else _RUFFED if kinds(cards) & ~trick.group else _SIDE
    mark(
        vector,
        layout.SHAPE,
        pair_up(pair_up(min(size(cards), SOME) - 1, count_bits(doubled(cards)), SOME), sort, FEW),
    )

    unseen = within(known.unseen, trick.group)
    higher = within(unseen, above(trump, trick.key))
    mark(
        vector,
        layout.HIGHER,
        pair_up(stage, count_bits(doubled(higher)) if trick.length else size(higher), SEVERAL),
    )
    held = within(rest, trick.group)
    mark(
        vector,
        layout.LED_LENGTHS,
        pair_up(pair_up(is_trump, size(held), SEVERAL), (size(unseen) + 1) // 2, MANY),
    )
    mark(
        vector,
        layout.LED_VOIDS,
        pair_up(pair_up(made, is_trump, 2), _pattern(view, LACKS, trick.group), PATTERNS),
    )
    winners = size(within(held, unbeaten(trump, trick.group, kinds(unseen))))
    mark(
        vector,
        layout.LED_POINTS,
        pair_up(pair_up(is_trump, _steps(points_in(level, unseen)), SEVERAL), winners, FEW),
    )
    if size(rest) < SOME:
        mark(vector, layout.LAST_TRICKS, pair_up(pair_up(size(rest), whose, FEW), cards_led - 1, SOME))

    side, banked = side_of(view, view[TURN]), view[state.POINTS]
    in_sight = banked + (on_table if (side == ATTACKERS) == (whose != _RIVALS) else 0)
    out = points_in(level, minus(cards_at(view, LIVE), cards))
    mark(vector, layout.POINTS, pair_up(side, _steps(in_sight if made == OTHERS else banked), POINT_STEPS))
    mark(vector, layout.POINTS_IN_SIGHT, pair_up(side, _steps(in_sight), POINT_STEPS))
    mark(vector, layout.RACE, pair_up(pair_up(side, _steps(in_sight) // 2, MANY), _steps(out) // FEW, MANY))
    if face_up:
        mark_replies(vector, view, trump, trick, cards_led, ahead, _steps(on_table))


@compiled
def _likely_trump(view: State, shown: Cards) -> int:
    """The suit that stands after a declaration or a pass; or else the hand's longest."""
    standing = shown if kinds(shown) else cards_at(view, DECLARED)
    if kinds(standing):
        return level_suit(kinds(standing))
    best = 0
    for suit in range(1, SUITS):
        if size(within(own_hand(view), lane_slots(suit))) > size(within(own_hand(view), lane_slots(best))):
            best = suit
    return best


@compiled
def _mark_declaration(vector: FeatureVector, rules: Rules, view: State, shown: Cards, face_up: bool) -> None:
    trump, hand = _likely_trump(view, shown), own_hand(view)
    unseen = minus(cards_at(view, LIVE), hand)
    _mark_table(
        vector,
        rules,
        view,
        KnownCards(trump, view[LEVEL], arrange(trump, hand), arrange(trump, unseen), 0.0),
        face_up,
    )
    mark(vector, layout.DECLARING, pair_up(size(shown), size(hand), HAND_SIZE + 1))


@implements(features.describe, Rules)
@subroutine
def describe(
    rules: Rules, view: State, memory: Memory, moves: MoveList, face_up: bool, matrix: FeatureMatrix
) -> int:
    known = KnownCards(view[TRUMP], view[LEVEL], own_hand(view), unseen_cards(view), 0.0)
    if view[PHASE] > DECLARING:
        _mark_table(matrix[BASE], rules, view, known, face_up)
    for index in range(len(moves)):
        vector, cards = matrix[start_vector(matrix, index)], kernel.move_at(moves, index)
        if view[PHASE] <= DECLARING:
            _mark_declaration(vector, rules, view, cards, face_up)
            continue
        _mark_spent(vector, view, known, cards)
        if view[PHASE] == BURYING:
            mark(vector, layout.KITTY_POINTS, 1 + _steps(points_in(known.level, cards)))
        else:
            _mark_play(vector, rules, view, known, cards, face_up)
    return PREPARING if view[PHASE] <= BURYING else FOLLOWING if view[PLAYS_MADE] else LEADING


@implements(features.points_scale, Rules)
def points_scale(rules: Rules, view: State) -> tuple[int, int]:
    return int(view[state.POINTS]), 2 * BRACKET
