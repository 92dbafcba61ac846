"""Pictures of one game: a review's chances, and a small proof."""

import networkx as nx
from matplotlib.figure import Figure

from paiju.games.catalog import load_game
from paiju.games.text.messages import _, listing
from paiju.search.analysis.review import Review
from paiju.tournaments.reports.fonts import legible

_INCHES_PER_LEAF, _INCHES_PER_TURN = 0.32, 1.25
_WINNER, _LOSER, _END = "#cfe3f5", "#f6d5cf", "#dddddd"


def _spoken(game: str, text: str, separator: str = ", ") -> str:
    """Of one move or hand, or of several with the separator between them."""
    return legible(listing(map(load_game(game).notation.say, text.split(separator)), separator))


def chances(figure: Figure, review: Review) -> None:
    axes = figure.subplots()
    for seat in sorted({decision.seat for decision in review.decisions}):
        own = [decision for decision in review.decisions if decision.seat == seat]
        turns, rates = [each.turn + 1 for each in own], [100 * each.win_probability for each in own]
        axes.plot(turns, rates, marker=".", label=legible(_("seat {seat}", seat=seat)))
    for slip in (decision for decision in review.decisions if decision.verdict):
        place = slip.turn + 1, 100 * slip.win_probability
        axes.vlines(*place, 100 * slip.best_win_probability, color="red", linewidth=2)
        axes.annotate(
            _spoken(review.game, slip.move),
            place,
            xytext=(3, -10),
            textcoords="offset points",
            color="red",
            fontsize="x-small",
        )
    axes.set(
        xlabel=legible(_("turn (red: what a slip gave away)")),
        ylabel=legible(_("win probability, as each seat saw it")),
        ylim=(-2, 102),
    )
    if axes.lines:
        figure.legend(loc="outside right upper")


def proof(figure: Figure, graph: nx.DiGraph) -> None:
    """As a tree from left to right, with grey arrows for the moves that join a line drawn elsewhere."""
    tree, game = nx.bfs_tree(graph, 0), graph.graph["game"]
    depths, rows, leaves = nx.shortest_path_length(tree, 0), dict[int, float](), 0
    for node in nx.dfs_postorder_nodes(tree, 0):
        below = [rows[child] for child in tree[node]]
        rows[node], leaves = (sum(below) / len(below), leaves) if below else (leaves, leaves + 1)
    places = {node: (depths[node], -rows[node]) for node in graph}
    figure.set_size_inches(_INCHES_PER_TURN * (max(depths.values()) + 2), _INCHES_PER_LEAF * leaves + 1.5)
    axes = figure.subplots()
    joins = [edge for edge in graph.edges if not tree.has_edge(*edge)]
    nx.draw_networkx_edges(graph, places, list(tree.edges), ax=axes, arrows=False, edge_color="#555555")
    nx.draw_networkx_edges(graph, places, joins, ax=axes, edge_color="#bbbbbb", style="dashed", node_size=900)
    nx.draw_networkx_edge_labels(
        graph,
        places,
        {edge: _spoken(game, graph.edges[edge]["move"]) for edge in joins},
        ax=axes,
        font_size=6,
        font_color="#777777",
        label_pos=0.3,
    )
    hands = _spoken(game, graph.nodes[0]["hands"], " / ")
    axes.annotate(hands, places[0], ha="center", va="center", fontsize=7, bbox={"facecolor": _END})
    for parent, node in tree.edges:
        mover = graph.nodes[parent]
        box = {"facecolor": _WINNER if mover["winning"] else _LOSER, "boxstyle": "round", "linewidth": 0}
        text = f"[{mover['seat']}] {_spoken(game, graph.edges[parent, node]['move'])}"
        axes.annotate(text, places[node], ha="center", va="center", fontsize=7, bbox=box)
    axes.set(xlim=(-1, max(depths.values()) + 0.5), ylim=(-leaves, 1))
    axes.set_title(
        legible(_("Moves by [seat]. Blue: the winners' one move. Red: every move of the losers.")), fontsize=8
    )
    axes.set_axis_off()
