"""Who plays whom in the next round. Both formats are a maximum-weight matching."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations

Pairing = tuple[str, str | None]
"""Two entries, or one and None for a bye."""


def _meetings(earlier: Iterable[Pairing]) -> Counter[Pairing]:
    """How often each pair has met, whichever way round it is looked up."""
    met: Counter[Pairing] = Counter()
    for a, b in earlier:
        met[a, b] += 1
        if b is not None:
            met[b, a] += 1
    return met


def _cheapest(size: int, costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many pairs of places as can be made, at the least total cost."""
    import rustworkx  # Late, since most processes never pair a round.

    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(i, j, ceiling - cost) for (i, j), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def _share_sides(pairings: Iterable[Pairing], earlier: Iterable[Pairing]) -> list[Pairing]:
    """Some scenarios give the sides different tasks, so side a goes to whoever has had it less."""
    first = Counter(a for a, b in earlier if b is not None)
    return [(b, a) if b is not None and first[b] < first[a] else (a, b) for a, b in pairings]


def swiss(
    points: Mapping[str, int],
    earlier: Sequence[Pairing],
    walkovers: Iterable[str] = (),
    untried: Collection[str] = (),
) -> list[Pairing]:
    """Pair the players, who are given with their points in the order of the table.

    The bye can only go to someone with the fewest byes and `walkovers` so far, and of those, to
    someone `untried` in a game only if all are. After that, each cost outweighs all of the next:
    rematches, then gaps in points, then gaps in the table.
    """
    players, scores, met = list(points), list(points.values()), _meetings(earlier)
    size, lowest = len(players), min(scores)
    per_point = size**2
    per_rematch = per_point * size * (max(scores) - lowest + 1) ** 2
    costs = {
        (i, j): met[players[i], players[j]] ** 2 * per_rematch
        + (scores[i] - scores[j]) ** 2 * per_point
        + (j - i)
        for i, j in combinations(range(size), 2)
    }
    if size % 2:
        # The bye is one more player, at the foot of the table.
        free_wins = Counter(walkovers)
        claims = [(met[p, None] + free_wins[p], p in untried) for p in players]
        for i, claim in enumerate(claims):
            if claim == min(claims):
                costs[i, size] = (scores[i] - lowest) ** 2 * per_point + 2 * (size - i)
    pairs = _cheapest(size + size % 2, costs)
    games: list[Pairing] = [(players[i], players[j]) for i, j in pairs if j < size]
    return _share_sides(games, earlier) + [(players[i], None) for i, j in pairs if j == size]


def suggested_rounds(players: int) -> int:
    """Enough Swiss rounds to leave one player unbeaten at most."""
    return max(1, (players - 1).bit_length())


def league(players: Sequence[str], earlier: Sequence[Pairing], number: int) -> list[Pairing]:
    """Round `number` of all-play-all, for players in the order in which they entered.

    A field that never changes follows the circle method, and so needs the fewest rounds. When
    players come and go, as many as possible of the games still owed are played, and the rest of
    the field sits out. Once all have met, a return leg begins.
    """
    met, size = _meetings(earlier), len(players)
    counts = {(i, j): met[players[i], players[j]] for i, j in combinations(range(size), 2)}
    leg, pivot = min(counts.values()), size + size % 2 - 1

    def off_circle(i: int, j: int) -> int:
        return int((2 * i if j == pivot else i + j) % pivot != (number - 1) % pivot)

    pairs = _cheapest(size, {pair: off_circle(*pair) for pair in counts if counts[pair] == leg})
    playing = {place for pair in pairs for place in pair}
    games = _share_sides(((players[i], players[j]) for i, j in pairs), earlier)
    return games + [(player, None) for i, player in enumerate(players) if i not in playing]
