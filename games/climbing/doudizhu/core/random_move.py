"""A uniformly random move of the classic games, without listing the moves where they can be counted.

It is the very move that the same random number picks from `list_moves`, so stored games play the same.
"""

from paiju.games import kernel
from paiju.games.climbing.core.cards import (
    COPIES,
    JOKERS,
    at_least,
    card,
    lowest_rank,
    run_starts,
    shift_down,
)
from paiju.games.climbing.core.movegen import answer_starts, body_starts
from paiju.games.climbing.core.moves import (
    BOMB,
    KICKER_WIDTH,
    KICKERS,
    NO_SHAPE,
    PAIR,
    PAIR_CHAIN,
    PASS_MOVE,
    ROCKET,
    SHORTEST,
    SINGLE,
    STRAIGHT,
    TRIPLE,
    TRIPLE_PAIR,
    TRIPLE_SINGLE,
    body_of,
    kind_of,
    length_of,
    make_shape,
    rank_of,
    rocket_shape,
)
from paiju.games.climbing.core.state import BIDDING, LAST_SHAPE, PHASE, PLAYING
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.doudizhu.core.auction import amount_bid
from paiju.games.climbing.doudizhu.core.movegen import add_rare_leads
from paiju.games.climbing.doudizhu.core.rules import (
    ANY,
    HOUSE_TYPES,
    POINTS,
    SHUTTLES,
    TOP_BID,
    ClassicRules,
    Rules,
)
from paiju.games.climbing.doudizhu.core.state import STAKE
from paiju.games.kernel import Move, MoveList, State
from paiju.games.runtime.bits import count_bits, nth_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream, below

_ROCKET_MOVE = JOKERS, rocket_shape(ROCKET)
_RARE_OPTIONS = SHUTTLES | HOUSE_TYPES


@implements(kernel.random_move, ClassicRules)
def random_classic_move(rules: Rules, view: State, stream: Stream, scratch: MoveList) -> Move:
    hand, to_beat = own_hand(view), view[LAST_SHAPE]
    quads = at_least(hand, COPIES)
    if to_beat != NO_SHAPE:
        kind, starts = kind_of(to_beat), answer_starts(hand, to_beat)
        if KICKERS[kind] * starts == 0:
            return _bare_answer(hand, to_beat, starts, stream)
        if kind <= TRIPLE_PAIR and quads == 0 and hand & JOKERS != JOKERS:
            return _triple_answer(hand, kind, starts, stream)
    elif view[PHASE] == PLAYING:
        if rules.banned & ~_RARE_OPTIONS == 0 and (quads == 0 or rules.kickers != ANY):
            return _lead(rules, hand, stream, scratch)
    elif view[PHASE] == BIDDING and rules.bidding == POINTS:
        amount = below(stream, 1 + TOP_BID - view[STAKE])
        return amount_bid(view[STAKE] + amount) if amount else PASS_MOVE
    return _from_list(rules, view, stream, scratch)


@subroutine
def _from_list(rules: Rules, view: State, stream: Stream, scratch: MoveList) -> Move:
    return kernel.random_listed(rules, view, stream, scratch)


@compiled
def _bare(kind: int, length: int, starts: int, index: int) -> Move:
    start = nth_bit(starts, index)
    return body_of(make_shape(kind, length, 0)) * start, make_shape(kind, length, lowest_rank(start))


@compiled
def _bare_answer(hand: int, to_beat: int, starts: int, stream: Stream) -> Move:
    bombs = at_least(hand, COPIES) if kind_of(to_beat) < BOMB else 0
    plays, rockets = count_bits(starts), hand & JOKERS == JOKERS
    count = plays + count_bits(bombs) + rockets
    index = below(stream, count + 1)
    if index == count:
        return PASS_MOVE
    if index < plays:
        return _bare(kind_of(to_beat), length_of(to_beat), starts, index)
    return _ROCKET_MOVE if index == count - rockets else _bare(BOMB, 1, bombs, index - plays)


@compiled
def _triple_answer(hand: int, kind: int, starts: int, stream: Stream) -> Move:
    """A random answer to a triple with a kicker, from a hand with no bomb."""
    kickers = at_least(hand, KICKER_WIDTH[kind])
    count = count_bits(starts) * (count_bits(kickers) - 1)
    index = below(stream, count + 1)
    return _with_kicker(kind, starts, kickers, index) if index < count else PASS_MOVE


@compiled
def _chain_count(hand: int, kind: int) -> int:
    starts, count = body_starts(hand, kind, SHORTEST[kind]), 0
    while starts:
        count += count_bits(starts)
        starts &= shift_down(starts, 1)
    return count


@compiled
def _chain(hand: int, kind: int, index: int) -> Move:
    length = SHORTEST[kind]
    starts = body_starts(hand, kind, length)
    while index >= count_bits(starts):
        index -= count_bits(starts)
        starts &= shift_down(starts, 1)
        length += 1
    return _bare(kind, length, starts, index)


@compiled
def _rare_lead(rules: Rules, hand: int, index: int, listed: MoveList) -> Move:
    if index < len(listed):
        return kernel.move_at(listed, index)
    add_rare_leads(rules, hand, listed, -index)
    return kernel.move_at(listed, 0)


@compiled
def _lead(rules: Rules, hand: int, stream: Stream, scratch: MoveList) -> Move:
    """A random lead, where no common kind is banned and no triple's kicker can be of its own rank."""
    held, paired, tripled = at_least(hand, 1), at_least(hand, 2), at_least(hand, 3)
    singles, pairs, triples = count_bits(held), count_bits(paired), count_bits(tripled)
    straights, pair_chains = _chain_count(hand, STRAIGHT), _chain_count(hand, PAIR_CHAIN)
    count = singles + pairs + straights + pair_chains + triples * (singles + pairs - 1)
    has_rare = at_least(hand, COPIES) | run_starts(tripled, 2) | (hand & JOKERS == JOKERS)
    index = below(stream, count + (add_rare_leads(rules, hand, scratch, 0) if has_rare else 0))
    if index < singles + pairs:
        is_pair = index >= singles
        return _bare(PAIR if is_pair else SINGLE, 1, paired if is_pair else held, index - singles * is_pair)
    if index >= count:
        return _rare_lead(rules, hand, index - count, scratch)
    index -= singles + pairs
    if index < straights + pair_chains:
        return (
            _chain(hand, STRAIGHT, index)
            if index < straights
            else _chain(hand, PAIR_CHAIN, index - straights)
        )
    index -= straights + pair_chains
    if index < triples:
        return _bare(TRIPLE, 1, tripled, index)
    index -= triples
    if index < triples * (singles - 1):
        return _with_kicker(TRIPLE_SINGLE, tripled, held, index)
    return _with_kicker(TRIPLE_PAIR, tripled, paired, index - triples * (singles - 1))


@compiled
def _with_kicker(kind: int, bodies: int, kickers: int, index: int) -> Move:
    each = count_bits(kickers) - 1
    cards, shape = _bare(kind, 1, bodies, index // each)
    return cards + nth_bit(kickers - card(rank_of(shape)), index % each) * KICKER_WIDTH[kind], shape
