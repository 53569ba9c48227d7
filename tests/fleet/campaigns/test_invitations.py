"""Someone who leaves an invitation to build a fleet is led back to it."""

import re
from html import unescape

import pytest
from django.urls import reverse

from fleet.campaigns.organising import running
from fleet.collection.fleets.services import import_fleet
from tests.fleet.campaigns.club import Club


def test_a_fleet_built_from_an_invitation_starts_at_its_limit(visit, organiser, owner):
    client, campaign = visit(owner), Club(organiser, players=0, points_limit=175).campaign
    link = re.search(r'href="(/fleets/new/[^"]+)"', client.get(campaign.invite_url).text)[1]
    assert client.get(unescape(link)).context["form"]["points_limit"].value() == "175"


def test_the_builder_leads_back_until_they_have_entered(visit, organiser, owner, fleet):
    client, campaign = visit(owner), Club(organiser, players=0).campaign
    assert campaign.invite not in client.get(fleet.get_absolute_url()).text
    client.get(campaign.invite_url)
    assert campaign.invite_url in client.get(fleet.get_absolute_url()).text
    client.post(campaign.invite_url, {"fleet": fleet.pk})
    assert campaign.invite not in client.get(fleet.get_absolute_url()).text


def test_a_replaced_invitation_is_not_given_away(visit, organiser, owner):
    client, club = visit(owner), Club(organiser, players=0)
    fleet = import_fleet(user=owner, content=club.rules.stock.fleets[0])
    client.get(club.campaign.invite_url)
    running.renew_invite(user=organiser, campaign=club.campaign)
    assert "invite=" not in client.get(fleet.get_absolute_url()).text


@pytest.mark.parametrize("policy", ["open", "invite", "closed"])
def test_signing_up_is_offered_only_where_it_works(visit, organiser, settings, policy):
    settings.SIGN_UP, sign_in = policy, reverse("account_login")
    for url in (Club(organiser, players=0).campaign.invite_url, sign_in):
        page = visit().get(url).text
        assert sign_in in page
        assert (reverse("account_signup") in page) == (policy == "open")
        assert ("Ask whoever hosts this site" in page) == (policy != "open")
