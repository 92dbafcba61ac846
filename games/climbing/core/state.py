"""The named fields of a state. Those marked "by seat" are indexed as `state[HAND + seat]`."""

MOST_SEATS = 4

HAND = 0
"""By seat: the cards held. A view has its own hand only."""
COUNT = HAND + MOST_SEATS
"""By seat: how many cards are held."""
SHARED_SIZE = COUNT + MOST_SEATS + 7
(
    PHASE,
    TURN,  # NOBODY when the game is over
    LIVE,  # every card that has not been played
    LAST_CARDS,
    LAST_SHAPE,  # the play to beat, or NO_SHAPE on a lead
    LAST_BY,
    WILD,  # one card of the wild rank, or 0; hidden during the bidding
) = range(COUNT + MOST_SEATS, SHARED_SIZE)

BIDDING, DOUBLING, PLAYING, OVER = range(4)

# The rest is Dou Dizhu's. Paoyao has fields of its own in their place.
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
    LUCK,  # hidden: the random stream for dealing again, the wild rank and the landlord's draws
) = range(DRAWN + MOST_SEATS, STATE_SIZE)

# The bits of SPRINGS.
NO_PEASANT_PLAY = 1
NO_LANDLORD_PLAY = 2
NO_SECOND_LANDLORD_PLAY = 4
UNPLAYED = NO_PEASANT_PLAY | NO_LANDLORD_PLAY | NO_SECOND_LANDLORD_PLAY

LANDLORD_SIDE, PEASANT_SIDE = range(2)
