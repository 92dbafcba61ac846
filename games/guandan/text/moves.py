"""From typed cards to a legal move, and back.

Where the cards have several readings, `=` and the reading follow them: `5S 6S 7S 8S 2H=straight:5`.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from paiju.games.climbing.core.moves import NO_SHAPE, PASS_MOVE
from paiju.games.climbing.core.state import PHASE
from paiju.games.climbing.text.cards import PASS_TEXT, as_text, is_pass, say_turn
from paiju.games.errors import IllegalMoveError
from paiju.games.guandan.core.cards import MOST_WILDS, RANK_LETTERS, wild_slot
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import (
    FLUSH,
    KINDS,
    STRAIGHT,
    TRIBUTE,
    beats,
    cards_of,
    is_bomb,
    kind_of,
    make_shape,
    shape_of,
)
from paiju.games.guandan.core.state import PAYING, level_of, own_cards
from paiju.games.guandan.core.tribute import cards_to_give, giving, low_slots
from paiju.games.guandan.text.cards import cards_said, write_cards
from paiju.games.guandan.text.readings import in_places, kind_said, readings_of, write_reading
from paiju.games.guandan.text.suits import certain_cards, spare_slots, with_suits
from paiju.games.guandan.text.typed import TypedCards, fits_meaning, fits_words, read_typed
from paiju.games.kernel import Move, State
from paiju.games.text.card_words import say_ranks
from paiju.games.text.messages import Message, _, listing, spelt
from paiju.games.two_decks.cards import DECK, Cards, kinds, minus, singles, size, within
from paiju.games.two_decks.names import WRITTEN_CARDS, say, unreadable

A_PLAY = _("a play")
_MOST_TRIED = 1100
"""Choices of suits. Five ranks have 1,024."""
_KIND_NAMES = [kind.name for kind in KINDS]
_WRITTEN_READING = re.compile(
    rf"(?P<cards>{WRITTEN_CARDS.pattern})=(?P<kind>{'|'.join(_KIND_NAMES)}):(?P<rank>\w)"
)
GIVING = re.compile("(?i)(?P<paid>pay|[进上]?贡)|(?P<returned>return|[还回][牌贡]?)")


class Source(NamedTuple):
    """Where the cards of a play come from."""

    cards: Cards = DECK
    preferred: tuple[int, ...] = ()
    """Sets of slots to take first, for cards that are typed without suits."""
    is_hand: bool = False

    @classmethod
    def hand(cls, cards: Cards, level: int) -> "Source":
        return cls(cards, spare_slots(cards, level), True)


def write_play(rules: GuandanRules, move: Move, level: int) -> str:
    if move == PASS_MOVE:
        return PASS_TEXT
    if kind_of(shape_of(move)) == TRIBUTE:
        return write_cards(cards_of(move))
    cards = " ".join(name for name, _rank in in_places(move, level))
    has_others = len(readings_of(rules, cards_of(move), level)) > 1
    return f"{cards}={write_reading(shape_of(move), level)}" if has_others else cards


def say_play(text: str) -> Message:
    """Anything that the game writes, with Chinese that reads back as the same."""
    if isinstance(text, Message):
        return text
    seat, colon, rest = text.partition(":")
    if colon and seat.isdigit():
        return listing((text.removesuffix(rest.lstrip()), say_play(rest.lstrip())), "")
    if found := _WRITTEN_READING.fullmatch(text):
        kind = kind_said(make_shape(_KIND_NAMES.index(found["kind"]), 0))
        cards, rank = say(found["cards"]), say_ranks(found["rank"])
        return spelt(text, f"{cards.in_chinese()}={kind.in_chinese()}{rank.in_chinese()}")
    return say_turn(text) if text == PASS_TEXT else say(text)


def split_play(value: object) -> tuple[TypedCards | None, str]:
    """The cards, or None for a pass; and what follows an `=`."""
    text = as_text(A_PLAY, value)
    if is_pass(text):
        return None, ""
    cards, _sign, meant = text.partition("=")
    return read_typed(A_PLAY, cards), meant


def _choices(typed: TypedCards, level: int, source: Source) -> list[Cards]:
    certain = certain_cards(A_PLAY, typed, level)
    if source.is_hand and kinds(lacking := minus(certain, source.cards)):
        raise IllegalMoveError(
            "not_in_hand",
            _(
                "{cards} needs {lacking}, which the hand lacks.",
                cards=cards_said(certain),
                lacking=cards_said(lacking),
            ),
        )
    return list(islice(with_suits(typed, certain, source.cards, level, source.preferred), _MOST_TRIED))


def read_play(rules: GuandanRules, value: object, level: int, last: Move, source: Source) -> Move:
    """The strongest reading that fits the text, if it may follow `last`.

    Cards without suits are a straight flush only if they are called one, or if a hand has them in no other
    suits. They take a wild card only if they are no play without.
    """
    (typed, meant), to_beat = split_play(value), shape_of(last)
    if typed is None:
        if to_beat == NO_SHAPE:
            raise IllegalMoveError("must_lead", _("the leader cannot pass, and must play some cards."))
        return PASS_MOVE
    choices, too_low = _choices(typed, level, source), None
    for move in _readings(rules, typed, choices, level, source):
        if fits_words(typed, move, level) and (not meant or fits_meaning(A_PLAY, meant, move, level)):
            if to_beat == NO_SHAPE or beats(shape_of(move), to_beat):
                return move
            too_low = too_low or move
    raise _too_low(rules, too_low, last, level) if too_low else _no_play(rules, choices[0], level)


def _readings(
    rules: GuandanRules, typed: TypedCards, choices: list[Cards], level: int, source: Source
) -> Iterator[Move]:
    for wilds in range(MOST_WILDS + 1):
        moves = (
            move
            for cards in choices
            if size(within(cards, wild_slot(level))) == wilds
            for move in readings_of(rules, cards, level)
        )
        flush, has_others = None, False
        for move in moves:
            if kind_of(shape_of(move)) == FLUSH and typed.bare and typed.kind != FLUSH:
                flush = flush or move
            else:
                has_others = True
                yield move
        if flush and source.is_hand and not has_others:
            yield flush
        if (flush or has_others) and typed.kind is None:
            return


def _too_low(rules: GuandanRules, move: Move, last: Move, level: int) -> IllegalMoveError:
    fix = _("It takes a higher play of the same kind, or a bomb.")
    if kind_of(shape_of(move)) == STRAIGHT:
        fix = _("If it is a straight flush, give its suit, or call it one.")
    elif is_bomb(shape_of(last)):
        fix = _("It takes a higher bomb. They go by size, with a straight flush between five and six.")
    return IllegalMoveError(
        "does_not_beat",
        _(
            "{play} ({kind}) does not beat {last} ({last_kind}). {fix}",
            play=say_play(write_play(rules, move, level)),
            kind=kind_said(shape_of(move)),
            last=say_play(write_play(rules, last, level)),
            last_kind=kind_said(shape_of(last)),
            fix=fix,
        ),
    )


def _no_play(rules: GuandanRules, cards: Cards, level: int) -> IllegalMoveError:
    if readings := readings_of(rules, cards, level):
        plays = listing(say_play(write_play(rules, move, level)) for move in readings)
        return IllegalMoveError(
            "not_a_play", _("those cards are not what they are called. They can be: {plays}.", plays=plays)
        )
    return IllegalMoveError(
        "not_a_play",
        _(
            "{cards} is no play. There are singles, pairs, trios, full houses, straights of five, three "
            "pairs or two trios in a row, bombs of four or more alike, and the four jokers.",
            cards=cards_said(cards) if kinds(cards) else _("nothing"),
        ),
    )


def read_one_card(value: object, level: int, source: Source) -> int:
    """The slot of a card that is paid or returned."""
    text = GIVING.sub("", as_text(A_PLAY, value), count=1)
    if is_pass(text.strip()) or (typed := read_typed(A_PLAY, text)).size != 1:
        raise IllegalMoveError(
            "wrong_phase", _("a tribute, and the return for it, is exactly one card. Name it.")
        )
    if typed.bare and not source.is_hand:
        raise unreadable(A_PLAY, text, text)
    return kinds(_choices(typed, level, source)[0])


def read_gift(rules: GuandanRules, view: State, value: object) -> Move:
    level, allowed = level_of(view), int(cards_to_give(rules, view))
    slot = read_one_card(value, level, Source.hand(own_cards(view), level))
    if slot & allowed:
        return giving(slot)
    if view[PHASE] == PAYING:
        text = _(
            "the tribute is the highest card that is not wild. Pay one of {cards}.",
            cards=cards_said(singles(allowed)),
        )
        raise IllegalMoveError("not_the_highest", text)
    if allowed & low_slots(rules, level):
        text = _(
            "return a card of rank {rank} or lower that is not of the level.",
            rank=say_ranks(RANK_LETTERS[rules.return_max]),
        )
    else:
        text = _(
            "with no low card, the return is the lowest. Give one of {cards}.",
            cards=cards_said(singles(allowed)),
        )
    raise IllegalMoveError("too_high", text)
