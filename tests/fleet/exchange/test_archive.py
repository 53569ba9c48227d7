"""A whole account, out as one archive and into another account."""

import json
from contextlib import suppress
from functools import reduce
from io import BytesIO
from operator import getitem
from pathlib import Path
from random import Random

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from battles.engine.core.errors import BadInput
from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES
from battles.models import Battle
from battles.presentation import report_context
from fleet.campaigns.account_export import history_of
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import copy_design, update_design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import copy_fleet, import_fleet
from fleet.collection.pictures.uploads import reencode
from fleet.collection.pilots.models import Pilot, Sortie
from fleet.exchange.archive import parts as sharing_out
from fleet.exchange.archive.reports import checked_report
from fleet.exchange.archive.writing import write_archive
from fleet.play.simulated.fighting import fight_fleets
from tests.archives import import_archive
from tests.fleet.campaigns.club import Club
from tests.fleet.exchange.sheets import unzipped, zipped

KINDS = (Faction, Design, Pilot, Fleet, Battle)


def png(size=(8, 6)):
    out = BytesIO()
    Image.new("RGBA", size, (200, 30, 30, 128)).save(out, "PNG")
    return out.getvalue()


def archive_of(user):
    out = BytesIO()
    write_archive(user, out)
    return out.getvalue()


def furnish(owner, rules, ships=None):
    """With `ships`, both fleets are cut down to so many, which makes the report small."""
    stock = rules.stock.fleets[0]
    fleet = import_fleet(user=owner, content=replace(stock, ships=stock.ships[:ships]))
    original = fleet if ships else Fleet.objects.stock().filter(game=rules.key).first()
    rival = copy_fleet(user=owner, fleet=original)
    fight_fleets(user=owner, a=fleet, b=rival, seed=1)
    ship = fleet.ships.first()
    twin = copy_design(user=owner, design=ship.design)
    update_design(
        user=owner, design=twin, content=twin.snapshot(), picture=reencode(ContentFile(png()))
    )
    Pilot.objects.filter(pk=ship.crew["pilot"].pk).update(status="dead")
    Fleet.objects.filter(pk=fleet.pk).update(visibility="public", points_limit=777)


@pytest.fixture
def archive(owner):
    furnish(owner, GAMES["eagles"])
    return archive_of(owner)


def holdings(user):
    """All that an account has, but for its ids and sharing."""
    factions, designs, pilots, fleets, battles = (
        kind.objects.owned_by(user).order_by("created") for kind in KINDS
    )
    sorties = Sortie.objects.filter(pilot__owner=user)
    flown = ("pilot__created", "battle__created", "ship", "design", "fate", "kills")
    return [
        [(f.created, f.credit, f.snapshot()) for f in factions],
        [(d.created, d.credit, d.snapshot(), d.picture_bytes()) for d in designs],
        sorted((p.created, p.status, repr(p.snapshot())) for p in pilots),
        [(f.created, f.credit, f.snapshot(), f.appraisal) for f in fleets],
        [(b.created, b.summary, b.report_json) for b in battles],
        sorted(sorties.values_list(*flown)),
    ]


def everything(settings):
    """How many rows each of our tables has, and every upload."""
    ours = [m for m in apps.get_models() if m.__module__.startswith(("fleet.", "battles."))]
    files = {path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file()}
    return {model: model._default_manager.count() for model in ours}, files


def test_an_account_arrives_whole_private_and_under_new_ids(rules, owner, fellow):
    furnish(owner, rules)
    before = holdings(owner)
    added = import_archive(user=fellow, data=archive_of(owner))
    assert all(before)
    assert holdings(fellow) == before == holdings(owner)
    assert (added["fleet"], added["battle"]) == (2, 1)
    assert {fleet.visibility for fleet in Fleet.objects.owned_by(fellow)} == {"private"}


def test_importing_again_adds_only_what_is_missing(archive, owner, fellow):
    import_archive(user=fellow, data=archive)
    assert not import_archive(user=fellow, data=archive)
    assert not import_archive(user=owner, data=archive)
    Fleet.objects.owned_by(fellow).first().delete()
    Battle.objects.owned_by(fellow).delete()
    assert import_archive(user=fellow, data=archive) == {"fleet": 1, "battle": 1}
    assert holdings(fellow) == holdings(owner)


