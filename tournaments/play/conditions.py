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
from paiju.search.strategies import OUTSIDE, Strategy, policies_of, values_of
from paiju.tournaments.bots.bot import Bot
from paiju.tournaments.bots.in_process import BatchedPolicy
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
    def is_lockstep(self) -> bool:
        """Whether many games can go on side by side, with `net` and batched policies asked about all."""
        outside = (player for player in self.roster.players if player.design.policy == OUTSIDE)
        are_batched = all(player.design.is_net or isinstance(player, BatchedPolicy) for player in outside)
        return are_batched and not self.matches and not self.luck_reference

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
        return policies_of(self.roster.players)

    @cached_property
    def values(self) -> NDArray[np.float64]:
        return values_of(self.roster.players)

    def start(self, deal: int) -> State:
        return self.game.deal(self.seed, deal, self.cards[deal] if self.cards else None)

    def given_starts(self, deals: Numbers) -> Numbers:
        """The first state of each of these deals, if the cards are given; and otherwise none."""
        if not (self.cards and len(deals)):
            return np.empty((0, self.game.state_size), np.int64)
        distinct, places = np.unique(deals, return_inverse=True)
        return np.array([self.start(deal) for deal in distinct.tolist()])[places]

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
