"""From a bill to each seat's gain, in stakes."""

from paiju.games.kernel import NOBODY
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import Rules, uses
from paiju.games.mahjong.scoring.win import Bill, Win, doublings_of
from paiju.games.runtime.bits import trailing_zeros
from paiju.games.runtime.jit import compiled, subroutine

EXPOSED_KONG_FEE, CONCEALED_KONG_FEE = 1, 2
"""What each other seat pays for a kong, in rules with KONG_FEES."""


@compiled
def sum_of(patterns: int, values: tuple[int, ...]) -> int:
    total = 0
    while patterns:
        total, patterns = total + values[trailing_zeros(patterns)], patterns & patterns - 1
    return total


@compiled
def base_share(win: Win, bill: Bill, seat: int) -> int:
    return bill.discarders_base if seat == win.discarder else bill.base


@subroutine
def full_share(win: Win, bill: Bill, seat: int) -> int:
    """What a loser owes, before caps and liability."""
    for_dealer = 1 if bill.dealer_doubles and win.dealer in (win.winner, seat) else 0
    return base_share(win, bill, seat) << doublings_of(win, win.winner) + doublings_of(win, seat) + for_dealer


@compiled
def _capped(rules: Rules, win: Win, bill: Bill, seat: int) -> int:
    owed = 0 if seat == win.winner else full_share(win, bill, seat)
    return min(owed, rules.cap) if rules.cap else owed


@subroutine
def share(rules: Rules, win: Win, bill: Bill, seat: int) -> int:
    """What a seat owes after the caps, and before liability. The winner owes nothing."""
    owed, total = _capped(rules, win, bill, seat), 0
    for other in range(rules.seats if uses(rules, features.BANKROLL_CAP) else 0):
        total += _capped(rules, win, bill, other)
    balance = rules.balances[win.winner]
    return owed * balance // total if total > balance else owed


@subroutine
def gain(rules: Rules, win: Win, bill: Bill, seat: int) -> int:
    if seat not in (win.winner, bill.liable):
        return -share(rules, win, bill, seat) if bill.liable == NOBODY else 0
    total = 0
    for other in range(rules.seats):
        total += share(rules, win, bill, other)
    return total if seat == win.winner else -total
