"""What a fleet's page shows, in a fixed number of queries."""

from dataclasses import dataclass
from typing import Any

from battles.art import silhouette_of
from battles.engine.core import fleet as engine
from battles.engine.core.pricing import Bill
from battles.engine.core.sheet import Sheet
from fleet.designs.models import Design
from fleet.lists.crews import SeatView, crew_choices, seats_of
from fleet.lists.models import Fleet, Ship


@dataclass(frozen=True)
class Row:
    ship: Ship
    sheet: Sheet
    bill: Bill
    weapons: list[str]
    traits: list[str]
    seats: list[SeatView]


def fleet_context(fleet: Fleet, editable: bool) -> dict[str, Any]:
    rules, content, appraisal = fleet.rules, fleet.snapshot(), fleet.appraisal
    rows = []
    for ship, flown, bill in zip(fleet.ships.all(), content.ships, appraisal.bills, strict=True):
        sheet = rules.sheet(flown, content.faction)
        rows.append(
            Row(
                ship=ship,
                sheet=sheet,
                weapons=[mount.name for mount in sheet.mounts],
                bill=bill,
                traits=[rules.traits[key].name for key in flown.design.traits],
                seats=seats_of(ship),
            )
        )
    spare = (fleet.points_limit or 0) - appraisal.points
    return {
        "fleet": fleet,
        "rules": rules,
        "rows": rows,
        "appraisal": appraisal,
        "spare": max(0, spare),
        "over": fleet.points_limit is not None and spare < 0,
        "editable": editable,
        "silhouettes": sorted({silhouette_of(row.ship.design, fleet.rules) for row in rows}),
        "crew_choices": crew_choices(fleet) if editable else None,
    }


def designs_on_offer(fleet: Fleet) -> list[tuple[Design, int]]:
    """The owner's designs, then any stock that they hold no copy of, priced for this faction."""
    designs = Design.objects.filter(game=fleet.game)
    own = list(designs.filter(owner=fleet.owner_id))
    held = [design.snapshot() for design in own]
    stock = [d for d in designs.stock().order_by("-created") if d.snapshot() not in held]
    faction = fleet.faction.snapshot() if fleet.faction else engine.NO_FACTION
    return [(design, fleet.rules.bill(design.ship, faction).points) for design in own + stock]
