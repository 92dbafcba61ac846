"""A rule set of Paoyao as compiled code reads it."""

from typing import NamedTuple

from paiju.games.climbing.core.cards import RANK_LETTERS, count_of
from paiju.games.runtime.jit import compiled

SHORTEST_RUN = 3
DECKS = 2
THREE_HIGH = "456789TJQKA23BR"
_TO_FIVE, _TO_TEN, _TO_KING, TO_ACE = (THREE_HIGH.index(letter) for letter in "5TKA")
"""How many ranks above the 4 these are."""
POINTS_STEP, _LARGE_POINTS = 5, 10


class PaoyaoRules(NamedTuple):
    seats: int
    deck: int
    most_cards: int
    """How many cards each seat is dealt."""
    four: int
    """The rank of the 4, which depends on where the 3 is."""
    run_ranks: int
    longer_yao: int
    first_lead: int
    """A seat, or NOBODY to draw one."""
    partner_leads: int
    first_out_target: int
    points_target: int
    snow_limit: int
    """The points that save the losers from snow, or 0 if there is no snow."""

    @property
    def letters(self) -> str:
        return RANK_LETTERS if self.four else THREE_HIGH

    @property
    def has_one_reading(self) -> bool:
        return True


@compiled
def ace(rules: PaoyaoRules) -> int:
    return rules.four + TO_ACE


@compiled
def points_in(rules: PaoyaoRules, cards: int) -> int:
    large = count_of(cards, rules.four + _TO_TEN) + count_of(cards, rules.four + _TO_KING)
    return POINTS_STEP * count_of(cards, rules.four + _TO_FIVE) + _LARGE_POINTS * large
