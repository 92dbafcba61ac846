"""Guandan's plays, found the slow way: by trying everything that the wild cards can stand for."""

import itertools
from collections import Counter

RANKS, RUN_ORDER = "23456789TJQKA", "A23456789TJQKA"
RUNS = {"straight": (5, 1), "tube": (3, 2), "plate": (2, 3)}
BOMBS = ["bomb4", "bomb5", "straight_flush", *(f"bomb{size}" for size in range(6, 11)), "jokers"]


def _without_wilds(ranks, options):
    """The readings of some ranks, with no thought of suits."""
    counts = Counter(ranks)
    if len(counts) == 1:
        names = {1: "single", 2: "pair", 3: "trio"}
        yield f"{names.get(len(ranks), f'bomb{len(ranks)}')}:{ranks[0]}"
    if counts == Counter("BBRR"):
        yield "jokers"
    if sorted(counts.values()) == [2, 3]:
        (trio, _), (pair, _) = counts.most_common()
        if pair in RANKS or options.get("joker_pair_kicker", True):
            yield f"full_house:{trio}"
    for name, (length, width) in RUNS.items():
        if len(counts) == length and len(ranks) == length * width:
            for start in range(len(RUN_ORDER) - length + 1):
                if counts == Counter(RUN_ORDER[start : start + length] * width):
                    yield f"{name}:{RUN_ORDER[start]}"


def readings(cards, level, options):
    """Of cards such as ["7H", "4S", "B"]."""
    naturals = [card for card in cards if card != level + "H"]
    wilds, found = len(cards) - len(naturals), set()
    if len({card[0] for card in naturals}) > 5:
        return found
    meanings = RANKS if naturals or options.get("low_wilds") else level
    is_one_suit = len({card[1:] for card in naturals}) == 1
    for meant in itertools.combinations_with_replacement(meanings, wilds):
        for reading in _without_wilds([card[0] for card in naturals] + list(meant), options):
            is_flush = reading.startswith("straight") and is_one_suit
            if is_flush:
                found.add(reading.replace("straight", "straight_flush"))
            if not is_flush or wilds or options.get("flush_as_straight"):
                found.add(reading)
    return found


def beats(reading, last, level):
    (kind, _, rank), (last_kind, _, last_rank) = reading.partition(":"), last.partition(":")
    if kind != last_kind:
        return kind in BOMBS and (last_kind not in BOMBS or BOMBS.index(kind) > BOMBS.index(last_kind))
    order = RUN_ORDER if kind in RUNS or kind == "straight_flush" else RANKS.replace(level, "") + level + "BR"
    return kind != "jokers" and order.index(rank) > order.index(last_rank)


def plays(hand, level, options):
    """Every play of a hand, as its sorted cards and its reading."""
    parts = {part for size in range(1, 11) for part in itertools.combinations(sorted(hand), size)}
    return {(part, reading) for part in parts for reading in readings(part, level, options)}
