"""A random world that fits a view, in bounded time however tight the clues are.

Cards are dealt to the holders that can take them. When none of those has room, other cards are
passed along an augmenting path, as in bipartite matching, which succeeds if any world exists. That
deal favours some worlds, so a Markov chain of random swaps follows, under which all are equally likely.
Where few cards are hidden, `list_worlds` gives every world instead.
"""

from collections.abc import Iterator
from itertools import islice

from paiju.games import kernel
from paiju.games.kernel import NOBODY, State
from paiju.games.runtime.bits import count_bits, lowest_bit, trailing_zeros
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream, below, next_word, random_member
from paiju.games.shengji.core.moves import SHORTEST_TRACTOR, unit_at, unit_tops
from paiju.games.shengji.core.rules import SEATS, Rules, seat_after
from paiju.games.shengji.core.state import (
    BANKER,
    BANKER_SHOWN,
    DECLARING,
    HANDS,
    HOLDERS,
    KITTY,
    LACKS,
    PAIRLESS,
    PHASE,
    PLAYING,
    SHOWN,
    STREAM,
    THROW_BEATER_LENGTH,
    THROW_BEATERS,
    TRACTORLESS,
    TRUMP,
    TURN,
    add_to,
    cards_at,
    hand_of,
    of_seat,
    take_from,
)
from paiju.games.shengji.hidden.views import (
    accepted,
    bank_of,
    broken_clues,
    could_hold,
    fits_clues,
    is_throw_beaten,
    place_shown_cards,
    room,
)
from paiju.games.two_decks.cards import (
    NO_CARDS,
    Cards,
    contains,
    doubled,
    kinds,
    minus,
    pairs,
    plus,
    random_card,
    singles,
    size,
    within,
)

Holders = int
"""A bit for each holder."""

_SWAPS_PER_CARD, _FEWEST_SWAPS = 3, 48
_MOST_SWAPS = 200_000
_LINK_BITS = 4
_LINK_MASK = (1 << _LINK_BITS) - 1


_MOST_LISTED_CARDS = 14
"""With more hidden cards than this, there are nearly always too many worlds to list."""


@implements(kernel.sample, Rules)
def sample(rules: Rules, view: State, stream: Stream, world: State) -> None:
    kernel.copy_state(view, world)
    _fill(world, stream)
    if world[PHASE] <= DECLARING:
        world[STREAM] = next_word(stream)


@subroutine
def _fill(world: State, stream: Stream) -> None:
    pool = place_shown_cards(world)
    swaps = max(_SWAPS_PER_CARD * size(pool), _FEWEST_SWAPS)
    hidden = restricted = in_joint_clues = 0
    for holder in range(HOLDERS):
        hidden |= (room(world, holder) > 0) << holder
    for seat in range(SEATS):
        restricted |= (world[LACKS + seat] | world[PAIRLESS + seat]) * (hidden >> seat & 1)
        in_joint_clues |= world[THROW_BEATERS + seat] | world[TRACTORLESS + seat]
    banked = minus(cards_at(world, BANKER_SHOWN), bank_of(world))
    pool = minus(pool, banked)
    _deal(world, banked, hidden & _bank(world), stream)
    for seat in range(SEATS):
        if world[THROW_BEATER_LENGTH + seat] >= SHORTEST_TRACTOR and not is_throw_beaten(world, seat):
            pool = minus(pool, _plant_throw_beater(world, seat, pool, stream))
    _deal(world, within(pool, restricted), hidden, stream)
    _deal(world, within(pool, ~restricted), hidden, stream)
    if (restricted or in_joint_clues) and count_bits(hidden) > 1:
        _swap_at_random(world, hidden, swaps, in_joint_clues, stream)


@compiled
def _bank(world: State) -> Holders:
    return 1 << int(world[BANKER]) | 1 << KITTY


@subroutine
def _plant_throw_beater(world: State, thrower: int, pool: Cards, stream: Stream) -> Cards:
    """Give some seat a tractor that beats the failed one, as swaps would hardly ever. Returns the cards."""
    trump, length = world[TRUMP], world[THROW_BEATER_LENGTH + thrower]
    taker, planted, ways = thrower, NO_CARDS, 0
    for steps in range(1, SEATS):
        seat = seat_after(thrower, steps)
        paired = doubled(plus(hand_of(world, seat), pool)) & world[THROW_BEATERS + thrower]
        tops = unit_tops(trump, paired, length)
        while tops:
            tractor = pairs(unit_at(trump, paired, trailing_zeros(tops), length))
            missing = minus(tractor, hand_of(world, seat))
            if size(missing) <= room(world, seat) and could_hold(world, seat, tractor):
                ways += 1
                if below(stream, ways) == 0:
                    taker, planted = seat, missing
            tops -= lowest_bit(tops)
    add_to(world, of_seat(HANDS, taker), planted)
    return planted


