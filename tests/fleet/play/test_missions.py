"""A player's own mission, wherever a battle is fought."""

from io import BytesIO
from unittest.mock import patch

import msgspec
import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.analysis.even_share import EvenShare
from battles.engine.analysis.scores import Score
from battles.engine.core.errors import BadInput
from battles.engine.core.missions import mission as m
from battles.engine.core.report import read_report
from battles.engine.registry import GAMES
from battles.engine.verify import first_difference
from battles.models import Battle
from battles.presentation import mission_table
from battles.summary import TURN
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.missions.services import create_mission, update_mission
from fleet.collection.pilots.models import Sortie
from fleet.exchange.archive.parts import parts_of
from fleet.exchange.archive.reports import checked_report
from fleet.exchange.archive.writing import write_archive
from fleet.play.lab import findings, services
from fleet.play.lab.models import Study
from fleet.play.lab.questions import Scores
from fleet.play.matches.models import Match
from fleet.sharing.services import share
from tests.archives import import_archive
from tests.fleet.play.matches.tables import Bot
from tests.tasks import run_tasks

RULES = GAMES["galactica"]
SMALL = replace(RULES.stock.fleets[0], ships=RULES.stock.fleets[0].ships[:2], points_limit=None)
RELAY = m.Mission(
    game=RULES.key,
    name="Hold <the> Relay",
    rounds=2,
    points=110,
    a=m.Force(name="Keepers", briefing="Keep the secret of the north."),
    b=m.Force(name="Raiders", briefing="Come in from the south.", share=200),
    zones=(
        m.Zone(key="relay", x=8, y=16, radius=12),
        m.Zone(key="corner", name="Far corner", x=22, y=1, radius=1),
    ),
    objectives=(
        m.Objective(side="a", kind=m.SURVIVE, round=1, points=20),
        m.Objective(side="b", kind=m.HOLD, zone="corner", points=5),
    ),
    ships=(m.Group(key="tender", side="a", ship=SMALL.ships[0], x=5, y=26, radius=2),),
)


@pytest.fixture
def relay(owner):
    return create_mission(user=owner, content=RELAY)


@pytest.fixture
def pair(owner):
    return import_fleet(user=owner, content=SMALL)


def order(pair, relay, **more):
    return {"a": pair.pk, "b": pair.pk, "mission": relay.pk, **more}


def test_a_report_tells_each_objective_and_needs_nothing_beside_it(visit, owner, pair, relay):
    client, address = visit(owner), reverse("matches:new", args=[RULES.key])
    form = client.get(address, {"mission": relay.pk, "a": pair.pk, "b": pair.pk})
    points = pair.totals.points
    assert (form.context["form"]["scenario"].value(), form.context["form"].balance.due) == (
        relay.pk,
        2 * points,
    )
    client.post(address, {"a": pair.pk, "b": pair.pk, "scenario": relay.pk, "flown_by": "computer"})
    relay.delete()
    battle = Battle.objects.get()
    page = client.get(battle.get_absolute_url())
    assert [scores for _, scores in page.context["objectives"]] == [
        ["20 VP", ""],
        ["", "Not scored"],
    ]
    [turn] = [each for each in page.context["summary"].moments if each.title == TURN]
    assert "20 VP" in turn.text
    assert "Hold &lt;the&gt; Relay" in page.text
    assert RELAY.name not in page.text
    assert RELAY.name in battle.summary
    assert (
        Sortie.objects.count()
        == Sortie.objects.filter(ship__in=["a1", "a2", "b1", "b2"]).count()
        > 0
    )
    downloaded = client.get(reverse("battles:download", args=[battle.pk])).content
    assert first_difference(read_report(downloaded)) is None
    assert checked_report(downloaded) == battle.report
    again = client.get(reverse("battles:rematch", args=[battle.pk]), follow=True)
    assert again.context["report"].mission == battle.report.mission
    client.post(reverse("matches:from_battle", args=[battle.pk]), {"side": "b"})
    assert Match.objects.get().mission == RELAY


