"""Publishes the lists of the stock factions. A release that changes one adds an edition."""

import hashlib

from battles.engine.core.army_lists.file import write_army
from battles.engine.registry import ARMIES
from fleet.collection.army_lists.editions import store_edition
from fleet.collection.army_lists.models import Edition


def stock_id(game: str, kind: str, name: str) -> str:
    """Make an id for a stock thing that is the same on every server."""
    return hashlib.sha256(f"{game}/{kind}/{name}".encode()).hexdigest()[:12]


def install_editions() -> None:
    """Publish any stock list that has changed.

    Call this in the transaction that installs the stock factions, once they are in place.
    """
    for army in ARMIES:
        faction_id, number, latest = stock_id(army.game, "faction", army.name), 1, None
        # Stock factions are written afresh at each upgrade, which orphans their editions.
        while edition := Edition.objects.filter(pk=_edition_id(faction_id, number)).first():
            Edition.objects.filter(pk=edition.pk).update(faction=faction_id)
            latest, number = edition, number + 1
        if latest is None or latest.content != write_army(army):
            store_edition(
                army,
                [stock_id(army.game, "design", listing.name) for listing in army.ships],
                id=_edition_id(faction_id, number),
                faction_id=faction_id,
                number=number,
                credit=f"{army.name} by Ready Room",
            )


def _edition_id(faction_id: str, number: int) -> str:
    return stock_id(faction_id, "edition", str(number))
