"""A record that is being stepped through, and the verdicts on its decisions."""

import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from threading import Event
from typing import Any

from paiju.games.errors import InputError
from paiju.games.kernel import Move
from paiju.games.past import as_past
from paiju.games.record import Record, first_state, trail_of
from paiju.games.runtime.limit import Limit
from paiju.games.text.files import parse_object
from paiju.games.text.messages import _
from paiju.games.text.notices import collecting
from paiju.games.text.settings import Setting, Settings
from paiju.logs.reading import request_in
from paiju.search.analysis.post_mortem import DECISIONS_OF_WORK, PostMortem, SolvedMove, post_mortem
from paiju.search.analysis.post_mortem_text import findings, gives_up, value_after, value_before
from paiju.search.analysis.ranking import default_nodes
from paiju.search.analysis.review import Decision, Effort, accuracy_of, judge_turns
from paiju.table.analysing import spare_threads
from paiju.table.opening import OPEN_HANDS, from_record, read_seat
from paiju.table.sitting import Sitting, result_of
from paiju.table.study.drawing import cards_drawn

_SECONDS_A_DECISION = 0.5
_AS_WRITTEN = Setting("as_written", True)
_FURTHER, _MOST_EFFORT = 5, 2
"""Each step of effort multiplies a post-mortem's time."""
_EFFORT = Setting("effort", 0, limits=(0, _MOST_EFFORT))


def _seat_of_player(data: bytes) -> int:
    """A record that the table has kept says where the person sat."""
    with suppress(InputError):
        table = parse_object(data).get("table")
        if isinstance(table, dict) and isinstance(table.get("seat"), int):
            return int(table["seat"])
    return 0


