from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from fleet.collection.factions.emblems import emblem_bytes
from fleet.collection.pilots.models import Pilot
from fleet.collection.pilots.services import update_pilot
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
