"""Forfeits, and putting right whatever an organiser or a player's leaving has done."""

from threading import Event
from time import sleep

import pytest
from django.db import transaction
from django.urls import reverse

from battles.engine.core.errors import BadInput
from battles.models import Battle
from fleet.campaigns.display.waiting import Desk
from fleet.campaigns.entries import joining
from fleet.campaigns.fixtures import arranging, fighting
from fleet.campaigns.models import Fixture
from fleet.campaigns.organising import retractions, running
from fleet.campaigns.permissions import hold
from fleet.campaigns.results import disputes
from fleet.campaigns.results.forfeits import forfeit, reopen
from fleet.campaigns.rounds.undoing import undo_round
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.sharing.services import share
from tests.fleet.campaigns.club import EAGLES, Club, homebrew
from tests.fleet.campaigns.test_fixtures import at_once


def hall(organiser, names="ABCD", form="swiss"):
    club = Club(organiser, form, players=0)
    club.guests(*names)
    return club


def points(club, fixture):
    return [club.line(entry).points for entry in fixture.sides.values()]


def status(fixture):
    return Fixture.objects.get(pk=fixture.pk).state


def test_a_forfeit_moves_no_rating_or_career(organiser, api):
    club = Club(organiser, "swiss")
    (game,) = club.pair(1)
    careers, url = club.careers(), reverse("api:fixture-forfeit", args=[game.pk])
    for absent, scored in (
        ([game.a_id], [0, 3]),
        ([game.a_id], [0, 3]),
        ([game.b_id, game.a_id], [0, 0]),
    ):
        assert api(organiser).post(url, {"absent": absent}).status_code == 200
        assert points(club, game) == scored
    assert f"{game} both forfeited.".replace("against", "and") in club.trail()
    assert {row["rating"] for row in club.table()} == {1500}
    assert club.careers() == careers
    for absent in ([], [game.pk]):
        assert api(organiser).post(url, {"absent": absent}).status_code == 400
    reopened = api(organiser).post(reverse("api:fixture-reopen", args=[game.pk]))
    assert reopened.json()["status"] == "open"
    club.play(game.a, game.b, game.a)
    assert "was played" in api(organiser).post(url, {"absent": [game.a_id]}).text


def test_only_the_latest_round_is_undone_and_only_with_no_result(organiser, api):
    club = hall(organiser, "ABCDE")
    club.pair(1)
    before, drawn = club.table(), club.pair(2)

    def undo(number):
        return api(organiser).delete(reverse("api:campaign-round", args=[club.campaign.pk, number]))

    result = club.play(drawn[0].a, drawn[0].b, None)
    assert [undo(number).status_code for number in (1, 2, 3)] == [400, 400, 404]
    club.void(result)
    trail = club.trail()
    assert undo(2).status_code == 204
    assert club.table() == before
    assert club.trail() == [*trail, "organiser undid round 2."]
    assert [str(fixture) for fixture in club.pair(2)] == [str(fixture) for fixture in drawn]


def test_an_undone_round_takes_its_void_battles_with_it(organiser):
    club = Club(organiser, "swiss")
    club.void(club.fight(club.pair(1)[0]))
    undo_round(user=organiser, campaign=club.campaign, number=1)
    assert not Battle.objects.exists()


def test_calling_off_voiding_a_bye_and_ending_the_season_are_reversed(organiser):
    club = Club(organiser, "swiss", players=5)
    off, committed, bye = club.pair(1)
    fighting.commit(user=committed.a.user, fixture=committed)
    before = club.table()
    arranging.call_off(user=organiser, fixture=off)
    club.void(bye.results.get())
    for finished in (True, False):
        running.set_finished(user=organiser, campaign=club.campaign, finished=finished)
    assert [status(each) for each in (off, committed, bye)] == ["cancelled", "open", "cancelled"]
    assert list(Fixture.objects.get(pk=committed.pk).commitments) == ["a"]
    for fixture in (off, bye):
        reopen(user=organiser, fixture=fixture)
    assert (status(off), club.table()) == ("open", before)


