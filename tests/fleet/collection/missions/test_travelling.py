"""A mission is shared, copied, exported and archived like a design."""

import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from jsonschema import Draft202012Validator

from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.missions.file import write_mission
from battles.engine.core.missions.sampling import random_mission
from battles.engine.registry import GAMES, read_mission
from fleet.campaigns.formats.operation.models import Operation
from fleet.collection.fleets.stock import install_stock
from fleet.collection.missions.models import Mission
from fleet.collection.missions.services import create_mission
from fleet.collection.shelves import copy_shelvable
from fleet.exchange.archive.writing import write_archive
from fleet.exchange.formats.mission_schema import mission_schema
from fleet.exchange.restoring import import_and_wait
from fleet.sharing.services import share
from tests.fleet.collection.missions.samples import RELAY, relay, with_ships

IMPORT = reverse("exchange:import_mission")
VALIDATOR = Draft202012Validator(mission_schema())


def upload(client, data):
    return client.post(IMPORT, {"file": SimpleUploadedFile("mission.json", data)})


def test_a_shared_mission_is_copied_with_credit_and_a_public_one_is_in_the_hangar(
    visit, owner, fellow
):
    mission, hangar = relay(owner, name="Last Picket"), reverse("sharing:bay", args=["missions"])
    copying = reverse("sharing:copy", args=["mission", mission.pk])
    assert visit(fellow).post(copying).status_code == 404
    mission = share(user=owner, thing=mission, visibility="unlisted")
    assert "Last Picket" not in visit().get(hangar).text
    visit(fellow).post(copying + mission.key_query)
    copy = Mission.objects.get(owner=fellow)
    assert (copy.snapshot(), copy.credit) == (mission.snapshot(), "Last Picket by owner")
    share(user=owner, thing=mission, visibility="public")
    assert "Last Picket" in visit().get(hangar).text


def test_an_exported_file_imports_as_the_same_mission(visit, owner, fellow, rules):
    mission = create_mission(user=owner, content=with_ships(rules))
    file = visit(owner).get(reverse("exchange:export_mission", args=["mission", mission.pk]))
    upload(visit(fellow), file.getvalue())
    assert Mission.objects.get(owner=fellow).snapshot() == with_ships(rules)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"format": "readyroom.report"}', "wrong kind of file"),
        (json.dumps(RELAY | {"version": 99}).encode(), "Upgrade Ready Room"),
        (json.dumps(RELAY | {"zones": RELAY["zones"] * 21}).encode(), "the limit is 20"),
    ],
)
def test_a_file_that_cannot_be_held_is_refused_with_its_cause(visit, owner, data, cause):
    assert cause in upload(visit(owner), data).text
    assert not Mission.objects.owned_by(owner)


def test_the_api_imports_a_draft_with_its_problems_and_mends_it(api, owner):
    client = api(owner)
    reply = client.post("/api/v1/missions/import/", RELAY | {"zones": [], "points": 250})
    assert (reply.status_code, reply.data["legal"]) == (201, False)
    assert reply.data["problems"] == ["Objective 1: there is no zone “relay”."]
    url = f"/api/v1/missions/{reply.data['id']}/"
    mended = client.patch(url, {"zones": RELAY["zones"]}).data
    assert (mended["legal"], client.put(url, mended).status_code) == (True, 200)
    exported = client.get(f"{url}export/").data
    assert read_mission(exported) == read_mission(RELAY | {"points": 250})


def test_the_api_keeps_a_ships_own_trait_through_a_patch(api, owner):
    mission = create_mission(user=owner, content=(content := with_ships(GAMES["eagles"])))
    api(owner).patch(f"/api/v1/missions/{mission.pk}/", {"name": "Renamed"})
    stored = Mission.objects.find(mission.pk).snapshot()
    assert (stored.name, stored.ships) == ("Renamed", content.ships)


def test_an_archive_brings_missions_once(owner, fellow):
    contents = [with_ships(GAMES["eagles"]), read_mission(RELAY | {"zones": []})]
    for content in contents:
        create_mission(user=owner, content=content)
    write_archive(owner, archive := BytesIO())
    summaries = [
        import_and_wait(user=fellow, data=BytesIO(archive.getvalue())).summary for _ in "12"
    ]
    assert summaries[0] == "Added 2 missions."
    assert "nothing was added" in summaries[1]
    assert [m.snapshot() for m in Mission.objects.owned_by(fellow).order_by("created")] == contents


def test_an_operation_travels_by_the_same_file_page_archive_and_hangar(
    visit, owner, fellow, stranger
):
    operation = copy_shelvable(user=owner, thing=Operation.objects.stock().first())
    file = visit(owner).get(reverse("exchange:export_mission", args=["operation", operation.pk]))
    upload(visit(fellow), file.getvalue())
    write_archive(fellow, archive := BytesIO())
    assert import_and_wait(user=stranger, data=archive).summary == "Added 1 operation."
    assert Operation.objects.get(owner=stranger).content == operation.content
    assert operation.name in visit().get(reverse("sharing:bay", args=["operations"])).text


def test_stock_missions_keep_their_addresses_and_have_no_problems(db):
    before = set(Mission.objects.stock().values_list("pk", flat=True))
    install_stock()
    stock = Mission.objects.stock()
    assert {mission.pk for mission in stock} == before
    assert len(stock) == sum(len(rules.mission_kit.stock) for rules in GAMES.values())
    assert not any(mission.problems for mission in stock)


def test_stock_and_random_missions_fit_the_schema(rules):
    Draft202012Validator.check_schema(mission_schema())
    randoms = (random_mission(rules, Dice(seed)) for seed in range(5))
    for mission in (*rules.mission_kit.stock.values(), with_ships(rules), *randoms):
        VALIDATOR.validate(write_mission(mission))


@pytest.mark.parametrize(
    "changes", [{"rounds": 31}, {"colour": "red"}, {"zones": [{"key": "k"}]}, {"a": {"share": 0}}]
)
def test_the_schema_and_the_reader_refuse_the_same_faults(changes):
    assert not VALIDATOR.is_valid(RELAY | changes)
    with pytest.raises(BadInput):
        read_mission(RELAY | changes)
