"""Who is told of what, and when it clears."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from fleet.accounts.services import delete_account
from fleet.campaigns.entries import joining
from fleet.campaigns.results import disputes
from fleet.campaigns.rounds.undoing import undo_round
from fleet.clubs import running
from fleet.clubs.comments.threads import thread_of
from fleet.clubs.comments.writing import add_comment
from fleet.clubs.notices.models import Notice
from fleet.collection.army_lists.editions import publish
from fleet.collection.fleets.pinning import move_fleet
from fleet.play.matches import playing
from fleet.play.matches.people import Person
from fleet.sharing.services import share
from tests.fleet.campaigns.club import Club as Season
from tests.fleet.clubs.society import hurry, season_in, unread
from tests.fleet.collection.army_lists.lists import built, published, toughen
from tests.fleet.play.matches.tables import between
from tests.tasks import run_tasks


def test_each_step_of_a_game_tells_the_next_person_and_clears_the_last(
    ladder, organiser, owner, fellow
):
    def waiting():
        return [unread(user) for user in (owner, fellow, organiser)]

    ladder.challenge(*ladder.entries)
    assert waiting() == [[], ["challenge"], []]
    result = ladder.report(*ladder.entries, None, by=fellow)
    assert waiting() == [["confirm"], [], []]
    disputes.dispute(user=owner, result=result, reason="A secret reason")
    assert waiting() == [[], ["dispute"], ["dispute"]]
    assert not Notice.objects.filter(text__contains="secret").exists()
    disputes.confirm(user=organiser, result=result)
    assert waiting() == [[], [], []]


def test_an_organiser_is_asked_to_confirm_for_a_guest(ladder, organiser):
    ladder.report(ladder.entries[0], *ladder.guests("Ada"), None)
    assert unread(organiser) == ["confirm"]


def test_a_pairing_and_its_deadline_are_told_and_go_with_the_round(club, organiser, owner, fellow):
    swiss = season_in(club, organiser, owner, fellow, format="swiss")
    swiss.pair(1)
    assert owner.notices.get().text == "Winter League, round 1: you play fellow."
    swiss.campaign.fixtures.update(deadline=timezone.now() + timedelta(hours=20))
    hurry("warn_of_deadline")
    run_tasks()
    assert unread(owner) == ["pairing", "deadline"]
    undo_round(user=organiser, campaign=swiss.campaign, number=1)
    assert not Notice.objects.exists()


def test_only_whoever_a_match_waits_for_has_a_notice(owner, fellow):
    match = between(owner, fellow)
    playing.answer(person=Person(owner), match=match, answers={1: 0})
    assert (unread(owner), unread(fellow)) == ([], ["turn"])
    playing.resign(person=Person(owner), match=match)
    assert not Notice.objects.exists()


def test_the_inbox_counts_leads_on_and_is_in_the_api(visit, api, ladder, fellow):
    page, client = ladder.challenge(*ladder.entries).get_absolute_url(), visit(fellow)
    assert 'aria-label="Inbox, 1 new"' in client.get(reverse("notices:inbox")).text
    assert client.get(fellow.notices.get().get_absolute_url()).url == page
    [notice] = api(fellow).get("/api/v1/notices/").json()["results"]
    assert (notice["url"], notice["read"]) == (f"http://testserver{page}", True)


def test_an_act_that_is_rolled_back_tells_no_one(ladder):
    with transaction.atomic():
        ladder.challenge(*ladder.entries)
        transaction.set_rollback(True)
    assert not Notice.objects.exists()


def test_a_removed_player_keeps_no_notice_and_gets_no_more(organiser, owner, fellow):
    ladder = Season(organiser, players=0)
    fixture = ladder.challenge(ladder.join(owner), entry := ladder.join(fellow))
    add_comment(user=fellow, thread=thread_of(fixture), text="Tuesday?")
    joining.drop(user=organiser, entry=entry)
    add_comment(user=owner, thread=thread_of(fixture), text="A pity")
    assert not fellow.notices.exists()


@pytest.mark.parametrize("leaving", ["the club", "the site"])
def test_notices_go_with_access_and_with_the_name_in_them(club, ladder, owner, stranger, leaving):
    running.join(user=stranger, club=club, invite=club.invite)
    thread = thread_of(ladder.challenge(*ladder.entries))
    add_comment(user=stranger, thread=thread, text="May I watch?")
    add_comment(user=owner, thread=thread, text="Do.")
    assert unread(stranger) == ["comment"]
    if leaving == "the club":
        running.leave(user=stranger, club=club)
    else:
        delete_account(user=owner)
        assert not Notice.objects.filter(text__contains="owner").exists()
    assert unread(stranger) == []


def test_a_new_edition_is_told_to_those_who_fly_it_and_may_see_it(owner, fellow):
    first = published(owner)
    fleet = built(fellow, first, "Merlin")
    toughen(first)
    second = publish(user=owner, faction=first.faction)
    assert unread(fellow) == ["edition"]
    move_fleet(user=fellow, fleet=fleet, edition=second)
    share(user=owner, thing=first.faction, visibility="private")
    publish(user=owner, faction=first.faction)
    assert unread(fellow) == []