def test_when_both_players_drop_out_neither_scores(organiser):
    club = Club(organiser, "swiss")
    (game,) = club.pair(1)
    for entry in game.sides.values():
        joining.drop(user=entry.user, entry=entry)
    assert points(club, game) == [0, 0]


def test_coming_back_never_wins_a_game_that_leaving_gave_up(organiser):
    club = Club(organiser, "swiss")
    (game,) = club.pair(1)
    joining.drop(user=game.a.user, entry=game.a)
    joining.rejoin(user=game.a.user, entry=game.a)
    joining.drop(user=game.b.user, entry=game.b)
    assert points(club, game) == [0, 3]


def test_a_walkover_stands_once_the_next_round_is_drawn(organiser):
    club = hall(organiser)
    game = club.pair(1)[0]
    joining.drop(user=organiser, entry=game.a)
    club.pair(2)
    joining.drop(user=organiser, entry=game.b)
    assert points(club, game) == [0, 3]


def test_bringing_a_player_back_reopens_their_game(organiser):
    club = hall(organiser)
    game, before = club.pair(1)[0], club.table()
    joining.drop(user=organiser, entry=game.a)
    with pytest.raises(BadInput, match="Bring them back first"):
        reopen(user=organiser, fixture=game)
    joining.rejoin(user=organiser, entry=game.a)
    assert (status(game), club.table()) == ("open", before)


def test_voiding_the_report_of_someone_who_has_left_gives_a_walkover(organiser):
    club = Club(organiser, "swiss")
    (game,) = club.pair(1)
    result = club.report(game.a, game.b, game.a)
    disputes.dispute(user=game.b.user, result=result, reason="We never played")
    joining.drop(user=game.a.user, entry=game.a)
    club.void(result)
    assert points(club, game) == [0, 3]


def test_the_bye_avoids_a_walkovers_winner_a_no_show_and_a_newcomer(organiser):
    club = hall(organiser)
    missed, played = club.pair(1)
    forfeit(user=organiser, fixture=missed, absent=[missed.b_id])
    club.play(played.a, played.b, played.a)
    club.guests("Newcomer")
    second = club.pair(2)
    assert second[-1].a == played.b
    for game in second[:-1]:
        club.play(game.a, game.b, game.b if game.a == missed.a else game.a)
    assert club.pair(3)[-1].a not in (missed.a, played.b)


def test_the_engine_can_be_sent_an_earlier_round(organiser, visit):
    club = Club(organiser, "swiss")
    club.pair(1), club.pair(2)
    page = visit(organiser).get(reverse("campaigns:organise", args=[club.campaign.pk]))
    assert 'name="number" value="1"' in " ".join(page.text.split())


def test_a_removed_player_reads_nothing_of_a_private_campaign(club, visit, api):
    a, b = club.entries
    club.report(b, a, b)
    joining.drop(user=club.organiser, entry=a)
    for name in ("campaigns:detail", "campaigns:trail", "campaigns:feed", "campaigns:projector"):
        assert visit(a.user).get(reverse(name, args=[club.campaign.pk])).status_code == 404
    assert api(a.user).get(reverse("api:campaign-list")).json()["results"] == []
    assert Desk(a.user).agenda == []


def test_any_of_many_fleets_can_be_found_to_join_or_refit(club, visit, owner, fleet):
    for holder in (owner, club.entries[0].user):
        Fleet.objects.bulk_create(
            Fleet(owner=holder, game="eagles", name="Spare") for _ in range(41)
        )
    oldest = club.entries[0].fleet
    pages = [
        (visit(owner), club.campaign.invite_url + "&", fleet),
        (visit(oldest.owner), reverse("campaigns:refit", args=[club.entries[0].pk]) + "?", oldest),
    ]
    for client, url, wanted in pages:
        assert "Find a fleet" in client.get(url).text
        for query in ("page=2", f"q={wanted.name}"):
            assert f'value="{wanted.pk}"' in client.get(url + query).text


