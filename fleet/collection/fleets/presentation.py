"""What a fleet's page shows, in a fixed number of queries."""

import hashlib
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.urls import reverse

from battles.art import silhouette_of
from battles.engine.core import fleet as engine
from battles.engine.core.pricing import Bill
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sheet import Sheet
from fleet.accounts.visitors import KEEP_FOR_VISITORS
from fleet.collection.designs.models import Design
from fleet.collection.fleets.crews import SeatView, crew_choices, seats_of
from fleet.collection.fleets.models import Fleet, Ship
from fleet.collection.fleets.offers import (
    aces_on_offer,
    design_offers,
    how_many_left,
    ships_on_offer,
)
from fleet.collection.fleets.pinning import newer_edition
from fleet.collection.pilots.forms import rank_choices


@dataclass(frozen=True)
class Row:
    id: str
    ship: Ship
    design: engine.Design
    silhouette: str
    sheet: Sheet
    bill: Bill
    traits: list[tuple[str, str]]
    """The name and the text of each trait of the ship and its crew."""
    seats: list[SeatView]


def row_ids(fleet: Fleet, content: engine.Fleet) -> list[str]:
    """Name each ship's row after all that decides what it shows, so a changed row is a new one."""
    ids = []
    for ship, flown in zip(fleet.crewed_ships, content.ships, strict=True):
        pilots = [pilot.pk for pilot in ship.crew.values()]
        design = (ship.design_id, ship.design.picture.name, ship.listing_id)
        shown = (ship.pk, design, pilots, flown, content.faction)
        ids.append("row-" + hashlib.sha256(msgspec.json.encode(shown)).hexdigest()[:12])
    return ids


def _traits(rules: RuleSet, ship: engine.Ship) -> list[tuple[str, str]]:
    talents = (key for member in ship.crew.values() for key in member.traits)
    traits = (rules.traits[key] for key in dict.fromkeys((*ship.design.traits, *talents)))
    return [(trait.name, trait.text) for trait in traits]


def _is_full(fleet: Fleet) -> bool:
    return len(fleet.totals.bills) >= engine.MAX_SHIPS


def fleet_context(fleet: Fleet, editable: bool) -> dict[str, Any]:
    rules, content, appraisal = fleet.rules, fleet.snapshot(), fleet.totals
    rows = []
    ships, ids = fleet.crewed_ships, row_ids(fleet, content)
    for row_id, ship, flown, bill in zip(ids, ships, content.ships, appraisal.bills, strict=True):
        sheet = rules.sheet(flown, content.faction)
        rows.append(
            Row(
                id=row_id,
                ship=ship,
                design=flown.design,
                silhouette=silhouette_of(flown.design, rules),
                sheet=sheet,
                bill=bill,
                traits=_traits(rules, flown),
                seats=seats_of(ship),
            )
        )
    spare = (fleet.points_limit or 0) - appraisal.points
    return {
        "fleet": fleet,
        "rules": rules,
        "rows": rows,
        "appraisal": appraisal,
        "is_full": _is_full(fleet),
        "spare": max(0, spare),
        "over": fleet.points_limit is not None and spare < 0,
        "editable": editable,
        "flag": content.faction,
        "left": how_many_left(fleet, content) if editable else {},
        "crew_choices": crew_choices(fleet) if editable else None,
    }


def offers_for(
    fleet: Fleet, left: dict[str, str], skill: str, found: QuerySet[Design] | None = None
) -> dict[str, Any]:
    """List the ships and aces on offer, at what they would cost with a new crew of this rank."""
    add_url = reverse("fleets:add_ship", args=[fleet.pk])
    frame = {"fleet": fleet, "colours": fleet.colours, "add_url": add_url, "left": left}
    frame |= {"ranks": rank_choices(fleet.rules)}
    if not (edition := fleet.edition):
        return frame | design_offers(fleet, skill, found)
    ships, aces = ships_on_offer(edition, left, skill), aces_on_offer(edition, left, skill)
    return frame | {"offers": list(ships), "aces": list(aces)}


def _can_afford_more(fleet: Fleet) -> bool:
    """Say whether it could afford another ship like its cheapest."""
    cheapest = min((bill.points for bill in fleet.totals.bills), default=0)
    return fleet.points_limit is None or fleet.totals.points + cheapest <= fleet.points_limit


def owner_context(fleet: Fleet, left: dict[str, str]) -> dict[str, Any]:
    """What only the whole page shows to the fleet's owner, and an edit's reply does not.

    A full fleet keeps its offers folded, and they are not priced until it unfolds them.
    """
    has_room = _can_afford_more(fleet) and not _is_full(fleet)
    return {
        **(offers_for(fleet, left, fleet.rules.default_rank) if has_room else {}),
        "has_room": has_room,
        "newer": newer_edition(fleet),
        "visitor": fleet.owner and fleet.owner.is_placeholder,
        "days_kept": KEEP_FOR_VISITORS.days,
    }
