"""A season keeps its rules until an organiser moves it."""

from copy import copy

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.engine import registry
from battles.engine.core.errors import BadInput
from battles.engine.core.legality import appraise
from fleet.campaigns.organising.rules_versions import move_to
from tests.fleet.campaigns.club import EAGLES, Club
from tests.fleet.campaigns.test_pages import url

OLD = registry.find_game("eagles", "2")


@pytest.fixture
def later(monkeypatch):
    """`later(**members)`: a release with a version 99, in which everything costs double."""

    def release(**members):
        tariff = {key: 2 * price for key, price in EAGLES.tariff.items()}
        rules = copy(EAGLES)
        vars(rules).update(version="99", tariff=tariff, **members)
        monkeypatch.setattr(registry, "VERSIONS", {**registry.VERSIONS, ("eagles", "99"): rules})
        monkeypatch.setattr(registry, "GAMES", {**registry.GAMES, "eagles": rules})
        return rules

    return release


def move(club, version):
    club.campaign = move_to(user=club.organiser, campaign=club.campaign, version=version)


def test_a_campaign_takes_the_newest_rules_unless_it_asks(api, organiser):
    body, client = {"name": "Bots", "game": "eagles", "format": "ladder"}, api(organiser)
    for asked, got in (
        ({}, EAGLES.version),
        ({"rules_version": "2"}, "2"),
        ({"rules_version": 2}, "2"),
    ):
        campaign = client.post("/api/v1/campaigns/", body | asked).json()
        assert campaign["rules_version"] == got
    for refused in (
        client.post("/api/v1/campaigns/", body | {"rules_version": "1"}),
        client.patch(f"/api/v1/campaigns/{campaign['id']}/", {"rules_version": EAGLES.version}),
    ):
        assert refused.json()["problems"][0].startswith("rules_version:")


def test_a_season_is_priced_and_fought_by_its_own_version(organiser, visit):
    club = Club(organiser, rules_version="2")
    a, b = club.entries
    assert club.squadron(a).pinned.points == appraise(OLD, OLD.stock.fleets[0]).points
    assert club.squadron(a).pinned.tariff == OLD.tariff
    fixture = club.challenge(a, b)
    assert "?rules=2#" in visit(a.user).get(url("fixture", fixture)).text
    assert club.fight(fixture).battle.report.rules_version == "2"


def test_a_move_does_what_its_page_shows_and_can_be_taken_back(club, later, visit):
    a, b = club.entries
    club.play(a, b, b, ships={club.first_ship(a)[0]: ("destroyed", 0)})

    def state():
        squadron = club.squadron(a)
        return club.table(), club.careers(), squadron.ships, squadron.record.requisition

    later()
    before, client, page = state(), visit(club.organiser), url("rules", club.campaign)
    effect = client.get(page).context["effects"][0]
    assert state() == before
    client.post(page, {"version": "99"})
    assert club.squadron(a).full_strength == effect.after > effect.before
    assert club.trail()[-1].endswith(f"from rules version {EAGLES.version} to 99.")
    move(club, EAGLES.version)
    assert (state(), a.pins.count()) == (before, 1)

    move(club, "99")
    assert club.fight(club.challenge(a, b)).battle.report.rules_version == "99"
    table = club.table()
    move(club, EAGLES.version)
    assert (club.table(), club.squadron(a).pinned.tariff) == (table, EAGLES.tariff)


def test_what_a_later_version_forbids_still_flies_and_holds_up_the_move(club, later, visit):
    a, b = club.entries
    later(design_problems=lambda *_: iter(["No such ship may fly."]))
    assert club.fight(club.challenge(a, b)).battle.report.rules_version == EAGLES.version
    assert "No such ship may fly" in visit(club.organiser).get(url("rules", club.campaign)).text
    with pytest.raises(BadInput, match=f"{a} must refit first"):
        move(club, "99")


def test_a_move_takes_as_many_queries_for_many_entries_as_for_few(organiser):
    def queries(count):
        club = Club(organiser, "swiss", 0, rules_version="2")
        club.guests(*(f"Guest {n}" for n in range(count)), fleet=club.join(organiser).fleet)
        with CaptureQueriesContext(connection) as made:
            move(club, EAGLES.version)
        assert club.campaign.pins.filter(moved_from="2").count() == count + 1
        return len(made)

    queries(1)  # The first move also stores the fleet's measurement.
    assert queries(30) <= queries(3) + 2
