"""A fleet's playing content, which has no names, looks, limit, doctrine or adjustments."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from battles.engine.core.fleet import (
    Design,
    Faction,
    Fleet,
    OwnTrait,
    Pilot,
    Ship,
    TraitRef,
    Weapon,
)
from battles.engine.core.own_traits.holding import held, own_aboard
from battles.engine.core.ruleset import RuleSet


def playing_content(fleet: Fleet) -> Fleet:
    """Strip a fleet to what the engine plays, in a fixed order.

    The doctrine goes too. It is free to change, so a timid one must not hide a strong fleet.
    """
    played = sorted((own for own in held(fleet) if not own.text), key=_nameless_text)
    # Own traits are numbered, because two that differ only in name still count twice.
    plain = {
        own: replace(own, name=f"Trait {number}", key=f"trait-{number}", flavour="")
        for number, own in enumerate(played, 1)
    }

    def traits(refs: Sequence[TraitRef]) -> tuple[TraitRef, ...]:
        stock = sorted(ref for ref in refs if isinstance(ref, str))
        return (*stock, *(renamed for own, renamed in plain.items() if own in refs))

    def stripped(ship: Ship) -> Ship:
        weapons = tuple(
            Weapon(name=f"Weapon {number}", stats=weapon.stats, traits=traits(weapon.traits))
            for number, weapon in enumerate(ship.design.weapons, 1)
        )
        design = Design(
            name="Ship", stats=ship.design.stats, traits=traits(ship.design.traits), weapons=weapons
        )
        crew = {
            seat: Pilot(name="Crew", skill=one.skill, stats=one.stats, traits=traits(one.traits))
            for seat, one in sorted(ship.crew.items(), reverse=True)
        }
        return Ship(design=design, crew=crew)

    return Fleet(
        game=fleet.game,
        name="The fleet",
        faction=Faction(name="Faction", traits=traits(fleet.faction.traits)),
        ships=tuple(sorted(map(stripped, fleet.ships), key=_text)),
    )


def unplayed_points(fleet: Fleet) -> int:
    """Add up what the fleet pays for plain-text rules, which its playing content leaves out."""
    return sum(own.surcharge for ship in fleet.ships for own in own_aboard(ship, fleet.faction))


def content_key(rules: RuleSet, fleet: Fleet) -> str:
    """Give 64 hexadecimal digits, which two fleets share if they must measure alike."""
    return key_of(rules, playing_content(fleet), unplayed_points(fleet))


def key_of(rules: RuleSet, content: Fleet, unplayed: int) -> str:
    return sha256(_text((rules.key, rules.version, content, unplayed))).hexdigest()


def _nameless_text(own: OwnTrait) -> bytes:
    return _text(replace(own, name="", key="", flavour=""))


def _text(thing: object) -> bytes:
    return msgspec.json.encode(thing, order="sorted")
