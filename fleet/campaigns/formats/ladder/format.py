from collections.abc import Mapping

from fleet.campaigns.fixtures import life, missions
from fleet.campaigns.fixtures.finding import fixtures_between, last_meeting
from fleet.campaigns.formats.base import Format
from fleet.campaigns.models import Campaign, Entry, Fixture
from fleet.campaigns.season.standings import Line


class Ladder(Format):
    key, name = "ladder", "Ladder"
    description = "Ladder: players challenge whom they like, and are ranked by rating"
    has_rounds, has_challenges = False, True
    ranked_by = ("rating", "the surer rating", "who entered first")

    def meet(self, a: Entry, b: Entry, scenario: str) -> tuple[Fixture, bool]:
        """A pair has one unreported fixture at most, so both players get the same one."""
        if fixture := fixtures_between(a, b).filter(state__in=Fixture.UNREPORTED).first():
            return fixture, False
        mission, meeting = missions.choose(a.campaign, scenario), last_meeting(a, b) + 1
        return life.begin(a.campaign, a=a, b=b, meeting=meeting, **mission), True

    def obstacle_to_reopening(self, fixture: Fixture) -> str:
        others = fixtures_between(fixture.a, fixture.sides["b"]).exclude(pk=fixture.pk)
        if others.filter(state__in=Fixture.UNREPORTED).exists():
            return f"{fixture.a} and {fixture.b} already have a battle to play."
        return ""

    def rank(self, campaign: Campaign, lines: Mapping[str, Line]) -> list[Line]:
        return sorted(lines.values(), key=lambda line: (-line.rounded_rating, line.uncertainty))


FORMAT = Ladder()
