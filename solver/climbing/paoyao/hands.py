"""What a hand of Paoyao can play."""

from paiju.games.climbing.core.cards import (
    BIG_JOKER,
    JOKERS,
    SMALL_JOKER,
    SUITED_RANKS,
    at_least,
    card,
    count_of,
    size,
    whole_ranks,
)
from paiju.games.climbing.core.movegen import answer_starts
from paiju.games.climbing.core.moves import BOMB, NO_SHAPE, PAIR_CHAIN, kind_of
from paiju.games.climbing.core.partners import partner_of
from paiju.games.climbing.core.state import HAND
from paiju.games.climbing.paoyao.core.bombs import BELOW_FOUR_ALIKE, FEWEST_ALIKE, FEWEST_FOURS, FEWEST_JOKERS
from paiju.games.climbing.paoyao.core.movegen import usable
from paiju.games.climbing.paoyao.core.rules import SHORTEST_RUN, THREE_HIGH, PaoyaoRules, ace
from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.heuristics.climbing.hand import straight_starts
from paiju.heuristics.climbing.paoyao import hand as estimates
from paiju.solver.climbing import answers
from paiju.solver.climbing.races import Strength, joined
from paiju.solver.climbing.ranks import spread

_FIVE, _TENS = (sum(card(THREE_HIGH.index(letter)) for letter in letters) for letters in ("5", "TK"))


@implements(answers.answers_to, PaoyaoRules)
def answers_to(rules: PaoyaoRules, hand: int, wild: int, shape: int) -> int:
    """A double run that answers a run has a run in it that does too."""
    return 0 if kind_of(shape) == BOMB else answer_starts(usable(rules, hand, kind_of(shape)), shape)


@compiled
def run_starts_in(rules: PaoyaoRules, hand: int) -> int:
    return straight_starts(at_least(hand, 1) & rules.run_ranks, SHORTEST_RUN)


@compiled
def links_in(rules: PaoyaoRules, hand: int) -> int:
    """The ranks that are in a run of the hand together with the next rank up."""
    return spread(run_starts_in(rules, hand), SHORTEST_RUN - 1)


@compiled
def yao_ranks(rules: PaoyaoRules, hand: int) -> int:
    has_yao = (count_of(hand, rules.four) >= FEWEST_FOURS) & (count_of(hand, ace(rules)) > 0)
    return (card(rules.four) + card(ace(rules))) * has_yao


@compiled
def joker_ranks(hand: int) -> int:
    """Both jokers' ranks, if the hand has a bomb of them."""
    return JOKERS * (count_of(hand, SMALL_JOKER) + count_of(hand, BIG_JOKER) >= FEWEST_JOKERS)


@compiled
def bomb_ranks(rules: PaoyaoRules, hand: int) -> int:
    """The ranks that can be in a bomb."""
    return at_least(hand, FEWEST_ALIKE) | yao_ranks(rules, hand) | joker_ranks(hand)


@subroutine
def _bombs_in(rules: PaoyaoRules, hand: int) -> tuple[int, int]:
    """The highest bomb's shape, and a number of bombs that the hand cannot exceed."""
    count = count_bits(at_least(hand, FEWEST_ALIKE)) + count_bits(at_least(hand, 2 * FEWEST_ALIKE))
    count += size(hand & whole_ranks(JOKERS)) // FEWEST_JOKERS
    count += min(count_of(hand, rules.four) // FEWEST_FOURS, count_of(hand, ace(rules)))
    return estimates.top_bomb(rules, hand, 0), count


@compiled
def strength_of(rules: PaoyaoRules, hand: int) -> Strength:
    top, bombs = _bombs_in(rules, hand) if bomb_ranks(rules, hand) else (NO_SHAPE, 0)
    return Strength(at_least(hand, 1), at_least(hand, 2) & SUITED_RANKS, 0, top, bombs)


@compiled
def team_strength(rules: PaoyaoRules, state: State, seat: int) -> Strength:
    return joined(strength_of(rules, state[HAND + seat]), strength_of(rules, state[HAND + partner_of(seat)]))


@compiled
def bomb_to_beat(shape: int) -> int:
    """What a bomb's shape must exceed, to beat a play."""
    return BELOW_FOUR_ALIKE if kind_of(shape) == PAIR_CHAIN else shape


@compiled
def split_off_bombs(rules: PaoyaoRules, hand: int) -> tuple[int, int, int]:
    """The cards of a bomb of jokers and of a yao, or 0 for either; and the other cards."""
    jokers, fours = hand & whole_ranks(joker_ranks(hand)), hand & whole_ranks(card(rules.four))
    has_yao = yao_ranks(rules, hand) != 0 and count_of(hand, ace(rules)) != FEWEST_ALIKE
    yao = fours + card(ace(rules)) if has_yao else 0
    return jokers, yao, hand - jokers - yao


@compiled
def point_ranks(rules: PaoyaoRules) -> tuple[int, int]:
    """The rank that is worth five points, and the two that are worth ten."""
    return _FIVE * card(rules.four), _TENS * card(rules.four)
