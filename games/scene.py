"""A game as one seat sees it on a table: what lies where, and what can be done. It is drawn elsewhere."""

import math
import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from paiju.games import kernel
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.past import Past, seen_by
from paiju.games.referee import Part
from paiju.games.text.drawn import marked, with_cards_marked

Faces = list[str]
"""Cards or tiles, each by its name in the game's notation."""

FACE_DOWN = "?"


@dataclass(frozen=True)
class Play:
    seat: int
    word: str = ""
    cards: Faces = field(default_factory=list)
    remark: str = ""


@dataclass
class Seat:
    count: int
    role: str = ""
    tags: list[str] = field(default_factory=list)
    play: Play | None = None
    """What lies before it now."""
    melds: list[Faces] = field(default_factory=list)
    """Sets of cards that it has laid on the table."""
    discards: Faces = field(default_factory=list)
    hand: Faces | None = None
    """None while it is hidden."""


@dataclass(frozen=True)
class Fact:
    label: str
    value: str = ""
    cards: Faces = field(default_factory=list)
    chinese: str = ""
    """The label, where the rules have their own word for it."""


@dataclass(frozen=True)
class Action:
    """A button. It makes `move`, with the chosen cards written after it if it takes any."""

    label: str
    move: str = ""
    cards: Faces = field(default_factory=list)
    takes: int = 0
    """How many cards at the most."""
    note: str = ""
    needs: int = 0
    """How many cards it must be, where that is fixed."""
    leaves_cards: bool = False
    """Whether it would be a slip to press it while cards are chosen."""


@dataclass
class Guide:
    """What a player is told beside the scene."""

    notes: list[Fact] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    """A short word for each card of the hand, or "" for one that has none."""
    if_chosen: dict[str, list[Fact]] = field(default_factory=dict)
    """More notes, for while one card is chosen."""


@dataclass
class Scene:
    seats: list[Seat]
    facts: list[Fact]
    tricks: list[list[Play]]
    unseen: list[tuple[str, int]]
    """Each card, with the copies of it that the seat has not seen."""
    bill: list[Fact]
    """How the payoffs of a finished game come about."""
    marked: Faces = field(default_factory=list)
    """The cards that are drawn highlighted, such as trumps."""
    has_drawn: bool = False
    """Whether the last card of the hand has only just come."""
    order: list[int] = field(default_factory=list)
    """The seats in order of play, from the one that looks on."""
    turn: int | None = None


class Step(NamedTuple):
    """A turn as a seat saw it, between two of its views."""

    before: State
    move: Move
    after: State


class Scenery(Part):
    """How a game looks."""

    card_fields: tuple[str, ...]
    """The fields of a position that hold cards."""
    open_card_fields: tuple[str, ...] = ()
    """Those that do only with open hands."""
    written_cards: re.Pattern[str]
    """A run of cards, as the game writes it."""

    @abstractmethod
    def palette(self) -> Faces:
        """One of each card."""

    @abstractmethod
    def hand(self, state: State, seat: int) -> Faces: ...

    @abstractmethod
    def show(self, view: State, move: Move) -> Play:
        """A move as the seat to act sees it."""

    @abstractmethod
    def actions(self, view: State) -> list[Action]:
        """Those of the seat to act, the usual one first."""

    @abstractmethod
    def _scene(self, view: State, seat: int, steps: Sequence[Step]) -> Scene:
        """Without the hands. It is given nothing that the seat has not seen."""

    def _uncover(self, scene: Scene, state: State, is_puzzle: bool) -> None:
        """Add what open hands show beside the hands, and for a puzzle the cards that nobody holds."""
        return

    def glossary(self) -> dict[str, str]:
        """The Chinese for names in an analysis, where the rules have their own words."""
        return {}

    def readings(self, view: State, move: Move) -> Sequence[Move]:
        """The legal moves with the same cards as this one."""
        return [move]

    def guide(self, view: State, seat: int, recent: Sequence[State]) -> Guide:
        """`recent` are the seat's earlier views, from that of its last decision on."""
        return Guide()

    def in_steps(self, view: State, text: str) -> list[str]:
        """The moves that one press of a button stands for."""
        return [text]

    def _faces_in(self, written: str) -> Faces:
        return written.split()

    def drawn(self, message: str) -> str:
        """The message with its cards marked for drawing."""

        def mark(text: str) -> str:
            return self.written_cards.sub(lambda found: marked(self._faces_in(found[0])), text)

        changed: str = with_cards_marked(message, mark)
        return changed

    def is_quiet(self, state: State, move: Move) -> bool:
        """Whether the others have nothing to watch in a move."""
        return kernel.is_secret_turn(self.rules, state)

    def routine(self, view: State, last_turn: tuple[State, Move] | None) -> Move | None:
        """A move that a player would not want to be asked for, given what the seat did last."""
        return None

    def next_seat(self, seat: int) -> int:
        return (seat + 1) % self.referee.seats

    def scene(self, state: State, past: Past, seat: int, open_hands: bool, is_puzzle: bool = False) -> Scene:
        referee = self.referee
        view, seen = referee.observe(state, seat), seen_by(referee.rules, past, seat)
        turns = zip(seen.states, kernel.as_moves(seen.moves), [*seen.states[1:], view], strict=False)
        scene = self._scene(view, seat, [Step(*turn) for turn in turns])
        for shown in range(referee.seats) if open_hands else [seat]:
            scene.seats[shown].hand = self.hand(state if open_hands else view, shown)
        if open_hands:
            self._uncover(scene, state, is_puzzle)
        scene.order = [seat]
        while len(scene.order) < referee.seats:
            scene.order.append(self.next_seat(scene.order[-1]))
        scene.turn = None if referee.to_act(view) == NOBODY else referee.to_act(view)
        return scene


def tally(kinds: Iterable[str], cards: Iterable[str]) -> list[tuple[str, int]]:
    counts = Counter(cards)
    return [(kind, counts[kind]) for kind in kinds]


def product(*factors: int) -> str:
    """A multiplication written out, without the factors that change nothing."""
    terms = [factors[0], *(factor for factor in factors[1:] if factor != 1)]
    return " × ".join(map(str, terms)) + (f" = {math.prod(terms)}" if len(terms) > 1 else "")
