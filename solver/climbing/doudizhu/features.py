"""The classic games as the proof cost network sees them. Seats are counted from the landlord."""

from pathlib import Path

from paiju.games.climbing.core.cards import (
    COPIES,
    RANKS,
    at_least,
    card,
    count_of,
    draw,
    exactly,
    highest_rank,
    lowest_rank,
    over,
    run_length,
    run_starts,
    size,
)
from paiju.games.climbing.core.movegen import answer_starts
from paiju.games.climbing.core.moves import (
    BID,
    NO_SHAPE,
    PAIR_CHAIN,
    SHORTEST,
    STRAIGHT,
    WIDTH,
    kind_of,
    make_shape,
)
from paiju.games.climbing.core.state import COUNT, HAND, LAST_BY, LAST_SHAPE, LIVE, TURN
from paiju.games.climbing.core.tricks import steps_to
from paiju.games.climbing.doudizhu.core.rules import CLASSIC_SEATS, ClassicRules, Rules
from paiju.games.climbing.doudizhu.core.state import LANDLORD
from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream, below
from paiju.heuristics.climbing.doudizhu.hand import bombs_in, losers, split, without_bombs
from paiju.heuristics.climbing.hand import beatable
from paiju.heuristics.learned.features import FeatureVector, Layout, mark, mark_at, pair_up
from paiju.solver import proof_cost, proof_numbers
from paiju.solver.climbing.doudizhu.sure_wins import strongest

Hands = tuple[int, int, int]

_COUNTS, _LOW_RANKS = COPIES + 1, 8
_TURNS = CLASSIC_SEATS * CLASSIC_SEATS
"""The seat to act, with how far on from it the last play was made."""
# How many values a count has, with the last for all above it.
_CARDS, _PLAYS, _LOSERS, _SOME, _FEW, _RARE = 21, 10, 8, 5, 4, 3

_LAYOUT = Layout()
_FROM_TOP = _LAYOUT.add(_COUNTS**CLASSIC_SEATS, RANKS)
"""Who holds how many of each live rank; and below, of each rank that is held outside chains and bombs."""
_FROM_BOTTOM = _LAYOUT.add(_COUNTS**CLASSIC_SEATS, _LOW_RANKS)
_TRICK = _LAYOUT.add(_TURNS * BID)
_SIZE = _LAYOUT.add(_TURNS * _CARDS, CLASSIC_SEATS)
_PLAYS_NEEDED = _LAYOUT.add(_TURNS * _PLAYS, CLASSIC_SEATS)
_RACE = _LAYOUT.add(_TURNS * _LOSERS * _SOME, CLASSIC_SEATS)
_GROUPS = _LAYOUT.add(_LOSERS * _SOME * _RARE, CLASSIC_SEATS)
_CONTROLS = _LAYOUT.add(_FEW * _FEW * _FEW, CLASSIC_SEATS)
_CHAINS = _LAYOUT.add(_SOME * _RARE, CLASSIC_SEATS)
_CHAIN_STARTS = _LAYOUT.add(_SOME * _RARE, CLASSIC_SEATS)
_ANSWERS = _LAYOUT.add(_TURNS * _FEW * _RARE, CLASSIC_SEATS)

_THREE_HANDS, _TWO_HANDS = {"hands": ["3", "4", "5"]}, {"hands": ["3", "4"]}
MODEL = proof_cost.Model(
    _LAYOUT, Path(__file__).with_name("proof_cost.npz"), (*[_THREE_HANDS] * 5, _TWO_HANDS)
)

_FEWEST_DEALT, _FEWEST_TO_GUIDE = 6, 22

proof_numbers.register(ClassicRules)


@implements(proof_cost.is_large, ClassicRules)
def is_large(rules: Rules, state: State) -> bool:
    return size(state[LIVE]) >= _FEWEST_TO_GUIDE


@compiled
def _hand(rules: Rules, state: State, steps: int) -> int:
    seat = state[LANDLORD] + steps
    return (
        int(state[HAND + (seat - rules.seats if seat >= rules.seats else seat)]) if steps < rules.seats else 0
    )


@compiled
def _holding(hands: Hands, rank: int) -> int:
    return (count_of(hands[0], rank) * _COUNTS + count_of(hands[1], rank)) * _COUNTS + count_of(
        hands[2], rank
    )


@compiled
def _mark_ranks(vector: FeatureVector, hands: Hands, loose: Hands) -> None:
    ranks, index = at_least(hands[0] + hands[1] + hands[2], 1), 0
    while ranks:
        mark_at(vector, _FROM_TOP, index, _holding(hands, highest_rank(ranks)))
        ranks, index = ranks - card(highest_rank(ranks)), index + 1
    ranks, index = at_least(loose[0] + loose[1] + loose[2], 1), 0
    while ranks and index < _LOW_RANKS:
        mark_at(vector, _FROM_BOTTOM, index, _holding(loose, lowest_rank(ranks)))
        ranks, index = ranks & (ranks - 1), index + 1


