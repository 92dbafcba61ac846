"""Seats that go out by force, in the way that `races.py` describes, while their teammates pass.

Such a seat must first get the lead. It has that already if no rival can answer its last play in kind. It
takes it if no rival acts before it, and it has a bomb or a winner to answer with. Or it can wait. A single
is *stuck* if it fits in no chain and is one too many for the kickers. A rival with two stuck singles must
play one before it goes out, and every other seat then has a turn, so a high single can take the lead.
"""

from paiju.games import kernel
from paiju.games.climbing.core.cards import (
    COPIES,
    JOKERS,
    SUITED_RANKS,
    at_least,
    card,
    count_of,
    exactly,
    highest_rank,
    lowest_rank,
    over,
    run,
    run_length,
    whole_ranks,
    wilds_in,
    without_ranks,
)
from paiju.games.climbing.core.moves import (
    BOMB,
    HARD,
    NO_SHAPE,
    PAIR,
    PAIR_CHAIN,
    SINGLE,
    SOFT,
    STRAIGHT,
    TRIPLE,
    TRIPLE_PAIR,
    TRIPLE_SINGLE,
    WIDTH,
    is_bomb,
    kind_of,
    make_shape,
    rank_of,
)
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_SHAPE, TURN, WILD
from paiju.games.climbing.core.tricks import next_seat
from paiju.games.climbing.doudizhu.core.rules import Rules, allows, fits, has_rocket, shortest
from paiju.games.climbing.doudizhu.core.state import LANDLORD
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.bits import count_bits, highest_bit, lowest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.heuristics.climbing.hand import chain_starts, straight_starts
from paiju.solver import hooks
from paiju.solver.climbing.answers import pending_answers, rivals_answers
from paiju.solver.climbing.doudizhu import values
from paiju.solver.climbing.races import (
    IMPOSSIBLE,
    Strength,
    is_held_up,
    losers_to_lead,
    lowest,
    measure,
)
from paiju.solver.climbing.ranks import below_top, linked_ranks
from paiju.solver.climbing.variants.hands import (
    TRIPLE_WIDTH,
    group_ranks,
    links_in,
    strength_of,
    strength_of_others,
    wild_count,
)
from paiju.solver.climbing.waiting import covers_in, lets_in, sheds_all
from paiju.solver.hooks import NO, OPEN, WIN, YES


@implements(hooks.quick_answer, Rules)
def quick_answer(rules: Rules, state: State, needed: int) -> int:
    answer = values.quick_answer(rules, state, needed)
    seat = _sure_winner(rules, state) if answer == OPEN else NOBODY
    if seat == NOBODY:
        return answer
    if seat == state[LANDLORD]:
        return YES if needed <= WIN else OPEN
    return NO if needed >= WIN else OPEN


@subroutine
def _sure_winner(rules: Rules, state: State) -> int:
    landlord, wild, shape = state[LANDLORD], state[WILD], state[LAST_SHAPE]
    strengths = strength_of(rules, state[HAND + landlord], wild), strength_of_others(rules, state, landlord)
    seat = mover = state[TURN]
    if shape == NO_SHAPE:
        if _goes_out(rules, state, seat, state[HAND + seat], strengths[int(seat == landlord)], False):
            return int(seat)
    else:
        while seat != state[LAST_BY] and (seat == landlord) == (mover == landlord):
            if _takes_over(rules, state, seat, strengths[int(seat == landlord)]):
                return int(seat)
            seat = next_seat(rules, seat)
        seat = state[LAST_BY]
        if not pending_answers(rules, state, True) and _goes_out(
            rules, state, seat, state[HAND + seat], strengths[int(seat == landlord)], False
        ):
            return int(seat)
    if _landlord_can_wait(rules, state, strengths[1]):
        return int(landlord)
    return _waiting_peasant(rules, state, strengths[0])


