"""The moves to try: none that spends a better card where a worse one would do.

Each rule drops a move for another that leaves the others the same choices now, and leaves a hand that can
copy every later play. A copy may be higher than its original. That takes answers from the rivals, which is
harmless. It must take none from a teammate, who therefore may hold nothing between the two ranks.

- A rank is *loose* if it can be in no chain of the hand. As many cards of a higher rank can then stand in for
  it. So the higher is not spent as a kicker; nor as a body, if no rival can answer only the lower.
- A wild can stand in for a natural card, if that changes no bomb's tier. Played alone it has its own rank,
  so if that is the lower one, no other hand may hold anything between the two. Such a card is spent first.
- Of two readings of the same cards that differ only in height, the higher is enough.
"""

from paiju.games import kernel
from paiju.games.climbing.core.cards import (
    ALL_RANKS,
    CHAIN_RANKS,
    COPIES,
    JOKERS,
    SUITED_RANKS,
    at_least,
    card,
    count_of,
    exactly,
    minus,
    run,
    size,
    wilds_in,
    without_ranks,
)
from paiju.games.climbing.core.moves import (
    BOMB,
    KICKER_WIDTH,
    KICKERS,
    NO_SHAPE,
    PASS_MOVE,
    ROCKET_SINGLE,
    WIDTH,
    kind_of,
    length_of,
    rank_of,
)
from paiju.games.climbing.core.state import HAND, LAST_SHAPE, LIVE, PHASE, PLAYING, TURN, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.doudizhu.core.rules import DISTINCT, Rules, has_rocket
from paiju.games.climbing.doudizhu.core.state import LANDLORD
from paiju.games.kernel import Move, MoveList, State
from paiju.games.runtime.bits import highest_bit, lowest_bit
from paiju.games.runtime.jit import compiled, implements, on_demand, subroutine
from paiju.solver import hooks
from paiju.solver.climbing.races import Strength
from paiju.solver.climbing.ranks import has_lower, linked_ranks
from paiju.solver.climbing.variants.hands import (
    TRIPLE_WIDTH,
    answers_to,
    links_in,
    strength_against,
    top_bomb,
    wild_count,
)

_FEW_MOVES = 2


@implements(hooks.skip_forced_turns, Rules)
def skip_forced_turns(rules: Rules, state: State) -> int:
    shape, wild, turns = state[LAST_SHAPE], state[WILD], 0
    while state[PHASE] == PLAYING and state[LAST_SHAPE] != NO_SHAPE:
        if answers_to(rules, own_hand(state), wild, shape) or top_bomb(rules, own_hand(state), wild) > shape:
            break
        kernel.apply(rules, state, PASS_MOVE)
        turns += 1
    return turns


@implements(hooks.list_moves, Rules)
@subroutine
def list_moves(rules: Rules, state: State, merged: bool, moves: MoveList) -> int:
    count = kernel.list_moves(rules, state, moves)
    if not merged or count <= _FEW_MOVES or count > len(moves):
        return count
    if wilds_in(own_hand(state), state[WILD]):
        count = _without_wasted_wilds(rules, state, moves, count)
    return _without_higher_cards(rules, state, moves, count)


@compiled
def _teammates_ranks(state: State) -> int:
    """The ranks at which a teammate may be able to answer a play whose body has one rank."""
    if state[TURN] == state[LANDLORD]:
        return 0
    cards = state[LIVE] - own_hand(state) - state[HAND + state[LANDLORD]]
    return ALL_RANKS if wild_count(cards, state[WILD]) >= TRIPLE_WIDTH else at_least(cards, 1)


@compiled
def _without_higher_cards(rules: Rules, state: State, moves: MoveList, count: int) -> int:
    held, wild, to_beat = own_hand(state), state[WILD], state[LAST_SHAPE]
    # A wild cannot pair up with a joker, so in a hand with wilds a joker replaces no other card.
    has_wilds = wilds_in(held, wild) != 0
    hand = without_ranks(held, wild | (JOKERS if has_wilds or has_rocket(rules, held) else 0))
    loose = without_ranks(hand, linked_ranks(links_in(rules, held, wild)))
    # The two cards of a pair can be kickers together, unless the rules want kickers to differ.
    singles = exactly(hand, 1) | (0 if has_wilds or rules.kickers == DISTINCT else exactly(hand, 2))
    # A triple next to a plane may not be its kickers.
    stand_ins = singles, exactly(hand, 2), exactly(loose, TRIPLE_WIDTH)
    mates, rivals = _teammates_ranks(state), strength_against(rules, state, state[TURN])
    legal, listed = -card(rank_of(to_beat) + 1 if to_beat != NO_SHAPE else 0), 0
    for index in range(count):
        move = kernel.move_at(moves, index)
        if not (
            _has_lower_body(move, stand_ins, loose & legal, mates, rivals)
            or _has_lower_kicker(move, stand_ins, loose, mates)
        ):
            listed = kernel.add_move(moves, listed, move)
    return listed


