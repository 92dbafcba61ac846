"""The traits of a move in mahjong, and the kind of decision that it is."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from paiju.games.kernel import Move, State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import exposed_count, meld_count, with_meld
from paiju.games.mahjong.basics.melds import tiles_of as tiles_of_meld
from paiju.games.mahjong.basics.rules import Rules, uses
from paiju.games.mahjong.basics.tiles import NO_TILE, copies, has, minus, only, size, without_tile
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.moves import (
    CLAIM_CHOW,
    CLAIM_PUNG,
    DECLARE,
    DISCARD,
    LAY_OUT,
    MAKE_KONG,
    PASS,
    WIN,
)
from paiju.games.mahjong.core.referee import claimed_meld
from paiju.games.mahjong.hidden import risks
from paiju.games.mahjong.text.outlook import efficiency
from paiju.games.mahjong.text.tiles import write_tile
from paiju.games.notation import Notation
from paiju.games.reasons import Evidence, Trait
from paiju.games.text.messages import _, counted, spelt
from paiju.games.text.values import Fields

_DANGEROUS = 0.04
"""The chance of dealing in from which a discard is a matter of defence."""
_KINDS = {WIN: "win", DECLARE: "declare", MAKE_KONG: "kong", LAY_OUT: "kong"}


def deal_in_chance(rules: Rules, view: State, move: Move, evidence: Evidence) -> float:
    if risks.offered_tile(view, move) == NO_TILE:
        return 0.0
    answers = np.empty(len(evidence.worlds), np.bool_)
    risks.mark_deal_ins(rules, evidence.worlds, move, view.copy(), answers)
    return evidence.chance(answers)


def kind_of_decision(rules: Rules, view: State, moves: Sequence[Move], evidence: Evidence) -> str:
    if view[at.PHASE] < at.ACTING:
        return "exchange"
    if special := next(
        (name for action, name in _KINDS.items() if any(move[0] == action for move in moves)), None
    ):
        return special
    if view[at.PHASE] == at.CLAIMING:
        return "claim"
    return (
        "danger"
        if any(deal_in_chance(rules, view, move, evidence) >= _DANGEROUS for move in moves)
        else "discard"
    )


class MoveTraits:
    def __init__(self, notation: Notation, view: State, evidence: Evidence, outlook: Fields) -> None:
        self._rules, self._notation, self._view, self._evidence = notation.rules, notation, view, evidence
        self._seat = int(view[at.TURN])
        self._targets = {row.get("discard"): row for row in outlook.get("by_discard", ())}

    def of(self, move: Move) -> Iterator[Trait]:
        """The most telling first."""
        action, name = move[0], self._notation.say(self._notation.write_move(self._view, move))
        wins = action == WIN
        yield Trait(
            "wins",
            wins,
            wins,
            _("taking the win ends the hand now") if wins else _("{move} plays on", move=name),
        )
        if wins:
            return
        if self._view[at.PHASE] == at.ACTING and len(self._evidence.worlds):
            yield self._risk(move, name)
        if self._view[at.PHASE] == at.ACTING and self._view[at.PI]:
            held = size(only(at.hand_of(self._view, self._seat), int(self._view[at.PI])))
            left = held - (action != PASS and has(int(self._view[at.PI]), move[1]))
            text = _("{move} leaves {count} pi in a hand that cannot win with any", move=name, count=left)
            yield Trait("pi_left", left, -left, text if left else _("{move} leaves no pi", move=name))
        if after := self._facts_after(move):
            yield from self._hand_after(move, after, name)
        if self._view[at.PHASE] == at.CLAIMING and not exposed_count(int(self._view[at.MELDS + self._seat])):
            text = (
                _("{move} keeps the hand concealed", move=name)
                if action == PASS
                else _("{move} opens the hand", move=name)
            )
            yield Trait("concealed", action == PASS, action == PASS, text)

    def _hand_after(self, move: Move, facts: Fields, name: str) -> Iterator[Trait]:
        """With open hands, a tile that the seat has not seen need not be live, so none is counted."""
        shanten, counts_live = facts["shanten"], not self._evidence.is_face_up
        if counts_live and move[0] in (DISCARD, DECLARE):
            yield from self._targets_after(move, name)
        text = _("{move} leaves you {tiles} from ready", move=name, tiles=counted(shanten, "tile"))
        yield Trait(
            "shanten", shanten, -shanten, text if shanten else _("{move} leaves you ready", move=name)
        )
        is_barred = uses(self._rules, features.MUST_DECLARE) and move[0] == DISCARD and not shanten
        if counts_live and is_barred:
            yield Trait("winning_tiles", 0, 0, _("{move} does not declare, and so cannot win yet", move=name))
        elif counts_live:
            yield from self._efficiency(facts, name)

    def _risk(self, move: Move, name: str) -> Trait:
        chance = deal_in_chance(self._rules, self._view, move, self._evidence)
        text = _("{move} deals in {chance:.0%} of the time", move=name, chance=chance)
        if chance >= _DANGEROUS and (sign := self._sign_of_danger()):
            text = _("{risk} ({sign})", risk=text, sign=sign)
        return Trait("deals_in", chance, -chance, text, 0.02)

    def _sign_of_danger(self) -> str:
        rivals = [seat for seat in range(self._rules.seats) if seat != self._seat]
        for seat in (seat for seat in rivals if at.is_declared(self._view, seat)):
            return _("seat {seat} has declared", seat=seat)
        melds, seat = max((meld_count(int(self._view[at.MELDS + seat])), seat) for seat in rivals)
        return _("seat {seat} shows {melds}", seat=seat, melds=counted(melds, "meld")) if melds > 1 else ""

    def _targets_after(self, move: Move, name: str) -> Iterator[Trait]:
        if (row := self._targets.get(write_tile(move[1]))) and row["lack"] and row["targets"]:
            target = row["targets"][0]
            tiles, called = counted(row["lack"], "tile"), spelt(target["name"], target["chinese"])
            text = _(
                "{move} leaves you {tiles} from a legal win ({target})", move=name, tiles=tiles, target=called
            )
            yield Trait("from_legal_win", row["lack"], -row["lack"], text)

    def _facts_after(self, move: Move) -> Fields | None:
        """Of the hand at rest after the move. After a claim, that is after its most efficient discard."""
        (action, kind), view, seat = move, self._view.copy(), self._seat
        if action in (DISCARD, DECLARE):
            at.set_hand(view, seat, without_tile(at.hand_of(view, seat), kind))
            at.show(view, copies(kind, 1))
        elif action in (CLAIM_CHOW, CLAIM_PUNG):
            meld = claimed_meld(view, move)
            at.set_hand(
                view,
                seat,
                minus(at.hand_of(view, seat), without_tile(tiles_of_meld(meld), int(view[at.TILE]))),
            )
            at.show(view, tiles_of_meld(meld))
            view[at.MELDS + seat], view[at.PHASE] = with_meld(int(view[at.MELDS + seat]), meld), at.ACTING
        elif not (action == PASS and view[at.PHASE] == at.CLAIMING):
            return None
        facts = efficiency.measure(self._rules, view)
        if not facts["by_discard"]:
            return facts
        best: dict[str, Any] = facts["by_discard"][0]
        return best | {
            "wait_values": [row for row in facts["wait_values"] if row["discard"] == best["discard"]]
        }

    def _efficiency(self, facts: Fields, name: str) -> Iterator[Trait]:
        shanten, live = facts["shanten"], facts["live"]
        if shanten or not facts["wait_values"]:
            text = _(
                "{move} leaves {tiles} that improve the hand", move=name, tiles=counted(live, "live tile")
            )
            yield Trait("live_tiles", live, live, text, 2, group=shanten)
            return
        paying = [
            (row["live"], row["self_drawn"])
            for row in facts["wait_values"]
            if row["self_drawn"] and row["live"]
        ]
        outs = sum(live for live, _gain in paying)
        yield Trait(
            "winning_tiles",
            outs,
            outs,
            _("{move} waits on {tiles} for a legal win", move=name, tiles=counted(outs, "live tile")),
        )
        if paying:
            gain = max(gain for _live, gain in paying)
            yield Trait(
                "best_gain", gain, gain, _("{move} can win up to {gain:,} by self-draw", move=name, gain=gain)
            )
