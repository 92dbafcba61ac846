"""Files about one game. The plotter is loaded only when a picture is wanted."""

from __future__ import annotations

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from paiju.games.errors import InputError
from paiju.games.text.files import write_whole
from paiju.games.text.messages import _
from paiju.search.analysis.review import Review

if TYPE_CHECKING:
    import networkx

GRAPHML, PICTURE = GRAPH_SUFFIXES = ".graphml", ".png"
MAX_DRAWN_POSITIONS = 150


def write_review_plot(review: Review, path: Path) -> None:
    from paiju.tournaments.reports import game_plots, plots

    write_whole(path, plots.as_png(game_plots.chances, review))


def write_graph(graph: networkx.DiGraph, paths: Sequence[Path]) -> None:
    import networkx

    pictures = [path for path in paths if path.suffix.lower() == PICTURE]
    if pictures and len(graph) > MAX_DRAWN_POSITIONS:
        raise InputError(
            _(
                "the proof has {count:,} positions, and a picture holds {limit}. Write it as {suffix} alone.",
                count=len(graph),
                limit=MAX_DRAWN_POSITIONS,
                suffix=GRAPHML,
            )
        )
    for path in paths:
        if path in pictures:
            from paiju.tournaments.reports import game_plots, plots

            write_whole(path, plots.as_png(game_plots.proof, graph))
        else:
            networkx.write_graphml(graph, data := io.BytesIO(), named_key_ids=True)
            write_whole(path, data.getvalue())