def test_an_edited_design_stays_and_the_archived_one_comes_back_beside_it(archive, owner):
    design = Design.objects.owned_by(owner).exclude(picture="").get()
    update_design(user=owner, design=design, content=replace(design.snapshot(), name="Mark II"))
    assert import_archive(user=owner, data=archive) == {"design": 1}
    assert Design.objects.get(pk=design.pk).name == "Mark II"


def test_an_archive_that_was_unzipped_and_zipped_again_imports(archive, owner, fellow):
    import_archive(user=fellow, data=zipped({f"my/{k}": v for k, v in unzipped(archive).items()}))
    assert holdings(fellow) == holdings(owner)


def test_campaign_history_is_included(organiser):
    club = Club(organiser)
    club.play(*club.entries, winner=club.entries[0])
    user = club.entries[0].user
    history = json.loads(unzipped(archive_of(user))["campaigns.json"])
    assert history == json.loads(json.dumps(history_of(user)))
    assert history[0]["results"]


def test_pictures_are_encoded_afresh(archive, fellow):
    parts = {k: v + b"<script>" if "pictures" in k else v for k, v in unzipped(archive).items()}
    import_archive(user=fellow, data=zipped(parts))
    picture = Design.objects.owned_by(fellow).exclude(picture="").get().picture_bytes()
    assert b"<script>" not in picture
    assert Image.open(BytesIO(picture)).size == (8, 6)


def test_a_failure_half_way_leaves_no_row_and_no_file(
    transactional_db, owner, fellow, settings, monkeypatch
):
    def fail(*args):
        raise OperationalError("The disk is full.")

    import_fleet(user=owner, content=GAMES["eagles"].stock.fleets[0])
    Design.objects.owned_by(owner).first().picture.save("a.png", ContentFile(png()))
    monkeypatch.setattr("fleet.exchange.restoring.hand_over", fail)
    before = everything(settings)
    with pytest.raises(OperationalError):
        import_archive(user=fellow, data=archive_of(owner))
    assert everything(settings) == before


def put(data, path, value):
    reduce(getitem, path[:-1], data)[path[-1]] = value


def edited(parts, prefix, path, value):
    [name] = (name for name in parts if name.startswith(prefix))
    put(data := json.loads(parts[name]), path, value)
    return zipped({**parts, name: json.dumps(data)})


def test_a_spoilt_archive_is_refused_with_its_cause_and_adds_nothing(owner, fellow):
    furnish(owner, GAMES["eagles"], ships=2)
    parts = unzipped(archive := archive_of(owner))
    [picture] = (name for name in parts if name.startswith("pictures"))
    contents = json.loads(parts["account.json"])
    crew = contents["fleets"][0]["ships"][0]["crew"]
    spoilt = {
        "which is a zip file": b"%PDF-1.7",
        "cut short": archive[:-200],
        "has no account.json": zipped({"xl/workbook.xml": ""}),
        "too large once unzipped": zipped({**parts, "more": bytes(40_000_000)}),
        "cannot be read": zipped({**parts, "account.json": "[" * 100_000}),
        "is missing from the file": zipped({k: v for k, v in parts.items() if k != picture}),
        "or it is damaged": zipped({**parts, picture: "<svg/>"}),
        "pixels across": zipped({**parts, picture: png((4000, 1))}),
        "this file is version 99": edited(parts, "account", ["version"], 99),
        "the game “chess”": edited(parts, "account", ["pilots", 0, "game"], "chess"),
        "in 1": edited(parts, "account", ["pilots", 0, "created"], "0001-01-01T00:00:00+05:00"),
        "used twice": edited(parts, "account", ["factions"], contents["factions"][:1] * 2),
        "U+0000": edited(parts, "account", ["fleets", 0, "credit"], "a\0b"),
        "designs[0]: stats": edited(parts, "account", ["designs", 0, "content", "stats"], 1),
        "not among the": edited(parts, "account", ["fleets", 0, "faction"], "a" * 12),
        "two seats": edited(parts, "account", ["fleets", 0, "ships", 1, "crew"], crew),
        "cannot be told": edited(parts, "reports", ["events", -1], {"type": "end"}),
        "impossibly large": edited(parts, "reports", ["events", 0, "round"], 10**12),
        "do not match": edited(parts, "reports", ["ships", 0, "id"], "a1000"),
        "61 characters": edited(parts, "reports", ["fleets", "a", "name"], "x" * 61),
    }
    for cause, data in spoilt.items():
        with pytest.raises(BadInput) as caught:
            import_archive(user=fellow, data=data)
        assert cause in str(caught.value)
    assert not any(holdings(fellow))


