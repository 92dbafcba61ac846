"""The features of Guandan's evaluator. Ranks count by strength, and seats from the one to act."""

from typing import NamedTuple

from paiju.games.guandan.core.arrangement import MOST_RUNS
from paiju.games.guandan.core.cards import ACE, MOST_WILDS, RANKS
from paiju.games.guandan.core.constants import HAND_SIZE, SEATS
from paiju.games.guandan.core.shapes import BOMB4, FOUR_JOKERS, STRAIGHT
from paiju.heuristics.guandan.features.memory import SORTS
from paiju.heuristics.learned.features import Feature, Layout

FEW, SOME, SEVERAL, MANY = 3, 4, 6, 12
"""Numbers of values. A greater count is taken as the last."""
OTHERS, COUNTS, WILDS = SEATS - 1, HAND_SIZE + 2, MOST_WILDS + 1
HELD_COPIES, UNSEEN_COPIES = 6, 7
TIERS = FOUR_JOKERS - BOMB4 + 2
"""No bomb, and then each kind."""
TOP_STRENGTHS = 4
COSTS, COST_STEP, LEAST_COST = 48, 5, -100
SET_VALUES = (FEW * SOME + FEW) * RANKS
"""Singles, pairs and trios with their answers; and bombs of three sizes."""

LAYOUT = Layout()
_add = LAYOUT.add


class HandFeatures(NamedTuple):
    """A hand in its best arrangement."""

    sets: Feature
    runs: Feature
    """The kind, the place, and whether it can be answered."""
    plays: Feature
    """The ordinary plays, paired with the bombs."""
    losers: Feature
    """The plays that can be answered, paired with those that cannot."""
    cost: Feature
    top: Feature
    """The tier of the best bomb; whether rivals have a better one; the plays."""
    wilds: Feature
    """Paired with the plays."""


def _add_hand() -> HandFeatures:
    sizes = MANY * SEVERAL, MANY * SEVERAL, COSTS, TIERS * 2 * SOME, WILDS * SEVERAL
    sets, runs = _add(SET_VALUES, RANKS, shared=True), _add(SOME * (ACE + 1) * 2, MOST_RUNS, shared=True)
    return HandFeatures(sets, runs, *map(_add, sizes))


CARDS = _add(HELD_COPIES * UNSEEN_COPIES, RANKS)  # of each strength, the naturals held and those unseen
OWN = _add_hand()
OWN_COUNT = _add(COUNTS)
OTHER_COUNTS = _add(COUNTS, OTHERS)
LOW_COUNTS = _add(MANY * MANY)  # of the rival with fewer cards, and of the partner
STAGE = _add(SEATS * SEATS * SEVERAL)  # the seat out first; the rivals who are out; the plays left
THREATS = _add(TIERS * WILDS)  # the best bomb unseen, and the wilds
BOMB_RANKS = _add(MANY)  # those of which a bomb is unseen
LEVEL = _add(ACE + 1)
GIFT = _add(2 * 2 * RANKS)  # whether it is a return; whether to the partner; its strength
# What is known of each other seat.
PASSED = _add(RANKS + 1, OTHERS * STRAIGHT)
LED = _add(SORTS, OTHERS)
BOMBED = _add(SOME * SEVERAL, OTHERS)  # the bombs that it has played, and its count
SPENT = _add(SOME, OTHERS * TOP_STRENGTHS)
SHOWN = _add(RANKS + 1, OTHERS)
CEILINGS = _add(SEVERAL, OTHERS)
FORGOTTEN = _add(2)
# The play that stands after the move, most with the seat that made it.
STANDING = _add(SEATS * SORTS * RANKS)
BOMB_TIER = _add(SEATS * TIERS)
ANSWERS = _add(SEATS * SORTS * SEVERAL)
RACE = _add(SEATS * 2 * 2 * SEVERAL * FEW)  # whether it can be answered or bombed; losers and bombs left
OWN_ANSWERS = _add(FEW * SORTS * 2 * FEW)  # from the hand that is left: a bomb, and plays of the same kind
FITS = _add(2 * SORTS * MANY, OTHERS)  # whether the seat is yet to answer, and its count
HABITS = _add(SORTS * FEW * 2, OTHERS)  # whether it passed on such a play, or a lower one; whether it led one
MAKER = _add(OTHERS * MANY * SEVERAL)  # after a pass: the count of that seat, and the plays left
OVER = _add(OTHERS * SORTS * SOME)  # after a play: whose play it beats, of what sort, and how high
LAYOUT.end_view()

OTHER_HANDS = tuple(_add_hand() for _ in range(OTHERS))
REPLIES = _add(SEATS * 2 * 2 * SOME * 2, OTHERS)
