"""Fleets, battles and rulebooks under an older version of the rules."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.legality import appraise
from battles.engine.registry import GAMES, find_game
from battles.models import Battle
from fleet.collection.fleets import stock
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.fleets.versions import former_price
from fleet.play.simulated.fighting import fight_fleets

OLD, NEW = find_game("eagles", "2"), GAMES["eagles"]


@pytest.fixture
def patrol(owner):
    return import_fleet(user=owner, content=replace(OLD.stock.fleets[0], points_limit=None))


def fought(client, fleet, **more):
    return client.post("/api/v1/battles/", {"a": fleet.pk, "b": fleet.pk, **more}, format="json")


@pytest.mark.parametrize(
    ("asked", "rules"), [({}, NEW), ({"rules_version": "2"}, OLD), ({"rules_version": 2}, OLD)]
)
def test_a_battle_is_fought_and_priced_by_the_version_asked_for(api, owner, patrol, asked, rules):
    reply = fought(api(owner), patrol, **asked).json()
    report = Battle.objects.get().report
    assert reply["rules_version"] == report.rules_version == rules.version
    assert (
        sum(ship.points for ship in report.ships) == 2 * appraise(rules, patrol.snapshot()).points
    )


def test_an_unknown_version_is_refused_with_those_that_are_played(api, owner, patrol):
    reply = fought(api(owner), patrol, rules_version="1")
    assert (reply.status_code, "It plays version 2 or 3" in reply.data["detail"]) == (400, True)


def test_a_rematch_that_the_newest_rules_forbid_is_fought_under_its_own(
    visit, owner, patrol, monkeypatch
):
    battle = fight_fleets(user=owner, a=patrol, b=patrol, rules_version="2")
    address = reverse("battles:rematch", args=[battle.pk]) + "?seed=1"
    assert visit(owner).get(address).context["report"].rules_version == NEW.version
    monkeypatch.setattr(NEW, "fleet_problems", lambda fleet: ["Too many ships."])
    assert visit(owner).get(address).context["report"].rules_version == "2"


def test_a_rulebook_links_to_its_other_versions(visit):
    address = reverse("battles:rulebook", args=["eagles"])
    assert 'href="?rules=2"' in visit().get(address).text
    page = visit().get(address, {"rules": "2"})
    assert (page.context["rules"], 'href="?rules=3"' in page.text) == (OLD, True)


def test_a_fleet_whose_price_changed_says_what_it_cost_until_it_is_edited(
    api, visit, owner, patrol, monkeypatch
):
    monkeypatch.setattr(OLD, "tariff", {**OLD.tariff, "scale": 2 * OLD.tariff["scale"]})
    before, address = appraise(OLD, patrol.snapshot()).points, f"/api/v1/fleets/{patrol.pk}/"
    assert api(owner).get(address).json()["former_price"] is None
    Fleet.objects.filter(pk=patrol.pk).update(edited_under="2")
    reply = api(owner).get(address).json()
    assert reply["former_price"] == {"rules_version": "2", "points": before}
    assert f"It cost {before} points" in visit(owner).get(patrol.get_absolute_url()).text
    assert api(owner).put(address, reply, format="json").json()["former_price"] is None
    assert "It cost" not in visit(owner).get(patrol.get_absolute_url()).text


def test_a_price_that_did_not_change_is_not_mentioned():
    fleet = OLD.stock.fleets[0]
    assert former_price(fleet, "2", appraise(OLD, fleet).points) is None


def test_an_upgrade_rewrites_stock_and_leaves_copies_as_they_were(owner, monkeypatch):
    old, new = find_game("galactica", "2"), GAMES["galactica"]
    with monkeypatch.context() as before:
        before.setattr(stock, "GAMES", {**GAMES, "galactica": old})
        stock.install_stock()
    first = Fleet.objects.whole().stock().filter(game="galactica", name=old.stock.fleets[0].name)
    copy = import_fleet(user=owner, content=first.get().snapshot())
    stock.install_stock()
    assert first.get().snapshot() == new.stock.fleets[0] != old.stock.fleets[0]
    assert Fleet.objects.whole().get(pk=copy.pk).snapshot() == old.stock.fleets[0]
