"""All that a game's result depends on, beside its deal's number and its lineup."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.kernel import State
from paiju.games.text.messages import _, counted
from paiju.games.text.values import Fields
from paiju.search.strategies import OUTSIDE, Strategy
from paiju.tournaments.bots.bot import Bot
from paiju.tournaments.inputs.entrants import Roster
from paiju.tournaments.play.loop import Numbers

DEFAULT_MOVE_SECONDS = 10.0
CORRECTED = "corrected_thousandths"


@dataclass(frozen=True)
class Conditions:
    game: Game
    roster: Roster
    seed: int
    matches: bool = False
    """Whether each game is a whole match."""
    cards: Mapping[int, Fields] | None = None
    """By the deal's number, if the deals come from a file."""
    move_seconds: float = DEFAULT_MOVE_SECONDS
    keep_bots: bool = False
    counts_incidents: bool = True
    luck_reference: Strategy | None = None
    """The strategy by which the luck of the draws is taken out of a second score, if that is wanted."""

    @property
    def bots(self) -> list[Bot]:
        return [player for player in self.roster.players if isinstance(player, Bot)]

    @property
    def is_compiled(self) -> bool:
        """Whether compiled code plays every game alone, some thousands a second."""
        return not self.matches and not self.luck_reference and OUTSIDE not in self.policies

    @property
    def points(self) -> str | None:
        """The name of the count that a game ends with, if it has one."""
        return None if self.matches else self.game.spec.points

    @property
    def roles(self) -> tuple[str, ...]:
        return () if self.matches else self.game.spec.roles

    @property
    def incidents(self) -> tuple[str, ...]:
        return self.game.spec.incidents if self.counts_incidents and not self.matches else ()

    @property
    def extras(self) -> tuple[str, ...]:
        """What is counted for each seat beyond its result: the incidents, and then any corrected score."""
        return (*self.incidents, *[CORRECTED] * bool(self.luck_reference))

    @cached_property
    def policies(self) -> Numbers:
        return np.array([player.design.policy for player in self.roster.players], np.int64)

    @cached_property
    def values(self) -> NDArray[np.float64]:
        players = self.roster.players
        values = np.zeros((len(players), max(len(player.values) for player in players)))
        for row, player in zip(values, players, strict=True):
            row[: len(player.values)] = player.values
        return values

    def start(self, deal: int) -> State:
        return self.game.deal(self.seed, deal, self.cards[deal] if self.cards else None)

    def check_cards(self, needed: int) -> None:
        if self.cards is not None and needed > len(self.cards):
            raise InputError(
                _(
                    "the event needs at least {deals}, and the deal file has {count:,}. Add deals to "
                    "the file, or play fewer.",
                    deals=counted(needed, "deal"),
                    count=len(self.cards),
                )
            )

    def defaults(self, *others: Strategy) -> list[tuple[str, Any]]:
        """Those of the game's options, and of the parameters of the players and of any others."""
        parameters = (each for player in (*self.roster.players, *others) for each in player.design.parameters)
        return [*self.game.spec.read_options({}).items(), *((each.name, each.default) for each in parameters)]

    def describe(self) -> dict[str, Any]:
        """For a folder's settings, without the players and the cards."""
        bots = {"move_seconds": self.move_seconds, "keep_bots": self.keep_bots} if self.bots else {}
        return {
            "game": self.game.spec.name,
            "options": self.game.options,
            "seed": self.seed,
            "matches": self.matches,
            **bots,
            **({"correct_luck": self.luck_reference.describe()} if self.luck_reference else {}),
        }
