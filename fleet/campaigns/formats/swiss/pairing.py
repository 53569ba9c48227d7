"""Who plays whom in a Swiss round."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations

from fleet.campaigns.formats.paired.matching import cheapest, meetings, share_sides
from fleet.campaigns.season.bracket import Pairing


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
    players, scores, met = list(points), list(points.values()), meetings(earlier)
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
    pairs = cheapest(size + size % 2, costs)
    games: list[Pairing] = [(players[i], players[j]) for i, j in pairs if j < size]
    return share_sides(games, earlier) + [(players[i], None) for i, j in pairs if j == size]
