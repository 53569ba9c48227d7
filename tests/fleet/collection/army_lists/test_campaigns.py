import re
from html import unescape

import pytest
from django.urls import reverse

from battles.engine.core.errors import BadInput
from battles.engine.registry import ARMIES
from fleet.campaigns.entries import joining
from fleet.campaigns.entries.army_lists.approving import add_list
from fleet.campaigns.entries.army_lists.keeping import breaches_of, list_problems
from fleet.campaigns.models import Campaign, Entry
from fleet.collection.army_lists.editions import publish
from fleet.collection.things import delete_thing
from fleet.hosting.housekeeping import prune
from tests.fleet.campaigns.club import Club
from tests.fleet.collection.army_lists.lists import built, published, stock_edition, toughen


def enter(campaign, fleet):
    return joining.enter(user=fleet.owner, campaign=campaign, fleet=fleet, invite=campaign.invite)[
        0
    ]


def test_a_required_list_lets_in_only_fleets_that_keep_to_it(organiser, owner, fellow):
    campaign, edition = Club(organiser, players=0, points_limit=300).campaign, published(owner)
    add_list(user=organiser, campaign=campaign, edition=edition, required=True)
    with pytest.raises(BadInput, match=r"this campaign’s factions: Paper Lancers \(edition 1\)"):
        enter(campaign, built(fellow, stock_edition(ARMIES[1]), "Jackal"))
    greedy = built(fellow, edition, "Merlin", *["Swift"] * 3, points_limit=900)
    assert greedy.appraisal.legal
    assert "which is 2 at 300" in list_problems(campaign, greedy.snapshot())[0]
    assert breaches_of(campaign, edition, greedy.snapshot(), points=450) == []
    toughen(edition)
    with pytest.raises(BadInput, match=r"edition 1: Ship 1 \(Merlin\): Its figures are not"):
        enter(campaign, built(fellow, publish(user=owner, faction=edition.faction), "Merlin"))
    assert enter(campaign, built(fellow, edition, "Merlin")).is_active


def test_a_list_is_approved_once_for_every_fleet_that_keeps_to_it(
    organiser, owner, fellow, stranger, visit
):
    campaign, edition = Club(organiser, players=0, homebrew="approved").campaign, published(owner)
    waiting = [enter(campaign, built(user, edition, "Merlin", "Wren")) for user in (owner, fellow)]
    assert not any(entry.is_active for entry in waiting)
    pin, client = waiting[0].pins.get(), visit(organiser)
    assert (
        "Approve the whole faction" in client.get(reverse("campaigns:review", args=[pin.pk])).text
    )
    client.post(reverse("campaigns:approve_list", args=[pin.pk]), {"edition": edition.pk})
    enter(campaign, built(stranger, edition, "Merlin", "Wren", "Wren"))
    assert [entry.is_active for entry in Entry.objects.all()] == [True] * 3


def test_a_stock_list_counts_as_stock(organiser, owner):
    campaign = Club(organiser, players=0, homebrew="stock").campaign
    assert enter(campaign, built(owner, stock_edition(), "Merlin", "Wren")).is_active


def test_those_invited_can_build_from_a_required_list_that_its_author_deleted(
    organiser, owner, fellow, visit
):
    campaign = Club(organiser, players=0).campaign
    edition, page = (
        published(owner, visibility="unlisted"),
        reverse("campaigns:army_lists", args=[campaign.pk]),
    )
    assert (
        "leads to no published"
        in visit(organiser).post(page, {"link": edition.faction.get_absolute_url()}).text
    )
    visit(organiser).post(
        page, {"link": f"https://club.example{edition.faction.share_url}", "required": "on"}
    )
    delete_thing(user=owner, thing=edition.faction)
    prune()
    browser = visit(fellow)
    invitation = browser.get(Campaign.objects.get().invite_url).text
    links = re.findall(rf'href="([^"]*/lists/{edition.pk}/[^"]*)"', invitation)
    start, book = (browser.get(unescape(link), follow=True) for link in links)
    assert "Paper Lancers, edition 1" in start.text
    assert "Print the book" in book.text


def test_the_api_requires_and_withdraws_a_list(organiser, api):
    url, edition = (
        f"/api/v1/campaigns/{Club(organiser, players=0).campaign.pk}/lists/",
        stock_edition(),
    )
    bot = api(organiser)
    added = bot.post(url, {"edition": edition.pk, "required": True})
    assert (added.status_code, bot.get(url).data) == (201, [added.data])
    assert (
        "games never mix" in bot.post(url, {"edition": stock_edition(ARMIES[-1]).pk}).data["detail"]
    )
    assert (bot.delete(f"{url}{edition.pk}/").status_code, bot.get(url).data) == (204, [])
