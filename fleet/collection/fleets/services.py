"""Every write to a fleet as a whole. An illegal fleet is kept as a draft."""

from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import asdict, replace

from battles.engine.core import fleet as engine
from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import Json
from battles.engine.registry import GAMES
from battles.ownership import Owned, hold_account, lock_collection
from fleet.accounts.models import User
from fleet.collection.army_lists.editions import hold_edition
from fleet.collection.army_lists.listed import own_designs
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import Wanted, adopt_designs, keep_designs
from fleet.collection.factions.models import Faction
from fleet.collection.factions.services import adopt_faction, keep_faction
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.fleets.pinning import leave_list, move_fleet
from fleet.collection.pilots.models import Pilot, Status

STANDING_ORDERS = engine.Doctrine()

Outfit = tuple[str, Json]
"""A ship's `listing_id` and `refit`."""


def require_game(game: str, thing: Owned | Edition) -> None:
    if thing.game != game:
        kind = str(thing._meta.model_name)
        raise BadInput(f"{thing} is for {thing.rules.name}, and games never mix.", field=kind)


def _own_faction(user: User, game: str, faction: Faction | None) -> Faction | None:
    if faction is None:
        return None
    require_game(game, faction.as_seen_by(user))
    return adopt_faction(user=user, faction=faction)


@transaction.atomic
def create_fleet(
    *,
    user: User,
    game: str,
    name: str,
    faction: Faction | None = None,
    points_limit: int | None = None,
    doctrine: engine.Doctrine = STANDING_ORDERS,
    credit: str = "",
    edition: Edition | None = None,
    key: str = "",
) -> Fleet:
    """Create an empty fleet. An `edition`, seen by the link with this `key`, replaces `faction`."""
    if edition:
        require_game(game, edition)
        hold_account(user.pk)
        edition = hold_edition(edition)
    return Fleet.objects.create(
        owner=user,
        game=game,
        name=name,
        faction=None if edition else _own_faction(user, game, faction),
        edition=edition,
        edition_key=edition.link_key(user, key) if edition else "",
        points_limit=points_limit,
        doctrine=asdict(doctrine),
        credit=credit,
        edited_under=GAMES[game].version,
    )


@transaction.atomic
def update_fleet(
    *,
    user: User,
    fleet: Fleet,
    name: str,
    faction: Faction | None,
    points_limit: int | None,
    doctrine: engine.Doctrine,
    revision: int | None = None,
) -> Fleet:
    """A fleet that is built from a list keeps that list's faction."""
    listed = fleet.locked_for(user).edition_id
    return fleet.revise(
        user,
        revision,
        name=name,
        faction=None if listed else _own_faction(user, fleet.game, faction),
        points_limit=points_limit,
        doctrine=asdict(doctrine),
    )


@transaction.atomic
def set_edition(
    *,
    user: User,
    fleet: Fleet,
    edition: Edition | None,
    faction: Faction | None = None,
    key: str = "",
    keeps_flag: bool = True,
) -> None:
    """Pin an edition, or with none set the fleet free: see `leave_list`."""
    if edition:
        move_fleet(user=user, fleet=fleet, edition=edition, key=key)
    elif fleet.locked_for(user).edition_id:
        faction = _own_faction(user, fleet.game, faction)
        leave_list(user=user, fleet=fleet, faction=faction, keeps_flag=keeps_flag)


def launch(
    fleet: Fleet, crewed: Sequence[tuple[Design, dict[str, Pilot]]], outfits: Sequence[Outfit] = ()
) -> None:
    """Give an empty fleet its ships, inside the caller's transaction."""
    ships = [Ship(fleet=fleet, design=design, position=n) for n, (design, _) in enumerate(crewed)]
    for ship, outfit in zip(ships, outfits, strict=False):
        ship.listing_id, ship.refit = outfit
    Ship.objects.bulk_create(ships)
    Seat.objects.bulk_create(
        Seat(fleet=fleet, ship=ship, role=role, pilot=pilot)
        for ship, (_, crew) in zip(ships, crewed, strict=True)
        for role, pilot in crew.items()
    )


def match_crews(user: User, content: engine.Fleet) -> list[dict[str, Pilot]]:
    """The user's own pilots where they match exactly, fit to fly or not. The rest are unsaved."""
    names = {pilot.name for ship in content.ships for pilot in ship.crew.values()}
    roster = Pilot.objects.owned_by(user).filter(game=content.game, name__in=names)
    free = sorted(roster, key=lambda pilot: pilot.status != Status.ACTIVE)

    def take(wanted: engine.Pilot) -> Pilot:
        for pilot in free:
            if pilot.name == wanted.name and pilot.snapshot() == wanted:
                free.remove(pilot)
                return pilot
        return Pilot(owner=user, game=content.game, **Pilot.columns(wanted))

    return [{role: take(pilot) for role, pilot in ship.crew.items()} for ship in content.ships]


def _crews(user: User, content: engine.Fleet) -> list[dict[str, Pilot]]:
    crews = match_crews(user, content)
    Pilot.objects.bulk_create(p for crew in crews for p in crew.values() if p._state.adding)
    return crews


@transaction.atomic
def import_fleet(*, user: User, content: engine.Fleet) -> Fleet:
    """Store a fleet read from a file, reusing whatever the user already has of it."""
    lock_collection(user)
    game, faction = content.game, None
    if content.faction != engine.NO_FACTION:
        faction = keep_faction(user=user, game=game, content=content.faction)
    fleet = create_fleet(
        user=user,
        game=game,
        name=content.name,
        faction=faction,
        points_limit=content.points_limit,
        doctrine=content.doctrine,
    )
    designs = keep_designs(user=user, wanted=[Wanted(game, ship.design) for ship in content.ships])
    launch(fleet, list(zip(designs, _crews(user, content), strict=True)))
    return fleet


@transaction.atomic
def copy_fleet(*, user: User, fleet: Fleet) -> Fleet:
    lock_collection(user)
    fleet = Fleet.objects.whole().find(fleet.pk)
    content, ships = fleet.snapshot(), list(fleet.ships.all())
    if fleet.is_owned_by(user):
        content = replace(content, name=fleet.name_for(user))
        crews = [ship.crew for ship in ships]
    else:
        crews = _crews(user, content)
    sees_list = Edition.objects.visible_to(user).filter(pk=fleet.edition_id or "").exists()
    copy = create_fleet(
        user=user,
        game=fleet.game,
        name=content.name,
        faction=fleet.faction,
        points_limit=content.points_limit,
        doctrine=content.doctrine,
        credit=fleet.credit_for(user),
        edition=fleet.edition,
    )
    crewed = list(zip(_designs_for_copy(user, fleet), crews, strict=True))
    launch(copy, crewed, [(ship.listing_id, ship.refit) for ship in ships])
    if fleet.edition and not sees_list:
        # Sharing a fleet does not share the rest of a private list.
        leave_list(user=user, fleet=copy)
        copy.refresh_from_db()
    return copy


def _designs_for_copy(user: User, fleet: Fleet) -> list[Design]:
    ships, listed = fleet.ships.all(), {}
    if fleet.edition:
        pks = [ship.listing_id for ship in ships if ship.listing]
        listed = own_designs(user=user, edition=fleet.edition, design_ids=pks)
    adopted = iter(adopt_designs(user=user, designs=[s.design for s in ships if not s.listing]))
    return [listed[ship.listing_id] if ship.listing else next(adopted) for ship in ships]
