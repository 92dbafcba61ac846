"""The fields that Dou Dizhu adds to the state of a climbing game."""

from paiju.games.climbing.core.state import MOST_SEATS, SHARED_SIZE

BID = SHARED_SIZE
"""By seat: the stake that it bid, called or robbed at, or 0."""
DRAWN = BID + MOST_SEATS
"""By seat, hidden from the other peasants: the card that it lost to the landlord, while that is unplayed."""
STATE_SIZE = DRAWN + MOST_SEATS + 10
(
    LANDLORD,  # the highest bidder so far, or NOBODY
    STAKE,  # the highest bid so far
    DOUBLED,  # a bit for each seat that doubled or redoubled
    BOTTOM,  # hidden: the bottom cards while they lie face down
    SHOWN,  # the cards that the landlord is known to hold still
    BOMBS,  # how often bombs and rockets have doubled the stake
    SPRINGS,  # which of the two springs can still happen
    FIRST_BIDDER,
    DEALS,  # how many times the cards have been dealt
    STREAM,  # hidden: the random stream for dealing again, the wild rank and the landlord's draws
) = range(DRAWN + MOST_SEATS, STATE_SIZE)

# The bits of SPRINGS.
NO_PEASANT_PLAY = 1
NO_LANDLORD_PLAY = 2
NO_SECOND_LANDLORD_PLAY = 4
UNPLAYED = NO_PEASANT_PLAY | NO_LANDLORD_PLAY | NO_SECOND_LANDLORD_PLAY

LANDLORD_SIDE, PEASANT_SIDE = range(2)
