"""Made-up own traits, and ways to put them on a fleet."""

from msgspec.structs import replace

from battles.engine.core.fields import slug
from battles.engine.core.fleet import Ability, OwnTrait
from battles.engine.core.own_traits.sampling import given_to


def own(kind="ship", when="always", name="Knack", **effects):
    key = slug(name)
    return OwnTrait(key=key, name=name, kind=kind, when=when, effects=tuple(effects.items()))


def ability(on, do, uses=1, name="Knack"):
    return OwnTrait(key=slug(name), name=name, kind="ship", ability=Ability(on, do, uses))


MIRROR_HULL = own(name="Mirror Hull", defence=1)
PARLEY = OwnTrait(
    key="parley", name="Parley", kind="ship", text="Once a game, <b>talk</b> it out.", surcharge=7
)


def bearing(fleet, *traits):
    """The fleet with these on its first ship, or on its faction."""
    ship, faction = fleet.ships[0], fleet.faction
    for trait in traits:
        ship, faction = given_to(trait, ship, faction)
    return replace(fleet, ships=(ship, *fleet.ships[1:]), faction=faction, points_limit=None)
