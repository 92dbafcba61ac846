"""Shengji (Tractor): two partnerships play tricks for points, with two decks."""

from paiju.games.shengji.options import NOTES_FIELDS, OPEN_FIELDS, OPTIONS, PRESETS, VIEW_FIELDS
from paiju.games.spec import GameSpec, Scoring
from paiju.games.text.messages import _

SPECS = (
    GameSpec(
        name="shengji",
        title=_("Shengji (升级, Tractor), four players in two partnerships"),
        game_class="paiju.games.shengji.game:Shengji",
        options=OPTIONS,
        view_fields=VIEW_FIELDS,
        open_fields=OPEN_FIELDS,
        notes_fields=NOTES_FIELDS,
        deal_fields=("hands", "kitty", "level"),
        first_side=_("the banker's side"),
        roles=("defenders", "attackers"),
        # A forfeit costs three levels a seat, as losing every point does; that of a match, ten such deals.
        scoring=Scoring(forfeit=6, band_scale=1, match_forfeit=60, all_points=200),
        points=_("attackers' points"),
        presets=PRESETS,
    ),
)
