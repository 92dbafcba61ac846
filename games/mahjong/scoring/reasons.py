"""Why a win is not legal, in words."""

from paiju.games.mahjong.rules import NORTHEAST, WUHAN, Rules
from paiju.games.mahjong.scoring import win
from paiju.games.mahjong.scoring.win import Bill

_REASONS = {
    win.PI_IN_HAND: "nobody can win while holding a pi (赖子皮).",
    win.NOT_OPENED: "only an opened player (开口) can win.",
    win.NO_SHAPE: "the tiles make no winning shape.",
    win.TOO_MANY_WILDS: "a plain win may hold only one wild.",
    win.NOT_DECLARED: "only a player who has declared ready (报听) can win.",
}
_MEASURES = {WUHAN: "the smallest share is {}", NORTHEAST: "the multiplier is {}"}


def why_illegal(rules: Rules, bill: Bill) -> str:
    if bill.fault == win.BELOW_MINIMUM:
        measure = _MEASURES.get(rules.rule_set, "the hand has {} fan without flowers")
        return f"{measure.format(bill.worth)}, and a win needs {rules.minimum}."
    if bill.fault == win.NO_SHAPE and rules.rule_set == WUHAN:
        return "the tiles make no big pattern, and no four sets with a pair of 2, 5 or 8."
    return _REASONS[bill.fault]
