"""A match: who deals next, and what a hand passes on to the next."""

from typing import Any

from paiju.games.kernel import NOBODY, State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import SEATS, Rules, next_seat, uses
from paiju.games.mahjong.core.state import DEALER, GAIN, WILD, WINNER
from paiju.games.mahjong.options import BALANCES, MOST_BALANCE, RANDOM_DEALER, WIND_NAMES
from paiju.games.mahjong.text.tiles import write_kinds
from paiju.games.match_rules import MatchRules, MatchState

_HANDS_IN_FOUR_ROUNDS = SEATS * len(WIND_NAMES)
_WEST_ROUND = WIND_NAMES.index("W")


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
        if played == options.get("hands", _HANDS_IN_FOUR_ROUNDS):
            return MatchState.won_on(totals, facts)
        following = (
            _next_in_rounds(state, played)
            if uses(rules, features.WIND_ROUNDS)
            else {"dealer": _next_dealer(rules, state)}
        )
        if uses(rules, features.WILDS):
            (following["previous_wild"],) = write_kinds(int(state[WILD]))
        if BALANCES[0] in options:
            for name, balance, total in zip(BALANCES, rules.balances, totals, strict=True):
                following[name] = min(max(balance + total // rules.stake, 0), MOST_BALANCE)
        return MatchState(facts | {"dealer": following["dealer"]}, following)


def _next_dealer(rules: Rules, state: State) -> Any:
    dealer, winner = int(state[DEALER]), int(state[WINNER])
    if uses(rules, features.WINNER_DEALS):
        return dealer if winner == NOBODY else winner
    return dealer if winner in (dealer, NOBODY) and rules.seats == SEATS else next_seat(rules, dealer)


def _next_in_rounds(state: State, played: int) -> dict[str, Any]:
    """The next hand's dealer and round.

    Players keep their seat numbers. From the West round on, East has changed places with South and West
    with North, which reverses the order of play.
    """
    round, hand = divmod(played, SEATS)
    step = 1 if round < _WEST_ROUND else 2 if (round, hand) == (_WEST_ROUND, 0) else -1
    dealer = (int(state[DEALER]) + step) % SEATS
    return {"dealer": dealer, "round_wind": WIND_NAMES[round], "reverse": round >= _WEST_ROUND}
