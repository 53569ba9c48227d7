"""Army lists to test with."""

from msgspec.structs import replace

from battles.engine.core.army_lists.lists import MAX_ACES, MAX_ARMOURY, MAX_LISTED, MAX_STORY
from battles.engine.core.fleet import MAX_NAME
from battles.engine.registry import ARMIES
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.editions import import_army, publish
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.services import update_design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import create_fleet
from fleet.collection.fleets.ships import add_ship, design_for
from fleet.sharing.services import share

WARDENS = ARMIES[0]
LANCERS = replace(WARDENS, faction=replace(WARDENS.faction, name="Paper Lancers"))


def stock_edition(army=WARDENS):
    return Edition.objects.get(name=army.name, faction__owner=None)


def published(user, army=LANCERS, visibility="public"):
    faction = share(user=user, thing=import_army(user=user, army=army), visibility=visibility)
    return publish(user=user, faction=faction)


def listed(edition, name):
    return next(pk for pk, listing in edition.listings.items() if listing.name == name)


def fresh(fleet):
    return Fleet.objects.whole().get(pk=fleet.pk)


def built(user, edition, *names, points_limit=300, key=""):
    fleet = create_fleet(
        user=user,
        game=edition.game,
        name="Flight",
        edition=edition,
        points_limit=points_limit,
        key=key,
    )
    for name in names:
        design = design_for(user, fleet, listed(edition, name))
        add_ship(user=user, fleet=fleet, design=design, skill=fleet.rules.default_rank)
    return fresh(fleet)


def draft_of(edition):
    return read_draft(Faction.objects.get(pk=edition.faction_id))


def toughen(edition, name="Merlin"):
    """Its author gives one ship of the draft more durability."""
    design = next(design for design in draft_of(edition).designs if design.name == name)
    content = design.snapshot()
    stats = content.stats | {"durability": content.stats["durability"] + 1}
    update_design(user=design.owner, design=design, content=replace(content, stats=stats))


def largest(army):
    """The list with as many ships as any may have."""
    ships = (army.ships * MAX_LISTED)[:MAX_LISTED]
    numbered = tuple(
        replace(ship, least=0, design=replace(ship.design, name=f"{ship.name} {number}"))
        for number, ship in enumerate(ships, 1)
    )
    return replace(army, ships=numbered, aces=tuple(replace(ace, ships=()) for ace in army.aces))


def at_every_limit(army, letter="x"):
    """The largest list, with a full armoury and every ace, each open to every ship."""

    def named(number):
        return f"{number:02}".ljust(MAX_NAME, letter)

    army, story = largest(army), letter * MAX_STORY
    armoury = tuple(replace(army.armoury[0], name=named(n)) for n in range(MAX_ARMOURY))
    options = tuple(weapon.name for weapon in armoury)
    ships = tuple(
        replace(ship, design=replace(ship.design, name=named(n)), weapons=options, story=story)
        for n, ship in enumerate(army.ships)
    )
    ace = replace(army.aces[0], ships=tuple(ship.name for ship in ships), story=story)
    aces = tuple(replace(ace, pilot=replace(ace.pilot, name=named(n))) for n in range(MAX_ACES))
    return replace(army, ships=ships, armoury=armoury, aces=aces)
