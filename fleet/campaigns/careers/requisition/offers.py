"""What one entry is offered today."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from msgspec.structs import replace

from battles.engine.core.fleet import Design, Ship
from battles.engine.core.fleetfile import write_design
from fleet.campaigns.careers.requisition.catalogue import Catalogue, Item
from fleet.campaigns.careers.requisition.limits import Limits
from fleet.campaigns.models import Entry
from fleet.campaigns.season.log import Bought
from fleet.campaigns.season.squadron import Squadron
from fleet.collection.designs import models as designs
from fleet.collection.fleets.versions import unknown_to

OWN_DESIGNS = 20
"""How many of a player's latest designs are on offer."""
LOST = "This ship is lost, and will not fly until you also replace it. "


@dataclass(frozen=True)
class Offer:
    id: str
    """It names the goods and their price, and holds until the entry's next purchase."""
    bought: Bought
    text: str
    obstacle: str


class Shop:
    def __init__(self, entry: Entry, squadron: Squadron) -> None:
        self.entry, self.squadron, self.limits = entry, squadron, Limits(entry, squadron)
        self.serial = f"{entry.pk}/{entry.purchases.exclude(offer='').count()}"

    def offers(self, ship: str = "") -> list[Offer]:
        """For the squadron as a whole, or for the ship with this key."""
        return [offer for shelf in self.shelves(ship).values() for offer in shelf]

    def shelves(self, ship: str = "") -> dict[str, list[Offer]]:
        """The same offers, in groups."""
        return {name: list(self._judged(ship, items)) for name, items in self._items(ship).items()}

    def find(self, offer: str) -> Offer | None:
        ship = offer.rpartition("-")[0]
        items = (item for shelf in self._items(ship).values() for item in shelf)
        wanted = (item for item in items if self._id(ship, item[0]) == offer)
        return next(self._judged(ship, wanted), None)

    @cached_property
    def catalogue(self) -> Catalogue:
        army = self.limits.home_list.army if self.limits.home_list else None
        listed = [listing.design for listing in army.ships] if army else []
        flown = [ship.design for ship in self.squadron.pinned.fleet.ships]
        others = () if self.limits.required else (*self._own(), *self.squadron.rules.stock.designs)
        unique = {_likeness(design): design for design in (*listed, *flown, *others)}
        known = [design for design in unique.values() if not self._is_too_new(design)]
        return Catalogue(self.squadron, known, army, self.serial)

    def _own(self) -> list[Design]:
        if not self.entry.user:
            return []
        own = designs.Design.objects.owned_by(self.entry.user).filter(game=self.entry.campaign.game)
        return [design.snapshot() for design in own.order_by("-created")[:OWN_DESIGNS]]

    def _is_too_new(self, design: Design) -> bool:
        fleet = replace(self.squadron.pinned.fleet, ships=(Ship(design=design),))
        return bool(unknown_to(self.squadron.rules, fleet))

    def _items(self, ship: str) -> dict[str, Iterator[Item]]:
        catalogue = self.catalogue
        if not ship:
            return {"repairs": catalogue.repairs(), "ships": catalogue.ships_for_sale()}
        if ship not in catalogue.ships:
            return {}
        return {
            "traits": catalogue.traits(ship),
            "weapons": catalogue.weapons(ship),
            "hires": catalogue.hires(ship),
            "exchanges": catalogue.exchanges(ship),
        }

    def _judged(self, ship: str, items: Iterable[Item]) -> Iterator[Offer]:
        lost = LOST if ship in self.squadron.record.wrecks else ""
        for bought, text in items:
            if self.limits.allows(bought):
                yield Offer(
                    self._id(ship, bought), bought, lost + text, self.limits.obstacle(bought)
                )

    def _id(self, ship: str, bought: Bought) -> str:
        digest = sha256(f"{self.serial}/{bought!r}".encode()).hexdigest()[:16]
        return f"{ship}-{digest}" if ship else digest


def _likeness(design: Design) -> str:
    """The same for a design and any copy of it."""
    return json.dumps(write_design(design), sort_keys=True)
