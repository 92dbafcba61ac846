"""The games of Dou Dizhu, each as one row."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from paiju.games.catalog import Field, Fixed, GameSpec, Scoring
from paiju.games.climbing.doudizhu.options import OPTIONS, PRESETS, conflict


@dataclass(frozen=True)
class Variant:
    title: str
    seats: int = 3
    decks: int = 1
    jokers: bool = True
    hand_size: int = 17
    bottom_size: int = 3
    """Any cards beyond the hands and the bottom stay face down."""
    draws: bool = False
    """Whether the landlord draws a card from each peasant."""
    has_wilds: bool = False
    shortest_straight: int = 5
    bomb_factor: int = 1
    """About how many times higher than in the classic game its bombs drive the payments."""
    lacks: tuple[str, ...] = ()
    """Types of play."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    fixed: Mapping[str, str] = field(default_factory=dict)
    """The options that it cannot have, each with the reason."""
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


_CALL = {"bidding": "call"}
VARIANTS = {
    "doudizhu": Variant("Dou Dizhu (斗地主), three players", presets=PRESETS),
    "doudizhu-happy": Variant(
        "Happy Dou Dizhu (欢乐), with robbing and doubling", defaults={"bidding": "rob", "doubling": True}
    ),
    "doudizhu-laizi": Variant(
        "Dou Dizhu with wild cards (癞子)", has_wilds=True, bomb_factor=4, defaults={"hard_bomb_factor": "4"}
    ),
    "doudizhu-2p": Variant("Dou Dizhu for two players", seats=2, hand_size=20, defaults=_CALL),
    "doudizhu-4p": Variant(
        "Dou Dizhu for four players, with two decks",
        seats=4,
        decks=2,
        hand_size=25,
        bottom_size=8,
        bomb_factor=32,
        lacks=("triple_single", "plane_singles", "four_singles", "four_pairs"),
        fixed={
            "kickers": "has no single kickers, and its pair kickers always differ",
            "shuttle": "plays four alike only as a bomb",
            "house_types": "has no kickers on a four or on the jokers",
        },
    ),
    "doudizhu-short": Variant(
        "Dou Dizhu for four players, with 52 cards",
        seats=4,
        jokers=False,
        hand_size=12,
        bottom_size=4,
        shortest_straight=4,
        lacks=("triple_pair", "plane_pairs"),
    ),
    "doudizhu-erdayi": Variant(
        "Erdayi (二打一), where the landlord draws from the peasants",
        hand_size=18,
        bottom_size=0,
        draws=True,
        defaults=_CALL,
    ),
}

HAND = Field("hand", "The cards that you hold now.")
DEALT_HAND = Field("hand", "The cards that you were dealt.")
SEAT = Field("seat", "Your seat, from 0, in order of play.")
HISTORY = Field("history", "Every turn since the first lead, passes too.", is_list=True)
SUMMARY = (
    Field("gone", "Instead of the history: all cards played so far."),
    Field("counts", "Instead of the history: how many cards each seat holds, from seat 0.", is_list=True),
)
STANDING = (
    Field("last", "The play to beat. Leave it out for a lead."),
    Field("last_by", "The seat that made the play to beat: by default the seat before."),
)
TURN = Field("turn", "With open hands, the seat to act: by default 0.")

_BIDS = Field("bids", "The bids so far, from seat 0: pass, 1, 2, 3, call or rob.", is_list=True)
_BOTTOM = Field("bottom", "The bottom cards, if you remember them.")
_DRAWN = Field("drawn", "The card that the landlord drew from you; or both, if you drew them.")
_WILD = Field("wild", "The wild rank.")
_CONTRACT = (
    Field("landlord", "The landlord's seat: 0 unless the bids say otherwise."),
    Field("stake", "What the bidding came to: by default 1."),
    Field("doubles", "From the seat after the landlord: double, redouble or pass.", is_list=True),
)
_BOMBS = Field("bombs", "How often bombs have doubled the stake: by default, as the play to beat has.")
_HANDS = Field("hands", "Two hands or more, face up, from seat 0.", is_list=True)

# A forfeit costs what a spring does at the top bid.
_FORFEIT_PER_PEASANT = 6
_BAND_SCALE = 10


def _spec(name: str, variant: Variant) -> GameSpec:
    reasons = {**variant.fixed, **({} if variant.has_wilds else {"hard_bomb_factor": "has no wild cards"})}
    options = [
        replace(option, default=variant.defaults.get(option.name, option.default)) for option in OPTIONS
    ]
    wild = (_WILD,) if variant.has_wilds else ()
    opening = (SEAT, _BIDS, _DRAWN if variant.draws else _BOTTOM, *wild, *_CONTRACT, HISTORY)
    bottom = ("bottom",) if variant.bottom_size else ()
    forfeit = _FORFEIT_PER_PEASANT * (variant.seats - 1) * variant.bomb_factor
    return GameSpec(
        name=name,
        title=variant.title,
        game_class="paiju.games.climbing.doudizhu.game:DouDizhu",
        options=tuple(option for option in options if option.name not in reasons),
        view_fields=(HAND, *opening, *SUMMARY, *STANDING, _BOMBS),
        open_fields=(_HANDS, TURN, *wild, *_CONTRACT, *STANDING, _BOMBS),
        notes_fields=(DEALT_HAND, *opening),
        deal_fields=("hands", *bottom, "first_bidder", *(each.name for each in wild)),
        first_side="the landlord",
        roles=("landlord", "peasants"),
        scoring=Scoring(forfeit, _BAND_SCALE / variant.bomb_factor),
        presets=variant.presets,
        fixed=tuple(Fixed(option, reasons[option.name]) for option in options if option.name in reasons),
        conflict=conflict,
    )


SPECS = tuple(_spec(name, variant) for name, variant in VARIANTS.items())
