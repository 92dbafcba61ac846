"""Hiding the other hands, and taking a turn back in a world."""

from paiju.games.climbing.core.state import COUNT, HAND, LIVE, MOST_SEATS, TURN
from paiju.games.kernel import AnyRules, State
from paiju.games.runtime.jit import compiled, optional_game_function


@optional_game_function
def place_known_cards(rules: AnyRules, world: State) -> None:
    """Put into the hidden hands of a view the cards that they are known to hold."""


@compiled
def hide_hands(state: State, fields: int, seat: int, view: State) -> None:
    """Copy a state to a view, without the other seats' hands.

    `fields` is the size of the state. As a constant, it makes the copy much quicker.
    """
    for field in range(fields):
        view[field] = state[field]
    for other in range(MOST_SEATS):
        view[HAND + other] = 0
    view[HAND + seat] = state[HAND + seat]


@compiled
def take_back(world: State, earlier: State) -> None:
    """Undo a turn in a world: its cards go back to the hand, and the public fields are `earlier`'s."""
    world[HAND + earlier[TURN]] += earlier[LIVE] - world[LIVE]
    for field in range(COUNT, len(world)):
        world[field] = earlier[field]
