"""What a fleet costs, and every reason why it cannot be fielded. Nothing is ever removed."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from battles.engine.core.fleet import (
    MAX_OWN_TRAITS,
    MAX_SHIPS,
    NO_FACTION,
    Design,
    Faction,
    Fleet,
    Pilot,
    Ship,
    TraitRef,
)
from battles.engine.core.own_traits.holding import own_aboard
from battles.engine.core.own_traits.limits import no_abilities, stacking_problems
from battles.engine.core.pricing import Bill, Line
from battles.engine.core.ruleset import RuleSet


class Appraisal(Struct, frozen=True):
    """The one account of a fleet that pages, cards, exports and the API all show."""

    bills: tuple[Bill, ...]
    points: int
    problems: tuple[str, ...]

    @property
    def legal(self) -> bool:
        return not self.problems


def appraise(rules: RuleSet, fleet: Fleet, *, itemised: bool = True) -> Appraisal:
    """Price a fleet and list its problems.

    Unless `itemised` is true, each bill has only one line, which is much quicker.
    """
    bills = tuple(
        rules.bill(ship, fleet.faction) if itemised else _lump_sum(rules, ship, fleet.faction)
        for ship in fleet.ships
    )
    points = sum(bill.points for bill in bills)
    return Appraisal(bills, points, tuple(_fleet_problems(rules, fleet, points)))


def _lump_sum(rules: RuleSet, ship: Ship, faction: Faction) -> Bill:
    points = rules.points(ship, faction)
    return Bill((Line(ship.design.name, points),), points)


def _fleet_problems(rules: RuleSet, fleet: Fleet, points: int) -> Iterator[str]:
    if not fleet.ships:
        yield "The fleet has no ships."
    if len(fleet.ships) > MAX_SHIPS:
        yield f"The fleet has {len(fleet.ships)} ships; the limit is {MAX_SHIPS}."
    if (limit := fleet.points_limit) is not None and points > limit:
        yield f"The fleet costs {points} points, {points - limit} over its limit of {limit}."
    for problem in faction_problems(rules, fleet.faction):
        yield f"Faction: {problem}"
    for number, ship in enumerate(fleet.ships, 1):
        for problem in ship_problems(rules, ship, fleet.faction):
            yield f"Ship {number} ({ship.design.name}): {problem}"
    own = {own for ship in fleet.ships for own in own_aboard(ship, fleet.faction)}
    if len(own) > MAX_OWN_TRAITS:
        yield f"The fleet has {len(own)} own traits; the limit is {MAX_OWN_TRAITS}."
    yield from rules.fleet_problems(fleet)


def ship_problems(rules: RuleSet, ship: Ship, faction: Faction = NO_FACTION) -> Iterator[str]:
    yield from _built_wrongly(rules, ship.design)
    yield from stacking_problems(rules.vocabulary, ship, faction)
    seats = rules.seats_of(ship.design)
    for seat in rules.seats:
        role, pilot = seat.name.lower(), ship.crew.get(seat.key)
        if pilot is None:
            if seat.key in seats:
                yield f"It has no {role}."
            continue
        if seat.key not in seats:
            yield f"{pilot.name} is aboard as {role}, but the design has no {role}’s seat."
        for problem in pilot_problems(rules, pilot):
            yield f"{pilot.name}: {problem}"


def design_problems(rules: RuleSet, design: Design) -> Iterator[str]:
    yield from _built_wrongly(rules, design)
    yield from stacking_problems(rules.vocabulary, Ship(design=design), NO_FACTION)


def _built_wrongly(rules: RuleSet, design: Design) -> Iterator[str]:
    if len(design.weapons) > rules.max_weapons:
        yield f"It has {len(design.weapons)} weapons; the limit is {rules.max_weapons}."
    yield from _trait_problems(rules, design.traits, rules.max_ship_traits, "traits")
    for weapon in design.weapons:
        for problem in _trait_problems(rules, weapon.traits, rules.max_weapon_traits, "traits"):
            yield f"{weapon.name}: {problem}"
    yield from rules.design_problems(design)


def pilot_problems(rules: RuleSet, pilot: Pilot) -> Iterator[str]:
    yield from _trait_problems(
        rules, pilot.traits, rules.max_talents(pilot), "talents at this rank"
    )
    yield from rules.pilot_problems(pilot)


def budget_spent(rules: RuleSet, faction: Faction) -> int:
    return sum(rules.traits[key].budget for key in faction.traits)


def faction_problems(rules: RuleSet, faction: Faction) -> Iterator[str]:
    if (spent := budget_spent(rules, faction)) > rules.faction_budget:
        yield (
            f"Its traits take {spent} of a budget of {rules.faction_budget}. "
            "Drop a trait or take a drawback."
        )
    drawbacks = sum(rules.traits[key].budget < 0 for key in faction.traits)
    if drawbacks > rules.max_drawbacks:
        yield f"It has {drawbacks} drawbacks; the limit is {rules.max_drawbacks}."
    yield from _clashes(rules, faction.traits)
    yield from _too_new(rules, faction.traits)


def _trait_problems(
    rules: RuleSet, keys: Sequence[TraitRef], most: int, what: str
) -> Iterator[str]:
    if len(keys) > most:
        yield f"Too many {what}: {len(keys)}, where the limit is {most}."
    yield from _clashes(rules, keys)
    yield from _too_new(rules, keys)


def _too_new(rules: RuleSet, keys: Sequence[TraitRef]) -> Iterator[str]:
    for own in keys:
        if not isinstance(own, str) and own.ability and not rules.vocabulary.plays(own.ability):
            yield no_abilities(own.name, rules.name, rules.version)


def _clashes(rules: RuleSet, keys: Sequence[TraitRef]) -> Iterator[str]:
    for one, other in combinations((rules.traits[key] for key in keys), 2):
        if other.key in one.excludes or one.key in other.excludes:
            yield f"{one.name} cannot be combined with {other.name}."
