"""The kitty's bonus, and what the attackers' points are worth."""

from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core.rules import BY_COUNT, DOUBLING, TWICE_UNIT, Rules

WINNING_POINTS = 80
BRACKET = 40
_SHUT_OUT_GAIN = 3


@compiled
def kitty_multiplier(rules: Rules, longest_unit: int, cards_led: int) -> int:
    """For a last trick with this many cards led, and this many pairs in its longest unit."""
    if rules.kitty_multiplier == TWICE_UNIT:
        return 2 * max(2 * longest_unit, 1)
    if rules.kitty_multiplier == DOUBLING:
        return 2 << longest_unit
    return cards_led if rules.kitty_multiplier == BY_COUNT else min(cards_led, 2)


@compiled
def levels_gained(rules: Rules, points: int) -> int:
    """By the side that wins with these points."""
    if points >= WINNING_POINTS:
        gain = (points - WINNING_POINTS) // BRACKET
    else:
        gain = _SHUT_OUT_GAIN if points <= 0 else WINNING_POINTS // BRACKET - points // BRACKET
    return min(gain, rules.max_gain)


@compiled
def attackers_value(rules: Rules, points: int) -> int:
    """Taking over the bank counts as one level."""
    return 1 + levels_gained(rules, points) if points >= WINNING_POINTS else -levels_gained(rules, points)
