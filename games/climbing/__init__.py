"""Climbing games, where each play must beat the last: Dou Dizhu."""

from paiju.games.catalog import Field, GameSpec, Option, Scoring

KICKER_RULES = ("strict", "loose", "distinct", "any")
BIDDING_RULES = ("points", "none")
ALL_PASS_RULES = ("redeal", "first")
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

_OPTIONS = (
    Option("bidding", "points", "Bid 1, 2 or 3 for the bottom cards, or seat 0 is landlord.", BIDDING_RULES),
    Option(
        "all_pass", "redeal", "When all pass: deal again, or the first bidder is landlord.", ALL_PASS_RULES
    ),
    Option("kickers", "strict", "Which cards may go with triples, planes and fours.", KICKER_RULES),
    Option("ban", (), "Types of play that are not allowed.", BANNABLE),
    Option("shuttle", False, "Allow chains of fours, bare or with two singles or two pairs for each."),
    Option("spring", True, "Double the payment when one side is shut out."),
)

_BOTZONE = {"kickers": "distinct", "shuttle": True}
_PRESETS = {
    "rlcard": {"bidding": "none", "spring": False},
    "douzero": {"bidding": "none", "spring": False, "kickers": "loose"},
    "botzone": {**_BOTZONE, "bidding": "none", "spring": False},
    "botzone2": {**_BOTZONE, "all_pass": "first"},
}

_SHARED_FIELDS = (
    Field("landlord", "The landlord's seat: 0 unless the bids say otherwise."),
    Field("last", "The play to beat. Leave it out for a lead."),
    Field("last_by", "The seat that made the play to beat: by default the seat before."),
    Field("stake", "The winning bid: by default 1."),
    Field("bombs", "How many bombs and rockets have been played: by default the play to beat, if it is one."),
)

_VIEW_FIELDS = (
    Field("hand", "The cards that you hold now."),
    Field("seat", "Your seat: 0, 1 or 2, in order of play."),
    Field("bids", "The bids so far, from seat 0: pass, 1, 2 or 3.", is_list=True),
    Field("bottom", "The three bottom cards, if you remember them."),
    Field("history", "Every turn since the landlord's first lead, passes too.", is_list=True),
    Field("gone", "Instead of the history: all cards played so far."),
    Field("counts", "Instead of the history: how many cards each seat holds, from seat 0.", is_list=True),
    *_SHARED_FIELDS,
)

_OPEN_FIELDS = (
    Field("hands", "Two or three hands face up, from seat 0.", is_list=True),
    Field("turn", "With open hands, the seat to act: by default 0."),
    *_SHARED_FIELDS,
)

_NOTED = ("seat", "bids", "bottom", "history", "landlord", "stake")

SPECS = (
    GameSpec(
        name="doudizhu",
        title="Dou Dizhu (斗地主), three players",
        game_class="paiju.games.climbing.doudizhu:DouDizhu",
        options=_OPTIONS,
        view_fields=_VIEW_FIELDS,
        open_fields=_OPEN_FIELDS,
        notes_fields=(
            Field("hand", "The cards that you were dealt."),
            *(field for field in _VIEW_FIELDS if field.name in _NOTED),
        ),
        deal_fields=("hands", "bottom", "first_bidder"),
        first_side="the landlord",
        roles=("landlord", "peasants"),
        # A forfeit costs what a spring does at the top bid.
        scoring=Scoring(forfeit=12, band_scale=10),
        presets=_PRESETS,
    ),
)
