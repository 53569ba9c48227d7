"""A sector's season ends fairly, whoever leaves or joins, and whenever."""

import csv

import pytest
from django.urls import reverse

from battles.engine.core.errors import BadInput
from fleet.campaigns.entries import joining
from fleet.campaigns.formats.sector.ending import verdict_of
from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.models import Fixture
from fleet.campaigns.organising import running
from fleet.campaigns.story.honours import podium_of
from fleet.clubs.seasons.overview import seasons_of
from tests.fleet.campaigns.formats.sector.front import Front
from tests.tasks import run_tasks


def leave(entry):
    joining.drop(user=entry.user, entry=entry)


def finish(front):
    running.set_finished(user=front.organiser, campaign=front.campaign, finished=True)
    return verdict_of(sector_of(front.refreshed()))


def test_a_leaver_stops_scoring_and_cannot_win(organiser):
    front = Front(organiser)
    ann, bo = front.entries
    for _ in range(3):
        front.take(ann), front.next_round()
    leave(ann)
    front.next_round()
    assert (front.line(ann).points, front.line(bo).points) == (2 + 3 + 4, 5)
    assert finish(front) == f"{bo} wins, with 5 influence."
    assert [row["entry"] for row in front.table()] == [bo.pk, ann.pk]


def test_someone_who_comes_back_scores_nothing_for_the_rounds_that_they_missed(organiser):
    front = Front(organiser)
    ann, bo = front.entries
    leave(ann), front.next_round(), front.next_round()
    joining.rejoin(user=ann.user, entry=ann)
    assert (front.line(ann).points, front.line(bo).points) == (1, 3)


def test_a_champion_who_leaves_a_finished_season_stays_champion(organiser):
    front = Front(organiser)
    front.take(ann := front.entries[0])
    verdict = finish(front)
    leave(ann)
    assert verdict_of(sector_of(front.refreshed())) == verdict


def test_voiding_a_win_over_a_leaver_gives_the_system_back_and_the_season_can_end(organiser):
    front = Front(organiser, winning_share=None)
    ann, bo = front.entries
    prize = front.take(bo).fixture.system.number
    front.next_round(), front.march(ann, prize)
    last = {"user": organiser, "campaign": front.campaign, "season_rounds": front.war.round}
    running.update_campaign(**last)
    win = front.take(ann, prize)
    leave(bo)
    assert front.refreshed().finished
    front.void(win)
    assert (front.holder(prize), front.campaign.finished) == (bo.pk, False)
    front.take(ann)
    assert front.refreshed().finished


def test_rivals_move_when_the_last_person_to_attack_drops_out(organiser):
    front = Front(organiser, rivals=1, season_rounds=1)
    front.take(front.entries[0]), leave(front.entries[1])
    run_tasks()
    assert Fixture.objects.get(a__computer=True).state == "settled"
    assert front.refreshed().finished


def test_the_verdict_gives_the_tie_break(organiser):
    front = Front(organiser, winning_share=None)
    ann, bo = front.entries
    front.take(ann), front.next_round()
    front.take(bo), front.next_round()
    front.take(bo)
    assert finish(front) == (
        f"{bo} wins, level with {ann} on 6 influence but holding more systems: 3 to 2."
    )


def test_players_who_are_level_share_their_place_everywhere(organiser, visit, api):
    front = Front(organiser)
    for entry in front.entries:
        front.take(entry)
    client, pk = visit(organiser), front.campaign.pk
    page = client.get(reverse("campaigns:standings", args=[pk])).context["rows"]
    sheet = client.get(reverse("exchange:season", args=[pk, "standings"])).text.lstrip("\ufeff")
    told = api(organiser).get(f"/api/v1/campaigns/{pk}/standings/").json()["results"]
    assert [row.rank for row in page] == ["1", "1"]
    assert [row["Rank"] for row in csv.DictReader(sheet.splitlines())] == ["1", "1"]
    assert [row["rank"] for row in told] == [1, 1]
    own_pages = [client.get(entry.get_absolute_url()) for entry in front.entries]
    assert [each.context["standing"].rank for each in own_pages] == [1, 1]
    (on_club_page,) = seasons_of([front.refreshed()], member=None)
    assert [line.rank for line in on_club_page.lines] == [1, 1]


def test_someone_who_joins_in_the_last_round_is_promised_no_home_and_given_no_place(
    organiser, visit
):
    front = Front(organiser, season_rounds=1)
    late = front.join()
    assert "you get no home" in visit(late.user).get(front.campaign.get_absolute_url()).text
    finish(front)
    assert late not in [place.line.entry for place in podium_of(front.campaign)]


def test_a_season_cannot_be_made_shorter_than_it_has_been(organiser):
    front = Front(organiser)
    front.next_round()
    with pytest.raises(BadInput, match="in round 2 already"):
        running.update_campaign(user=organiser, campaign=front.campaign, season_rounds=1)


def test_undoing_is_offered_only_while_it_can_work(organiser, visit):
    front = Front(organiser)
    client, page = visit(organiser), front.campaign.get_absolute_url()
    assert "Undo this round" in client.get(page).text
    front.take(front.entries[0])
    assert "Undo this round" not in client.get(page).text
