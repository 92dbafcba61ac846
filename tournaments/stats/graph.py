"""Who beats whom: tiers, and the cycles that no ranking can express."""

from collections.abc import Iterable, Sequence

import networkx as nx


def tiers_and_cycles(
    names: Sequence[str], beats: Iterable[tuple[str, str]]
) -> tuple[list[list[str]], list[list[str]]]:
    """Nobody is beaten from a lower tier, and everybody from the tier above, or through a cycle that is.

    A knot of entrants that beat one another shares a tier, and gives one cycle.
    """
    graph = nx.DiGraph()
    graph.add_nodes_from(names)
    graph.add_edges_from(beats)
    knots = nx.condensation(graph)
    members = {knot: sorted(knots.nodes[knot]["members"], key=names.index) for knot in knots}
    tiers = [
        sorted((name for knot in tier for name in members[knot]), key=names.index)
        for tier in nx.topological_generations(knots)
    ]
    tangled = sorted(
        (knot for knot in members.values() if len(knot) > 1), key=lambda knot: names.index(knot[0])
    )
    return tiers, [[winner for winner, _ in nx.find_cycle(graph.subgraph(knot), knot[0])] for knot in tangled]
