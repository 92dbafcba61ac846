"""One key for all positions that differ only in the names of their ranks, or in points that cannot matter.

Hands only shrink, so a run, a yao or a bomb of jokers that no hand holds now will never be played. A key
drops the ranks that nobody holds, and marks those that are in such plays and those that are worth points.
Who wins does not hang on a team's exact points once it is past, or out of reach of, each of its targets.
"""

from paiju.games.climbing.core.cards import JOKERS, at_least, card, over, whole_ranks
from paiju.games.climbing.core.moves import (
    BOMB,
    LONGEST_CHAIN,
    NO_SHAPE,
    PAIR_CHAIN,
    SHAPE_BITS,
    SINGLE,
    kind_of,
    length_of,
    make_shape,
    rank_of,
)
from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_CARDS, LAST_SHAPE, LIVE, TURN
from paiju.games.climbing.paoyao.core.constants import ALL_POINTS, SEATS
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_OUT, TRICK, WINNER
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.bits import count_bits, lowest_bit, squeeze
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.solver import hooks
from paiju.solver.climbing.answers import pending_answers
from paiju.solver.climbing.general import key_words_of
from paiju.solver.climbing.paoyao.hands import joker_ranks, links_in, point_ranks, yao_ranks
from paiju.solver.climbing.paoyao.values import is_a_race, is_for_verdict
from paiju.solver.hooks import Key

WORDS = SEATS + 1
_SEAT_BITS, _POINT_BITS = 2, 8
_ANY_SHARE = ALL_POINTS + 1
_RACE = ALL_POINTS + 1
"""In place of all the points. No trick has so many."""


@compiled
def _standing(rules: PaoyaoRules, state: State, kept: int) -> int:
    """The play to beat, known by the lowest rank at which a seat that has yet to pass can answer it."""
    shape, cards = state[LAST_SHAPE], state[LAST_CARDS]
    kind, length, rank = kind_of(shape), length_of(shape), rank_of(shape)
    if kind == BOMB and cards & whole_ranks(card(rank)) == cards:
        return make_shape(kind, length, count_bits(over(kept, rank)))
    if kind == BOMB or shape == NO_SHAPE:
        return int(shape)
    starts = pending_answers(rules, state, False)
    if starts == 0:
        return make_shape(PAIR_CHAIN if kind == PAIR_CHAIN else SINGLE, 0, 0)
    return make_shape(kind, length, count_bits(kept & (lowest_bit(starts) - 1)))


@subroutine
def _key(rules: PaoyaoRules, state: State, for_verdict: bool) -> tuple[tuple[int, int, int, int, int], int]:
    kept, links, yaos, jokers = at_least(state[LIVE], 1), 0, 0, 0
    for seat in range(SEATS):
        hand = state[HAND + seat]
        links, yaos, jokers = (
            links | links_in(rules, hand),
            yaos | yao_ranks(rules, hand),
            jokers | joker_ranks(hand),
        )
    five, tens = point_ranks(rules)
    own = _ANY_SHARE if for_verdict else state[BANKED]
    facts = (own << _POINT_BITS | state[BANKED] + state[BANKED + 1]) << _POINT_BITS | state[TRICK]
    if is_a_race(rules, state):
        facts, five, tens = _RACE, 0, 0
    for ranks in (links, yaos, five | tens):
        facts = facts << LONGEST_CHAIN | squeeze(ranks, kept)
    tag = squeeze(jokers & kept, JOKERS) << 1 | (five & kept != 0)
    first = state[FIRST_OUT]
    for seat in (state[WINNER], NOBODY if first == NOBODY else team_of(first), state[TURN], state[LAST_BY]):
        tag = tag << _SEAT_BITS | seat & (SEATS - 1)
    return key_words_of(state, kept, facts), tag << SHAPE_BITS | _standing(rules, state, kept)


@implements(hooks.position_key, PaoyaoRules)
def position_key(rules: PaoyaoRules, state: State, needed: int) -> Key:
    return _key(rules, state, is_for_verdict(needed))
