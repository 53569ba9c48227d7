"""Fit a game's tariff to fought battles.

The model: the log odds that a fleet wins are `slope` times the log of its price over its rival's.
It is fitted by damped Gauss-Newton steps, with a weak pull towards the present tariff. Every
number is fitted as a logarithm, which keeps constants positive and discounts under 100%.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import exp, expm1, log, log1p

import numpy as np
from numpy.typing import NDArray

from battles.engine.analysis.scores import FIRST_SLOPE, Z95, Score
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Faction, Fleet, Ship
from battles.engine.core.pricing import Tariff
from battles.engine.core.ruleset import RuleSet

Array = NDArray[np.float64]

CONSTANT_DOUBT = 0.5
TRAIT_DOUBT = 0.12
"""How far the logarithm of each is expected to be from its present value."""
LEVEL_DOUBT = 0.002
NUDGE = 1e-4
ROUNDS = 4
STEPS = 5


@dataclass(frozen=True)
class Sample:
    fleet: Fleet
    rival: Fleet
    score: Score


@dataclass(frozen=True)
class Estimate:
    key: str
    old: float
    new: float
    low: float
    high: float
    contrary: bool = False
    """A trait whose best fit has the other sign. It keeps its own, at 1%."""


@dataclass(frozen=True)
class Fit:
    constants: tuple[Estimate, ...]
    traits: tuple[Estimate, ...]
    slope: float
    loss_before: float
    loss_after: float
    """Mean log loss of a decided battle. Tossing a coin gives 0.693."""

    @property
    def tariff(self) -> Tariff:
        return {each.key: each.new for each in (*self.constants, *self.traits)}


class _Watched(Mapping[str, float]):
    """A tariff that notes which of its numbers a price depends on."""

    def __init__(self, tariff: Tariff) -> None:
        self.tariff = tariff
        self.read: set[str] = set()

    def __getitem__(self, key: str) -> float:
        self.read.add(key)
        return self.tariff[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tariff)

    def __len__(self) -> int:
        return len(self.tariff)


class _Prices:
    """The log prices of some fleets, as a function of the tariff's logarithms."""

    def __init__(self, rules: RuleSet, fleets: Sequence[Fleet]) -> None:
        self.rules = rules
        self.keys = list(rules.tariff)
        # A fleet fights many pairings, and is priced once for them all.
        distinct = {id(fleet): fleet for fleet in fleets}
        numbers = {key: number for number, key in enumerate(distinct)}
        self.rows: NDArray[np.int64] = np.array([numbers[id(fleet)] for fleet in fleets])
        self.fleets = len(distinct)
        self.ships: list[tuple[Ship, Faction]] = []
        owners, copies = [], []
        for number, fleet in enumerate(distinct.values()):
            for place, ship in enumerate(fleet.ships):
                if fleet.ships.index(ship) == place:
                    self.ships.append((ship, fleet.faction))
                    owners.append(number)
                    copies.append(fleet.ships.count(ship))
        self.owners, self.copies = np.array(owners), np.array(copies)

    def to_log(self, key: str, value: float) -> float:
        return log1p(value / 100) if key in self.rules.traits else log(value)

    def from_log(self, key: str, value: float) -> float:
        return 100 * expm1(value) if key in self.rules.traits else exp(value)

    def _tariff(self, logs: Array) -> dict[str, float]:
        return {key: self.from_log(key, x) for key, x in zip(self.keys, logs, strict=True)}

    def _totals(self, logs: Array) -> Array:
        tariff = self._tariff(logs)
        worth = [self.rules.worth(ship, faction, tariff) for ship, faction in self.ships]
        totals = np.bincount(self.owners, self.copies * np.array(worth))
        return np.maximum(totals, 1e-9, dtype=np.float64)

    def at(self, logs: Array) -> Array:
        return np.log(self._totals(logs))[self.rows]

    def gradients(self, logs: Array) -> Array:
        """By finite differences, nudging only the numbers that each ship's price reads."""
        tariff, nudged = self._tariff(logs), self._tariff(logs + NUDGE)
        columns = {key: column for column, key in enumerate(self.keys)}
        rises = np.zeros((self.fleets, len(self.keys)))
        for (ship, faction), owner, copies in zip(
            self.ships, self.owners.tolist(), self.copies.tolist(), strict=True
        ):
            watched = _Watched(tariff)
            worth = self.rules.worth(ship, faction, watched)
            for key in watched.read:
                kept, tariff[key] = tariff[key], nudged[key]
                rise = self.rules.worth(ship, faction, tariff) - worth
                rises[owner, columns[key]] += copies * rise
                tariff[key] = kept
        return (rises / NUDGE / self._totals(logs)[:, None])[self.rows]


def logistic(log_odds: Array) -> Array:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


