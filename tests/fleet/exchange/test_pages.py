"""Importing and exporting through the site."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from jsonschema import Draft202012Validator
from msgspec.structs import replace

from battles.engine.core.legality import appraise
from battles.engine.registry import GAMES
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.models import Pilot
from fleet.exchange.exports import READABLE
from fleet.exchange.files import read_roster_file
from fleet.exchange.formats.decoding import decode_json
from fleet.exchange.models import Preview
from fleet.exchange.services import open_preview, roster_of, save_preview
from tests.fleet.exchange.sheets import CLEAN, NIGHT_WATCH, as_csv, changed, read

ROSTER = b"name;skill;status\nWren;ace;wounded\nWren;ace;\nMoss;1;dead\n"


def upload(client, data, page="import_fleet", **fields):
    file = SimpleUploadedFile("upload.csv", data)
    return client.post(reverse(f"exchange:{page}"), {"file": file, **fields})


def download(client, page, *args, query=""):
    return client.get(reverse(f"exchange:{page}", args=args) + query)


def test_a_fleet_is_previewed_with_its_bill_and_problems_before_it_is_saved(owner, visit):
    client = visit(owner)
    url = upload(client, as_csv(changed(points_limit="10", paint="grey", pilot="<b>"))).url
    page = client.get(url).text
    assert f"costs {appraise(GAMES['eagles'], NIGHT_WATCH).points} points" in page
    assert "Column P (“paint”) was not read." in page
    assert "Pilot: &lt;b&gt;" in page
    assert not Fleet.objects.owned_by(owner)
    assert not Design.objects.owned_by(owner)
    saved = client.post(url, {"name": "Late Watch"})
    [fleet] = Fleet.objects.owned_by(owner)
    assert saved.url == fleet.get_absolute_url()
    assert (fleet.name, fleet.points_limit, fleet.ships.count()) == ("Late Watch", 10, 3)


def test_saving_twice_acts_once_and_reads_nothing_but_the_name(owner, visit):
    client = visit(owner)
    url = upload(client, CLEAN.encode()).url
    assert client.post(url, {"name": " "}).status_code == 400
    body = {"name": "Night Watch", "content": "{}", "game": "woehammer"}
    assert client.post(url, body).url == client.post(url, body).url == client.get(url).url
    [fleet] = Fleet.objects.owned_by(owner)
    assert fleet.snapshot() == NIGHT_WATCH


def test_simultaneous_saves_act_once(transactional_db, owner):
    preview = open_preview(user=owner, content=NIGHT_WATCH, notes=())

    def save(_):
        try:
            return save_preview(user=owner, preview=preview)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(save, range(4)))) == 1
    assert Fleet.objects.owned_by(owner).count() == 1


def test_a_preview_is_private_and_is_cleared_after_a_day(owner, stranger, visit):
    url = upload(visit(owner), CLEAN.encode()).url
    assert visit(stranger).get(url).status_code == 404
    assert visit(stranger).post(url, {"name": "Mine"}).status_code == 404
    Preview.objects.update(created=timezone.now() - timedelta(days=2))
    upload(visit(stranger), CLEAN.encode())
    assert visit(owner).get(url).status_code == 404


def test_a_bad_file_lists_its_faults_and_stores_nothing(owner, visit):
    response = upload(visit(owner), as_csv(changed(speed="<i>", skill="100%s")), game="eagles")
    assert response.status_code == 400
    assert "column E (speed): expected a whole number, not “&lt;i&gt;”" in response.text
    assert "Row 2, column N (skill)" in response.text
    assert '<option value="eagles" selected>' in response.text
    assert not Preview.objects.exists()
    assert not Pilot.objects.owned_by(owner)


def test_a_roster_adds_only_those_who_are_new(owner, visit):
    client = visit(owner)
    client.post(upload(client, ROSTER, "import_roster").url)
    url = upload(client, ROSTER + b"Moss;2;\n", "import_roster").url
    assert "Add 1 to my roster" in client.get(url).text
    client.post(url)
    assert sorted(Pilot.objects.owned_by(owner).values_list("name", "skill", "status")) == [
        ("Moss", "experienced", "active"),
        ("Moss", "rookie", "dead"),
        ("Wren", "ace", "active"),
        ("Wren", "ace", "wounded"),
    ]


@pytest.mark.parametrize("form", READABLE)
def test_fleets_rosters_and_templates_download_and_import(rules, form, owner, fellow, visit):
    fleet = import_fleet(user=owner, content=rules.stock.fleets[0])
    client, other = visit(owner), visit(fellow)
    assert read(download(client, "export", fleet.pk, form).getvalue()) == fleet.snapshot()
    roster = download(client, "export_roster", rules.key, form).getvalue()
    assert read_roster_file(roster).content == roster_of(owner, rules.key)
    for kind in ("fleet", "roster"):
        template = download(visit(), "template", kind, rules.key, form).getvalue()
        assert other.get(upload(other, template, f"import_{kind}").url).status_code == 200


def test_exports_fit_the_published_schema_which_needs_no_account(rules, owner, visit):
    validator = Draft202012Validator(visit().get(reverse("exchange:schema")).json())
    for content in rules.stock.fleets:
        fleet = import_fleet(user=owner, content=content)
        data = decode_json(download(visit(owner), "export", fleet.pk, "json").getvalue())
        validator.validate(data)
        assert data["points"] == fleet.appraisal.points


def test_an_export_is_open_to_whoever_may_see_the_fleet(fleet, stranger, visit):
    def statuses(query=""):
        clients = (visit(), visit(stranger))
        return {download(c, "export", fleet.pk, "txt", query=query).status_code for c in clients}

    assert statuses() == {404}
    fleet.visibility, fleet.share_key = "unlisted", "k" * 22
    fleet.save()
    assert (statuses(), statuses(fleet.key_query)) == ({404}, {200})


def test_a_download_has_a_safe_name_and_is_never_shown_as_a_page(owner, visit):
    fleet = import_fleet(user=owner, content=replace(NIGHT_WATCH, name='<b>"Zoë"; =1/../x'))
    response = download(visit(owner), "export", fleet.pk, "txt")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''b-zo%C3%AB-1-x.txt"
    assert response.getvalue().decode().startswith(fleet.name)


def test_an_unknown_game_has_no_template(visit):
    assert download(visit(), "template", "fleet", "chess", "csv").status_code == 404
