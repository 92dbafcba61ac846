"""Shengji behind the `Game` interface."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from paiju.games.catalog import GameSpec
from paiju.games.errors import InputError
from paiju.games.game import Fields, Game, MatchState, Position, Tests, Worlds
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.past import Trail
from paiju.games.shengji.core import (
    constants,
    movegen,  # noqa: F401
)
from paiju.games.shengji.core.cards import kinds
from paiju.games.shengji.core.constants import DECLARER_BANKS, LEVELS
from paiju.games.shengji.core.moves import is_throw
from paiju.games.shengji.core.referee import is_leading
from paiju.games.shengji.core.rules import CUT_TO_SHAPE, HAND_SIZE, OWN_SHAPE, PAIR_ONLY, SEATS, TEAMS, Rules
from paiju.games.shengji.core.scoring import settle_levels
from paiju.games.shengji.core.state import (
    BANKER,
    DECLARING,
    PHASE,
    PLAYING,
    POINTS,
    STATE_SIZE,
    TRUMP,
    led_cards,
)
from paiju.games.shengji.core.throws import stands
from paiju.games.shengji.hidden import sampler
from paiju.games.shengji.scene import ShengjiScenery
from paiju.games.shengji.text import given_deals, reports
from paiju.games.shengji.text.moves import PASS, read_action
from paiju.games.shengji.text.notation import CardOrder
from paiju.games.shengji.text.notes import read_own_game
from paiju.games.shengji.text.open_hands import read_open_state
from paiju.games.shengji.text.operations import Operations
from paiju.games.shengji.text.positions import read_view

# `movegen` is imported for the kernel functions that it registers.

_MOST_DECLARATIONS = 4


_UNCAPPED = 1 << 30


def make_rules(options: Mapping[str, Any]) -> Rules:
    by_shape = CUT_TO_SHAPE if options["trump_pair_beats_any_two"] else OWN_SHAPE
    return Rules(
        level=LEVELS.index(options["level"]),
        banker=NOBODY if options["banker"] == DECLARER_BANKS else int(options["banker"]),
        declare_timing=constants.DECLARE_TIMINGS.index(options["declare_timing"]),
        override=constants.OVERRIDERS.index(options["override"]),
        self_override=int(options["self_override"]),
        no_declare=constants.NO_DECLARE_RULES.index(options["no_declare"]),
        tractor_follow=constants.TRACTOR_FOLLOWS.index(options["tractor_follow"]),
        throw_check=constants.THROW_CHECKS.index(options["throw_check"]),
        throw_penalty=constants.THROW_PENALTIES.index(options["throw_penalty"]),
        ruff=PAIR_ONLY if options["ruff_check"] == "pair_only" else by_shape,
        kitty_multiplier=constants.KITTY_MULTIPLIERS.index(options["kitty_multiplier"]),
        max_gain=_UNCAPPED if options["max_gain"] == constants.NO_CAP else int(options["max_gain"]),
    )


class Shengji(Game):
    rules: Rules
    seats = SEATS
    state_size = STATE_SIZE
    max_moves = 512
    # A turn for each card dealt and played, a round of asking around each declaration, and the burial.
    max_turns = SEATS * (2 * HAND_SIZE + _MOST_DECLARATIONS + 1) + 2

    def __init__(self, spec: GameSpec, options: dict[str, Any]) -> None:
        super().__init__(spec, options)
        if LEVELS[-1] not in options["must_play"]:
            raise InputError(
                "must_play has to include A, at which the match is won, as in must_play=5,T,K,A."
            )
        self.rules = make_rules(options)
        self.fixed_sides = tuple((seat - max(self.rules.banker, 0)) % TEAMS for seat in range(SEATS))

    def scenery(self) -> ShengjiScenery:
        return ShengjiScenery(self)

    def _read_move(self, view: State, text: object) -> Move:
        return read_action(self.rules, view, text)

    def _read_view(self, fields: Fields, trail: Trail) -> State:
        return read_view(self.rules, fields, trail)

    def _read_open_position(self, fields: Fields) -> Position:
        return Position(self, read_open_state(self.rules, fields), face_up=True)

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        return read_own_game(self.rules, fields)

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        return given_deals.read_deal(fields)

    def _stack(self, state: State, cards: Fields) -> None:
        given_deals.stack(self.rules, state, cards)

    def write_view(self, view: State) -> dict[str, Any]:
        return reports.write_view(self.rules, view, face_up=False) | {"declarations": [], "history": []}

    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        """Passes say nothing, and the burial is the banker's secret."""
        if state[PHASE] <= DECLARING and kinds(move):
            notes.setdefault("declarations", []).append(turn)
        elif state[PHASE] == PLAYING:
            if is_leading(state) and (led := led_cards(self.after(state, move))) != move:
                turn = {**turn, "move": self.write_move(state, led), "failed_throw": turn["move"]}
            notes.setdefault("history", []).append(turn)

    def write_move(self, view: State, move: Move) -> str:
        return CardOrder.of(view).write(move) or PASS

    def write_state(self, state: State) -> dict[str, Any]:
        return reports.write_table(self.rules, state)

    def dealt_hands(self, start: State) -> list[str]:
        return super().dealt_hands(reports.after_the_deal(self.rules, start))

    def insights(self, position: Position) -> dict[str, Any]:
        return reports.write_view(self.rules, position.state, position.face_up)

    def remark(self, state: State, move: Move) -> str:
        if is_leading(state):
            return reports.throw_remark(
                self.rules, CardOrder.of(state), move, led_cards(self.after(state, move))
            )
        return reports.ruff_remark(self.rules, state, move) if state[PHASE] == PLAYING else ""

    def events(self, view: State, move: Move, worlds: Worlds) -> Tests:
        if not (is_leading(view) and is_throw(int(view[TRUMP]), move)):
            return {}
        return {"throw_stands": np.array([stands(self.rules, world, move) for world in worlds])}

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        return reports.holdings_in(view, worlds, seat)

    def worlds(self, view: State, limit: int) -> list[State] | None:
        return sampler.list_worlds(view, limit)

    def referee_operations(self) -> Mapping[str, Callable[[Fields], dict[str, Any]]]:
        return Operations(self.rules, self.options["must_play"]).by_name()

    def start_match(self) -> MatchState:
        start = [self.options["level"]] * TEAMS
        return MatchState({"levels": start, "banker": None}, {"banker": DECLARER_BANKS})

    def settle(self, standing: MatchState, state: State) -> MatchState:
        must_play, before = self.options["must_play"], standing.facts["levels"]
        result = settle_levels(self.rules, must_play, before, int(state[BANKER]), int(state[POINTS]))
        after, banker = result["levels"], result["next_banker"]
        options = {} if banker is None else {"level": after[banker % TEAMS], "banker": banker}
        return MatchState({"levels": after, "banker": banker}, options, result["match_winner"])