@compiled
def _takes_over(rules: Rules, state: State, seat: int, rivals: Strength) -> bool:
    """Whether the seat answers with its top single or pair, or else with a bomb, and goes out by force."""
    hand, shape, cards = state[HAND + seat], state[LAST_SHAPE], 0
    if kind_of(shape) <= PAIR:
        top = highest_bit(over(at_least(hand, WIDTH[kind_of(shape)]), rank_of(shape)))
        cards = top * WIDTH[kind_of(shape)]
        if cards == hand:
            return True
        if below_top(top, rivals.singles if kind_of(shape) == SINGLE else rivals.pairs):
            cards = 0
    if (cards == 0 or cards & whole_ranks(at_least(hand, COPIES))) and not is_bomb(shape):
        cards = hand & whole_ranks(lowest_bit(at_least(hand, COPIES)))
    return cards != 0 and _goes_out(rules, state, seat, hand - cards, rivals, False)


@compiled
def _stuck_singles(rules: Rules, hand: int, wild: int) -> int:
    """The singles that are in no chain, less the lowest as kickers. Each wild can take one more along."""
    singles = exactly(hand, 1) & ~wild
    if singles & (singles - 1) == 0 or has_rocket(rules, hand):
        return 0
    singles &= ~linked_ranks(links_in(rules, hand, wild))
    if rules.lacks >> TRIPLE_SINGLE & 1:
        return singles
    kickers = count_bits(at_least(hand, TRIPLE_WIDTH)) + count_bits(at_least(hand, COPIES))
    return singles - lowest(singles, kickers + wild_count(hand, wild))


@compiled
def _second_stuck(rules: Rules, hand: int, wild: int) -> int:
    """When the hand has played one stuck single, it still has another that is no higher than this."""
    stuck = _stuck_singles(rules, hand, wild)
    return lowest_bit(stuck & stuck - 1)


@compiled
def _waiting_peasant(rules: Rules, state: State, landlords: Strength) -> int:
    stuck = _stuck_singles(rules, state[HAND + state[LANDLORD]], state[WILD])
    for seat in range(rules.seats if stuck & (stuck - 1) else 0):
        hand = state[HAND + seat]
        top = card(highest_rank(hand))
        if seat != state[LANDLORD] and lets_in(stuck, 0, top):
            is_entry = landlords.bombs == 0 and not below_top(top, landlords.singles)
            if sheds_all(hand, stuck) or (
                is_entry and _goes_out(rules, state, seat, hand - top, landlords, True)
            ):
                return seat
    return NOBODY


@compiled
def _landlord_can_wait(rules: Rules, state: State, peasants: Strength) -> bool:
    """It waits with its last card, or with one that no peasant can keep out."""
    landlord, wild, hand = state[LANDLORD], state[WILD], state[HAND + state[LANDLORD]]
    top, covers = card(highest_rank(hand)), 0
    if hand != top and (top <= peasants.singles or peasants.bombs):
        return False
    for step in range(1, rules.seats):
        held = state[HAND + landlord - step + (rules.seats if landlord < step else 0)]
        if not lets_in(_stuck_singles(rules, held, wild), covers, top):
            return False
        covers += covers_in(held, strength_of(rules, held, wild).bombs if peasants.bombs else 0, top)
    return hand == top or _goes_out(rules, state, landlord, hand - top, peasants, True)


@subroutine
def _goes_out(rules: Rules, state: State, seat: int, hand: int, rivals: Strength, has_waited: bool) -> bool:
    """Whether the seat goes out from the lead: rank by rank, with its wilds on one rank, or with a chain."""
    wild = state[WILD]
    if rivals.bombs > count_bits(group_ranks(hand, wild, COPIES)) + has_rocket(rules, hand):
        return hand == 0
    if _holds_up(rules, state, seat, _plan(rules, hand, 0, rivals, 0), rivals, has_waited):
        return True
    ranks = at_least(hand, 1) & ~at_least(hand, COPIES) & (SUITED_RANKS - wild) if wilds_in(hand, wild) else 0
    while ranks:
        rank = lowest_bit(ranks)
        wilds = min(wild_count(hand, wild), COPIES - count_of(hand, lowest_rank(rank)))
        led = _plan(rules, hand + wilds * (rank - wild), rank, rivals, 0)
        if _holds_up(rules, state, seat, led, rivals, has_waited):
            return True
        ranks -= rank
    return chain_starts(hand, rules.shortest_straight) != 0 and _goes_out_with_chain(
        rules, state, seat, hand, rivals, has_waited
    )


