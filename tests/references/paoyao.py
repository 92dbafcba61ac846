"""Slow, obvious Paoyao on strings, written from the rules and sharing no code with the package."""

import functools
from collections import Counter
from typing import NamedTuple

from references.doudizhu_variants import parts_of

ORDERS = {"high": "456789TJQKA23BR", "removed": "456789TJQKA23BR", "low": "3456789TJQKA2BR"}
DECK = "456789TJQKA23" * 8 + "BBRR"
TIER_OF_ALIKE = {3: 1, 4: 3, 5: 6, 6: 9, 7: 12, 8: 13}
TIER_OF_JOKERS = {"BB": 2, "BR": 4, "RR": 7, "BBR": 8, "BRR": 11, "BBRR": 14}
TIER_OF_YAO = {2: 5, 3: 10, 4: 15, 5: 16, 6: 16, 7: 16, 8: 16}


@functools.cache
def reading(cards, threes="high", threes_in_runs=False, longer_yao=True):
    """(type, length or tier, height) of cards in their order, or None."""
    counts, height = Counter(cards), ORDERS[threes].index(cards[0])
    if cards in TIER_OF_JOKERS:
        return "bomb", TIER_OF_JOKERS[cards], 0
    if cards == "4" * (len(cards) - 1) + "A" and len(cards) > 2:
        return "bomb", TIER_OF_YAO[len(cards) - 1], len(cards) * longer_yao
    if len(counts) == 1:
        return (
            ("bomb", TIER_OF_ALIKE[len(cards)], height) if len(cards) > 2 else ("group", len(cards), height)
        )
    is_chain = len(counts) >= 3 and "".join(counts) in "3" * threes_in_runs + "456789TJQKA"
    if is_chain and set(counts.values()) in ({1}, {2}):
        return "run" if len(cards) == len(counts) else "double run", len(counts), height
    return None


def beats(play, last):
    if play[0] == "bomb":
        return play[1:] > last[1:] if last[0] == "bomb" else last[0] != "double run" or play[1] >= 3
    is_alike = play[0] == last[0] or (play[0], last[0]) == ("double run", "run")
    return is_alike and play[1] == last[1] and play[2] > last[2]


@functools.cache
def plays(hand, last="", threes="high", **options):
    def read(cards):
        return reading(cards, threes, **options)

    parts = (cards for cards in parts_of(hand, ORDERS[threes]) if cards and read(cards))
    return {cards for cards in parts if not last or beats(read(cards), read(last))}


def points_in(cards):
    return 5 * cards.count("5") + 10 * (cards.count("T") + cards.count("K"))


class Table(NamedTuple):
    hands: tuple[str, ...]
    turn: int
    points: tuple[int, ...] = (0, 0)
    trick: tuple[tuple[int, str], ...] = ()
    """Every turn of the open trick."""
    first_out: int | None = None
    winner: int | None = None
    stake: int | None = None
    """Set when the deal is over."""

    @property
    def last(self):
        return next(((seat, cards) for seat, cards in reversed(self.trick) if cards != "pass"), (None, ""))


def _banked(table):
    points = list(table.points)
    if table.trick:
        points[table.last[0] % 2] += sum(points_in(cards) for _, cards in table.trick)
    return table._replace(points=tuple(points), trick=())


def _next_holder(table, seat):
    return next(other % 4 for other in range(seat + 1, seat + 5) if table.hands[other % 4])


def _judged(table, first_out_target=90, points_target=140, snow=True, snow_limit=30):
    both_out = [team for team in (0, 1) if not table.hands[team] + table.hands[team + 2]]
    first = [] if table.first_out is None else [table.first_out % 2]
    claims = [team for team in first if table.points[team] >= first_out_target]
    claims += [team for team in (0, 1) if table.points[team] >= points_target] + both_out
    winner = table.winner if table.winner is not None else next(iter(claims), None)
    if winner is None or (snow and table.points[1 - winner] < snow_limit and not both_out):
        return table._replace(winner=winner)
    lost = _banked(table).points[1 - winner]
    return _banked(table)._replace(
        winner=winner, stake=1 if not snow or lost >= snow_limit else 2 if lost else 4
    )


def after(table, move, lead_after_out="partner", **targets):
    seat, hands = table.turn, list(table.hands)
    for card in move.replace("pass", ""):
        hands[seat] = hands[seat].replace(card, "", 1)
    first_out = seat if table.first_out is None and not hands[seat] else table.first_out
    table = table._replace(hands=tuple(hands), trick=(*table.trick, (seat, move)), first_out=first_out)
    table = _judged(table._replace(turn=_next_holder(table, seat)), **targets)
    if table.stake:
        return table
    taker = table.last[0]
    since = table.trick[max(place for place, (_, cards) in enumerate(table.trick) if cards != "pass") :]
    if {other for other in range(4) if hands[other]} <= {other for other, _ in since}:
        heir = (taker + 2) % 4 if lead_after_out == "partner" else _next_holder(table, taker)
        return _judged(_banked(table)._replace(turn=taker if hands[taker] else heir), **targets)
    return table


def moves(table):
    return plays(table.hands[table.turn], table.last[1]) | ({"pass"} if table.trick else set())


@functools.cache
def first_teams_gain(table, **options):
    """Under plain minimax."""
    if table.stake:
        return -table.stake if table.winner else table.stake
    best = min if table.turn % 2 else max
    return best(first_teams_gain(after(table, move, **options), **options) for move in moves(table))
