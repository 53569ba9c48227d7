from collections.abc import Collection, Iterable, Mapping

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.formats.base import Format
from fleet.campaigns.formats.sector import (
    attacks,
    ending,
    income,
    rivals,
    rounds,
    state,
    urls,
    views,
)
from fleet.campaigns.formats.sector.display.chart import Chart
from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.models import MAX_SECTOR_PLAYERS, Campaign, Entry, Fixture
from fleet.campaigns.season.garrisons import garrison
from fleet.campaigns.season.log import Supply
from fleet.campaigns.season.squadron import Squadron
from fleet.campaigns.season.standings import Line, by_points


class SectorFormat(Format):
    key, name = "sector", "Sector"
    description = f"Sector: a war over a star map, for 1 to {MAX_SECTOR_PLAYERS} players"
    settings = ("season_rounds", "winning_share")
    most_entries = MAX_SECTOR_PLAYERS
    has_leader = False
    ranked_by = ("influence", "systems held")
    points_note = (
        "Pts is influence, and TB is systems held. A team ranks as one, those who are level share "
        "a place, and whoever has left comes last."
    )
    how_to_play_on = (
        "The map has decided this season. To play on, add rounds or raise the winning share in "
        "the settings."
    )
    front_tab = "Map"
    is_run_from_front_page = True
    urls = urls.urlpatterns

    def apply_settings(self, user: User, campaign: Campaign) -> None:
        if campaign.season_rounds < (now := len(campaign.round_places)):
            raise BadInput(f"the season is in round {now} already.", field="season_rounds")

    def meet(self, a: Entry, b: Entry, scenario: str) -> tuple[Fixture, bool]:
        raise BadInput("A sector has no challenges: attack a system instead.")

    def last_round(self, campaign: Campaign) -> int:
        return len(campaign.round_places)

    def start_round(self, user: User, campaign: Campaign, number: int, scenario: str) -> None:
        rounds.start_round(user, campaign, number)

    def forget_round(self, campaign: Campaign, number: int) -> None:
        rounds.forget_round(campaign, number)

    def obstacle_to_reopening(self, fixture: Fixture) -> str:
        if attacks.clashes(fixture):
            return f"Another attack in round {fixture.round} has taken the place of this one."
        return ""

    def garrison(self, fixture: Fixture, even_points: int) -> Squadron:
        """It is worth its system's percentage of the attacker."""
        campaign, entry = fixture.campaign, fixture.sides["b"]
        system = entry.post
        points = even_points * system.defence // 100
        return garrison(campaign.rules, entry.name, points, f"{campaign.map_seed}/{system.number}")

    def garrison_url(self, entry: Entry) -> str:
        return reverse("campaigns:system", args=[entry.pk])

    def rank(self, campaign: Campaign, lines: Mapping[str, Line]) -> list[Line]:
        return state.in_order(sector_of(campaign), by_points(lines.values()))

    def shared_ranks(self, campaign: Campaign) -> Mapping[str, int]:
        return sector_of(campaign).ranks if campaign.round_places else {}

    def honours(self, campaign: Campaign) -> Iterable[tuple[str, str, str]]:
        return state.honours(campaign)

    def review(self, campaign: Campaign) -> None:
        if campaign.round_places:
            ending.review_ending(sector := sector_of(campaign))
            rivals.summon(sector)

    def careers_moved(self, campaign: Campaign, entries: Collection[Entry] | None) -> None:
        """A system that changes hands can take a boon from someone who was not in the battle."""

    def supplies(self, campaign: Campaign) -> Iterable[tuple[str, int, Supply]]:
        return income.supplies_of(campaign)

    def front_page(self, request: HttpRequest, campaign: Campaign) -> HttpResponse:
        return views.front_page(request, campaign)

    def summary(self, campaign: Campaign, limit: str) -> str:
        if not campaign.round_places:
            return super().summary(campaign, limit)
        stage = "finished" if campaign.finished else f"in round {len(campaign.round_places)}"
        return f"A war over a star map for {campaign.rules.name}{limit}: {stage}."

    def poster(self, campaign: Campaign) -> str:
        if not (sector := sector_of(campaign)).ids:
            return ""
        chart = Chart(sector, sector.war.round)
        return render_to_string("campaigns/formats/sector/poster.svg", {"chart": chart}).strip()

    def move_to_make(self, entry: Entry) -> str:
        sector = sector_of(entry.campaign)
        is_due = entry in sector.still_to_attack
        return f"Choose a system to attack in round {sector.war.round}" if is_due else ""


FORMAT = SectorFormat()
