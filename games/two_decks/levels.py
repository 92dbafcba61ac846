"""The levels of a match between two teams."""

from collections.abc import Sequence

from paiju.games.text.messages import _


def shown_levels(levels: Sequence[str]) -> dict[str, str]:
    """For `MatchState.shown`."""
    return {
        _("Level of seats {seat} and {partner}:", seat=team, partner=team + len(levels)): level.replace(
            "T", "10"
        )
        for team, level in enumerate(levels)
    }
