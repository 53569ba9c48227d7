"""What a fleet's page shows, in a fixed number of queries."""

from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string

from battles.engine.core import fleet as engine
from battles.engine.core.fields import Option
from battles.engine.core.pricing import Bill
from battles.engine.core.sheet import Sheet
from fleet.designs.models import Design
from fleet.lists.models import Fleet, Ship
from fleet.roster.forms import rank_choices
from fleet.roster.models import Pilot, Status


@dataclass(frozen=True)
class Row:
    ship: Ship
    sheet: Sheet
    bill: Bill
    traits: list[str]
    seats: list[tuple[Option, Pilot | None]]


def fleet_context(fleet: Fleet, editable: bool) -> dict[str, Any]:
    rules, content, appraisal = fleet.rules, fleet.snapshot(), fleet.appraisal
    rows = []
    for ship, flown, bill in zip(fleet.ships.all(), content.ships, appraisal.bills, strict=True):
        crew = ship.crew
        shown = {*rules.seats_of(flown.design), *crew}
        rows.append(
            Row(
                ship=ship,
                sheet=rules.sheet(flown, content.faction),
                bill=bill,
                traits=[rules.traits[key].name for key in flown.design.traits],
                seats=[(seat, crew.get(seat.key)) for seat in rules.seats if seat.key in shown],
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
        "crew_options": _crew_options(fleet) if editable else "",
    }


def _crew_options(fleet: Fleet) -> str:
    """Every seat offers the same people, so their list is rendered once."""
    seated = {pilot.pk for ship in fleet.ships.all() for pilot in ship.crew.values()}
    roster = Pilot.objects.filter(owner=fleet.owner_id, game=fleet.game, status=Status.ACTIVE)
    context = {
        "ranks": rank_choices(fleet.rules),
        "groups": [
            ("From the roster", [pilot for pilot in roster if pilot.pk not in seated]),
            ("Swap with", [pilot for pilot in roster if pilot.pk in seated]),
        ],
    }
    return render_to_string("lists/crew_options.html", context)


def designs_on_offer(fleet: Fleet) -> list[tuple[Design, int]]:
    """The owner's designs, then any stock that they hold no copy of, priced for this faction."""
    designs = Design.objects.filter(game=fleet.game)
    own = list(designs.filter(owner=fleet.owner_id))
    held = [design.snapshot() for design in own]
    stock = [d for d in designs.stock().order_by("-created") if d.snapshot() not in held]
    faction = fleet.faction.snapshot() if fleet.faction else engine.NO_FACTION
    return [(design, fleet.rules.bill(design.ship, faction).points) for design in own + stock]
