"""Why a move is refused. When several reasons apply, the first is given."""

CODES = (
    "",
    "not_in_hand",
    "wrong_count",
    "mixed_lead",
    "must_follow_suit",
    "must_play_tractor",
    "must_play_pair",
    "bad_declaration",
    "override_forbidden",
    "declaration_too_weak",
)
(
    LEGAL,
    NOT_IN_HAND,
    WRONG_COUNT,
    MIXED_LEAD,
    MUST_FOLLOW_SUIT,
    MUST_PLAY_TRACTOR,
    MUST_PLAY_PAIR,
    BAD_DECLARATION,
    OVERRIDE_FORBIDDEN,
    DECLARATION_TOO_WEAK,
) = range(len(CODES))
