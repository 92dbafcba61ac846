"""The fields that begin the state of every climbing game. Each game adds its own from SHARED_SIZE on.

Those marked "by seat" are indexed as `state[HAND + seat]`.
"""

MOST_SEATS = 4
TEAMS = 2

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