def test_a_report_with_a_mission_passes_through_an_archive(api, owner, fellow, pair, relay):
    api(owner).post("/api/v1/battles/", order(pair, relay))
    [part] = parts_of(owner)
    write_archive(owner, archive := BytesIO(), part)
    import_archive(user=fellow, data=archive.getvalue())
    first, moved = (Battle.objects.get(owner=user) for user in (owner, fellow))
    assert (moved.report, moved.scenario_name) == (first.report, RELAY.name)


@pytest.mark.parametrize("name", [7, " padded ", "x" * 61])
def test_an_imported_report_with_a_forged_mission_is_refused(api, owner, pair, relay, name):
    api(owner).post("/api/v1/battles/", order(pair, relay))
    report = Battle.objects.get().report
    with pytest.raises(BadInput):
        checked_report(replace(report, mission=report.mission | {"name": name}).to_json())


@pytest.mark.parametrize("route", ["battles", "matches", "forecasts"])
def test_the_api_refuses_a_draft_a_strangers_mission_and_two_at_once(
    api, owner, stranger, pair, relay, route
):
    def post(mission, **more):
        body = order(pair, mission, opponent="computer", trials=2, **more)
        return api(owner).post(f"/api/v1/{route}/", body)

    draft = create_mission(user=owner, content=replace(RELAY, zones=()))
    other = create_mission(user=owner, content=m.Mission(game="woehammer", name="Elsewhere"))
    assert "still a draft" in post(draft).json()["detail"]
    assert post(other).status_code == post(relay, scenario="dogfight").status_code == 400
    assert post(create_mission(user=stranger, content=RELAY)).status_code == 404
    assert post(relay).status_code == 201


def test_a_draft_is_refused_at_its_field_with_its_problems(visit, owner, pair):
    draft = create_mission(user=owner, content=replace(RELAY, zones=()))
    address, data = reverse("matches:new", args=[RULES.key]), {"a": pair.pk, "b": pair.pk}
    page = visit(owner).post(address, data | {"scenario": draft.pk})
    assert draft.problems[0] in page.context["form"].errors["scenario"]
    assert not Battle.objects.exists()


def test_each_player_of_an_invitation_reads_only_their_own_briefing(
    visit, api, owner, fellow, pair, relay
):
    data = {"a": pair.pk, "scenario": relay.pk, "opponent": "invite", "side": "b"}
    waiting = visit(owner).post(reverse("matches:new", args=[RULES.key]), data, follow=True)
    match = Match.objects.get()
    update_mission(user=owner, mission=relay, content=replace(RELAY, name="Another", rounds=9))
    theirs = import_fleet(user=fellow, content=SMALL)
    invitation = visit(fellow).get(match.invite_url)
    assert f"{theirs} ({theirs.totals.points} points)" in invitation.text
    assert f"gives your side {round(pair.totals.points / 2)} points" in invitation.text
    playing = visit(fellow).post(match.invite_url, {"fleet": theirs.pk}, follow=True)
    seen = Bot(api(fellow), match.pk).get()
    assert (seen["side"], seen["mission"]["name"]) == ("a", RELAY.name)
    for text in (invitation.text, playing.text, str(seen)):
        assert (RELAY.a.briefing in text, RELAY.b.briefing in text) == (True, False)
    for text in (waiting.text, visit(owner).get(match.get_absolute_url()).text):
        assert (RELAY.a.briefing in text, RELAY.b.briefing in text) == (False, True)
    relay.delete()
    for user in (owner, fellow):
        Bot(api(user), match.pk).post("finish")
    assert first_difference(Battle.objects.get(owner=fellow).report) is None
    assert Bot(api(owner), match.pk).post("rematch").json()["mission"]["rounds"] == RELAY.rounds


@pytest.mark.parametrize(("fit", "ships"), [({"fit": "on"}, 4), ({}, 2)])
def test_the_computers_fleet_can_be_sized_to_its_share(visit, owner, pair, relay, fit, ships):
    data = {"a": pair.pk, "b": pair.pk, "scenario": relay.pk, "opponent": "computer", **fit}
    visit(owner).post(reverse("matches:new", args=[RULES.key]), data)
    assert [len(side.prices) for side in Match.objects.get().sides.values()] == [2, ships]


