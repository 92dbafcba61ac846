"""A record that is being stepped through, and the verdicts on its decisions."""

import io
from collections.abc import Iterator
from dataclasses import asdict
from threading import Event
from typing import Any

from paiju.games.errors import InputError
from paiju.games.past import as_past
from paiju.games.record import Record, first_state, trail_of
from paiju.games.runtime.limit import Limit
from paiju.games.text.messages import _
from paiju.games.text.notices import collecting
from paiju.games.text.settings import Setting, Settings
from paiju.logs.reading import request_in
from paiju.search.analysis.ranking import default_nodes
from paiju.search.analysis.review import Effort, judge_turns
from paiju.table.analysing import spare_threads
from paiju.table.opening import OPEN_HANDS, from_record, read_seat
from paiju.table.sitting import Sitting, result_of

_SECONDS_A_DECISION = 0.5


class Replay:
    def __init__(self, data: bytes, number: object = None) -> None:
        with collecting():
            record = request_in(io.BytesIO(data), number)["game"]
        if not isinstance(record, Record):
            raise InputError(
                _("this is not a game's record. Choose a file that shows every hand, such as a log.")
            )
        self._record = record
        self._game, self._trail = trail_of(record)
        self._scenery = self._game.scenery
        self._states = [first_state(record)[1], *(self._game.after(*turn) for turn in self._trail)]
        self._judged: dict[int, dict[str, Any]] = {}

    def _read_turn(self, given: Settings) -> int:
        return given.read(Setting("turn", 0, limits=(0, len(self._trail))))

    def describe(self, given: Settings) -> dict[str, Any]:
        """The table after some turns, and the move that comes next."""
        game, turn, seat = self._game, self._read_turn(given), read_seat(self._game, given)
        state, open_hands = self._states[turn], given.read(OPEN_HANDS)
        watched = (
            place
            for place, step in enumerate(self._trail)
            if not self._scenery.is_quiet(*step) or self._is_choice(place, seat)
        )
        return {
            "game": game.spec.name,
            "turns": len(self._trail),
            "stops": [*watched, len(self._trail)],
            "scene": self._scenery.scene(state, as_past(self._trail[:turn]), seat, open_hands),
            "result": result_of(game, state),
        }

    def _is_choice(self, turn: int, seat: int) -> bool:
        state = self._states[turn]
        return self._game.to_act(state) == seat and len(self._game.moves(state)) > 1

    def decisions(self, given: Settings, stop: Event) -> Iterator[dict[str, Any]]:
        """Those of one seat. Each is searched only once."""
        game, seat = self._game, read_seat(self._game, given)
        effort = Effort(
            lambda view: Limit(default_nodes(view), _SECONDS_A_DECISION, stop), spare_threads(), None, 0, stop
        )
        turns = [turn for turn in range(len(self._trail)) if self._is_choice(turn, seat)]
        for turn in turns:
            for decision in judge_turns(game, self._trail, [] if turn in self._judged else [turn], effort):
                view = game.observe(self._states[turn], seat)
                play, best = (
                    self._scenery.show(view, game.notation.read_move(view, text))
                    for text in (decision.move, decision.best_move)
                )
                self._judged[turn] = asdict(decision) | {"play": play, "best_play": best}
            if stop.is_set():
                return
            yield self._judged[turn] | {"of": len(turns)}

    def play_on(self, given: Settings) -> Sitting:
        return from_record(self._record, self._read_turn(given), read_seat(self._game, given))
