"""The solver's values for Guandan.

Side 0 is seats 0 and 2. A win of g levels has the value g, and a loss of as many 1 - g.
"""

from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.core.state import PHASE, PLAYING
from paiju.games.guandan.core.referee import gain_range
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.state import live_cards
from paiju.games.kernel import State
from paiju.games.runtime.jit import compiled, implements
from paiju.games.two_decks.cards import size
from paiju.solver import hooks
from paiju.solver.hooks import NO, OPEN, WIN, YES


@implements(hooks.cards_to_solve, GuandanRules)
def cards_to_solve(rules: GuandanRules, state: State) -> int:
    return size(live_cards(state)) if state[PHASE] == PLAYING else 0


@compiled
def _value_of(gain: int) -> int:
    return gain if gain > 0 else WIN + gain


@implements(hooks.value_range, GuandanRules)
def value_range(rules: GuandanRules, state: State) -> tuple[int, int]:
    least, most = gain_range(state, 0)
    return _value_of(least), _value_of(most)


@implements(hooks.still_needed, GuandanRules)
def still_needed(rules: GuandanRules, state: State, target: int) -> int:
    return target


@implements(hooks.quick_answer, GuandanRules)
def quick_answer(rules: GuandanRules, state: State, needed: int) -> int:
    low, high = value_range(rules, state)
    return YES if low >= needed else NO if high < needed else OPEN


@implements(hooks.payoff_of_value, GuandanRules)
def payoff_of_value(rules: GuandanRules, state: State, value: int, seat: int) -> int:
    gain = value if value >= WIN else value - WIN
    return gain if team_of(seat) == 0 else -gain
