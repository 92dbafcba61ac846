"""A match of Paoyao: a fixed number of deals, won on the total."""

from paiju.games.climbing.core.state import TEAMS
from paiju.games.climbing.paoyao.core.constants import RANDOM_SEAT
from paiju.games.climbing.paoyao.core.state import FIRST_LEADER, FIRST_OUT
from paiju.games.kernel import NOBODY, State
from paiju.games.match_rules import MatchRules, MatchState


class PaoyaoMatchRules(MatchRules):
    def start(self) -> MatchState:
        return MatchState({"deals": 0, "totals": [0] * TEAMS}, {})

    def settle(self, standing: MatchState, state: State) -> MatchState:
        deals = standing.facts["deals"] + 1
        totals = [
            total + gain
            for total, gain in zip(standing.facts["totals"], self.referee.payoffs(state), strict=False)
        ]
        facts = {"deals": deals, "totals": totals}
        if deals >= self.referee.options["match_deals"]:
            return MatchState.won_on(totals, facts)
        leader = state[FIRST_LEADER] if state[FIRST_OUT] == NOBODY else state[FIRST_OUT]
        options = {
            "first_lead": RANDOM_SEAT if self.referee.options["later_leads"] == RANDOM_SEAT else str(leader)
        }
        return MatchState(facts, options)
