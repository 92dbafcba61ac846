"""Mahjong: five rule sets on one wall, turn and claim machine."""

from collections.abc import Mapping
from typing import Any

from paiju.games.catalog import Field, GameSpec, Option, Scoring
from paiju.games.mahjong.basics.rule_sets import RULE_SETS, USUAL_GAINS
from paiju.games.mahjong.options import BALANCES, MOST_BALANCE, NO_WILD, RANDOM_DEALER, WIND_NAMES, WIND_WORDS
from paiju.games.mahjong.text import fields

_TILES = tuple(f"{rank}{suit}" for suit in "mpsz" for rank in range(1, 8 if suit == "z" else 10))
_WINDS = dict(zip((*WIND_WORDS, *"东南西北"), 2 * WIND_NAMES, strict=True))
_FORFEIT, _MATCH_FORFEIT = 6, 48
"""In usual gains. They divide among one, two or three seats."""
_BANDED_WIN = 4
"""What a usual gain counts for in the Swiss bands."""
_STAKE = Option("stake", 1, "What one unit of a payment is worth.", limits=(1, 1000))
_HANDS = Option("hands", 16, "The length of a match.", limits=(1, 200))


def _dealer(seats: str = "0123") -> Option:
    return Option("dealer", "0", "The dealer of a lone hand.", (*seats, RANDOM_DEALER))


def _minimum(default: int, what: str, most: int) -> Option:
    return Option("minimum", default, f"The least {what} of a legal win.", limits=(0, most))


def _cap(default: int = 0) -> Option:
    return Option(
        "cap", default, "The most that a loser's share can be, in stakes; 0 for none.", limits=(0, 10**6)
    )


def _three_seats(options: Mapping[str, Any]) -> str | None:
    if options["three_player"] and options["dealer"] == "3":
        return "three players have the seats 0 to 2. Choose one of those as dealer."
    if options["settlement"] == "simple" and options["minimum"]:
        return (
            "the simple settlement has no multiplier to set a minimum for. Leave out one of the two options."
        )
    return None


def _spec(
    rule_set: str, title: str, options: tuple[Option, ...], own: tuple[Field, ...], **more: Any
) -> GameSpec:
    """`own` has its fields of a position."""
    has_reserve, usual = rule_set == "two-player", USUAL_GAINS[RULE_SETS.index(rule_set)]
    return GameSpec(
        name=f"mahjong-{rule_set}",
        title=title,
        game_class="paiju.games.mahjong.game:Mahjong",
        options=options,
        view_fields=fields.VIEW + own + (fields.EXCHANGED,) * has_reserve,
        open_fields=fields.OPEN + own + (fields.LAST_CHANCE,) * has_reserve,
        score_fields=fields.SCORE[rule_set],
        deal_fields=("hands", "wall"),
        first_side="the dealer",
        roles=("dealer",),
        objective="score",
        scoring=Scoring(_FORFEIT * usual, _BANDED_WIN / usual, _MATCH_FORFEIT * usual),
        **more,
    )


SPECS = (
    _spec(
        "wuhan",
        "Wuhan mahjong (武汉赖子麻将), with wild tiles",
        (
            _dealer(),
            _HANDS,
            _STAKE,
            _minimum(32, "share", 4096),
            _cap(),
            Option("previous_wild", NO_WILD, "The wild of the hand before a lone one.", (NO_WILD, *_TILES)),
            Option("bankroll_cap", False, "A winner collects at most their balance."),
            *(
                Option(name, 1000, f"The balance of seat {seat}, in stakes.", limits=(0, MOST_BALANCE))
                for seat, name in enumerate(BALANCES)
            ),
        ),
        fields.WUHAN,
    ),
    _spec(
        "qiqihar",
        "Qiqihar mahjong (齐齐哈尔麻将), with declared ready and the treasure tile",
        (
            _dealer(),
            _HANDS,
            _STAKE,
            _cap(),
            Option("tiles", "112", "Of the honours, Red or all.", ("112", "136")),
        ),
        fields.QIQIHAR,
    ),
    _spec(
        "northeast",
        "Northeast mahjong (东北麻将), for four players or three",
        (
            _dealer(),
            _HANDS,
            _STAKE,
            _minimum(0, "multiplier", 256),
            _cap(),
            Option("settlement", "table", "By the table of hands, or in chips.", ("table", "simple")),
            Option("three_player", False, "Three seats, and no honours."),
        ),
        (),
        conflict=_three_seats,
        presets={"three-player": {"three_player": True}},
    ),
    _spec(
        "mcr",
        "Mahjong Competition Rules (国标麻将), with all 81 fans",
        (
            _dealer(),
            _STAKE,
            _minimum(8, "fan, without flowers,", 88),
            _cap(),
            Option("round_wind", "E", "The round of a lone hand.", WIND_NAMES, _WINDS),
            Option("reverse", False, "Seats play in falling order, as after the change of places."),
            Option("extras", False, "Count the non-standard fans too."),
        ),
        fields.MCR,
    ),
    _spec(
        "two-player",
        "Two-player mahjong (二人麻将)",
        (
            _dealer("01"),
            _HANDS,
            _STAKE,
            _minimum(0, "fan", 13),
            _cap(13),
            Option("lucky_swaps", False, "A draw may bring a swap, or the offer of a pung."),
            Option("lucky_percent", 5, "The chance of each of those.", limits=(0, 100)),
        ),
        fields.TWO_PLAYER,
    ),
)
