"""The events of a logged hand of MCR, gathered into its deal and its turns."""

from collections.abc import Mapping, Sequence
from typing import Any

from paiju.logs.logged_game import LoggedGame, Step
from paiju.tournaments.bots.botzone.mahjong_referee import GAME
from paiju.tournaments.bots.botzone.mahjong_tiles import SEATS, WINDS, run_around

FLOWER = "f"


class MahjongTable:
    """Tiles are in paiju's notation, and seat 0 deals."""

    def __init__(self, has_own_walls: bool) -> None:
        self.hands: list[list[str]] = [[] for _seat in range(SEATS)]
        """The 13 tiles of each seat once its flowers are replaced."""
        self.dealt_flowers = [0] * SEATS
        self.walls: list[list[str]] = [[] for _seat in range(SEATS)]
        self.has_drawn = False
        """Whether the last event was a draw, so that a kong or a win is no claim."""
        self._has_own_walls = has_own_walls
        self._head: list[str] = []
        self._tail: list[str] = []
        self._steps: list[Step] = []
        self._from_tail = False

    def draw(self, seat: int, tile: str) -> None:
        self.walls[seat].append(tile)
        (self._tail if self._from_tail else self._head).append(tile)
        self.has_drawn, self._from_tail = True, tile == FLOWER

    def discard(self, seat: int, tile: str) -> None:
        self._steps.append(Step(seat, tile))
        self.has_drawn = self._from_tail = False

    def chow(self, seat: int, middle: str) -> None:
        self.claim(seat, "chow " + " ".join(run_around(middle)))

    def claim(self, seat: int, move: str) -> None:
        """Also one that loses to another seat's."""
        self._steps.append(Step(seat, move, is_claim=True))

    def kong(self, seat: int, tile: str) -> None:
        self._steps.append(Step(seat, f"kong {tile}" if self.has_drawn else "kong", not self.has_drawn))
        self.has_drawn, self._from_tail = False, True

    def win(self, seat: int) -> None:
        self._steps.append(Step(seat, "win", not self.has_drawn))

    def logged(
        self, round_wind: int, scores: Sequence[int] | None, personal: Mapping[str, Any], **options: object
    ) -> LoggedGame:
        options["round_wind"] = WINDS[round_wind]
        if self._has_own_walls:
            options["preset"] = "botzone"
        return LoggedGame(GAME, options, self._cards(), self._steps, scores, personal=personal)

    def _cards(self) -> dict[str, Any]:
        if self._has_own_walls:
            return {"hands": _rows(self.hands), "walls": _rows(self.walls)}
        # Flowers stand in for some of each hand's tiles, which then come as their replacements.
        hands = [
            [FLOWER] * count + hand[count:]
            for hand, count in zip(self.hands, self.dealt_flowers, strict=True)
        ]
        replacements = [
            tile for hand, count in zip(self.hands, self.dealt_flowers, strict=True) for tile in hand[:count]
        ]
        return {
            "hands": _rows(hands),
            "wall": " ".join(self._head),
            "tail": " ".join(replacements + self._tail),
        }


def _rows(rows: Sequence[Sequence[str]]) -> list[str]:
    return [" ".join(row) or "-" for row in rows]
