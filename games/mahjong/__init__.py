"""Mahjong: five rule sets on one wall, turn and claim machine. Nothing here imports numba."""

from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rule_sets import RULE_SETS, RuleSet
from paiju.games.mahjong.options import CONFLICTS, DUPLICATE, OPTIONS, PRESETS
from paiju.games.mahjong.text import fields
from paiju.games.spec import GameSpec, Scoring
from paiju.games.text.messages import _

_TITLES = {
    "wuhan": _("Wuhan mahjong (武汉赖子麻将), with wild tiles"),
    "qiqihar": _("Qiqihar mahjong (齐齐哈尔麻将), with declared ready and the treasure tile"),
    "northeast": _("Northeast mahjong (东北麻将), for four players or three"),
    "mcr": _("Mahjong Competition Rules (国标麻将), with all 81 fans"),
    "two-player": _("Two-player mahjong (二人麻将)"),
}
_FORFEIT, _MATCH_FORFEIT = 6, 48
"""What a forfeit costs, in usual gains. Both divide evenly among one, two or three other seats."""
_BANDED_WIN = 4
"""What a usual gain counts for in the Swiss bands."""


def _spec(name: str, row: RuleSet) -> GameSpec:
    usual = row.usual_gain
    has_own_walls = any(option.name == DUPLICATE for option in OPTIONS[row.number])
    present = row.features | features.OWN_WALLS * has_own_walls
    return GameSpec(
        name=f"mahjong-{name}",
        title=_TITLES[name],
        game_class="paiju.games.mahjong.game:Mahjong",
        options=OPTIONS[row.number],
        conflict=CONFLICTS.get(row.number),
        presets=PRESETS.get(row.number, {}),
        view_fields=fields.view_fields(present),
        open_fields=fields.open_fields(present),
        score_fields=fields.SCORE[row.number],
        deal_fields=("hands", "wall", "tail", *(["walls"] if has_own_walls else [])),
        notes_fields=fields.notes_fields(row.features),
        first_side=_("the dealer"),
        roles=("dealer",),
        objective="score",
        incidents=("self_draw", "deal_in", "claim"),
        has_wall=True,
        match_length_option=None if row.features & features.WIND_ROUNDS else "hands",
        scoring=Scoring(_FORFEIT * usual, _BANDED_WIN / usual, _MATCH_FORFEIT * usual, _BANDED_WIN / usual),
    )


SPECS = tuple(_spec(name, row) for name, row in RULE_SETS.items())
