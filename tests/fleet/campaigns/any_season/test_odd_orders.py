"""Orders of events that once left a season wrong, or stuck."""

from fleet.accounts.services import delete_account
from tests.fleet.campaigns.club import Club


def test_an_organiser_can_confirm_their_own_game_once_their_opponent_has_no_account(organiser, api):
    club = Club(organiser, players=1)
    theirs, own = club.entries[0], club.join(organiser)
    route = f"/api/v1/results/{club.report(own, theirs, own).pk}/confirm/"
    assert api(organiser).post(route).status_code == 403
    delete_account(user=theirs.user)
    assert api(organiser).post(route).json()["status"] == "confirmed"
