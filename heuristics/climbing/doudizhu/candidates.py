"""The candidate moves of Dou Dizhu for the search and the evaluator, and what is at stake after each."""

from paiju.games.climbing.core.cards import COPIES, at_least, size, wilds_in
from paiju.games.climbing.core.movegen import list_own_plays
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.state import BIDDING, DOUBLING, LIVE, PHASE, PLAYING, TURN, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.doudizhu.core.auction import list_bids, stake_after
from paiju.games.climbing.doudizhu.core.rules import ClassicRules, Rules
from paiju.games.climbing.doudizhu.core.scoring import doublings_of, shares
from paiju.games.climbing.doudizhu.core.state import BOMBS, DOUBLED, LANDLORD, STAKE
from paiju.games.kernel import Move, MoveList, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled, implements
from paiju.heuristics import policies
from paiju.heuristics.climbing.doudizhu.hand import bombs_in
from paiju.heuristics.climbing.doudizhu.rivals import naturals
from paiju.heuristics.climbing.hand import strength_spent
from paiju.heuristics.learned import features
from paiju.heuristics.parameters import Values

_RANKS_TO_A_BOMB, _WILDS_TO_A_BOMB = 3, 2

implements(policies.strength_spent, Rules)(strength_spent)


@compiled
def likely_plays(rules: Rules, view: State, moves: MoveList) -> int:
    """List the thrifty plays, and return a count below the list's size. No dealt hand comes near that."""
    return min(list_own_plays(rules, view, True, moves, 0), len(moves) - 1)


@implements(features.list_choices, Rules)
def list_choices(rules: Rules, view: State, moves: MoveList) -> int:
    return likely_plays(rules, view, moves) if view[PHASE] == PLAYING else list_bids(rules, view, moves)


@implements(policies.list_candidates, Rules)
def list_candidates(rules: Rules, view: State, values: Values, moves: MoveList) -> int:
    return list_choices(rules, view, moves)


@implements(features.score_unit, ClassicRules)
def stake_in_play(rules: Rules, view: State, move: Move) -> int:
    shape, seat = move[1], view[TURN]
    if view[PHASE] == BIDDING:
        return stake_after(view, shape) * (rules.seats - 1) if shape != NO_SHAPE else max(int(view[STAKE]), 1)
    doubled = view[DOUBLED] | (view[PHASE] == DOUBLING and shape != NO_SHAPE) << seat
    stake: int = view[STAKE] << (view[BOMBS] + doublings_of(rules, shape))
    return stake * shares(rules, view[LANDLORD], doubled, seat)


@implements(features.score_unit, Rules)
def likely_stake(rules: Rules, view: State, move: Move) -> int:
    """The stake, with about as many doublings as are yet to come. Scores else vary too much to learn."""
    hand, wild = own_hand(view), view[WILD]
    own = bombs_in(rules, naturals(rules, view, hand - move[0])) * rules.hard_doublings
    plentiful = count_bits(at_least(view[LIVE] - hand, COPIES + 1))
    others = plentiful // _RANKS_TO_A_BOMB + size(wilds_in(view[LIVE] - move[0], wild)) // _WILDS_TO_A_BOMB
    return stake_in_play(rules, view, move) << (own + others)


@implements(policies.raises_stake, Rules)
def raises_stake(rules: Rules, view: State, move: Move) -> bool:
    return doublings_of(rules, move[1]) > 0
