"""Judging the games of a folder in parallel. Their decisions are kept there, to go on from."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import Event
from typing import Any

from paiju.games.errors import InputError
from paiju.games.kernel import NOBODY
from paiju.games.reasons import Reason
from paiju.games.record import Record, trail_of
from paiju.games.runtime.limit import Limit
from paiju.games.text.files import change_file, check_format, format_marks, read_object, write_object
from paiju.games.text.messages import CHINESE, localised, spelt
from paiju.search.analysis.review import Decision, Effort, judge_turns
from paiju.search.strategies import read_strategy
from paiju.tournaments.reviews.sources import ListedGame
from paiju.tournaments.storage.checksums import MISSHAPEN

FORMAT, VERSION = "paiju-review", 1
KEPT_IN = "reviews"


@dataclass(frozen=True)
class Judged:
    """A decision, and where it was made."""

    listed: ListedGame
    game: str
    role: str | None
    after: int
    """The moves before it, which in a match are those of all its deals."""
    decision: Decision

    @property
    def player(self) -> str:
        return self.listed.players[self.decision.seat]


@dataclass(frozen=True)
class Judge:
    folder: Path
    nodes: int
    objective: int | None
    seed: int
    stop: Event

    def all(self, games: Sequence[ListedGame], jobs: int) -> Iterator[list[Judged]]:
        """In order, until it is stopped."""
        threads = ThreadPoolExecutor(jobs)
        try:
            for judged in threads.map(self._game, games):
                if self.stop.is_set():
                    return
                yield judged
        finally:
            threads.shutdown(cancel_futures=True)

    def _game(self, listed: ListedGame) -> list[Judged]:
        judged, before = [], 0
        for record in listed.load():
            game, trail = trail_of(record)
            for decision in (each for seat in listed.players for each in self._seat(record, seat)):
                side, roles = game.side(trail[decision.turn][0], decision.seat), game.spec.roles
                role = roles[side] if side != NOBODY and side < len(roles) else None
                judged.append(Judged(listed, game.spec.name, role, before + decision.turn, decision))
            before += len(trail)
        return judged

    def _seat(self, record: Record, seat: int) -> list[Decision]:
        game, trail = trail_of(record)
        engine = read_strategy(game, "best").describe()
        question = [
            record.to_dict() | {"written_by": None},
            seat,
            engine,
            self.nodes,
            self.objective,
            self.seed,
        ]
        path = (
            self.folder / KEPT_IN / f"{hashlib.sha256(json.dumps(question).encode()).hexdigest()[:20]}.json"
        )
        # A file that is missing or damaged costs only the work of judging again.
        with suppress(InputError, *MISSHAPEN):
            return read_decisions(path)
        effort = Effort(
            lambda _view: Limit(self.nodes, stop=self.stop), 1, self.objective, self.seed, self.stop
        )
        turns = [turn for turn, (state, _move) in enumerate(trail) if game.to_act(state) == seat]
        decisions = list(judge_turns(game, trail, turns, effort))
        if not self.stop.is_set():
            change_file(path.parent, lambda: path.parent.mkdir(exist_ok=True))
            write_object(path, {**format_marks(FORMAT, VERSION), "decisions": [*map(_as_stored, decisions)]})
        return decisions


def _as_stored(decision: Decision) -> dict[str, Any]:
    reasons = [asdict(reason) | {"chinese": localised(reason.text, CHINESE)} for reason in decision.reasons]
    return asdict(decision) | {"reasons": reasons}


def read_decisions(path: Path) -> list[Decision]:
    content = read_object(path)
    check_format(content, FORMAT, VERSION)
    return [
        Decision(
            **each | {"cost_ci": tuple(each["cost_ci"]), "reasons": [*map(_read_reason, each["reasons"])]}
        )
        for each in content["decisions"]
    ]


def _read_reason(stored: dict[str, Any]) -> Reason:
    stored["text"] = spelt(stored["text"], stored.pop("chinese"))
    return Reason(**stored)
