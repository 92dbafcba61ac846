"""One file of a dataset: the positions of some deals, as a table."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from paiju.games import encoding
from paiju.games.game import Position
from paiju.games.kernel import NOBODY, as_moves
from paiju.heuristics.learned.evaluator import SCORE, WIN
from paiju.tournaments.datasets import labels as labelling
from paiju.tournaments.datasets.labels import HIDDEN, NET, SEARCH, SOLVER, Labels
from paiju.tournaments.datasets.sources import GameGroup, Source
from paiju.tournaments.environment.batch import Batch, Viewer, moves_of
from paiju.tournaments.environment.positions import Numbers, Positions
from paiju.tournaments.environment.tables import position_after
from paiju.tournaments.environment.unrolling import Steps, unrolled
from paiju.tournaments.play import loop
from paiju.tournaments.play.fixtures import StoppedError

_COMPRESSION = "zstd"


@dataclass(frozen=True)
class Shard:
    data: bytes
    positions: int
    last_deal: int


def make_shard(source: Source, labels: Labels, deals: range, most: int | None, stop: Event) -> Shard:
    """With no more than `most` positions."""
    tables, count = [], 0
    for group in source.groups(deals, stop):
        if most is not None and count >= most:
            break
        tables.append(_table(group, labels, None if most is None else most - count, stop))
        count += len(tables[-1])
    about = {"game": source.game.spec.name, "encoding": str(encoding.VERSION)}
    return _as_shard(pa.concat_tables(tables).replace_schema_metadata(about))


def cut_short(shard: Shard, positions: int) -> Shard:
    return _as_shard(pq.read_table(pa.BufferReader(shard.data)).slice(0, positions))


def _as_shard(table: Any) -> Shard:
    sink = pa.BufferOutputStream()
    pq.write_table(
        table, sink, compression=_COMPRESSION, use_dictionary=["source", "options"], write_statistics=["deal"]
    )
    return Shard(sink.getvalue().to_pybytes(), len(table), table["deal"][-1].as_py() if len(table) else -1)


def _table(group: GameGroup, labels: Labels, most: int | None, stop: Event) -> Any:
    game = group.game
    positions, steps, ends = unrolled(game, group.starts, group.logs, remembers=NET in labels.names)
    steps = Steps(*(column[:most] for column in steps))
    deals, indices = group.logs.deals[steps.games], np.arange(len(steps.games))
    batch = Viewer(game, HIDDEN in labels.names).batch(positions, indices, deals)
    defaults = game.spec.read_options({})
    changed = {name: value for name, value in game.options.items() if value != defaults[name]}
    columns = {
        "deal": deals,
        "turn": steps.turns.astype(np.int16),
        "seat": batch.seats.astype(np.int8),
        "source": pa.array(group.sources, pa.string()).take(group.source_of[steps.games, batch.seats]),
        "options": pa.repeat(json.dumps(changed), len(batch)),
        "observation": _rows(batch.observations),
        "moves": _by_position(_rows(batch.moves), batch),
        **({} if batch.actions is None else {"actions": _by_position(batch.actions.astype(np.int32), batch)}),
        "choice": _choices(batch, steps),
        **_results(group, ends, steps.games, batch.seats),
        **_labels(group, positions, steps, batch, labels, stop),
        **({} if batch.hidden is None else {"hidden": _rows(batch.hidden)}),
    }
    if stop.is_set():
        raise StoppedError
    return pa.table(columns)


def _element(values: Any) -> Any:
    """Parquet is written much faster where nothing can be null."""
    return pa.field("element", values.type, nullable=False)


def _rows(matrix: NDArray[np.int8]) -> Any:
    values = pa.array(matrix.ravel())
    return pa.FixedSizeListArray.from_arrays(values, type=pa.list_(_element(values), matrix.shape[1]))


def _by_position(by_move: Any, batch: Batch) -> Any:
    values = pa.array(by_move)
    return pa.ListArray.from_arrays(batch.offsets.astype(np.int32), values, type=pa.list_(_element(values)))


def _choices(batch: Batch, steps: Steps) -> NDArray[np.int32]:
    listed, made = moves_of(batch), steps.made[batch.game_of_move]
    rows = np.flatnonzero((listed[:, 0] == made[:, 0]) & (listed[:, 1] == made[:, 1]))
    assert len(rows) == len(batch), "a move that was made is not in the list"
    return (rows - batch.offsets[:-1]).astype(np.int32)


def _results(group: GameGroup, ends: Numbers, games: Numbers, seats: Numbers) -> dict[str, Any]:
    """Null where a record stops before its game's end."""
    outcomes = np.zeros((len(ends), len(loop.OUTCOME_NAMES), group.game.seats), np.int64)
    totals = np.zeros((len(ends), len(loop.TOTAL_NAMES)), np.int64)
    loop.score_all(group.game.rules, ends, group.logs.lengths, outcomes, totals)
    is_open = np.array([group.game.to_act(end) != NOBODY for end in ends])[games]
    return {
        "won": pa.array(outcomes[games, loop.WON, seats] != 0, mask=is_open),
        "payoff": pa.array(outcomes[games, loop.PAYOFF, seats], mask=is_open),
    }


def _labels(
    group: GameGroup, positions: Positions, steps: Steps, batch: Batch, labels: Labels, stop: Event
) -> dict[str, Any]:
    moves, offsets, ratings = moves_of(batch), batch.offsets, {}

    def asked() -> Iterator[tuple[int, Position]]:
        for index in labelling.whole_decisions(positions, moves, offsets).tolist():
            if stop.is_set():
                raise StoppedError
            made = as_moves(group.logs.moves[steps.games[index], : steps.turns[index]])
            yield index, position_after(group.game, group.starts[steps.games[index]], made)

    if NET in labels.names:
        ratings[NET] = labelling.net_ratings(group.game, positions, moves, offsets)
    for name, judge in ((SEARCH, labelling.by_search), (SOLVER, labelling.by_solver)):
        if name in labels.names:
            ratings[name] = labelling.judged(judge, asked(), moves, offsets, labels, stop)
    return {
        f"{name}_{measure}": _by_position(np.ascontiguousarray(table[:, column]), batch)
        for name, table in ratings.items()
        for measure, column in (("win", WIN), ("score", SCORE))
        if (name, column) != (SOLVER, SCORE)
    }
