"""The traits of a play in a climbing game, and the kind of decision that it is."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paiju.games import kernel
from paiju.games.climbing.core.cards import (
    BIG_JOKER,
    RANKS,
    highest_rank,
    lowest_rank,
    minus,
    over,
    size,
    under,
    wilds_in,
)
from paiju.games.climbing.core.movegen import list_plays
from paiju.games.climbing.core.moves import NO_SHAPE, PASS_MOVE, SINGLE, is_bomb, make_shape
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.core.state import COUNT, HAND, LAST_BY, LAST_SHAPE, TURN, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.text import decomposition
from paiju.games.climbing.text.moves import write_play
from paiju.games.climbing.text.readings import plays_of
from paiju.games.kernel import AnyRules, Move, MoveList, State
from paiju.games.notation import Notation
from paiju.games.reasons import Evidence, Trait
from paiju.games.runtime.jit import TwoD, entry_point
from paiju.games.text.messages import _, counted

HIGH_RANKS, _LOW_RANKS = 4, 7
_FEW_CARDS = 2
"""A rival with no more than this is a danger."""
_LONG_PLAY = 3
_UNBEATEN_BUT_BY_BOMBS = make_shape(SINGLE, 1, BIG_JOKER)
_CAN_BEAT, _GOES_OUT = _MARKS = range(2)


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


def kind_of_play(rules: AnyRules, view: State, moves: Sequence[Move]) -> str:
    if _follows_partner(rules, view):
        return "follow_partner"
    if any(view[COUNT + rival] <= _FEW_CARDS for rival in others_of(rules, view, True)):
        return "danger"
    if any(is_bomb(shape) for _cards, shape in moves):
        return "bomb"
    return "lead" if view[LAST_SHAPE] == NO_SHAPE else "follow"


@entry_point
def _mark_answers(
    rules: ClimbingRules,
    hands: NDArray[np.int64],
    wild: int,
    to_beat: int,
    scratch: MoveList,
    answers: TwoD[NDArray[np.bool_]],
) -> None:
    for number in range(len(hands)):
        count = list_plays(rules, hands[number], wild, to_beat, False, scratch, 0)
        answers[_CAN_BEAT, number] = count > 1
        for index in range(min(count, len(scratch))):
            answers[_GOES_OUT, number] |= scratch[index, 0] == hands[number]


class PlayTraits:
    def __init__(self, notation: Notation, view: State, evidence: Evidence) -> None:
        self._rules, self._notation, self._view, self._evidence = notation.rules, notation, view, evidence
        self._hand, self._wild = int(own_hand(view)), int(view[WILD])
        self._split = functools.cache(decomposition.fewest_plays_within(self._rules, self._hand, self._wild))
        plays = plays_of(self._rules, self._hand, _UNBEATEN_BUT_BY_BOMBS, self._wild)
        self._bombs = {cards for cards, shape in plays if is_bomb(shape)}
        self._most_bombs = functools.cache(self._count_bombs)

    def of(self, move: Move) -> Iterator[Trait]:
        """The most telling first."""
        name, left = self._notation.say(self._notation.write_move(self._view, move)), self._hand - move[0]
        if not left:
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
        bombs = self._most_bombs(left)
        yield Trait(
            "bombs_left", bombs, bombs, _("{move} keeps {bombs}", move=name, bombs=counted(bombs, "bomb"))
        )
        # A wild card has no rank of its own to speak of.
        if naturals := left - wilds_in(left, self._wild):
            yield from self._ranks_left(naturals, name)

    def _count_bombs(self, cards: int) -> int:
        """As many as can be played one after another."""
        fitting = (bomb for bomb in self._bombs if not minus(bomb, cards))
        return max((1 + self._most_bombs(cards - bomb) for bomb in fitting), default=0)

    def _ranks_left(self, cards: int, name: str) -> Iterator[Trait]:
        ranks = [*map(self._notation.say, self._rules.letters)]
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

    def _plays_left(self, move: Move, name: str) -> Iterator[Trait]:
        left = self._hand - move[0]
        if (before := self._split(self._hand)) is None or (after := self._split(left)) is None:
            return
        plays = counted(len(after), "play")
        text = _("{move} leaves {plays}", move=name, plays=plays)
        broken = [
            each
            for each in before
            if minus(each[0], left) and minus(each[0], move[0]) and size(each[0]) >= _LONG_PLAY
        ]
        if broken and len(after) >= len(before) and not wilds_in(self._hand, self._wild):
            longest = write_play(self._rules, max(broken, key=lambda each: size(each[0])), wild=self._wild)
            text = _(
                "{move} breaks your {play} and leaves {plays}",
                move=name,
                play=self._notation.say(longest),
                plays=plays,
            )
        yield Trait("plays_left", len(after), -len(after), text)

    def _answers(self, move: Move) -> _Answers:
        """Of the seats that are still to answer what then lies on the table."""
        rules, view, worlds = self._rules, self._view, self._evidence.worlds
        seat, to_beat = int(view[TURN]), move[1] if move[0] else int(view[LAST_SHAPE])
        scratch = kernel.new_move_list(self._notation.referee.max_moves)
        beats, goes_out = np.zeros((2, 2, len(worlds)), np.bool_)
        for steps in range(1, rules.seats if move[0] else (int(view[LAST_BY]) - seat) % rules.seats):
            other, marks = (seat + steps) % rules.seats, np.zeros((len(_MARKS), len(worlds)), np.bool_)
            _mark_answers(rules, worlds[:, HAND + other].copy(), self._wild, to_beat, scratch, marks)
            is_rival = int(kernel.are_rivals(rules, view, seat, other))
            # A way out counts only if the other side cannot get in first.
            goes_out[is_rival] |= marks[_GOES_OUT] & ~beats[1 - is_rival] & bool(view[COUNT + other])
            beats[is_rival] |= marks[_CAN_BEAT]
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
