"""One page takes every kind of file, and tells them apart by what is in them."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.fleetfile import write_fleet
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.missions.models import Mission
from fleet.exchange.archive.writing import write_archive
from fleet.exchange.models import Preview
from tests.fleet.collection.army_lists.lists import LANCERS
from tests.fleet.collection.missions.samples import RELAY
from tests.fleet.exchange.sheets import CLEAN, NIGHT_WATCH, as_xlsx, rows
from tests.forms import picture_file


def send(client, data, name, route="import_fleet", **fields):
    file = SimpleUploadedFile(name, data)
    return client.post(reverse(f"exchange:{route}"), {"file": file, **fields})


@pytest.mark.parametrize("route", ["import_roster", "import_army"])
def test_our_own_files_are_known_whatever_their_name_and_page(visit, owner, route):
    client = visit(owner)
    send(client, json.dumps(write_army(LANCERS)).encode("utf-16"), "ships.csv", route)
    send(client, json.dumps(write_fleet(NIGHT_WATCH)).encode(), "faction.zip", route)
    client.post(reverse(f"exchange:{route}"), {"text": json.dumps(RELAY)})
    assert Faction.objects.get(owner=owner).name == LANCERS.name
    assert Preview.objects.get().subject == NIGHT_WATCH
    assert Mission.objects.get(owner=owner).name == RELAY["name"]


@pytest.mark.parametrize("data", [CLEAN.encode(), as_xlsx(rows())], ids=["csv", "xlsx"])
def test_a_spreadsheet_of_any_name_becomes_what_its_sender_chose(visit, owner, data):
    send(visit(owner), data, "download.json", kind="faction")
    assert len(Faction.objects.get(owner=owner).draft.army_list) == len(
        {ship.design.name for ship in NIGHT_WATCH.ships}
    )
    assert not Preview.objects.exists()


def test_an_archive_is_sent_to_its_own_page(visit, owner):
    write_archive(owner, archive := BytesIO())
    assert "Bring its zip in under" in send(visit(owner), archive.getvalue(), "mine.zip").text


def test_a_large_faction_that_is_cut_short_is_refused_for_that(visit, owner):
    page = send(visit(owner), b'{"format": "readyroom.army",' + b" " * 2**20, "faction.json")
    assert "it ends too soon" in page.text


def test_a_faction_that_was_zipped_again_in_a_folder_keeps_its_pictures(visit, owner):
    with ZipFile(file := BytesIO(), "w") as again:
        again.writestr("lancers/list.json", json.dumps(write_army(LANCERS)))
        again.writestr("lancers/pictures/1.png", picture_file().read())
    send(visit(owner), file.getvalue(), "lancers.zip")
    assert Design.objects.get(owner=owner, name=LANCERS.ships[0].name).picture_bytes()


def test_a_roster_that_is_sent_as_a_fleet_is_told_so(visit, owner):
    page = send(visit(owner), b"game,pilot,skill\neagles,Wren,veteran\n", "crew.csv")
    assert "If this is a roster, import it as one." in page.text
