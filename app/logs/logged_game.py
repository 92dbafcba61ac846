"""A game as a log or notes tell it, and the referee's check that makes a record of it."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.record import Record, is_claim_due
from paiju.games.text.messages import _, listing

PASS = "pass"


class Step(NamedTuple):
    seat: int
    move: str
    is_claim: bool = False
    """Whether it answers a tile on offer. A seat that is asked and has no such step passes."""
    line: int | None = None
    """In notes, which may leave out any passes."""


@dataclass(frozen=True)
class LoggedGame:
    game: str
    options: Mapping[str, Any]
    cards: Mapping[str, Any]
    steps: Sequence[Step] = ()
    scores: Sequence[float] | None = None
    """None where the log has none of the kind that paiju pays."""
    winners: Sequence[bool] | None = None
    """For a log whose scores are of another kind."""
    personal: Mapping[str, Any] = field(default_factory=dict)
    """Names, ids and addresses."""

    def refereed(self) -> Record:
        record = Record(self.game, options=self.options, cards=self.cards)
        for is_claim, steps in itertools.groupby(enumerate(self.steps, 1), lambda each: each[1].is_claim):
            if is_claim:
                _answer(record, steps)
            else:
                for number, step in steps:
                    _answer(record, ())
                    _play(record, number, step)
        if self.scores is not None or self.winners is not None:
            _answer(record, ())
            self._check_result(record.payoffs)
        return record

    def _check_result(self, payoffs: list[int] | None) -> None:
        turns = len(self.steps)
        if payoffs is None:
            raise InputError(
                _("the log ends the game after turn {turns}, and by the rules it goes on.", turns=turns)
            )
        if self.scores is not None and list(self.scores) != payoffs:
            raise InputError(
                _(
                    "after turn {turns} the log has the scores {logged}, and the rules give {payoffs}.",
                    turns=turns,
                    logged=listing(self.scores),
                    payoffs=listing(payoffs),
                )
            )
        if self.winners is not None and list(self.winners) != [payoff > 0 for payoff in payoffs]:
            raise InputError(
                _("after turn {turns} the log has other winners than the rules give.", turns=turns)
            )


def _answer(record: Record, steps: Iterable[tuple[int, Step]]) -> None:
    """A claim that a stronger one has made hopeless is not asked for."""
    claims = {step.seat: (number, step) for number, step in steps}
    is_claimed = False
    while is_claim_due(record):
        if record.to_act in claims:
            _play(record, *claims.pop(record.to_act))
            is_claimed = True
        else:
            record.play(PASS)
    for number, step in () if is_claimed else claims.values():
        refusal = _("seat {seat} has no such claim on this tile.", seat=step.seat)
        raise IllegalMoveError("illegal_claim", refusal).at(_place(number, step))


def _play(record: Record, number: int, step: Step) -> None:
    try:
        if step.line:
            _pass_until(record, step.seat)
        record.play(step.move, seat=step.seat)
    except InputError as error:
        if not (step.line and _leads_after_passes(record, step)):
            raise error.at(_place(number, step)) from None


def _leads_after_passes(record: Record, step: Step) -> bool:
    """A seat whose partner has gone out may pass with all others, and then lead."""
    if record.to_act != step.seat or PASS not in record.legal_moves():
        return False
    record.play(PASS)
    _pass_until(record, step.seat)
    if record.to_act != step.seat or PASS in record.legal_moves():
        return False
    try:
        record.play(step.move)
    except InputError:
        return False
    return True


def _pass_until(record: Record, seat: int) -> None:
    while record.to_act not in (None, seat) and PASS in record.legal_moves():
        record.play(PASS)


def _place(number: int, step: Step) -> str:
    if step.line:
        return _("line {line}", line=step.line)
    return _("turn {number}, by seat {seat}", number=number, seat=step.seat)
