"""The traits of a play in any game with climbing tricks, and the kind of decision that it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.climbing.core.cards import RANKS, highest_rank, lowest_rank, over, size, under
from paiju.games.climbing.core.moves import NO_SHAPE, PASS_MOVE
from paiju.games.climbing.core.state import COUNT, LAST_BY, LAST_SHAPE, TURN
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.notation import Notation
from paiju.games.reasons import Evidence, Trait
from paiju.games.runtime.jit import TwoD
from paiju.games.text.messages import _, counted

HIGH_RANKS, _LOW_RANKS = 4, 7
_FEW_CARDS = 2
"""A rival with no more than this is a danger."""
LONG_PLAY = 3
"""A play of this many cards is worth a word when a move breaks it."""
CAN_BEAT, GOES_OUT = _MARKS = range(2)
Marks = TwoD[NDArray[np.bool_]]
"""Each of those two, for each world."""


class _Answers(NamedTuple):
    """Chances."""

    beaten: float
    rival_out: float
    partner_out: float


def high_cards(cards: int) -> int:
    return size(over(cards, RANKS - HIGH_RANKS - 1))


def others_of(rules: AnyRules, view: State, are_rivals: bool) -> list[int]:
    """Those who still hold cards."""
    seat = int(view[TURN])
    others = (other for other in range(rules.seats) if other != seat and view[COUNT + other])
    return [other for other in others if kernel.are_rivals(rules, view, seat, other) == are_rivals]


def _follows_partner(rules: AnyRules, view: State) -> bool:
    return bool(view[LAST_SHAPE] != NO_SHAPE) and not kernel.are_rivals(
        rules, view, int(view[TURN]), int(view[LAST_BY])
    )


def kind_of_play(rules: AnyRules, view: State, has_bomb: bool) -> str:
    if _follows_partner(rules, view):
        return "follow_partner"
    if any(view[COUNT + rival] <= _FEW_CARDS for rival in others_of(rules, view, True)):
        return "danger"
    if has_bomb:
        return "bomb"
    return "lead" if view[LAST_SHAPE] == NO_SHAPE else "follow"


def plays_left(count: int, broken: str, name: str) -> Trait:
    """`broken` is a play of the hand that the move breaks up, if there is one to tell of."""
    plays = counted(count, "play")
    text = _("{move} leaves {plays}", move=name, plays=plays)
    if broken:
        text = _("{move} breaks your {play} and leaves {plays}", move=name, play=broken, plays=plays)
    return Trait("plays_left", count, -count, text)


def bombs_left(count: int, name: str) -> Trait:
    return Trait(
        "bombs_left", count, count, _("{move} keeps {bombs}", move=name, bombs=counted(count, "bomb"))
    )


def ranks_left(cards: int, ranks: Sequence[str], name: str) -> Iterator[Trait]:
    """The cards are counts from the weakest rank up, without wilds that have no rank to speak of."""
    if not cards:
        return
    high, low = high_cards(cards), size(under(cards, _LOW_RANKS))
    text = _(
        "{move} keeps {cards} from {rank} up",
        move=name,
        cards=counted(high, "card"),
        rank=ranks[-HIGH_RANKS],
    )
    yield Trait("high_cards_left", high, high, text)
    text = _(
        "{move} leaves you {cards} below {rank}",
        move=name,
        cards=counted(low, "card"),
        rank=ranks[_LOW_RANKS],
    )
    yield Trait("low_cards_left", low, -low, text)
    best, worst = highest_rank(cards), lowest_rank(cards)
    text = _("{move} leaves {rank} as your highest card", move=name, rank=ranks[best])
    yield Trait("highest_left", best, best, text)
    text = _("{move} leaves {rank} as your lowest card", move=name, rank=ranks[worst])
    yield Trait("lowest_left", worst, worst, text)


class TrickTraits(ABC):
    def __init__(self, notation: Notation, view: State, evidence: Evidence) -> None:
        self._rules, self._notation, self._view, self._evidence = notation.rules, notation, view, evidence

    @abstractmethod
    def _goes_out(self, move: Move) -> bool: ...

    @abstractmethod
    def _mark_answers(self, seat: int, move: Move, scratch: MoveList, marks: Marks) -> None:
        """What another seat can do in each world against the play that stands after a move."""

    @abstractmethod
    def _plays_left(self, move: Move, name: str) -> Iterator[Trait]: ...

    @abstractmethod
    def _cards_left(self, move: Move, name: str) -> Iterator[Trait]: ...

    def of(self, move: Move) -> Iterator[Trait]:
        """The most telling first."""
        name = self._notation.say(self._notation.write_move(self._view, move))
        if self._goes_out(move):
            yield Trait("plays_left", 0, 0, _("{move} goes out", move=name))
            return
        answers = self._answers(move)
        yield from self._ways_out(answers, name)
        if _follows_partner(self._rules, self._view):
            text = (
                _("{move} overtakes your partner", move=name)
                if move[0]
                else _("{move} leaves your partner the trick", move=name)
            )
            yield Trait("overtakes_partner", int(move != PASS_MOVE), -int(move != PASS_MOVE), text)
        yield from self._plays_left(move, name)
        yield self._beaten(move, answers.beaten, name)
        yield from self._cards_left(move, name)

    def _answers(self, move: Move) -> _Answers:
        """Of the seats that are still to answer what then lies on the table."""
        rules, view, worlds = self._rules, self._view, self._evidence.worlds
        seat, scratch = int(view[TURN]), kernel.new_move_list(self._notation.referee.max_moves)
        beats, goes_out = np.zeros((2, 2, len(worlds)), np.bool_)
        for steps in range(1, rules.seats if move[0] else (int(view[LAST_BY]) - seat) % rules.seats):
            other, marks = (seat + steps) % rules.seats, np.zeros((len(_MARKS), len(worlds)), np.bool_)
            self._mark_answers(other, move, scratch, marks)
            is_rival = int(kernel.are_rivals(rules, view, seat, other))
            # A way out counts only if the other side cannot get in first.
            goes_out[is_rival] |= marks[GOES_OUT] & ~beats[1 - is_rival] & bool(view[COUNT + other])
            beats[is_rival] |= marks[CAN_BEAT]
        return _Answers(*map(self._evidence.chance, (beats[1], goes_out[1], goes_out[0])))

    def _ways_out(self, answers: _Answers, name: str) -> Iterator[Trait]:
        rival, partner = answers.rival_out, answers.partner_out
        text = _("{move} lets a rival go out at once {chance:.0%} of the time", move=name, chance=rival)
        yield Trait("lets_rival_out", rival, -rival, text, 0.05)
        if others_of(self._rules, self._view, False):
            text = _(
                "your partner can go out over {move} {chance:.0%} of the time", move=name, chance=partner
            )
            yield Trait("lets_partner_out", partner, partner, text, 0.05)

    def _beaten(self, move: Move, chance: float, name: str) -> Trait:
        if move == PASS_MOVE and not _follows_partner(self._rules, self._view):
            return Trait("beaten", 1.0, -1.0, _("{move} leaves a rival's play standing", move=name), 0.1)
        text = _("a rival can beat {move} {chance:.0%} of the time", move=name, chance=chance)
        if move == PASS_MOVE:
            text = _(
                "after {move} a rival can beat your partner {chance:.0%} of the time",
                move=name,
                chance=chance,
            )
        return Trait("beaten", chance, -chance, text, 0.1)
