import pytest

from battles.engine.core.fleetfile import write_fleet
from fleet.campaigns.models import Campaign
from tests.fleet.campaigns.club import EAGLES, Club
from tests.tasks import run_tasks

V1 = "/api/v1/"


def post(client, path, body=None, expect=200):
    reply = client.post(V1 + path, body or {})
    assert reply.status_code == expect, reply.text
    return reply.json() if reply.content else None


def get(client, path):
    reply = client.get(V1 + path)
    assert reply.status_code == 200, reply.text
    return reply.json()


def enter(client, campaign, rules=EAGLES, expect=201, **body):
    fleet = post(client, "fleets/import/", write_fleet(rules.stock.fleets[0]), 201)
    body = {"fleet": fleet["id"], "invite": campaign["invite"], **body}
    return post(client, f"campaigns/{campaign['id']}/entries/", body, expect).get("id")


def test_a_bot_runs_a_ladder_with_the_defaults(api, organiser, owner, fellow, rules):
    boss, one, two = api(organiser), api(owner), api(fellow)
    campaign = post(
        boss, "campaigns/", {"name": "Bots", "game": rules.key, "format": "ladder"}, 201
    )
    assert campaign["url"] == f"http://testserver/campaigns/{campaign['id']}/"
    here, a, b = f"campaigns/{campaign['id']}/", *(enter(c, campaign, rules) for c in (one, two))
    assert get(one, here)["invite"] is None

    first = post(one, here + "results/", {"a": b, "b": a, "winner": a}, 201)
    assert first["status"] == "pending"
    post(one, f"results/{first['id']}/confirm/", expect=403)
    for _ in range(2):
        assert post(two, f"results/{first['id']}/confirm/")["status"] == "confirmed"
    second = post(boss, here + "results/", {"a": a, "b": b, "winner": None}, 201)
    assert second["status"] == "confirmed"

    standings = get(two, here + "standings/")
    assert standings["next"] is None
    figures = ("entry", "rank", "wins", "draws", "losses")
    assert [[row[name] for name in figures] for row in standings["results"]] == [
        [a, 1, 1, 1, 0],
        [b, 2, 0, 1, 1],
    ]

    post(one, f"results/{second['id']}/void/", {"reason": "Please"}, 403)
    assert "reason" in post(boss, f"results/{second['id']}/void/", expect=400)["detail"]
    post(boss, f"results/{second['id']}/void/", {"reason": "Not played"})
    top = get(two, here + "standings/")["results"][0]
    assert (round(top["rating"], 2), round(top["deviation"], 2)) == (1662.31, 290.32)


def test_rounds_are_idempotent_by_number_and_the_engine_can_play_them(api, organiser):
    club, boss = Club(organiser, "swiss", players=5), api(organiser)
    here = f"campaigns/{club.campaign.pk}/"
    post(api(club.entries[0].user), here + "rounds/", {"number": 1}, 403)
    first = post(boss, here + "rounds/", {"number": 1}, 201)
    assert post(boss, here + "rounds/", {"number": 1}, 200) == first
    assert [pairing["b"] is None for pairing in first["pairings"]] == [False, False, True]
    game = first["pairings"][0]
    told = {"a": game["b"], "b": game["a"], "winner": game["b"]}
    assert post(boss, here + "results/", told, 201)["fixture"] == game["id"]
    assert post(boss, here + "resolve/", {"number": 1}, 202) == {"queued": 1}
    run_tasks()
    assert {fixture["status"] for fixture in get(boss, here + "fixtures/")["results"]} == {
        "settled"
    }
    latest = get(boss, here + "results/")["results"][0]
    assert get(boss, f"results/{latest['id']}/report/")["format"] == "readyroom.report"


def test_a_bot_challenges_commits_disputes_and_corrects(api, organiser):
    club = Club(organiser)
    (a, b), here = club.entries, f"campaigns/{club.campaign.pk}/"
    one, two = api(a.user), api(b.user)
    fixture = post(one, here + "fixtures/", {"opponent": b.pk}, 201)["id"]
    ship = get(one, f"fixtures/{fixture}/muster/")["a"][0]["ship"]
    orders = {"ships": [ship], "doctrine": {"aggression": "cautious"}}
    assert post(one, f"fixtures/{fixture}/commit/", orders)["committed"] == ["a"]
    assert post(two, f"fixtures/{fixture}/commit/")["status"] == "settled"

    ship = get(one, f"entries/{a.pk}/squadron/")["ships"][-1]["ship"]
    told = {"a": a.pk, "b": b.pk, "winner": a.pk, "key": "tuesday"}
    told["ships"] = [{"entry": a.pk, "ship": ship, "kills": 2}]
    result = post(one, here + "results/", told, 201)
    assert post(one, here + "results/", told, 200) == result
    there = f"results/{result['id']}/"
    assert post(two, there + "dispute/", {"reason": "No"})["status"] == "disputed"
    ruling = post(api(organiser), there + "correct/", {"winner": b.pk, "reason": "I saw it"})
    assert (ruling["status"], ruling["winner"]) == ("confirmed", b.pk)
    assert ruling["ships"] == result["ships"]


def test_a_stranger_finds_nothing_and_a_wrong_invitation_tells_nothing(api, organiser, stranger):
    club, client = Club(organiser), api(stranger)
    (a, b), here = club.entries, f"campaigns/{club.campaign.pk}/"
    result = club.report(a, b, a)
    enter(client, {"id": club.campaign.pk, "invite": "wrong"}, expect=404)
    enter(
        client,
        {"id": club.campaign.pk, "invite": club.campaign.invite},
        fleet=a.fleet_id,
        expect=404,
    )
    post(client, here + "results/", {"a": a.pk, "b": b.pk, "winner": None}, 404)
    post(client, f"results/{result.pk}/confirm/", expect=404)
    for path in (here, here + "standings/", f"entries/{a.pk}/", f"fixtures/{result.fixture_id}/"):
        assert client.get(V1 + path).status_code == 404
    assert get(client, "campaigns/")["results"] == []


@pytest.mark.parametrize(
    "fault",
    [
        {"name": ""},
        {"name": "a\x00b"},
        {"name": 7},
        {"game": "chess"},
        {"format": "knockout"},
        {"points_limit": 10**30},
        {"scenarios": ["picnic"]},
        {"factions": "Corsairs"},
    ],
)
def test_a_bad_campaign_names_its_field_and_stores_nothing(api, organiser, fault):
    body = {"name": "Bots", "game": "eagles", "format": "ladder", **fault}
    (problem,) = post(api(organiser), "campaigns/", body, 400)["problems"]
    assert problem.startswith(next(iter(fault)))
    assert not Campaign.objects.exists()


def test_only_an_organiser_changes_the_settings(api, organiser):
    club = Club(organiser)
    path = f"{V1}campaigns/{club.campaign.pk}/"
    assert api(club.entries[0].user).patch(path, {"days": 2}).status_code == 403
    assert api(organiser).patch(path, {"game": "galactica"}).status_code == 400
    changed = api(organiser).patch(path, {"days": 2}).json()
    assert (changed["days"], changed["careers"]) == (2, True)
