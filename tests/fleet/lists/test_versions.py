"""Fleets, battles and rulebooks under an older version of the rules."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.legality import appraise
from battles.engine.registry import GAMES, find_game
from battles.models import Battle
from fleet.lists.fighting import fight_fleets
from fleet.lists.services import import_fleet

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
