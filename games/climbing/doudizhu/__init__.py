"""Dou Dizhu (斗地主) and its variants: a landlord sheds cards against the peasants."""

from dataclasses import replace

from paiju.games.climbing.doudizhu.options import (
    BIDS,
    BOMBS,
    BOTTOM,
    CONTRACT,
    DRAWN,
    FIRST_BIDDER,
    HANDS,
    OPTIONS,
    WILD,
    conflict,
)
from paiju.games.climbing.doudizhu.variants import VARIANTS, Variant
from paiju.games.climbing.options import DEALT_HAND, HAND, HISTORY, SEAT, STANDING, SUMMARY, TURN
from paiju.games.spec import Fixed, GameSpec, Scoring
from paiju.games.text.messages import _

# A forfeit costs what a spring does at the top bid.
_FORFEIT_PER_PEASANT = 6
_BAND_SCALE = 10


def _spec(name: str, variant: Variant) -> GameSpec:
    reasons = {**variant.fixed, **({} if variant.has_wilds else {"hard_bomb_factor": _("has no wild cards")})}
    options = [
        replace(option, default=variant.defaults.get(option.name, option.default)) for option in OPTIONS
    ]
    wild = (WILD,) if variant.has_wilds else ()
    opening = (SEAT, BIDS, FIRST_BIDDER, DRAWN if variant.draws else BOTTOM, *wild, *CONTRACT, HISTORY)
    bottom = ("bottom",) if variant.bottom_size else ()
    forfeit = _FORFEIT_PER_PEASANT * (variant.seats - 1) * variant.bomb_factor
    return GameSpec(
        name=name,
        title=variant.title,
        game_class="paiju.games.climbing.doudizhu.game:DouDizhu",
        options=tuple(option for option in options if option.name not in reasons),
        view_fields=(HAND, *opening, *SUMMARY, *STANDING, BOMBS),
        open_fields=(HANDS, TURN, *wild, *CONTRACT, *STANDING, BOMBS),
        notes_fields=(DEALT_HAND, *opening),
        deal_fields=("hands", *bottom, "first_bidder", *(each.name for each in wild)),
        deal_seat_fields=("first_bidder",),
        first_side=_("the landlord"),
        roles=("landlord", "peasants"),
        scoring=Scoring(forfeit, _BAND_SCALE / variant.bomb_factor),
        sides_option="bidding=none",
        presets=variant.presets,
        fixed=tuple(Fixed(option, reasons[option.name]) for option in options if option.name in reasons),
        conflict=conflict,
    )


SPECS = tuple(_spec(name, variant) for name, variant in VARIANTS.items())
