"""Who sits where, so that every deal is played from every side."""

from collections.abc import Iterable
from dataclasses import dataclass

from paiju.games.game import Game


@dataclass(frozen=True)
class Lineup:
    """One game of each deal. Players are numbered in the order in which they were entered."""

    players: tuple[int, ...]
    """The player in each seat."""
    counted: tuple[int, ...]
    """The seats for whose players the game counts, each with the result of its side."""


def lineups(game: Game, pairings: Iterable[tuple[int, int]]) -> list[Lineup]:
    games = []
    for pairing in pairings:
        for first, second in (pairing, pairing[::-1]):
            if sides := game.fixed_sides:
                players = tuple((first, second)[side] for side in sides)
                games.append(Lineup(players, (sides.index(0), sides.index(1))))
            else:
                for alone in range(game.seats):
                    players = tuple(first if seat == alone else second for seat in range(game.seats))
                    games.append(Lineup(players, (alone,)))
    return games
