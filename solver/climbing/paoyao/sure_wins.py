"""Teams that win by force, because a seat keeps the lead in the way that `races.py` describes.

The rivals then bank nothing and do not go out, so they cannot win first. The team banks the open trick, and
all that the seat plays but for a loser at the very end. It wins if that reaches its target, or if the partner
is out already, or takes over the lead and goes out too. A seat that cannot go out may still bank enough
with its winners alone.
"""

from typing import NamedTuple

from paiju.games.climbing.core.cards import (
    BIG_JOKER,
    SMALL_JOKER,
    at_least,
    card,
    count_of,
    exactly,
    highest_rank,
    lowest_rank,
    run,
    run_length,
    whole_ranks,
    without_ranks,
)
from paiju.games.climbing.core.moves import (
    BOMB,
    NO_SHAPE,
    PAIR,
    PAIR_CHAIN,
    SINGLE,
    STRAIGHT,
    WIDTH,
    kind_of,
    make_shape,
)
from paiju.games.climbing.core.partners import partner_of, team_of
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_SHAPE, TEAMS, TURN
from paiju.games.climbing.core.tricks import next_seat, own_hand
from paiju.games.climbing.paoyao.core.bombs import FEWEST_ALIKE, TIER_BY_COPIES, joker_bomb, yao
from paiju.games.climbing.paoyao.core.rules import SHORTEST_RUN, PaoyaoRules, points_in
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_OUT, TRICK, WINNER
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.bits import count_bits, highest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.solver import hooks
from paiju.solver.climbing.answers import pending_answers, rivals_answers
from paiju.solver.climbing.paoyao.hands import (
    answers_to,
    bomb_ranks,
    bomb_to_beat,
    links_in,
    run_starts_in,
    split_off_bombs,
    strength_of,
    team_strength,
)
from paiju.solver.climbing.paoyao.values import is_for_verdict, points_in_play, points_target, value_range
from paiju.solver.climbing.races import IMPOSSIBLE, Strength, is_held_up, losers_to_lead, measure
from paiju.solver.climbing.ranks import below_top, linked_ranks
from paiju.solver.climbing.waiting import covers_in, lets_in, sheds_all
from paiju.solver.hooks import NO, OPEN, WIN, YES


class Plan(NamedTuple):
    led: int
    """The cards of the losers that are led before the last play, or IMPOSSIBLE."""
    last: int
    """The cards of the last play if it is a loser, or 0."""


@implements(hooks.quick_answer, PaoyaoRules)
def quick_answer(rules: PaoyaoRules, state: State, needed: int) -> int:
    (low, high), needed = value_range(rules, state), WIN if is_for_verdict(needed) else needed
    if low < needed <= high and state[WINNER] == NOBODY:
        team = _leading_winner(rules, state)
        team = _waiting_winner(rules, state) if team == NOBODY else team
        low, high = (WIN, high) if team == 0 else (low, high) if team == NOBODY else (low, WIN - 1)
    return YES if needed <= low else NO if needed > high else OPEN


@subroutine
def _waiting_winner(rules: PaoyaoRules, state: State) -> int:
    """A team that needs only one seat to go out, which can wait, while the rivals cannot bank enough."""
    first, in_play = state[FIRST_OUT], points_in_play(rules, state)
    for team in range(TEAMS):
        if state[BANKED + 1 - team] + in_play >= points_target(rules, state, 1 - team):
            continue
        is_first_enough = first == NOBODY and state[BANKED + team] >= rules.first_out_target
        for seat in (team, partner_of(team)):
            if (is_first_enough or state[HAND + partner_of(seat)] == 0) and _can_wait(rules, state, seat):
                return team
    return NOBODY


@compiled
def _stuck_singles(rules: PaoyaoRules, hand: int) -> int:
    return exactly(hand, 1) & ~linked_ranks(links_in(rules, hand)) & ~bomb_ranks(rules, hand)


