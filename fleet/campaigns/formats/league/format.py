from collections.abc import Mapping
from math import comb

from fleet.campaigns.formats.league import pairing
from fleet.campaigns.formats.paired import draws, urls
from fleet.campaigns.formats.paired.format import Paired
from fleet.campaigns.models import Campaign
from fleet.campaigns.season.bracket import Pairing
from fleet.campaigns.season.standings import POINTS, Line


class League(Paired):
    """Everyone plays everyone in the end, so sitting out is worth nothing."""

    key, name = "league", "League"
    description = "League: everyone plays everyone"
    ranked_by = ("points", "points against those who are level", "rating", "who entered first")
    points_note = f"A win is 3 points and a draw 1; a walkover is 3. TB is {ranked_by[1]}."
    urls = urls.urlpatterns

    def draw(self, campaign: Campaign, players: list[str], number: int) -> list[Pairing]:
        return pairing.league(players, draws.earlier(campaign), number)

    def most_byes(self, players: int) -> int:
        return players - 2

    def tiebreak(self, line: Line, lines: Mapping[str, Line]) -> int:
        level = (score for opponent, score in line.games if lines[opponent].points == line.points)
        return sum(POINTS[score] for score in level)

    def outlook(self, campaign: Campaign) -> str:
        """How many pairs of today's players have yet to be drawn against each other."""
        players = set(draws.players(campaign))
        met = {frozenset(pair) for pair in draws.earlier(campaign) if players.issuperset(pair)}
        match comb(len(players), 2) - len(met):
            case 0:
                return (
                    "Everyone has been paired with everyone: another round would begin a "
                    "return leg."
                )
            case 1:
                return "1 battle has yet to be paired."
            case owed:
                return f"{owed} battles have yet to be paired."


FORMAT = League()
