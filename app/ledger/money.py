"""Stakes that may be fractions, and the fewest payments that settle an evening."""

import itertools
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from paiju.games.errors import InputError, quote
from paiju.games.text.messages import _
from paiju.games.text.values import tidy

_MOST_STAKE = 1_000_000
_AMOUNT = re.compile(r"[¥$]?\s*(\d{1,9}/[1-9]\d{0,8}|\d{0,9}\.?\d{1,9})\s*(元|块|角|毛)?")
_TENTHS = ("角", "毛")
_DECIMALS = 4


class Payment(NamedTuple):
    payer: int
    payee: int
    points: int


def read_stake(value: object) -> Fraction:
    if found := _AMOUNT.fullmatch(tidy(str(value)).replace("⁄", "/")):
        stake = Fraction(found[1]) / (10 if found[2] in _TENTHS else 1)
        if 0 < stake <= _MOST_STAKE:
            return stake
    raise InputError(
        _(
            "the stake must be above 0 and at most {most:,}, such as 2, 0.5 or 1/4, not {stake}.",
            most=_MOST_STAKE,
            stake=quote(value),
        )
    )


def as_number(amount: Fraction) -> float:
    return int(amount) if amount.denominator == 1 else round(float(amount), _DECIMALS)


def fewest_payments(totals: Sequence[int]) -> list[Payment]:
    """Among four players, only two who owe and are owed the same can save a payment. So those go first."""
    left, payments = list(totals), []
    while pairs := [
        (one, other)
        for one, other in itertools.permutations(range(len(left)), 2)
        if left[one] < 0 < left[other]
    ]:
        payer, payee = max(
            pairs, key=lambda pair: (left[pair[0]] == -left[pair[1]], left[pair[1]] - left[pair[0]])
        )
        payments.append(Payment(payer, payee, points := min(-left[payer], left[payee])))
        left[payer] += points
        left[payee] -= points
    return payments
