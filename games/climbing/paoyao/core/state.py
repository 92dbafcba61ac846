"""The fields that Paoyao adds to the state of a climbing game."""

from paiju.games.climbing.core.state import SHARED_SIZE, TEAMS

BANKED = SHARED_SIZE
"""By team: the points of the tricks that it has taken."""
STATE_SIZE = BANKED + TEAMS + 4
(
    TRICK,  # the points in the open trick
    FIRST_LEADER,
    FIRST_OUT,  # a seat, or NOBODY
    WINNER,  # a team, or NOBODY; once it is fixed, play may go on for the stake
) = range(BANKED + TEAMS, STATE_SIZE)
