"""The rule options of Dou Dizhu, and the position fields that only it has."""

from collections.abc import Mapping
from typing import Any

from paiju.games.climbing.doudizhu.core.constants import ALL_PASS_RULES, BIDDING_RULES, KICKER_RULES
from paiju.games.spec import Field, Option
from paiju.games.text.messages import _

BANNABLE = (
    "triple",
    "triple_single",
    "triple_pair",
    "straight",
    "pair_chain",
    "plane",
    "plane_singles",
    "plane_pairs",
    "four_singles",
    "four_pairs",
)

OPTIONS = (
    Option("bidding", "points", _("Bid 1 to 3; call; call and rob; or seat 0 is landlord."), BIDDING_RULES),
    Option(
        "all_pass", "redeal", _("When all pass: deal again, or the first bidder is landlord."), ALL_PASS_RULES
    ),
    Option("doubling", False, _("Each peasant may double, and the landlord may then redouble.")),
    Option("kickers", "strict", _("Which cards may go with triples, planes and fours."), KICKER_RULES),
    Option("ban", (), _("Types of play that are not allowed."), BANNABLE),
    Option("shuttle", False, _("Allow chains of fours, bare or with two singles or two pairs for each.")),
    Option("house_types", False, _("Allow a four with one single or pair, and the rocket with kickers.")),
    Option("spring", True, _("Double the payment when one side is shut out.")),
    Option("hard_bomb_factor", "2", _("What a hard bomb, four wilds and the rocket pay."), ("2", "4", "8")),
)

_BOTZONE = {"kickers": "distinct", "shuttle": True}
PRESETS = {
    "rlcard": {"bidding": "none", "spring": False},
    "douzero": {"bidding": "none", "spring": False, "kickers": "loose"},
    "botzone": {**_BOTZONE, "bidding": "none", "spring": False},
    "botzone2": {**_BOTZONE, "all_pass": "first"},
}


def conflict(options: Mapping[str, Any]) -> str | None:
    if options["bidding"] == "none" and options["all_pass"] == "first":
        return _(
            "all_pass=first needs a round of bids, and bidding=none has none. Set all_pass=redeal, or bid."
        )
    return None


BIDS = Field("bids", _("The bids so far, from the first bidder: pass, 1, 2, 3, call or rob."), is_list=True)
FIRST_BIDDER = Field("first_bidder", _("The seat that bids first: by default 0."))
BOTTOM = Field("bottom", _("The bottom cards, if you remember them."))
DRAWN = Field("drawn", _("The card that the landlord drew from you; or both, if you drew them."))
WILD = Field("wild", _("The wild rank."))
CONTRACT = (
    Field("landlord", _("The landlord's seat: 0 unless the bids say otherwise.")),
    Field("stake", _("What the bidding came to: by default 1.")),
    Field("doubles", _("From the seat after the landlord: double, redouble or pass."), is_list=True),
)
BOMBS = Field("bombs", _("How often bombs have doubled the stake: by default, as the play to beat has."))
HANDS = Field("hands", _("Two hands or more, face up, from seat 0."), is_list=True)
