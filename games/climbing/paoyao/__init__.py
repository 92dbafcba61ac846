"""Paoyao (东北刨幺): two partnerships shed two decks, and the last play of a trick takes its points."""

from paiju.games.climbing.core.state import TEAMS
from paiju.games.climbing.options import DEALT_HAND, HAND, HISTORY, SEAT, STANDING, SUMMARY, TURN
from paiju.games.climbing.paoyao.core.constants import HEAVY_SNOW, SEATS
from paiju.games.climbing.paoyao.options import HANDS, LEADER, OPTIONS, SCORE, conflict
from paiju.games.spec import Field, GameSpec, Scoring
from paiju.games.text.messages import _

_FORFEIT = HEAVY_SNOW * SEATS // TEAMS

SPECS = (
    GameSpec(
        name="paoyao",
        title=_("Paoyao (东北刨幺), two partnerships with two decks"),
        game_class="paiju.games.climbing.paoyao.game:Paoyao",
        options=OPTIONS,
        view_fields=(
            HAND,
            SEAT,
            LEADER,
            HISTORY,
            *SUMMARY,
            *STANDING,
            *SCORE,
        ),
        open_fields=(HANDS, TURN, *STANDING, *SCORE),
        notes_fields=(
            DEALT_HAND,
            SEAT,
            Field("leader", _("The seat that led first: by default 0.")),
            HISTORY,
        ),
        deal_fields=("hands", "leader"),
        deal_seat_fields=("leader",),
        match_length_option="match_deals",
        first_side=_("seats 0 and 2"),
        roles=("seats 0 and 2", "seats 1 and 3"),
        scoring=Scoring(forfeit=_FORFEIT, band_scale=10),
        conflict=conflict,
    ),
)