@compiled
def _can_wait(rules: PaoyaoRules, state: State, seat: int) -> bool:
    """Whether the seat goes out before any rival; or, if its partner is out, before one of them."""
    hand, after = state[HAND + seat], state[HAND + next_seat(rules, seat)]
    before, is_alone = state[HAND + partner_of(next_seat(rules, seat))], state[FIRST_OUT] != NOBODY
    if is_alone and sheds_all(hand, _stuck_singles(rules, before if before else after)):
        return True
    top = card(highest_rank(hand))
    if hand != top and not _is_entry(rules, hand, before, after):
        return False
    covers = covers_in(before, strength_of(rules, before).bombs, top)
    by_before, by_after = (
        lets_in(_stuck_singles(rules, before), 0, top),
        lets_in(_stuck_singles(rules, after), covers, top),
    )
    return by_before or by_after if is_alone else by_before and by_after


@compiled
def _is_entry(rules: PaoyaoRules, hand: int, one: int, other: int) -> bool:
    """Whether the hand's top card takes the lead from these rivals, who can answer only its last play."""
    top, singles = card(highest_rank(hand)), at_least(one, 1) | at_least(other, 1)
    if top <= singles or bomb_ranks(rules, one) or bomb_ranks(rules, other):
        return False
    pairs = at_least(one, 2) | at_least(other, 2)
    return count_bits(below_top(exactly(hand, 1), singles) | below_top(exactly(hand, 2), pairs)) <= 1


@subroutine
def _leading_winner(rules: PaoyaoRules, state: State) -> int:
    seat, shape, leader = state[TURN], state[LAST_SHAPE], state[LAST_BY]
    rivals = team_strength(rules, state, next_seat(rules, seat))
    if shape == NO_SHAPE:
        return team_of(seat) if _wins(rules, state, seat, own_hand(state), rivals) else NOBODY
    cards = _strong_answer(rules, own_hand(state), shape, rivals)
    if cards and _wins(rules, state, seat, own_hand(state) - cards, rivals):
        return team_of(seat)
    if pending_answers(rules, state, True):
        return NOBODY
    if team_of(leader) != team_of(seat):
        rivals = team_strength(rules, state, seat)
    return team_of(leader) if _wins(rules, state, leader, state[HAND + leader], rivals) else NOBODY


@compiled
def _strong_answer(rules: PaoyaoRules, hand: int, shape: int, rivals: Strength) -> int:
    """The cards of the top single or pair, if that is a winner; or else of the lowest bomb of one rank."""
    kind, alike = kind_of(shape), at_least(hand, FEWEST_ALIKE)
    if kind <= PAIR:
        top = highest_bit(answers_to(rules, hand, 0, shape) & ~alike)
        if top and not below_top(top, rivals.singles if kind == SINGLE else rivals.pairs):
            return int(top * WIDTH[kind])
    if alike and _alike_shape(hand, lowest_rank(alike)) > bomb_to_beat(shape):
        return hand & whole_ranks(alike & -alike)
    return 0


@compiled
def _alike_shape(hand: int, rank: int) -> int:
    return make_shape(BOMB, TIER_BY_COPIES[count_of(hand, rank)], rank)


@compiled
def _high_bombs(rules: PaoyaoRules, hand: int, to_beat: int) -> tuple[int, int]:
    """How many of the hand's bombs are above that shape, and the cards that are in no bomb."""
    if bomb_ranks(rules, hand) == 0:
        return 0, hand
    return _count_high_bombs(rules, hand, to_beat)


@subroutine
def _count_high_bombs(rules: PaoyaoRules, hand: int, to_beat: int) -> tuple[int, int]:
    jokers, yao_cards, rest = split_off_bombs(rules, hand)
    count = int(
        jokers != 0 and joker_bomb(count_of(hand, SMALL_JOKER), count_of(hand, BIG_JOKER))[1] > to_beat
    )
    count += yao_cards != 0 and yao(rules, count_of(hand, rules.four))[1] > to_beat
    alike = at_least(rest, FEWEST_ALIKE)
    free = without_ranks(rest, alike)
    while alike:
        count += _alike_shape(rest, lowest_rank(alike)) > to_beat
        alike &= alike - 1
    return count, free


