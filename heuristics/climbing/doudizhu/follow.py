"""Teammate-aware follows."""

from paiju.games.climbing.core.cards import RANKS, at_least, count_of, highest_rank, minus, size, under
from paiju.games.climbing.core.movegen import answer_starts, body_starts
from paiju.games.climbing.core.moves import (
    PAIR,
    PASS_MOVE,
    ROCKET,
    SINGLE,
    body_of,
    is_bomb,
    kind_of,
    length_of,
    rank_of,
)
from paiju.games.climbing.core.state import LAST_BY, LAST_SHAPE
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.doudizhu.core.rules import Rules
from paiju.games.climbing.doudizhu.core.state import BOMBS
from paiju.games.kernel import Move, MoveList, State, move_at
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled
from paiju.heuristics.climbing.doudizhu import parameters as p
from paiju.heuristics.climbing.doudizhu.candidates import likely_plays
from paiju.heuristics.climbing.doudizhu.hand import best_straights, bombs_in, groups, losers
from paiju.heuristics.climbing.doudizhu.rivals import (
    is_rival,
    naturals,
    rival_counts,
    sits_before_landlord,
    threats,
)
from paiju.heuristics.parameters import Values

_NEVER = 1e9
_BOMB_DAMAGE = 3
"""Breaking a bomb counts as adding this many groups."""


@compiled
def choose_follow(rules: Rules, view: State, values: Values, scratch: MoveList) -> Move:
    if _can_only_pass(rules, view):
        return PASS_MOVE
    plays = scratch[: likely_plays(rules, view, scratch) - 1]
    if len(plays) == 0:
        return PASS_MOVE
    move = _finishing_play(rules, view, plays)
    if move != PASS_MOVE:
        return move
    against_rival = is_rival(rules, view, view[LAST_BY])
    if against_rival or _must_cover_teammate(rules, view, values):
        move = _cheapest_play(rules, view, values, plays)
    if against_rival and move == PASS_MOVE:
        move = _worthwhile_bomb(rules, view, values, plays)
    return move


@compiled
def _can_only_pass(rules: Rules, view: State) -> bool:
    """A quick test for the commonest turn of all."""
    hand = own_hand(view)
    others = bombs_in(rules, hand) | (hand - naturals(rules, view, hand))
    return answer_starts(hand, view[LAST_SHAPE]) | others == 0


@compiled
def _stands(shape: int, rivals: int) -> bool:
    """Whether the rivals have no higher play of the same type."""
    if is_bomb(shape):
        return True
    return highest_rank(body_starts(rivals, kind_of(shape), length_of(shape))) <= rank_of(shape)


@compiled
def _finishing_play(rules: Rules, view: State, plays: MoveList) -> Move:
    """A play that goes out; or one that takes the lead, with a run of winners to follow."""
    hand, rivals = own_hand(view), threats(rules, view)
    found = PASS_MOVE
    for index in range(len(plays)):
        cards, shape = move_at(plays, index)
        if cards == hand:
            return cards, shape
        if (
            found == PASS_MOVE
            and _stands(shape, rivals)
            and losers(rules, naturals(rules, view, hand - cards), rivals) <= 1
        ):
            found = cards, shape
    return found


@compiled
def _lets_rival_out(rules: Rules, view: State) -> bool:
    """Whether a rival is down to one card, and singles are being played."""
    return kind_of(view[LAST_SHAPE]) == SINGLE and rival_counts(rules, view)[0] == 1


@compiled
def _must_cover_teammate(rules: Rules, view: State, values: Values) -> bool:
    """A teammate's low single or pair is not winning the trick while the landlord has yet to play."""
    shape = view[LAST_SHAPE]
    if not sits_before_landlord(rules, view) or kind_of(shape) not in (SINGLE, PAIR):
        return False
    if _stands(shape, threats(rules, view)):
        return False
    return _lets_rival_out(rules, view) or rank_of(shape) < p.rank_value(values, p.OVERTAKE_BELOW)


