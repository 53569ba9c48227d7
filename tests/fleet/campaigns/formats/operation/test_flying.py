import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from fleet.campaigns.entries import joining
from fleet.campaigns.entries.guests import strike_off
from fleet.campaigns.fixtures import fighting
from fleet.campaigns.formats.operation import chapters
from fleet.campaigns.formats.operation.opening import stock_operation_id
from fleet.campaigns.formats.operation.plan.file import write_plan
from fleet.campaigns.formats.operation.plan.parts import Sequel
from fleet.campaigns.formats.operation.stock import STOCK
from fleet.campaigns.models import Campaign
from fleet.campaigns.organising import rules_versions, running
from fleet.campaigns.results import disputes, forfeits
from fleet.campaigns.results.matching import MayBeRepeat
from fleet.campaigns.story.honours import podium_of
from fleet.clubs.seasons.opening import next_season
from fleet.collection.army_lists.stock import stock_id
from fleet.play.matches.fixtures import fly_fixture
from fleet.sharing.services import share
from tests.fleet.campaigns.any_season.season import Form
from tests.fleet.campaigns.formats.operation.story import (
    AMBUSH,
    CHASE,
    PLAN,
    RESCUE,
    Story,
    write,
)


@pytest.fixture
def story(organiser):
    return Story(organiser)


@pytest.fixture
def hero(story):
    return story.entries[0]


@pytest.mark.parametrize(
    ("verdicts", "scene"),
    [
        ("won", "chase"),
        ("drew", "rescue"),
        ("lost drew", "rescue"),
        ("lost lost", "ruin"),
        ("lost won won", "glory"),
    ],
)
def test_each_outcome_follows_its_link(story, hero, verdicts, scene):
    for verdict in verdicts.split():
        story.fly(hero, verdict)
    assert story.journey(hero).scene.key == scene
    assert story.to_play() == ([] if scene in ("ruin", "glory") else [scene])


