"""What the balance checks ask. They are fought in stages, each planned from the results so far.

A check's `pending` gives the parts that can be fought now, and it is done when there are none.
"""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from battles.engine.analysis.break_even import Results
from battles.engine.analysis.check import Finding, crewed, squadron
from battles.engine.analysis.faction_check import FactionCheck, Job
from battles.engine.analysis.measuring import Measuring, whole_stages
from battles.engine.core.army_lists.file import ArmyReader
from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import Reader
from battles.engine.core.nodes import Json
from battles.engine.core.ruleset import RuleSet

LIKELY_HEATS = 32
"""A measurement takes about this many heats, which is what its progress is shown against."""


class Check(Struct, frozen=True, kw_only=True, omit_defaults=True):
    answer_type: ClassVar = Results

    def pending(self, rules: RuleSet, results: Results) -> Mapping[int, Job]:
        raise NotImplementedError


class PriceCheck(Check, frozen=True, kw_only=True):
    """The measuring of one fleet. It keeps its prices, to read the same under any rules."""

    parts: ClassVar[int] = LIKELY_HEATS

    price: int
    """This is the price of the fleet, or of each of a squadron's `ships`."""
    ships: int = 1
    adjusted_by: int = 0
    """Adjustments add this many points to the whole fleet's price."""
    unplayed: int = 0

    def subject(self, rules: RuleSet) -> Fleet:
        raise NotImplementedError

    def pending(self, rules: RuleSet, results: Results) -> Mapping[int, Job]:
        return Measuring.of(rules, self.subject(rules)).pending(results)

    def finding(self, results: Results) -> Finding:
        points, fought = self.price * self.ships, whole_stages(results.run_from())
        return Finding(points, points - self.adjusted_by, self.unplayed, fought, self.ships)


class DesignQuestion(PriceCheck, frozen=True, kw_only=True):
    design: Json

    def subject(self, rules: RuleSet) -> Fleet:
        return squadron(rules, crewed(rules, Reader(rules).design(self.design)))


class FleetQuestion(PriceCheck, frozen=True, kw_only=True):
    fleet: Json

    def subject(self, rules: RuleSet) -> Fleet:
        return Reader(rules).fleet(self.fleet)


class FactionQuestion(Check, frozen=True, kw_only=True):
    faction_id: str
    army: Json
    design_ids: tuple[str, ...]
    rivals: tuple[Json, ...]
    parts: int
    """It will take about this many."""

    def check(self, rules: RuleSet, results: Results) -> FactionCheck:
        army, *rivals = map(ArmyReader(rules).army, (self.army, *self.rivals))
        return FactionCheck(rules, army, rivals, results)

    def pending(self, rules: RuleSet, results: Results) -> Mapping[int, Job]:
        return self.check(rules, results).pending()
