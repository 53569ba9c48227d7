"""The shop offers what a squadron's own list has."""

from fleet.campaigns.entries import joining
from tests.fleet.campaigns.club import Club
from tests.fleet.campaigns.requisition.buying import buy, earn, offers
from tests.fleet.collection.army_lists.lists import built, published, stock_edition


def entered(organiser, user, edition):
    club = Club(organiser, players=1)
    fleet = built(user, edition, edition.army.aces[0].ships[0])
    entry, _ = joining.enter(
        user=user, campaign=club.campaign, fleet=fleet, invite=club.campaign.invite
    )
    club.entries.insert(0, entry)
    earn(club, wins=4)
    return entry, club.first_ship(entry)[0][1]


def test_a_fleet_from_its_owners_list_is_offered_that_lists_named_pilots(organiser, owner):
    entry, ship = entered(organiser, owner, edition := published(owner))
    assert offers(entry, f"Hire {edition.army.aces[0].name}", ship)


def test_a_stock_fleet_keeps_its_list_after_buying_from_outside_it(organiser, owner):
    entry, ship = entered(organiser, owner, edition := stock_edition())
    listed = {edition.rules.traits[ref].name for each in edition.army.ships for ref in each.traits}
    labels = (offer.bought.label for offer in offers(entry, "Fit", ship) if not offer.obstacle)
    buy(entry, next(label for label in labels if not any(name in label for name in listed)), ship)
    entry.fleet.delete()
    assert offers(entry, f"Hire {edition.army.aces[0].name}", ship)


def test_an_offer_for_a_lost_ship_says_that_it_is_lost(organiser):
    club = Club(organiser)
    a, b = club.entries
    club.play(a, b, b, ships={(a.pk, f.key): ("destroyed", 0) for f in club.squadron(a).ready})
    squadron = club.squadron(a)
    for ship, is_lost in ((squadron.record.wrecks[-1], True), (squadron.ready[0].key, False)):
        assert {"is lost" in offer.text for offer in offers(a, "Exchange", ship)} == {is_lost}
