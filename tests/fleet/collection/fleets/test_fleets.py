"""Fleets as wholes: their totals, their copies, and their battles."""

from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.sampling import random_fleet
from battles.engine.registry import GAMES
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import update_design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import copy_fleet, import_fleet
from fleet.collection.fleets.stock import install_stock
from fleet.collection.pilots.models import Pilot
from tests.fleet.collection.fleets.test_builder import fresh
from tests.forms import as_shown

EAGLES = GAMES["eagles"]


def toughen(owner, design):
    content = design.snapshot()
    stats = content.stats | {"durability": 6, "combat": 5}
    update_design(user=owner, design=design, content=replace(content, stats=stats))


def test_any_fleet_comes_out_of_the_database_as_it_went_in(owner, rules):
    for seed in range(5):
        content = random_fleet(rules, Dice(seed), 4)
        assert fresh(import_fleet(user=owner, content=content)).snapshot() == content


def test_importing_again_reuses_the_faction_designs_and_pilots(owner, fleet):
    def counts():
        return [model.objects.filter(owner=owner).count() for model in (Faction, Design, Pilot)]

    before = counts()
    import_fleet(user=owner, content=fleet.snapshot())
    assert counts() == before


def test_a_repriced_design_reaches_every_view_and_removes_nothing(visit, api, owner, fleet):
    before = fresh(fleet).appraisal.points
    Fleet.objects.filter(pk=fleet.pk).update(points_limit=before)
    toughen(owner, fleet.ships.first().design)
    client = visit(owner)
    page = client.get(fleet.get_absolute_url()).context["appraisal"]
    tile = client.get(reverse("fleets:list")).context["page"][0].appraisal
    reply = api(owner).get(f"/api/v1/fleets/{fleet.pk}/").json()
    assert page.points == tile.points == reply["points"] > before
    assert len(reply["ships"]) == 4
    assert "over its limit" in reply["problems"][0]


def test_a_copy_costs_the_same_and_outlives_all_that_its_author_does(owner, fellow, fleet):
    content = fresh(fleet).snapshot()
    copy = copy_fleet(user=fellow, fleet=fresh(fleet))
    assert fresh(copy).appraisal == fresh(fleet).appraisal
    toughen(owner, fleet.ships.first().design)
    owner.delete()
    assert fresh(copy).snapshot() == content
    assert copy.credit == f"{fleet} by owner"


def test_a_design_or_faction_in_use_is_not_deleted(visit, owner, fleet):
    for route, thing in (("designs", fleet.ships.first().design), ("factions", fleet.faction)):
        page = visit(owner).post(reverse(f"{route}:delete", args=[thing.pk]), follow=True)
        assert f"is still used by {fleet}" in page.text
    assert fresh(fleet).appraisal.legal


def test_settings_change_the_limit_faction_and_doctrine(visit, owner, fleet):
    faction = Faction.objects.stock().filter(game="eagles").exclude(name=fleet.faction.name)[0]
    data = as_shown(visit(owner).get(reverse("fleets:edit", args=[fleet.pk])).context["form"])
    data |= {"faction": faction.pk, "points_limit": "", "aggression": "reckless"}
    visit(owner).post(reverse("fleets:edit", args=[fleet.pk]), data)
    content = fresh(fleet).snapshot()
    assert (content.points_limit, content.doctrine.aggression) == (None, "reckless")
    assert (content.faction, fresh(fleet).faction.owner) == (faction.snapshot(), owner)


def test_stock_matches_the_engine_and_keeps_its_addresses(db, rules):
    stock = Fleet.objects.stock().filter(game=rules.key).whole()
    ids = [fleet.pk for fleet in stock.all()]
    install_stock()
    assert [fleet.pk for fleet in stock.all()] == ids
    assert tuple(fleet.snapshot() for fleet in stock.all()) == rules.stock.fleets
