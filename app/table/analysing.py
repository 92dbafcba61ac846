"""An analysis as a run of reports, each firmer than the last."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from threading import Event
from typing import Any

import numpy as np

from paiju.games.catalog import load_game
from paiju.games.game import Position
from paiju.games.runtime.limit import Limit
from paiju.games.text.settings import Settings
from paiju.games.text.values import Fields, read_jobs
from paiju.queries import read_objective
from paiju.search.analysis.ranking import Analysis, RatedMove, RunningAnalysis, from_study, method_for
from paiju.search.buffers import Sample
from paiju.table.players import shown_moves
from paiju.table.positions import SECONDS, split_request
from paiju.table.study.drawing import cards_drawn, drawn_line, drawn_texts

_REPORT_SECONDS = 0.4
_SHOWN_MOVES = 30
_PICTURED_WORLDS = 400


def spare_threads() -> int:
    """One core is left for the games."""
    return max(read_jobs(None) - 1, 1)


def reports(given: Fields, stop: Event) -> Iterator[dict[str, Any]]:
    name, options, fields = split_request(given)
    limit = Limit(seconds=Settings(given).read(SECONDS), stop=stop)
    game, play, objective = (
        load_game(name, options),
        given.get("play"),
        read_objective(given.get("objective")),
    )
    if play is None and (study := game.insights.study(fields)):
        result = from_study(game, study, objective, limit)
        rated = [move for move in result.moves[:_SHOWN_MOVES] if move.expected_score is not None]
        shown = (
            {"moves": _shown(Position(game, study.view, False), rated)}
            if study.view is not None and rated
            else {}
        )
        yield asdict(result) | shown | {"likely": [], "drawn": drawn_texts(game, result), "is_final": True}
        return
    with cards_drawn(game):
        position = game.read_position(fields)
    running = RunningAnalysis(position, method_for(position, spare_threads(), objective), limit, 0, play)
    for result, sample in running.interim(_REPORT_SECONDS):
        yield _report(position, result, sample) | {"is_final": False}
    if not stop.is_set():
        result, sample = running.finish()
        yield _report(position, result, sample) | {"is_final": True}


def _report(position: Position, result: Analysis, sample: Sample) -> dict[str, Any]:
    asked = result.play and result.play.move
    moves = [each for place, each in enumerate(result.moves) if place < _SHOWN_MOVES or each.move == asked]
    ruling = result.play
    if ruling and ruling.message:
        ruling = replace(ruling, message=position.game.scenery.drawn(ruling.message))
    world = position.state if position.face_up else sample.worlds[0]
    return asdict(result) | {
        "moves": _shown(position, moves),
        "play": ruling,
        "steps": drawn_line(position.game, world, result),
        "drawn": drawn_texts(position.game, result),
        "likely": [] if position.face_up else _likely_cards(position, sample),
    }


def _shown(position: Position, moves: list[RatedMove]) -> list[dict[str, Any]]:
    return [
        shown | {"reasons": [position.game.scenery.drawn(reason.text) for reason in rated.reasons]}
        for rated, shown in zip(moves, shown_moves(position, moves), strict=True)
    ]


def _likely_cards(position: Position, sample: Sample) -> list[dict[str, Any]]:
    """For each other seat, the chance that it holds each card once or more, twice or more, and so on."""
    marks = (np.arange(_PICTURED_WORLDS) + 0.5) / _PICTURED_WORLDS * sample.weights.sum()
    drawn = Counter(np.searchsorted(sample.weights.cumsum(), marks).tolist())
    scenery, rows = position.game.scenery, []
    for seat in (seat for seat in range(position.game.seats) if seat != position.seat):
        held: Counter[tuple[str, int]] = Counter()
        for world, times in drawn.items():
            for card, copies in Counter(scenery.hand(sample.worlds[world], seat)).items():
                held.update({(card, copy): times for copy in range(copies)})
        chances: dict[str, list[float]] = {}
        for (card, _), times in sorted(held.items()):
            chances.setdefault(card, []).append(times / _PICTURED_WORLDS)
        rows.append(
            {"seat": seat, "cards": [[card, chances[card]] for card in scenery.palette() if card in chances]}
        )
    return rows
