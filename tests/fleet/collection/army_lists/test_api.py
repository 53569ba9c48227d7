import pytest
from jsonschema import validate

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.fleetfile import write_design, write_weapon
from battles.engine.registry import ARMIES
from fleet.api.shapes import game_shapes, ref
from fleet.collection.army_lists.models import Draft, Edition
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from tests.fleet.collection.army_lists.lists import (
    LANCERS,
    WARDENS,
    built,
    listed,
    published,
    toughen,
)

V1 = "/api/v1/"


@pytest.fixture
def author(api, owner):
    """A client with a public faction, whose draft lists one design."""
    client = api(owner)
    body = {"game": "eagles", **write_design(WARDENS.ships[0].design)}
    client.design = client.post(f"{V1}designs/", body).data["id"]
    body = {"game": "eagles", "name": "Lancers", "visibility": "public"}
    client.url = f"{V1}factions/{client.post(f'{V1}factions/', body).data['id']}/"
    client.patch(client.url, {"army_list": [{"design": client.design, "most": 1}]})
    return client


def test_a_list_is_drafted_published_and_built_from(author, api, fellow):
    assert author.get(author.url).data["army_list"] == [{"design": author.design, "most": 1}]
    bot = api(fellow)
    assert bot.get(author.url).data["army_list"] == []
    reply = author.post(f"{author.url}editions/")
    assert (reply.status_code, reply.data["number"]) == (201, 1)
    [ship] = reply.data["ships"]
    assert (ship["design"], ship["name"]) == (author.design, "Merlin")
    body = {"game": "eagles", "name": "Pair", "edition": reply.data["id"]}
    fleet = bot.post(f"{V1}fleets/", body | {"ships": [{"design": ship["design"]}] * 2}).data
    assert [each["points"] for each in fleet["ships"]] == [ship["points"]] * 2
    assert "Merlin: the fleet has 2, and its faction allows at most 1." in fleet["problems"]
    assert Design.objects.get(pk=fleet["ships"][0]["design"]).owner == fellow
    again = bot.put(f"{V1}fleets/{fleet['id']}/", fleet).data
    assert again == fleet | {"revision": 1}
    assert [each["number"] for each in bot.get(f"{author.url}editions/").data] == [1]


def test_a_body_that_knows_nothing_of_lists_loses_nothing(author, api, fellow):
    assert author.put(author.url, {"name": "Renamed"}).data["army_list"]
    edition = Edition.objects.get(pk=author.post(f"{author.url}editions/").data["id"])
    bot, url = api(fellow), f"{V1}fleets/{built(fellow, edition, 'Merlin').pk}/"
    [ship] = bot.get(url).data["ships"]
    refit = {"add_weapons": [write_weapon(WARDENS.armoury[0])]}
    assert bot.patch(url, {"ships": [ship | {"refit": refit}]}).data["points"] > ship["points"]
    fleet = bot.put(url, {"name": "Old client", "ships": [ship]}).data
    assert (fleet["edition"], fleet["ships"][0]["refit"]) == (edition.pk, refit)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            lambda pk: {"army_list": [{"design": pk, "most": 51}]},
            "army_list[0].most: “51” is outside",
        ),
        (lambda pk: {"army_list": [{"design": pk, "least": 2, "most": 1}]}, "outside 2 to 50"),
        (lambda pk: {"army_list": [{"design": pk, "mots": 1}]}, "Did you mean “most”"),
        (lambda pk: {"army_list": [{"design": pk, "weapons": ["Ray"]}]}, "not in the armoury"),
        (lambda pk: {"army_list": [{"design": pk, "traits": ["warp"]}]}, "not a known ship trait"),
        (lambda pk: {"army_list": [{"design": pk}] * 2}, "in this faction already"),
        (lambda pk: {"army_list": [{"design": pk}] * 61}, "at most 60 ships"),
        (lambda pk: {"army_list": [{"design": "nonesuch2345"}]}, "there is no design"),
        (lambda pk: {"army_list": [{"design": [pk]}]}, "there is no design"),
        (lambda pk: {"army_list": [pk]}, "expected a list of objects"),
        (lambda pk: {"aces": [{"name": "Jo", "skill": "ace", "ships": [{}]}]}, "not a design of"),
        (lambda pk: {"aces": [{"name": n, "skill": "ace"} for n in ("Jo", "JO")]}, "more than one"),
        (lambda pk: {"armoury": [{"name": "Ray", "range": 9, "power": 9}]}, "armoury[0].power"),
        (lambda pk: {"armoury": None}, "expected a list of objects"),
    ],
)
def test_a_bad_list_is_refused_by_name_and_stores_nothing(author, change, words):
    before = author.get(author.url).data
    reply = author.patch(author.url, {"name": "Changed", **change(author.design)})
    assert (reply.status_code, words in reply.data["detail"]) == (400, True), reply.data
    assert author.get(author.url).data == before


@pytest.mark.parametrize("stock", [True, False])
def test_the_reply_for_someone_elses_faction_can_be_posted_as_a_copy(api, owner, fellow, stock):
    original = Faction.objects.get(name=WARDENS.name) if stock else published(owner).faction
    bot, url = api(fellow), f"{V1}factions/{original.pk}/"
    copy = bot.post(f"{V1}factions/", bot.get(url).data).data
    assert bot.get(f"{V1}factions/{copy['id']}/export/").data == bot.get(f"{url}export/").data


def test_a_ship_of_a_private_list_cannot_be_listed_by_another(author, fellow):
    hidden = listed(published(fellow, visibility="private"), "Wren")
    reply = author.patch(author.url, {"army_list": [{"design": hidden}]})
    assert "there is no design" in reply.data["detail"]


def test_an_empty_list_is_not_published(author):
    Draft.objects.all().delete()
    assert author.post(f"{author.url}editions/").data["problems"] == ["The faction has no ships."]


def test_a_private_list_is_a_404_and_an_unlisted_one_needs_its_key(api, owner, fellow):
    edition, bot = published(owner, visibility="unlisted"), api(fellow)
    body = {"game": "eagles", "name": "Mine", "edition": edition.pk}
    assert bot.post(f"{V1}fleets/", body).status_code == 404
    assert bot.post(f"{V1}fleets/{edition.faction.key_query}", body).status_code == 201
    assert bot.get(f"{V1}editions/{edition.pk}/export/").data == write_army(LANCERS)


def test_naming_a_new_edition_moves_the_fleet(api, owner, fellow):
    first = published(owner)
    fleet = built(fellow, first, "Merlin")
    toughen(first)
    second = api(owner).post(f"{V1}factions/{first.faction_id}/editions/").data
    moved = api(fellow).patch(f"{V1}fleets/{fleet.pk}/", {"edition": second["id"]}).data
    assert (moved["legal"], moved["points"]) == (True, second["ships"][0]["points"])
    assert second["ships"][0]["design"] == listed(first, "Merlin")
    free = api(fellow).patch(f"{V1}fleets/{fleet.pk}/", {"edition": None}).data
    assert (free["points"], free["edition"], bool(free["faction"])) == (moved["points"], None, True)


@pytest.mark.parametrize("army", ARMIES[::3], ids=lambda army: army.game)
def test_a_list_file_fits_its_schema_and_comes_back_whole(api, owner, army):
    bot, file = api(owner), write_army(army)
    validate(file, ref("ArmyFile") | {"components": {"schemas": game_shapes()}})
    first, second = (bot.post(f"{V1}factions/import/", file).data["id"] for _ in range(2))
    assert first == second
    assert bot.get(f"{V1}factions/{first}/export/").data == file
