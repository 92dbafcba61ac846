"""Who deals next, and what a hand passes on to the next, as rule options."""

from collections.abc import Sequence
from typing import Any

from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import SEATS, Rules, next_seat, uses
from paiju.games.mahjong.basics.tiles import NO_TILE
from paiju.games.mahjong.options import BALANCES, MOST_BALANCE, NO_WILD, WIND_NAMES
from paiju.games.mahjong.text.tiles import write_tile

HANDS_IN_FOUR_ROUNDS = SEATS * len(WIND_NAMES)
_WEST_ROUND = WIND_NAMES.index("W")


def options_after(
    rules: Rules, played: int, dealer: int, winner: int, wild: int, gains: Sequence[int]
) -> dict[str, Any]:
    """`gains` are those since the balances of `rules`."""
    if uses(rules, features.WIND_ROUNDS):
        return _next_in_rounds(dealer, played % HANDS_IN_FOUR_ROUNDS)
    following: dict[str, Any] = {"dealer": _next_dealer(rules, dealer, winner)}
    if uses(rules, features.WILDS):
        following["previous_wild"] = NO_WILD if wild == NO_TILE else write_tile(wild)
        for name, balance, gain in zip(BALANCES, rules.balances, gains, strict=True):
            following[name] = min(max(balance + gain // rules.stake, 0), MOST_BALANCE)
    return following


def _next_dealer(rules: Rules, dealer: int, winner: int) -> int:
    if uses(rules, features.WINNER_DEALS):
        return dealer if winner == NOBODY else winner
    return dealer if winner in (dealer, NOBODY) and rules.seats == SEATS else next_seat(rules, dealer)


def _next_in_rounds(dealer: int, played: int) -> dict[str, Any]:
    """The next hand's dealer and round.

    Players keep their seat numbers. From the West round on, East has changed places with South and West
    with North, which reverses the order of play. After four rounds they are back in their first places.
    """
    round, hand = divmod(played, SEATS)
    changes_places = hand == 0 and round in (0, _WEST_ROUND)
    step = 2 if changes_places else 1 if round < _WEST_ROUND else -1
    return {
        "dealer": (dealer + step) % SEATS,
        "round_wind": WIND_NAMES[round],
        "reverse": round >= _WEST_ROUND,
    }
