"""What a campaign's terms keep out of the shop."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.registry import find_game
from fleet.campaigns.careers.requisition import spending
from fleet.campaigns.entries.army_lists.keeping import approved_editions, list_problems
from fleet.campaigns.organising import running
from fleet.campaigns.organising.repricing import reprice
from fleet.collection.designs.services import keep_design
from tests.fleet.campaigns.club import EAGLES, Club
from tests.fleet.campaigns.requisition.buying import buy, earn, offers

STOCK = EAGLES.stock.fleets[0]


def test_the_points_limit_holds_until_the_organiser_gives_room_to_grow(organiser):
    club = Club(organiser, growth=0)
    a, _ = club.entries[0], earn(club)
    settle = {"user": organiser, "campaign": club.campaign}
    running.update_campaign(**settle, points_limit=club.squadron(a).full_strength)
    with pytest.raises(BadInput, match="and the limit is"):
        spending.buy(user=a.user, entry=a, offer=offers(a, "Buy")[0].id)
    campaign = running.update_campaign(**settle, growth=50)
    buy(a, "Buy")
    assert campaign.points_limit < club.squadron(a).full_strength <= campaign.ceiling


def test_a_squadron_over_the_limit_can_still_make_a_purchase_that_adds_nothing(organiser):
    club = Club(organiser)
    a, _ = club.entries[0], earn(club)
    running.update_campaign(user=organiser, campaign=club.campaign, points_limit=1)
    before = club.squadron(a).full_strength
    buy(a, "Hire", club.squadron(a).ready[0].key)
    assert club.squadron(a).full_strength <= before


@pytest.mark.parametrize("policy", ["open", "approved", "stock"])
def test_homebrew_is_sold_only_where_it_is_allowed(organiser, visit, policy):
    club = Club(organiser, homebrew=policy)
    a, b = club.entries
    hauler = replace(STOCK.ships[0].design, name="Hauler", weapons=())
    keep_design(user=a.user, game="eagles", content=hauler)
    assert bool(offers(a, "Buy a new Hauler")) == (policy == "open")
    assert offers(a, "Buy")
    page = reverse("campaigns:requisition", args=[a.pk])
    assert ("Hauler" in visit(a.user).get(page).text) == (policy == "open")
    assert "Hauler" not in visit(b.user).get(page).text


def test_a_season_on_older_rules_is_offered_only_what_those_rules_allow(organiser, rules):
    old = find_game(rules.key, "2")
    club = Club(organiser, players=1, rules=old, rules_version="2")
    (a,) = club.entries
    pinned = club.squadron(a).pinned
    sold = [offer.bought for offer in offers(a) + offers(a, ship=pinned.berths[0].ship)]
    assert {"ship", "improvement", "hire"} == {bought.kind for bought in sold}
    for bought in sold:
        assert reprice(old, pinned.with_ship(bought.berth, bought.ship)).forbidden == ()
        assert bought.berth.points == old.bill(bought.ship, pinned.fleet.faction).points


def test_under_a_required_list_every_offer_keeps_to_it(organiser):
    club = Club(organiser)
    a, campaign = club.entries[0], club.campaign
    pinned = club.squadron(a).pinned
    ship = pinned.berths[0].ship
    free = len(offers(a) + offers(a, ship=ship))
    edition = approved_editions(campaign, pinned.fleet).get()
    campaign.lists.create(edition=edition, required=True)
    assert list_problems(campaign, pinned.fleet) == []
    listed = [offer.bought for offer in offers(a) + offers(a, ship=ship)]
    assert {"ship", "improvement", "hire"} == {bought.kind for bought in listed}
    assert len(listed) < free
    for bought in listed:
        assert list_problems(campaign, pinned.with_ship(bought.berth, bought.ship).fleet) == []