@compiled
def _has_lower_body(
    move: Move, stand_ins: tuple[int, int, int], loose: int, mates: int, rivals: Strength
) -> bool:
    cards, shape = move
    width, spent = WIDTH[kind_of(shape)], count_of(cards, rank_of(shape))
    if length_of(shape) != 1 or not 0 < spent <= width <= TRIPLE_WIDTH:
        return False
    body, answers = card(rank_of(shape)), (rivals.singles, rivals.pairs, rivals.triples)[width - 1]
    spares = exactly(loose, spent) & ~at_least(cards, 1)
    return stand_ins[spent - 1] & body != 0 and has_lower(body, spares, mates | answers)


@compiled
def _has_lower_kicker(move: Move, stand_ins: tuple[int, int, int], loose: int, mates: int) -> bool:
    cards, shape = move
    if KICKERS[kind_of(shape)] == 0:
        return False
    width, body = KICKER_WIDTH[kind_of(shape)], run(rank_of(shape), length_of(shape))
    spent = stand_ins[width - 1] & exactly(cards, width) & ~body
    spares = exactly(loose, width) & ~at_least(cards, 1) & ~body
    while spent:
        if has_lower(lowest_bit(spent), spares, mates):
            return True
        spent &= spent - 1
    return False


@on_demand
def _without_wasted_wilds(rules: Rules, state: State, moves: MoveList, count: int) -> int:
    hand, wild, listed = own_hand(state), state[WILD], 0
    cheaper = _cheaper_than_wilds(state)
    for index in range(count):
        cards, shape = kernel.move_at(moves, index)
        if not wilds_in(cards, wild) or not (
            _has_natural_card(cards, shape, wild, cheaper & at_least(hand - cards, 1))
            or _has_higher_reading(rules, state, cards, shape)
        ):
            listed = kernel.add_move(moves, listed, (cards, shape))
    return listed


@compiled
def _cheaper_than_wilds(state: State) -> int:
    """The ranks of the hand for which a wild can stand in."""
    hand, wild = own_hand(state), state[WILD]
    if wild_count(hand, wild) == COPIES:
        return 0
    lowest = highest_bit(_teammates_ranks(state) & (2 * wild - 1) | 1)
    beyond = max(lowest_bit(at_least(state[LIVE] - hand, 1) & -wild | JOKERS), wild)
    return int(SUITED_RANKS - wild) & -lowest & (beyond - 1) & ~at_least(hand, COPIES)


@compiled
def _has_natural_card(cards: int, shape: int, wild: int, kept: int) -> bool:
    """Whether a card of the ranks `kept` could replace a wild, in the body or as a single kicker."""
    kind = kind_of(shape)
    body = run(rank_of(shape), 1 if kind == BOMB else length_of(shape))
    filled = minus(body * WIDTH[kind], cards - wilds_in(cards, wild))
    is_kicker = KICKER_WIDTH[kind] == 1 and wild_count(cards, wild) > size(filled)
    return at_least(filled, 1) & kept != 0 or (is_kicker and kept & ~body & ~at_least(cards, 1) != 0)


@compiled
def _has_higher_reading(rules: Rules, state: State, cards: int, shape: int) -> bool:
    """Whether the wilds at the foot of the body could go on top, and leave each teammate its answers."""
    kind, length, low, wild = kind_of(shape), length_of(shape), rank_of(shape), state[WILD]
    top = card(low + length) & (CHAIN_RANKS if length > 1 else SUITED_RANKS)
    naturals = at_least(cards, 1) & ~wild
    if (
        kind >= ROCKET_SINGLE
        or (length > 1) == (KICKERS[kind] > 0)
        or not top
        or naturals & (card(low) | top)
    ):
        return False
    for seat in range(rules.seats if state[TURN] != state[LANDLORD] else 0):
        is_mate = seat != state[TURN] and seat != state[LANDLORD]
        if is_mate and answers_to(rules, state[HAND + seat], wild, shape) & card(low + 1):
            return False
    return True
