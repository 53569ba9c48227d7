"""A sector through its pages and its API."""

import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from fleet.campaigns.demo.sector import install_demo_sector
from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.models import Campaign
from fleet.clubs.demo import install_demo_club
from fleet.clubs.seasons.shelf import missions_on
from fleet.collection.shelves import shelvable_kinds
from tests.fleet.campaigns.formats.sector.front import Front


def test_a_bot_plays_a_round(organiser, api):
    front, boss = Front(organiser, start=False), api(organiser)
    ann, base = front.entries[0], f"/api/v1/campaigns/{front.campaign.pk}/"
    player = api(ann.user)
    core = boss.post(base + "map/", {"seed": 3}).json()["systems"][0]["id"]
    changed = boss.patch(f"/api/v1/systems/{core}/", {"name": "Maw", "boon": None})
    assert (changed.json()["name"], changed.json()["boon"]) == ("Maw", None)
    assert boss.post(base + "rounds/", {"number": 1}).status_code == 201
    assert boss.post(base + "rounds/", {"number": 1}).status_code == 200

    def holders():
        return {s["id"]: s["holder"] for s in player.get(base + "map/").json()["systems"]}

    drawn = player.get(base + "map/").json()
    (home,) = (system for system in drawn["systems"] if system["holder"] == ann.pk)
    assert (home["home"], home["neighbours"]) == (True, drawn["targets"])
    refused = player.post(base + "fixtures/", {"system": core})
    assert (refused.status_code, "out of reach" in refused.text) == (400, True)
    target = home["neighbours"][0]
    made, again = (player.post(base + "fixtures/", {"system": target}) for _ in "12")
    assert (made.status_code, again.status_code, made.json()) == (201, 200, again.json())
    assert (made.json()["a"], made.json()["b"], made.json()["system"]) == (ann.pk, None, target)
    assert player.get(f"/api/v1/fixtures/{made.json()['id']}/muster/").json()["b"]
    told = boss.post(base + "results/", {"a": ann.pk, "b": None, "winner": ann.pk})
    assert (told.json()["b"], holders()[target]) == (target, ann.pk)
    table = boss.get(base + "standings/").json()["results"]
    assert [(row["points"], row["tiebreak"]) for row in table] == [(2, 2), (1, 1)]
    assert len(boss.get(base + "entries/").json()["results"]) == 2
    assert boss.post(f"/api/v1/entries/{target}/drop/").status_code == 404
    assert boss.post(base + "cut/", {"size": 2}).status_code == 400
    boss.post(f"/api/v1/results/{told.json()['id']}/void/", {"reason": "Typo"})
    assert holders()[target] is None
    assert boss.delete(base + "rounds/1/").status_code == 204
    assert set(holders().values()) == {None}


def test_the_form_opens_a_sector_with_its_endings(organiser, visit):
    form = {"name": "War", "format": "sector", "homebrew": "open", "days": 7, "season_rounds": 6}
    page = visit(organiser).post(reverse("campaigns:new", args=["eagles"]), form, follow=True)
    campaign = Campaign.objects.get()
    assert (campaign.season_rounds, campaign.winning_share) == (6, None)
    assert "Add a computer rival" in page.text


def test_the_slider_shows_each_round_as_it_ended(organiser, visit):
    front = Front(organiser)
    system = front.take(ann := front.entries[0]).fixture.system
    front.next_round()
    client, url = visit(ann.user), reverse("campaigns:map", args=[front.campaign.pk])
    start, later = (
        client.get(url, {"round": n}, headers={"HX-Request": "true"}).text for n in "01"
    )
    assert f"{system}: held by no one" in start
    assert f"{system}: held by {ann}" in later
    assert "you can attack it" not in later
    assert "you can attack it" in client.get(url, {"round": "soon"}).text


def test_a_systems_name_stays_text(organiser, visit):
    front, boss = Front(organiser, start=False), visit(organiser)
    system = front.system(0)
    form = {"name": '<b>"{a}', "income": 1, "scenario": "dogfight", "defence": 100}
    page = boss.post(reverse("campaigns:edit_system", args=[system.pk]), form, follow=True)
    assert "&lt;b&gt;&quot;{a}: held by no one" in page.text
    refused = boss.post(reverse("campaigns:edit_system", args=[system.pk]), form | {"income": -1})
    assert 'value="-1"' in refused.text


def test_a_stale_edit_of_a_system_is_refused_with_its_input_kept(organiser, visit):
    system, boss = Front(organiser, start=False).system(0), visit(organiser)
    url = reverse("campaigns:edit_system", args=[system.pk])
    opened = boss.get(system.get_absolute_url()).context["form"]["revision"].value()
    form = {"income": 1, "scenario": "dogfight", "defence": 100, "revision": opened}
    assert boss.post(url, form | {"name": "First"}).status_code == 302
    refused = boss.post(url, form | {"name": "Second"})
    assert "changed elsewhere" in refused.text
    assert 'value="Second"' in refused.text
    system.refresh_from_db()
    assert system.name == "First"


def test_the_map_takes_as_many_queries_for_many_players_as_for_two(organiser, visit):
    counts = []
    for guests in (1, 12):
        front = Front(organiser, players=1, start=False)
        front.guests(*(f"Guest {number}" for number in range(guests)))
        front.next_round()
        for entry in front.entries:
            front.attack(entry)
        client = visit(front.entries[0].user)
        with CaptureQueriesContext(connection) as made:
            client.get(front.campaign.get_absolute_url())
        counts.append(len(made))
    assert counts[0] == counts[1]


@pytest.mark.slow
def test_a_visitor_finds_the_demo_club_in_mid_war_and_all_its_pages_open(db, visit):
    club = install_demo_club()
    club.refresh_from_db()
    assert club.share_url in visit().get(reverse("clubs:list")).text
    assert "The Ember Reach" in visit().get(club.share_url).text
    assert [type(thing) for thing in missions_on(club)] == shelvable_kinds()
    campaign = club.campaigns.get(format="sector")
    assert install_demo_sector() == campaign
    sector = sector_of(Campaign.objects.get(pk=campaign.pk))
    assert (sector.war.round, sector.campaign.finished) == (5, False)
    assert sector.unsettled
    assert len(sector.war.holders) > len(sector.war.homes)
    pages = "detail fixtures honours news organise settings latest_round standings projector rules"
    urls = [reverse(f"campaigns:{page}", args=[campaign.pk]) for page in pages.split()]
    rival = campaign.entries.get(computer=True, status="active")
    garrisoned = campaign.results.filter(b__status="neutral").first()
    things = (rival, rival.careers.first(), garrisoned, garrisoned.b, campaign.fixtures.last())
    client = visit(campaign.owner)
    for url in urls + [thing.get_absolute_url() for thing in things]:
        assert client.get(url, follow=True).status_code == 200, url
    picture = client.get(reverse("cards:unfurl", args=["campaign", campaign.pk]))
    assert Image.open(io.BytesIO(picture.getvalue())).size == (1200, 630)


def test_a_system_says_when_its_attacker_has_a_ship_to_escort(organiser, visit):
    front = Front(organiser)
    for scenario, runs in (("escort", True), ("dogfight", False)):
        system = front.campaign.systems.filter(scenario=scenario, is_start=False).first()
        page = visit(organiser).get(reverse("campaigns:system", args=[system.pk]))
        assert ("opens in round 3" in page.text) == runs
