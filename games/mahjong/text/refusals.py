"""Why a move or a win is not legal, in words."""

from collections.abc import Sequence

from paiju.games.kernel import Move, State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rule_sets import NORTHEAST, WUHAN
from paiju.games.mahjong.basics.rules import Rules, uses
from paiju.games.mahjong.core.claims import allows_kongs
from paiju.games.mahjong.core.moves import WIN_MOVE
from paiju.games.mahjong.core.state import (
    ACTING,
    AFTER_CLAIM,
    CLAIMING,
    FROM_SEA,
    PHASE,
    SOURCE,
    TILE,
    TURN,
    hand_of,
    is_declared,
)
from paiju.games.mahjong.core.winning import current_win
from paiju.games.mahjong.scoring import win
from paiju.games.mahjong.scoring.dispatch import score_win
from paiju.games.mahjong.scoring.win import FAULTS, LEGAL, Bill
from paiju.games.mahjong.text.tiles import listed, say_tile
from paiju.games.text.messages import _, term

_REASONS = {
    win.PI_IN_HAND: _("nobody can win while holding a pi (赖子皮)."),
    win.NOT_OPENED: _("only an opened player (开口) can win."),
    win.NO_SHAPE: _("the tiles make no winning shape."),
    win.TOO_MANY_WILDS: _("a plain win may hold only one wild."),
    win.NOT_DECLARED: _("only a player who has declared ready (报听) can win."),
}
_OWN_REASONS = {
    (WUHAN, win.NO_SHAPE): _("the tiles make no big pattern, and no four sets with a pair of 2, 5 or 8."),
}
_MUST_WIN = "must_win", _("you have drawn the treasure, and must win with it.")


def why_illegal(rules: Rules, bill: Bill) -> str:
    if bill.fault == win.BELOW_MINIMUM:
        return _why_too_little(rules, bill.worth)
    return _OWN_REASONS.get((rules.rule_set, bill.fault), _REASONS[bill.fault])


def _why_too_little(rules: Rules, worth: int) -> str:
    least = rules.minimum
    if rules.rule_set == WUHAN:
        return _("the smallest share is {share}, and a win needs {least}.", share=worth, least=least)
    if rules.rule_set == NORTHEAST:
        return _("the multiplier is {multiplier}, and a win needs {least}.", multiplier=worth, least=least)
    return _("the hand has {fan} fan without flowers, and a win needs {least}.", fan=worth, least=least)


def why_refused(
    rules: Rules, view: State, legal: Sequence[Move], word: str, kinds: list[int]
) -> tuple[str, str]:
    seat, phase = int(view[TURN]), view[PHASE]
    if word == "win" and phase in (ACTING, CLAIMING) and WIN_MOVE not in legal:
        return _why_no_win(rules, view, seat)
    if phase == CLAIMING and word in ("chow", "pung", "kong"):
        return "illegal_claim", _(
            "you cannot make that {claim} of {tile}.", claim=term(word), tile=say_tile(view[TILE])
        )
    if phase == ACTING and view[SOURCE] != FROM_SEA and word in ("discard", "ready", "kong"):
        return _why_not_in_turn(rules, view, word, kinds) if legal != [WIN_MOVE] else _MUST_WIN
    return "wrong_phase", _("this is not the time for that {action}.", action=term(word))


def _why_no_win(rules: Rules, view: State, seat: int) -> tuple[str, str]:
    if view[SOURCE] == AFTER_CLAIM:
        return "wrong_phase", _("after a claim you must discard.")
    bill = score_win(rules, current_win(rules, view, seat))
    if bill.fault == LEGAL:
        return "illegal_claim", _("nobody can win on a discarded wild.")
    return str(FAULTS[bill.fault]), why_illegal(rules, bill)


def _why_not_in_turn(rules: Rules, view: State, word: str, kinds: list[int]) -> tuple[str, str]:
    seat = int(view[TURN])
    if missing := [kind for kind in kinds if kind not in listed(hand_of(view, seat))]:
        return "not_in_hand", _("you do not hold {tile}.", tile=say_tile(missing[0]))
    if is_declared(view, seat):
        return "hand_frozen", _("you have declared ready, so your hand cannot change.")
    if word == "ready" and not uses(rules, features.DECLARING):
        return "not_ready", _("nobody declares here.")
    if word == "ready":
        return "not_ready", _("that leaves no ready hand.")
    if word == "discard":
        return "wrong_count", _("discard one tile.")
    if not allows_kongs(rules, view):
        return "illegal_kong", _("the wall is too short for a kong.")
    return "illegal_kong", _("a kong takes a draw, and four alike or the fourth of your melded pung.")
