"""What an entry did with its requisition."""

from typing import Any

import msgspec
from django.db import models
from msgspec.structs import replace

from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import write_fleet
from battles.engine.registry import read_fleet
from fleet.campaigns.models.campaign import Campaign
from fleet.campaigns.models.entry import Entry, Part
from fleet.campaigns.season.log import Bought, Replacing

MAX_OFFER_ID = 40


class Purchase(Part):
    """An event of the log. Turning automatic replacement on or off is one too, with no offer."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="purchases")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="purchases")
    place = models.PositiveIntegerField()
    offer = models.CharField("id of the offer taken", max_length=MAX_OFFER_ID, blank=True)
    details = models.JSONField()
    ship = models.JSONField("fleet file of the one ship that it makes", null=True, blank=True)
    taken_back = models.BooleanField(default=False)

    class Meta:
        ordering = ["place"]
        constraints = [
            models.UniqueConstraint(
                fields=["entry", "offer"], condition=~models.Q(offer=""), name="one_sale_an_offer"
            )
        ]

    def __str__(self) -> str:
        return str(self.details.get("label", "Automatic replacement"))

    @staticmethod
    def columns_for(bought: Bought, game: str) -> dict[str, Any]:
        ship = bought.ship and write_fleet(Fleet(game=game, name="Bought", ships=(bought.ship,)))
        return {"details": msgspec.to_builtins(replace(bought, ship=None)), "ship": ship}

    @property
    def event(self) -> Bought | Replacing:
        if not self.offer:
            return msgspec.convert(self.details, Replacing)
        bought = msgspec.convert({**self.details, "ship": None}, Bought)
        return replace(bought, ship=read_fleet(self.ship).ships[0]) if self.ship else bought
