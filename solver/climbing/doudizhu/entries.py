"""Seats of the classic games that win from off the lead, because their rivals cannot help letting them in.

An *entry* is a card that no rival can beat. A single is *forced* if it is in no straight and nothing is left
to carry it as a kicker. A rival with two forced singles must play one before it is out. So a seat with an
entry can pass until then, take the lead, and need only go out from there. If it has an entry for pairs too,
forced pairs count as well.
"""

from paiju.games.climbing.core.cards import (
    COPIES,
    at_least,
    card,
    exactly,
    highest_rank,
    over,
    run,
    run_starts,
    size,
)
from paiju.games.climbing.core.moves import SHORTEST, STRAIGHT, TRIPLE, WIDTH
from paiju.games.climbing.core.state import COUNT, HAND
from paiju.games.climbing.core.tricks import next_seat
from paiju.games.climbing.doudizhu.core.rules import CLASSIC_SEATS, Rules, has_rocket
from paiju.games.climbing.doudizhu.core.state import LANDLORD
from paiju.games.kernel import State
from paiju.games.runtime.bits import count_bits, lowest_bit
from paiju.games.runtime.jit import compiled
from paiju.heuristics.climbing.doudizhu.hand import bombs_in
from paiju.solver.climbing.doudizhu.keys import links_in
from paiju.solver.climbing.doudizhu.sure_wins import goes_out, strongest

_MIN_STRAIGHT, _ROCKET_KICKERS = int(SHORTEST[STRAIGHT]), 2
_TRAPPED = 2
"""With this many forced plays, one is not the last."""
_EVERY_RANK = -1


@compiled
def _kicker_room(rules: Rules, hand: int) -> int:
    """No fewer than the kickers that the hand can carry, under any option."""
    bodies = count_bits(at_least(hand, WIDTH[TRIPLE])) + count_bits(at_least(hand, COPIES))
    return bodies + _ROCKET_KICKERS * has_rocket(rules, hand)


@compiled
def _forced_singles(rules: Rules, hand: int, ranks: int) -> int:
    starts = run_starts(at_least(hand, 1), _MIN_STRAIGHT)
    # Each count stays within its rank's field, since at most five straights cover a rank.
    in_straights = at_least(starts * run(0, _MIN_STRAIGHT), 1)
    return count_bits(exactly(hand, 1) & ranks & ~in_straights) - _kicker_room(rules, hand)


@compiled
def _forced_groups(rules: Rules, hand: int) -> int:
    links = links_in(hand)
    small = at_least(hand, 1) - at_least(hand, WIDTH[TRIPLE])
    return count_bits(small & ~(links | links * card(1))) - _kicker_room(rules, hand)


@compiled
def _last_card_goes(rules: Rules, last: int, first: int, second: int) -> bool:
    """`second` plays between `first` and the seat, so it can cover a low single or bomb it."""
    lower = last - 1
    if second == 0:
        return _forced_singles(rules, first, lower) >= _TRAPPED
    covers = size(second & ~lower) + bombs_in(rules, second)
    return (
        min(_forced_singles(rules, first, lower) - covers, _forced_singles(rules, second, lower)) >= _TRAPPED
    )


@compiled
def _wins_by_entry(rules: Rules, hand: int, first: int, second: int) -> bool:
    rivals = strongest(first, second)
    entries = over(hand, highest_rank(rivals))
    if entries == 0 or bombs_in(rules, rivals):
        return False
    entry, other = lowest_bit(exactly(entries, 1) or at_least(entries, 1)), second or first
    forced = min(_forced_singles(rules, first, _EVERY_RANK), _forced_singles(rules, other, _EVERY_RANK))
    if forced < _TRAPPED:
        pairs = over(at_least(hand, 2), highest_rank(at_least(rivals, 2)))
        forced = min(_forced_groups(rules, first), _forced_groups(rules, other)) if pairs else 0
        if forced < _TRAPPED or not goes_out(rules, hand - 2 * lowest_bit(pairs), rivals, forced - 1):
            return False
    return goes_out(rules, hand - entry, rivals, forced - 1)


@compiled
def gets_in(rules: Rules, state: State, seat: int) -> bool:
    """Whether a seat wins so, when a rival has the lead or the last play. Its teammate only passes."""
    first, second = state[HAND + state[LANDLORD]], 0
    if seat == state[LANDLORD]:
        after = next_seat(rules, seat)
        first = state[HAND + after]
        second = state[HAND + next_seat(rules, after)] if rules.seats == CLASSIC_SEATS else 0
    if state[COUNT + seat] == 1:
        return _last_card_goes(rules, state[HAND + seat], first, second)
    return _wins_by_entry(rules, state[HAND + seat], first, second)
