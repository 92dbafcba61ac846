"""The kitty's multiplier, what the attackers' points are worth, and how the levels move."""

from collections.abc import Collection, Sequence
from typing import Any

from paiju.games.runtime.jit import compiled
from paiju.games.shengji.core.rules import (
    BY_COUNT,
    DOUBLING,
    TEAMS,
    TWICE_UNIT,
    Rules,
    partner_of,
    seat_after,
)
from paiju.games.two_decks.constants import LEVELS

WINNING_POINTS = 80
BRACKET = 40
_SHUT_OUT_GAIN = 3


@compiled
def kitty_multiplier(rules: Rules, longest_unit: int, cards_led: int) -> int:
    """The multiplier for a last trick with this many cards led, and this many pairs in its longest unit."""
    if rules.kitty_multiplier == TWICE_UNIT:
        return 2 * max(2 * longest_unit, 1)
    if rules.kitty_multiplier == DOUBLING:
        return 2 << longest_unit
    return cards_led if rules.kitty_multiplier == BY_COUNT else min(cards_led, 2)


@compiled
def levels_gained(rules: Rules, points: int) -> int:
    """The levels that the winning side gains, if the attackers end with these points."""
    if points >= WINNING_POINTS:
        gain = (points - WINNING_POINTS) // BRACKET
    else:
        gain = _SHUT_OUT_GAIN if points <= 0 else WINNING_POINTS // BRACKET - points // BRACKET
    return min(gain, rules.max_gain)


@compiled
def attackers_value(rules: Rules, points: int) -> int:
    """The attackers' payoff in levels. Taking over the bank counts as one."""
    return 1 + levels_gained(rules, points) if points >= WINNING_POINTS else -levels_gained(rules, points)


def settle_levels(
    rules: Rules, must_play: Collection[str], levels: Sequence[str], banker: int, points: int
) -> dict[str, Any]:
    """How a deal moves the teams' levels and the bank."""
    defended = points < WINNING_POINTS
    next_banker = partner_of(banker) if defended else seat_after(banker, 1)
    team, after = next_banker % TEAMS, list(levels)
    if defended and after[team] == LEVELS[-1]:
        return {"levels": after, "next_banker": None, "match_winner": team}
    for step in range(levels_gained(rules, points)):
        if after[team] in must_play and not (defended and step == 0):
            break
        after[team] = LEVELS[LEVELS.index(after[team]) + 1]
    return {"levels": after, "next_banker": next_banker, "match_winner": None}
