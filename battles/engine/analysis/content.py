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
    Ship,
    TraitRef,
    Weapon,
)
from battles.engine.core.own_traits.holding import own_aboard
from battles.engine.core.ruleset import RuleSet


def playing_content(fleet: Fleet) -> Fleet:
    """Strip a fleet to what the engine plays, in a fixed order.

    The doctrine goes too. It is free to change, so a timid one must not hide a strong fleet.
    """
    return Fleet(
        game=fleet.game,
        name="The fleet",
        faction=Faction(name="Faction", traits=_nameless(fleet.faction.traits)),
        ships=tuple(sorted(map(_stripped, fleet.ships), key=_text)),
    )


def _stripped(ship: Ship) -> Ship:
    guns = (Weapon(name="", stats=w.stats, traits=_nameless(w.traits)) for w in ship.design.weapons)
    weapons = tuple(
        replace(weapon, name=f"Weapon {number}")
        for number, weapon in enumerate(sorted(guns, key=_text), 1)
    )
    design = Design(
        name="Ship", stats=ship.design.stats, traits=_nameless(ship.design.traits), weapons=weapons
    )
    # A talent counts once, whoever of the crew has it, so they number their talents together.
    talents: dict[OwnTrait, OwnTrait] = {}
    crew = {
        seat: replace(pilot, name="Crew", traits=_nameless(pilot.traits, talents))
        for seat, pilot in sorted(ship.crew.items(), reverse=True)
    }
    return Ship(design=design, crew=crew)


def _nameless(
    refs: Sequence[TraitRef], renamed: dict[OwnTrait, OwnTrait] | None = None
) -> tuple[TraitRef, ...]:
    """Name each own trait after what it does. Two that do the same count twice, so are numbered."""
    renamed = {} if renamed is None else renamed
    played = [ref for ref in refs if isinstance(ref, OwnTrait) and not ref.text]
    for own in played:
        if own not in renamed:
            digest = sha256(_text(replace(own, name="", key="", flavour=""))).hexdigest()[:12]
            twins = sum(digest in other.key for other in renamed.values())
            key = f"trait-{digest}-{twins}"
            renamed[own] = replace(own, name=key, key=key, flavour="")
    stock = sorted(ref for ref in refs if isinstance(ref, str))
    return (*stock, *sorted(renamed[own] for own in played))


def unplayed_points(fleet: Fleet) -> int:
    """Add up what the fleet pays for plain-text rules, which its playing content leaves out."""
    return sum(own.surcharge for ship in fleet.ships for own in own_aboard(ship, fleet.faction))


def content_key(rules: RuleSet, fleet: Fleet) -> str:
    """Give 64 hexadecimal digits, which two fleets share if they must measure alike."""
    return key_of(rules, playing_content(fleet), unplayed_points(fleet))


def key_of(rules: RuleSet, content: Fleet, unplayed: int) -> str:
    return sha256(_text((rules.key, rules.version, content, unplayed))).hexdigest()


def _text(thing: object) -> bytes:
    return msgspec.json.encode(thing, order="sorted")