def test_a_visitor_plays_an_unlisted_mission_only_with_its_link(visit, owner, relay):
    linked = share(user=owner, thing=relay, visibility="unlisted")
    address = f"{reverse('matches:new', args=[RULES.key])}?mission={relay.pk}"
    stock = Fleet.objects.stock().filter(game=RULES.key)[0]
    data = {"a": stock.pk, "b": stock.pk, "scenario": relay.pk, "side": "b"}
    assert (visit().post(address, data).status_code, Match.objects.count()) == (404, 0)
    visit().post(f"{address}&key={linked.share_key}", data)
    match = Match.objects.get()
    assert (match.mission, match.begun, match.sides["b"].is_person) == (RELAY, True, True)


def test_a_forecast_keeps_its_own_copy(api, owner, pair, relay):
    study = api(owner).post("/api/v1/forecasts/", order(pair, relay, trials=3)).json()
    relay.delete()
    run_tasks()
    result = api(owner).get(f"/api/v1/forecasts/{study['id']}/").json()["result"]
    assert [(each["side"], each["share"]) for each in result["objectives"]] == [("a", 1), ("b", 0)]


@pytest.fixture
def tested(visit, owner, relay, monkeypatch):
    monkeypatch.setattr(services, "TEST_BATTLES", 4)
    visit(owner).post(reverse("lab:test_mission", args=[relay.pk]))
    run_tasks()
    return Study.objects.get()


def test_a_test_warns_of_what_is_never_scored_and_tries_other_sizes(visit, owner, tested):
    page = " ".join(visit(owner).get(tested.get_absolute_url()).text.split())
    assert "Hold Far corner</bdi></b> was never scored" in page
    assert "<b>100%</b> on points" in page
    assert len(tested.answer.against.by_number) > 2
    replay = visit(owner).get(reverse("lab:replay", args=[tested.pk, 1]))
    assert replay.context["scenario"] == RELAY.name


def test_the_even_share_is_saved_only_to_the_mission_that_was_tested(visit, owner, relay, tested):
    thrice = 3 * tested.battles.points("a")
    ahead, behind = Score(wins=9), Score(losses=9)
    tested.answered["against"] = msgspec.to_builtins(
        Scores({thrice - 1: ahead, thrice + 1: behind}), str_keys=True
    )
    tested.save()
    assert "Use 300%" in visit(owner).get(tested.get_absolute_url()).text
    address = reverse("lab:make_even", args=[tested.pk])
    visit(owner).post(address)
    relay.refresh_from_db()
    assert relay.snapshot() == replace(RELAY, b=replace(RELAY.b, share=300))
    assert "has changed or gone" in visit(owner).post(address, follow=True).text


def test_a_test_does_not_advise_the_share_that_the_mission_has(visit, owner, tested):
    share = EvenShare(points=tested.battles.points("a"), share=RELAY.b.share)
    with patch.object(Study, "even_share", share), patch.object(findings, "EVEN_ENOUGH", -1):
        page = visit(owner).get(tested.get_absolute_url()).text
    assert "are about right" in page
    assert "to make it" not in page


def test_a_mission_alone_is_laid_on_the_board_with_its_ships():
    table = mission_table(RULES, RELAY)
    assert [ship["id"] for ship in table["ships"]] == list(table["places"]) == ["group-0"]
    assert {"relay", "start-a"} <= {feature["key"] for feature in table["board"]["features"]}


def test_uploaded_pictures_reach_the_board_of_a_replay(visit, api, owner, pair, relay):
    api(owner).post("/api/v1/battles/", order(pair, relay))
    report, key = Battle.objects.get().report, "own-" + "0" * 32
    file = msgspec.json.decode(report.to_json())
    file["fleets"]["a"]["faction"]["emblem"] = file["ships"][0]["silhouette"] = key
    (battle := Battle.of(read_report(msgspec.json.encode(file)), owner)).save()
    ships = visit(owner).get(battle.get_absolute_url()).context["replay"]["ships"]
    address = reverse("factions:emblem", args=[key])
    assert [ship["picture"] for ship in ships] == [address, "", "", "", ""]
    assert [ship["emblem"] for ship in ships] == [address, address, "", "", ""]
    assert visit(owner).get(address).status_code == 200
