"""Who plays whom in a round of a league."""

from collections.abc import Sequence
from itertools import combinations

from fleet.campaigns.formats.paired.matching import cheapest, meetings, share_sides
from fleet.campaigns.season.bracket import Pairing


def league(players: Sequence[str], earlier: Sequence[Pairing], number: int) -> list[Pairing]:
    """Round `number` of all-play-all, for players in the order in which they entered.

    A field that never changes follows the circle method, and so needs the fewest rounds. When
    players come and go, as many as possible of the games still owed are played, and the rest of
    the field sits out. Once all have met, a return leg begins.
    """
    met, size = meetings(earlier), len(players)
    counts = {(i, j): met[players[i], players[j]] for i, j in combinations(range(size), 2)}
    leg, pivot = min(counts.values()), size + size % 2 - 1

    def off_circle(i: int, j: int) -> int:
        return int((2 * i if j == pivot else i + j) % pivot != (number - 1) % pivot)

    pairs = cheapest(size, {pair: off_circle(*pair) for pair in counts if counts[pair] == leg})
    playing = {place for pair in pairs for place in pair}
    games = share_sides(((players[i], players[j]) for i, j in pairs), earlier)
    return games + [(player, None) for i, player in enumerate(players) if i not in playing]
