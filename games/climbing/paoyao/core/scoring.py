"""What a deal of Paoyao pays."""

from paiju.games import kernel
from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.paoyao.core.constants import HEAVY_SNOW, LIGHT_SNOW
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.climbing.paoyao.core.state import BANKED, WINNER
from paiju.games.kernel import State
from paiju.games.runtime.jit import compiled, implements


@compiled
def losers_points(state: State) -> int:
    return int(state[BANKED + 1 - state[WINNER]])


@compiled
def stake_at(rules: PaoyaoRules, points: int) -> int:
    """The stake, if the losers end with that many points."""
    return 1 if points >= rules.snow_limit else LIGHT_SNOW if points else HEAVY_SNOW


@implements(kernel.payoff, PaoyaoRules)
def payoff(rules: PaoyaoRules, state: State, seat: int) -> int:
    stake = stake_at(rules, losers_points(state))
    return stake if team_of(seat) == state[WINNER] else -stake


@implements(kernel.has_won, PaoyaoRules)
def has_won(rules: PaoyaoRules, state: State, seat: int) -> bool:
    return bool(team_of(seat) == state[WINNER])
