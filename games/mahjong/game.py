"""Mahjong behind the `Game` interface."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from paiju.games.catalog import GameSpec
from paiju.games.game import Fields, Game, MatchState, Position, Study, Tests, Worlds
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.mahjong import matches
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import CHOW, PUNG, form_of, kind_of
from paiju.games.mahjong.basics.rule_sets import RULE_SETS, RuleSet
from paiju.games.mahjong.basics.rules import Rules
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    EVERY_KIND,
    FULL_HAND,
    NO_TILE,
    NUMBERS,
    RED,
    count_of,
    without_tile,
)
from paiju.games.mahjong.core import movegen  # noqa: F401
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.moves import (
    CLAIM_CHOW,
    CLAIM_PUNG,
    DECLARE,
    DISCARD,
    MAKE_KONG,
    MOVE_ROWS,
    PASS,
    SPARE_ROWS,
    WIN_MOVE,
)
from paiju.games.mahjong.core.wall import tile_at
from paiju.games.mahjong.hidden import risks, sampler  # noqa: F401
from paiju.games.mahjong.options import BALANCES, NO_WILD, RANDOM_DEALER
from paiju.games.mahjong.scene import MahjongScenery
from paiju.games.mahjong.text import efficiency, given_deals, moves, positions, reports
from paiju.games.mahjong.text.melds import each_meld
from paiju.games.mahjong.text.notation import read_tile, read_wind, write_tiles
from paiju.games.mahjong.text.operations import Operations
from paiju.games.past import Trail

# `movegen` and `sampler` are imported for the kernel functions that they register.

_CLAIMS = {CHOW: CLAIM_CHOW, PUNG: CLAIM_PUNG}


def _make_rules(row: RuleSet, options: Mapping[str, Any]) -> Rules:
    seats = 3 if options.get("three_player") else row.seats
    kinds = NUMBERS | 1 << RED if options.get("tiles") == "112" else EVERY_KIND
    previous = options.get("previous_wild", NO_WILD)
    optional = {
        features.EXTRAS: options.get("extras"),
        features.CHIPS: options.get("settlement") == "simple",
        features.BANKROLL_CAP: options.get("bankroll_cap"),
    }
    return Rules(
        rule_set=row.number,
        features=row.features | sum(feature for feature, is_on in optional.items() if is_on),
        seats=seats,
        kinds=NUMBERS if options.get("three_player") else kinds,
        shapes=row.shapes,
        dealer=NOBODY if options["dealer"] == RANDOM_DEALER else int(options["dealer"]),
        step=seats - 1 if options.get("reverse") else 1,
        stake=options["stake"],
        minimum=options.get("minimum", 0),
        cap=options["cap"],
        round_wind=read_wind("round_wind", options.get("round_wind", "E")),
        previous_wild=NO_TILE if previous == NO_WILD else read_tile("previous_wild", previous),
        lucky_percent=options["lucky_percent"] if options.get("lucky_swaps") else 0,
        balances=tuple(options.get(name, 0) for name in BALANCES),
    )


class Mahjong(Game):
    rules: Rules
    state_size = at.STATE_SIZE
    # `rule` keeps a rating for each move, and its shortlist of plans, in the rows past the moves.
    max_moves = 2 * MOVE_ROWS + SPARE_ROWS
    # Each of 92 draws and 16 claims is followed by a discard, on which three seats may be asked.
    max_turns = 440

    def __init__(self, spec: GameSpec, options: dict[str, Any]) -> None:
        super().__init__(spec, options)
        self.rules = rules = _make_rules(RULE_SETS[spec.name.removeprefix("mahjong-")], options)
        self.seats, scoring = rules.seats, spec.scoring
        self.fixed_sides = (
            tuple(int(seat != max(rules.dealer, 0)) for seat in (0, 1)) if self.seats == 2 else None
        )
        self.scoring = replace(
            scoring,
            forfeit=scoring.forfeit * rules.stake,
            match_forfeit=scoring.match_forfeit * rules.stake,
            band_scale=scoring.band_scale / rules.stake,
        )

    def scenery(self) -> MahjongScenery:
        return MahjongScenery(self)

    def _read_move(self, view: State, text: object) -> Move:
        return moves.read_move(self.rules, view, self.moves(view), text)

    def write_move(self, view: State, move: Move) -> str:
        return moves.write_move(move)

    def _read_view(self, fields: Fields, trail: Trail) -> State:
        return positions.read_view(self.rules, fields)

    def _read_open_position(self, fields: Fields) -> Position:
        return Position(self, positions.read_open_state(self.rules, fields), face_up=True)

    def study(self, given: Fields) -> Study | None:
        fields, _ = self.spec.read_position_fields(given)
        if not fields.keys() <= set(efficiency.HAND_FIELDS):
            return None
        view = positions.read_lone_hand(self.rules, fields)
        shown, facts = self.write_view(view), efficiency.measure(self.rules, view)
        hand = {name: shown[name] for name in ("hand", "melds", "wild", "pi") if name in shown}
        return Study(
            int(view[at.TURN]),
            efficiency.ranked_moves(self.rules, view, facts),
            "tile_efficiency",
            hand | facts,
        )

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        return given_deals.read_deal(self.rules, fields)

    def _stack(self, state: State, cards: Fields) -> None:
        given_deals.stack(self.rules, state, cards)

    def dealt_hands(self, start: State) -> list[str]:
        """Each seat's 13 tiles, without the dealer's first draw."""
        drawn = (
            tile_at(start, self.seats * (FULL_HAND - 1)) if start[at.TILE] == NO_TILE else int(start[at.TILE])
        )
        hands = [at.hand_of(start, seat) for seat in range(self.seats)]
        hands[start[at.DEALER]] = without_tile(hands[start[at.DEALER]], drawn)
        return list(map(write_tiles, hands))

    def write_view(self, view: State) -> dict[str, Any]:
        return reports.write_view(self.rules, view) | {"history": []}

    def write_state(self, state: State) -> dict[str, Any]:
        return reports.write_state(self.rules, state)

    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        """A claim is noted once it has succeeded. Passes, swaps and a concealed kong's kind are secret."""
        seat, public = self.to_act(state), []
        if state[at.PHASE] == at.ACTING:
            is_concealed = move[0] == MAKE_KONG and count_of(at.hand_of(state, seat), move[1]) == COPIES
            sea_tile = f" {moves.write_move((DISCARD, int(state[at.TILE])))}" if move[0] == PASS else ""
            public = [{"seat": seat, "move": "kong" if is_concealed else turn["move"] + sea_tile}]
        elif state[at.PHASE] == at.CLAIMING:
            after = self.after(state, move)
            public = [
                {
                    "seat": other,
                    "move": moves.write_move((_CLAIMS.get(form_of(meld), MAKE_KONG), kind_of(meld))),
                }
                for other in range(self.seats)
                for meld in each_meld(after[at.MELDS + other])[len(each_meld(state[at.MELDS + other])) :]
            ]
        notes.setdefault("history", []).extend(public)

    def insights(self, position: Position) -> dict[str, Any]:
        view = position.hidden().state
        table = self.write_state(position.state) if position.face_up else reports.write_view(self.rules, view)
        return table | ({} if view[at.PHASE] == at.EXCHANGING else efficiency.measure(self.rules, view))

    def events(self, view: State, move: Move, worlds: Worlds) -> Tests:
        is_added = move[0] == MAKE_KONG and count_of(at.hand_of(view, self.to_act(view)), move[1]) == 1
        if move[0] not in (DISCARD, DECLARE) and not is_added:
            return {}
        answers = np.empty(len(worlds), np.bool_)
        risks.mark_deal_ins(self.rules, worlds, move, self.new_state(), answers)
        return {"deals_in": answers}

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        if view[at.PHASE] == at.EXCHANGING:
            return {}
        answers = np.empty(len(worlds), np.bool_)
        risks.mark_ready(self.rules, worlds, seat, answers)
        return {"ready": answers}

    def sure_line(self, view: State, move: Move) -> list[Move] | None:
        """Only a self-drawn win is sure. On a discard, a seat that comes sooner might win too."""
        return [move] if move == WIN_MOVE and view[at.PHASE] == at.ACTING else None

    def worlds(self, view: State, limit: int) -> list[State] | None:
        """Worlds are never listed: even one hidden hand and an empty wall leave too many."""
        return None

    def referee_operations(self) -> Mapping[str, Callable[[Fields], dict[str, Any]]]:
        return Operations(self.spec, self.rules).by_name()

    def start_match(self) -> MatchState:
        return matches.start(self.rules)

    def settle(self, standing: MatchState, state: State) -> MatchState:
        return matches.settle(self.rules, self.options, standing, state)