class _Model:
    """The search for the best `point`: the tariff's logarithms, and then the slope."""

    def __init__(self, rules: RuleSet, samples: Sequence[Sample], doubt: float) -> None:
        self.count = len(samples)
        fleets = [*(s.fleet for s in samples), *(s.rival for s in samples), *rules.stock.fleets]
        self.prices = _Prices(rules, fleets)
        self.wins = np.array([s.score.wins for s in samples])
        self.decided = np.array([s.score.decided for s in samples])
        present = [self.prices.to_log(key, value) for key, value in rules.tariff.items()]
        doubts = [TRAIT_DOUBT if key in rules.traits else CONSTANT_DOUBT for key in rules.tariff]
        self.start = np.array([*present, FIRST_SLOPE])
        self.pull = np.append(doubt * np.array(doubts), 10.0) ** -2.0
        self.point = self.start.copy()
        self.log_prices = self.prices.at(self.point[:-1])
        self.gradients = np.zeros((len(fleets), len(present)))
        # The stock fleets keep their average price, so that points limits keep their meaning.
        self.level = self._level(self.log_prices)

    def _gaps(self, by_fleet: Array) -> Array:
        return by_fleet[: self.count] - by_fleet[self.count : 2 * self.count]

    def _level(self, by_fleet: Array) -> Array:
        return np.asarray(by_fleet[2 * self.count :].mean(axis=0))

    def _misfit(self, point: Array, log_prices: Array) -> float:
        log_odds = point[-1] * self._gaps(log_prices)
        return float(self.decided @ np.logaddexp(0, log_odds) - self.wins @ log_odds)

    def _cost(self, point: Array, log_prices: Array) -> float:
        drift = (self._level(log_prices) - self.level) / LEVEL_DOUBT
        prior = self.pull @ (point - self.start) ** 2
        return self._misfit(point, log_prices) + float(prior + drift**2) / 2

    @property
    def loss(self) -> float:
        return self._misfit(self.point, self.log_prices) / float(self.decided.sum())

    def curvature(self) -> tuple[Array, Array]:
        """The cost's Gauss-Newton Hessian here, and the direction in which it falls."""
        gaps, slope = self._gaps(self.log_prices), self.point[-1]
        chances = logistic(slope * gaps)
        rows = np.column_stack([slope * self._gaps(self.gradients), gaps])
        level = np.append(self._level(self.gradients), 0) / LEVEL_DOUBT
        drift = (self._level(self.log_prices) - self.level) / LEVEL_DOUBT
        weights = self.decided * chances * (1 - chances)
        hessian = (rows.T * weights) @ rows + np.diag(self.pull) + np.outer(level, level)
        downhill = rows.T @ (self.wins - self.decided * chances)
        return hessian, downhill - self.pull * (self.point - self.start) - level * drift

    def move(self, point: Array) -> None:
        self.point, self.log_prices = point, self.prices.at(point[:-1])

    def _relevel(self, point: Array, along: Array) -> tuple[Array, Array]:
        """Undo the drift in the price level that a straight step through a curved formula makes."""
        log_prices = self.prices.at(point[:-1])
        rate = float(self._level(self.gradients) @ along[:-1])
        drift = float(self._level(log_prices) - self.level)
        if abs(drift) < LEVEL_DOUBT or abs(rate) < 1e-12:
            return point, log_prices
        point = point - along * drift / rate
        return point, self.prices.at(point[:-1])

    def _step(self, free: NDArray[np.bool_]) -> float:
        """Take one step, halving it until it helps. Returns the gain."""
        hessian, downhill = self.curvature()
        level = np.append(self._level(self.gradients), 0)
        solved = np.zeros((len(free), 2))
        solved[free] = np.linalg.solve(
            hessian[np.ix_(free, free)], np.column_stack([downhill, level])[free]
        )
        step, along = solved.T
        step /= max(1.0, np.abs(step[:-1]).max() / CONSTANT_DOUBT)
        cost = self._cost(self.point, self.log_prices)
        for halvings in range(4):
            point, log_prices = self._relevel(self.point + step / 2**halvings, along)
            if (gain := cost - self._cost(point, log_prices)) > 0:
                self.point, self.log_prices = point, log_prices
                return gain
        return 0.0

    def descend(self, free: NDArray[np.bool_]) -> float:
        """Gradients cost far more than steps, so one set of them serves several steps."""
        gained = 0.0
        for _ in range(STEPS):
            gained += (gain := self._step(free))
            if gain < 0.2:
                break
        return gained


def fit_tariff(rules: RuleSet, samples: Sequence[Sample], doubt: float = 1.0) -> Fit:
    """A `doubt` below 1 trusts the present numbers more, as when play has hardly changed."""
    if not any(sample.score.decided for sample in samples):
        raise BadInput("No battle was decided, so there is nothing to fit.")
    model = _Model(rules, samples, doubt)
    keys = model.prices.keys
    model.descend(np.array([False] * len(keys) + [True]))
    loss_before = model.loss

    free = np.ones(len(keys) + 1, dtype=np.bool_)
    for _ in range(ROUNDS):
        model.gradients = model.prices.gradients(model.point[:-1])
        if model.descend(free) < 5:
            break
    best = model.point.copy()
    errors = Z95 * np.sqrt(np.diag(np.linalg.inv(model.curvature()[0])))

    signs = np.array([*(np.sign(rules.tariff[k]) * (k in rules.traits) for k in keys), 0])
    while (crossed := free & (signs * model.point < 0)).any():
        free &= ~crossed
        model.move(np.where(crossed, np.log1p(signs / 100), model.point))
        model.descend(free)

    best[free] = model.point[free]

    def estimate(place: int) -> Estimate:
        key, sign, error = keys[place], int(signs[place]), errors[place]
        value, low, high = (
            model.prices.from_log(key, x)
            for x in (model.point[place], best[place] - error, best[place] + error)
        )
        new = sign * max(1, round(abs(value))) if sign else float(f"{value:.4g}")
        return Estimate(key, rules.tariff[key], new, low, high, not free[place])

    estimates = [estimate(place) for place in range(len(keys))]
    return Fit(
        constants=tuple(each for each in estimates if each.key not in rules.traits),
        traits=tuple(each for each in estimates if each.key in rules.traits),
        slope=float(model.point[-1]),
        loss_before=loss_before,
        loss_after=model.loss,
    )
