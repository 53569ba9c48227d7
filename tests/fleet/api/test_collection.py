"""Factions, designs, pilots, fleets and battles over the API."""

import json

import pytest
from rest_framework.test import APIClient

from battles.engine.core.fleetfile import write_design, write_faction, write_fleet, write_pilot
from battles.engine.core.legality import appraise
from battles.engine.core.own_traits.file import gathered
from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES
from fleet.api.plumbing import Pagination
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet

V1 = "/api/v1"
EAGLES = GAMES["eagles"]


def bodies(rules):
    fleet = rules.stock.fleets[0]
    return {
        "factions": gathered(write_faction(fleet.faction)),
        "designs": write_design(fleet.ships[0].design),
        "pilots": write_pilot(fleet.ships[0].pilot),
        "fleets": {"name": "Empty", "points_limit": 100},
    }


@pytest.mark.parametrize("kind", ["factions", "designs", "pilots", "fleets"])
def test_the_usual_rest_routes(api, owner, rules, kind):
    client, body = api(owner), {"game": rules.key, **bodies(rules)[kind]}
    created = client.post(f"{V1}/{kind}/", body)
    thing, url = created.json(), f"{V1}/{kind}/{created.json()['id']}/"
    assert (created.status_code, thing | body) == (201, thing)
    assert client.get(url).json() == thing
    assert client.get(f"{V1}/{kind}/").json()["results"] == [thing]

    assert client.put(url, thing | {"name": "Put"}).json() == thing | {"name": "Put", "revision": 1}
    assert "changed elsewhere" in client.put(url, thing).json()["detail"]
    patched = client.patch(url, {"name": "Patched"}).json()
    assert patched == thing | {"name": "Patched", "revision": 2}

    assert client.delete(url).status_code == 204
    assert client.get(url).status_code == 404


def test_a_fleet_is_imported_priced_and_exported_unchanged(api, owner, rules):
    client, content = api(owner), rules.stock.fleets[0]
    reply = client.post(f"{V1}/fleets/import/", write_fleet(content))
    fleet = reply.json()
    assert (reply.status_code, fleet["legal"], fleet["problems"]) == (201, True, [])
    assert fleet["points"] == appraise(rules, content).points
    assert fleet["url"] == f"http://testserver/fleets/{fleet['id']}/"
    assert client.get(f"{V1}/fleets/{fleet['id']}/export/").json() == write_fleet(content)


def test_an_illegal_fleet_is_imported_as_a_draft(api, owner):
    body = write_fleet(EAGLES.stock.fleets[0]) | {"points_limit": 1}
    reply = api(owner).post(f"{V1}/fleets/import/", body)
    assert (reply.status_code, reply.json()["legal"], len(reply.json()["ships"])) == (201, False, 4)


def broken_last_ship():
    body = write_fleet(EAGLES.stock.fleets[0])
    body["ships"][3]["design"]["stats"]["speed"] = 40
    return json.dumps(body)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (broken_last_ship, "ships[3].design.stats.speed"),
        (lambda: "{", "JSON"),
        (lambda: "[]", "object"),
        (lambda: "[" * 100_000, "nested"),
        (lambda: json.dumps({"name": "x" * 2**20}), "1 MB"),
    ],
)
def test_a_bad_import_is_a_400_that_stores_nothing(api, owner, text, cause):
    reply = api(owner).post(f"{V1}/fleets/import/", text(), content_type="application/json")
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert not Design.objects.filter(owner=owner).exists()


def test_a_fleets_ships_are_set_by_id_and_a_pilot_sits_once(api, owner, fleet):
    client, url = api(owner), f"{V1}/fleets/{fleet.pk}/"
    first, second, *_ = client.get(url).json()["ships"]
    assert client.patch(url, {"ships": [second, first]}).json()["ships"] == [second, first]
    refusal = client.patch(url, {"name": "Lost", "ships": [first, first]})
    assert "seated twice" in refusal.json()["detail"]
    assert client.get(url).json()["name"] == fleet.name


def test_ids_inside_bodies_are_checked(api, owner, stranger, fleet):
    client = api(stranger)
    own = import_fleet(user=stranger, content=EAGLES.stock.fleets[1])
    theirs, design = fleet.ships.first(), own.ships.first().design_id
    for change in (
        {"faction": fleet.faction_id},
        {"ships": [{"design": theirs.design_id}]},
        {"ships": [{"design": design, "crew": {"pilot": theirs.crew["pilot"].pk}}]},
    ):
        assert client.patch(f"{V1}/fleets/{own.pk}/", change).status_code == 404
    for sides in ({"a": own.pk, "b": fleet.pk}, {"a": fleet.pk, "b": own.pk}):
        assert client.post(f"{V1}/battles/", sides).status_code == 404


def test_a_battle_is_the_one_that_the_engine_fights(api, owner, fleet):
    client, enemy = api(owner), Fleet.objects.stock().filter(game="eagles")[1]
    order = {"a": fleet.pk, "b": enemy.pk, "scenario": "escort", "seed": 0}
    reply = client.post(f"{V1}/battles/", order)
    expected = fight(prepare(EAGLES, fleet.snapshot(), enemy.snapshot(), "escort"), 0)
    assert (reply.status_code, reply.json()["outcome"]["winner"]) == (201, expected.outcome.winner)
    assert client.get(f"{V1}/battles/{reply.json()['id']}/report/").content == expected.to_json()


def test_a_battle_that_cannot_be_fought_names_the_cause(api, owner, fleet):
    other_game = Fleet.objects.stock().filter(game="galactica")[0]
    for change, cause in [
        ({"b": other_game.pk}, "Games never mix"),
        ({"scenario": "picnic"}, "scenario:"),
        ({"seed": "many"}, "seed:"),
        ({"b": None}, "b:"),
    ]:
        reply = api(owner).post(f"{V1}/battles/", {"a": fleet.pk, "b": fleet.pk} | change)
        assert reply.status_code == 400
        assert cause in reply.json()["detail"]


def test_lists_are_paged(api, owner, monkeypatch):
    monkeypatch.setattr(Pagination, "page_size", 2)
    client, url, names = api(owner), f"{V1}/fleets/", []
    for name in "abcde":
        client.post(url, {"game": "eagles", "name": name})
    while url:
        page = client.get(url).json()
        names, url = names + [fleet["name"] for fleet in page["results"]], page["next"]
    assert names == list("edcba")


def test_a_missing_or_wrong_token_is_a_401(db):
    for headers in ({}, {"Authorization": "Token nonsense"}):
        assert APIClient().get(f"{V1}/fleets/", headers=headers).status_code == 401


def test_an_address_that_leads_nowhere_is_refused_in_json(api, owner):
    reply = api(owner).get(f"{V1}/fleets/0/")
    assert (reply.status_code, list(reply.json())) == (404, ["detail", "problems"])
