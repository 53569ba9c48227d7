"""A fleet and the edition that it is built from. It moves to another only when its owner says."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db import transaction
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.changes import (
    Rewritten,
    as_rewritten,
    changes,
    rewritten_traits,
)
from battles.engine.core.army_lists.file import write_refit
from battles.engine.core.army_lists.identities import by_old_name
from battles.engine.core.army_lists.limits import breaches
from battles.engine.core.army_lists.lists import Ace
from battles.engine.core.army_lists.refits import Refit, in_declared_order
from battles.engine.core.errors import BadInput
from battles.engine.core.legality import Appraisal, appraise
from fleet.accounts.models import User
from fleet.clubs.notices import inbox
from fleet.clubs.notices.models import Kind
from fleet.collection.army_lists.editions import hold_edition
from fleet.collection.army_lists.listed import own_design
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.services import keep_design
from fleet.collection.factions.models import Faction
from fleet.collection.factions.services import keep_faction
from fleet.collection.fleets.models import Fleet, Ship
from fleet.collection.pilots.models import Pilot
from fleet.collection.pilots.services import create_pilot, update_pilot


class Heirs(NamedTuple):
    """What one edition's things have become in another. Weapons and aces go by their old names."""

    weapons: Mapping[str, engine.Weapon]
    aces: Mapping[str, Ace]
    traits: Rewritten


def newer_edition(fleet: Fleet) -> Edition | None:
    """Find the latest edition of its list, if that is newer and its owner may still see it."""
    if not (pinned := fleet.edition) or not pinned.source_id or not fleet.owner:
        return None
    # A draft has the number of the edition that it may become.
    first = pinned.number if pinned.draft_of_id else pinned.number + 1
    later = Edition.objects.filter(faction=pinned.source_id, number__gte=first)
    # There is seldom one, and asking who may see it costs far more than looking.
    return later.visible_to(fleet.owner, fleet.edition_key).first() if later.exists() else None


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
    old, new = (fleet.edition or edition).army, edition.army
    heirs = Heirs(
        weapons=by_old_name(old.armoury, new.armoury),
        aces=by_old_name(old.aces, new.aces) if fleet.edition else {},
        traits=rewritten_traits(old, new),
    )
    return Move(fleet, edition, [_plan(fleet, ship, edition, heirs) for ship in fleet.ships.all()])


def _successor(ship: Ship, edition: Edition) -> str:
    if not ship.listing:
        return edition.id_of(ship.standard)
    if ship.listing_id in edition.listings:
        return ship.listing_id
    return next((pk for pk, new in edition.listings.items() if new.name == ship.listing.name), "")


def _plan(fleet: Fleet, ship: Ship, edition: Edition, heirs: Heirs) -> ShipMove:
    def current(refs: tuple[engine.TraitRef, ...]) -> tuple[engine.TraitRef, ...]:
        return in_declared_order(edition.rules, as_rewritten(refs, heirs.traits))

    listing_id, refit = _successor(ship, edition), ship.changes
    standard = edition.listings[listing_id].design if listing_id else ship.standard
    if listing_id:
        weapons = tuple(heirs.weapons.get(weapon.name, weapon) for weapon in refit.add_weapons)
        refit = replace(
            refit,
            add_weapons=weapons,
            add_traits=current(refit.add_traits),
            drop_traits=current(refit.drop_traits),
        )
        refit = refit.following(ship.standard, standard) if ship.listing else refit
    crew = {role: pilot.snapshot() for role, pilot in ship.crew.items()}
    for role, pilot in crew.items():
        was = fleet.edition.army.ace(pilot.name) if fleet.edition else None
        if was and was.name in heirs.aces:
            crew[role] = heirs.aces[was.name].pilot
        elif any(talent in heirs.traits for talent in pilot.traits):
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
    inbox.clear(user=user, kind=Kind.EDITION, subject=edition.faction_id or "")


