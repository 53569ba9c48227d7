"""Orders of events that once left a season wrong, or stuck."""

from fleet.accounts.services import delete_account
from tests.fleet.campaigns.club import Club
from tests.fleet.campaigns.formats.sector.front import Front


def test_an_organiser_can_confirm_their_own_game_once_their_opponent_has_no_account(organiser, api):
    club = Club(organiser, players=1)
    theirs, own = club.entries[0], club.join(organiser)
    route = f"/api/v1/results/{club.report(own, theirs, own).pk}/confirm/"
    assert api(organiser).post(route).status_code == 403
    delete_account(user=theirs.user)
    assert api(organiser).post(route).json()["status"] == "confirmed"


def test_a_void_attack_cannot_be_restored_once_another_has_taken_its_place(organiser, api):
    front = Front(organiser, players=1)
    first = front.take(ann := front.entries[0])
    front.void(first)
    api(organiser).post(f"/api/v1/fixtures/{first.fixture_id}/call-off/")
    front.take(ann, front.war.targets(ann.pk)[-1])
    ruling = {"winner": ann.pk, "reason": "It did count."}
    reply = api(organiser).post(f"/api/v1/results/{first.pk}/correct/", ruling)
    assert (reply.status_code, "taken the place" in reply.text) == (400, True)
    assert front.campaign.results.filter(status="confirmed").count() == 1
