"""Every write to the ships of a fleet. Each revises the fleet, so that edits take turns."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.http import Http404
from msgspec.structs import replace

from battles.engine.core.army_lists.lists import recruit_for
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import find_option
from battles.engine.core.fleet import MAX_SHIPS
from battles.engine.core.fleetfile import Json
from battles.ownership import is_id
from fleet.accounts.models import User
from fleet.collection.army_lists.listed import own_design
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import adopt_design
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.fleets.services import require_game
from fleet.collection.pilots.models import Pilot, Status
from fleet.collection.pilots.services import create_pilot, free_callsign


class Removal(NamedTuple):
    """All that it takes to put a removed ship back. `crew` holds pilots' ids, by seat."""

    ship_id: str
    design_id: str
    place: int
    crew: dict[str, str]
    listing_id: str
    refit: Json


def find_ship(fleet: Fleet, ship_id: str) -> Ship:
    if is_id(ship_id) and (ship := fleet.ships.filter(pk=ship_id).first()):
        return ship
    raise Http404("That ship is no longer in this fleet.")


def _arrange(ships: list[Ship]) -> None:
    moved = [(place, ship) for place, ship in enumerate(ships) if ship.position != place]
    for place, ship in moved:
        ship.position = place
    Ship.objects.bulk_update([ship for _, ship in moved], ["position"])


def _place(fleet: Fleet, ship: Ship) -> int:
    return fleet.ships.filter(position__lt=ship.position).count()


def _listing_id(fleet: Fleet, design: Design) -> str:
    """Which ship of the fleet's edition this design of its owner's is, if it is one."""
    if not fleet.edition:
        return ""
    sister = Ship.objects.filter(fleet=fleet, design=design).exclude(listing_id="").first()
    return sister.listing_id if sister else fleet.edition.id_of(design.snapshot())


def design_for(user: User, fleet: Fleet, pk: str) -> Design:
    """The design that an id names: a ship of the fleet's edition, or any that the user can see."""
    if not fleet.edition or pk not in fleet.edition.listings:
        return Design.objects.visible_to(user).find(pk)
    if sister := Ship.objects.filter(fleet=fleet, listing_id=pk).first():
        return sister.design
    return own_design(user=user, edition=fleet.edition, design_id=pk)


def insert_ship(fleet: Fleet, design: Design, place: int = MAX_SHIPS, **columns: Any) -> Ship:
    ships = list(Ship.objects.filter(fleet=fleet))
    if len(ships) >= MAX_SHIPS:
        raise BadInput(f"A fleet holds at most {MAX_SHIPS} ships.")
    place = min(place, len(ships))
    columns.setdefault("listing_id", _listing_id(fleet, design))
    ship = Ship.objects.create(fleet=fleet, design=design, position=place, **columns)
    _arrange([*ships[:place], ship, *ships[place:]])
    return ship


def _callsign(user: User, fleet: Fleet) -> str:
    """Never that of an ace in the fleet's list."""
    aces = fleet.edition.army.aces if fleet.edition else ()
    return free_callsign(user, fleet.rules, reserved=[ace.name for ace in aces])


def _recruit(user: User, ship: Ship, skill: str) -> Pilot:
    rules = ship.fleet.rules
    content = recruit_for(rules, ship.listing, _callsign(user, ship.fleet), skill)
    return create_pilot(user=user, game=rules.key, content=content)


def fill_seats(user: User, ship: Ship, roles: Sequence[str], skill: str) -> None:
    for role in roles if skill else ():
        pilot = _recruit(user, ship, find_option(skill, ship.fleet.rules.ranks, "skill"))
        Seat.objects.create(fleet=ship.fleet, ship=ship, role=role, pilot=pilot)


@transaction.atomic
def add_ship(*, user: User, fleet: Fleet, design: Design, skill: str = "") -> Ship:
    """Add a ship to the fleet. Given a `skill`, this also recruits a crew of that rank."""
    fleet = fleet.revise(user)
    require_game(fleet.game, design)
    ship = insert_ship(fleet, adopt_design(user=user, design=design))
    fill_seats(user, ship, fleet.rules.seats_of(ship.standard), skill)
    return ship


@transaction.atomic
def copy_ship(*, user: User, fleet: Fleet, ship_id: str) -> Ship:
    """Add a ship of the same design, with a new crew of the same abilities and so price."""
    fleet = fleet.revise(user)
    original = find_ship(fleet, ship_id)
    ship = insert_ship(
        fleet,
        original.design,
        _place(fleet, original) + 1,
        listing_id=original.listing_id,
        refit=original.refit,
    )
    for role, pilot in original.crew.items():
        content = replace(pilot.snapshot(), name=_callsign(user, fleet))
        double = create_pilot(user=user, game=fleet.game, content=content)
        Seat.objects.create(fleet=fleet, ship=ship, role=role, pilot=double)
    return ship


@transaction.atomic
def move_ship(*, user: User, fleet: Fleet, ship_id: str, places: int) -> None:
    fleet = fleet.revise(user)
    ship, ships = find_ship(fleet, ship_id), list(fleet.ships.all())
    place = ships.index(ship)
    ships.insert(max(0, place + places), ships.pop(place))
    _arrange(ships)


