"""Lists and refits in the account archive, in sheets and in the lab."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.army_lists.refits import Refit
from fleet.accounts.services import delete_account
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.editions import publish
from fleet.collection.designs.services import update_design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.loadouts import set_refit
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.pinning import newer_edition, plan_move
from fleet.collection.pictures.uploads import reencode
from fleet.exchange.archive.writing import write_archive
from fleet.exchange.files import read_fleet_file
from fleet.play.lab.services import apply_filling, start_fill
from tests.archives import import_archive
from tests.fleet.collection.army_lists.lists import (
    WARDENS,
    built,
    draft_of,
    fresh,
    published,
    stock_edition,
    toughen,
)
from tests.forms import picture_file


def archive_of(user):
    write_archive(user, out := BytesIO())
    return out.getvalue()


def version_of(archive):
    return json.loads(ZipFile(BytesIO(archive)).read("account.json"))["version"]


def refitted(fleet):
    set_refit(
        fleet.ships.first(), Refit(add_weapons=WARDENS.armoury[:1], add_traits=("gyro_sights",))
    )
    return fresh(fleet)


def pictured(owner):
    """An edition whose second ship has a picture."""
    edition = published(owner)
    design = draft_of(edition).designs[1]
    picture = reencode(picture_file())
    update_design(user=owner, design=design, content=design.snapshot(), picture=picture)
    return publish(user=owner, faction=edition.faction)


def import_list(client, data):
    return client.post(reverse("exchange:import_army"), {"file": SimpleUploadedFile("list", data)})


@pytest.mark.parametrize("files", ["zip", "json zip"])
def test_a_list_travels_with_its_pictures(visit, owner, stranger, files):
    edition, client = pictured(owner), visit(stranger)
    for suffix in files.split():
        address = f"/exchange/armies/edition/{edition.pk}.{suffix}"
        assert address in client.get(edition.get_absolute_url()).text
        import_list(client, client.get(address).getvalue())
    draft = read_draft(Faction.objects.get(owner=stranger))
    assert draft.army == edition.army
    assert [place for place, design in enumerate(draft.designs) if design.picture_bytes()] == [1]


def test_a_list_with_a_damaged_picture_is_refused_whole(visit, owner):
    with ZipFile(out := BytesIO(), "w") as archive:
        archive.writestr("list.json", json.dumps(write_army(WARDENS)))
        archive.writestr("pictures/2.png", b"not a picture")
    page = import_list(visit(owner), out.getvalue())
    assert f"{WARDENS.ships[1].name}: This is not a PNG" in page.text
    assert not Faction.objects.owned_by(owner).exists()


def test_only_an_archive_with_something_new_in_it_has_the_new_version(owner, fleet):
    assert version_of(archive_of(owner)) == 3  # Its stock faction has an ability.
    Faction.objects.owned_by(owner).update(traits=[])
    assert version_of(archive_of(owner)) == 1
    refitted(fleet)
    assert version_of(archive_of(owner)) == 2


def test_drafts_editions_and_pinned_fleets_travel_in_the_archive(owner, fellow, stranger):
    own, others = published(owner), published(fellow, visibility="private")
    fleets = [refitted(built(owner, e, "Merlin", "Wren")) for e in (own, others, stock_edition())]
    toughen(own)
    publish(user=owner, faction=own.faction)
    toughen(own, "Swift")
    draft, archive = draft_of(own).army, archive_of(owner)
    delete_account(user=owner)

    assert import_archive(user=stranger, data=archive)["edition"] == 3
    assert not import_archive(user=stranger, data=archive)
    assert read_draft(Faction.objects.get(owner=stranger)).army == draft
    back = list(Fleet.objects.owned_by(stranger).whole().order_by("created"))
    assert [(f.snapshot(), f.appraisal) for f in back] == [
        (f.snapshot(), f.appraisal) for f in fleets
    ]
    assert back[2].edition == stock_edition()
    assert plan_move(back[0], newer_edition(back[0])).appraisal.legal


@pytest.mark.parametrize("form", ["json", "csv", "xlsx", "txt"])
def test_two_ships_of_one_design_keep_their_own_refits_in_any_export(visit, owner, form):
    fleet = refitted(built(owner, stock_edition(), "Merlin", "Merlin"))
    file = visit(owner).get(reverse("exchange:export", args=[fleet.pk, form])).getvalue()
    there, back = (
        [(ship.design.weapons, ship.design.traits) for ship in content.ships]
        for content in (fleet.snapshot(), read_fleet_file(file, "eagles").content)
    )
    assert back == there
    assert back[0] != back[1]


def test_the_lab_fills_a_fleet_from_its_list_and_within_its_limits(owner):
    fleet = built(owner, stock_edition(), "Pelican", "Merlin")
    study = start_fill(user=owner, fleet=fleet)
    assert "Pelican" not in [design["name"] for design in study.question.designs]
    filled = fresh(apply_filling(user=owner, study=study, number=0))
    assert filled.appraisal.legal
    assert len(filled.appraisal.bills) > 2
