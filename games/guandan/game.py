"""Guandan behind the `Game` interface."""

from collections.abc import Mapping
from typing import Any

from paiju.games.climbing.core.partners import team_of
from paiju.games.game import Game
from paiju.games.guandan.core import movegen, referee  # noqa: F401
from paiju.games.guandan.core.cards import BIG_JOKER
from paiju.games.guandan.core.constants import MOST_TURNS, RANDOM, SEATS
from paiju.games.guandan.core.rules import BY_LOT, GuandanRules
from paiju.games.guandan.core.state import STATE_SIZE
from paiju.games.guandan.encoding import ENCODING
from paiju.games.guandan.hidden import sampler, views  # noqa: F401
from paiju.games.guandan.insights import GuandanInsights
from paiju.games.guandan.match_rules import GuandanMatchRules
from paiju.games.guandan.notation import GuandanNotation
from paiju.games.guandan.reader import GuandanReader
from paiju.games.guandan.scene import GuandanScenery
from paiju.games.guandan.text.operations import GuandanOperations
from paiju.games.guandan.text.tribute import tribute_of
from paiju.games.kernel import State
from paiju.games.spec import GameSpec
from paiju.games.two_decks.constants import LEVELS

# The imports marked F401 are there for the functions that they register.


def make_rules(options: Mapping[str, Any]) -> GuandanRules:
    tribute = tribute_of(options["tribute"])
    return GuandanRules(
        seats=SEATS,
        level=BY_LOT if options["level"] == RANDOM else LEVELS.index(options["level"]),
        first_lead=BY_LOT if options["first_lead"] == RANDOM else int(options["first_lead"]),
        payers=BY_LOT if options["tribute"] == RANDOM else tribute.payers,
        winner=tribute.winner,
        loser=tribute.loser,
        return_max=BIG_JOKER if options["return_max"] == "any" else LEVELS.index(options["return_max"]),
        draws_equal_tribute=int(options["equal_tribute"] == RANDOM),
        payers_partner_leads=int(options["tribute_lead"] == "partner"),
        joker_pair_kicker=int(options["joker_pair_kicker"]),
        flush_as_straight=int(options["flush_as_straight"]),
        low_wilds=int(options["low_wilds"]),
    )


class Guandan(Game):
    rules: GuandanRules
    seats = SEATS
    state_size = STATE_SIZE
    # Room for all candidates. With every choice of suits, a hand can have over 10,000 moves.
    max_moves = 512
    max_turns = MOST_TURNS
    fixed_sides = tuple(map(team_of, range(SEATS)))

    def __init__(self, spec: GameSpec, options: dict[str, Any]) -> None:
        super().__init__(spec, options)
        self.rules = make_rules(options)
        self.notation = GuandanNotation(self)
        self.reader = GuandanReader(self)
        self.insights = GuandanInsights(self, self.notation)
        self.scenery = GuandanScenery(self)
        self.encoding = ENCODING
        self.match_rules = GuandanMatchRules(self)
        self.operations = GuandanOperations(self.rules).by_name()

    def payoff_range(self, view: State, seat: int) -> tuple[float, float]:
        return referee.gain_range(view, team_of(seat))

    def worlds(self, view: State, limit: int) -> list[State] | None:
        return sampler.list_worlds(view, limit)
