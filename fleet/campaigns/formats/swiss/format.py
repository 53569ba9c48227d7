from collections.abc import Mapping

from fleet.campaigns.formats.base import Preset
from fleet.campaigns.formats.paired import draws, urls
from fleet.campaigns.formats.paired.format import Paired
from fleet.campaigns.formats.swiss import pairing
from fleet.campaigns.models import Campaign, Fixture, Result
from fleet.campaigns.season.bracket import Pairing
from fleet.campaigns.season.standings import Line

ONE_DAY = Preset(
    "one-day",
    "One-day event: Swiss in one room, with tables and a clock, and no careers",
    asks={"round_minutes": 60, "top_cut": None},
    sets={"careers": False, "permadeath": False, "underdog": False},
)


class Swiss(Paired):
    key, name = "swiss", "Swiss rounds"
    description = "Swiss rounds: each round pairs players who are doing about as well"
    byes_score = True
    ranked_by = ("points", "opponents’ points", "rating", "who entered first")
    points_note = (
        "A win is 3 points and a draw 1; a bye or a walkover is 3. TB is opponents’ points."
    )
    urls = urls.urlpatterns

    @property
    def presets(self) -> list[Preset]:
        return [*super().presets, ONE_DAY]

    def draw(self, campaign: Campaign, players: list[str], number: int) -> list[Pairing]:
        playing, standings = set(players), campaign.standings.values_list("entry", "points")
        free = campaign.results.filter(status=Result.Status.CONFIRMED, b=None)
        games = campaign.fixtures.exclude(state=Fixture.State.CANCELLED).exclude(b=None)
        tried = games.exclude(pk__in=free.values("fixture")).values_list("a", "b")
        return pairing.swiss(
            {entry: points for entry, points in standings if entry in playing},
            draws.earlier(campaign),
            walkovers=free.filter(kind=Result.Kind.WALKOVER).values_list("a", flat=True),
            untried=playing.difference(*tried),
        )

    def most_byes(self, players: int) -> int:
        return 1

    def suggested_rounds(self, players: int) -> int:
        """Enough rounds to leave one player unbeaten at most."""
        return max(1, (players - 1).bit_length())

    def tiebreak(self, line: Line, lines: Mapping[str, Line]) -> int:
        return sum(lines[opponent].points for opponent, _ in line.games)


FORMAT = Swiss()
