"""The search for the strongest legal fleet at a price, by hill climbing.

A candidate is one ship, bought as often as the points allow: if anything is too cheap, a fleet of
nothing else shows it best. What is left over buys one more ship of another design.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil

from msgspec.structs import replace

from battles.engine.analysis.bouts import (
    Bout,
    Mapper,
    Stream,
    score_bout,
    total_score,
)
from battles.engine.analysis.scores import Score
from battles.engine.analysis.upgrades import Build, Part, on_crew, on_design, upgrades
from battles.engine.analysis.yard import Yard, allowed, price_of
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import Field
from battles.engine.core.fleet import Design, Fleet
from battles.engine.core.own_traits.sampling import given_to, random_own
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sampling import random_faction, random_pilot, random_value

TARGET = 0.70
YARD = 2000
STARTERS = 48
MUTANTS = 7
COMPOSING = 0.5
"""The share of changes that add an own trait, in a search that may."""
FIRST_HEAT = 6
"""Bouts for each candidate. The better half go on to a heat twice as long."""
FINAL_HEAT = 20


@dataclass(frozen=True)
class Champion:
    fleet: Fleet
    score: Score
    """Against a field that the search never met, so free of the luck that won the search."""


class _Search:
    def __init__(
        self, rules: RuleSet, points: int, seed: int, mapper: Mapper, composing: bool = False
    ) -> None:
        self.rules, self.points, self.mapper = rules, points, mapper
        self.composing = composing
        self.dice = Stream.SEARCH.dice(seed)
        self.yard = Yard(rules, self.dice, YARD)
        self.upgrades = upgrades(rules)

    def fleet(self, build: Build) -> Fleet:
        fleet = build.fleet(self.rules, self.points)
        spare = self.points - price_of(self.rules, fleet)
        affordable = self.yard.ships[: bisect_right(self.yard.prices, spare)]
        for ship in islice(reversed(affordable), 200):
            topped = replace(fleet, ships=(*fleet.ships, ship))
            if self.rules.points(ship, build.faction) <= spare and allowed(self.rules, topped):
                return topped
        return fleet

    def usable(self, build: Build) -> bool:
        return (
            build.legal(self.rules)
            and self.rules.points(build.ship, build.faction) <= self.points
            and allowed(self.rules, self.fleet(build))
        )

    def starters(self, rogues: Sequence[Build]) -> list[Build]:
        """The rogues, each stock fleet's leader, and random ships from cheapest to dearest."""
        builds = [*rogues, *(Build(f.ships[0], f.faction) for f in self.rules.stock.fleets)]
        for ship in self.yard.ships[:: YARD // STARTERS]:
            builds.append(Build(ship, random_faction(self.rules, self.dice)))
        return [build for build in builds if self.usable(build)]

    def _varied(self, part: Part, fields: Sequence[Field]) -> Part:
        """With one stat drawn afresh or pushed to an extreme, or with one trait less."""
        if part.traits and self.dice.chance(0.25):
            dropped = self.dice.pick(part.traits)
            return replace(part, traits=tuple(key for key in part.traits if key != dropped))
        if not (fields := [field for field in fields if field.applies(part.stats)]):
            return part
        field = self.dice.pick(fields)
        value = random_value(field, self.dice)
        if field.kind == "number" and self.dice.chance(0.4):
            value = self.dice.pick((field.low, field.high))
        return replace(part, stats={**part.stats, field.key: value})

    def _rearmed(self, design: Design) -> Design:
        weapons = self.dice.shuffled(design.weapons)
        if len(weapons) > 1 and self.dice.chance(0.25):
            weapons.pop()
        elif weapons:
            weapons[0] = self._varied(weapons[0], self.rules.weapon_fields)
        return replace(design, weapons=tuple(weapons))

    def _changed(self, build: Build) -> Build:
        rules, dice = self.rules, self.dice
        if self.composing and dice.chance(COMPOSING):
            return Build(*given_to(random_own(rules, dice), build.ship, build.faction))
        match dice.between(1, 10):
            case 1 | 2 | 3:
                return on_design(lambda design: self._varied(design, rules.ship_fields), build)
            case 4 | 5:
                return on_design(self._rearmed, build)
            case 6:
                return on_crew(lambda _: random_pilot(rules, dice), build)
            case 7:
                return Build(build.ship, random_faction(rules, dice))
            case _:
                return dice.pick(self.upgrades).apply(build)

    def mutant(self, build: Build) -> Build:
        for _ in range(200):
            changed = build
            for _ in range(self.dice.between(1, 3)):
                changed = self._changed(changed)
            crew = {
                seat: changed.ship.crew.get(seat) or random_pilot(self.rules, self.dice)
                for seat in self.rules.seats_of(changed.ship.design)
            }
            changed = Build(replace(changed.ship, crew=crew), changed.faction)
            if changed != build and self.usable(changed):
                return changed
        return build

    def race(self, builds: Sequence[Build], first_heat: int) -> Build:
        """Successive halving. In each heat, all meet the same rivals with the same seeds."""
        runners = [(Score(), build, self.fleet(build)) for build in builds]
        length = first_heat
        while len(runners) > 1:
            heat = self.yard.field(self.dice, runners[0][2], self.points, length)
            bouts = [
                Bout(self.rules, fleet, bout.rival, bout.scenario, bout.seed)
                for _, _, fleet in runners
                for bout in heat
            ]
            scores = iter(list(self.mapper(score_bout, bouts)))
            runners = [
                (sum(islice(scores, length), s), build, fleet) for s, build, fleet in runners
            ]
            runners.sort(key=lambda runner: runner[0].losses - runner[0].wins)
            runners = runners[: (len(runners) + 1) // 2]
            length = min(2 * length, 4 * first_heat)
        return runners[0][1]


def most_broken(
    rules: RuleSet,
    points: int,
    seed: int,
    steps: int,
    battles: int,
    mapper: Mapper = map,
    rogues: Sequence[Build] = (),
    own_traits: bool = False,
    effort: float = 1.0,
) -> Champion:
    """Climb for so many steps, then measure the winner over so many fresh battles.

    An `effort` below 1 shortens every race.
    """
    first_heat, final_heat = ceil(effort * FIRST_HEAT), ceil(effort * FINAL_HEAT)
    search = _Search(rules, points, seed, mapper, own_traits)
    if not (starters := search.starters(rogues)):
        raise BadInput(f"no ship was found that costs {points} or less.", field="points")
    best = search.race(starters, first_heat)
    finalists = [best, *filter(search.usable, rogues)]
    for _ in range(steps):
        best = search.race([best, *(search.mutant(best) for _ in range(MUTANTS))], first_heat)
        if best not in finalists:
            finalists.append(best)
    # Short races often drop the best by bad luck, so the last to lead is seldom the strongest.
    best = search.race(finalists, final_heat)
    fleet = replace(search.fleet(best), points_limit=points)
    return Champion(fleet, retest(rules, fleet, points, seed, battles, mapper))


def retest(
    rules: RuleSet, fleet: Fleet, points: float, seed: int, battles: int, mapper: Mapper = map
) -> Score:
    """Fight a field of this price, which no search or measurement has met."""
    dice = Stream.RETEST.dice(seed)
    bouts = Yard(rules, dice, YARD).field(dice, fleet, points, max(1, battles // 2))
    return total_score(bouts, mapper)
