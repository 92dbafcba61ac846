"""Trumps as people write them, and the slot of each card under a level and a trump."""

import functools
import re
from dataclasses import dataclass

from paiju.games.errors import InputError, quote
from paiju.games.kernel import State
from paiju.games.shengji.core.order import (
    BIG_JOKER,
    NO_TRUMP,
    SMALL_JOKER,
    SUITS,
    arrange_slots,
    lane_slots,
    level_card,
    rank_slots,
    trump_group,
    trump_suit,
)
from paiju.games.shengji.core.state import LEVEL, TRUMP
from paiju.games.text.messages import Message, _, term
from paiju.games.two_decks.cards import SLOTS, Cards, doubled, kinds, plus, singles
from paiju.games.two_decks.constants import LEVELS
from paiju.games.two_decks.names import (
    COPIES,
    GAPS,
    NO_TRUMPS,
    SUIT_NAMES,
    Names,
    as_text,
    check_two_decks,
    in_suit_letters,
    read_names,
    say,
)
from paiju.games.two_decks.names import SUITS as SUIT_LETTERS

TRUMPS = (*SUIT_LETTERS, NO_TRUMPS)
_NO_TRUMP_WORDS = ("NT", "N", "NONE", "NOTRUMP", "NOTRUMPS", "无主", "無主", "无将")
_TRUMP_WORD = re.compile("trumps?|主牌?", re.IGNORECASE)
_JOKERS = {"B": SMALL_JOKER, "R": BIG_JOKER}


def read_trump(value: object) -> int:
    letters = re.sub(r"[\s_-]", "", in_suit_letters(str(value)))
    if letters not in TRUMPS + _NO_TRUMP_WORDS:
        raise InputError(_("trump must be S, H, D, C or NT, not {value}.", value=quote(value)))
    return TRUMPS.index(letters) if letters in TRUMPS else NO_TRUMP


def read_groups(what: str, value: object) -> list[int]:
    """Suits, with NO_TRUMP standing for the word "trump"."""
    letters = GAPS.sub("", in_suit_letters(_TRUMP_WORD.sub("T", as_text(what, value))))
    if not re.fullmatch("[CDHST]+", letters):
        raise InputError(
            _(
                "in {what}, {value} is no suit. Write S, H, D, C or trump.",
                what=term(what),
                value=quote(value),
            )
        )
    return [NO_TRUMP if letter == "T" else TRUMPS.index(letter) for letter in letters]


@functools.cache
def _slots_by_name(level: int, trump: int) -> dict[str, int]:
    """The slot of each card by its name, from the highest slot down."""
    suited = {
        rank + TRUMPS[suit]: rank_slots(level, number) & (lane_slots(suit) | level_card(suit))
        for suit in range(SUITS)
        for number, rank in enumerate(LEVELS)
    }
    slots = {name: arrange_slots(trump, slot) for name, slot in (suited | _JOKERS).items()}
    assert len(set(slots.values())) == SLOTS
    return dict(sorted(slots.items(), key=lambda item: -item[1]))


@dataclass(frozen=True)
class CardOrder:
    """Which card is in which slot."""

    level: int
    trump: int

    @classmethod
    def of(cls, state: State) -> "CardOrder":
        return cls(int(state[LEVEL]), trump_suit(int(state[TRUMP])))

    def cards(self, names: Names) -> Cards:
        cards, slots = (0, 0), _slots_by_name(self.level, self.trump)
        for name in names.elements():
            cards = plus(cards, singles(slots[name]))
        return cards

    def read(self, what: str, value: object) -> Cards:
        names = read_names(what, value)
        check_two_decks(what, [names])
        return self.cards(names)

    def names(self, cards: Cards) -> list[str]:
        """Trumps first, from high to low, and then suit by suit."""
        slots = _slots_by_name(self.level, self.trump).items()
        held, twice = kinds(cards), doubled(cards)
        return [name for name, slot in slots if slot & held for _copy in range(COPIES if slot & twice else 1)]

    def write(self, cards: Cards) -> str:
        return " ".join(self.names(cards))

    def say(self, cards: Cards) -> Message:
        return say(self.write(cards))

    def write_names(self, names: Names) -> str:
        return " ".join(
            sorted(names.elements(), key=_slots_by_name(self.level, self.trump).__getitem__, reverse=True)
        )

    def suit_group(self, suit: int) -> int:
        """The slots of a side suit, or those of trump for the trump suit and for NO_TRUMP."""
        if suit in (self.trump, NO_TRUMP):
            return trump_group(self.trump)
        return arrange_slots(self.trump, lane_slots(suit))

    def group_name(self, slots: int) -> str:
        sides = [suit for suit in range(SUITS) if suit != self.trump and slots & self.suit_group(suit)]
        return SUIT_NAMES[sides[0]] if sides else "trumps"
