"""A win's bill for people: its parts by name, and who pays whom. It runs uncompiled, so it starts at once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from paiju.games.kernel import NOBODY, State, seat_or_none
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.core.state import GAIN, TREASURE, WINNER
from paiju.games.mahjong.core.winning import final_win
from paiju.games.mahjong.scoring.dispatch import explain, score_win
from paiju.games.mahjong.scoring.parts import Explanation, Part
from paiju.games.mahjong.scoring.payment import base_share, full_share, gain, share
from paiju.games.mahjong.scoring.win import BELOW_MINIMUM, FAULTS, LEGAL, WITH_TREASURE, Bill, Win, is_marked
from paiju.games.mahjong.text.refusals import why_illegal
from paiju.games.mahjong.text.tiles import write_tile
from paiju.games.scene import Fact, product
from paiju.games.text.messages import _, listing, spelt
from paiju.games.text.values import Fields

_BIG_WIND = "Big wind", "刮大风"
"""It is paid as the treasure."""


def with_counts(parts: list[Part]) -> list[dict[str, Any]]:
    return [{**asdict(part), "count": count} for part, count in Counter(parts).items()]


def payments(deltas: list[int]) -> list[dict[str, int]]:
    taker = deltas.index(max(deltas))
    return [{"from": seat, "to": taker, "amount": -delta} for seat, delta in enumerate(deltas) if delta < 0]


def settle(
    rules: Rules, win: Win, bill: Bill | None = None, told: Explanation | None = None
) -> dict[str, Any]:
    bill, seats = bill or score_win(rules, win), range(rules.seats)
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
        told = told or explain(rules, win, bill)
        answer |= told.facts
        answer["patterns"] = list(dict.fromkeys(part.key for part in told.patterns))
        answer["parts"] = with_counts(told.patterns + told.factors)
        answer["shares"] = [rules.stake * share(rules, win, bill, seat) for seat in seats]
    if is_legal:
        deltas = [rules.stake * gain(rules, win, bill, seat) for seat in seats]
        answer |= {"liable": seat_or_none(bill.liable), "payments": payments(deltas), "deltas": deltas}
    return answer


def _worth(part: Fields) -> str:
    if part["unit"] == "fan":
        return _("{fan} fan", fan=part["value"])
    return f"×{part['value']}" if part["unit"] == "times" else str(part["value"])


def write_part(part: Fields) -> tuple[str, str, str]:
    """In English a part has both of its names, and in Chinese only that one."""
    worth, count = _worth(part), part["count"]
    return (
        spelt(part["name"], part["chinese"]),
        spelt(part["chinese"], ""),
        _("{worth}, {count} times", worth=worth, count=count) if count > 1 else worth,
    )


def write_payments(answer: Fields) -> Iterator[str]:
    """The lines that follow the parts of a settlement: its total, and who pays whom."""
    if "total" in answer:
        yield _("Total: {fan}", fan=answer["total"])
    if "multiplier" in answer:
        yield _("Multiplier: {multiplier}", multiplier=answer["multiplier"])
    if answer.get("shares") and (not answer["legal"] or answer["liable"] is not None):
        yield _("Shares, by seat: {shares}", shares=listing(answer["shares"]))
    if not answer["legal"]:
        yield _("Not a legal win: {reason}", reason=answer["reason"])
        return
    for payment in answer["payments"]:
        line = _(
            "Seat {payer} pays seat {taker}: {amount:,}",
            payer=payment["from"],
            taker=payment["to"],
            amount=payment["amount"],
        )
        is_liable = payment["from"] == answer.get("liable")
        yield _("{payment} (liable for all)", payment=line) if is_liable else line
    yield _("Result, by seat: {gains}", gains=listing(f"{delta:+}" for delta in answer["deltas"]))
    yield from filter(None, [answer.get("note")])


def bill_of(rules: Rules, end: State) -> list[Fact]:
    if end[WINNER] == NOBODY:
        return [Fact(_("Nobody wins this hand.")), *_kong_fees(rules, end, [0] * rules.seats)]
    win = final_win(rules, end)
    bill = score_win(rules, win)
    settled = settle(rules, win, bill)
    headline = (
        _("Seat {seat} wins by self-draw.", seat=win.winner)
        if win.discarder == NOBODY
        else _("Seat {seat} wins on a tile of seat {discarder}.", seat=win.winner, discarder=win.discarder)
    )
    is_big_wind = is_marked(win, WITH_TREASURE) and win.tile != end[TREASURE]
    return [
        Fact(headline, cards=[write_tile(win.tile)]),
        *_lines(settled, is_big_wind),
        *(
            line
            for seat in range(rules.seats)
            if seat != win.winner
            for line in _share(rules, win, bill, seat)
        ),
        *(
            []
            if bill.liable == NOBODY
            else [Fact(_("Seat {seat} is liable for every share.", seat=bill.liable))]
        ),
        *_kong_fees(rules, end, settled["deltas"]),
    ]


def _lines(settled: Fields, is_big_wind: bool) -> Iterator[Fact]:
    """What is no fan comes after the total of the fans."""

    def line(part: Fields) -> Fact:
        name, chinese = (
            _BIG_WIND if is_big_wind and part["name"] == "Treasure" else (part["name"], part["chinese"])
        )
        is_base = part["unit"] == "base" and "total" in settled
        worth = _("{points} points", points=part["value"]) if is_base else _worth(part)
        return Fact(spelt(name, chinese), worth, chinese=chinese)

    parts = [part for part in settled["parts"] for _time in range(part["count"])]
    if "total" in settled:
        yield from (line(part) for part in parts if part["unit"] == "fan")
        yield Fact("total", _("{fan} fan", fan=settled["total"]))
        parts = [part for part in parts if part["unit"] != "fan"]
    yield from map(line, parts)


def _share(rules: Rules, win: Win, bill: Bill, seat: int) -> list[Fact]:
    base, full, due = base_share(win, bill, seat), full_share(win, bill, seat), share(rules, win, bill, seat)
    if not full:
        return []
    capped = [Fact(_("After the cap"), product(due, rules.stake))] if due != full else []
    return [Fact(_("Share of seat {seat}", seat=seat), product(base, full // base, rules.stake)), *capped]


def _kong_fees(rules: Rules, end: State, deltas: list[int]) -> list[Fact]:
    fees = [rules.stake * int(end[GAIN + seat]) - delta for seat, delta in enumerate(deltas)]
    return [
        Fact(_("Kong fees of seat {seat}", seat=seat), f"{fee:+}") for seat, fee in enumerate(fees) if fee
    ]