@transaction.atomic
def move_forward(*, user: User, fleet: Fleet, edition: Edition) -> None:
    """Take up the offer of a later edition, unless the fleet has moved on since it was made."""
    pinned = fleet.locked_for(user).edition
    if not pinned or pinned.source_id != edition.faction_id:
        raise BadInput(f"{fleet} has left that faction since, so it was not moved.")
    if pinned.number > edition.number:
        raise BadInput(f"{fleet} has moved to edition {pinned.number} since, and stays there.")
    move_fleet(user=user, fleet=fleet, edition=edition)


def _move_ship(user: User, move: ShipMove, edition: Edition) -> None:
    ship = move.ship
    if move.listing_id:
        ship.design = own_design(user=user, edition=edition, design_id=move.listing_id)
        ship.listing_id, ship.refit = move.listing_id, write_refit(move.refit)
        ship.save()
    else:
        _unlist(user, ship)
    _recrew(user, ship, move.after.crew, edition)


def _recrew(
    user: User, ship: Ship, crew: Mapping[str, engine.Pilot], edition: Edition | None = None
) -> None:
    """Make the ship's pilots into this crew, and leave every other fleet flying what it did."""
    for seat in ship.seats.select_related("pilot"):
        pilot, content = seat.pilot, crew[seat.role]
        if pilot.snapshot() == content:
            continue
        elsewhere = Fleet.objects.filter(seats__pilot=pilot).exclude(pk=ship.fleet_id)
        ace = edition.army.ace(content.name) if edition else None
        if ace and elsewhere and all(_flies_as_written(fleet, pilot, ace) for fleet in elsewhere):
            pilot.revise(user, ace=ace.identity, **Pilot.columns(content))
        elif elsewhere:
            seat.pilot = _double(user, pilot, content, ship.fleet_id)
            seat.save(update_fields=["pilot"])
        else:
            update_pilot(user=user, pilot=pilot, content=content, status=pilot.status)


def _flies_as_written(fleet: Fleet, pilot: Pilot, ace: Ace) -> bool:
    """Say whether the fleet's own edition has this ace, and the pilot is that ace there."""
    written = fleet.edition.army.ace_known_as(ace.identity) if fleet.edition else None
    return written is not None and (pilot.ace == ace.identity or pilot.snapshot() == written.pilot)


def _double(user: User, pilot: Pilot, content: engine.Pilot, fleet_id: str) -> Pilot:
    """Find or recruit someone to take the seat of a pilot whom another fleet needs unchanged."""
    roster = Pilot.objects.owned_by(user).filter(game=pilot.game, status=pilot.status)
    for double in roster.filter(name=content.name, ace="").exclude(seats__fleet=fleet_id):
        if double.snapshot() == content:
            return double
    return create_pilot(
        user=user,
        game=pilot.game,
        content=content,
        status=pilot.status,
        background=pilot.background,
    )


def _unlist(user: User, ship: Ship) -> None:
    """From here on it flies its owner's design, so that must say what the edition said."""
    if ship.design.snapshot() != ship.standard:
        ship.design = keep_design(user=user, game=ship.design.game, content=ship.standard)
    ship.listing_id = ""
    ship.save()


@transaction.atomic
def leave_list(
    *, user: User, fleet: Fleet, faction: Faction | None = None, keeps_flag: bool = True
) -> None:
    """Make it a free fleet, with the same ships. With no `faction`, it may keep its list's."""
    fleet = Fleet.objects.whole().find(fleet.locked_for(user).pk)
    if not (edition := fleet.edition):
        return
    for ship in fleet.ships.all():
        _recrew(user, ship, ship.snapshot().crew)
        _unlist(user, ship)
    if keeps_flag and not faction:
        flag = edition.army.faction
        faction = keep_faction(user=user, game=fleet.game, content=flag, credit=edition.credit)
    fleet.revise(user, edition=None, edition_key="", faction=faction)
