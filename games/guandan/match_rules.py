"""A match of Guandan: each team climbs the levels, until one passes the ace."""

from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.core.state import TEAMS
from paiju.games.guandan.core.constants import NONE, RANDOM
from paiju.games.guandan.core.referee import most_gain, places
from paiju.games.guandan.core.state import FIRST_OUT
from paiju.games.kernel import State
from paiju.games.match_rules import MatchRules, MatchState
from paiju.games.two_decks.constants import LEVELS
from paiju.games.two_decks.levels import shown_levels

_ACE = LEVELS[-1]


class GuandanMatchRules(MatchRules):
    """`climbing` is the team at whose level the next deal is played; at first it is that of both."""

    def start(self) -> MatchState:
        """What a lone deal would draw by lot, a match takes from the rules."""
        level, tribute = self.referee.options["level"], self.referee.options["tribute"]
        level, tribute = LEVELS[0] if level == RANDOM else level, NONE if tribute == RANDOM else tribute
        facts = {"levels": [level] * TEAMS, "climbing": None, "failures": [0] * TEAMS}
        return MatchState(facts, {"level": level, "tribute": tribute}, shown=shown_levels([level] * TEAMS))

    def settle(self, standing: MatchState, state: State) -> MatchState:
        options, gain, winners = self.referee.options, most_gain(state), team_of(int(state[FIRST_OUT]))
        levels, failures = list(standing.facts["levels"]), list(standing.facts["failures"])
        at_ace = [
            team
            for team in range(TEAMS)
            if levels[team] == _ACE and standing.facts["climbing"] in (None, team)
        ]
        if winners in at_ace and gain > 1:
            return MatchState(standing.facts, {}, winners, shown=shown_levels(levels))
        levels[winners] = LEVELS[min(LEVELS.index(levels[winners]) + gain, len(LEVELS) - 1)]
        for team in at_ace:
            failures[team] += team == winners or options["failure_at_ace"] == "any"
            if str(failures[team]) == options["ace_failures"]:
                levels[team], failures[team] = LEVELS[0], 0
        next_deal = {"level": levels[winners], "tribute": "".join(map(str, places(state)))}
        facts = {"levels": levels, "climbing": winners, "failures": failures}
        return MatchState(facts, next_deal, shown=shown_levels(levels))
