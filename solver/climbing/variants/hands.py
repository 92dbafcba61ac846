"""What a hand can play, with any wild cards that it has. Where in doubt, these functions say that it can."""

from paiju.games.climbing.core.cards import (
    ALL_RANKS,
    COPIES,
    MOST_COPIES,
    SUITED_RANKS,
    at_least,
    capped,
    highest_rank,
    lowest_rank,
    over,
    run_starts,
    shift_down,
    size,
    whole_ranks,
    wilds_in,
)
from paiju.games.climbing.core.movegen import answer_starts
from paiju.games.climbing.core.moves import (
    ALL_WILD,
    BOMB,
    NO_SHAPE,
    PAIR_CHAIN,
    PLANE,
    ROCKET,
    ROCKET_SINGLE,
    SHORTEST,
    SOFT,
    WIDTH,
    hard_bomb,
    kind_of,
    length_of,
    make_shape,
    rank_of,
    rocket_shape,
)
from paiju.games.climbing.core.state import HAND, WILD
from paiju.games.climbing.doudizhu.core.rules import Rules, has_rocket
from paiju.games.climbing.doudizhu.core.state import LANDLORD
from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, squeeze
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.heuristics.climbing.hand import straight_starts
from paiju.solver.climbing import answers
from paiju.solver.climbing.races import Strength, joined
from paiju.solver.climbing.ranks import spread

TRIPLE_WIDTH = 3
_MIN_PAIR_CHAIN, _MIN_PLANE = int(SHORTEST[PAIR_CHAIN]), int(SHORTEST[PLANE])


@compiled
def wild_count(hand: int, wild: int) -> int:
    return squeeze(hand, whole_ranks(wild))


@compiled
def group_ranks(hand: int, wild: int, width: int) -> int:
    """The ranks of which the hand can play `width` cards, with at least one that is of that very rank."""
    helped = at_least(hand, max(width - wild_count(hand, wild), 1)) & (SUITED_RANKS - wild)
    return at_least(hand, width) | helped


@compiled
def body_ranks(hand: int, wild: int, width: int) -> int:
    """Like `group_ranks`, but three or four wilds with kickers can stand for any rank."""
    return SUITED_RANKS if wild_count(hand, wild) >= width >= TRIPLE_WIDTH else group_ranks(hand, wild, width)


@compiled
def top_bomb(rules: Rules, hand: int, wild: int) -> int:
    if has_rocket(rules, hand):
        return rocket_shape(ROCKET)
    ranks = group_ranks(hand, wild, COPIES)
    if ranks == 0:
        return NO_SHAPE
    if at_least(hand, COPIES) & wild:
        return make_shape(BOMB, ALL_WILD, lowest_rank(wild))
    if at_least(hand, COPIES) == 0:
        return make_shape(BOMB, SOFT, highest_rank(ranks))
    copies = COPIES
    while copies < MOST_COPIES and at_least(hand, copies + 1):
        copies += 1
    return hard_bomb(copies, highest_rank(at_least(hand, copies)))[1]


@compiled
def strength_of(rules: Rules, hand: int, wild: int) -> Strength:
    top, bombs = top_bomb(rules, hand, wild), 0
    if top != NO_SHAPE:
        bombs = count_bits(at_least(hand, COPIES)) + count_bits(at_least(hand, MOST_COPIES))
        bombs += has_rocket(rules, hand) + (wild_count(hand, wild) if group_ranks(hand, wild, COPIES) else 0)
    pairs, triples = group_ranks(hand, wild, 2), body_ranks(hand, wild, TRIPLE_WIDTH)
    return Strength(at_least(hand, 1), pairs, triples, top, bombs)


@compiled
def strength_of_others(rules: Rules, state: State, seat: int) -> Strength:
    """That of the peasants, but for this seat."""
    strength = Strength(0, 0, 0, NO_SHAPE, 0)
    for other in range(rules.seats):
        if other != seat and other != state[LANDLORD]:
            strength = joined(strength, strength_of(rules, state[HAND + other], state[WILD]))
    return strength


@compiled
def strength_against(rules: Rules, state: State, seat: int) -> Strength:
    if seat == state[LANDLORD]:
        return strength_of_others(rules, state, seat)
    return strength_of(rules, state[HAND + state[LANDLORD]], state[WILD])


@compiled
def _wild_starts(hand: int, wild: int, width: int, length: int) -> int:
    """The starts of the chains that the wilds can complete, for chains of up to eight cards."""
    naturals, held = capped(hand - wilds_in(hand, wild), width), 0
    for step in range(length):
        held += shift_down(naturals, step)
    return at_least(held, width * length - wild_count(hand, wild)) & run_starts(ALL_RANKS, length)


@subroutine
def _wild_chains(hand: int, wild: int, shortest_straight: int) -> tuple[int, int, int]:
    return (
        _wild_starts(hand, wild, 1, shortest_straight),
        _wild_starts(hand, wild, 2, _MIN_PAIR_CHAIN),
        _wild_starts(hand, wild, TRIPLE_WIDTH, _MIN_PLANE),
    )


@compiled
def links_in(rules: Rules, hand: int, wild: int) -> int:
    """The ranks that can be in a chain of the hand together with the next rank up."""
    if wilds_in(hand, wild) and size(hand) >= rules.shortest_straight:
        straights, pair_chains, planes = _wild_chains(hand, wild, rules.shortest_straight)
    else:
        straights = straight_starts(at_least(hand, 1), rules.shortest_straight)
        pair_chains = run_starts(at_least(hand, 2), _MIN_PAIR_CHAIN)
        planes = run_starts(at_least(hand, TRIPLE_WIDTH), _MIN_PLANE)
    return spread(straights, rules.shortest_straight - 1) | spread(pair_chains, _MIN_PAIR_CHAIN - 1) | planes


@implements(answers.answers_to, Rules)
def answers_to(rules: Rules, hand: int, wild: int, shape: int) -> int:
    kind = kind_of(shape)
    if kind >= ROCKET_SINGLE:
        return 0
    if length_of(shape) == 1:
        return over(body_ranks(hand, wild, WIDTH[kind]), rank_of(shape))
    if wilds_in(hand, wild) == 0:
        return answer_starts(hand, shape)
    return _wild_answers(hand, wild, rules.shortest_straight, shape)


@subroutine
def _wild_answers(hand: int, wild: int, shortest_straight: int, shape: int) -> int:
    """The wilds must at least complete each short chain within the body."""
    width, length = WIDTH[kind_of(shape)], length_of(shape)
    if size(hand) < width * length:
        return 0
    short = shortest_straight if width == 1 else _MIN_PAIR_CHAIN if width == 2 else _MIN_PLANE
    return over(run_starts(_wild_starts(hand, wild, width, short), length - short + 1), rank_of(shape))
