"""Two teams of two, with partners facing each other."""

from paiju.games.climbing.core.state import COUNT, TEAMS
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.jit import compiled


@compiled
def team_of(seat: int) -> int:
    return seat & 1


@compiled
def partner_of(seat: int) -> int:
    return seat ^ TEAMS


@compiled
def team_out(state: State) -> int:
    """The team whose members are both out, or NOBODY."""
    for team in range(TEAMS):
        if state[COUNT + team] + state[COUNT + partner_of(team)] == 0:
            return team
    return NOBODY
