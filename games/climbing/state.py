"""The named fields of a state. Those marked "by seat" are indexed as `state[HAND + seat]`."""

from paiju.games.climbing.rules import SEATS

HAND = 0
"""By seat: the cards held. A view has its own hand only."""
COUNT = HAND + SEATS
"""By seat: how many cards are held."""
BID = COUNT + SEATS
"""By seat: the amount bid, or 0."""

_SINGLE_FIELDS = 15
STATE_SIZE = BID + SEATS + _SINGLE_FIELDS
(
    PHASE,
    TURN,  # NOBODY when the game is over
    LANDLORD,  # the highest bidder so far, or NOBODY
    STAKE,  # the highest bid so far
    LIVE,  # every card that has not been played
    BOTTOM,  # hidden: the bottom cards while they lie face down
    SHOWN,  # the bottom cards that the landlord must still hold
    LAST_CARDS,
    LAST_SHAPE,  # the play to beat, or NO_SHAPE on a lead
    LAST_BY,
    BOMBS,  # bombs and rockets played
    SPRINGS,  # which of the two springs can still happen
    FIRST_BIDDER,
    DEALS,  # how many times the cards have been dealt
    REDEAL_STREAM,  # hidden: the random stream for dealing again
) = range(BID + SEATS, STATE_SIZE)

BIDDING, PLAYING, OVER = range(3)

# The bits of SPRINGS.
NO_PEASANT_PLAY = 1
NO_LANDLORD_PLAY = 2
NO_SECOND_LANDLORD_PLAY = 4
UNPLAYED = NO_PEASANT_PLAY | NO_LANDLORD_PLAY | NO_SECOND_LANDLORD_PLAY

LANDLORD_SIDE, PEASANT_SIDE = range(2)
