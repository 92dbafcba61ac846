"""Paoyao behind the `Game` interface."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from paiju.games.catalog import GameSpec
from paiju.games.climbing.core.cards import BIG_JOKER, COPIES, SMALL_JOKER, at_least, count_of, size
from paiju.games.climbing.core.moves import BOMB, KINDS, PAIR_CHAIN, STRAIGHT, kind_of, length_of
from paiju.games.climbing.core.state import HAND, TURN
from paiju.games.climbing.game import ClimbingGame
from paiju.games.climbing.hidden.views import every_filling
from paiju.games.climbing.paoyao import RANDOM_SEAT, SEATS, TEAMS
from paiju.games.climbing.paoyao.core.bombs import FEWEST_FOURS, FEWEST_JOKERS, TIER_EXAMPLES
from paiju.games.climbing.paoyao.core.rules import (
    BANKED,
    FIRST_LEADER,
    FIRST_OUT,
    STATE_SIZE,
    TRICK,
    WINNER,
    PaoyaoRules,
    ace,
    make_rules,
    team_of,
)
from paiju.games.climbing.paoyao.scene import PaoyaoScenery
from paiju.games.climbing.paoyao.text import positions
from paiju.games.climbing.text import refusals
from paiju.games.climbing.text.fields import check_dealt, read_dealt_hands, read_hands, read_seat
from paiju.games.climbing.text.notation import write_cards
from paiju.games.game import Fields, MatchState, Position, seat_or_none
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.past import Trail

_ANSWERS = {
    STRAIGHT: "a higher run of that length, a double run of as many ranks that starts higher, or a bomb",
    PAIR_CHAIN: "a higher double run of that length, or a bomb from four of a rank up",
}


@refusals.kind_name.register
def _kind_name(rules: PaoyaoRules, shape: int) -> str:
    return {STRAIGHT: "run", PAIR_CHAIN: "double run"}.get(kind_of(shape), KINDS[kind_of(shape)].name)


@refusals.what_beats.register
def _what_beats(rules: PaoyaoRules, shape: int) -> str:
    if kind_of(shape) == BOMB:
        return f"It takes a higher bomb than this one of tier {length_of(shape) + 1} of {len(TIER_EXAMPLES)}."
    return f"It takes {_ANSWERS.get(kind_of(shape), 'a higher play of the same kind, or a bomb')}."


@refusals.why_no_play.register
def _why_no_play(rules: PaoyaoRules, cards: int, wild: int) -> str:
    return (
        f"{write_cards(rules, cards)} is no combination. There are singles, pairs, runs and double runs "
        "of three ranks or more up to the ace, and bombs: three or more alike, two or more jokers, "
        "and two or more 4s with one ace."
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
        return positions.read_own_game(self.rules, fields)

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        hands = read_dealt_hands(self.rules, fields)
        check_dealt(self.rules, hands, self.rules.most_cards)
        leader = {"leader": read_seat(self.rules, fields, "leader", 0)} if "leader" in fields else {}
        return {"hands": [write_cards(self.rules, hand) for hand in hands], **leader}

    def _stack(self, state: State, cards: Fields) -> None:
        state[HAND : HAND + SEATS] = read_hands(self.rules, cards["hands"])
        state[TURN] = state[FIRST_LEADER] = cards.get("leader", state[FIRST_LEADER])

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
        return every_filling(view, limit)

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