@compiled
def _aim(rules: Rules, view: State, values: Values) -> int:
    """The rank to follow with: the lowest, unless a rival must be kept from a cheap play."""
    if _lets_rival_out(rules, view):
        return RANKS
    if sits_before_landlord(rules, view) and kind_of(view[LAST_SHAPE]) == SINGLE:
        return p.rank_value(values, p.BLOCK_RANK)
    return 0


@compiled
def _damage(rules: Rules, hand: int, groups_held: int, cards: int, kickers: int) -> int:
    """How many groups a play adds to the hand, beyond those that it gets rid of. Both are without wilds."""
    spent = 1 + count_bits(at_least(kickers, 1))
    broken_bombs = bombs_in(rules, hand) - bombs_in(rules, hand - cards)
    return max(groups(rules, hand - cards) + spent - groups_held, 0) + broken_bombs * _BOMB_DAMAGE


@compiled
def _cheapest_play(rules: Rules, view: State, values: Values, plays: MoveList) -> Move:
    hand = naturals(rules, view, own_hand(view))
    groups_held, aim = 0, _aim(rules, view, values)
    held, _ = rival_counts(rules, view)
    danger = held <= values[p.DANGER_CARDS]
    sparing = not danger and (held > values[p.HOLD_CARDS] or not is_rival(rules, view, view[LAST_BY]))
    best, lowest_cost = PASS_MOVE, _NEVER
    for index in range(len(plays)):
        cards, shape = move_at(plays, index)
        rank = rank_of(shape)
        if is_bomb(shape) or (sparing and rank >= p.rank_value(values, p.HOLD_FROM)):
            break
        spent = naturals(rules, view, cards)
        kickers = cards - body_of(shape) if spent == cards else minus(spent, body_of(shape))
        cost = abs(rank - aim) + values[p.KICKER_COST] * highest_rank(kickers)
        if spent != cards:
            cost += values[p.WILD_COST] * size(cards - spent) if held <= values[p.WILD_DANGER] else _NEVER
        if cost >= lowest_cost:
            continue
        # Counting groups is the costly part, and often no play gets this far.
        groups_held = groups_held or groups(rules, hand)
        damage = _damage(rules, hand, groups_held, spent, kickers)
        free = 1 if rank >= p.rank_value(values, p.SPLIT_FROM) else 0
        cost += values[p.BREAK_COST] * damage
        if cost < lowest_cost and (danger or damage <= values[p.BREAK_LIMIT] + free):
            best, lowest_cost = (cards, shape), cost
    return best


@compiled
def _cheapest_bomb(rules: Rules, view: State, plays: MoveList) -> Move:
    """The lowest bomb that leaves no card of its rank behind, with as few wilds beyond one as can be."""
    best, fewest = PASS_MOVE, _NEVER
    for index in range(len(plays)):
        cards, shape = move_at(plays, index)
        if is_bomb(shape) and count_of(own_hand(view) - cards, rank_of(shape)) == 0:
            wilds = max(size(cards - naturals(rules, view, cards)), 1)
            if wilds < fewest:
                best, fewest = (cards, shape), wilds
    return best


@compiled
def _worthwhile_bomb(rules: Rules, view: State, values: Values, plays: MoveList) -> Move:
    """The cheapest bomb, if the hand can then go out or a rival is about to."""
    cards, shape = _cheapest_bomb(rules, view, plays)
    if cards == 0:
        return PASS_MOVE
    rest, rivals = naturals(rules, view, own_hand(view) - cards), threats(rules, view)
    higher = 0 if kind_of(shape) == ROCKET else bombs_in(rules, rivals - under(rivals, rank_of(shape)))
    burden = (
        losers(rules, rest - best_straights(rules, rest)[0], rivals)
        + values[p.BOMB_RISK] * higher
        + values[p.BOMB_STAKE] * (view[BOMBS] + 1)
    )
    is_worth = burden <= values[p.BOMB_LOSERS] or rival_counts(rules, view)[0] <= values[p.BOMB_DANGER]
    return (cards, shape) if is_worth else PASS_MOVE
