"""Slow, obvious Dou Dizhu on strings, written from the rules and sharing no code with the package."""

import functools
import itertools
from collections import Counter

RANKS = "3456789TJQKA2BR"
CHAIN = RANKS[:12]
DECK = "".join(rank * 4 for rank in RANKS[:13]) + "BR"

# name: (cards of each body rank, lengths of the body, kickers for each body rank, cards in a kicker)
TYPES = {
    "single": (1, [1], 0, 0),
    "pair": (2, [1], 0, 0),
    "triple": (3, [1], 0, 0),
    "triple_single": (3, [1], 1, 1),
    "triple_pair": (3, [1], 1, 2),
    "straight": (1, range(5, 13), 0, 0),
    "pair_chain": (2, range(3, 13), 0, 0),
    "plane": (3, range(2, 13), 0, 0),
    "plane_singles": (3, range(2, 13), 1, 1),
    "plane_pairs": (3, range(2, 13), 1, 2),
    "four_singles": (4, [1], 2, 1),
    "four_pairs": (4, [1], 2, 2),
    "shuttle": (4, range(2, 13), 0, 0),
    "shuttle_singles": (4, range(2, 13), 2, 1),
    "shuttle_pairs": (4, range(2, 13), 2, 2),
    "bomb": (4, [1], 0, 0),
}
SHUTTLES = ("shuttle", "shuttle_singles", "shuttle_pairs")


def ordered(cards):
    return "".join(sorted(cards, key=RANKS.index))


def without(hand, cards):
    left = ordered(hand)
    for card in cards:
        left = left.replace(card, "", 1)
    return left


def kickers_allowed(kickers, body, width, rule):
    if any(count % width for count in kickers.values()):
        return False
    if rule == "any":
        return True
    if any(rank in body for rank in kickers):
        return False
    if width == 2 or rule == "distinct":
        return all(count == width for count in kickers.values())
    if rule == "loose":
        return True
    lengthens = [
        rank for rank in kickers if kickers[rank] == 3 and (rank + body in CHAIN or body + rank in CHAIN)
    ]
    return not ("B" in kickers and "R" in kickers) and 4 not in kickers.values() and not lengthens


@functools.cache
def readings(cards, rule="strict"):
    """Every (type, body ranks) that the cards can be played as."""
    if cards == "BR":
        return [("rocket", "BR")]
    found, counts = [], Counter(cards)
    for name, (width, lengths, kickers, kicker_width) in TYPES.items():
        length, odd = divmod(len(cards), width + kickers * kicker_width)
        if odd or length not in lengths:
            continue
        ranks = RANKS if length == 1 else CHAIN
        for body in (ranks[low : low + length] for low in range(len(ranks) - length + 1)):
            if all(counts[rank] >= width for rank in body):
                rest = counts - Counter(body * width)
                if not kickers or kickers_allowed(rest, body, kicker_width, rule):
                    found.append((name, body))
    return found


def beats(reading, last):
    (name, body), (last_name, last_body) = reading, last
    if name == last_name:
        return len(body) == len(last_body) and RANKS.index(body[0]) > RANKS.index(last_body[0])
    return name == "rocket" or (name == "bomb" and last_name != "rocket")


@functools.cache
def leads(hand, rule="strict", ban=(), shuttle=False):
    """(cards, reading) for every part of the hand that is a play."""
    choices = [
        [rank * copies for copies in range(count + 1)] for rank, count in Counter(ordered(hand)).items()
    ]
    ban = ban if shuttle else (*ban, *SHUTTLES)
    parts = ("".join(part) for part in itertools.product(*choices))
    return [(cards, reading) for cards in parts for reading in readings(cards, rule) if reading[0] not in ban]


def outcomes(hands, turn, last=None, last_by=None, rule="strict", ban=()):
    """For each move, what seat 0, the landlord, wins from each peasant under plain minimax."""

    @functools.cache
    def answers(hand, last):
        plays = leads(hand, rule, ban)
        return [(*play, without(hand, play[0])) for play in plays if not last or beats(play[1], last)]

    def after_each(hands, turn, last, last_by):
        following = (turn + 1) % len(hands)
        if last:
            closed = following == last_by
            yield "pass", value(hands, following, *((None, None) if closed else (last, last_by)))
        for cards, reading, rest in answers(hands[turn], last):
            factor = 2 if reading[0] in ("bomb", "rocket") else 1
            if rest:
                after = (*hands[:turn], rest, *hands[turn + 1 :])
                yield cards, factor * value(after, following, reading, turn)
            else:
                yield cards, factor * (1 if turn == 0 else -1)

    @functools.cache
    def value(hands, turn, last, last_by):
        return (max if turn == 0 else min)(result for _, result in after_each(hands, turn, last, last_by))

    return list(after_each(tuple(map(ordered, hands)), turn, last, last_by))


@functools.cache
def fewest_plays(hand):
    return min(1 + fewest_plays(without(hand, cards)) for cards, _ in leads(hand)) if hand else 0


def straight_sets(hand):
    """Every collection of straights that the hand holds at once, the empty one too."""
    yield ()
    for low, high in itertools.combinations(range(len(CHAIN) + 1), 2):
        if high - low >= 5 and all(rank in hand for rank in CHAIN[low:high]):
            yield from ((CHAIN[low:high], *rest) for rest in straight_sets(without(hand, CHAIN[low:high])))
