"""A finished hand's payments, line by line."""

from paiju.games.kernel import NOBODY, State
from paiju.games.mahjong.notation import write_tile
from paiju.games.mahjong.rules import Rules
from paiju.games.mahjong.scoring.payment import base_share, full_share, share
from paiju.games.mahjong.scoring.rule_sets import appraise
from paiju.games.mahjong.scoring.win import Bill, Win
from paiju.games.mahjong.settlement import settle
from paiju.games.mahjong.state import GAIN, WINNER
from paiju.games.mahjong.winning import final_win
from paiju.games.scene import Fact, product

_UNITS = {"fan": "{} fan", "base": "{}", "times": "×{}"}


def bill_of(rules: Rules, end: State) -> list[Fact]:
    if end[WINNER] == NOBODY:
        return [Fact("Nobody wins this hand."), *_kong_fees(rules, end, [0] * rules.seats)]
    win = final_win(rules, end)
    bill = appraise(rules, win)
    settled = settle(rules, win, bill)
    how = "by self-draw" if win.discarder == NOBODY else f"on a tile of seat {win.discarder}"
    parts = [
        Fact(part["name"], _UNITS[part["unit"]].format(part["value"]), chinese=part["chinese"])
        for part in settled["parts"]
        for _ in range(part["count"])
    ]
    return [
        Fact(f"Seat {win.winner} wins {how}.", cards=[write_tile(win.tile)]),
        *parts,
        *([Fact("total", f"{settled['total']} fan")] if "total" in settled else []),
        *(
            line
            for seat in range(rules.seats)
            if seat != win.winner
            for line in _share(rules, win, bill, seat)
        ),
        *([] if bill.liable == NOBODY else [Fact(f"Seat {bill.liable} is liable for every share.")]),
        *_kong_fees(rules, end, settled["deltas"]),
    ]


def _share(rules: Rules, win: Win, bill: Bill, seat: int) -> list[Fact]:
    base, full, due = base_share(win, bill, seat), full_share(win, bill, seat), share(rules, win, bill, seat)
    if not full:
        return []
    capped = [Fact("After the cap", product(due, rules.stake))] if due != full else []
    return [Fact(f"Share of seat {seat}", product(base, full // base, rules.stake)), *capped]


def _kong_fees(rules: Rules, end: State, deltas: list[int]) -> list[Fact]:
    fees = [rules.stake * int(end[GAIN + seat]) - delta for seat, delta in enumerate(deltas)]
    return [Fact(f"Kong fees of seat {seat}", f"{fee:+}") for seat, fee in enumerate(fees) if fee]
