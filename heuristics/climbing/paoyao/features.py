"""What Paoyao adds to the general features: the points, and who went out first."""

from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.core.state import LAST_BY, LIVE, TURN
from paiju.games.climbing.core.tricks import next_seat, own_hand
from paiju.games.climbing.paoyao.core.rules import POINTS_STEP, PaoyaoRules, points_in
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_OUT, TRICK, WINNER
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.runtime.jit import compiled, implements
from paiju.heuristics.climbing import hooks
from paiju.heuristics.climbing.features import general
from paiju.heuristics.climbing.features.common import FEW, SEVERAL
from paiju.heuristics.learned.features import Feature, FeatureVector, mark_at, mark_some, pair_up

_OURS, _THEIRS, _OUR_TRICK, _THEIR_TRICK, _OURS_WITH_IT, _THEIRS_WITH_IT, _BOTH, _RACE, _HELD, _UNSEEN = (
    range(10)
)
_FINE, _COARSE = 10, 30
"""Some features count points in these larger steps."""

general.register(PaoyaoRules)


@implements(hooks.role_and_first_rival, PaoyaoRules)
def role_and_first_rival(rules: PaoyaoRules, view: State) -> tuple[int, int]:
    return 0, next_seat(rules, view[TURN])


@compiled
def _whose(team: int, own: int) -> int:
    return 0 if team == NOBODY else 1 + (team != own)


@implements(hooks.mark_facts, PaoyaoRules)
def mark_facts(rules: PaoyaoRules, vector: FeatureVector, facts: Feature, view: State, move: Move) -> None:
    cards, own, hand = move[0], team_of(view[TURN]), own_hand(view)
    ours, theirs, trick = view[BANKED + own], view[BANKED + 1 - own], view[TRICK] + points_in(rules, cards)
    our_trick = trick if cards or team_of(view[LAST_BY]) == own else 0
    their_trick = trick - our_trick
    first_out = team_of(view[FIRST_OUT]) if view[FIRST_OUT] != NOBODY else own if cards == hand else NOBODY
    mark_at(vector, facts, _OURS, ours // POINTS_STEP)
    mark_at(vector, facts, _THEIRS, theirs // POINTS_STEP)
    mark_some(vector, facts, _OUR_TRICK, our_trick // POINTS_STEP)
    mark_some(vector, facts, _THEIR_TRICK, their_trick // POINTS_STEP)
    mark_at(vector, facts, _OURS_WITH_IT, (ours + our_trick) // _FINE)
    mark_at(vector, facts, _THEIRS_WITH_IT, (theirs + their_trick) // _FINE)
    mark_at(
        vector,
        facts,
        _BOTH,
        pair_up((ours + our_trick) // _COARSE, (theirs + their_trick) // _COARSE, SEVERAL),
    )
    mark_some(vector, facts, _RACE, pair_up(_whose(first_out, own), _whose(view[WINNER], own), FEW))
    mark_at(vector, facts, _HELD, points_in(rules, hand - cards) // POINTS_STEP)
    mark_at(vector, facts, _UNSEEN, points_in(rules, view[LIVE] - hand) // _FINE)
