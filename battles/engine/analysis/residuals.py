"""What a fitted formula still gets wrong: the ships that win more, or less, than they cost."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log, sqrt

import numpy as np

from battles.engine.analysis.fit import Fit, Sample, logistic
from battles.engine.analysis.scores import Z95
from battles.engine.core.fields import Field, Value
from battles.engine.core.fleet import Fleet, Ship
from battles.engine.core.pricing import Tariff
from battles.engine.core.ruleset import RuleSet

Group = tuple[str, int, str]
"""A heading, a place under it and a label, such as ("speed", 3, "3")."""

BANDS = 7


@dataclass(frozen=True)
class Residual:
    heading: str
    label: str
    change: float
    """The share by which such ships should cost more than they do."""
    error: float

    @property
    def clear(self) -> bool:
        return abs(self.change) > self.error


@dataclass(frozen=True)
class Residuals:
    groups: tuple[Residual, ...]
    scatter: float
    """The standard deviation of a pairing's true share of wins about the formula's forecast."""


def _groups(fields: Iterable[Field], stats: Mapping[str, Value]) -> Iterator[Group]:
    for field in fields:
        value = stats.get(field.key, field.default)
        if not field.applies(stats):
            continue
        if isinstance(value, tuple):
            yield f"{field.key} (count)", len(value), str(len(value))
            yield from ((f"{field.key} (has)", 0, key) for key in value)
        elif isinstance(value, str):
            yield field.key, [option.key for option in field.options].index(value), value
        elif (width := (field.high - field.low) // BANDS + 1) > 1:
            low = value - (value - field.low) % width
            yield field.key, low, f"{low}-{min(low + width - 1, field.high)}"
        else:
            yield field.key, value, str(value)


def _ship_groups(rules: RuleSet, ship: Ship) -> Iterator[tuple[Group, float]]:
    """Each group that the ship is in, and with how much of itself."""
    weapons = ship.design.weapons
    yield ("weapons", len(weapons), str(len(weapons))), 1
    yield from ((group, 1) for group in _groups(rules.ship_fields, ship.design.stats))
    for weapon in weapons:
        for group in _groups(rules.weapon_fields, weapon.stats):
            yield group, 1 / len(weapons)
    for seat, pilot in ship.crew.items():
        rank = rules.rank_of(pilot)
        yield (f"{seat} rank", rank.stars, rank.key), 1
        for group in _groups(rules.crew_fields, pilot.stats):
            yield group, 1 / len(ship.crew)


def _make_up(rules: RuleSet, tariff: Tariff, fleet: Fleet) -> tuple[float, dict[Group, float]]:
    """A fleet's price, and the share of it that is spent in each group."""
    worths = [rules.worth(ship, fleet.faction, tariff) for ship in fleet.ships]
    total = sum(worths)
    shares: dict[Group, float] = defaultdict(float)
    shares["fleet size", len(worths), str(len(worths))] = 1
    for ship, worth in zip(fleet.ships, worths, strict=True):
        for group, part in _ship_groups(rules, ship):
            shares[group] += part * worth / total
    return total, shares


def residuals(rules: RuleSet, fit: Fit, samples: Sequence[Sample]) -> Residuals:
    """For each group alone, one Newton step towards the surcharge that would explain its wins."""
    tariff = fit.tariff
    surplus: dict[Group, float] = defaultdict(float)
    evidence: dict[Group, float] = defaultdict(float)
    agreement = pairs = 0.0
    fleets = {id(fleet): fleet for sample in samples for fleet in (sample.fleet, sample.rival)}
    make_ups = {key: _make_up(rules, tariff, fleet) for key, fleet in fleets.items()}
    for sample in samples:
        price, ours = make_ups[id(sample.fleet)]
        rival_price, theirs = make_ups[id(sample.rival)]
        chance = float(logistic(np.array(fit.slope * log(price / rival_price))))
        score = sample.score
        miss = score.wins - score.decided * chance
        for group in ours.keys() | theirs.keys():
            lead = fit.slope * (ours.get(group, 0) - theirs.get(group, 0))
            surplus[group] += lead * miss
            evidence[group] += lead**2 * score.decided * chance * (1 - chance)
        # Luck is independent from battle to battle; a wrong price is shared by a pairing's battles.
        agreement += miss**2 - score.wins * (1 - chance) ** 2 - score.losses * chance**2
        pairs += score.decided * (score.decided - 1)
    groups = tuple(
        Residual(group[0], group[2], surplus[group] / weight, Z95 / sqrt(weight))
        for group, weight in sorted(evidence.items())
        if weight > 25
    )
    return Residuals(groups, sqrt(max(0.0, agreement / pairs)) if pairs else 0.0)
