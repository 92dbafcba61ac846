"""The games of Dou Dizhu, each as one row."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from paiju.games.climbing.doudizhu.options import (
    PRESETS,
)
from paiju.games.text.messages import _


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
    """The types of play that it never has."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    fixed: Mapping[str, str] = field(default_factory=dict)
    """The options that it cannot have, each with the reason."""
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


_CALL = {"bidding": "call"}
VARIANTS = {
    "doudizhu": Variant(_("Dou Dizhu (斗地主), three players"), presets=PRESETS),
    "doudizhu-happy": Variant(
        _("Happy Dou Dizhu (欢乐), with robbing and doubling"), defaults={"bidding": "rob", "doubling": True}
    ),
    "doudizhu-laizi": Variant(
        _("Dou Dizhu with wild cards (癞子)"),
        has_wilds=True,
        bomb_factor=4,
        defaults={"hard_bomb_factor": "4"},
    ),
    "doudizhu-2p": Variant(_("Dou Dizhu for two players"), seats=2, hand_size=20, defaults=_CALL),
    "doudizhu-4p": Variant(
        _("Dou Dizhu for four players, with two decks"),
        seats=4,
        decks=2,
        hand_size=25,
        bottom_size=8,
        bomb_factor=32,
        lacks=("triple_single", "plane_singles", "four_singles", "four_pairs"),
        fixed={
            "kickers": _("has no single kickers, and its pair kickers always differ"),
            "shuttle": _("plays four alike only as a bomb"),
            "house_types": _("has no kickers on a four or on the jokers"),
        },
    ),
    "doudizhu-short": Variant(
        _("Dou Dizhu for four players, with 52 cards"),
        seats=4,
        jokers=False,
        hand_size=12,
        bottom_size=4,
        shortest_straight=4,
        lacks=("triple_pair", "plane_pairs"),
    ),
    "doudizhu-erdayi": Variant(
        _("Erdayi (二打一), where the landlord draws from the peasants"),
        hand_size=18,
        bottom_size=0,
        draws=True,
        defaults=_CALL,
    ),
}
