"""The unseen cards of Guandan, as the beliefs deal them.

A kind is a rank, so that bombs and runs stay together, and the wild cards are a kind of their own. Suits
are drawn at the end, at random.
"""

from paiju.games.climbing.core.cards import count_of
from paiju.games.climbing.core.state import TURN, WILD
from paiju.games.guandan.core.cards import RANKS, by_rank, rank_slots
from paiju.games.guandan.core.constants import SEATS
from paiju.games.guandan.core.dealing import draw
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.state import cards_held, cards_shown, put_held
from paiju.games.guandan.hidden import sampler
from paiju.games.kernel import State
from paiju.games.runtime.bits import lowest_bit
from paiju.games.runtime.jit import compiled, implements, subroutine
from paiju.games.runtime.rng import Stream
from paiju.games.two_decks.cards import NO_CARDS, Cards, kinds, minus, plus, singles, size, within
from paiju.heuristics.learned.beliefs import unseen as hooks
from paiju.heuristics.learned.beliefs.unseen import HOLDERS, Unseen, add_holder, add_kind

WILD_KIND = RANKS + 1
"""It is no neighbour of any rank."""


@compiled
def _slots_of(view: State, kind: int) -> int:
    return int(view[WILD]) if kind == WILD_KIND else rank_slots(kind) & ~int(view[WILD])


@implements(hooks.list_unseen, GuandanRules)
def list_unseen(rules: GuandanRules, unseen: Unseen) -> None:
    known = unseen.known
    pool = sampler.place_shown_cards(known)
    for seat in range(SEATS):
        add_holder(unseen, seat, sampler.room(known, seat))
    for number in range(RANKS, -1, -1):
        kind = WILD_KIND if number == RANKS else number
        slots = _slots_of(known, kind)
        if kinds(pool) & slots:
            place = add_kind(unseen, kind, 0, size(within(pool, slots)))
            for holder in range(unseen.sizes[HOLDERS]):
                unseen.most[place, holder] *= (
                    sampler.allowed_slots(known, unseen.holders[holder]) & slots != 0
                )


@implements(hooks.copies_dealt, GuandanRules)
def copies_dealt(rules: GuandanRules, known: State, world: State, holder: int, kind: int) -> int:
    return size(within(minus(cards_held(world, holder), cards_held(known, holder)), _slots_of(known, kind)))


@implements(hooks.give, GuandanRules)
def give(rules: GuandanRules, world: State, holder: int, kind: int) -> None:
    slot = lowest_bit(kinds(sampler.unplaced_cards(world)) & _slots_of(world, kind))
    put_held(world, holder, plus(cards_held(world, holder), singles(slot)))


@compiled
def _dealt_to(world: State, seat: int) -> Cards:
    return within(minus(cards_held(world, seat), cards_shown(world, seat)), ~int(world[WILD]))


@implements(hooks.complete, GuandanRules)
@subroutine
def complete(rules: GuandanRules, world: State, stream: Stream) -> bool:
    pool = NO_CARDS
    for steps in range(1, SEATS):
        pool = plus(pool, _dealt_to(world, (world[TURN] + steps) % SEATS))
    for steps in range(1, SEATS):
        seat = (world[TURN] + steps) % SEATS
        counts, hand = by_rank(_dealt_to(world, seat)), minus(cards_held(world, seat), _dealt_to(world, seat))
        for rank in range(RANKS):
            if count_of(counts, rank):
                drawn = draw(within(pool, rank_slots(rank)), count_of(counts, rank), stream)
                hand, pool = plus(hand, drawn), minus(pool, drawn)
        put_held(world, seat, hand)
    return sampler.complete(rules, world, stream)
