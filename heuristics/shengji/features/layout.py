"""The slots and rows of Shengji's features.

Side suits share their weights, and a card is known by how many unseen ones are above it, so that what
is learned of one suit, level or stage of the deal holds for the others.
"""

from paiju.games.shengji.core.order import SUITS
from paiju.games.shengji.core.rules import HAND_SIZE, KITTY_SIZE, SEATS, TEAMS
from paiju.heuristics.learned.features import Layout

OTHERS = SEATS - 1
PATTERNS = 1 << OTHERS
"""How many sets of the other seats there are, each as a bit for a seat."""
FEW, SOME, SEVERAL, MANY = 3, 4, 8, 12
"""The sizes of features that hold a count. A count too large for its feature takes the last value."""
POINT_STEPS = 33
TOP_TRUMPS = 6
CARD_VALUES = 1 + FEW * 2 * FEW * MANY
LARGEST_HAND = HAND_SIZE + KITTY_SIZE

LAYOUT = Layout()
_add = LAYOUT.add

HELD = _add(CARD_VALUES, LARGEST_HAND, shared=True)
SUIT_LENGTHS = _add(SEVERAL * SEVERAL, SUITS, shared=True)  # the cards held, and those unseen
SUIT_VOIDS = _add(PATTERNS * FEW * FEW, SUITS, shared=True)  # who is void, length held, unseen points
TRUMPS_HELD = _add(2 * MANY)
TRUMP_LENGTHS = _add(MANY * MANY)
TRUMP_VOIDS = _add(PATTERNS * PATTERNS)  # who has no trump, and who no trump pair
TRUMP_THREATS = _add(SEVERAL * SEVERAL)  # unseen pairs and points
HAND_COUNT = _add(LARGEST_HAND + 1)
PLACE = _add(SEATS * 2 * 2)  # the seat from the banker's; no trump; the declarer is to be banker
DECLARER = _add((SEATS + 1) * FEW)  # the declarer, and how many cards it showed
KITTY_POINTS = _add(1 + MANY)
POINTS_OUT = _add(POINT_STEPS)
# After the move.
POINTS = _add(TEAMS * POINT_STEPS)
POINTS_IN_SIGHT = _add(TEAMS * POINT_STEPS)  # if the trick stays as it is
RACE = _add(TEAMS * MANY * MANY)  # the points in sight, and those still out
PLAYED = _add(CARD_VALUES, KITTY_SIZE, shared=True)
SHAPE = _add(SOME * SOME * FEW)  # cards, pairs, and in which groups
HOLD = _add(SEATS * FEW * MANY)  # the place in the trick, who is ahead, and the chance that this lasts
STAKES = _add(SEATS * FEW * SEVERAL)  # the place in the trick, who is ahead, and the trick's points
ODDS = _add(2 * SEVERAL * SEVERAL)  # who is ahead, the chance to take the trick, and its points
BEATERS = _add(2 * MANY, OTHERS)
HIGHER = _add(SEATS * FEW * SEVERAL)
LED_LENGTHS = _add(2 * SEVERAL * MANY)
LED_VOIDS = _add(SEATS * 2 * PATTERNS)
LED_POINTS = _add(2 * SEVERAL * FEW)  # in the group led: unseen points, and winners still held
LAST_TRICKS = _add(SOME * FEW * SOME)
DECLARING = _add(FEW * (HAND_SIZE + 1))
LAYOUT.end_view()

OTHER_SUITS = _add(SOME * FEW * FEW, OTHERS)  # voids, winners and pairs in the side suits
OTHER_TRUMPS = _add(2 * SEVERAL * SOME, OTHERS)  # the trumps held, and their pairs
OTHER_POINTS = _add(2 * SEVERAL, OTHERS)
SUIT_SPLITS = _add(SOME**SEATS, SUITS, shared=True)
SUIT_TOPS = _add((SEATS + 1) ** FEW, SUITS, shared=True)
TRUMP_TOPS = _add((SEATS + 1) * 2, TOP_TRUMPS)
REPLIES = _add(2 * FEW * FEW * FEW, OTHERS)  # can it win, and the most and the fewest points it can give
TRICK_FATE = _add(FEW * FEW**OTHERS)
BEST_REPLY = _add(SEATS * SEVERAL)  # who holds it, with the trick's points
LED_SPLIT = _add(SOME**SEATS)
