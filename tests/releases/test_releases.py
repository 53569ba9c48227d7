"""What any release stored must open, whole, in this one. Never edit a release's folder."""

import json
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.missions.file import write_mission
from battles.engine.core.report import read_report
from battles.engine.registry import read_army, read_mission
from battles.engine.verify import first_difference
from battles.models import Battle
from fleet.campaigns.formats.operation.models import Operation
from fleet.campaigns.formats.operation.plan.file import read_plan, write_plan
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.missions.models import Mission
from fleet.collection.pilots.models import Pilot
from fleet.exchange.files import load_fleet
from tests.fleet.hosting.rig import new_site
from tests.releases.record import HERE, fingerprint

PASSWORD = "a-new-password-7"
FILES = {
    "army": (read_army, write_army),
    "mission": (read_mission, write_mission),
    "operation": (read_plan, write_plan),
}


def each(*patterns):
    paths = sorted(path for pattern in patterns for path in HERE.glob(f"*/{pattern}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.name}")


def expected(path):
    return json.loads((path.parent / "expected.json").read_text("utf-8"))


def holds(now, then):
    """Whether all that was there still is. Later releases may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@each("*-fleet.*")
def test_a_fleet_file_opens_whole(path):
    fleet = load_fleet(path)
    assert holds(write_fleet(fleet), expected(path)["fleets"][fleet.game])


@each(*(f"*-{kind}.json" for kind in FILES))
def test_a_faction_mission_or_operation_file_opens_whole(path):
    then, (read, write) = json.loads(path.read_bytes()), FILES[path.stem.partition("-")[2]]
    assert holds(json.loads(json.dumps(write(read(then)))), then)


@each("*-report.json")
def test_a_report_opens_whole_and_its_page_shows_every_ship(path, visit, owner):
    report = read_report(path.read_bytes())
    assert holds(json.loads(report.to_json()), json.loads(path.read_bytes()))
    (battle := Battle.of(report, owner)).save()
    page = visit(owner).get(battle.get_absolute_url())
    assert sum(len(force.rows) for force in page.context["forces"]) == len(report.ships)


@each("*-report.json")
def test_a_released_report_still_verifies_from_rules_version_2_on(path):
    report = read_report(path.read_bytes())
    assert report.rules_version == "1" or first_difference(report) is None


@each("account.zip")
def test_an_account_archive_opens_whole(path, visit, owner):
    upload = SimpleUploadedFile(path.name, path.read_bytes())
    visit(owner).post(reverse("exchange:account"), {"file": upload})
    manifest = json.loads(ZipFile(path).read("account.json"))
    for model in (Faction, Design, Pilot, Fleet, Battle):
        listed = manifest[f"{model._meta.model_name}s"]
        assert model.objects.filter(owner=owner).count() == len(listed) > 0
    shelved = sum(kind.objects.filter(owner=owner).count() for kind in (Mission, Operation))
    assert shelved == len(manifest.get("missions", []))


@pytest.mark.slow
@each("backup.zip")
def test_a_backup_is_restored_and_served_whole(path):
    with new_site() as site:
        site.run("restore", path)
        site.run("password", "owner", input=f"{PASSWORD}\n")
        site.serve("--web", 1, "--workers", 0)
        client = site.client(headers={"Authorization": f"Token {site.token('owner')}"})
        sign_in = reverse("account_login")
        csrf = client.get(sign_in).cookies["csrftoken"]
        client.post(
            sign_in, data={"login": "owner", "password": PASSWORD, "csrfmiddlewaretoken": csrf}
        )
        for url, then in expected(path)["answers"].items():
            assert holds(fingerprint(client.get(url)), then), url
        for url in expected(path)["pages"]:
            assert client.get(url).status_code == 200, url
