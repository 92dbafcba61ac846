"""Guandan (掼蛋): two partnerships shed two decks, and climb the levels by going out first."""

from paiju.games.guandan.core.constants import MOST_GAIN
from paiju.games.guandan.options import NOTES_FIELDS, OPEN_FIELDS, OPTIONS, PRESETS, VIEW_FIELDS
from paiju.games.spec import GameSpec, Scoring
from paiju.games.text.messages import _

_FORFEIT = 2 * MOST_GAIN

SPECS = (
    GameSpec(
        name="guandan",
        title=_("Guandan (掼蛋), two partnerships with two decks and wild cards"),
        game_class="paiju.games.guandan.game:Guandan",
        options=OPTIONS,
        view_fields=VIEW_FIELDS,
        open_fields=OPEN_FIELDS,
        notes_fields=NOTES_FIELDS,
        deal_fields=("hands", "level", "leader"),
        deal_seat_fields=("leader",),
        objective="score",
        first_side=_("seats 0 and 2"),
        roles=("seats 0 and 2", "seats 1 and 3"),
        # A forfeit costs each seat the most that a deal can; that of a match, ten such deals.
        scoring=Scoring(forfeit=_FORFEIT, band_scale=10, match_forfeit=10 * _FORFEIT),
        presets=PRESETS,
    ),
)