@compiled
def _chain_safety(chains: int, rivals: int) -> int:
    """0 without a chain; else by whether the lowest can be answered, and whether there is another."""
    if chains == 0:
        return 0
    kind, low = PAIR_CHAIN if exactly(chains, 1) == 0 else STRAIGHT, lowest_rank(chains)
    length = run_length(at_least(chains, WIDTH[kind]), low)
    is_answered = answer_starts(rivals, make_shape(kind, length, low)) != 0
    return 1 + is_answered + 2 * int(size(chains) > length * WIDTH[kind])


@compiled
def _mark_strength(
    rules: Rules, vector: FeatureVector, seat: int, turn: int, hand: int, loose: int, rivals: int
) -> None:
    tops, bombs = size(over(hand, highest_rank(rivals))), bombs_in(rules, hand)
    top_pairs = count_bits(over(exactly(hand, 2), highest_rank(at_least(rivals, 2))))
    race = pair_up(pair_up(turn, losers(rules, loose, rivals), _LOSERS), tops + bombs, _SOME)
    mark_at(vector, _RACE, seat, race)
    small = pair_up(count_bits(beatable(loose, rivals, 1)), count_bits(beatable(loose, rivals, 2)), _SOME)
    mark_at(vector, _GROUPS, seat, pair_up(small, count_bits(exactly(loose, 3)), _RARE))
    mark_at(vector, _CONTROLS, seat, pair_up(pair_up(bombs, top_pairs, _FEW), tops, _FEW))
    safety = _chain_safety(without_bombs(rules, hand) - loose, rivals)
    mark_at(vector, _CHAINS, seat, pair_up(safety, count_bits(beatable(loose, rivals, 3)), _RARE))
    straights = count_bits(run_starts(at_least(hand, 1), SHORTEST[STRAIGHT]))
    pair_chains = count_bits(run_starts(at_least(hand, 2), SHORTEST[PAIR_CHAIN]))
    mark_at(vector, _CHAIN_STARTS, seat, pair_up(straights, pair_chains, _RARE))


@compiled
def _mark_answers(vector: FeatureVector, seat: int, turn: int, hand: int, loose: int, shape: int) -> None:
    answers = answer_starts(hand, shape)
    spare = answers & exactly(loose, WIDTH[kind_of(shape)])
    mark_at(
        vector, _ANSWERS, seat, pair_up(pair_up(turn, count_bits(answers), _FEW), count_bits(spare), _RARE)
    )


@implements(proof_cost.describe, ClassicRules)
@subroutine
def describe(rules: Rules, state: State, vector: FeatureVector) -> None:
    hands, shape = (_hand(rules, state, 0), _hand(rules, state, 1), _hand(rules, state, 2)), state[LAST_SHAPE]
    splits = split(rules, hands[0]), split(rules, hands[1]), split(rules, hands[2])
    turn = steps_to(rules, state[LANDLORD], state[TURN]) * CLASSIC_SEATS
    turn += steps_to(rules, state[TURN], state[LAST_BY]) if shape != NO_SHAPE else 0
    _mark_ranks(vector, hands, (splits[0][1], splits[1][1], splits[2][1]))
    mark(vector, _TRICK, pair_up(turn, kind_of(shape), BID))
    for seat in range(rules.seats):
        hand, (plays, loose) = hands[seat], splits[seat]
        mark_at(vector, _SIZE, seat, pair_up(turn, size(hand), _CARDS))
        mark_at(vector, _PLAYS_NEEDED, seat, pair_up(turn, plays, _PLAYS))
        _mark_strength(
            rules, vector, seat, turn, hand, loose, hands[0] if seat else strongest(hands[1], hands[2])
        )
        if shape != NO_SHAPE:
            _mark_answers(vector, seat, turn, hand, loose, shape)


@implements(proof_cost.deal_example, ClassicRules)
def deal_example(rules: Rules, state: State, stream: Stream) -> None:
    """Half are whole deals, and the others are smaller puzzles."""
    is_whole, left = below(stream, 2), rules.deck
    cards = rules.hand_size if is_whole else _FEWEST_DEALT + below(stream, rules.hand_size - _FEWEST_DEALT)
    more = rules.bottom_size if is_whole else below(stream, rules.bottom_size + 1)
    for seat in range(rules.seats):
        state[COUNT + seat] = cards + more * (seat == state[LANDLORD])
        state[HAND + seat] = draw(left, state[COUNT + seat], stream)
        left -= state[HAND + seat]
    state[LIVE] = rules.deck - left
