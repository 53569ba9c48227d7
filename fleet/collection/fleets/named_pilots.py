"""Fielding the aces of a fleet's list."""

from django.db import transaction

from battles.engine.core.army_lists.lists import Ace
from battles.engine.core.errors import BadInput, quoted
from fleet.accounts.models import User
from fleet.collection.army_lists.models import Edition
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.fleets.ships import design_for, fill_seats, insert_ship, seat_pilot
from fleet.collection.pilots.models import Pilot, Status
from fleet.collection.pilots.services import create_pilot


def _ace_named(fleet: Fleet, name: str) -> tuple[Edition, Ace]:
    if not fleet.edition or not (ace := fleet.edition.army.ace(name)):
        raise BadInput(f"This fleet’s list has no ace called {quoted(name)}.")
    return fleet.edition, ace


def _enlist(user: User, fleet: Fleet, ace: Ace) -> Pilot:
    """The ace on the user's roster, who keeps one record in every fleet that fields them."""
    namesakes = Pilot.objects.owned_by(user).filter(game=fleet.game, name=ace.name)
    for pilot in namesakes.filter(status=Status.ACTIVE):
        if pilot.snapshot() == ace.pilot:
            return pilot
    return create_pilot(user=user, game=fleet.game, content=ace.pilot)


@transaction.atomic
def seat_ace(*, user: User, fleet: Fleet, ship_id: str, role: str, name: str) -> None:
    fleet = fleet.locked_for(user)
    pilot = _enlist(user, fleet, _ace_named(fleet, name)[1])
    seat_pilot(user=user, fleet=fleet, ship_id=ship_id, role=role, pilot=pilot)


@transaction.atomic
def add_ace(*, user: User, fleet: Fleet, name: str, skill: str = "") -> Ship:
    """An ace of the fleet's list, in the first ship that they may fly. `skill` is for the rest."""
    fleet = fleet.revise(user)
    edition, ace = _ace_named(fleet, name)
    if fleet.seats.filter(pilot__name=ace.name).exists():
        raise BadInput(f"{ace.name} is in this fleet already, and can be fielded only once.")
    ship = insert_ship(fleet, design_for(user, fleet, edition.first_ship_of(ace)))
    Seat.objects.create(fleet=fleet, ship=ship, role="pilot", pilot=_enlist(user, fleet, ace))
    fill_seats(user, ship, fleet.rules.seats_of(ship.standard)[1:], skill)
    return ship