@subroutine
def _deal(world: State, cards: Cards, holders: Holders, stream: Stream) -> None:
    while kinds(cards):
        card = random_card(cards, stream)
        cards = minus(cards, singles(card))
        taker = _random_taker(world, card, holders, stream)
        if taker == NOBODY:
            taker = _make_room(world, card, holders, stream)
        if taker != NOBODY:
            add_to(world, of_seat(HANDS, taker), singles(card))


@compiled
def _random_taker(world: State, card: int, holders: Holders, stream: Stream) -> int:
    """A random holder that can take the card, weighted by the room that it has."""
    taker, places = NOBODY, 0
    for holder in range(HOLDERS):
        if holders >> holder & 1 and card & accepted(world, holder):
            places += room(world, holder)
            if below(stream, places) < room(world, holder):
                taker = holder
    return taker


@compiled
def _loose_cards(world: State, holder: int) -> Cards:
    hand = hand_of(world, holder)
    return hand if holder == KITTY else minus(hand, cards_at(world, of_seat(SHOWN, holder)))


@compiled
def _passable(world: State, giver: int, taker: int) -> int:
    slots = kinds(_loose_cards(world, giver)) & accepted(world, taker)
    if _bank(world) >> giver & 1 and not _bank(world) >> taker & 1:
        slots &= kinds(minus(bank_of(world), cards_at(world, BANKER_SHOWN)))
    return slots


@compiled
def _pass_card(world: State, giver: int, taker: int, card: int) -> None:
    take_from(world, of_seat(HANDS, giver), singles(card))
    add_to(world, of_seat(HANDS, taker), singles(card))


@subroutine
def _make_room(world: State, card: int, holders: Holders, stream: Stream) -> int:
    """Pass cards along a shortest chain to a holder with room. Returns who can now take the card."""
    starts = givers = 0
    for holder in range(HOLDERS):
        starts |= (card & accepted(world, holder) != 0) << holder & holders
    reached = fresh = starts
    while fresh:
        frontier, fresh = fresh, 0
        for giver in range(HOLDERS):
            for taker in range(HOLDERS):
                is_step = frontier >> giver & (holders & ~reached) >> taker & 1
                if is_step and _passable(world, giver, taker):
                    givers |= giver << taker * _LINK_BITS
                    if room(world, taker) > 0:
                        return _pass_along(world, givers, taker, starts, stream)
                    reached, fresh = reached | 1 << taker, fresh | 1 << taker
    return NOBODY


@compiled
def _pass_along(world: State, givers: int, taker: int, starts: Holders, stream: Stream) -> int:
    """Follow a chain back from its end. `givers` has a field for each taker."""
    while not starts >> taker & 1:
        giver = givers >> taker * _LINK_BITS & _LINK_MASK
        slots = _passable(world, giver, taker)
        if slots == 0:
            return NOBODY
        _pass_card(world, giver, taker, random_card(singles(slots), stream))
        taker = giver
    return taker


@subroutine
def _swap_at_random(world: State, holders: Holders, swaps: int, in_joint_clues: int, stream: Stream) -> None:
    """A Markov chain of swaps that never break more clues. Swaps count once no clue is broken."""
    broken = broken_clues(world)
    for _ in range(_MOST_SWAPS):
        first = random_member(holders, stream)
        second = random_member(holders - (1 << first), stream)
        given = random_card(_loose_cards(world, first), stream)
        taken = random_card(_loose_cards(world, second), stream)
        if given & accepted(world, second) and taken & accepted(world, first):
            _pass_card(world, first, second, given)
            _pass_card(world, second, first, taken)
            after = broken_clues(world) if (given | taken) & in_joint_clues else broken
            if after <= broken and contains(bank_of(world), cards_at(world, BANKER_SHOWN)):
                broken = after
            else:
                _pass_card(world, first, second, taken)
                _pass_card(world, second, first, given)
        swaps -= broken == 0
        if swaps == 0:
            return


def list_worlds(view: State, limit: int) -> list[State] | None:
    known = view.copy()
    pool = place_shown_cards(known)
    # In a world the banker sees the kitty, so a proof over worlds would lend a banker who forgot it too much.
    forgot_kitty = view[TURN] == view[BANKER] and room(view, KITTY) > 0
    if view[PHASE] != PLAYING or size(pool) > _MOST_LISTED_CARDS or forgot_kitty:
        return None
    worlds = list(islice(_placings(known, pool, 0), limit + 1))
    return list(filter(fits_clues, worlds)) if len(worlds) <= limit else None


def _placings(world: State, pool: Cards, first_holder: int) -> Iterator[State]:
    if not kinds(pool):
        yield world
        return
    if any(room(world, holder) > size(within(pool, accepted(world, holder))) for holder in range(HOLDERS)):
        return
    slot = lowest_bit(kinds(pool))
    for holder in range(first_holder, HOLDERS):
        if room(world, holder) and slot & accepted(world, holder):
            placed = world.copy()
            add_to(placed, of_seat(HANDS, holder), singles(slot))
            # The second copy goes no earlier than the first, so that no world comes twice.
            yield from _placings(placed, minus(pool, singles(slot)), holder if slot & doubled(pool) else 0)