def paths(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key)
            yield from paths(data[key], (*path, key))


ODDITIES = [None, True, -1, 0.5, 99_999, 10**30, "", "b9", "a\0", "x" * 300, [], [[]], {}, {"a": 1}]


def forgeries(text, count, within=lambda path: True):
    random, places = Random(1), list(filter(within, paths(json.loads(text))))
    for path in random.choices(places, k=count):
        put(data := json.loads(text), path, random.choice(ODDITIES))
        yield json.dumps(data).encode()


def test_a_forged_report_is_refused_or_can_be_stored_and_shown(rules, owner):
    duellist = replace(rules.stock.fleets[0], ships=rules.stock.fleets[0].ships[:1])
    text = fight(prepare(rules, duellist, duellist), 1).to_json()
    assert checked_report(text).to_json() == text
    early = forgeries(text, 100, lambda path: path[0] != "events" or path[1:] < (8,))
    for forgery in (*early, *forgeries(text, 30)):
        try:
            report = checked_report(forgery)
        except BadInput:
            continue
        Battle.of(report, owner).save()
        assert "The story" in render_to_string("battles/report.html", report_context(report))


def test_a_forged_manifest_is_refused_or_gives_things_that_work(owner, fellow):
    furnish(owner, GAMES["eagles"], ships=1)
    parts = unzipped(archive_of(owner))
    for forgery in forgeries(parts["account.json"], 60):
        with suppress(BadInput):
            import_archive(user=fellow, data=zipped({**parts, "account.json": forgery}))
    assert all(fleet.summary for fleet in Fleet.objects.owned_by(fellow))


def test_the_page_gives_an_archive_and_takes_it(archive, owner, fellow, visit):
    response = visit(owner).get(reverse("exchange:archive"))
    assert response["Content-Disposition"].startswith('attachment; filename="ready-room-owner-2')

    def send(data):
        body = {"file": SimpleUploadedFile("mine.zip", data)}
        return visit(fellow).post(reverse("exchange:account"), body, follow=True)

    refused = send(b"design,speed")
    assert (refused.status_code, "not an account archive" in refused.text) == (400, True)
    assert "and 2 fleets." in send(response.getvalue()).text
    assert "nothing was added" in send(archive).text


def send_archive(client, data):
    body = {"file": SimpleUploadedFile("mine.zip", data)}
    return client.post(reverse("exchange:account"), body, follow=True)


def test_an_archive_may_be_larger_than_any_other_upload(archive, owner, fellow, visit, settings):
    settings.MAX_BODY_BYTES = settings.FILE_UPLOAD_MAX_MEMORY_SIZE = len(archive) // 2
    assert "and 2 fleets." in send_archive(visit(fellow), archive).text
    assert holdings(fellow) == holdings(owner)


def test_the_upload_still_needs_its_csrf_token(archive, fellow):
    (client := Client(enforce_csrf_checks=True)).force_login(fellow)
    assert send_archive(client, archive).status_code == 403


def test_an_account_too_large_for_one_archive_moves_in_parts(
    archive, owner, fellow, visit, monkeypatch
):
    monkeypatch.setattr(sharing_out, "ROOM_BYTES", 200)
    page, address = visit(owner).get(reverse("exchange:account")), reverse("exchange:archive")
    assert "Download part 2" in page.text
    assert visit(owner).get(address, {"part": 3}).status_code == 404
    for number, folder in ((2, "reports"), (1, "pictures")):
        data = visit(owner).get(address, {"part": number}).getvalue()
        assert {name.split("/")[0] for name in unzipped(data) if "/" in name} == {folder}
        import_archive(user=fellow, data=data)
    assert holdings(fellow) == holdings(owner)


def test_the_page_and_the_archive_say_what_stays_behind(archive, owner, visit):
    page = visit(owner).get(reverse("exchange:account")).text
    for text in (page, unzipped(archive)["README.txt"].decode()):
        assert "Studies in the lab" in text
        assert "Campaigns, with their battle reports" in text
