"""A fleet and the edition that it is built from. It moves to another only when its owner says."""

from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.changes import changes
from battles.engine.core.army_lists.file import write_refit
from battles.engine.core.army_lists.limits import breaches
from battles.engine.core.army_lists.refits import Refit, in_declared_order
from battles.engine.core.errors import BadInput
from battles.engine.core.legality import Appraisal, appraise
from battles.engine.core.own_traits.holding import held
from fleet.accounts.models import User
from fleet.collection.army_lists.editions import hold_edition
from fleet.collection.army_lists.listed import own_design
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.services import keep_design
from fleet.collection.factions.models import Faction
from fleet.collection.factions.services import keep_faction
from fleet.collection.fleets.models import Fleet, Ship
from fleet.collection.pilots.models import Pilot
from fleet.collection.pilots.services import create_pilot, update_pilot

Rewritten = dict[engine.TraitRef, engine.TraitRef]


def newer_edition(fleet: Fleet) -> Edition | None:
    """Find the latest edition of its list, if that is newer and its owner may still see it."""
    if not (pinned := fleet.edition) or not pinned.faction_id or not fleet.owner:
        return None
    shared = Faction.objects.visible_to(fleet.owner, fleet.edition_key).filter(pk=pinned.faction_id)
    return Edition.objects.filter(faction__in=shared, number__gt=pinned.number).first()


@dataclass(frozen=True)
class ShipMove:
    """One ship as it would be under another edition. If not listed there, it stays as it is."""

    ship: Ship
    listing_id: str
    refit: Refit
    after: engine.Ship


@dataclass(frozen=True)
class Move:
    fleet: Fleet
    edition: Edition
    ships: list[ShipMove]

    @cached_property
    def appraisal(self) -> Appraisal:
        army, rules = self.edition.army, self.edition.rules
        ships = tuple(move.after for move in self.ships)
        moved = replace(self.fleet.snapshot(), faction=army.faction, ships=ships)
        found = appraise(rules, moved)
        size = found.points if moved.points_limit is None else moved.points_limit
        return replace(found, problems=(*found.problems, *breaches(army, rules, moved, size)))

    @property
    def prices(self) -> list[tuple[str, int, int]]:
        """List each ship's name, and its points before and after."""
        bills = zip(self.ships, self.fleet.appraisal.bills, self.appraisal.bills, strict=True)
        return [(move.after.design.name, old.points, new.points) for move, old, new in bills]

    @property
    def changes(self) -> list[str]:
        """Describe what has changed in the list as a whole."""
        if not (old := self.fleet.edition):
            return []
        renamed = old.renamed(self.edition.design_ids, self.edition.army)
        return list(changes(self.fleet.rules, old.army, self.edition.army, renamed))


def plan_move(fleet: Fleet, edition: Edition) -> Move:
    """Work out what moving would do. Nothing is written, and nothing is ever taken off a ship."""
    rewritten = _rewritten_traits(fleet.edition, edition) if fleet.edition else {}
    ships = [_plan(fleet, ship, edition, rewritten) for ship in fleet.ships.all()]
    return Move(fleet, edition, ships)


def _rewritten_traits(old: Edition, new: Edition) -> Rewritten:
    """Map each own trait that has changed to the later one of the same name and kind."""
    later = held(new.army)
    namesakes = {(own.name, own.kind): own for own in later}
    gone = (own for own in held(old.army) if own not in later)
    return {own: namesakes.get((own.name, own.kind), own) for own in gone}


def _successor(ship: Ship, edition: Edition) -> str:
    if not ship.listing:
        return edition.id_of(ship.standard)
    if ship.listing_id in edition.listings:
        return ship.listing_id
    return next((pk for pk, new in edition.listings.items() if new.name == ship.listing.name), "")


def _plan(fleet: Fleet, ship: Ship, edition: Edition, rewritten: Rewritten) -> ShipMove:
    def current(refs: tuple[engine.TraitRef, ...]) -> tuple[engine.TraitRef, ...]:
        return in_declared_order(edition.rules, (rewritten.get(ref, ref) for ref in refs))

    listing_id, refit, army = _successor(ship, edition), ship.changes, edition.army
    standard = edition.listings[listing_id].design if listing_id else ship.standard
    if listing_id:
        armoury = {weapon.name: weapon for weapon in army.armoury}
        weapons = tuple(armoury.get(weapon.name, weapon) for weapon in refit.add_weapons)
        refit = replace(refit, add_weapons=weapons, add_traits=current(refit.add_traits))
    crew = {role: pilot.snapshot() for role, pilot in ship.crew.items()}
    for role, pilot in crew.items():
        was_ace = fleet.edition and fleet.edition.army.ace(pilot.name)
        if was_ace and (ace := army.ace(pilot.name)):
            crew[role] = ace.pilot
        elif any(talent in rewritten for talent in pilot.traits):
            crew[role] = replace(pilot, traits=current(pilot.traits))
    after = engine.Ship(design=refit.applied_to(edition.rules, standard), crew=crew)
    return ShipMove(ship, listing_id, refit, after)


@transaction.atomic
def move_fleet(*, user: User, fleet: Fleet, edition: Edition, key: str = "") -> None:
    """Pin an edition that the user may see. `key` is that of the link by which they see it."""
    fleet = Fleet.objects.whole().find(fleet.locked_for(user).pk)
    if edition.game != fleet.game:
        raise BadInput(f"{edition} is for another game, and games never mix.", field="edition")
    if edition == fleet.edition:
        return
    edition = hold_edition(edition)
    for move in plan_move(fleet, edition).ships:
        _move_ship(user, move, edition)
    fleet.revise(user, edition=edition, edition_key=edition.link_key(user, key), faction=None)


def _move_ship(user: User, move: ShipMove, edition: Edition) -> None:
    ship = move.ship
    if move.listing_id:
        ship.design = own_design(user=user, edition=edition, design_id=move.listing_id)
        ship.listing_id, ship.refit = move.listing_id, write_refit(move.refit)
        ship.save()
    else:
        _unlist(user, ship)
    for role, pilot in ship.crew.items():
        if pilot.snapshot() != move.after.crew[role]:
            _retrain(user, ship, pilot, move.after.crew[role])


def _retrain(user: User, ship: Ship, pilot: Pilot, content: engine.Pilot) -> None:
    """A pilot who also flies in a fleet that has not moved stays there as they were."""
    if pilot.seats.exclude(fleet=ship.fleet_id).exists():
        successor = create_pilot(user=user, game=pilot.game, content=content, status=pilot.status)
        ship.seats.filter(pilot=pilot).update(pilot=successor)
    else:
        update_pilot(user=user, pilot=pilot, content=content, status=pilot.status)


def _unlist(user: User, ship: Ship) -> None:
    """From here on it flies its owner's design, so that must say what the edition said."""
    if ship.design.snapshot() != ship.standard:
        ship.design = keep_design(user=user, game=ship.design.game, content=ship.standard)
    ship.listing_id = ""
    ship.save()


@transaction.atomic
def leave_list(*, user: User, fleet: Fleet, faction: Faction | None = None) -> None:
    """Make it a free fleet, with the same ships. With no `faction`, it keeps its list's."""
    fleet = Fleet.objects.whole().find(fleet.locked_for(user).pk)
    if not (edition := fleet.edition):
        return
    for ship in fleet.ships.all():
        _unlist(user, ship)
    faction = faction or keep_faction(
        user=user, game=fleet.game, content=edition.army.faction, credit=edition.credit
    )
    fleet.revise(user, edition=None, edition_key="", faction=faction)
