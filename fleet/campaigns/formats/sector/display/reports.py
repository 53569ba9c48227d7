"""What is said beside the map: who leads, what is to be done, and all about one system."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db.models import Prefetch
from django.urls import reverse

from battles.engine.core.declarations import Scenario
from fleet.campaigns.fixtures.missions import columns_for, scenario_in
from fleet.campaigns.formats.sector.display.banners import Banner
from fleet.campaigns.formats.sector.display.chart import Chart
from fleet.campaigns.formats.sector.state import Sector
from fleet.campaigns.models import Entry, Fixture, Result, System
from fleet.campaigns.models.livery import Livery
from fleet.campaigns.season.boons import BOONS, Boon

if TYPE_CHECKING:
    from battles.ownership import Visitor


@dataclass(frozen=True, slots=True)
class Power:
    """A line of the standings beside the map. A team's has no entry, and its members follow it."""

    rank: str
    name: str
    influence: str
    systems: str
    entry: str = ""
    url: str = ""
    banner: Banner | None = None
    livery: Livery | None = None
    remarks: str = ""


def powers_of(chart: Chart) -> list[Power]:
    """Rank the players and teams as they stood on that map."""
    sector, powers = chart.sector, []
    held, influence = Counter(chart.holders.values()), sector.war.influence(chart.round)
    blank = "0" * 12
    url = reverse("campaigns:entry", args=[blank]) + sector.campaign.key_query
    blocs = sector.war.blocs(chart.round, sector.campaign.winning_share)
    for bloc in blocs:
        rank = str(1 + sum(other.standing > bloc.standing for other in blocs))
        if team := sector.players[bloc.members[0]].team:
            powers.append(Power(rank, team, str(bloc.influence), str(bloc.systems)))
        for pk in bloc.members:
            entry = sector.players[pk]
            powers.append(
                Power(
                    "" if team else rank,
                    str(entry),
                    str(influence[pk]),
                    str(held[pk]),
                    entry=pk,
                    url=url.replace(blank, pk, 1),
                    banner=chart.banners[pk],
                    livery=entry.livery,
                    remarks=_remarks(entry),
                )
            )
    return powers


def _remarks(entry: Entry) -> str:
    remarks = ("computer" if entry.computer else entry.name, "" if entry.is_active else "left")
    return " · ".join(filter(None, remarks))


@dataclass(frozen=True)
class Orders:
    """Where a player stands in this round."""

    has_home: bool
    attack: Fixture | None
    income: int
    boons: list[Boon]


def orders_of(sector: Sector, entry: Entry) -> Orders:
    war = sector.war
    made = sector.campaign.fixtures.filter(a=entry, round=war.round)
    income, boons = war.supplies(war.round).get(entry.pk, (0, frozenset()))
    return Orders(
        entry.pk in war.holders.values(),
        made.exclude(state=Fixture.State.CANCELLED).select_related("system").first(),
        income,
        [boon for key, boon in BOONS.items() if key in boons],
    )


@dataclass(frozen=True)
class Engagement:
    round: int | None
    text: str
    url: str


@dataclass(frozen=True)
class Dossier:
    system: System
    holder: Entry | None
    is_home: bool
    guarded: bool
    """Whether a garrison would defend it."""
    boon: Boon | None
    scenario: Scenario | None
    neighbours: list[tuple[str, str]]
    """Each one's id and name."""
    attackers: list[Entry]
    """Those for whom the reader can attack it now: their own entry, and an organiser's guests."""
    refusal: str
    engagements: list[Engagement]


def dossier_of(sector: Sector, system: System, user: "Visitor") -> Dossier:
    war, campaign, number = sector.war, sector.campaign, system.number
    organises = campaign.is_run_by(user)
    led = [
        entry
        for entry in ([] if campaign.finished else sector.still_to_attack)
        if entry.is_held_by(user) or (organises and entry.is_guest)
    ]
    refusals = [war.refusal(entry.pk, number) for entry in led if entry.is_held_by(user)]
    is_home = war.is_home(number)
    return Dossier(
        system,
        sector.players.get(war.holders.get(number, "")),
        is_home,
        not is_home and war.defender_of(number) is None,
        BOONS.get(system.boon),
        scenario_in(campaign, **columns_for(campaign, system.scenario)),
        [(sector.ids[other], war.stars[other].name) for other in system.lanes],
        [entry for entry in led if not war.refusal(entry.pk, number)],
        "".join(refusals),
        _engagements(system),
    )


def _engagements(system: System) -> list[Engagement]:
    """List the battles for this system, with the latest first."""
    counted = Result.objects.filter(status=Result.Status.CONFIRMED).defer("sorties", "notes")
    fixtures = (
        system.attacks.exclude(state=Fixture.State.CANCELLED)
        .select_related("a__user", "b__user")
        .prefetch_related(Prefetch("results", counted.select_related("a__user", "b__user")))
    )
    engagements = []
    for fixture in fixtures.order_by("-round"):
        told = [result.story for result in fixture.results.all()]
        text = told[0] if told else f"{fixture.a} is attacking."
        engagements.append(Engagement(fixture.round, text, fixture.get_absolute_url()))
    return engagements
