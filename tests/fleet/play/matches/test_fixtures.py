"""A campaign's fixture, flown in the browser."""

import csv
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from battles.engine.core.errors import BadInput
from battles.engine.verify import first_difference
from fleet.campaigns.entries import guests
from fleet.campaigns.fixtures import arranging, fighting
from fleet.campaigns.fixtures.tasks import meet_deadline
from fleet.campaigns.models import Fixture, Result
from fleet.campaigns.results.forfeits import forfeit
from fleet.campaigns.rounds.undoing import undo_round
from fleet.collection.fleets.models import Fleet
from fleet.play.matches import playing
from fleet.play.matches.fixtures import fly_fixture, take_over
from fleet.play.matches.models import Match, Player
from fleet.play.matches.people import Person
from tests.fleet.campaigns.club import Club
from tests.fleet.play.matches.tables import WOEHAMMER, Bot


@pytest.fixture
def club(organiser, owner, fellow):
    club = Club(organiser, players=0, rules=WOEHAMMER, auto_resolve=True)
    club.join(owner), club.join(fellow)
    return club


@pytest.fixture
def fixture(club):
    return club.challenge(*club.entries)


def flown(fixture):
    fly_fixture(user=fixture.a.user, fixture=fixture)
    return fly_fixture(user=fixture.b.user, fixture=fixture)


def idle(match, **time):
    Match.objects.update(updated=timezone.now() - timedelta(**time))
    take_over.call(match.pk)
    return Match.objects.with_players().get()


def how_it_was_played(client, result):
    sheet = client.get(reverse("exchange:season", args=[result.campaign_id, "results"]))
    (row,) = csv.DictReader(sheet.text.splitlines())
    return row["How"]


def test_the_result_counts_at_once_and_feeds_careers(club, fixture, visit, api, owner, fellow):
    offer = visit(owner).post(reverse("matches:fixture", args=[fixture.pk]), follow=True)
    assert "as soon as both players have accepted" in offer.text
    home = visit(fellow).get("/").text
    assert "Asks you to play" in home
    assert fixture.get_absolute_url() not in home
    match = api(fellow).post("/api/v1/matches/fixture/", {"fixture": fixture.pk}).json()
    assert (match["status"], match["hints"]) == ("playing", False)
    for user in (owner, fellow):
        ended = Bot(api(user), match["id"]).post("finish").json()
    assert fixture.get_absolute_url() in visit(owner).get(ended["url"]).text

    result = Result.objects.get()
    report = result.battle.report
    assert (result.status, result.fixture.state) == ("confirmed", "settled")
    assert result.winner == fixture.sides.get(ended["winner"])
    assert (report.pinned, first_difference(report)) == (True, None)
    assert [s.get("kills", 0) for s in result.sorties["a"]] == [s.kills for s in report.ships[:4]]
    assert "flown by players" in visit(owner).get(result.get_absolute_url()).text
    assert how_it_was_played(visit(owner), result) == "Flown in a match"


def test_only_its_players_fly_it_and_the_club_can_watch(fixture, organiser, stranger, visit):
    with pytest.raises(PermissionDenied):
        fly_fixture(user=organiser, fixture=fixture)
    url = flown(fixture).get_absolute_url()
    assert url in visit(organiser).get(fixture.get_absolute_url()).text
    assert visit(organiser).get(url).context["view"]["side"] is None
    assert visit(stranger).get(url).status_code == 404


def test_a_player_who_is_losing_has_no_other_way_out(club, fixture, owner):
    match = flown(fixture)
    with pytest.raises(BadInput, match="under way in the browser"):
        fighting.commit(user=owner, fixture=fixture)
    with pytest.raises(PermissionDenied):
        arranging.call_off(user=owner, fixture=fixture)
    with pytest.raises(BadInput, match="under way in the browser"):
        club.report(*club.entries, club.entries[0])
    playing.resign(person=Person(owner), match=match)
    assert Result.objects.get().winner == fixture.b


def test_a_fixture_that_was_settled_meanwhile_keeps_its_result(club, fixture, owner):
    match = flown(fixture)
    ruled = club.play(*club.entries, club.entries[0])
    assert playing.resign(person=Person(owner), match=match).battle_id
    assert Result.objects.get() == ruled


def test_an_offer_can_be_declined_and_made_again(fixture, owner, fellow):
    offer = fly_fixture(user=owner, fixture=fixture)
    assert fly_fixture(user=owner, fixture=fixture) == offer
    playing.resign(person=Person(fellow), match=offer)
    assert (Fixture.objects.get().state, Result.objects.count()) == ("open", 0)
    assert fly_fixture(user=fellow, fixture=fixture) != offer


