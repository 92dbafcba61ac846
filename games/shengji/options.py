"""The rule options of Shengji, and the fields of its positions."""

from typing import Any

from paiju.games.shengji.core.constants import (
    DECLARE_TIMINGS,
    DECLARER_BANKS,
    KITTY_MULTIPLIERS,
    NO_CAP,
    NO_DECLARE_RULES,
    OVERRIDERS,
    RUFF_CHECKS,
    THROW_CHECKS,
    THROW_PENALTIES,
    TRACTOR_FOLLOWS,
)
from paiju.games.spec import Field, Option
from paiju.games.text.messages import _
from paiju.games.two_decks.constants import LEVELS

_TEN = {"10": "T"}
_SIMPLE = {
    "declare_timing": "after_deal",
    "override": "partner",
    "throw_check": "lowest_card",
    "ruff_check": "pair_only",
    "kitty_multiplier": "by_count",
}
_BOTZONE = {
    "banker": DECLARER_BANKS,
    "declare_timing": "own_card",
    "override": "once",
    "self_override": True,
    "no_declare": "kitty_flip",
    "level_tractors": False,
    "throw_penalty": "per_card",
}
PRESETS: dict[str, dict[str, Any]] = {"simple": _SIMPLE, "botzone": _BOTZONE}

OPTIONS = (
    Option("level", "2", _("The level rank of a lone deal."), LEVELS, _TEN),
    Option(
        "banker", "0", _("The banker of a lone deal: a seat, or who declares."), (*"0123", DECLARER_BANKS)
    ),
    Option(
        "declare_timing",
        "during_deal",
        _("Declare until all have passed, once at the end, or only on a card just dealt."),
        DECLARE_TIMINGS,
    ),
    Option("override", "anyone", _("Who may override the standing declarer."), OVERRIDERS),
    Option("self_override", False, _("The standing declarer may switch to a stronger declaration.")),
    Option("no_declare", "no_trump", _("What sets trump if nobody declares."), NO_DECLARE_RULES),
    Option("tractor_follow", "exact", _("Whether shorter tractors are owed too."), TRACTOR_FOLLOWS),
    Option("level_tractors", True, _("Pairs of level cards may be part of a tractor.")),
    Option("throw_check", "by_unit", _("What makes a throw fail."), THROW_CHECKS),
    Option("throw_penalty", "none", _("10 points for a failed throw, or each card of it."), THROW_PENALTIES),
    Option("trump_pair_beats_any_two", True, _("A ruff may cut its pairs and tractors to match the lead.")),
    Option("ruff_check", "shape", _("A ruff must match any lead's shape, or only a lone pair."), RUFF_CHECKS),
    Option("kitty_multiplier", "twice_unit", _("What the last lead does to the kitty."), KITTY_MULTIPLIERS),
    Option("must_play", ("A",), _("Levels that a team cannot skip. A is always one."), LEVELS, _TEN),
    Option(
        "max_gain", NO_CAP, _("The most levels gained in a deal."), (NO_CAP, *map(str, range(1, len(LEVELS))))
    ),
)

_SHARED_FIELDS = (
    Field("level", _("The level rank: by default that of the rule options.")),
    Field("trump", _("The trump suit, or NT. Leave it out while players may still declare.")),
    Field("banker", _("The banker's seat: by default that of the rule options.")),
    Field("kitty", _("The buried cards, if you know them.")),
    Field("points", _("The attackers' points before this trick: by default 0.")),
    Field("plays", _("This trick so far, the lead first."), is_list=True),
    Field("lead", _("Instead of the plays, if you are second: the lead.")),
)

VIEW_FIELDS = (
    Field("hand", _("The cards that you hold now.")),
    Field("seat", _("Your seat: 0 to 3, in order of play.")),
    Field("standing", _("The declarations so far as SEAT:CARDS, the one that stands last."), is_list=True),
    Field(
        "declarations", _("The same as standing, under the name that a bot's view has for it."), is_list=True
    ),
    Field(
        "dealing",
        _("You hold 25 cards, but the round of last chances to declare has not begun."),
        is_switch=True,
    ),
    Field("passes", _("In that round, how many seats have passed in a row: by default all before you.")),
    Field(
        "flipped", _("The card of the kitty that was shown to set trump, while the banker has not played it.")
    ),
    Field("history", _("Every play since the first lead. A failed throw is THROWN=LED."), is_list=True),
    Field("gone", _("Instead of the history: the cards of all finished tricks.")),
    Field("counts", _("How many cards each seat holds, from seat 0: only a check."), is_list=True),
    Field("voids", _("Who is out of what now, as in 1:S or 3:trump."), is_list=True),
    Field("no_pair", _("Who has no pair in what, in the same form."), is_list=True),
    *_SHARED_FIELDS,
)

OPEN_FIELDS = (
    Field("hands", _("Four hands face up, from seat 0."), is_list=True),
    Field("turn", _("With open hands, the seat to act: by default 0, or as the sizes of the hands show.")),
    *_SHARED_FIELDS,
)

_NOTED = ("seat", "trump", "level", "banker", "standing", "kitty", "history")
NOTES_FIELDS = (
    Field("hand", _("The cards that you held at the first lead.")),
    *(field for field in VIEW_FIELDS if field.name in _NOTED),
)
