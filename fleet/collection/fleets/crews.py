"""Who sits where in a fleet, and who else its builder offers for each seat."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from battles.alphabet import plain
from battles.engine.core.declarations import Rank
from battles.engine.core.fields import Option
from fleet.collection.fleets.models import Fleet, Ship
from fleet.collection.pilots.forms import rank_choices
from fleet.collection.pilots.models import Pilot, Status

LISTED_PILOTS = 40
"""A seat's list holds this many of those who have no seat. The rest are found by searching."""


@dataclass(frozen=True)
class SeatView:
    seat: Option
    pilot: Pilot | None

    @cached_property
    def rank(self) -> Rank | None:
        """The pilot's rank in the skill that counts in this seat."""
        pilot = self.pilot
        return pilot.rules.rank_in_seat(pilot.snapshot(), self.seat.key) if pilot else None


@dataclass(frozen=True)
class CrewChoices:
    """What the lists of all seats share, so that a page holds it once."""

    by_role: dict[str, dict[str, list[SeatView]]]
    """For each kind of seat, its candidates under their headings."""
    has_more: bool
    ranks: list[tuple[str, str]]
    aces: list[str]
    """The aces of the fleet's army list who do not fly in it yet."""


def seats_of(ship: Ship) -> list[SeatView]:
    """List the seats that the ship's design has, and any other in which someone still sits."""
    rules, crew = ship.design.rules, ship.crew
    shown = {*rules.seats_of(ship.standard), *crew}
    return [SeatView(seat, crew.get(seat.key)) for seat in rules.seats if seat.key in shown]


def free_pilots(fleet: Fleet) -> QuerySet[Pilot]:
    """Find the pilots who could fly in the fleet, and have no seat in it."""
    roster = Pilot.objects.filter(owner=fleet.owner_id, game=fleet.game, status=Status.ACTIVE)
    seated = [pilot.pk for ship in fleet.crewed_ships for pilot in ship.pilots.values()]
    return roster.exclude(pk__in=seated)


def crew_choices(fleet: Fleet) -> CrewChoices:
    seats = [seat for ship in fleet.crewed_ships for seat in seats_of(ship)]
    newest = list(free_pilots(fleet).order_by("-created")[: LISTED_PILOTS + 1])
    groups = {
        "From the roster": sorted(newest[:LISTED_PILOTS], key=plain),
        "Swap with": [s.pilot for s in seats if s.pilot and s.pilot.status == Status.ACTIVE],
    }
    by_role = {
        seat.key: {
            heading: [SeatView(seat, pilot) for pilot in pilots]
            for heading, pilots in groups.items()
            if pilots
        }
        for seat in dict.fromkeys(view.seat for view in seats)
    }
    flying = {seat.pilot.name for seat in seats if seat.pilot}
    listed = fleet.edition.army.aces if fleet.edition else ()
    aces = [ace.name for ace in listed if ace.name not in flying]
    return CrewChoices(by_role, len(newest) > LISTED_PILOTS, rank_choices(fleet.rules), aces)
