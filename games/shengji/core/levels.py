"""How a deal moves the teams' levels and the bank."""

from collections.abc import Collection, Sequence
from typing import Any

from paiju.games.shengji import LEVELS
from paiju.games.shengji.core.rules import TEAMS, Rules, partner_of, seat_after
from paiju.games.shengji.core.scoring import WINNING_POINTS, levels_gained


def settle(
    rules: Rules, must_play: Collection[str], levels: Sequence[str], banker: int, points: int
) -> dict[str, Any]:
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
