"""Every write to the ships of a fleet. Each revises the fleet, so that edits take turns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from fleet.collection.army_lists.listed import own_designs
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import adopt_designs
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.fleets.services import require_game
from fleet.collection.pilots.models import Pilot, Status
from fleet.collection.pilots.services import create_pilot, free_callsigns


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


def _listing_id(fleet: Fleet, ships: Iterable[Ship], design: Design) -> str:
    """Which ship of the fleet's edition this design of its owner's is, if it is one."""
    if not fleet.edition:
        return ""
    sisters = (ship.listing_id for ship in ships if ship.design_id == design.pk)
    return next(filter(None, sisters), "") or fleet.edition.id_of(design.snapshot())


def designs_for(user: User, fleet: Fleet, pks: Sequence[str]) -> dict[str, Design]:
    """The design that each id names: a ship of the fleet's edition, or any that the user sees."""
    listed = [pk for pk in pks if fleet.edition and pk in fleet.edition.listings]
    designs = Design.objects.visible_to(user).find_all(pk for pk in pks if pk not in listed)
    if fleet.edition and listed:
        for sister in Ship.objects.filter(fleet=fleet, listing_id__in=listed).select_related(
            "design"
        ):
            designs.setdefault(sister.listing_id, sister.design)
        lacking = [pk for pk in listed if pk not in designs]
        designs |= own_designs(user=user, edition=fleet.edition, design_ids=lacking)
    return designs


def design_for(user: User, fleet: Fleet, pk: str) -> Design:
    return designs_for(user, fleet, [pk])[pk]


def _insert_ships(
    fleet: Fleet, designs: Sequence[Design], place: int = MAX_SHIPS, **columns: Any
) -> list[Ship]:
    ships = list(Ship.objects.filter(fleet=fleet))
    if len(ships) + len(designs) > MAX_SHIPS:
        raise BadInput(f"A fleet holds at most {MAX_SHIPS} ships.")
    place = min(place, len(ships))
    new = Ship.objects.bulk_create(
        Ship(
            fleet=fleet,
            design=design,
            position=position,
            **{"listing_id": _listing_id(fleet, ships, design), **columns},
        )
        for position, design in enumerate(designs, place)
    )
    _arrange([*ships[:place], *new, *ships[place:]])
    return new


def insert_ship(fleet: Fleet, design: Design, place: int = MAX_SHIPS, **columns: Any) -> Ship:
    return _insert_ships(fleet, [design], place, **columns)[0]


def _callsigns(user: User, fleet: Fleet) -> Iterator[str]:
    """Draw names for recruits, but never that of an ace in the fleet's list."""
    aces = fleet.edition.army.aces if fleet.edition else ()
    return free_callsigns(user, fleet.rules, [ace.name for ace in aces], fleet.flag.pilot_names)


def _recruit(user: User, ship: Ship, callsign: str, skill: str) -> Pilot:
    """Make an unsaved pilot of this rank for the ship."""
    rules = ship.fleet.rules
    content = recruit_for(rules, ship.listing, callsign, find_option(skill, rules.ranks, "skill"))
    return Pilot(owner=user, game=rules.key, **Pilot.columns(content))


def fill_seats(user: User, fleet: Fleet, empty: Iterable[tuple[Ship, str, str]]) -> None:
    """Recruit into empty seats, each given as a ship, a role and a rank. No rank means no one."""
    callsigns = _callsigns(user, fleet)
    seats = [
        Seat(fleet=fleet, ship=ship, role=role, pilot=_recruit(user, ship, next(callsigns), skill))
        for ship, role, skill in empty
        if skill
    ]
    Pilot.objects.bulk_create(seat.pilot for seat in seats)
    Seat.objects.bulk_create(seats)


@transaction.atomic
def add_ships(*, user: User, fleet: Fleet, hires: Sequence[tuple[Design, str]]) -> list[Ship]:
    """Add a ship of each design. Where it comes with a rank, recruit a crew of that rank."""
    fleet, designs = fleet.revise(user), [design for design, _ in hires]
    for design in designs:
        require_game(fleet.game, design)
    ships = _insert_ships(fleet, adopt_designs(user=user, designs=designs))
    empty = (
        (ship, role, skill)
        for ship, (_, skill) in zip(ships, hires, strict=True)
        for role in fleet.rules.seats_of(ship.standard)
    )
    fill_seats(user, fleet, empty)
    return ships


def add_ship(*, user: User, fleet: Fleet, design: Design, skill: str = "") -> Ship:
    return add_ships(user=user, fleet=fleet, hires=[(design, skill)])[0]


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
    callsigns = _callsigns(user, fleet)
    for role, pilot in original.crew.items():
        content = replace(pilot.snapshot(), name=next(callsigns))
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
    roster = Pilot.objects.owned_by(user).select_for_update().find_all(p.pk for p in pilots)
    designs = [design for design, _ in crewed]
    for thing in (*roster.values(), *designs):
        require_game(fleet.game, thing)
    crews = (
        {find_option(role, fleet.rules.seats, "seat"): pilot for role, pilot in crew.items()}
        for _, crew in crewed
    )
    ships = list(zip(adopt_designs(user=user, designs=designs), crews, strict=True))
    old = list(fleet.ships.crewed())
    kept = _counterparts(old.copy(), ships)
    fleet.seats.all().delete()
    fleet.ships.exclude(pk__in=[ship.pk for ship in kept.values()]).delete()
    rows = [
        kept.get(place)
        or Ship(
            fleet=fleet, design=design, position=place, listing_id=_listing_id(fleet, old, design)
        )
        for place, (design, _) in enumerate(ships)
    ]
    Ship.objects.bulk_create(ship for place, ship in enumerate(rows) if place not in kept)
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
    pilot = _recruit(user, find_ship(fleet, ship_id), next(_callsigns(user, fleet)), skill)
    pilot.save()
    seat_pilot(user=user, fleet=fleet, ship_id=ship_id, role=role, pilot=pilot)
