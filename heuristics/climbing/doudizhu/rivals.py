"""What the seat to act in Dou Dizhu can tell of its rivals, and which of its cards are wild."""

from paiju.games import kernel
from paiju.games.climbing.core.cards import capped, wilds_in
from paiju.games.climbing.core.state import COUNT, LIVE, TURN, WILD
from paiju.games.climbing.core.tricks import next_seat, own_hand
from paiju.games.climbing.doudizhu.core.rules import ClassicRules, Rules
from paiju.games.climbing.doudizhu.core.state import LANDLORD
from paiju.games.kernel import State
from paiju.games.runtime.jit import compiled, implements, optional_game_function


@optional_game_function
def naturals(rules: Rules, view: State, cards: int) -> int:
    """The cards without the wild ones."""
    return cards - wilds_in(cards, view[WILD])


@implements(naturals, ClassicRules)
def _all_cards(rules: Rules, view: State, cards: int) -> int:
    """The classic games have no wild cards. Saying so lets the compiler drop the code for them."""
    return cards


@compiled
def is_rival(rules: Rules, view: State, seat: int) -> bool:
    return kernel.are_rivals(rules, view, seat, view[TURN])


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
