"""Finds the own traits that a snapshot holds."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from battles.engine.core.fleet import Ability, Faction, OwnTrait, Ship, TraitRef
from battles.engine.core.own_traits.vocabulary import listed


def _within(thing: object) -> Iterator[OwnTrait]:
    if isinstance(thing, OwnTrait):
        yield thing
    elif isinstance(thing, Struct | dict):
        yield from _within(astuple(thing) if isinstance(thing, Struct) else list(thing.values()))
    elif isinstance(thing, tuple | list):
        for part in thing:
            if not isinstance(part, str | int):
                yield from _within(part)


def held(*things: object) -> list[OwnTrait]:
    """List each own trait that these designs, fleets or other snapshots hold, once."""
    return sorted(set(_within(things)))


def aboard(ship: Ship, faction: Faction) -> list[TraitRef]:
    """The traits that work for the whole ship. A talent counts once, whoever of the crew has it."""
    talents = (ref for pilot in ship.crew.values() for ref in pilot.traits)
    return list(dict.fromkeys((*ship.design.traits, *talents, *faction.traits)))


def own_aboard(ship: Ship, faction: Faction) -> list[OwnTrait]:
    """List the own traits that a ship bears. A weapon's trait counts once for each weapon."""
    refs = aboard(ship, faction) + [ref for weapon in ship.design.weapons for ref in weapon.traits]
    return [ref for ref in refs if not isinstance(ref, str)]


def abilities_aboard(ship: Ship, faction: Faction) -> list[tuple[str, Ability]]:
    """List a ship's abilities, each with its trait's name, in the order in which they fire."""
    own = (ref for ref in aboard(ship, faction) if not isinstance(ref, str))
    return [(each.name, each.ability) for each in own if each.ability]


def unplayed(*things: object) -> tuple[str, ...]:
    """Name the plain-text rules in these snapshots, which the engine cannot play."""
    return tuple(dict.fromkeys(own.name for own in held(*things) if own.text))


def left_out(names: tuple[str, ...]) -> str:
    """Say which plain-text rules a simulation left out. With none, the text is empty."""
    if not names:
        return ""
    what = "a plain-text rule" if len(names) == 1 else "plain-text rules"
    return f"Left out: {listed(list(names))}, {what} that the engine cannot play."
