"""The rule options of Paoyao, and the position fields that only it has."""

from collections.abc import Mapping
from typing import Any

from paiju.games.climbing.paoyao.core.constants import ALL_POINTS, RANDOM_SEAT
from paiju.games.spec import Field, Option
from paiju.games.text.messages import _

_USUAL_SNOW_LIMIT = 30
_POINTS = (1, ALL_POINTS)

OPTIONS = (
    Option(
        "threes",
        "high",
        _("The 3 is the highest rank below the jokers, the lowest, or out."),
        ("high", "low", "removed"),
    ),
    Option("threes_in_runs", False, _("A low 3 may start a run.")),
    Option("longer_yao", True, _("Among yaos of five or more 4s, more 4s win.")),
    Option(
        "first_lead", RANDOM_SEAT, _("The first leader of a lone deal or a match."), (RANDOM_SEAT, *"0123")
    ),
    Option("lead_after_out", "partner", _("Who leads when a trick's winner is out."), ("partner", "next")),
    Option("first_out_target", 90, _("The points that win for the team that is out first."), limits=_POINTS),
    Option("points_target", 140, _("The points that win for either team."), limits=_POINTS),
    Option("snow", True, _("Losers with few points pay double, and with none four times.")),
    Option("snow_limit", _USUAL_SNOW_LIMIT, _("The points that save the losers from snow."), limits=_POINTS),
    Option("match_deals", 10, _("The deals of a match."), limits=(1, 100)),
    Option("later_leads", "first_out", _("Who leads in a match's later deals."), ("first_out", RANDOM_SEAT)),
)


def conflict(options: Mapping[str, Any]) -> str | None:
    if options["threes_in_runs"] and options["threes"] != "low":
        return _("only a low 3 can be in a run. Set threes=low, or leave out threes_in_runs.")
    if not options["snow"] and options["snow_limit"] != _USUAL_SNOW_LIMIT:
        return _("snow_limit sets a limit for snow, and snow is off. Leave out one of them.")
    if options["first_out_target"] > options["points_target"]:
        return _(
            "first_out_target={first_out_target} could never count, as "
            "points_target={points_target} wins sooner. Set it to at most {points_target}.",
            first_out_target=options["first_out_target"],
            points_target=options["points_target"],
        )
    return None


LEADER = Field("leader", _("The seat that led first: by default 0, or the one that makes it your turn."))
SCORE = (
    Field("points", _("The points banked by seats 0 and 2, and by seats 1 and 3."), is_list=True),
    Field("trick", _("The points in this trick so far.")),
    Field("first_out", _("The seat that went out first, if two are out.")),
)
HANDS = Field("hands", _("Four hands face up, from seat 0, with - for a seat that is out."), is_list=True)