def test_a_void_rewinds_the_story_and_its_rewards_and_a_ruling_restores_them(story, hero):
    first, _ = story.fly(hero, "won"), story.fly(hero, "won")
    record = story.squadron(hero).record
    points, funds = record.entered_points, record.requisition
    assert (funds, record.boons) == (2 * (points * 60 // 100) + points * 20 // 100, {"academy"})
    story.void(first)
    record = story.squadron(hero).record
    assert (story.to_play(), record.requisition, record.boons) == (["ambush"], 0, set())
    assert set(hero.careers.values_list("sorties", "experience")) == {(0, 0)}
    assert story.campaign.standings.get().wins == 0
    story.correct(first, hero)
    assert (story.journey(hero).scene.key, story.to_play()) == ("glory", [])
    assert story.squadron(hero).record.requisition == funds


def test_reopening_a_chapter_leaves_that_one_to_fly(story, hero):
    result = story.fly(hero, "won")
    forfeits.reopen(user=story.organiser, fixture=result.fixture)
    assert (story.to_play(), story.fixture(hero)) == (["ambush"], result.fixture)
    assert story.fixture(hero).deadline is None
    with pytest.raises(BadInput, match="at another chapter"):
        forfeits.reopen(user=story.organiser, fixture=story.campaign.fixtures.get(chapter="chase"))


def test_a_players_own_report_waits_for_an_organiser(story, hero):
    fixture = story.fixture(hero)
    result = story.report(hero, fixture.b, hero)
    assert story.fixture(hero) == fixture
    disputes.confirm(user=story.organiser, result=result)
    assert story.to_play() == ["chase"]


def test_a_repeated_report_is_not_taken_for_the_next_chapter(story, hero, visit):
    enemy, browser = story.fixture(hero).b, visit(story.organiser)
    address = reverse("campaigns:report", args=[story.campaign.pk])
    tabs = [Form(None, browser.get(address, {"a": hero.pk, "b": enemy.pk})) for _ in "12"]
    for form in tabs:
        browser.post(form.action, form.data | {"winner": hero.pk})
    with pytest.raises(MayBeRepeat):
        story.play(hero, enemy, hero)
    assert story.to_play() == ["chase"]


def test_a_wiped_out_fleet_flies_on_against_an_enemy_of_its_own_size(story, hero):
    whole = story.forces(hero)
    assert 0.85 < whole["b"].strength / whole["a"].strength <= 1
    lost = {(hero.pk, flyer.key): ("destroyed", 0) for flyer in whole["a"].flyers}
    story.fly(hero, "lost", ships=lost)
    left = story.forces(hero)
    assert 0 < left["b"].strength < whole["a"].strength / 2
    assert left["a"].strength <= left["b"].strength / 2
    result = fighting.commit(user=hero.user, fixture=story.fixture(hero))
    assert result.battle.report.mission["name"] == "Hold the Relay"
    assert len(story.journey(hero).steps) == 2


def test_a_chapter_is_flown_in_the_browser_from_either_side(story, hero):
    story.fly(hero, "lost")
    match = fly_fixture(user=hero.user, fixture=story.fixture(hero))
    assert (match.setup.mission.name, match.sides["b"].user) == ("Hold the Relay", hero.user)
    assert match.sides["a"].commander == "standard"


def test_only_its_player_gives_a_chapter_up_and_loses_no_ship(story, hero):
    with pytest.raises(PermissionDenied):
        chapters.give_up(user=story.organiser, fixture=story.fixture(hero))
    chapters.give_up(user=hero.user, fixture=story.fixture(hero))
    assert (story.to_play(), story.squadron(hero).record.wrecks) == (["rescue"], [])


def test_a_battle_that_is_going_badly_cannot_be_flown_afresh(story, hero):
    fly_fixture(user=hero.user, fixture=story.fixture(hero))
    with pytest.raises(BadInput, match="Resign that battle"):
        chapters.give_up(user=hero.user, fixture=story.fixture(hero))
    joining.drop(user=hero.user, entry=hero)
    joining.rejoin(user=hero.user, entry=hero)
    assert story.to_play() == ["rescue"]


def test_going_round_a_loop_earns_no_more_rewards_and_no_better_rank(organiser):
    chase = replace(CHASE, lost=Sequel(next="ambush", requisition=50), drew=Sequel(next="ruin"))
    story = Story(organiser, replace(PLAN, chapters=(AMBUSH, RESCUE, chase)), players=2)
    looper, direct = story.entries
    for _ in range(3):
        story.fly(looper, "won")
        chapters.give_up(user=looper.user, fixture=story.fixture(looper))
    assert [supply.income for _, supply in story.journey(looper).rewards(100)] == [20, 50]
    first_lap = story.squadron(looper).record.entered_points * (60 + 20 + 50) // 100
    assert story.squadron(looper).record.requisition == pytest.approx(first_lap, abs=3)
    for entry in (looper, looper, direct, direct):
        story.fly(entry, "won")
    assert [line["entry"] for line in story.table()] == [direct.pk, looper.pk]


def test_a_repeated_chapter_pays_only_for_its_own_losses(organiser):
    story = Story(
        organiser,
        replace(PLAN, chapters=(replace(AMBUSH, drew=Sequel(next="ambush")), RESCUE, CHASE)),
    )
    (hero,) = story.entries
    story.fly(hero, "drew")
    funds, ship = story.squadron(hero).record.requisition, story.forces(hero)["a"].flyers[0]
    result = story.fly(hero, "drew", ships={(hero.pk, ship.key): ("destroyed", 0)})
    record = story.squadron(hero).record
    assert (record.requisition, record.accounts[result.pk].replaced) == (funds, 1)


@pytest.mark.parametrize(("last", "is_champion"), [("won", True), ("lost", False)])
def test_only_a_victorious_ending_makes_a_champion(story, hero, last, is_champion):
    running.update_campaign(user=story.organiser, campaign=story.campaign, takes_entries=False)
    story.fly(hero, "won"), story.fly(hero, last)
    (place,) = podium_of(story.refreshed())
    assert (place.title == "Champion") == is_champion


def test_no_page_tells_a_player_or_a_newcomer_what_lies_ahead(organiser, stranger, visit):
    story = Story(organiser, players=2, visibility="public")
    ann, ben = story.entries
    result, front = story.fly(ben, "won"), story.campaign.get_absolute_url()
    pages = (front, result.get_absolute_url(), story.fixture(ben).get_absolute_url())

    def read(user):
        return "".join(visit(user).get(page).text for page in pages)

    for reader in (ann.user, stranger):
        assert "They were waiting." in (text := read(reader))
        assert "They ran." not in text
        assert "The Chase" not in text
    assert "and spoil" in visit(ann.user).get(front, {"player": ben.pk}).text
    story.fly(ann, "won")
    assert "and spoil" not in visit(ann.user).get(front, {"player": ben.pk}).text


def test_an_organiser_goes_on_with_the_story_of_the_guest_who_flew(story, visit):
    (guest,) = story.guests("Ada")
    page = visit(story.organiser).get(story.fly(guest, "lost").get_absolute_url()).text
    assert f"?player={guest.pk}#now" in page


def test_a_player_who_comes_back_resumes_their_chapter(story, hero):
    story.fly(hero, "won")
    joining.drop(user=hero.user, entry=hero)
    assert story.to_play() == []
    joining.rejoin(user=hero.user, entry=hero)
    assert story.to_play() == ["chase"]


def test_a_guest_can_be_struck_off_until_they_have_flown(story):
    slip, flown = story.guests("Slip", "Ada")
    story.fly(flown, "won")
    strike_off(user=story.organiser, entry=slip)
    with pytest.raises(BadInput, match="has a place"):
        strike_off(user=story.organiser, entry=flown)
    assert sorted(story.to_play()) == ["ambush", "chase"]


def test_a_club_flies_side_by_side_and_compares(organiser, visit):
    story = Story(organiser, players=2)
    ann, ben = story.entries
    assert story.forces(ann)["b"].fleet == story.forces(ben)["b"].fleet
    story.fly(ann, "lost"), story.fly(ben, "won"), story.fly(ben, "won")
    assert [line["entry"] for line in story.table()] == [ben.pk, ann.pk]
    browser, front = visit(ann.user), story.campaign.get_absolute_url()
    page = browser.get(front).text
    assert all(words in page for words in ("You ran.", "The Rescue", "Side by side", "Fly it"))
    assert "The Chase" not in page
    assert "Medals all round." in browser.get(front, {"player": ben.pk}).text


def test_the_season_ends_with_the_last_story_once_entries_are_closed(story, hero):
    story.fly(hero, "won")
    last = story.fly(hero, "lost")
    assert not story.refreshed().finished
    running.update_campaign(user=story.organiser, campaign=story.campaign, takes_entries=False)
    assert story.refreshed().finished
    story.void(last)
    assert (story.refreshed().finished, story.to_play()) == (False, ["chase"])


def test_a_campaign_and_its_next_season_keep_their_own_copy(story, hero):
    story.operation.delete()
    story.fly(hero, "won")
    assert story.to_play() == ["chase"]
    story.campaign = next_season(user=story.organiser, campaign=story.refreshed(), name="Again")
    assert story.journey(story.join()).plan == story.journey(hero).plan
    assert story.to_play() == ["ambush"]
    running.delete_campaign(user=story.organiser, campaign=story.campaign)


def test_it_cannot_move_to_rules_that_lack_its_missions(story):
    with pytest.raises(BadInput, match="The Rescue"):
        rules_versions.move_to(user=story.organiser, campaign=story.campaign, version="3")


def test_one_click_starts_each_stock_story(rules, owner, visit):
    fleet = stock_id(rules.key, "fleet", rules.stock.fleets[0].name)
    start = reverse("campaigns:start_operation", args=[stock_operation_id(rules.key)])
    page = visit(owner).post(start, {"fleet": fleet}, follow=True).text
    assert STOCK[rules.key].chapters[0].title in page
    assert "Fly it" in page
    assert not Campaign.objects.get(owner=owner).takes_entries


def test_someone_with_its_link_can_start_it(owner, fellow, visit):
    operation = share(user=owner, thing=write(owner), visibility="unlisted")
    start = reverse("campaigns:start_operation", args=[operation.pk])
    fleet = {"fleet": stock_id("eagles", "fleet", "Dawn Patrol")}
    assert visit(fellow).post(start, fleet).status_code == 404
    assert "The Ambush" in visit(fellow).post(start + operation.key_query, fleet, follow=True).text


def test_a_program_reports_a_chapter_from_either_side(story, hero, api):
    client = api(story.organiser)
    for _ in ("ambush", "rescue"):
        fixture = client.get(f"/api/v1/fixtures/{story.fixture(hero).pk}/").json()
        game = {"a": fixture["a"], "b": fixture["b"], "fixture": fixture["id"], "winner": None}
        route = f"/api/v1/campaigns/{story.campaign.pk}/results/"
        assert client.post(route, game, format="json").status_code == 201


def test_a_program_imports_an_operation_and_flies_it(owner, fellow, fleet, api):
    def post(route, body=None, user=owner):
        return api(user).post(f"/api/v1/{route}/", body, format="json")

    terms = {"name": "Ours", "game": "eagles", "format": "operation"}
    assert post("campaigns", terms).json()["operation"] == stock_operation_id("eagles")
    draft = post("operations/import", write_plan(replace(PLAN, endings=()))).json()
    assert not draft["legal"]
    assert "which is missing" in post("campaigns", terms | {"operation": draft["id"]}).text
    terms["operation"] = post("operations/import", write_plan(PLAN)).json()["id"]
    assert post("campaigns", terms, fellow).status_code == 400
    exported = api(owner).get(f"/api/v1/operations/{terms['operation']}/export/").json()
    assert exported["chapters"][0] == write_plan(PLAN)["chapters"][0]
    campaign = post("campaigns", terms).json()["id"]
    entry = post(f"campaigns/{campaign}/entries", {"fleet": fleet.pk}).json()["id"]
    route = f"/api/v1/entries/{entry}/journey/"
    while fixture := (journey := api(owner).get(route).json())["fixture"]:
        assert post(f"fixtures/{fixture}/give-up").status_code == 200
    assert [step["verdict"] for step in journey["steps"]] == ["lost", "lost"]
    assert (journey["ending"]["title"], journey["chapter"]) == ("Ruin", None)
