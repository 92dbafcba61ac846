"""What Dou Dizhu adds to the general features, in its games with wild cards or four seats."""

from paiju.games.climbing.core.cards import (
    highest_rank,
)
from paiju.games.climbing.core.moves import (
    length_of,
    rank_of,
)
from paiju.games.climbing.core.state import BIDDING, MOST_SEATS, PHASE, PLAYING, TURN, WILD
from paiju.games.climbing.core.tricks import next_seat, steps_to
from paiju.games.climbing.doudizhu.core import state
from paiju.games.climbing.doudizhu.core.auction import AMOUNT
from paiju.games.climbing.doudizhu.core.rules import TOP_BID, Rules
from paiju.games.climbing.doudizhu.core.state import LANDLORD, STAKE
from paiju.games.kernel import Move, State
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import implements
from paiju.heuristics.climbing import hooks
from paiju.heuristics.climbing.features import general
from paiju.heuristics.climbing.features.common import SEVERAL
from paiju.heuristics.learned.features import Feature, FeatureVector, mark_at, mark_some, pair_up

ALONE, PEASANT = _ROLES = range(2)
"""A bidder has the landlord's role: all other seats are its rivals."""
ROLES = len(_ROLES)

_PLACE, _WORD, _STAKE, _OWN_BID, _DOUBLES, _SPRINGS, _SHOWN, _WILD_RANK = range(8)

general.register(Rules)


@implements(hooks.role_and_first_rival, Rules)
def role_and_first_rival(rules: Rules, view: State) -> tuple[int, int]:
    if view[PHASE] == BIDDING or view[TURN] == view[LANDLORD]:
        return ALONE, next_seat(rules, view[TURN])
    return PEASANT, view[LANDLORD]


@implements(hooks.mark_facts, Rules)
def mark_facts(rules: Rules, vector: FeatureVector, facts: Feature, view: State, move: Move) -> None:
    seat, shape, doubled = view[TURN], move[1], view[state.DOUBLED]
    steps = steps_to(rules, view[state.FIRST_BIDDER if view[PHASE] == BIDDING else LANDLORD], seat)
    mark_at(vector, facts, _PLACE, pair_up(view[PHASE], steps, MOST_SEATS))
    if view[PHASE] < PLAYING:
        said = rank_of(shape) if length_of(shape) == AMOUNT else TOP_BID + length_of(shape)
        mark_at(vector, facts, _WORD, pair_up(said, view[STAKE], SEVERAL))
    # The stake tells of the landlord's hand only beside the way of bidding.
    mark_at(vector, facts, _STAKE, pair_up(rules.bidding, view[STAKE], SEVERAL))
    mark_some(vector, facts, _OWN_BID, view[state.BID + seat])
    mark_some(vector, facts, _DOUBLES, pair_up(count_bits(doubled), doubled >> seat & 1, 2))
    mark_some(vector, facts, _SPRINGS, view[state.SPRINGS])
    mark_some(vector, facts, _SHOWN, highest_rank(view[state.SHOWN]))
    mark_some(vector, facts, _WILD_RANK, highest_rank(view[WILD]))
