"""Random legal things, drawn from a game's declarations, for tests and for fitting prices."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from battles.engine.core.declarations import Trait
from battles.engine.core.dice import Dice
from battles.engine.core.fields import Field, Value
from battles.engine.core.fleet import Design, Faction, Fleet, Pilot, Ship, Weapon
from battles.engine.core.legality import design_problems, faction_problems, pilot_problems
from battles.engine.core.ruleset import RuleSet

T = TypeVar("T")

TRAIT_CHANCE = 0.35
"""The chance of one more trait, so that most things have few and some have many."""


def random_value(field: Field, dice: Dice) -> Value:
    keys = [option.key for option in field.options]
    match field.kind:
        case "number":
            return dice.between(field.low, field.high)
        case "flag":
            return dice.chance(0.3)
        case "choice":
            return dice.pick(keys)
        case "choices":
            chosen = dice.shuffled(keys)[: dice.between(field.low, len(keys))]
            return tuple(key for key in keys if key in chosen)


def random_values(fields: Iterable[Field], dice: Dice) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for field in fields:
        values[field.key] = random_value(field, dice) if field.applies(values) else field.default
    return values


def random_traits(traits: Sequence[Trait], most: int, dice: Dice) -> tuple[str, ...]:
    count = 0
    while traits and count < most and dice.chance(TRAIT_CHANCE):
        count += 1
    chosen = {dice.pick(traits).key for _ in range(count)}
    return tuple(trait.key for trait in traits if trait.key in chosen)


def _legal(draw: Callable[[], T], problems: Callable[[T], Iterator[str]]) -> T:
    for _ in range(5000):
        if next(problems(drawn := draw()), None) is None:
            return drawn
    raise RuntimeError(f"No legal draw in 5,000 tries. The last: {next(problems(drawn))}")


def random_design(rules: RuleSet, dice: Dice) -> Design:
    """Draw an armed design, which usually has one or two weapons."""

    def draw() -> Design:
        count = min(dice.between(1, rules.max_weapons) for _ in range(2))
        weapons = tuple(
            Weapon(
                name=f"Weapon {number + 1}",
                stats=random_values(rules.weapon_fields, dice),
                traits=random_traits(rules.weapon_traits, rules.max_weapon_traits, dice),
            )
            for number in range(count)
        )
        design = Design(
            name=f"Type {dice.between(100, 999)}",
            stats=random_values(rules.ship_fields, dice),
            traits=random_traits(rules.ship_traits, rules.max_ship_traits, dice),
            weapons=weapons,
        )
        return rules.draft_design(dice, design)

    return _legal(draw, lambda design: design_problems(rules, design))


def random_pilot(rules: RuleSet, dice: Dice) -> Pilot:
    def draw() -> Pilot:
        return Pilot(
            name=dice.pick(rules.stock.callsigns),
            skill=dice.pick(rules.ranks).key,
            stats=random_values(rules.crew_fields, dice),
            traits=random_traits(rules.talents, 3, dice),
        )

    return _legal(draw, lambda pilot: pilot_problems(rules, pilot))


def random_faction(rules: RuleSet, dice: Dice) -> Faction:
    return _legal(
        lambda: Faction(name="Irregulars", traits=random_traits(rules.faction_traits, 5, dice)),
        lambda faction: faction_problems(rules, faction),
    )


def random_ship(rules: RuleSet, dice: Dice) -> Ship:
    design = random_design(rules, dice)
    crew = {seat: random_pilot(rules, dice) for seat in rules.seats_of(design)}
    return Ship(design=design, crew=crew)


def random_fleet(rules: RuleSet, dice: Dice, size: int) -> Fleet:
    def draw() -> Fleet:
        return Fleet(
            game=rules.key,
            name=f"Flight {dice.between(100, 999)}",
            faction=random_faction(rules, dice),
            ships=tuple(random_ship(rules, dice) for _ in range(size)),
        )

    return _legal(draw, rules.fleet_problems)
