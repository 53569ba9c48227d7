"""Who plays whom in the next round. A round is a maximum-weight matching."""

from collections import Counter
from collections.abc import Iterable, Mapping

from fleet.campaigns.season.bracket import Pairing


def meetings(earlier: Iterable[Pairing]) -> Counter[Pairing]:
    """How often each pair has met, whichever way round it is looked up."""
    met: Counter[Pairing] = Counter()
    for a, b in earlier:
        met[a, b] += 1
        if b is not None:
            met[b, a] += 1
    return met


def cheapest(size: int, costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many pairs of places as can be made, at the least total cost."""
    import rustworkx  # Late, since most processes never pair a round.

    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(i, j, ceiling - cost) for (i, j), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def share_sides(pairings: Iterable[Pairing], earlier: Iterable[Pairing]) -> list[Pairing]:
    """Some missions give the sides different tasks, so side a goes to whoever has had it less."""
    first = Counter(a for a, b in earlier if b is not None)
    return [(b, a) if b is not None and first[b] < first[a] else (a, b) for a, b in pairings]
