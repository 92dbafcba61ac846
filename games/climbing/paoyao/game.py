"""Paoyao behind the `Game` interface."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from paiju.games.catalog import GameSpec
from paiju.games.climbing.core.cards import (
    BIG_JOKER,
    COPIES,
    DECK,
    SMALL_JOKER,
    at_least,
    card,
    count_of,
    run,
    size,
    without_ranks,
)
from paiju.games.climbing.game import ClimbingGame
from paiju.games.climbing.hidden.sampler import list_fillings
from paiju.games.climbing.paoyao.core import dealing, referee  # noqa: F401
from paiju.games.climbing.paoyao.core.bombs import FEWEST_FOURS, FEWEST_JOKERS
from paiju.games.climbing.paoyao.core.constants import RANDOM_SEAT, SEATS, TEAMS
from paiju.games.climbing.paoyao.core.rules import DECKS, THREE_HIGH, TO_ACE, PaoyaoRules, ace, team_of
from paiju.games.climbing.paoyao.core.state import BANKED, FIRST_LEADER, FIRST_OUT, STATE_SIZE, TRICK, WINNER
from paiju.games.climbing.paoyao.hidden import sampler, views  # noqa: F401
from paiju.games.climbing.paoyao.scene import PaoyaoScenery
from paiju.games.climbing.paoyao.text import given_deals, positions, refusals  # noqa: F401
from paiju.games.climbing.paoyao.text.notes import read_own_game
from paiju.games.game import Fields, MatchState, Position, seat_or_none
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.past import Trail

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

    def scenery(self) -> PaoyaoScenery:
        return PaoyaoScenery(self)

    def _read_view(self, fields: Fields, trail: Trail) -> State:
        return positions.read_view(self.rules, fields, trail)

    def _read_open_position(self, fields: Fields) -> Position:
        return Position(self, positions.read_open_state(self.rules, fields), face_up=True)

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        return read_own_game(self.rules, fields)

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        return given_deals.read_deal(self.rules, fields)

    def _stack(self, state: State, cards: Fields) -> None:
        given_deals.stack(self.rules, state, cards)

    def _public_facts(self, view: State) -> dict[str, Any]:
        return {
            **self._standing(view),
            "points": view[BANKED : BANKED + TEAMS].tolist(),
            "trick": int(view[TRICK]),
            "first_out": seat_or_none(view[FIRST_OUT]),
            "winning_team": seat_or_none(view[WINNER]),
        }

    def write_view(self, view: State) -> dict[str, Any]:
        return self._own_facts(view, face_up=False) | {"leader": int(view[FIRST_LEADER]), "history": []}

    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        notes.setdefault("history", []).append(turn)

    def _bomb_tests(self, hands: int, wild: int) -> Mapping[str, object]:
        return {
            "four+": at_least(hands, COPIES) != 0,
            "jokers": count_of(hands, SMALL_JOKER) + count_of(hands, BIG_JOKER) >= FEWEST_JOKERS,
            "yao": (count_of(hands, self.rules.four) >= FEWEST_FOURS)
            & (count_of(hands, ace(self.rules)) > 0),
        }

    def worlds(self, view: State, limit: int) -> list[State] | None:
        return list_fillings(view, limit)

    def start_match(self) -> MatchState:
        return MatchState({"deals": 0, "totals": [0] * TEAMS}, {})

    def settle(self, standing: MatchState, state: State) -> MatchState:
        deals = standing.facts["deals"] + 1
        totals = [
            total + gain for total, gain in zip(standing.facts["totals"], self.payoffs(state), strict=False)
        ]
        facts = {"deals": deals, "totals": totals}
        if deals >= self.options["match_deals"]:
            return MatchState.won_on(totals, facts)
        leader = state[FIRST_LEADER] if state[FIRST_OUT] == NOBODY else state[FIRST_OUT]
        options = {"first_lead": RANDOM_SEAT if self.options["later_leads"] == RANDOM_SEAT else str(leader)}
        return MatchState(facts, options)