def test_past_the_deadline_the_computer_takes_over_for_whoever_is_absent(club, fixture, owner):
    match = flown(fixture)
    playing.answer(person=Person(owner), match=match, answers={1: 0})
    assert idle(match, days=2).turn == "b"

    club.let_deadlines_pass()
    assert idle(match, minutes=5).turn == "b"
    taken = idle(match, hours=2)
    assert [player.commander for player in taken.sides.values()] == ["", "standard"]
    assert idle(match, hours=2).turn == "a"
    assert idle(match, days=2).is_finished
    assert Result.objects.get().status == "confirmed"


def test_an_offer_that_nobody_answers_is_flown_against_the_computer(club, fixture, owner):
    offer = fly_fixture(user=owner, fixture=fixture)
    club.let_deadlines_pass()
    meet_deadline.call(fixture.pk)
    match = idle(offer, hours=2)
    assert (match.status, match.sides["b"].commander) == ("playing", "standard")
    assert not Result.objects.exists()


def test_an_offer_lapses_once_the_fixture_is_settled_otherwise(club, fixture, owner, fellow, visit):
    offer = fly_fixture(user=owner, fixture=fixture)
    result = club.fight(fixture)
    assert how_it_was_played(visit(owner), result) == "Fought by the engine"
    with pytest.raises(BadInput, match="settled"):
        fly_fixture(user=fellow, fixture=fixture)
    club.let_deadlines_pass()
    assert idle(offer, hours=2).verdict == "Called off"
    assert Result.objects.get() == result
    assert how_it_was_played(visit(owner), result) == "Fought by the engine"


@pytest.mark.parametrize("act", ["undo", "forfeit"])
def test_a_match_whose_fixture_an_organiser_closes_is_a_friendly(organiser, visit, api, act):
    club = Club(organiser, "swiss", rules=WOEHAMMER)
    (fixture,) = club.pair(1)
    match, client = flown(fixture), visit(fixture.a.user)
    assert Fixture.objects.get().state == "browser"
    assert "is a friendly" not in client.get(match.get_absolute_url()).text
    if act == "undo":
        undo_round(user=organiser, campaign=club.campaign, number=1)
    else:
        forfeit(user=organiser, fixture=fixture, absent=[fixture.b_id])
    table = club.table()
    assert "is a friendly" in client.get(match.get_absolute_url()).text
    assert Bot(api(fixture.a.user), match.pk).post("resign").json()["status"] == "finished"
    assert club.table() == table


def test_calling_off_an_offer_that_was_accepted_meanwhile_is_no_resignation(fixture, visit, owner):
    client, offer = visit(owner), fly_fixture(user=owner, fixture=fixture)
    call_off = reverse("matches:call_off", args=[offer.pk])
    for page in (offer.get_absolute_url(), reverse("battles:list")):
        assert call_off in client.get(page).text
    fly_fixture(user=fixture.b.user, fixture=fixture)
    assert "has begun meanwhile" in client.post(call_off, follow=True).text
    assert (Match.objects.get().status, Result.objects.count()) == ("playing", 0)


def test_a_voided_match_can_be_flown_again(organiser, visit):
    club = Club(organiser, "league", rules=WOEHAMMER)
    (fixture,) = club.pair(1)
    first = flown(fixture)
    playing.resign(person=Person(fixture.a.user), match=first)
    void = club.void(Result.objects.get())
    page = visit(fixture.a.user).get(fixture.get_absolute_url()).text
    assert "Play it in the browser" in page
    assert "has been simulated once" not in page
    second = flown(fixture)
    playing.resign(person=Person(fixture.b.user), match=second)
    assert (second != first, void.how) == (True, "Played in the browser")
    assert Result.objects.get(status="confirmed").winner == fixture.a


def test_an_undone_claim_takes_the_wrong_users_match_with_it(organiser, visit, fellow, stranger):
    club = Club(organiser, "league", players=1, rules=WOEHAMMER)
    (guest,) = club.guests("Ada", fleet=Fleet.objects.stock().filter(game="woehammer").first())
    (fixture,) = club.pair(1)
    guests.claim(user=stranger, entry=guest, secret=guest.claim)
    match = flown(Fixture.objects.get())
    undo = reverse("campaigns:renew_link", args=[guest.pk])
    assert visit(organiser).post(undo).status_code == 409
    visit(organiser).post(undo, {"despite": fixture.pk})
    guest.refresh_from_db()
    guests.claim(user=fellow, entry=guest, secret=guest.claim)

    playing.resign(person=Person(stranger), match=match)
    assert (Fixture.objects.get().state, Result.objects.count()) == ("open", 0)
    offer = visit(fellow).post(reverse("matches:fixture", args=[fixture.pk]), follow=True)
    assert "as soon as both players have accepted" in offer.text


def test_time_when_the_site_was_down_does_not_count_as_absence(club, fixture):
    match = flown(fixture)
    club.let_deadlines_pass()
    Match.objects.update(updated=(long_ago := timezone.now() - timedelta(hours=30)))
    take_over.call(match.pk, long_ago.isoformat())
    assert not Player.objects.exclude(commander="")
    assert idle(match, hours=2).is_finished
