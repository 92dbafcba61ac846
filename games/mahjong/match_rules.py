"""A match: its totals, and when it ends."""

from paiju.games.kernel import State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import Rules, uses
from paiju.games.mahjong.basics.tiles import NO_TILE
from paiju.games.mahjong.core.state import DEALER, GAIN, WILD, WINNER
from paiju.games.mahjong.options import RANDOM_DEALER, WIND_NAMES
from paiju.games.mahjong.text.next_hand import HANDS_IN_FOUR_ROUNDS, options_after
from paiju.games.match_rules import MatchRules, MatchState
from paiju.games.runtime.bits import trailing_zeros


class MahjongMatchRules(MatchRules):
    rules: Rules

    def start(self) -> MatchState:
        rules = self.rules
        first = {"round_wind": WIND_NAMES[0], "reverse": False} if uses(rules, features.WIND_ROUNDS) else {}
        return MatchState(
            {"hands_played": 0, "totals": [0] * rules.seats}, {"dealer": RANDOM_DEALER, **first}
        )

    def settle(self, standing: MatchState, state: State) -> MatchState:
        rules, options = self.rules, self.referee.options
        played = standing.facts["hands_played"] + 1
        totals = [
            total + rules.stake * int(state[GAIN + seat])
            for seat, total in enumerate(standing.facts["totals"])
        ]
        facts = {"hands_played": played, "totals": totals}
        if played == options.get("hands", HANDS_IN_FOUR_ROUNDS):
            return MatchState.won_on(totals, facts)
        dealer, winner = int(state[DEALER]), int(state[WINNER])
        wild = trailing_zeros(int(state[WILD])) if state[WILD] else NO_TILE
        following = options_after(rules, played, dealer, winner, wild, totals)
        return MatchState(facts | {"dealer": following["dealer"]}, following)