@subroutine
def _goes_out_with_chain(
    rules: Rules, state: State, seat: int, hand: int, rivals: Strength, has_waited: bool
) -> bool:
    for kind in range(STRAIGHT, PAIR_CHAIN + 1):
        ranks = at_least(hand, WIDTH[kind])
        starts = straight_starts(ranks, shortest(rules, kind)) if allows(rules, kind) else 0
        while starts:
            low = lowest_rank(starts)
            for length in range(shortest(rules, kind), run_length(ranks, low) + 1):
                losers = int(rivals_answers(rules, state, seat, make_shape(kind, length, low)) != 0)
                led = _plan(rules, hand - run(low, length) * WIDTH[kind], 0, rivals, losers)
                if fits(rules, kind, length) and _holds_up(rules, state, seat, led, rivals, has_waited):
                    return True
            starts &= starts - 1
    return False


@compiled
def _plan(rules: Rules, hand: int, helped: int, rivals: Strength, other_losers: int) -> int:
    """`losers_to_lead` for a hand that is played rank by rank. Wilds are counted in the rank `helped`."""
    rocket = rules.rocket if has_rocket(rules, hand) else 0
    hand, triples = hand - rocket, exactly(hand, TRIPLE_WIDTH)
    last = 1 - other_losers - count_bits(below_top(triples, rivals.triples))
    spare_bombs = (rocket != 0) + _high_bombs(hand, helped, rivals.top_bomb) - rivals.bombs
    if last < 0 or spare_bombs < 0 or (triples and not allows(rules, TRIPLE)):
        return IMPOSSIBLE
    singles, pairs, kickers = exactly(hand, 1), exactly(hand, 2), count_bits(triples)
    if allows(rules, TRIPLE_SINGLE) and allows(rules, TRIPLE_PAIR):
        last += kickers
    elif allows(rules, TRIPLE_SINGLE):
        singles -= lowest(below_top(singles, rivals.singles), kickers)
    elif allows(rules, TRIPLE_PAIR):
        pairs -= lowest(below_top(pairs, rivals.pairs), kickers)
    return losers_to_lead(measure(singles, pairs, helped, rivals), last, spare_bombs)


@compiled
def _high_bombs(hand: int, helped: int, to_beat: int) -> int:
    ranks = at_least(hand, COPIES)
    if to_beat == NO_SHAPE:
        return count_bits(ranks)
    count = 0
    while ranks:
        rank = lowest_rank(ranks)
        tier = SOFT if card(rank) == helped else HARD + count_of(hand, rank) - COPIES
        count += make_shape(BOMB, tier, rank) > to_beat
        ranks &= ranks - 1
    return count


@compiled
def _holds_up(rules: Rules, state: State, seat: int, led: int, rivals: Strength, has_waited: bool) -> bool:
    """Whether there is a plan, and no rival can go out on the losers that it leads."""
    if led == IMPOSSIBLE:
        return False
    return (led == 0 and rivals.bombs == 0) or _are_held_up(rules, state, seat, led, has_waited)


@subroutine
def _are_held_up(rules: Rules, state: State, seat: int, led: int, has_waited: bool) -> bool:
    wild = state[WILD]
    for other in range(rules.seats):
        if kernel.are_rivals(rules, state, seat, other):
            hand = state[HAND + other]
            in_bombs = group_ranks(hand, wild, COPIES) | wild | (JOKERS if has_rocket(rules, hand) else 0)
            cards = _second_stuck(rules, hand, wild) if has_waited else without_ranks(hand, in_bombs)
            if not is_held_up(cards, wild_count(hand, wild), led):
                return False
    return True
