"""Wherever a campaign takes a mission, it may be a player's own."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.registry import find_game
from fleet.campaigns.fixtures import arranging
from fleet.campaigns.fixtures.line_ups import line_ups_of
from fleet.campaigns.fixtures.missions import choices_in
from fleet.campaigns.formats.sector import mapping
from fleet.campaigns.formats.sector.attacks import attack
from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.organising import rules_versions, running
from fleet.campaigns.results import disputes, reporting
from fleet.campaigns.results.telling import Telling
from fleet.campaigns.rounds.starting import pair_round
from fleet.campaigns.story.briefings import write_briefing
from fleet.clubs.seasons.opening import next_season
from fleet.collection.missions.models import Mission
from fleet.collection.missions.services import update_mission
from fleet.collection.shelves import store_file
from fleet.sharing.services import share
from tests.fleet.campaigns.any_season.season import Form
from tests.fleet.campaigns.club import Club
from tests.fleet.campaigns.formats.operation.story import RELAY


def write(user, **changes):
    return store_file(user=user, kind=Mission, file=RELAY | changes)


def challenge(club, key):
    a, b = club.entries
    return arranging.challenge(user=a.user, campaign=club.campaign, opponent=b.pk, scenario=key)[0]


def rename(mission, name):
    content = replace(mission.snapshot(), name=name)
    update_mission(user=mission.owner, mission=mission, content=content)


def test_a_fixture_keeps_its_copy_and_the_next_takes_a_fresh_one(club):
    mission = write(club.entries[0].user)
    first = challenge(club, mission.pk)
    rename(mission, "Second Thoughts")
    assert club.fight(first).battle.report.mission["name"] == "Hold the Relay"
    second = challenge(club, mission.pk)
    mission.delete()
    assert club.fight(second).fixture.scenario_name == "Second Thoughts"


def test_a_draft_and_someone_elses_private_mission_are_refused(club, stranger):
    with pytest.raises(BadInput, match="there is no zone"):
        challenge(club, write(club.entries[0].user, zones=[]).pk)
    with pytest.raises(BadInput, match="not a known mission"):
        challenge(club, write(stranger).pk)


def test_rounds_take_turns_through_the_ticked_missions_as_they_were_ticked(organiser):
    mission = write(organiser)
    club = Club(organiser, "swiss", scenarios=["dogfight", mission.pk])
    rename(mission, "Later")
    assert [club.pair(n)[0].scenario_name for n in (1, 2)] == ["Dogfight", "Hold the Relay"]
    ticked = club.campaign.scenarios
    running.update_campaign(user=organiser, campaign=club.campaign, scenarios=ticked)
    mission.delete()
    season = next_season(user=organiser, campaign=club.refreshed(), name="Again")
    assert [each.name for each in season.scenarios_on_offer] == ["Dogfight", "Later"]


def test_a_briefed_mission_is_paired_printed_and_tallied(organiser, visit):
    club, browser = Club(organiser, "swiss"), visit(organiser)
    key = write(organiser).pk
    write_briefing(user=organiser, campaign=club.campaign, number=1, text="Go.", scenario=key)
    (fixture,) = club.pair(1)
    for page, args, words in (
        ("campaigns:slips", [club.campaign.pk, 1], "Hold Relay"),
        ("campaigns:pairings", [club.campaign.pk, 1], "Hold the Relay"),
        ("campaigns:fixture", [fixture.pk], "Hold the Relay"),
        ("cards:fixture_table", [fixture.pk], 'data-worth="20"'),
    ):
        assert words in browser.get(reverse(page, args=args)).text
    sheet = browser.get(reverse("cards:fixture_mission_pdf", args=[fixture.pk]))
    assert sheet.content.startswith(b"%PDF")


@pytest.mark.parametrize("page", ["campaigns:fixture", "cards:fixture_table"])
def test_each_player_reads_only_their_own_briefing(club, visit, page):
    fixture = challenge(club, write(club.entries[0].user).pk)
    a, b = (visit(entry.user).get(reverse(page, args=[fixture.pk])).text for entry in club.entries)
    assert "Keep the relay." in a
    assert "Keep the relay." not in b


def test_its_author_cannot_change_a_mission_that_an_organiser_has_chosen(organiser):
    club = Club(organiser, "swiss")
    author = club.entries[0].user
    mission = share(user=author, thing=write(author), visibility="public")
    terms = {"campaign": club.campaign, "scenario": mission.pk}
    write_briefing(user=organiser, number=2, text="Go.", **terms)
    rename(mission, "Rigged")
    (game,) = club.pair(1)
    reporting.report(user=author, a=game.a_id, b=game.b_id, telling=Telling(None, {}), **terms)
    disputes.confirm(user=organiser, result=game.results.get())
    pair_round(user=organiser, number=2, **terms)
    assert club.campaign.fixtures.get(round=2).scenario_name == "Hold the Relay"


def test_two_organisers_keep_each_others_parts_of_a_briefing(organiser, visit):
    club, browser = Club(organiser, "swiss"), visit(organiser)
    terms = {"user": organiser, "campaign": club.campaign, "number": 1}
    write_briefing(**terms, title="Old", text="Old.")
    form = Form(organiser, browser.get(reverse("campaigns:brief", args=[club.campaign.pk, 1])))
    write_briefing(**terms, title="Theirs")
    warned = Form(organiser, browser.post(form.action, form.data | {"text": "Mine."}))
    browser.post(warned.action, warned.data)
    assert club.campaign.briefings.values_list("title", "text").get() == ("Theirs", "Mine.")


def test_the_api_takes_a_mission_by_its_id(organiser, api):
    club, mission = Club(organiser, "swiss"), write(organiser)
    order = {"number": 1, "mission": mission.pk}
    reply = api(organiser).post(
        f"/api/v1/campaigns/{club.campaign.pk}/rounds/", order, format="json"
    )
    assert reply.json()["pairings"][0]["scenario"] == mission.pk


@pytest.mark.parametrize("underdog", [True, False])
def test_the_side_with_the_greater_share_hires_ships_and_the_missions_own_have_no_careers(
    organiser, underdog
):
    club = Club(organiser, underdog=underdog)
    forces = line_ups_of(fixture := challenge(club, "grain-run"))
    assert (forces["a"].bonus, forces["b"].flyers[-1].hired) == (0, True)
    result = club.fight(fixture)
    assert len(result.flown["a"]) == len(forces["a"].flyers)
    assert len(result.battle.report.ships) > sum(len(force.flyers) for force in forces.values())


def test_a_garrison_is_raised_to_its_share_of_a_systems_mission(organiser):
    club = Club(organiser, "sector", players=1, underdog=False)
    mapping.redraw(user=organiser, campaign=club.campaign, seed=1)
    key = write(organiser, b={"share": 200}).pk
    for system in club.campaign.systems.filter(is_start=False):
        mapping.edit_system(user=organiser, system=system, scenario=key, defence=100)
    club.pair(1)
    (entry,), sector = club.entries, sector_of(club.refreshed())
    target = sector.ids[next(iter(sector.war.targets(entry.pk)))]
    fixture, _ = attack(user=entry.user, campaign=club.campaign, system=target)
    forces = line_ups_of(fixture)
    assert fixture.scenario_name == "Hold the Relay"
    assert 1.8 < forces["b"].strength / forces["a"].strength <= 2


def test_an_older_season_is_offered_only_what_it_can_play(organiser):
    old, mission = find_game("eagles", 3), write(organiser)
    club = Club(organiser, "swiss", rules=old, rules_version="3")
    assert [heading for heading, _ in choices_in(club.campaign, organiser)] == ["Built in"]
    with pytest.raises(BadInput, match="has no missions"):
        running.update_campaign(user=organiser, campaign=club.campaign, scenarios=[mission.pk])
    moved = rules_versions.move_to(user=organiser, campaign=club.campaign, version="4")
    running.update_campaign(user=organiser, campaign=moved, scenarios=[mission.pk])
    with pytest.raises(BadInput, match="Version 3 has no Hold the Relay"):
        rules_versions.move_to(user=organiser, campaign=moved, version="3")
