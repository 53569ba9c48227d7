"""Table mode for a fixture: both sides as they fly that day, ticked from either phone."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe
from msgspec.structs import replace

from battles.art import silhouette_of
from battles.engine.core.fleet import NO_FACTION, SIDES, Side
from battles.engine.core.missions.mission import Mission
from battles.engine.core.ruleset import RuleSet
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.fixtures.fighting import assault_in
from fleet.campaigns.fixtures.line_ups import Forces, line_ups_of
from fleet.campaigns.fixtures.missions import scenario_of
from fleet.campaigns.fixtures.table_mode import require_ticker
from fleet.campaigns.fixtures.ticks import MISSION_SHIP, tag_of
from fleet.campaigns.models import MAX_SCORE, Entry, Fixture
from fleet.cards.content import Note, card_of, trait_notes
from fleet.cards.table import WEEK, TableShip, render_table
from fleet.cards.tallies import Tally, tallies_of


@dataclass(frozen=True)
class TableSide:
    """One side of the table."""

    entry: Entry
    number: int
    """What the initiative is set to when this side has it."""
    tallies: tuple[Tally, ...] = ()
    ships: tuple[TableShip, ...] = ()
    colours: tuple[str, ...] = ()
    faction_traits: tuple[Note, ...] = ()

    @property
    def score_name(self) -> str:
        return f"score.{self.entry.pk}"

    @property
    def score_label(self) -> str:
        return f"Score of {self.entry}"


def _mission_ships(rules: RuleSet, mission: Mission, side: Side) -> Iterator[TableShip]:
    """Give the ships that the mission itself brings. No career or report counts them."""
    for number, group in enumerate(mission.ships):
        card, shape = (
            card_of(rules, group.ship, NO_FACTION),
            silhouette_of(group.ship.design, rules),
        )
        for copy in range(group.count if group.side == side else 0):
            yield TableShip(f"{MISSION_SHIP}{number}_{copy}", shape, card)


def _table_side(fixture: Fixture, side: Side, both: Forces, mission: Mission | None) -> TableSide:
    entry, number = fixture.sides[side], SIDES.index(side) + 1
    tallies = tuple(tallies_of(mission, side)) if mission else ()
    if side not in both:
        return TableSide(entry, number, tallies)
    rules, faction = fixture.campaign.rules, both[side].fleet.faction
    ships = tuple(
        TableShip(
            tag_of(entry.pk, flyer.sortie()),
            flyer.silhouette,
            replace(card_of(rules, flyer.ship, faction), points=flyer.points),
        )
        for flyer in both[side].flyers
    )
    ships += tuple(_mission_ships(rules, mission, side)) if mission else ()
    notes = trait_notes(rules, faction.traits)
    return TableSide(entry, number, tallies, ships, faction.colours, notes)


@login_required
@require_safe
@cache_control(private=True, max_age=WEEK)
@conditional_page
def page(request: SignedInRequest, pk: str) -> HttpResponse:
    fixture, sides = Fixture.find_visible(request.user, pk), []
    require_ticker(request.user, fixture)
    mission = scenario.mission if (scenario := scenario_of(fixture)) else None
    if not fixture.is_closed:
        both = line_ups_of(fixture)
        sides = [_table_side(fixture, side, both, mission) for side in SIDES]
        sides.sort(key=lambda side: not side.entry.is_held_by(request.user))
    return render_table(
        request,
        "fixture",
        fixture,
        sides=sides,
        mission=mission,
        own_side=fixture.side_of(request.user),
        assault=assault_in(fixture),
        most_score=MAX_SCORE,
        scoresheet=reverse("campaigns:ticks", args=[pk]),
    )
