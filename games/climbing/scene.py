"""How the climbing games look on a table."""

import re
from abc import abstractmethod
from collections.abc import Sequence

from paiju.games.climbing.core.cards import count_of
from paiju.games.climbing.core.moves import NO_SHAPE, PASS_MOVE, is_bomb
from paiju.games.climbing.core.state import HAND, LAST_BY, LAST_SHAPE, LIVE, OVER, PHASE, PLAYING, TURN, WILD
from paiju.games.climbing.text.cards import PASS_TEXT, write_cards
from paiju.games.climbing.text.fields import last_play
from paiju.games.climbing.text.readings import meaning_of, readings_of
from paiju.games.climbing.text.refusals import kind_name
from paiju.games.kernel import Move, State
from paiju.games.scene import Action, Faces, Fact, Play, Scene, Scenery, Seat, Step, tally
from paiju.games.text.card_words import say_ranks
from paiju.games.text.messages import in_words

PASS = Action(PASS_TEXT, PASS_TEXT)


def lay_out_tricks(
    scenery: Scenery, view: State, steps: Sequence[Step], last: Move, seats: list[Seat]
) -> list[list[Play]]:
    """Put the open trick before the seats, and return all tricks. The turns before the play are the first."""
    tricks: list[list[Play]] = []
    for before, move, _ in steps:
        if not tricks or (before[PHASE] == PLAYING and before[LAST_SHAPE] == NO_SHAPE):
            tricks.append([])
        tricks[-1].append(scenery.show(before, move))
    for play in tricks[-1] if tricks else ():
        seats[play.seat].play = None if play.seat == view[TURN] else play
    if not tricks and last != PASS_MOVE:
        earlier = view.copy()
        earlier[TURN] = view[LAST_BY]
        seats[view[LAST_BY]].play = scenery.show(earlier, last)
    return tricks


class ClimbingScenery(Scenery):
    card_fields = ("hand", "hands", "bottom", "drawn", "wild", "history", "gone", "last")
    written_cards = re.compile(r"\b[2-9TJQKABR]+\b")

    @abstractmethod
    def _seat(self, view: State, seat: int, onlooker: int) -> Seat: ...

    @abstractmethod
    def _facts(self, view: State, steps: Sequence[Step]) -> list[Fact]: ...

    @abstractmethod
    def _bill(self, end: State, steps: Sequence[Step]) -> list[Fact]: ...

    def _faces(self, cards: int) -> Faces:
        return list(reversed(write_cards(self.rules, cards)))

    def _faces_in(self, written: str) -> Faces:
        return list(written)

    def palette(self) -> Faces:
        rules = self.rules
        return [letter for rank, letter in enumerate(rules.letters) if count_of(rules.deck, rank)][::-1]

    def hand(self, state: State, seat: int) -> Faces:
        return self._faces(state[HAND + seat])

    def show(self, view: State, move: Move) -> Play:
        rules, seat = self.rules, int(view[TURN])
        if move == PASS_MOVE:
            return Play(seat, PASS_TEXT)
        faces, meant = self._faces(move[0]), meaning_of(rules, move, int(view[WILD]))[0]
        word = kind_name(rules, move[1]) if is_bomb(move[1]) or len(faces) > 2 else ""
        remark = "" if meant == move[0] else self.drawn(say_ranks(f"= {''.join(self._faces(meant))}"))
        return Play(seat, in_words(word), sorted(faces, key=faces.count, reverse=True), remark)

    def actions(self, view: State) -> list[Action]:
        play = Action("play", takes=self.rules.most_cards)
        return [play] if view[LAST_SHAPE] == NO_SHAPE else [play, PASS]

    def readings(self, view: State, move: Move) -> Sequence[Move]:
        return readings_of(self.rules, move[0], int(view[LAST_SHAPE]), int(view[WILD])) or [move]

    def _scene(self, view: State, seat: int, steps: Sequence[Step]) -> Scene:
        seats = [self._seat(view, other, seat) for other in range(self.referee.seats)]
        tricks = lay_out_tricks(self, view, steps, last_play(view), seats)
        unseen = tally(self.palette(), self._faces(view[LIVE] - view[HAND + seat]))
        bill = self._bill(view, steps) if view[PHASE] == OVER else []
        return Scene(seats, self._facts(view, steps), tricks, unseen, bill, self._faces(view[WILD]))
