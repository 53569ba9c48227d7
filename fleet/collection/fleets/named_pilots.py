"""Fielding the aces of a fleet's list."""

from django.db import transaction
from django.db.models import Q, QuerySet

from battles.engine.core.army_lists.lists import Ace
from battles.engine.core.errors import BadInput, quoted
from fleet.accounts.models import User
from fleet.collection.army_lists.models import Edition
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.fleets.ships import design_for, fill_seats, insert_ship, seat_pilot
from fleet.collection.pilots.models import Background, Pilot, Status
from fleet.collection.pilots.services import create_pilot


def _ace_named(fleet: Fleet, name: str) -> tuple[Edition, Ace]:
    if not fleet.edition or not (ace := fleet.edition.army.ace(name)):
        raise BadInput(f"This fleet’s faction has no named pilot called {quoted(name)}.")
    return fleet.edition, ace


def _enlist(user: User, fleet: Fleet, ace: Ace) -> Pilot:
    """The ace on the user's roster, who keeps one record in every fleet that fields them."""
    roster = Pilot.objects.owned_by(user).filter(game=fleet.game, status=Status.ACTIVE)
    for pilot in roster.filter(Q(name=ace.name) | Q(ace=ace.identity)):
        if pilot.ace == ace.identity or pilot.snapshot() == ace.pilot:
            return pilot
    if veteran := _from_another_edition(roster, fleet, ace):
        return veteran.revise(user, ace=ace.identity)
    background = Background(story=ace.story)
    return create_pilot(user=user, game=fleet.game, content=ace.pilot, background=background)


def _from_another_edition(roster: QuerySet[Pilot], fleet: Fleet, ace: Ace) -> Pilot | None:
    """Find the ace in a fleet that pins another edition of the same list."""
    if not fleet.edition or not fleet.edition.faction_id:
        return None
    others = Edition.objects.filter(faction=fleet.edition.faction_id, fleets__owner=fleet.owner_id)
    for edition in Edition.objects.filter(pk__in=others.values("pk")):
        if written := edition.army.ace_known_as(ace.identity):
            for pilot in roster.filter(name=written.name, seats__fleet__edition=edition):
                if pilot.snapshot() == written.pilot:
                    return pilot
    return None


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
    if fleet.seats.filter(Q(pilot__name=ace.name) | Q(pilot__ace=ace.identity)).exists():
        raise BadInput(f"{ace.name} is in this fleet already, and can be fielded only once.")
    ship = insert_ship(fleet, design_for(user, fleet, edition.first_ship_of(ace)))
    Seat.objects.create(fleet=fleet, ship=ship, role="pilot", pilot=_enlist(user, fleet, ace))
    other_seats = fleet.rules.seats_of(ship.standard)[1:]
    fill_seats(user, fleet, [(ship, role, skill) for role in other_seats])
    return ship
