"""Dou Dizhu behind the `Game` interface."""

from collections.abc import Callable, Mapping
from typing import Any

from paiju.games.catalog import GameSpec
from paiju.games.climbing import chance, deals, holdings, own_game, plays, positions, readings, splits, views  # noqa: F401
from paiju.games.climbing.cards import DECK, size
from paiju.games.climbing.fields import last_play, read_last
from paiju.games.climbing.notation import check_one_deck, read_cards, write_cards
from paiju.games.climbing.plays import NO_SHAPE, PASS_MOVE, kind_of, rank_of
from paiju.games.climbing.rules import (
    LANDLORD_HAND_SIZE,
    MAX_DEALS,
    NO_BIDDING,
    SEATS,
    Rules,
    make_rules,
)
from paiju.games.climbing.state import (
    BIDDING,
    BOMBS,
    BOTTOM,
    COUNT,
    DEALS,
    HAND,
    LANDLORD,
    LANDLORD_SIDE,
    LAST_BY,
    LAST_SHAPE,
    LIVE,
    PEASANT_SIDE,
    PHASE,
    SHOWN,
    STAKE,
    STATE_SIZE,
    TURN,
)
from paiju.games.errors import InputError
from paiju.games.game import Fields, Game, Position, Tests, Worlds, seat_or_none
from paiju.games.kernel import Move, State
from paiju.games.past import Trail
from paiju.games.values import read_fields

# `chance` is imported for the kernel function that it registers.


class DouDizhu(Game):
    rules: Rules
    state_size = STATE_SIZE
    # Of all hands of 20 cards, 3333444455556789TJQK has the most leads: 877, with kickers=any and shuttles.
    max_moves = 1024
    max_turns = SEATS * (MAX_DEALS + size(DECK))

    def __init__(self, spec: GameSpec, options: dict[str, Any], seats: int = SEATS) -> None:
        super().__init__(spec, options)
        self.seats = seats
        self.rules = make_rules(options, seats)
        sides = (LANDLORD_SIDE,) + (PEASANT_SIDE,) * (seats - 1)
        self.fixed_sides = sides if self.rules.bidding == NO_BIDDING else None

    def _read_move(self, view: State, text: object) -> Move:
        if view[PHASE] == BIDDING:
            return positions.read_bid_move(view, text)
        return readings.read_play(self.rules, text, last_play(view), _own_hand(view))

    def _read_view(self, fields: Fields, trail: Trail) -> State:
        return positions.read_view(self.rules, fields, trail)

    def _read_open_position(self, fields: Fields) -> Position:
        hands = positions.read_hands(fields)
        table = DouDizhu(self.spec, self.options, seats=len(hands))
        return Position(table, positions.read_open_state(table.rules, hands, fields), face_up=True)

    def _read_own_game(self, fields: Fields) -> tuple[Trail, list[int]]:
        return own_game.read_own_game(self.rules, fields)

    def _read_deal(self, fields: Fields) -> dict[str, Any]:
        return deals.read_deal(fields)

    def _stack(self, state: State, cards: Fields) -> None:
        deals.stack(self.rules, state, cards)

    def write_move(self, view: State, move: Move) -> str:
        if kind_of(move[1]) == plays.BID:
            return str(rank_of(move[1]))
        return readings.write_play(self.rules, move, int(view[LAST_SHAPE]))

    def write_state(self, state: State) -> dict[str, Any]:
        hands = [write_cards(hand) for hand in state[HAND : HAND + self.seats]]
        face_down = {"bottom": write_cards(state[BOTTOM])} if state[PHASE] == BIDDING else {}
        return {"hands": hands, "turn": seat_or_none(state[TURN]), **face_down, **self._public_facts(state)}

    def _public_facts(self, view: State) -> dict[str, Any]:
        if view[PHASE] == BIDDING:
            return {"stake": int(view[STAKE])}
        leading = view[LAST_SHAPE] == NO_SHAPE
        return {
            "landlord": seat_or_none(view[LANDLORD]),
            "last": "" if leading else readings.write_play(self.rules, last_play(view)),
            "last_by": seat_or_none(view[LAST_BY]),
            "stake": int(view[STAKE]),
            "bombs": int(view[BOMBS]),
        }

    def _own_facts(self, view: State, face_up: bool) -> dict[str, Any]:
        hand = _own_hand(view)
        return {
            "decision": "bid" if view[PHASE] == BIDDING else "play",
            "hand": write_cards(hand),
            "unseen": write_cards(0 if face_up else int(view[LIVE]) - hand),
            "counts": view[COUNT : COUNT + self.seats].tolist(),
            **self._public_facts(view),
        }

    def write_view(self, view: State) -> dict[str, Any]:
        at_a_bid = {"landlord": None, "last": "", "last_by": None, "bombs": 0}
        turns: dict[str, Any] = {"bottom": write_cards(view[SHOWN]), "bids": [], "history": []}
        return at_a_bid | self._own_facts(view, face_up=False) | turns

    def note_turn(self, notes: dict[str, Any], state: State, move: Move, turn: Fields) -> None:
        if state[PHASE] == BIDDING:
            dealt_again = self.after(state, move)[DEALS] > state[DEALS]
            notes["bids"] = [] if dealt_again else [*notes.get("bids", []), turn]
            return
        if "history" not in notes:
            notes |= {"bottom": write_cards(state[SHOWN]), "history": []}
        notes["history"].append(turn)

    def insights(self, position: Position) -> dict[str, Any]:
        facts = self._own_facts(position.state, position.face_up)
        fewest = splits.fewest_plays(self.rules, _own_hand(position.state))
        return facts | {"fewest_plays": [readings.write_play(self.rules, move) for move in fewest]}

    def read_position(self, given: Fields) -> Position:
        position = super().read_position(given)
        if max(position.state[COUNT : COUNT + SEATS]) > LANDLORD_HAND_SIZE:
            raise InputError(f"a hand has at most {LANDLORD_HAND_SIZE} cards here; solve takes larger ones.")
        return position

    def holdings(self, view: State, seat: int, worlds: Worlds) -> Tests:
        return holdings.tests_of(view, worlds, seat)

    def worlds(self, view: State, limit: int) -> list[State] | None:
        return views.list_worlds(self.rules, view, limit)

    def sure_line(self, view: State, move: Move) -> list[Move] | None:
        if view[PHASE] == BIDDING:
            return None
        hand = _own_hand(view)
        longest = max(int(view[COUNT + seat]) for seat in range(self.seats) if seat != view[TURN])
        run = splits.unstoppable_run(self.rules, hand, move, int(view[LIVE]) - hand, longest)
        if run is None:
            return None
        passes = [PASS_MOVE] * (self.seats - 1)
        return [turn for play in run for turn in (*passes, play)][len(passes) :]

    def referee_operations(self) -> Mapping[str, Callable[[Fields], dict[str, Any]]]:
        return {"moves": self._list_moves}

    def _list_moves(self, given: Fields) -> dict[str, Any]:
        fields = read_fields("field", given, ("hand", "last"))
        hand = read_cards("the hand", fields.get("hand", ""))
        if not hand:
            raise InputError('moves needs a hand, such as "hand": "34567".')
        last_cards, to_beat = read_last(self.rules, fields)
        check_one_deck("the hand and the play to beat", hand, last_cards)
        texts = [
            readings.write_play(self.rules, move, to_beat)
            for move in readings.plays_of(self.rules, hand, to_beat)
        ]
        return {
            "moves": [text for text in texts if "+" not in text],
            "other_readings": [text for text in texts if "+" in text],
        }


def _own_hand(view: State) -> int:
    return int(view[HAND + view[TURN]])