@transaction.atomic
def remove_ship(*, user: User, fleet: Fleet, ship_id: str) -> Removal:
    """Take a ship out of the fleet. Its crew stay on the roster."""
    fleet = fleet.revise(user)
    ship = find_ship(fleet, ship_id)
    crew = {role: pilot.pk for role, pilot in ship.crew.items()}
    removal = Removal(
        ship.pk, ship.design_id, _place(fleet, ship), crew, ship.listing_id, ship.refit
    )
    ship.delete()
    return removal


@transaction.atomic
def restore_ship(*, user: User, fleet: Fleet, removal: Removal) -> None:
    """Undo a removal, once. Crew who have since left or taken another seat stay where they are."""
    fleet = fleet.revise(user)
    if Ship.objects.filter(pk=removal.ship_id).exists():
        return
    if not (design := Design.objects.owned_by(user).filter(pk=removal.design_id).first()):
        raise BadInput("That ship cannot come back, because its design has been deleted.")
    ship = insert_ship(
        fleet,
        design,
        removal.place,
        pk=removal.ship_id,
        listing_id=removal.listing_id,
        refit=removal.refit,
    )
    free = Pilot.objects.owned_by(user).exclude(seats__fleet=fleet)
    for role, pilot_id in removal.crew.items():
        if pilot := free.filter(pk=pilot_id).first():
            Seat.objects.create(fleet=fleet, ship=ship, role=role, pilot=pilot)


@transaction.atomic
def seat_pilot(*, user: User, fleet: Fleet, ship_id: str, role: str, pilot: Pilot | None) -> None:
    """Fill a seat, or empty it with None. A pilot from another seat swaps with its holder."""
    fleet = fleet.revise(user)
    ship, role = find_ship(fleet, ship_id), find_option(role, fleet.rules.seats, "seat")
    displaced = ship.crew.get(role)
    ship.seats.filter(role=role).delete()
    if pilot is None:
        return
    pilot = pilot.locked_for(user)
    require_game(fleet.game, pilot)
    if pilot.status != Status.ACTIVE and pilot != displaced:
        raise BadInput(f"{pilot} is {pilot.status} and cannot fly.")
    if old := fleet.seats.filter(pilot=pilot).first():
        old.delete()
        if displaced:
            Seat.objects.create(fleet=fleet, ship_id=old.ship_id, role=old.role, pilot=displaced)
    Seat.objects.create(fleet=fleet, ship=ship, role=role, pilot=pilot)


@transaction.atomic
def replace_ships(
    *, user: User, fleet: Fleet, crewed: Sequence[tuple[Design, Mapping[str, Pilot]]]
) -> list[Ship]:
    """Set the whole list at once: each ship is a design, and its crew by seat.

    A ship that stays keeps its refit, and its id, by which table mode knows it.
    """
    fleet = fleet.revise(user)
    if len(crewed) > MAX_SHIPS:
        raise BadInput(f"a fleet holds at most {MAX_SHIPS}.", field="ships")
    pilots = [pilot for _, crew in crewed for pilot in crew.values()]
    for pilot in pilots:
        if pilots.count(pilot) > 1:
            raise BadInput(f"{pilot} is seated twice, and can only fly one ship.", field="ships")
    for thing in (*(pilot.locked_for(user) for pilot in pilots), *(design for design, _ in crewed)):
        require_game(fleet.game, thing)
    ships = [
        (
            adopt_design(user=user, design=design),
            {find_option(role, fleet.rules.seats, "seat"): pilot for role, pilot in crew.items()},
        )
        for design, crew in crewed
    ]
    kept = _counterparts(list(fleet.ships.all()), ships)
    listed = {design: _listing_id(fleet, design) for design in {design for design, _ in ships}}
    fleet.seats.all().delete()
    fleet.ships.exclude(pk__in=[ship.pk for ship in kept.values()]).delete()
    rows = [
        kept.get(place)
        or Ship.objects.create(
            fleet=fleet, design=design, position=place, listing_id=listed[design]
        )
        for place, (design, _) in enumerate(ships)
    ]
    _arrange(rows)
    Seat.objects.bulk_create(
        Seat(fleet=fleet, ship=ship, role=role, pilot=pilot)
        for ship, (_, crew) in zip(rows, ships, strict=True)
        for role, pilot in crew.items()
    )
    return rows


def _counterparts(
    old: list[Ship], wanted: Sequence[tuple[Design, dict[str, Pilot]]]
) -> dict[int, Ship]:
    """The ship that each place keeps: of the same design, and if possible with the same crew."""
    kept: dict[int, Ship] = {}
    for any_crew in (False, True):
        for place, (design, crew) in enumerate(wanted):
            alike = (s for s in old if s.design_id == design.pk and (any_crew or s.crew == crew))
            if place not in kept and (ship := next(alike, None)):
                kept[place] = ship
                old.remove(ship)
    return kept


@transaction.atomic
def recruit_into(*, user: User, fleet: Fleet, ship_id: str, role: str, skill: str) -> None:
    fleet = fleet.locked_for(user)
    skill = find_option(skill, fleet.rules.ranks, "skill")
    pilot = _recruit(user, find_ship(fleet, ship_id), skill)
    seat_pilot(user=user, fleet=fleet, ship_id=ship_id, role=role, pilot=pilot)
