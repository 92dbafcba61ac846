"""What the seat to act in Dou Dizhu can tell from its view."""

from paiju.games.climbing.cards import capped, minus, wilds_in
from paiju.games.climbing.rules import Rules
from paiju.games.climbing.state import COUNT, HAND, LANDLORD, LIVE, TURN, WILD
from paiju.games.climbing.tricks import next_seat, own_hand
from paiju.games.jit import compiled
from paiju.games.kernel import State


@compiled
def naturals(view: State, cards: int) -> int:
    return cards - wilds_in(cards, view[WILD])


@compiled
def are_rivals(view: State, seat: int, other: int) -> bool:
    return bool((seat == view[LANDLORD]) != (other == view[LANDLORD]))


@compiled
def is_rival(view: State, seat: int) -> bool:
    return are_rivals(view, seat, view[TURN])


@compiled
def rival_cards(rules: Rules, world: State, seat: int) -> int:
    """Of each rank, the most that any one rival of a seat holds. This alone needs all cards face up."""
    rivals = 0
    for other in range(rules.seats):
        if are_rivals(world, seat, other):
            rivals += minus(world[HAND + other], rivals)
    return rivals


@compiled
def sits_before_landlord(rules: Rules, view: State) -> bool:
    return bool(next_seat(rules, view[TURN]) == view[LANDLORD])


@compiled
def rival_counts(rules: Rules, view: State) -> tuple[int, int]:
    """The fewest and the most cards that a rival holds."""
    if view[TURN] != view[LANDLORD]:
        return view[COUNT + view[LANDLORD]], view[COUNT + view[LANDLORD]]
    seat = next_seat(rules, view[TURN])
    fewest = most = view[COUNT + seat]
    while seat != view[TURN]:
        fewest, most = min(fewest, view[COUNT + seat]), max(most, view[COUNT + seat])
        seat = next_seat(rules, seat)
    return fewest, most


@compiled
def threats(rules: Rules, view: State) -> int:
    """The unseen cards, with no more of a rank than one rival could hold."""
    return capped(view[LIVE] - own_hand(view), rival_counts(rules, view)[1])
