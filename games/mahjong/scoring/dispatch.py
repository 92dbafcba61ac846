"""Sends a win to the scoring module of its rule set. Compiled code cannot look a function up in a table."""

from paiju.games.mahjong.basics.rule_sets import MCR, NORTHEAST, QIQIHAR, TWO_PLAYER, WUHAN
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.scoring import mcr, northeast, qiqihar, two_player, wuhan
from paiju.games.mahjong.scoring.parts import Explanation, Part
from paiju.games.mahjong.scoring.win import Bill, Win
from paiju.games.runtime.jit import compiled

_MODULES = {WUHAN: wuhan, QIQIHAR: qiqihar, NORTHEAST: northeast, MCR: mcr, TWO_PLAYER: two_player}
_STANDARD_FANS = {MCR: mcr.FANS}
"""The patterns that `fans/` counts, which have no bit in a bill."""


@compiled
def score_win(rules: Rules, win: Win) -> Bill:
    """The bill for a win, by the legal reading of its tiles that pays most."""
    if rules.rule_set == WUHAN:
        return wuhan.score_win(rules, win)
    if rules.rule_set == QIQIHAR:
        return qiqihar.score_win(rules, win)
    if rules.rule_set == NORTHEAST:
        return northeast.score_win(rules, win)
    return mcr.score_win(rules, win) if rules.rule_set == MCR else two_player.score_win(rules, win)


def patterns_of(rules: Rules) -> list[Part]:
    return [*_MODULES[rules.rule_set].PATTERNS, *_STANDARD_FANS.get(rules.rule_set, ())]


def explain(rules: Rules, win: Win, bill: Bill) -> Explanation:
    """The named parts of a bill that is legal, or only below the minimum."""
    explanation: Explanation = _MODULES[rules.rule_set].explain(rules, win, bill)
    return explanation
