"""What the general features and the general solver hooks ask of a climbing game."""

from typing import NamedTuple

from paiju.games.kernel import AnyRules, Move, State
from paiju.games.runtime.jit import game_function
from paiju.heuristics.learned.features import Feature, FeatureVector

FACT_SLOTS, FACT_VALUES = 10, 48


class HandSummary(NamedTuple):
    """A hand, sorted quickly into plays."""

    plays: int
    """How many plays the hand needs beside its bombs."""
    loose: int
    """The cards in no bomb and no chain."""
    bombs: int
    power: int
    """The sum of the bombs' tiers, counted from 1."""


@game_function
def summarise_hand(rules: AnyRules, hand: int, wild: int) -> HandSummary:
    """Sort a hand into plays, leaving its wild cards out."""
    raise NotImplementedError


@game_function
def top_bomb(rules: AnyRules, cards: int, wild: int) -> int:
    """The shape of the highest bomb, or NO_SHAPE."""
    raise NotImplementedError


@game_function
def role_and_first_rival(rules: AnyRules, view: State) -> tuple[int, int]:
    """The role of the seat to act, and the rival from whom it counts the other seats."""
    raise NotImplementedError


@game_function
def mark_facts(rules: AnyRules, vector: FeatureVector, facts: Feature, view: State, move: Move) -> None:
    """Mark the game's own facts as they are after a move, in up to FACT_SLOTS slots of FACT_VALUES."""
    raise NotImplementedError
