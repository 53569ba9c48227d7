"""Factions and missions on a club's shelf."""

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.registry import GAMES
from fleet.accounts.out_of_sight import set_aside
from fleet.campaigns.formats.operation.models import Operation
from fleet.clubs import running
from fleet.clubs.notices.models import Kind, Notice
from fleet.clubs.seasons.shelf import missions_on, shelve, shelve_mission
from fleet.collection.army_lists.editions import publish
from fleet.collection.army_lists.presentation import lists_on_offer
from fleet.collection.missions.choosing import missions_on_offer
from fleet.collection.missions.models import Mission
from fleet.collection.missions.services import update_mission
from fleet.collection.shelves import copy_shelvable
from fleet.sharing.services import share
from tests.fleet.collection.army_lists.lists import built, fresh, published, toughen
from tests.fleet.collection.missions.samples import relay


def sees(visit, user, mission):
    return visit(user).get(mission.get_absolute_url()).status_code == 200


def test_a_member_can_choose_a_shelved_mission_until_they_leave(
    visit, club, organiser, fellow, stranger
):
    mission = share(user=organiser, thing=relay(organiser), visibility="unlisted")
    visit(organiser).post(reverse("clubs:shelve_mission", args=[club.pk]), {"mission": mission.pk})
    assert missions_on_offer(GAMES["eagles"], fellow) == [("Your clubs’", [mission])]
    page = visit(fellow).get(mission.get_absolute_url()).text
    assert ("Play a battle" in page, mission.share_key in page) == (True, False)
    assert club.name in page
    assert not sees(visit, stranger, mission)
    running.leave(user=fellow, club=club)
    assert not sees(visit, fellow, mission)
    assert missions_on_offer(GAMES["eagles"], fellow) == []


def test_another_players_mission_is_shelved_once_as_a_copy(visit, club, organiser, stranger):
    theirs = share(user=stranger, thing=relay(stranger), visibility="unlisted")
    url = reverse("clubs:shelve_mission", args=[club.pk])
    assert "paste the link" in visit(organiser).post(url, {"link": theirs.get_absolute_url()}).text
    for _ in range(2):
        visit(organiser).post(url, {"link": f"http://testserver{theirs.share_url}"})
    update_mission(user=stranger, mission=theirs, content=replace(theirs.snapshot(), name="Secret"))
    (shelved,) = missions_on(club)
    assert (shelved.owner, shelved.credit) == (organiser, "Hold the Relay by stranger")
    assert shelved.name == "Hold the Relay"


def test_an_operation_is_shelved_in_the_same_way(visit, club, organiser, fellow):
    operation = copy_shelvable(user=organiser, thing=Operation.objects.stock().first())
    shelving = reverse("clubs:shelve_mission", args=[club.pk])
    page = visit(organiser).post(shelving, {"mission": operation.pk}, follow=True).text
    assert operation.get_absolute_url() in page
    assert sees(visit, fellow, operation)
    running.remove_member(user=organiser, club=club, username="fellow")
    assert not sees(visit, fellow, operation)


def test_only_an_organiser_stocks_the_shelf(club, fellow):
    with pytest.raises(PermissionDenied):
        shelve_mission(user=fellow, club=club, thing=relay(fellow))


@pytest.mark.parametrize("how", ["removed", "hidden", "owner leaves", "account deleted"])
def test_a_mission_leaves_the_shelf(visit, club, organiser, owner, fellow, how):
    mission = shelve_mission(user=organiser, club=club, thing=relay(organiser))
    running.set_organiser(user=organiser, club=club, username="owner", organises=True)
    assert sees(visit, fellow, mission)
    match how:
        case "removed":
            visit(owner).post(
                reverse("clubs:unshelve_mission", args=[club.pk, "mission", mission.pk])
            )
        case "hidden":
            Mission.objects.filter(pk=mission.pk).update(hidden=True)
        case "owner leaves":
            running.leave(user=organiser, club=club)
        case "account deleted":
            set_aside(organiser)
    assert (missions_on(club), sees(visit, fellow, mission)) == ([], False)


def test_members_build_from_a_private_faction_and_follow_it_as_the_shelf_does(
    visit, club, organiser, owner, fellow
):
    first = published(organiser, visibility="private")
    shelve(user=organiser, club=club, edition=first)
    assert ("Your clubs’", [first]) in lists_on_offer(first.rules, fellow)
    fleet, leaver = (built(user, first, "Merlin") for user in (fellow, owner))
    running.leave(user=owner, club=club)
    toughen(first)
    second = publish(user=organiser, faction=first.faction)
    move = reverse("fleets:new_edition", args=[fleet.pk])
    assert move not in visit(fellow).get(fleet.get_absolute_url()).text

    shelve(user=organiser, club=club, edition=second)
    assert Notice.objects.get(kind=Kind.EDITION).user == fellow
    assert "is out" not in visit(owner).get(leaver.get_absolute_url()).text
    assert move in visit(fellow).get(fleet.get_absolute_url()).text
    visit(fellow).post(move, {"edition": second.pk})
    assert fresh(fleet).edition == second
