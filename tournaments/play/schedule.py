"""Who sits where on which deal."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paiju.games.game import Game
from paiju.tournaments.inputs.entrants import Roster
from paiju.tournaments.play.loop import Numbers


@dataclass(frozen=True)
class Lineup:
    """One table. Players are numbered in the order in which they were entered."""

    players: tuple[int, ...]
    """The player in each seat."""
    counted: tuple[int, ...]
    """The seats for whose entrants the game counts, each with the result of its side."""


@dataclass(frozen=True)
class Schedule:
    """Boards that every lineup plays. Game g is lineup g % len(lineups) on board g // len(lineups)."""

    lineups: Sequence[Lineup]
    first_deal: int
    boards: int
    shared: bool = True
    """Whether the lineups of a board get one deal, or a deal each."""
    round: int = 0

    @property
    def games(self) -> int:
        return self.boards * len(self.lineups)

    @property
    def games_per_deal(self) -> int:
        return len(self.lineups) if self.shared else 1

    @property
    def deals(self) -> int:
        return self.games // self.games_per_deal

    @cached_property
    def players(self) -> Numbers:
        return np.array([lineup.players for lineup in self.lineups], np.int64)

    def deals_of(self, games: range) -> Numbers:
        return self.first_deal + np.arange(games.start, games.stop) // self.games_per_deal

    def players_of(self, games: range) -> Numbers:
        """Copying whole boards is much quicker than looking up each game."""
        skipped = games.start % len(self.lineups)
        boards = math.ceil((skipped + len(games)) / len(self.lineups))
        return np.tile(self.players, (boards, 1))[skipped : skipped + len(games)]


def seat(roster: Roster, entrants: Sequence[int], turn: int = 0) -> Lineup:
    """The lineup with these entrants by seat, counted for all. Each `turn` shifts partners by one."""
    members = [roster.entrants[entrant].members for entrant in entrants]
    players = [
        own[(turn + entrants[:place].count(entrants[place])) % len(own)] for place, own in enumerate(members)
    ]
    return Lineup(tuple(players), tuple(entrants.index(entrant) for entrant in dict.fromkeys(entrants)))


def from_every_side(game: Game, roster: Roster, pairings: Iterable[tuple[int, int]]) -> list[Lineup]:
    """The games in which each pair plays one deal, so that the luck of its cards cancels."""
    games = []
    for pairing in pairings:
        turns = range(math.lcm(*(len(roster.entrants[entrant].members) for entrant in pairing)))
        for first, second in (pairing, pairing[::-1]):
            if sides := game.fixed_sides:
                games += [seat(roster, [(first, second)[side] for side in sides], turn) for turn in turns]
                continue
            for alone in range(game.seats):
                entrants = [first if place == alone else second for place in range(game.seats)]
                games += [Lineup(seat(roster, entrants, turn).players, (alone,)) for turn in turns]
    return games
