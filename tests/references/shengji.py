"""Shengji's rules as they are written, slowly, on lists of card names. It shares no code with the package."""

import functools
from collections import Counter
from itertools import combinations

RANKS, SUITS = "23456789TJQKA", "CDHS"
DECK = ([rank + suit for suit in SUITS for rank in RANKS] + ["B", "R"]) * 2


def points(cards):
    return sum({"5": 5, "T": 10, "K": 10}.get(card[0], 0) for card in cards)


def without(cards, taken):
    left = sorted(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return left


def choices(cards, count):
    return sorted(set(combinations(sorted(cards), count)))


def pairs_in(cards):
    return [card for card, copies in Counter(cards).items() if copies == 2]


class Table:
    def __init__(self, level, trump, **options):
        self.level, self.trump, self.options = level, trump, options
        self.ranks = RANKS.replace(level, "")

    def group(self, card):
        return "trump" if len(card) == 1 or card[0] == self.level or card[1] == self.trump else card[1]

    def step(self, card):
        if len(card) == 1:
            return {"B": 14, "R": 15}[card] - (self.trump == "NT")
        if card[0] == self.level:
            return 13 if card[1] == self.trump else 12
        return self.ranks.index(card[0])

    def order(self, card):
        return self.step(card), card[1:]

    def cost(self, cards):
        return sorted(((self.group(card) == "trump", *self.order(card)) for card in cards), reverse=True)

    def top(self, cards):
        return max(map(self.step, cards))

    def suited(self, cards, group):
        return [card for card in cards if self.group(card) == group]

    def units(self, cards, size):
        """Every single, pair or tractor of that many cards."""
        if size == 1:
            return [[card] for card in set(cards)]
        runs = combinations(sorted(pairs_in(cards), key=self.order), size // 2)
        return [
            list(run) * 2
            for run in runs
            if [self.step(card) - self.step(run[0]) for card in run] == list(range(len(run)))
            and (len(run) == 1 or self.options.get("level_tractors", True) or self.level not in "".join(run))
        ]

    def split(self, cards):
        for size in (*range(len(cards) // 2 * 2, 0, -2), 1):
            if units := self.units(cards, size):
                unit = max(units, key=lambda unit: (self.top(unit), sorted(map(self.order, unit))))
                return [unit, *self.split(without(cards, unit))]
        return []

    def shape(self, cards):
        return [len(unit) for unit in self.split(cards)]

    def can_cut(self, cards, sizes):
        if not sizes or sizes[0] == 1:
            return len(cards) >= len(sizes)
        return any(self.can_cut(without(cards, unit), sizes[1:]) for unit in self.units(cards, sizes[0]))

    def throw(self, cards, others):
        """What is led."""
        units, group = self.split(cards), self.group(cards[0])
        hands, lowest = [self.suited(hand, group) for hand in others], min(map(self.step, cards))
        if self.options.get("throw_check") == "lowest_card":
            fails = any(self.step(card) > lowest for hand in hands for card in hand)
            beatable = [unit for unit in units if fails and lowest in map(self.step, unit)]
        else:
            beatable = [
                unit
                for unit in units
                if any(
                    self.top(rival) > self.top(unit)
                    for hand in hands
                    for rival in self.units(hand, len(unit))
                )
            ]
        if len(units) == 1 or not beatable:
            return sorted(cards)
        return sorted(
            min(beatable, key=lambda unit: (len(unit), self.top(unit), sorted(map(self.order, unit))))
        )

    def penalty(self, thrown, led):
        back = len(thrown) - len(led)
        return {"flat": 10 * bool(back), "per_card": 10 * back}.get(self.options.get("throw_penalty"), 0)

    def tractors_owed(self, lead, held):
        kept, waiting = [], [size for size in self.shape(lead) if size >= 4]
        while waiting:
            size = waiting.pop(0)
            tried = range(size, 2, -2) if self.options.get("tractor_follow") == "partial" else [size]
            if piece := next((piece for piece in tried if self.can_cut(held, [*kept, piece])), 0):
                kept.append(piece)
                waiting[:0] = [size - piece] * (size - piece >= 4)
        return kept

    def follow_fault(self, lead, hand, play):
        held = self.suited(hand, self.group(lead[0]))
        if without(play, hand):
            return "not_in_hand"
        if len(play) != len(lead):
            return "wrong_count"
        if len(self.suited(play, self.group(lead[0]))) < min(len(held), len(lead)):
            return "must_follow_suit"
        if len(held) <= len(lead):
            return None
        if not self.can_cut(play, self.tractors_owed(lead, held)):
            return "must_play_tractor"
        if len(pairs_in(play)) < min(len(pairs_in(lead)), len(pairs_in(held))):
            return "must_play_pair"
        return None

    def follows(self, lead, hand):
        return [list(play) for play in choices(hand, len(lead)) if not self.follow_fault(lead, hand, play)]

    def leads(self, hand):
        groups = [self.suited(hand, group) for group in ("trump", *SUITS)]
        return [
            list(lead)
            for cards in groups
            for size in range(1, len(cards) + 1)
            for lead in choices(cards, size)
        ]

    def strength(self, lead, play):
        """None for a play that does not contend."""
        groups, shape = set(map(self.group, play)), self.shape(lead)
        is_ruff = groups == {"trump"} and self.group(lead[0]) != "trump"
        if not is_ruff and groups != {self.group(lead[0])}:
            return None
        if is_ruff and self.options.get("ruff_check") == "pair_only":
            return (True, self.top(play)) if shape != [2] or pairs_in(play) else None
        if is_ruff and self.options.get("trump_pair_beats_any_two") is False and self.shape(play) != shape:
            return None
        tops = [
            self.top(unit)
            for unit in self.units(play, shape[0])
            if self.can_cut(without(play, unit), shape[1:])
        ]
        return (is_ruff, max(tops)) if tops else None

    def winner(self, plays):
        strengths = [self.strength(plays[0], play) or (False, -1) for play in plays]
        return strengths.index(max(strengths))

    def multiplier(self, lead):
        largest = self.shape(lead)[0]
        return {
            "twice_unit": 2 * largest,
            "doubling": 2 * 2 ** (largest // 2),
            "by_count": len(lead),
            "by_count_max2": min(len(lead), 2),
        }[self.options.get("kitty_multiplier", "twice_unit")]

    def best_points(self, hands, leader, kitty, banker, trick=()):
        """What the attackers still get under plain minimax over every legal move, failed throws too."""
        follows, winner_of = functools.cache(self.follows), functools.cache(self.winner)

        @functools.cache
        def search(hands, leader, trick):
            if len(trick) == 4:
                winner = (leader + winner_of(trick)) % 4
                won = sum(map(points, trick)) + (0 if hands[0] else points(kitty) * self.multiplier(trick[0]))
                return won * ((winner - banker) % 2) + (search(hands, winner, ()) if hands[0] else 0)
            seat, results = (leader + len(trick)) % 4, []
            attacks = (seat - banker) % 2
            for tried in follows(trick[0], hands[seat]) if trick else self.leads(hands[seat]):
                play = tried if trick else self.throw(tried, hands[:seat] + hands[seat + 1 :])
                after = (*hands[:seat], tuple(without(hands[seat], play)), *hands[seat + 1 :])
                fine = self.penalty(tried, play) * (-1 if attacks else 1)
                results.append(fine + search(after, leader, (*trick, tuple(play))))
            return max(results) if attacks else min(results)

        return search(tuple(map(tuple, hands)), leader, tuple(map(tuple, trick)))


def random_table(rng, **options):
    return Table(rng.choice(RANKS), rng.choice([*SUITS, "NT"]), **options)


def dense_deck(rng, table, kinds=9):
    """Shuffled cards from the top of trump and a run of two side suits, so that pairs and tractors abound."""
    by_group = [sorted(set(table.suited(DECK, group)), key=table.order) for group in ("trump", *SUITS)]
    first, second = rng.sample([cards for cards in by_group[1:] if cards], 2)
    start = rng.randrange(len(first) - kinds + 1)
    deck = (by_group[0][-kinds:] + first[start : start + kinds] + second[-kinds // 2 :]) * 2
    rng.shuffle(deck)
    return deck
