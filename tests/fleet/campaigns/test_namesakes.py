"""No two players of a campaign go by names that read alike."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.engine.core.errors import BadInput
from fleet.collection.fleets.models import Fleet
from tests.fleet.campaigns.club import Club


def test_guests_who_differ_by_a_cyrillic_letter_are_not_both_entered(club):
    with pytest.raises(BadInput, match="already entered"):
        club.guests("Ada", "Ad\N{CYRILLIC SMALL LETTER A}")
    assert not club.campaign.entries.exclude(guest="")


def test_a_user_with_a_guests_name_is_pointed_to_the_claim_link(club, api, owner, fleet):
    (guest,) = club.guests("Owner")
    path = f"/api/v1/campaigns/{club.campaign.pk}/entries/"
    order = {"fleet": fleet.pk, "invite": club.campaign.invite}
    doubt = api(owner).post(path, order)
    assert (doubt.status_code, "claim link" in doubt.text) == (409, True)
    assert guest.claim not in doubt.text
    assert api(owner).post(path, order | {"namesake": True}).status_code == 201
    assert [str(entry) for entry in club.campaign.entries.all()][2:] == ["Owner (guest)", "owner"]


def test_the_invitation_asks_whether_they_are_that_guest(club, visit, owner, fleet):
    club.guests("owner")
    client, page = visit(owner), club.campaign.invite_url
    assert "That is someone else" in client.get(page).text
    assert "claim link" in client.post(page, {"fleet": fleet.pk}).text
    assert client.post(page, {"fleet": fleet.pk, "namesake": "on"}).status_code == 302


def test_entering_and_pairing_guests_takes_a_few_queries_for_each_batch(organiser):
    def queries(count):
        club, stock = Club(organiser, "swiss", 0), Fleet.objects.stock().filter(game="eagles")[0]
        with CaptureQueriesContext(connection) as made:
            club.guests(*(f"Guest {n}" for n in range(count)), fleet=stock)
            club.pair(1)
        assert club.campaign.pins.count() == count
        return len(made)

    assert queries(40) <= queries(4) + 3
