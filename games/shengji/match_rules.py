"""A match of Shengji: each team climbs the levels until one wins at the ace."""

from paiju.games.kernel import State
from paiju.games.match_rules import MatchRules, MatchState
from paiju.games.shengji.core.constants import DECLARER_BANKS
from paiju.games.shengji.core.rules import TEAMS, Rules
from paiju.games.shengji.core.scoring import settle_levels
from paiju.games.shengji.core.state import (
    BANKER,
    POINTS,
)
from paiju.games.two_decks.levels import shown_levels


class ShengjiMatchRules(MatchRules):
    rules: Rules

    def start(self) -> MatchState:
        start = [self.referee.options["level"]] * TEAMS
        return MatchState(
            {"levels": start, "banker": None}, {"banker": DECLARER_BANKS}, shown=shown_levels(start)
        )

    def settle(self, standing: MatchState, state: State) -> MatchState:
        must_play, before = self.referee.options["must_play"], standing.facts["levels"]
        result = settle_levels(self.rules, must_play, before, int(state[BANKER]), int(state[POINTS]))
        after, banker = result["levels"], result["next_banker"]
        options = {} if banker is None else {"level": after[banker % TEAMS], "banker": banker}
        return MatchState(
            {"levels": after, "banker": banker}, options, result["match_winner"], shown=shown_levels(after)
        )
