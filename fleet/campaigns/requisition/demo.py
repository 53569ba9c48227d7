"""How the made-up players of a demo season spend their requisition."""

from fleet.campaigns.models import Campaign, Entry
from fleet.campaigns.recompute import squadron_of
from fleet.campaigns.requisition.offers import Offer, Shop
from fleet.campaigns.requisition.spending import buy


def go_shopping(campaign: Campaign) -> None:
    """Each player makes one purchase, if they can afford any."""
    for place, entry in enumerate(campaign.entries.exclude(user=None)):
        assert entry.user
        if offer := _choice(entry, place):
            buy(user=entry.user, entry=entry, offer=offer.id)


def _choice(entry: Entry, place: int) -> Offer | None:
    """To fill an empty seat, or else the dearest ship or fitting."""
    squadron = squadron_of(entry)
    assert squadron
    shop = Shop(entry, squadron)
    shelves = shop.shelves()
    wanted = [offer for offer in shelves["repairs"] if not offer.obstacle and not offer.bought.ship]
    if squadron.fallen:
        dead = {key for key, career in squadron.record.careers.items() if career.fell_in}
        signings = (offer for offer in shelves["repairs"] if offer.bought.signed)
        wanted = [offer for offer in signings if dead & set(offer.bought.signed or ())]
    elif not wanted:
        wanted = shelves["ships"] if place % 2 else shop.shelves(squadron.ready[0].key)["improvements"]
    affordable = (offer for offer in wanted if not offer.obstacle)
    return max(affordable, key=lambda offer: offer.bought.cost, default=None)
