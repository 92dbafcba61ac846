"""The rule options of Guandan, and the fields of its positions."""

from paiju.games.climbing.options import DEALT_HAND, HAND, HISTORY, SEAT, STANDING, SUMMARY, TURN
from paiju.games.guandan.core.constants import NONE, ORDERS, RANDOM
from paiju.games.spec import Field, Option
from paiju.games.text.messages import _
from paiju.games.two_decks.constants import LEVELS

_TEN = {"10": "T"}

OPTIONS = (
    Option(
        "level", "2", _("The level of a lone deal, or that at which a match starts."), (*LEVELS, RANDOM), _TEN
    ),
    Option(
        "tribute",
        NONE,
        _("For the tribute of a lone or first deal, the order in which the seats went out before."),
        (NONE, RANDOM, *ORDERS),
    ),
    Option("first_lead", RANDOM, _("The first leader of a deal without tribute."), (RANDOM, *"0123")),
    Option(
        "return_max", "T", _("The highest rank that may be returned for a tribute."), ("T", "9", "any"), _TEN
    ),
    Option(
        "equal_tribute",
        "seat",
        _("Of two equal tributes, the first seat gets that of the seat after it, or one drawn by lot."),
        ("seat", RANDOM),
    ),
    Option("tribute_lead", "payer", _("Who leads after a single tribute."), ("payer", "partner")),
    Option("joker_pair_kicker", True, _("A pair of jokers may be the pair of a full house.")),
    Option(
        "flush_as_straight", False, _("A straight flush without a wild card may be played as a straight.")
    ),
    Option("low_wilds", False, _("Wild cards on their own may be played as a lower single or pair.")),
    Option(
        "ace_failures", NONE, _("After this many failures at A, a team goes back to 2."), (NONE, "3", "4")
    ),
    Option(
        "failure_at_ace",
        "any",
        _("Which deals at a team's own A fail: any that does not win, or only first and last."),
        ("any", "first_and_last"),
    ),
)

PRESETS: dict[str, dict[str, object]] = {
    "national": {},
    "openguandan": {"ace_failures": "4", "failure_at_ace": "first_and_last"},
    "botzone": {"first_lead": "0", "return_max": "9", "tribute_lead": "partner", "low_wilds": True},
}

_LEVEL = Field("level", _("The level of the deal: by default that of the rules."))
_LEADER = Field("leader", _("The seat that led first: by default 0, or the one that makes it your turn."))
_FIRST_OUT = Field("first_out", _("The seat that went out first, if two are out."))
_TRIBUTE = (
    Field("tribute", _("If tribute is due, the order in which the seats went out in the deal before.")),
    Field("paid", _("The cards that were paid as tribute, each after its payer, as in 3:AS."), is_list=True),
    Field("returned", _("The cards that were returned, each after its giver, as in 0:4D."), is_list=True),
    Field("resisted", _("If the tribute was resisted, the seats that showed the big jokers."), is_list=True),
)

VIEW_FIELDS = (HAND, SEAT, _LEVEL, _LEADER, *_TRIBUTE, HISTORY, *SUMMARY, *STANDING, _FIRST_OUT)
OPEN_FIELDS = (
    Field("hands", _("Four hands face up, from seat 0, with - for a seat that is out."), is_list=True),
    TURN,
    _LEVEL,
    *STANDING,
    _FIRST_OUT,
)
NOTES_FIELDS = (
    DEALT_HAND,
    SEAT,
    _LEVEL,
    Field("leader", _("The seat that led first: by default 0.")),
    *_TRIBUTE,
    HISTORY,
)
