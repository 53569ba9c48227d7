"""Everything that a player can pay for, as a change to a ship or to its faction."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from battles.engine.core.declarations import Rank, Trait
from battles.engine.core.dice import Dice
from battles.engine.core.fields import Field, Value
from battles.engine.core.fleet import MAX_SHIPS, Design, Faction, Fleet, Pilot, Ship, Weapon
from battles.engine.core.legality import faction_problems, ship_problems
from battles.engine.core.pricing import Tariff
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sampling import random_faction, random_ship

Part = TypeVar("Part", Design, Weapon, Pilot)
Bearer = TypeVar("Bearer", Design, Weapon, Pilot, Faction)


@dataclass(frozen=True)
class Build:
    """All that one ship's price depends on."""

    ship: Ship
    faction: Faction

    def legal(self, rules: RuleSet) -> bool:
        return not (
            any(ship_problems(rules, self.ship, self.faction))
            or any(faction_problems(rules, self.faction))
        )

    def fully_crewed(self, rules: RuleSet) -> "Build":
        """A seat that an upgrade has added is taken by the pilot's twin."""
        crew, seats = self.ship.crew, rules.seats_of(self.ship.design)
        manned = {seat: crew.get(seat, crew["pilot"]) for seat in seats}
        return Build(replace(self.ship, crew=manned), self.faction)

    def fleet(self, rules: RuleSet, points: int) -> Fleet:
        """As many of this ship as the points will buy and the game allows, and at least one."""
        copies = min(MAX_SHIPS, points // rules.points(self.ship, self.faction))
        ships = (self.ship,) * max(1, copies)
        fleet = Fleet(game=rules.key, name="Champion", faction=self.faction, ships=ships)
        while len(fleet.ships) > 1 and any(rules.fleet_problems(fleet)):
            fleet = replace(fleet, ships=fleet.ships[1:])
        return fleet

    def worth(self, rules: RuleSet, tariff: Tariff) -> float:
        return rules.worth(self.ship, self.faction, tariff)


@dataclass(frozen=True)
class Upgrade:
    key: str
    name: str
    apply: Callable[[Build], Build]
    """Leaves the build as it is, where there is nothing to change."""
    hindrance: bool = False


def on_design(change: Callable[[Design], Design], build: Build) -> Build:
    return Build(replace(build.ship, design=change(build.ship.design)), build.faction)


def on_weapons(change: Callable[[Weapon], Weapon], build: Build) -> Build:
    return on_design(lambda d: replace(d, weapons=tuple(map(change, d.weapons))), build)


def on_crew(change: Callable[[Pilot], Pilot], build: Build) -> Build:
    crew = {seat: change(pilot) for seat, pilot in build.ship.crew.items()}
    return Build(replace(build.ship, crew=crew), build.faction)


def on_faction(change: Callable[[Faction], Faction], build: Build) -> Build:
    return Build(build.ship, change(build.faction))


def _stride(field: Field) -> int:
    """One step, or a fifth of a long scale, where one step would be lost in the dice."""
    return max(1, (field.high - field.low) // 5) * (1 if field.better == "higher" else -1)


def _better(field: Field, value: Value) -> Value:
    keys = [option.key for option in field.options]
    if isinstance(value, bool):
        return field.better == "higher"
    if isinstance(value, int):
        stepped = value + _stride(field)
        return stepped if field.low <= stepped <= field.high else value
    if isinstance(value, str):
        place = keys.index(value) + _stride(field)
        return keys[place] if 0 <= place < len(keys) else value
    extra = next((key for key in keys if key not in value), None)
    return tuple(key for key in keys if key in value or key == extra)


def _improved(field: Field, part: Part) -> Part:
    if not field.applies(part.stats):
        return part
    return replace(part, stats={**part.stats, field.key: _better(field, part.stats[field.key])})


def _with_trait(trait: Trait, kind: Sequence[Trait], bearer: Bearer) -> Bearer:
    keys = tuple(each.key for each in kind if each is trait or each.key in bearer.traits)
    return replace(bearer, traits=keys + tuple(r for r in bearer.traits if not isinstance(r, str)))


def _promoted(rules: RuleSet, rank: Rank, pilot: Pilot) -> Pilot:
    return rules.promote(pilot) if rules.rank_of(pilot) == rank else pilot


def _second_weapon(design: Design) -> Design:
    return replace(design, weapons=design.weapons + design.weapons[:1])


def stat_upgrades(rules: RuleSet) -> Iterator[Upgrade]:
    for on, fields in (
        (on_design, rules.ship_fields),
        (on_weapons, rules.weapon_fields),
        (on_crew, rules.crew_fields),
    ):
        for field in fields:
            if field.better != "neither":
                step = f"{_stride(field):+}" if field.kind != "flag" else "on"
                change = partial(on, partial(_improved, field))
                yield Upgrade(field.key, f"{field.label} {step}", change)
    yield Upgrade("weapons", "One more weapon", partial(on_design, _second_weapon))
    for rank, above in zip(rules.ranks, rules.ranks[1:], strict=False):
        change = partial(on_crew, partial(_promoted, rules, rank))
        yield Upgrade(above.key, f"{rank.name} to {above.name}", change)


def trait_upgrades(rules: RuleSet) -> Iterator[Upgrade]:
    for on, kind in (
        (on_design, rules.ship_traits),
        (on_weapons, rules.weapon_traits),
        (on_crew, rules.talents),
        (on_faction, rules.faction_traits),
    ):
        for trait in kind:
            change = partial(on, partial(_with_trait, trait, kind))
            yield Upgrade(trait.key, trait.name, change, trait.hindrance)


def upgrades(rules: RuleSet) -> list[Upgrade]:
    return [*stat_upgrades(rules), *trait_upgrades(rules)]


def cheapening(rules: RuleSet, tariff: Tariff, dice: Dice, ships: int = 200) -> list[str]:
    """The stats whose improvement would lower some ship's price under this tariff."""
    builds = [Build(random_ship(rules, dice), random_faction(rules, dice)) for _ in range(ships)]
    return [
        upgrade.name
        for upgrade in stat_upgrades(rules)
        if any(
            upgrade.apply(b).worth(rules, tariff) < b.worth(rules, tariff) - 1e-9 for b in builds
        )
    ]
