"""A win's bill for people: its parts by name, and who pays whom. This runs as plain Python, at once."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from paiju.games.game import seat_or_none
from paiju.games.mahjong.rules import Rules
from paiju.games.mahjong.scoring.parts import Part
from paiju.games.mahjong.scoring.payment import gain, share
from paiju.games.mahjong.scoring.reasons import why_illegal
from paiju.games.mahjong.scoring.rule_sets import appraise, explain
from paiju.games.mahjong.scoring.win import BELOW_MINIMUM, FAULTS, LEGAL, Bill, Win


def counted(parts: list[Part]) -> list[dict[str, Any]]:
    return [{**asdict(part), "count": count} for part, count in Counter(parts).items()]


def payments(deltas: list[int]) -> list[dict[str, int]]:
    taker = deltas.index(max(deltas))
    return [{"from": seat, "to": taker, "amount": -delta} for seat, delta in enumerate(deltas) if delta < 0]


def settle(rules: Rules, win: Win, bill: Bill | None = None) -> dict[str, Any]:
    bill, seats = bill or appraise(rules, win), range(rules.seats)
    is_legal = bill.fault == LEGAL
    answer: dict[str, Any] = {
        "legal": is_legal,
        "illegal": FAULTS[bill.fault],
        "reason": None if is_legal else why_illegal(rules, bill),
        "patterns": [],
        "parts": [],
        "shares": None,
        "liable": None,
        "payments": [],
        "deltas": None,
    }
    if is_legal or bill.fault == BELOW_MINIMUM:
        told = explain(rules, win, bill)
        answer |= told.facts
        answer["patterns"] = list(dict.fromkeys(part.key for part in told.patterns))
        answer["parts"] = counted(told.patterns + told.factors)
        answer["shares"] = [rules.stake * share(rules, win, bill, seat) for seat in seats]
    if is_legal:
        deltas = [rules.stake * gain(rules, win, bill, seat) for seat in seats]
        answer |= {"liable": seat_or_none(bill.liable), "payments": payments(deltas), "deltas": deltas}
    return answer
