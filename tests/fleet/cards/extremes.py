"""The fullest legal ships that each game allows, under the longest names."""

from functools import cache

from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import MAX_NAME, Fleet, Ship
from battles.engine.core.legality import appraise, ship_problems
from battles.engine.core.sampling import random_faction, random_ship

SPACED = "Ærøskøbing Großherzogin Ψυχή Щербакова von Đặng of Łódź Ward"
SOLID = "W" * MAX_NAME


def _bulk(rules, ship, faction):
    sheet = rules.sheet(ship, faction)
    boxes = sum(len(track.boxes) for track in sheet.tracks)
    return len(sheet.mounts), len(ship.crew), len(sheet.tracks), boxes


def _with_traits(rules, ship):
    """Adds the wordiest traits, wherever the ship stays legal."""

    def plus(thing, trait):
        return replace(thing, traits=(*thing.traits, trait.key))

    def variants(ship, trait):
        design = ship.design
        if trait in rules.ship_traits and trait.key not in design.traits:
            yield replace(ship, design=plus(design, trait))
        for n, weapon in enumerate(design.weapons):
            if trait in rules.weapon_traits and trait.key not in weapon.traits:
                weapons = (*design.weapons[:n], plus(weapon, trait), *design.weapons[n + 1 :])
                yield replace(ship, design=replace(design, weapons=weapons))
        for seat, member in ship.crew.items():
            if trait in rules.talents and trait.key not in member.traits:
                yield replace(ship, crew={**ship.crew, seat: plus(member, trait)})

    for trait in sorted(rules.traits.values(), key=lambda trait: -len(trait.text)):
        legal = (new for new in variants(ship, trait) if not any(ship_problems(rules, new)))
        ship = next(legal, ship)
    return ship


@cache
def _fullest(rules):
    dice = Dice(1)
    faction = max((random_faction(rules, dice) for _ in range(50)), key=lambda f: len(f.traits))
    ships = (random_ship(rules, dice) for _ in range(300))
    ship = max(ships, key=lambda ship: _bulk(rules, ship, faction))
    aces = {seat: replace(p, skill=rules.ranks[-1].key) for seat, p in ship.crew.items()}
    return _with_traits(rules, replace(ship, crew=aces)), faction


def fullest_fleet(rules, name, colours=()):
    """One ship, in which everything that can be named has this name."""
    ship, faction = _fullest(rules)
    weapons = tuple(replace(weapon, name=name) for weapon in ship.design.weapons)
    ship = Ship(
        design=replace(ship.design, name=name, ship_class=name, weapons=weapons),
        crew={seat: replace(member, name=name) for seat, member in ship.crew.items()},
    )
    faction = replace(faction, name=name, colours=colours)
    fleet = Fleet(game=rules.key, name=name, faction=faction, ships=(ship,))
    assert appraise(rules, fleet).problems == ()
    return fleet