@subroutine
def _wins(rules: PaoyaoRules, state: State, seat: int, hand: int, rivals: Strength) -> bool:
    """Whether the team wins, if the seat has this hand left and only a bomb can take the lead from it."""
    high_bombs, free = _high_bombs(rules, hand, rivals.top_bomb)
    partners, first = state[HAND + partner_of(seat)], state[FIRST_OUT]
    if high_bombs < rivals.bombs:
        return hand == 0 and partners == 0
    points = state[BANKED + team_of(seat)] + state[TRICK] + points_in(rules, state[HAND + seat])
    target = points_target(rules, state, team_of(seat))
    singles, pairs = below_top(exactly(free, 1), rivals.singles), below_top(exactly(free, 2), rivals.pairs)
    if points - points_in(rules, singles + 2 * pairs) >= target and _are_held_up(
        rules, state, seat, 0, rivals
    ):
        return True
    plan = _plan(rules, state, seat, free, high_bombs - rivals.bombs, rivals)
    if plan.led == IMPOSSIBLE:
        return False
    target = rules.first_out_target if first == NOBODY else target
    if partners == 0 or points - points_in(rules, plan.last) >= target:
        return True
    if plan.last or not rules.partner_leads:
        return False
    high_bombs, free = _high_bombs(rules, partners, rivals.top_bomb)
    if count_bits(at_least(partners, 1)) == 1:
        return True
    if high_bombs < rivals.bombs:
        return False
    # Each plan holds the rivals up on its own, so only one of them may lead losers.
    led = _plan(rules, state, seat, free, high_bombs - rivals.bombs, rivals).led
    return led != IMPOSSIBLE and (led == 0 or plan.led == 0)


@subroutine
def _plan(rules: PaoyaoRules, state: State, seat: int, free: int, spare_bombs: int, rivals: Strength) -> Plan:
    """A way for cards that are in no bomb to go out by force: rank by rank, or beside one run."""
    plan = _plan_by_rank(rules, state, seat, free, spare_bombs, rivals, 0)
    starts, ranks = run_starts_in(rules, free), at_least(free, 1) & rules.run_ranks
    while starts and plan.led == IMPOSSIBLE:
        low = lowest_rank(starts)
        for length in range(run_length(ranks, low), SHORTEST_RUN - 1, -1):
            is_double = run(low, length) & ~exactly(free, 2) == 0
            cards, kind = (2 * run(low, length), PAIR_CHAIN) if is_double else (run(low, length), STRAIGHT)
            last = cards if rivals_answers(rules, state, seat, make_shape(kind, length, low)) else 0
            plan = _plan_by_rank(rules, state, seat, free - cards, spare_bombs, rivals, last)
            if plan.led != IMPOSSIBLE:
                break
        starts &= starts - 1
    return plan


@compiled
def _plan_by_rank(
    rules: PaoyaoRules, state: State, seat: int, free: int, spare_bombs: int, rivals: Strength, last: int
) -> Plan:
    groups = measure(exactly(free, 1), exactly(free, 2), 0, rivals)
    # A last play that is a winner brings its points and the next lead.
    led = losers_to_lead(groups, 0, spare_bombs)
    if led != IMPOSSIBLE and _are_held_up(rules, state, seat, led, rivals):
        return Plan(led, last)
    led = losers_to_lead(groups, 1, spare_bombs) if last == 0 else IMPOSSIBLE
    if led == IMPOSSIBLE or not _are_held_up(rules, state, seat, led, rivals):
        return Plan(IMPOSSIBLE, 0)
    return Plan(led, last + groups.singles + 2 * groups.pairs - led)


@compiled
def _are_held_up(rules: PaoyaoRules, state: State, seat: int, led: int, rivals: Strength) -> bool:
    """Whether no rival can go out on its bombs and on its answers to these losers."""
    if led == 0 and rivals.bombs == 0:
        return True
    for rival in (next_seat(rules, seat), partner_of(next_seat(rules, seat))):
        hand = state[HAND + rival]
        if hand and not is_held_up(without_ranks(hand, bomb_ranks(rules, hand)), 0, led):
            return False
    return True
