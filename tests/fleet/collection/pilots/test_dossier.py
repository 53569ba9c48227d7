from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from fleet.campaigns.templatetags.dossiers import dossier_of
from fleet.collection.factions.emblems import emblem_bytes
from fleet.collection.fleets.models import Fleet
from fleet.collection.pilots.models import Pilot
from fleet.collection.pilots.services import update_pilot
from fleet.play.simulated.fighting import fight_fleets
from tests.fleet.campaigns.club import Club, seed_rolling
from tests.forms import picture_file

WREN = {"name": "Wren", "skill": "ace", "status": "active", "full_name": "Ada Okoro"}


def recruited(client, **more):
    client.post(reverse("pilots:new", args=["eagles"]), WREN | more)
    return Pilot.objects.get(name="Wren")


def test_a_pilots_page_shows_their_portrait_and_story(visit, owner):
    pilot = recruited(visit(owner), story="She **never** <b>lands</b>.", portrait=picture_file())
    page = visit(owner).get(pilot.get_absolute_url()).text
    assert "<strong>never</strong> &lt;b&gt;lands" in page
    assert "Ada Okoro" in page
    assert reverse("factions:emblem", args=[pilot.portrait]) in page
    assert emblem_bytes(pilot.portrait)


def test_a_portrait_stays_until_it_is_replaced_or_removed(visit, owner):
    client = visit(owner)
    pilot = recruited(client, portrait=picture_file())
    url, bad = reverse("pilots:edit", args=[pilot.pk]), SimpleUploadedFile("me.png", b"words")
    page = client.post(url, WREN | {"story": "Kept.", "portrait": bad}, follow=True)
    assert "“me.png” was left out. This is not a PNG" in page.text
    update_pilot(user=owner, pilot=pilot, content=pilot.snapshot(), status="retired")
    assert Pilot.objects.get(pk=pilot.pk).background == ("Ada Okoro", "Kept.", pilot.portrait)
    client.post(url, WREN | {"remove_portrait": "on"})
    assert Pilot.objects.get(pk=pilot.pk).portrait == ""


def test_the_dossier_counts_campaigns_and_friendly_battles(visit, owner, monkeypatch):
    club = Club(owner)
    a, b = club.entries
    ship, pk = club.first_ship(a)
    monkeypatch.setattr("fleet.campaigns.results.reporting.draw_seed", lambda: seed_rolling(2, pk))
    club.play(a, b, a, ships={ship: ("destroyed", 3)})
    pilot = Pilot.objects.get(pk=pk)
    fight_fleets(
        user=a.user,
        a=pilot.seats.get().fleet,
        b=Fleet.objects.stock().filter(game="eagles").first(),
        seed=1,
    )
    kills = 3 + pilot.sorties.get().kills
    assert dossier_of(pilot).totals == {"Battles": 2, "Kills": kills, "Wounds": 1, "Promotions": 1}
    assert "out for 1 battle with wounds" in visit(a.user).get(pilot.get_absolute_url()).text


def test_a_campaign_gets_a_panel_only_once_the_pilot_has_flown_in_it(visit, owner):
    club = Club(owner)
    a, b = club.entries
    client, url = visit(a.user), reverse("pilots:detail", args=[club.first_ship(a)[1]])
    assert ["Yet to fly" in (page := client.get(url).text), "Career in" in page] == [True, False]
    club.play(a, b, a)
    assert ["Yet to fly" in (page := client.get(url).text), "Career in" in page] == [False, True]
