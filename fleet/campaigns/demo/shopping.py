"""How the made-up players of a demo season spend their requisition."""

from fleet.campaigns.careers.requisition.offers import Offer, Shop
from fleet.campaigns.careers.requisition.spending import buy
from fleet.campaigns.models import Campaign, Entry
from fleet.campaigns.recompute import squadron_of


def go_shopping(campaign: Campaign) -> None:
    """Each player makes one purchase, if they can afford any."""
    for entry in campaign.entries.exclude(user=None):
        assert entry.user
        if offer := _choice(entry):
            buy(user=entry.user, entry=entry, offer=offer.id)


def _choice(entry: Entry) -> Offer | None:
    """The dearest ship that they can afford. Failing that, treatment or a stand-in signed on."""
    squadron = squadron_of(entry)
    assert squadron
    offers = (offer for offer in Shop(entry, squadron).offers() if not offer.obstacle)
    return max(offers, key=lambda offer: offer.bought.cost, default=None)
