"""How a seat wins by waiting for its rivals' singles, in Paoyao and in Dou Dizhu's variants.

A single is *stuck* if it can be in no other play. Its holder cannot go out without playing it, and unless
that is its last card, the others then have a turn. The waiting seat's teammates only pass.
"""

from paiju.games.climbing.core.cards import card, lowest_rank, size
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import compiled


@compiled
def sheds_all(hand: int, stuck: int) -> bool:
    """Whether a hand goes out before the rival that acts just before it, on that rival's stuck singles.

    Each card is matched with a lower single, and the lowest single is left over for the rival's last play.
    When the hand must lead, its lowest card leaves the rest as well matched.
    """
    while hand:
        stuck &= stuck - 1
        if stuck == 0 or lowest_rank(hand) <= lowest_rank(stuck):
            return False
        hand -= card(lowest_rank(hand))
    return True


@compiled
def covers_in(hand: int, bombs: int, entry: int) -> int:
    """How often a rival can overtake a single with a play that the card `entry` does not beat."""
    return size(hand & -entry) + bombs


@compiled
def lets_in(stuck: int, covers: int, entry: int) -> bool:
    """Whether a rival must let the card `entry` in, though the rivals after it have so many covers."""
    return count_bits(stuck & (entry - 1)) > covers + 1
