"""Shengji (Tractor): two partnerships play tricks for points, with two decks."""

from paiju.games.catalog import Field, GameSpec, Option, Scoring

LEVELS = tuple("23456789TJQKA")
DECLARER_BANKS = "declarer"
DECLARE_TIMINGS = ("during_deal", "after_deal")
OVERRIDERS = ("anyone", "partner", "opponents", "none")
NO_DECLARE_RULES = ("no_trump", "kitty_flip")
TRACTOR_FOLLOWS = ("exact", "partial")
THROW_CHECKS = ("by_unit", "lowest_card")
THROW_PENALTIES = ("none", "flat", "per_card")
RUFF_CHECKS = ("shape", "pair_only")
KITTY_MULTIPLIERS = ("twice_unit", "doubling", "by_count", "by_count_max2")
NO_CAP = "none"

_TEN = {"10": "T"}
_SIMPLE = {
    "declare_timing": "after_deal",
    "override": "partner",
    "throw_check": "lowest_card",
    "ruff_check": "pair_only",
    "kitty_multiplier": "by_count",
}

_OPTIONS = (
    Option("level", "2", "The level rank of a lone deal.", LEVELS, _TEN),
    Option("banker", "0", "The banker of a lone deal: a seat, or who declares.", (*"0123", DECLARER_BANKS)),
    Option("declare_timing", "during_deal", "Declare after any card, or once at the end.", DECLARE_TIMINGS),
    Option("override", "anyone", "Who may override the standing declarer.", OVERRIDERS),
    Option("self_override", False, "The standing declarer may switch to a stronger declaration."),
    Option("no_declare", "no_trump", "What sets trump if nobody declares.", NO_DECLARE_RULES),
    Option("tractor_follow", "exact", "Whether shorter tractors are owed too.", TRACTOR_FOLLOWS),
    Option("throw_check", "by_unit", "What makes a throw fail.", THROW_CHECKS),
    Option("throw_penalty", "none", "10 points for a failed throw, or each card of it.", THROW_PENALTIES),
    Option("trump_pair_beats_any_two", True, "A ruff may cut its pairs and tractors to match the lead."),
    Option("ruff_check", "shape", "A ruff must match any lead's shape, or only a lone pair.", RUFF_CHECKS),
    Option("kitty_multiplier", "twice_unit", "What the last lead does to the kitty.", KITTY_MULTIPLIERS),
    Option("must_play", ("A",), "Levels that a team cannot skip. A is always one.", LEVELS, _TEN),
    Option(
        "max_gain", NO_CAP, "The most levels gained in a deal.", (NO_CAP, *map(str, range(1, len(LEVELS))))
    ),
)

_SHARED_FIELDS = (
    Field("level", "The level rank: by default that of the rule options."),
    Field("trump", "The trump suit, or NT. Leave it out while players may still declare."),
    Field("banker", "The banker's seat: by default that of the rule options."),
    Field("kitty", "The buried cards, if you know them."),
    Field("points", "The attackers' points before this trick: by default 0."),
    Field("plays", "This trick so far, the lead first.", is_list=True),
    Field("lead", "Instead of the plays, if you are second: the lead."),
)

_VIEW_FIELDS = (
    Field("hand", "The cards that you hold now."),
    Field("seat", "Your seat: 0 to 3, in order of play."),
    Field("standing", "The declarations so far as SEAT:CARDS, the one that stands last.", is_list=True),
    Field("history", "Every play since the first lead. A failed throw is THROWN=LED.", is_list=True),
    Field("gone", "Instead of the history: the cards of all finished tricks."),
    Field("counts", "How many cards each seat holds, from seat 0: only a check.", is_list=True),
    Field("voids", "Who is out of what now, as in 1:S or 3:trump.", is_list=True),
    Field("no_pair", "Who has no pair in what, in the same form.", is_list=True),
    *_SHARED_FIELDS,
)

_OPEN_FIELDS = (
    Field("hands", "Four hands face up, from seat 0.", is_list=True),
    Field("turn", "With open hands, the seat to act: by default 0, or as the sizes of the hands show."),
    *_SHARED_FIELDS,
)

_NOTED = ("seat", "trump", "level", "banker", "standing", "kitty", "history")

SPECS = (
    GameSpec(
        name="shengji",
        title="Shengji (升级, Tractor), four players in two partnerships",
        game_class="paiju.games.shengji.game:Shengji",
        options=_OPTIONS,
        view_fields=_VIEW_FIELDS,
        open_fields=_OPEN_FIELDS,
        notes_fields=(
            Field("hand", "The cards that you held at the first lead."),
            *(field for field in _VIEW_FIELDS if field.name in _NOTED),
        ),
        deal_fields=("hands", "kitty", "level"),
        first_side="the banker's side",
        roles=("defenders", "attackers"),
        # A forfeit costs three levels a seat, as losing every point does; that of a match, ten such deals.
        scoring=Scoring(forfeit=6, band_scale=1, match_forfeit=60, all_points=200),
        points="attackers' points",
        presets={"simple": _SIMPLE},
    ),
)
