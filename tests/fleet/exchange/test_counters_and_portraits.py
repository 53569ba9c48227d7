"""Uploaded counters and portraits travel in files, and last as long as something bears them."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.registry import ARMIES, GAMES
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import copy_design, create_design
from fleet.collection.factions.emblems import forgotten_emblems, keep_emblem, read_upload
from fleet.collection.factions.models import Emblem
from fleet.collection.pilots.models import Background, Pilot
from fleet.collection.pilots.services import create_pilot
from fleet.exchange.archive import manifest
from fleet.exchange.archive.parts import parts_of
from fleet.exchange.archive.writing import write_archive
from tests.archives import import_archive
from tests.fleet.collection.army_lists.lists import published
from tests.fleet.collection.factions.test_emblems import picture

SHIP = GAMES["eagles"].stock.fleets[0].ships[0]


@pytest.fixture
def keys(owner):
    colours = ("red", "green", "blue")
    return [keep_emblem(user=owner, emblem=read_upload(picture(colour=each))) for each in colours]


def published_with(owner, counter):
    first, *rest = ARMIES[0].ships
    first = replace(first, design=replace(first.design, silhouette=counter))
    return published(owner, replace(ARMIES[0], ships=(first, *rest)))


def stored_keys():
    return set(Emblem.objects.values_list("pk", flat=True))


def test_they_move_with_an_account_that_comes_in_parts(owner, fellow, keys, monkeypatch):
    background = Background("Ada Okoro", "She *never*\nlands.", keys[0])
    create_pilot(user=owner, game="eagles", content=SHIP.pilot, background=background)
    published_with(owner, keys[1])
    Design.objects.filter(silhouette=keys[1]).update(silhouette=keys[2])
    monkeypatch.setattr(manifest, "MAX_PICTURES", 1)
    files = []
    for part in parts_of(owner):
        write_archive(owner, out := BytesIO(), part)
        files.append(out.getvalue())
    Emblem.objects.all().delete()
    for count, file in enumerate(files, 1):
        import_archive(user=fellow, data=file)
        assert Emblem.objects.count() == count
    assert stored_keys() == set(keys)
    assert Pilot.objects.get(owner=fellow).background == background


def test_a_counter_moves_with_its_factions_zip(visit, owner, fellow, keys):
    url = reverse(
        "exchange:export_army",
        kwargs={"kind": "edition", "pk": published_with(owner, keys[0]).pk, "form": "zip"},
    )
    file = SimpleUploadedFile("list.zip", visit(owner).get(url).getvalue())
    Emblem.objects.all().delete()
    visit(fellow).post(reverse("exchange:import_army"), {"file": file})
    assert stored_keys() == {keys[0]}


def test_only_those_that_nothing_bears_are_forgotten(owner, fellow, keys):
    design = create_design(
        user=owner, game="eagles", content=replace(SHIP.design, silhouette=keys[0])
    )
    copy_design(user=fellow, design=design)
    create_pilot(
        user=owner, game="eagles", content=SHIP.pilot, background=Background(portrait=keys[1])
    )
    published_with(fellow, keys[2])
    Design.objects.filter(silhouette=keys[2]).update(silhouette="dart")
    Emblem.objects.update(uploader=None)
    assert not forgotten_emblems()
    owner.delete()
    assert [emblem.key for emblem in forgotten_emblems()] == [keys[1]]
