"""A short way to earn requisition and spend it."""

from fleet.campaigns.careers.requisition import spending
from fleet.campaigns.careers.requisition.offers import Shop
from fleet.campaigns.models import Entry
from fleet.campaigns.recompute import squadron_of


def earn(club, wins=2):
    """The first entry beats the second, and no one loses a ship."""
    a, b = club.entries[:2]
    return [club.play(a, b, a) for _ in range(wins)]


def offers(entry, starting="", ship=""):
    entry = Entry.objects.get(pk=entry.pk)
    found = Shop(entry, squadron_of(entry)).offers(ship)
    return [offer for offer in found if offer.bought.label.startswith(starting)]


def buy(entry, starting, ship=""):
    """The first such offer that can be had."""
    offer = next(offer for offer in offers(entry, starting, ship) if not offer.obstacle)
    spending.buy(user=entry.user, entry=entry, offer=offer.id)
    return offer.bought
