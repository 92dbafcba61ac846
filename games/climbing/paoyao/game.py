"""Paoyao behind the `Game` interface."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from paiju.games.climbing.core.cards import (
    DECK,
    card,
    run,
    size,
    without_ranks,
)
from paiju.games.climbing.core.partners import team_of
from paiju.games.climbing.game import ClimbingGame
from paiju.games.climbing.hidden.sampler import list_fillings
from paiju.games.climbing.paoyao.core import dealing, referee  # noqa: F401
from paiju.games.climbing.paoyao.core.constants import RANDOM_SEAT, SEATS
from paiju.games.climbing.paoyao.core.rules import DECKS, THREE_HIGH, TO_ACE, PaoyaoRules
from paiju.games.climbing.paoyao.core.state import STATE_SIZE
from paiju.games.climbing.paoyao.encoding import encoding_for
from paiju.games.climbing.paoyao.hidden import sampler, views  # noqa: F401
from paiju.games.climbing.paoyao.insights import PaoyaoInsights
from paiju.games.climbing.paoyao.match_rules import PaoyaoMatchRules
from paiju.games.climbing.paoyao.notation import PaoyaoNotation
from paiju.games.climbing.paoyao.reader import PaoyaoReader
from paiju.games.climbing.paoyao.scene import PaoyaoScenery
from paiju.games.climbing.paoyao.text import refusals  # noqa: F401
from paiju.games.climbing.text.operations import ClimbingOperations
from paiju.games.kernel import NOBODY, State
from paiju.games.spec import GameSpec

# The imports marked F401 are there for the functions that they register.


def make_rules(options: Mapping[str, Any]) -> PaoyaoRules:
    four = int(options["threes"] == "low")
    removed = card(THREE_HIGH.index("3")) if options["threes"] == "removed" else 0
    deck, lowest_in_runs = without_ranks(DECK * DECKS, removed), four - options["threes_in_runs"]
    return PaoyaoRules(
        seats=SEATS,
        deck=deck,
        most_cards=size(deck) // SEATS,
        four=four,
        run_ranks=run(lowest_in_runs, four + TO_ACE + 1 - lowest_in_runs),
        longer_yao=int(options["longer_yao"]),
        first_lead=NOBODY if options["first_lead"] == RANDOM_SEAT else int(options["first_lead"]),
        partner_leads=int(options["lead_after_out"] == "partner"),
        first_out_target=options["first_out_target"],
        points_target=options["points_target"],
        snow_limit=options["snow_limit"] if options["snow"] else 0,
    )


class Paoyao(ClimbingGame):
    rules: PaoyaoRules
    seats = SEATS
    state_size = STATE_SIZE
    # The whole deck has at most 229 different plays.
    max_moves = 256
    fixed_sides = tuple(map(team_of, range(SEATS)))

    def __init__(self, spec: GameSpec, options: dict[str, Any]) -> None:
        super().__init__(spec, options)
        self.rules = make_rules(options)
        self.max_turns = SEATS * size(self.rules.deck)
        self.scoring = replace(spec.scoring, match_forfeit=spec.scoring.forfeit * options["match_deals"])
        self.notation = PaoyaoNotation(self)
        self.reader = PaoyaoReader(self)
        self.insights = PaoyaoInsights(self, self.notation)
        self.scenery = PaoyaoScenery(self)
        self.encoding = encoding_for(self.rules)
        self.match_rules = PaoyaoMatchRules(self)
        self.operations = ClimbingOperations(self.rules).by_name()

    def worlds(self, view: State, limit: int) -> list[State] | None:
        return list_fillings(view, limit)
