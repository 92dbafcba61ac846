"""The rule options of each rule set. Nothing here imports numba."""

from collections.abc import Mapping
from typing import Any

from paiju.games.mahjong.basics.rule_sets import MCR, NORTHEAST, QIQIHAR, TWO_PLAYER, WUHAN
from paiju.games.spec import Option
from paiju.games.text.messages import _

RANDOM_DEALER, NO_WILD = "random", "none"
BALANCES = tuple(f"balance_{seat}" for seat in range(4))
MOST_BALANCE = 10**9
DUPLICATE = "duplicate"
WIND_NAMES, WIND_WORDS = ("E", "S", "W", "N"), ("east", "south", "west", "north")

_TILES = tuple(f"{rank}{suit}" for suit in "mpsz" for rank in range(1, 8 if suit == "z" else 10))
_WINDS = dict(zip((*WIND_WORDS, *"东南西北"), 2 * WIND_NAMES, strict=True))
_STAKE = Option("stake", 1, _("What one unit of a payment is worth."), limits=(1, 1000))
_HANDS = Option("hands", 16, _("The length of a match."), limits=(1, 200))


def _dealer(seats: str = "0123") -> Option:
    return Option("dealer", "0", _("The dealer of a lone hand."), (*seats, RANDOM_DEALER))


def _minimum(default: int, most: int, help: str) -> Option:
    return Option("minimum", default, help, limits=(0, most))


def _cap(default: int = 0) -> Option:
    return Option(
        "cap", default, _("The most that a loser's share can be, in stakes; 0 for none."), limits=(0, 10**6)
    )


def _northeast_conflict(options: Mapping[str, Any]) -> str | None:
    if options["three_player"] and options["dealer"] == "3":
        return _("three players have the seats 0 to 2. Choose one of those as dealer.")
    if options["settlement"] == "simple" and options["minimum"]:
        return _(
            "the simple settlement has no multiplier to set a minimum for. Leave out one of the two options."
        )
    return None


OPTIONS = {
    WUHAN: (
        _dealer(),
        _HANDS,
        _STAKE,
        _minimum(32, 4096, _("The least share of a legal win.")),
        _cap(),
        Option("previous_wild", NO_WILD, _("The wild of the hand before a lone one."), (NO_WILD, *_TILES)),
        Option("red_kong", False, _("Red is always a kong tile, as a pi is, and never wild (红中赖子杠).")),
        Option("bankroll_cap", False, _("A winner collects at most their balance.")),
        *(
            Option(
                name, 1000, _("The balance of seat {seat}, in stakes.", seat=seat), limits=(0, MOST_BALANCE)
            )
            for seat, name in enumerate(BALANCES)
        ),
    ),
    QIQIHAR: (
        _dealer(),
        _HANDS,
        _STAKE,
        _cap(),
        Option("tiles", "112", _("Of the honours, Red or all."), ("112", "136")),
    ),
    NORTHEAST: (
        _dealer(),
        _HANDS,
        _STAKE,
        _minimum(0, 256, _("The least multiplier of a legal win.")),
        _cap(),
        Option("settlement", "table", _("By the table of hands, or in chips."), ("table", "simple")),
        Option("three_player", False, _("Three seats, and no honours.")),
    ),
    MCR: (
        _dealer(),
        _STAKE,
        _minimum(8, 88, _("The least fan, without flowers, of a legal win.")),
        _cap(),
        Option("round_wind", "E", _("The round of a lone hand."), WIND_NAMES, _WINDS),
        Option("reverse", False, _("Seats play in falling order, as after the change of places.")),
        Option("extras", False, _("Count the non-standard fans too.")),
        Option(DUPLICATE, False, _("Each seat has a wall of its own, and there are no flowers.")),
    ),
    TWO_PLAYER: (
        _dealer("01"),
        _HANDS,
        _STAKE,
        _minimum(0, 13, _("The least fan of a legal win.")),
        _cap(13),
        Option("lucky_swaps", False, _("A draw may bring a swap, or the offer of a pung.")),
        Option("lucky_percent", 5, _("The chance of each of those."), limits=(0, 100)),
    ),
}
CONFLICTS = {NORTHEAST: _northeast_conflict}
"""Each says why some values cannot go together, or returns None."""
PRESETS = {NORTHEAST: {"three-player": {"three_player": True}}, MCR: {"botzone": {DUPLICATE: True}}}
