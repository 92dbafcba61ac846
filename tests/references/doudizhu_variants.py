"""The plays of Dou Dizhu's variants, classified slowly from the rules. It shares no code with the package.

A reading is (type, body ranks, strength). Only a bomb has a strength, and a stronger one beats it.
"""

import functools
import itertools
from collections import Counter

from references import doudizhu as reference
from references.doudizhu import CHAIN, RANKS, SHUTTLES, kickers_allowed, ordered

PLAIN = RANKS[:13]
DECKS = {"4p": reference.DECK * 2, "short": PLAIN * 4}
LACKS = {
    "4p": {"triple_single", "plane_singles", "four_singles", "four_pairs"},
    "short": {"triple_pair", "plane_pairs"},
}
HOUSE_KICKERS = {"single": (1, 1), "pair": (2, 2), "singles": (2, 1)}
"""The cards in all, and those of one kicker."""
SOFT, HARD, FOUR_WILDS, ROCKET = 3, 4, 5, 9


def _house_readings(cards, rule):
    bodies = [("four", rank * 4) for rank in set(cards) if cards.count(rank) >= 4]
    for name, body in bodies + [("rocket", "BR")] * cards.endswith("BR"):
        rest = Counter(cards) - Counter(body)
        for kickers, (total, width) in HOUSE_KICKERS.items():
            if (
                f"{name}_{kickers}" != "four_singles"
                and rest.total() == total
                and kickers_allowed(rest, body, width, rule)
            ):
                yield f"{name}_{kickers}", body[0] if name == "four" else body, 0


@functools.cache
def plain_readings(cards, variant, kickers="strict", shuttle=False, house_types=False):
    if cards == ("BBRR" if variant == "4p" else "BR"):
        return {("rocket", "BR", ROCKET)}
    if variant == "4p" and len(cards) >= 4 and len(set(cards)) == 1:
        return {("bomb", cards[0], len(cards))}
    lacks = {*LACKS.get(variant, ()), *(() if shuttle else SHUTTLES), "rocket"}
    found = {
        (name, body, HARD * (name == "bomb"))
        for name, body in reference.readings(cards, kickers)
        if name not in lacks
    }
    if variant == "4p" and cards.endswith("BBRR"):
        return set()
    if variant == "short" and len(cards) == 4 and cards in CHAIN:
        found.add(("straight", cards, 0))
    return found | set(_house_readings(cards, kickers) if house_types else ())


@functools.cache
def readings(cards, variant, wild="", **options):
    """Found by trying every rank for every wild card."""
    naturals = cards.replace(wild, "") if wild else cards
    if naturals == cards:
        return plain_readings(cards, variant, **options)
    if not naturals:
        return {("bomb", wild, FOUR_WILDS)} if len(cards) == 4 else plain_readings(cards, variant, **options)
    return {
        (name, body, SOFT if strength else 0)
        for meant in itertools.combinations_with_replacement(PLAIN, len(cards) - len(naturals))
        for name, body, strength in plain_readings(ordered(naturals + "".join(meant)), variant, **options)
    }


def parts_of(hand, order=RANKS):
    choices = [[rank * copies for copies in range(hand.count(rank) + 1)] for rank in order if rank in hand]
    return ("".join(part) for part in itertools.product(*choices))


@functools.cache
def leads(hand, variant, wild="", **options):
    return {
        (cards, reading)
        for cards in parts_of(hand)
        if cards
        for reading in readings(cards, variant, wild, **options)
    }


def beats(reading, last):
    (name, body, strength), (last_name, last_body, last_strength) = reading, last
    if strength != last_strength:
        return strength > last_strength
    return (name, len(body)) == (last_name, len(last_body)) and RANKS.index(body[0]) > RANKS.index(
        last_body[0]
    )


def landlord_gain(hands, variant, wild="", hard_factor=2):
    """What seat 0, the landlord, wins from each peasant when it leads, under plain minimax."""

    @functools.cache
    def value(hands, turn, last, last_by):
        following, results = (turn + 1) % len(hands), []
        if last:
            results.append(
                value(hands, following, *((None, None) if following == last_by else (last, last_by)))
            )
        for cards, reading in leads(hands[turn], variant, wild):
            if not last or beats(reading, last):
                rest = reference.without(hands[turn], cards)
                factor = {0: 1, SOFT: 2}.get(reading[2], hard_factor)
                after = (*hands[:turn], rest, *hands[turn + 1 :])
                results.append(
                    factor * (value(after, following, reading, turn) if rest else -1 if turn else 1)
                )
        return (min if turn else max)(results)

    return value(tuple(hands), 0, None, None)
