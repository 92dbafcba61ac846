"""Suits for the cards that were typed without them."""

import itertools
from collections.abc import Iterator, Sequence

from paiju.games.errors import IllegalMoveError
from paiju.games.guandan.core.cards import RANK_LETTERS, as_hand, rank_slots, wild_slot
from paiju.games.guandan.core.playable import flush_slots
from paiju.games.guandan.text.cards import as_cards, from_slots, slots_in, wild_name
from paiju.games.guandan.text.typed import TypedCards
from paiju.games.text.card_words import say_ranks
from paiju.games.text.messages import _, counted, sentences
from paiju.games.two_decks.cards import Cards, doubled, minus, plus, within
from paiju.games.two_decks.names import Names, say


def certain_cards(what: str, typed: TypedCards, level: int) -> Cards:
    """Those whose suits are known."""
    return as_cards(what, typed.named + Names({wild_name(level): typed.wilds}))


def spare_slots(cards: Cards, level: int) -> tuple[int, ...]:
    """Those of which a hand can give up a card and keep its straight flushes: with no wild, one, or two."""
    hand = as_hand(cards, level)
    return tuple(doubled(cards) | ~flush_slots(hand.naturals, wilds) for wilds in range(hand.wilds + 1))


def with_suits(
    typed: TypedCards, certain: Cards, pool: Cards, level: int, preferred: Sequence[int]
) -> Iterator[Cards]:
    """Each way to take the bare ranks from a pool: `preferred` slots first, and wild cards last."""
    choices = []
    for letter, count in typed.bare.items():
        slots = slots_in(within(minus(pool, certain), rank_slots(RANK_LETTERS.index(letter))))
        if len(slots) < count:
            cause = _(
                "that takes {cards} of rank {rank}, and there can be only {count}.",
                cards=counted(count, "card"),
                rank=say_ranks(letter),
                count=len(slots),
            )
            fix = _("Type a wild card as the {wild} that it is.", wild=say(wild_name(level)))
            raise IllegalMoveError("not_in_hand", sentences(cause, fix))
        slots.sort(key=lambda slot: (slot == wild_slot(level), [not slot & slots for slots in preferred]))
        choices.append(list(dict.fromkeys(itertools.combinations(slots, count))))
    return (plus(certain, from_slots(itertools.chain(*chosen))) for chosen in itertools.product(*choices))
