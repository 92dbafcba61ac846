"""A whole hand from one player's notes: the tiles dealt, the tiles drawn, and every seat's turns."""

from collections import Counter
from contextlib import suppress

from paiju.games.errors import InputError
from paiju.games.kernel import Move, State
from paiju.games.mahjong.basics.rules import flower_count
from paiju.games.mahjong.basics.tiles import FLOWER, FULL_HAND, NO_TILE, count_of
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.claims import strength
from paiju.games.mahjong.core.moves import DECLARE, DISCARD, MAKE_KONG, PASS_MOVE
from paiju.games.mahjong.text import field_readers
from paiju.games.mahjong.text.moves import parse_move, tiles_named, write_move
from paiju.games.mahjong.text.positions import reading
from paiju.games.mahjong.text.positions.history import MOST_TURNS
from paiju.games.mahjong.text.positions.public_state import PublicState
from paiju.games.mahjong.text.positions.split_turns import rejoined
from paiju.games.mahjong.text.spoken import say
from paiju.games.mahjong.text.tiles import read_kinds, say_tiles, write_row, write_tile
from paiju.games.past import Trail
from paiju.games.referee import Referee
from paiju.games.text.messages import _, counted, term
from paiju.games.text.seats import seat_field
from paiju.games.text.turns import read_turns, split_turn
from paiju.games.text.values import Fields


class Notes:
    """Each of the player's decisions is read as a position of its own, so it is checked as any other is."""

    def __init__(self, referee: Referee, fields: Fields) -> None:
        self._referee, rules = referee, referee.rules
        self._seat = seat_field(fields, "seat", 0, rules.seats)
        self._table = {name: value for name, value in fields.items() if name != "draws"}
        turns = _without_end(
            rejoined(read_turns("history", fields.get("history", []), MOST_TURNS)), rules.seats
        )
        self._history = PublicState(rules, {**self._table, "history": turns}, self._seat).history
        if not self._history.is_from_start:
            raise InputError(
                _("the history must start with the dealer's turn. Check it, and give the dealer.")
            )
        dealt = read_kinds("hand", field_readers.need(fields, "hand", "123m456p789s1122z"), with_flowers=True)
        self._draws = read_kinds(term("draws", "field"), fields.get("draws", ""), with_flowers=True)
        if FLOWER in (*dealt, *self._draws) and not flower_count(rules):
            raise InputError(_("these rules have no flowers. Take them out of hand and draws."))
        self._flowers, self._hand = dealt.count(FLOWER), [kind for kind in dealt if kind != FLOWER]
        if len(self._hand) == FULL_HAND and self._seat == self._history.state[at.DEALER]:
            self._draws.insert(0, self._hand.pop())
        elif len(dealt) != FULL_HAND - 1 and len(self._hand) != FULL_HAND - 1:
            raise InputError(
                _(
                    "hand has {tiles}. Give the {dealt} that you were dealt.",
                    tiles=counted(len(dealt), "tile"),
                    dealt=FULL_HAND - 1,
                )
            )
        while len(self._hand) < FULL_HAND - 1:
            self._draw()

    def replay(self) -> tuple[Trail, list[int]]:
        """The turns, with the claims that the player let pass, and the places of its own decisions."""
        trail: Trail = []
        own, steps = [], self._history.trail
        for number, (state, move) in enumerate(steps):
            try:
                if state[at.TURN] != self._seat:
                    trail.append((state, move))
                    view, move = self._let_pass(number), PASS_MOVE
                else:
                    view = self._take_turn(number, state, move)
            except InputError as error:
                raise error.at(_("turn {number} of the history", number=number + 1)) from None
            if view is not None:
                own.append(len(trail))
                trail.append((view, move))
        if len([kind for kind in self._draws if kind != FLOWER]) > 1:
            raise InputError(
                _(
                    "the history has no turns for the draws {draws}. Check both.",
                    draws=say_tiles(write_row(self._draws)),
                )
            )
        return trail, own

    def _let_pass(self, number: int) -> State | None:
        """The view of another seat's tile, if the player had a claim that would have prevailed."""
        (_state, move), *following = self._history.trail[number : number + 2]
        # Of the last tile, the notes do not tell whether the player let it pass.
        if move[0] not in (DISCARD, DECLARE) or not following:
            return None
        after, made = following[0]
        if after[at.PHASE] == at.CLAIMING and after[at.TURN] == self._seat:
            return None
        if (view := self._view(number + 1, None)) is None:
            return None
        rules = self._referee.rules
        rival = strength(rules, view, int(after[at.TURN]), made[0]) if after[at.PHASE] == at.CLAIMING else 0
        could = max(strength(rules, view, self._seat, action) for action, _kind in self._referee.moves(view))
        return view if could > rival else None

    def _draw(self) -> int:
        while self._draws[:1] == [FLOWER]:
            self._flowers += 1
            del self._draws[0]
        if not self._draws:
            raise InputError(_("you drew a tile here, but draws has no more. Give every tile that you drew."))
        self._hand.append(self._draws.pop(0))
        return self._hand[-1]

    def _view(self, turns: int, drawn: int | None) -> State | None:
        """After that many turns. None once the player has declared, since it then has no choices."""
        if any(by == self._seat and move[0] == DECLARE for by, move in self._history.turns[:turns]):
            return None
        fields = {**self._table, "hand": write_row(self._hand), "history": self._history.typed[:turns]}
        fields |= {"flowers": self._flowers} if self._flowers else {}
        fields |= {} if drawn is None else {"drawn": "none" if drawn == NO_TILE else write_tile(drawn)}
        return reading.read_view(self._referee.rules, fields, [])

    def _take_turn(self, number: int, state: State, move: Move) -> State | None:
        is_claim = state[at.PHASE] == at.CLAIMING
        drawn = None if is_claim else NO_TILE if state[at.SOURCE] == at.AFTER_CLAIM else self._draw()
        view, spent = self._view(number, drawn), tiles_named(move) or self._hand[-1:]
        if is_claim:
            spent.remove(int(state[at.TILE]))
        elif move[0] == MAKE_KONG and count_of(at.shown(state), move[1]):
            spent = spent[:1]
        if Counter(spent) - Counter(self._hand) or (
            view is not None and move not in self._referee.moves(view)
        ):
            raise InputError(
                _(
                    "you cannot make {move} with {hand}. Check hand and draws, and name the tile of "
                    "your own kong.",
                    move=say(write_move(move)),
                    hand=say_tiles(write_row(sorted(self._hand))),
                )
            )
        for kind in spent:
            self._hand.remove(kind)
        return view


def _without_end(turns: list[object], seats: int) -> list[object]:
    """Notes may end with the win, or with the passes of Wuhan's sea. Those leave nothing to judge."""
    with suppress(InputError):
        while turns and parse_move(split_turn(turns[-1], seats)[1])[0] in ("win", "pass"):
            turns = turns[:-1]
    return turns
