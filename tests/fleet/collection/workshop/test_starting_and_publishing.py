"""Starting a faction, flying its draft, publishing it, and where its look then travels."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from fleet.campaigns.season.callsigns import callsign
from fleet.clubs.notices.models import Notice
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.editions import freeze_draft, import_army, publish
from fleet.collection.army_lists.models import Edition
from fleet.collection.factions.emblems import emblem_bytes, keep_emblem, read_upload
from fleet.collection.factions.models import Emblem, Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.pinning import move_forward, newer_edition
from fleet.exchange.archive.writing import write_archive
from tests.archives import import_archive
from tests.fleet.collection.army_lists.lists import LANCERS, built, fresh, published, toughen
from tests.fleet.collection.workshop.tabs import act
from tests.forms import picture_file

SHEET = """faction,design,speed,durability,combat,weapon,arcs,range,power,pilot,skill,talents
Kites,Crane,3,4,2,Lance,fore,9,2,Origami,ace,lucky
Kites,Crane,3,4,2,Lance,fore,9,2,Fold,veteran,
Kites,Heron,2,5,2,Lance,fore,9,2,Crease,veteran,
"""


def flying(**looks):
    return replace(LANCERS, faction=replace(LANCERS.faction, **looks))


def test_a_spreadsheet_starts_a_faction(visit, owner):
    sent = {"file": SimpleUploadedFile("ships.csv", SHEET.encode()), "game": "eagles"}
    assert visit(owner).post(reverse("exchange:import_army"), sent, follow=True).status_code == 200
    army = read_draft(Faction.objects.get(owner=owner, name="Kites")).army
    parts = (army.ships, army.armoury, army.aces)
    assert [[each.name for each in part] for part in parts] == [
        ["Crane", "Heron"],
        ["Lance"],
        ["Origami"],
    ]


def test_the_note_reaches_followers_and_stays_on_the_edition(visit, owner, fellow):
    first = published(owner)
    built(fellow, first, "Merlin")
    toughen(first)
    pk = first.faction_id
    assert "durability 4 becomes 5" in visit(owner).get(f"/factions/{pk}/publish/").text
    for _ in range(2):
        act(visit(owner), "publish", pk, number=2, note="Merlins <b>last</b> longer.")
    second = Edition.objects.filter(faction=pk).first()
    assert second.number == 2
    assert "Merlins <b>last</b> longer." in Notice.objects.get(user=fellow).text
    assert "Merlins &lt;b&gt;last" in visit().get(second.get_absolute_url()).text


def test_a_bot_publishes_with_a_note(api, owner):
    address = f"/api/v1/factions/{import_army(user=owner, army=LANCERS).pk}/editions/"
    assert api(owner).post(address, {"note": "x" * 501}).status_code == 400
    assert api(owner).post(address, {"note": "First."}).data["note"] == "First."


def test_a_draft_is_flown_in_private_brought_up_to_date_and_then_published(visit, owner, fellow):
    first = published(owner)
    faction, address = first.faction, reverse("workshop:try_draft", args=[first.faction_id])
    toughen(first)
    visit(owner).post(address)
    draft = Fleet.objects.get(owner=owner).edition
    assert (str(draft), list(faction.editions.all())) == ("Paper Lancers, draft", [first])
    assert visit(fellow).get(draft.get_absolute_url()).status_code == 404
    assert freeze_draft(user=owner, faction=faction) == draft

    fleet = built(owner, draft, "Merlin")
    toughen(first)
    assert fresh(fleet).ships.get().fitted.stats["durability"] == 5
    visit(owner).post(address, {"fleet": fleet.pk})
    assert fresh(fleet).ships.get().fitted.stats["durability"] == 6
    assert newer_edition(fresh(fleet)) is None
    second = publish(user=owner, faction=faction)
    move_forward(user=owner, fleet=fleet, edition=newer_edition(fresh(fleet)))
    assert fresh(fleet).edition == second


def test_a_draft_with_no_ships_cannot_be_flown(owner):
    faction = import_army(user=owner, army=replace(LANCERS, ships=(), aces=()))
    with pytest.raises(BadInput, match="no ships"):
        freeze_draft(user=owner, faction=faction)


def test_recruits_are_named_from_the_factions_patterns(owner, fellow):
    fleet = built(fellow, published(owner, flying(pilot_names=("Kite {1-2}",))), *["Merlin"] * 3)
    names = sorted(ship.pilot.name for ship in fleet.snapshot().ships)
    assert names in (["Kite 1", "Kite 1 2", "Kite 2"], ["Kite 1", "Kite 2", "Kite 2 2"])
    assert callsign(fleet.rules, fleet.flag, "a stand-in", ["Kite 1"]) == "Kite 2"


@pytest.mark.parametrize("carrier", ["zip", "archive"])
def test_the_look_reaches_another_server(visit, owner, fellow, carrier):
    key = keep_emblem(user=owner, emblem=read_upload(picture_file()))
    army, png = flying(emblem=key, ship_names=("{Iron|Tin} Kite",)), emblem_bytes(key)
    edition = publish(user=owner, faction=import_army(user=owner, army=army), note="First.")
    address = reverse("exchange:export_army", args=["edition", edition.pk, "zip"])
    assert address in visit(owner).get(edition.get_absolute_url()).text
    zipped = SimpleUploadedFile("faction.zip", visit(owner).get(address).getvalue())
    write_archive(owner, archive := BytesIO())
    Emblem.objects.all().delete()
    if carrier == "zip":
        visit(fellow).post(reverse("exchange:import_army"), {"file": zipped})
    else:
        import_archive(user=fellow, data=archive.getvalue())
        assert Edition.objects.get(faction__owner=fellow).note == "First."
    assert (Faction.objects.get(owner=fellow).snapshot(), emblem_bytes(key)) == (army.faction, png)