class Replay:
    def __init__(self, data: bytes, number: object = None) -> None:
        with collecting():
            record = request_in(io.BytesIO(data), number)["game"]
        if not isinstance(record, Record):
            raise InputError(
                _("this is not a game's record. Choose a file that shows every hand, such as a log.")
            )
        self._record, self._player = record, _seat_of_player(data)
        self._game, self._trail = trail_of(record)
        self._scenery = self._game.scenery
        self._states = [first_state(record)[1], *(self._game.after(*turn) for turn in self._trail)]
        self._judged: dict[int, Decision] = {}
        self._solved: tuple[int, PostMortem] | None = None

    def _read_turn(self, given: Settings) -> int:
        return given.read(Setting("turn", 0, limits=(0, len(self._trail))))

    def _read_seat(self, given: Settings) -> int:
        return read_seat(self._game, Settings({"seat": self._player % self._game.seats, **given.given}))

    def describe(self, given: Settings) -> dict[str, Any]:
        """The table after some turns, and the move that comes next."""
        game, turn, seat = self._game, self._read_turn(given), self._read_seat(given)
        state, open_hands = self._states[turn], given.read(OPEN_HANDS)
        watched = (
            place
            for place, step in enumerate(self._trail)
            if not self._scenery.is_quiet(*step) or self._is_choice(place, seat)
        )
        return {
            "game": game.spec.name,
            "seat": seat,
            "turns": len(self._trail),
            "stops": [*watched, len(self._trail)],
            "scene": self._scenery.scene(state, as_past(self._trail[:turn]), seat, open_hands),
            "actions": self._scenery.actions(game.observe(state, seat)) if game.to_act(state) == seat else [],
            "result": result_of(game, state),
        }

    def _is_choice(self, turn: int, seat: int) -> bool:
        state = self._states[turn]
        return self._game.to_act(state) == seat and len(self._game.moves(state)) > 1

    def decisions(self, given: Settings, stop: Event) -> Iterator[dict[str, Any]]:
        """Those of one seat, each with the accuracy so far. Each is searched only once."""
        seat, judged = self._read_seat(given), []
        turns = [turn for turn in range(len(self._trail)) if self._is_choice(turn, seat)]
        for turn in turns:
            if (decision := self._decision(turn, stop)) is None:
                return
            judged.append(decision)
            yield self._shown(decision) | {"of": len(turns), "accuracy": accuracy_of(judged)}

    def _decision(self, turn: int, stop: Event) -> Decision | None:
        if turn not in self._judged and (decision := self._judge(turn, self._trail[turn][1], stop)):
            self._judged[turn] = decision
        return self._judged.get(turn)

    def _judge(self, turn: int, move: Move, stop: Event) -> Decision | None:
        """None if it was stopped."""
        effort = Effort(
            lambda view: Limit(default_nodes(view), _SECONDS_A_DECISION, stop), spare_threads(), None, 0, stop
        )
        trail = [*self._trail[:turn], (self._states[turn], move)]
        return next(judge_turns(self._game, trail, [turn], effort), None)

    def _shown(self, decision: Decision) -> dict[str, Any]:
        game = self._game
        view = game.observe(self._states[decision.turn], decision.seat)
        play, best = (
            self._scenery.show(view, game.notation.read_move(view, text))
            for text in (decision.move, decision.best_move)
        )
        return asdict(decision) | {
            "play": play,
            "best_play": best,
            "reasons": [self._scenery.drawn(reason.text) for reason in decision.reasons],
            "held": self._scenery.hand(view, decision.seat),
            "to_answer": game.reader.field_writer(game).split(decision.faced),
        }

    def attempt(self, given: Settings, stop: Event) -> Iterator[dict[str, Any]]:
        """Another move at a decision. Unless it is the best, a search of its own says if it is `right`."""
        game, turn = self._game, self._read_turn(given)
        if turn == len(self._trail) or not self._is_choice(turn, game.to_act(self._states[turn])):
            raise InputError(_("there was nothing to decide at this turn. Go to another."))
        view = game.observe(self._states[turn], game.to_act(self._states[turn]))
        with cards_drawn(game):
            move = game.notation.read_move(
                view, self._scenery.in_steps(view, str(given.given.get("move")))[0]
            )
        if not given.read(_AS_WRITTEN) and len(readings := self._scenery.readings(view, move)) > 1:
            texts = {game.notation.write_move(view, each): each for each in readings}
            yield {
                "readings": [
                    {"move": text, "play": self._scenery.show(view, each)} for text, each in texts.items()
                ]
            }
            return
        if (first := self._decision(turn, stop)) is None:
            return
        text = game.notation.write_move(view, move)
        if text == first.best_move:
            yield {"outcome": "best", "play": self._scenery.show(view, move)}
        elif text == first.move:
            yield {"outcome": "same", "play": self._scenery.show(view, move)}
        elif again := self._judge(turn, move, stop):
            # A noisy search withholds its verdict, even on a move that is as bad as the first.
            is_right = again.verdict is None and again.loss <= first.loss / 2
            yield {"outcome": "right" if is_right else "wrong", "play": self._scenery.show(view, move)}

    def post_mortem(self, given: Settings, stop: Event) -> Iterator[dict[str, Any]]:
        """One report. The longest search so far is kept, for a page that is loaded again."""
        effort, game = given.read(_EFFORT), self._game
        if self._solved is None or self._solved[0] < effort:
            seconds = DECISIONS_OF_WORK * _SECONDS_A_DECISION * _FURTHER**effort
            found = post_mortem(game, self._trail, Limit(seconds=seconds, stop=stop))
            if found.interrupted:
                return
            self._solved = effort, found
        effort, found = self._solved
        yield {
            "effort": effort,
            "can_go_further": found.scored_from != found.play_from and effort < _MOST_EFFORT,
            "findings": [self._scenery.drawn(line) for line in findings(game, found, 0)],
            "thrown_away": found.thrown_away,
            "moves": [self._shown_solved(move) for move in found.moves],
        }

    def _shown_solved(self, solved: SolvedMove) -> dict[str, Any]:
        game = self._game
        view = game.observe(self._states[solved.turn], solved.seat)
        play, better = (
            text and self._scenery.show(view, game.notation.read_move(view, text))
            for text in (solved.move, solved.better_move)
        )
        return {
            "turn": solved.turn,
            "seat": solved.seat,
            "held": self._scenery.hand(view, solved.seat),
            "play": play,
            "better_play": better,
            "before": value_before(game, solved),
            "after": value_after(game, solved),
            "gives_up": gives_up(solved),
        }

    def play_on(self, given: Settings) -> Sitting:
        return from_record(self._record, self._read_turn(given), self._read_seat(given))
