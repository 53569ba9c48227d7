"""The one screen that starts any battle."""

import pytest
from django.urls import reverse

from battles.engine.registry import GAMES
from battles.models import Battle
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.models import Pilot
from fleet.play.matches.models import Match
from fleet.sharing.services import share
from tests.forms import as_shown

EAGLES = GAMES["eagles"]
NEW = reverse("matches:new", args=["eagles"])
SIMULATED = {"scenario": "dogfight", "flown_by": "computer"}


def start(browser, address, **changes):
    """Open the screen, change these choices alone, and press its button."""
    form = browser.get(address).context["form"]
    return browser.post(address, as_shown(form, *(each.form for each in form.options)) | changes)


@pytest.mark.parametrize("opponent", ["computer", "invite", "hotseat"])
def test_a_visitor_plays_a_ready_made_battle_against_anyone(visit, opponent):
    matchup = next(each for each in EAGLES.stock.matchups if each.options)
    start(visit(), f"{NEW}?matchup={matchup.id}", opponent=opponent, seed=7)
    match = Match.objects.get()
    assert [side.fleet_name for side in match.sides.values()] == [matchup.a.name, matchup.b.name]
    assert (match.opponent, match.scenario) == (opponent, matchup.scenario)
    assert match.options.items() >= matchup.options.items()
    assert match.seed != 7


def test_a_fleet_is_simulated_against_a_ready_made_one(visit, owner, fleet):
    matchup = EAGLES.stock.matchups[1]
    address = f"{NEW}?matchup={matchup.id}"
    start(visit(owner), address, a=fleet.pk, flown_by="computer", opponent="invite")
    assert str(Battle.objects.get()) == f"{fleet} against {matchup.b.name}"
    assert Pilot.objects.filter(sorties__isnull=False).count() == 4


def test_a_visitor_is_offered_no_simulation(visit):
    assert 'name="flown_by"' not in visit().get(NEW, SIMULATED).text
    assert "flown_by" in start(visit(), NEW, **SIMULATED).context["form"].errors


def test_a_shared_link_to_simulate_opens_the_screen_with_its_choices(visit, owner, fellow, fleet):
    key = share(user=owner, thing=fleet, visibility="unlisted").share_key
    page = visit(fellow).get("/fleets/fight/eagles/", {"b": fleet.pk, "key": key}, follow=True)
    assert (page.context["form"].is_simulated, page.context["form"].selected("b")) == (True, fleet)


def test_every_mission_can_be_simulated_from_the_form(visit, owner, rules):
    client, url = visit(owner), reverse("matches:new", args=[rules.key])
    form = client.get(url, {"flown_by": "computer"}).context["form"]
    data = as_shown(form, *(options.form for options in form.options))
    for scenario in rules.scenarios:
        page = client.post(url, data | {"scenario": scenario.key, "seed": 0}, follow=True)
        assert (page.context["report"].scenario, page.context["report"].seed) == (scenario.key, 0)


def test_the_form_opens_even_when_all_stock_is_hidden(visit, owner):
    Fleet.objects.update(hidden=True)
    assert visit(owner).get(NEW).context["form"].fields["b"].choices == []


def test_an_illegal_fleet_cannot_fight_and_the_form_says_why(visit, owner, fleet):
    Fleet.objects.filter(pk=fleet.pk).update(points_limit=5)
    data = {"a": fleet.pk, "b": fleet.pk, **SIMULATED, "seed": 4}
    page = visit(owner).post(NEW, data)
    assert "over its limit of 5" in page.text
    assert not Battle.objects.exists()


def test_anothers_fleet_is_an_opponent_only_with_its_link(visit, owner, fellow, fleet):
    key = share(user=owner, thing=fleet, visibility="unlisted").share_key
    own = import_fleet(user=fellow, content=EAGLES.stock.fleets[1])
    data = {"a": own.pk, "b": fleet.pk, **SIMULATED}
    assert "b" in visit(fellow).post(NEW, data).context["form"].errors
    assert visit(fellow).post(f"{NEW}?key={key}", data).status_code == 302
    assert not Pilot.objects.filter(owner=owner, sorties__isnull=False).exists()


def test_a_report_outlives_its_fleets_unchanged(visit, owner, fleet):
    client = visit(owner)
    url = client.post(NEW, {"a": fleet.pk, "b": fleet.pk, **SIMULATED}).url
    before = client.get(url).context["report"]
    for model in (Fleet, Design, Pilot, Faction):
        model.objects.filter(owner=owner).delete()
    assert client.get(url).context["report"] == before


def test_neither_the_screen_nor_an_invitation_opens_on_a_draft(visit, owner, fellow, fleet):
    draft = import_fleet(user=owner, content=EAGLES.stock.fleets[1])
    Fleet.objects.filter(pk=draft.pk).update(points_limit=5)
    start(visit(fellow), NEW, opponent="invite")
    invitation = Match.objects.get().invite_url
    assert visit(owner).get(NEW).context["form"].selected("a") == fleet
    assert visit(owner).get(invitation).context["form"].initial["fleet"] == fleet.pk


def test_an_invited_visitor_is_first_offered_another_fleet_than_the_hosts(visit, owner):
    start(visit(owner), NEW, opponent="invite")
    start_with = visit().get(Match.objects.get().invite_url).context["form"].initial["fleet"]
    assert Fleet.objects.get(pk=start_with).name != Match.objects.get().sides["a"].fleet_name


def test_a_side_chosen_for_another_mission_is_dropped_where_both_have_one_task(visit):
    mirrored = next(s for s in EAGLES.scenarios if s.mission and s.mission.mirrored)
    assert visit().get(NEW, {"scenario": mirrored.key, "side": "b"}).context["form"].own_side == "a"
