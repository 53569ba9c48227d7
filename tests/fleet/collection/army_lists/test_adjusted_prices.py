import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.analysis.content import content_key
from battles.engine.core.army_lists.changes import changes
from battles.engine.core.army_lists.file import write_army
from battles.engine.core.army_lists.limits import breaches
from battles.engine.core.errors import BadInput
from battles.engine.core.legality import appraise
from battles.engine.core.play import fight, prepare
from battles.engine.core.report import read_report
from battles.engine.registry import GAMES, read_army
from battles.engine.verify import first_difference
from fleet.campaigns.season.homebrew import homebrew_designs
from fleet.cards.content import card_of
from fleet.collection.fleets.pinning import leave_list
from fleet.collection.fleets.services import import_fleet
from fleet.exchange.exports import export_fleet
from fleet.exchange.files import load_fleet
from tests.fleet.collection.army_lists.lists import LANCERS, built, draft_of, fresh, published

RULES = GAMES["eagles"]
FIRST = LANCERS.ships[0]
STOCK = replace(RULES.stock.fleets[0], points_limit=None)


def listing_at(adjust):
    return replace(FIRST, design=replace(FIRST.design, adjust=adjust))


def army_at(adjust):
    return replace(LANCERS, ships=(listing_at(adjust), *LANCERS.ships[1:]))


def fleet_at(adjust):
    ships = (replace(ship, design=replace(ship.design, adjust=adjust)) for ship in STOCK.ships)
    return replace(STOCK, ships=tuple(ships))


@pytest.mark.parametrize(("adjust", "words"), [(-50, "−50%"), (200, "+200%")])
def test_the_bill_and_the_card_show_the_adjustment(adjust, words):
    ship, flag = listing_at(adjust).ship(RULES), LANCERS.faction
    before, bill = RULES.points(FIRST.ship(RULES), flag), RULES.bill(ship, flag)
    assert bill.points == RULES.points(ship, flag) == int(before * (100 + adjust) / 100 + 0.5)
    assert bill.lines[-1].label == f"Price adjusted by {words}"
    assert bill.lines[-1].points == bill.points - before
    assert words in card_of(RULES, ship, flag).footer


def test_an_army_list_file_has_it_on_the_listed_ship():
    file = write_army(army_at(20))
    assert (file["version"], file["ships"][0]["adjust"]) == (3, 20)
    assert "adjust" not in file["ships"][0]["design"]
    assert read_army(file) == army_at(20)


@pytest.mark.parametrize("adjust", [-51, 201, 1.5, "20", True])
def test_anything_but_a_whole_percentage_in_range_is_refused(adjust):
    file = write_army(LANCERS)
    file["ships"][0]["adjust"] = adjust
    with pytest.raises(BadInput, match=r"ships\[0\].adjust"):
        read_army(file)


@pytest.mark.parametrize("form", ["json", "csv", "xlsx", "txt"])
@pytest.mark.parametrize("adjust", [-20, 35])
def test_every_export_brings_it_back(form, adjust, tmp_path):
    fleet, path = fleet_at(adjust), tmp_path / f"fleet.{form}"
    path.write_bytes(export_fleet(fleet, appraise(RULES, fleet), form))
    assert {ship.design.adjust for ship in load_fleet(path).ships} == {adjust}


def test_a_report_verifies_at_the_adjusted_prices():
    report = read_report(fight(prepare(RULES, fleet_at(35), STOCK), 1).to_json())
    assert report.ships[0].points == RULES.points(fleet_at(35).ships[0], STOCK.faction)
    assert first_difference(report) is None


def test_the_changes_between_editions_name_it():
    [added], [gone] = (
        list(changes(RULES, army_at(a), army_at(b), {})) for a, b in ((0, 20), (20, 0))
    )
    assert "has its price adjusted by +20%; costs" in added
    assert "loses its price adjustment" in gone


def test_a_discount_is_homebrew_and_does_not_change_what_is_measured():
    assert homebrew_designs(RULES, fleet_at(-50))
    assert content_key(RULES, fleet_at(-50)) == content_key(RULES, STOCK)


def test_a_fleet_cannot_choose_its_own_adjustment_under_a_list():
    fleet = replace(STOCK, faction=LANCERS.faction, ships=(listing_at(-50).ship(RULES),))
    assert any("not adjusted as" in each for each in breaches(army_at(20), RULES, fleet, 300))


def test_it_follows_the_ship_into_a_fleet_and_out_of_the_list(owner, fellow, visit):
    edition = published(owner, army_at(20))
    assert "Price adjusted by +20%" in visit(fellow).get(edition.get_absolute_url()).text
    fleet = built(fellow, edition, FIRST.name)
    points = fleet.totals.points
    assert points == edition.points_of(listing_at(20))
    assert import_fleet(user=owner, content=fleet.snapshot()).totals.points == points
    leave_list(user=fellow, fleet=fleet)
    assert fresh(fleet).totals.points == points


def test_the_grid_and_the_api_set_it_and_clear_it(owner, visit, api):
    edition = published(owner, army_at(20))
    pk, design = edition.faction_id, edition.design_ids[0]
    visit(owner).post(reverse("workshop:figure", args=[pk, design]), {"figure": "adjust"})
    assert draft_of(edition).army.ships[0].adjust == 0
    body = {"army_list": [{"design": design, "adjust": -10}], "aces": []}
    reply = api(owner).patch(f"/api/v1/factions/{pk}/", body)
    assert reply.json()["army_list"][0]["adjust"] == -10
