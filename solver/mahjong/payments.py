"""Limits on what a win can cost one loser, in stakes."""

from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import (
    CHOW,
    CONCEALED_KONG,
    KONG,
    NO_MELDS,
    Melds,
    count_form,
    sets_needed,
)
from paiju.games.mahjong.basics.rule_sets import MCR, NORTHEAST, QIQIHAR, RULE_SETS, TWO_PLAYER, WUHAN
from paiju.games.mahjong.basics.rules import FLOWERS, Rules, uses
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    HAND_SETS,
    NUMBER_SUITS,
    PAIR_SIZE,
    Tiles,
    at_least,
    suit_kinds,
)
from paiju.games.mahjong.scoring import mcr, northeast, qiqihar, two_player
from paiju.games.mahjong.shanten.shapes import seven_pairs
from paiju.games.runtime.bits import count_bits, highest_bit
from paiju.games.runtime.jit import compiled
from paiju.solver.mahjong.chances import may_keep_to

NO_LIMIT = 1 << 62
_BYSTANDER_CHIPS, _MOST_CHIPS = 1, 6
_HIGHEST_SHARES = {
    # A base below 1,024, and two seats' doublings: 2 openings, 12 pi, 4 wilds and 8 concealed kongs.
    WUHAN: 1 << 10 + 2 + 12 + 2 * 4 + 2 * 8,
    # The best kind and manner, or an earthly hand; a black discard; the dealer.
    QIQIHAR: max(qiqihar.PATTERNS.values) * 4 * 2,
    # The best row; four kongs; a win on a kong.
    NORTHEAST: max(northeast.PATTERNS.values) * 4 << HAND_SETS,
    # No fan counts more than four times.
    MCR: mcr.BASE + FLOWERS + sum(mcr.PATTERNS.values) + HAND_SETS * sum(fan.value for fan in mcr.FANS),
    TWO_PLAYER: sum(two_player.PATTERNS.values) + COPIES,
}
_HIGHEST_SHARE = tuple(_HIGHEST_SHARES[row.number] for row in RULE_SETS.values())
_EXACT_STEPS = 16


@compiled
def highest_share(rules: Rules) -> int:
    return min(rules.cap or NO_LIMIT, _HIGHEST_SHARE[rules.rule_set])


@compiled
def usual_step(rules: Rules, loss: int) -> int:
    """How far apart the likely losses of about that size are. This guides the search, and bounds nothing."""
    if rules.rule_set == MCR:
        return mcr.BASE if loss <= 2 * mcr.BASE else 1 + loss // (2 * _EXACT_STEPS)
    if rules.rule_set == WUHAN:
        return max(highest_bit(loss), rules.minimum)
    return max(highest_bit(loss) // 2, 1)


@compiled
def most_paid(rules: Rules, pool: Tiles, melds: Melds, has_kongs: bool) -> tuple[int, int]:
    """What a win from these tiles can cost a seat: on a third seat's discard, and at the worst.

    `has_kongs` says whether the win may come with a kong that is not yet among the melds, or by way of one.
    """
    if rules.rule_set == MCR:
        return mcr.BASE, NO_LIMIT
    if rules.rule_set != NORTHEAST:
        return NO_LIMIT, NO_LIMIT
    if uses(rules, features.CHIPS):
        return _BYSTANDER_CHIPS, _MOST_CHIPS
    # Whoever supplies a flush's third meld is liable for all.
    for suit in range(NUMBER_SUITS):
        if may_keep_to(suit_kinds(suit), pool, melds, 0):
            return NO_LIMIT, NO_LIMIT
    may_be_pairs = melds == NO_MELDS and seven_pairs(pool, False).lack <= 1
    may_be_pungs = count_form(melds, CHOW) == 0 and count_bits(at_least(pool, PAIR_SIZE)) >= sets_needed(
        melds
    )
    if has_kongs or may_be_pairs or may_be_pungs:
        return 0, NO_LIMIT
    return 0, 1 << count_form(melds, KONG) + count_form(melds, CONCEALED_KONG)
