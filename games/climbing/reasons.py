"""The traits of a play in a climbing game whose cards have no suits."""

import functools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from paiju.games.climbing.core.cards import (
    BIG_JOKER,
    minus,
    size,
    wilds_in,
)
from paiju.games.climbing.core.movegen import list_plays
from paiju.games.climbing.core.moves import SINGLE, is_bomb, make_shape
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.core.state import HAND, LAST_SHAPE, WILD
from paiju.games.climbing.core.tricks import own_hand
from paiju.games.climbing.text import decomposition
from paiju.games.climbing.text.moves import write_play
from paiju.games.climbing.text.readings import plays_of
from paiju.games.climbing.traits import (
    CAN_BEAT,
    GOES_OUT,
    LONG_PLAY,
    Marks,
    TrickTraits,
    bombs_left,
    plays_left,
    ranks_left,
)
from paiju.games.kernel import Move, MoveList, State
from paiju.games.notation import Notation
from paiju.games.reasons import Evidence, Trait
from paiju.games.runtime.jit import entry_point

_UNBEATEN_BUT_BY_BOMBS = make_shape(SINGLE, 1, BIG_JOKER)


@entry_point
def _mark_answers(
    rules: ClimbingRules,
    hands: NDArray[np.int64],
    wild: int,
    to_beat: int,
    scratch: MoveList,
    answers: Marks,
) -> None:
    for number in range(len(hands)):
        count = list_plays(rules, hands[number], wild, to_beat, False, scratch, 0)
        answers[CAN_BEAT, number] = count > 1
        for index in range(min(count, len(scratch))):
            answers[GOES_OUT, number] |= scratch[index, 0] == hands[number]


class PlayTraits(TrickTraits):
    def __init__(self, notation: Notation, view: State, evidence: Evidence) -> None:
        super().__init__(notation, view, evidence)
        self._hand, self._wild = int(own_hand(view)), int(view[WILD])
        self._split = functools.cache(decomposition.fewest_plays_within(self._rules, self._hand, self._wild))
        plays = plays_of(self._rules, self._hand, _UNBEATEN_BUT_BY_BOMBS, self._wild)
        self._bombs = {cards for cards, shape in plays if is_bomb(shape)}
        self._most_bombs = functools.cache(self._count_bombs)

    def _goes_out(self, move: Move) -> bool:
        return move[0] == self._hand

    def _mark_answers(self, seat: int, move: Move, scratch: MoveList, marks: Marks) -> None:
        hands, to_beat = self._evidence.worlds[:, HAND + seat].copy(), move[1] or int(self._view[LAST_SHAPE])
        _mark_answers(self._rules, hands, self._wild, to_beat, scratch, marks)

    def _cards_left(self, move: Move, name: str) -> Iterator[Trait]:
        left = self._hand - move[0]
        yield bombs_left(self._most_bombs(left), name)
        yield from ranks_left(
            left - wilds_in(left, self._wild), [*map(self._notation.say, self._rules.letters)], name
        )

    def _count_bombs(self, cards: int) -> int:
        """As many as can be played one after another."""
        fitting = (bomb for bomb in self._bombs if not minus(bomb, cards))
        return max((1 + self._most_bombs(cards - bomb) for bomb in fitting), default=0)

    def _plays_left(self, move: Move, name: str) -> Iterator[Trait]:
        left = self._hand - move[0]
        if (before := self._split(self._hand)) is None or (after := self._split(left)) is None:
            return
        broken = [
            each
            for each in before
            if minus(each[0], left) and minus(each[0], move[0]) and size(each[0]) >= LONG_PLAY
        ]
        longest = ""
        if broken and len(after) >= len(before) and not wilds_in(self._hand, self._wild):
            longest = write_play(self._rules, max(broken, key=lambda each: size(each[0])), wild=self._wild)
        yield plays_left(len(after), longest and self._notation.say(longest), name)