@pytest.mark.parametrize(
    ("form", "waiting", "listed", "counted"),
    [
        ("swiss", "You have a bye in round 1", "has a bye in", "1 bye"),
        ("league", "You sit out round 1", "sits out", "sat out 1"),
    ],
)
def test_a_round_without_a_game_is_shown(organiser, visit, form, waiting, listed, counted):
    club = Club(organiser, form, players=3)
    client = visit(club.pair(1)[-1].a.user)
    overview = client.get(club.campaign.get_absolute_url()).text
    assert waiting in overview
    assert counted in overview
    assert listed in client.get(reverse("campaigns:fixtures", args=[club.campaign.pk])).text


def test_an_approval_is_withdrawn_until_the_fleet_has_flown(organiser):
    club = Club(organiser, players=1, homebrew="approved")
    before, entry = club.table(), club.join(content=homebrew(EAGLES.stock.fleets[0]))
    pin = entry.pins.get()
    joining.approve(user=organiser, pin=pin)
    retractions.withdraw_approval(user=organiser, pin=pin)
    assert club.table() == before
    joining.approve(user=organiser, pin=pin)
    club.play(*club.entries, None)
    with pytest.raises(BadInput, match="has played"):
        retractions.withdraw_approval(user=organiser, pin=pin)


def test_homebrew_that_is_turned_down_waits_for_its_player(organiser):
    club = Club(organiser, players=0, homebrew="approved")
    entry = club.join(content=homebrew(EAGLES.stock.fleets[0]))
    joining.reject(user=organiser, pin=entry.pins.get(), reason="Too cheap")
    assert ["turned down" in item.text for item in Desk(entry.user).agenda] == [True]


def test_turning_homebrew_down_is_taken_back(organiser, visit):
    club, client = Club(organiser, players=0, homebrew="approved"), visit(organiser)
    entry = club.join(content=homebrew(EAGLES.stock.fleets[0]))
    pin, before = entry.pins.get(), (Desk(organiser).agenda, Desk(entry.user).agenda)
    joining.reject(user=organiser, pin=pin, reason="Too cheap")
    assert Desk(organiser).agenda == []
    undo = reverse("campaigns:withdraw_approval", args=[pin.pk])
    assert undo in client.get(entry.get_absolute_url()).text
    client.post(undo)
    assert (Desk(organiser).agenda, Desk(entry.user).agenda) == before
    assert club.trail()[-1] == f"{organiser} put the homebrew of {entry} back under review."
    joining.reject(user=organiser, pin=pin, reason="Too cheap")
    joining.approve(user=organiser, pin=pin)
    entry.refresh_from_db()
    assert (entry.status, entry.refusal) == ("active", "")


def test_sharing_is_in_the_audit_trail_and_never_deadlocks_with_entering(transactional_db, club):
    owner, campaign = club.organiser, club.campaign
    fleet = import_fleet(user=owner, content=EAGLES.stock.fleets[0])
    held = Event()

    @transaction.atomic
    def enter():
        hold(campaign.pk)
        held.set()
        sleep(0.2)
        joining.enter(user=owner, campaign=campaign, fleet=fleet)

    def publish():
        held.wait(20)
        share(user=owner, thing=campaign, visibility="public")

    at_once(enter, publish)
    assert campaign.entry_of(owner)
    assert club.trail()[-1] == f"{owner} changed who can see the campaign."


def test_refits_and_announcements_are_taken_back(club):
    acting = {"user": club.organiser, "campaign": club.campaign}
    running.grant_refits(**acting)
    retractions.withdraw_refits(**acting)
    assert not club.campaign.entries.filter(refit_granted=True).exists()
    for _ in range(2):
        running.announce(**acting, text="Lunch")
        retractions.retract(user=club.organiser, announcement=club.campaign.notes.first())
    assert list(club.campaign.notes.filter(detail="Lunch").values_list("is_news")) == [(False,)] * 2
