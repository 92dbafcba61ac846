"""The solver's values for Paoyao.

Side 0 is seats 0 and 2. A win whose stake is doubled k times has the value 1 + k, and such a loss -k.
"""

from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.core.state import LIVE, OVER, PHASE
from paiju.games.climbing.paoyao.core.constants import ALL_POINTS
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules, points_in
from paiju.games.climbing.paoyao.core.scoring import stake_at
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_OUT, TRICK, WINNER
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled, implements
from paiju.solver import hooks
from paiju.solver.climbing import general
from paiju.solver.hooks import WIN

general.register(PaoyaoRules)

_FOR_VERDICT = 1000
"""Above any value."""


@compiled
def points_in_play(rules: PaoyaoRules, state: State) -> int:
    return int(state[TRICK]) + points_in(rules, state[LIVE]) if state[PHASE] != OVER else 0


@compiled
def points_target(rules: PaoyaoRules, state: State, team: int) -> int:
    """The points that win for a team, until another seat goes out."""
    is_first = state[FIRST_OUT] != NOBODY and team_of(state[FIRST_OUT]) == team
    return rules.first_out_target if is_first else rules.points_target


@compiled
def is_a_race(rules: PaoyaoRules, state: State) -> bool:
    """Whether the first seat to go out wins at the lowest stake, whoever takes the points."""
    fewest, most = min(state[BANKED], state[BANKED + 1]), max(state[BANKED], state[BANKED + 1])
    is_enough = fewest >= max(rules.first_out_target, rules.snow_limit)
    return bool(is_enough and most + points_in_play(rules, state) < rules.points_target)


@compiled
def _doublings(rules: PaoyaoRules, state: State, losers: int, more_points: int) -> int:
    """How often the stake is doubled if that team loses, and banks so many more points."""
    return trailing_zeros(stake_at(rules, state[BANKED + losers] + more_points))


@implements(hooks.value_range, PaoyaoRules)
def value_range(rules: PaoyaoRules, state: State) -> tuple[int, int]:
    low, high = -_doublings(rules, state, 0, 0), WIN + _doublings(rules, state, 1, 0)
    if state[WINNER] == NOBODY:
        return low, high
    fewest = _doublings(rules, state, 1 - state[WINNER], points_in_play(rules, state))
    return (WIN + fewest, high) if state[WINNER] == 0 else (low, -fewest)


@implements(hooks.still_needed, PaoyaoRules)
def still_needed(rules: PaoyaoRules, state: State, target: int) -> int:
    """Side 0 wins no less often if some of the banked points move to it from side 1.

    So the verdict is asked for as a number that falls with side 0's points, and the table's bounds then
    serve for other ways to share the same points.
    """
    if target != WIN:
        return target
    return _FOR_VERDICT + (0 if is_a_race(rules, state) else ALL_POINTS - int(state[BANKED]))


@compiled
def is_for_verdict(needed: int) -> bool:
    return needed >= _FOR_VERDICT


@implements(hooks.payoff_of_value, PaoyaoRules)
def payoff_of_value(rules: PaoyaoRules, state: State, value: int, seat: int) -> int:
    gain = 1 << (value - WIN) if value >= WIN else -(1 << -value)
    return gain if team_of(seat) == 0 else -gain
