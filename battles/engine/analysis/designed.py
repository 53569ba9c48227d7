"""Random fleets of the kind that people design: a few types, one or two guns, a trait or two.

Evenly random ships are mostly oddities. These start from a stock ship and change some of it.
"""

from collections.abc import Mapping, Sequence
from itertools import cycle

from msgspec.structs import replace

from battles.engine.analysis.upgrades import Build
from battles.engine.analysis.yard import allowed
from battles.engine.core.dice import Dice
from battles.engine.core.fields import Field, Value
from battles.engine.core.fleet import Faction, Fleet, Ship, Weapon
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sampling import random_faction, random_pilot, random_traits, random_value

CHANGED = 0.4
"""This share of a stock ship's statistics are drawn afresh."""
MOST_TYPES, MOST_WEAPONS, MOST_TRAITS = 3, 2, 2
SIZES = range(2, 11)
UNSPENT = 0.12
"""A fleet may leave this share of its points unspent."""


def _varied(fields: Sequence[Field], stats: Mapping[str, Value], dice: Dice) -> dict[str, Value]:
    varied: dict[str, Value] = {}
    for field in fields:
        if not field.applies(varied):
            varied[field.key] = field.default
        elif dice.chance(CHANGED):
            varied[field.key] = random_value(field, dice)
        else:
            varied[field.key] = stats.get(field.key, field.default)
    return varied


def _weapon(rules: RuleSet, model: Weapon, dice: Dice) -> Weapon:
    stats = _varied(rules.weapon_fields, model.stats, dice)
    if model.traits and not dice.chance(CHANGED):
        return replace(model, stats=stats)
    return replace(model, stats=stats, traits=random_traits(rules.weapon_traits, 1, dice))


def designed_ship(rules: RuleSet, dice: Dice, faction: Faction) -> Ship:
    """Draw a legal variation on an armed stock ship."""
    while True:
        model = dice.pick(dice.pick(rules.stock.fleets).ships).design
        guns = model.weapons[: dice.between(1, MOST_WEAPONS)]
        varied = replace(
            model,
            name=f"Type {dice.between(100, 999)}",
            stats=_varied(rules.ship_fields, model.stats, dice),
            weapons=tuple(_weapon(rules, gun, dice) for gun in guns),
            traits=random_traits(rules.ship_traits, MOST_TRAITS, dice),
        )
        design = rules.draft_design(dice, varied)
        crew = {seat: random_pilot(rules, dice) for seat in rules.seats_of(design)}
        ship = Ship(design=design, crew=crew)
        if design.weapons and Build(ship, faction).legal(rules):
            return ship


def designed_fleet(rules: RuleSet, dice: Dice, points: float) -> Fleet:
    """Draw a few types of ship, and buy them in turn until the points are nearly spent."""
    types = dice.between(1, MOST_TYPES)
    while True:
        faction = random_faction(rules, dice)
        ships: list[Ship] = []
        left = points
        for ship in cycle([designed_ship(rules, dice, faction) for _ in range(types)]):
            if (price := rules.points(ship, faction)) > left:
                break
            ships.append(ship)
            left -= price
        fleet = Fleet(game=rules.key, name="Designed", faction=faction, ships=tuple(ships))
        if left <= UNSPENT * points and len(ships) in SIZES and allowed(rules, fleet):
            return fleet
