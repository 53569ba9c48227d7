"""Fit the rates of own traits.

Ships with a random trait meet the same ships without it, at about the same points. All else that a
price could get wrong is the same on both sides, so few battles say much. Only benefits are fought,
since what a hindrance refunds is a share of the benefit's rate.
"""

from collections.abc import Sequence
from math import exp, log

import numpy as np

from battles.engine.analysis.bouts import Bout, Stream, draw_seed, even_scenario
from battles.engine.analysis.fit import Array, Sample, logistic
from battles.engine.analysis.scores import FIRST_SLOPE
from battles.engine.analysis.upgrades import Build
from battles.engine.analysis.yard import allowed
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import Faction, Fleet
from battles.engine.core.own_traits.holding import held
from battles.engine.core.own_traits.rates import Rates, first_rates, names_used
from battles.engine.core.own_traits.sampling import given_to, random_own
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sampling import random_ship

BATTLES = 2
SPREAD = 0.25
"""At exactly equal points, nothing would show how much a point is worth."""
DOUBT, POWER_DOUBT = 0.8, 0.2
"""How far the logarithm of a rate or share, and of a power, is expected to move."""
NUDGE = 1e-3
STEPS, STEPS_A_GRADIENT = 6, 2


def _fleet(rules: RuleSet, build: Build, size: int) -> Fleet:
    return Fleet(game=rules.key, name="Trial", faction=build.faction, ships=(build.ship,) * size)


def _bout(rules: RuleSet, dice: Dice, number: int) -> Bout:
    own = random_own(rules, dice, most=2, hindrances=False)
    while True:
        plain = Build(random_ship(rules, dice), Faction(name="Trial"))
        gifted = Build(*given_to(own, plain.ship, plain.faction))
        if not gifted.legal(rules):
            continue
        size = dice.between(3, 5)
        ratio = gifted.worth(rules, rules.tariff) / plain.worth(rules, rules.tariff)
        rivals = round(size * ratio * exp(SPREAD * (2 * dice.fraction() - 1)))
        fleet, rival = _fleet(rules, gifted, size), _fleet(rules, plain, rivals)
        if allowed(rules, fleet) and allowed(rules, rival):
            return Bout(rules, fleet, rival, even_scenario(rules, number), draw_seed(dice), BATTLES)


def trait_bouts(rules: RuleSet, seed: int, numbers: range) -> list[Bout]:
    return [_bout(rules, Stream.OWN_RATES.dice(seed, number), number) for number in numbers]


def _log_prices(rules: RuleSet, fleets: Sequence[Fleet]) -> Array:
    """Give the logarithms of the prices of fleets whose ships are all alike."""
    return np.log([len(f.ships) * rules.worth(f.ships[0], f.faction, rules.tariff) for f in fleets])


class _Model:
    """The log odds of each sample, from the logarithms of the rates and then of the slope."""

    def __init__(self, rules: RuleSet, samples: Sequence[Sample]) -> None:
        self.rules, self.names = rules, list(rules.rates)
        self.fleets = [sample.fleet for sample in samples]
        self.rivals = _log_prices(rules, [sample.rival for sample in samples])
        self.users: dict[str, list[int]] = {name: [] for name in self.names}
        for row, fleet in enumerate(self.fleets):
            (own,) = held(fleet.ships[0], fleet.faction)
            for name in names_used(rules.vocabulary, own):
                self.users[name].append(row)

    def _at(self, point: Array) -> RuleSet:
        return self.rules.with_rates(dict(zip(self.names, map(exp, point), strict=False)))

    def log_odds(self, point: Array) -> Array:
        return exp(point[-1]) * (_log_prices(self._at(point), self.fleets) - self.rivals)

    def gradients(self, point: Array, log_odds: Array) -> Array:
        """Take finite differences, over the samples that each rate touches."""
        slope, gradients = exp(point[-1]), np.zeros((len(log_odds), len(point)))
        for column, rows in enumerate(self.users.values()):
            nudged = self._at(point + NUDGE * (np.arange(len(point)) == column))
            moved = _log_prices(nudged, [self.fleets[row] for row in rows]) - self.rivals[rows]
            gradients[rows, column] = (slope * moved - log_odds[rows]) / NUDGE
        gradients[:, -1] = log_odds
        return gradients


def _is_fitted(rules: RuleSet, sample: Sample) -> bool:
    """Ships that meet their own kind misjudge some effects, whose rates must stay as they are."""
    (own,) = held(sample.fleet.ships[0], sample.fleet.faction)
    return not own.ability or rules.vocabulary.ability_effect(own.ability.do).fitted


def fit_rates(rules: RuleSet, samples: Sequence[Sample], doubt: float = 1.0) -> Rates:
    """Take damped Gauss-Newton steps, with a weak pull towards the present rates.

    A `doubt` below 1 strengthens that pull, except on a rate that is still a first guess.
    """
    samples = [sample for sample in samples if _is_fitted(rules, sample)]
    model = _Model(rules, samples)
    wins, decided = np.array([(each.score.wins, each.score.decided) for each in samples]).T
    start = point = np.array([*map(log, rules.rates.values()), log(FIRST_SLOPE)])
    doubts = [POWER_DOUBT if name.endswith("power") else DOUBT for name in model.names]
    guesses = first_rates(rules.vocabulary)
    scales = [1.0 if rate == guesses.get(name) else doubt for name, rate in rules.rates.items()]
    pull = np.append(np.multiply(doubts, scales), DOUBT) ** -2.0
    for number in range(STEPS):
        log_odds = model.log_odds(point)
        if number % STEPS_A_GRADIENT == 0:
            rows = model.gradients(point, log_odds)
        chances = logistic(log_odds)
        hessian = (rows.T * decided * chances * (1 - chances)) @ rows + np.diag(pull)
        downhill = rows.T @ (wins - decided * chances) - pull * (point - start)
        step = np.linalg.solve(hessian, downhill)
        point = point + step / max(1.0, np.abs(step).max() / DOUBT)
        if np.abs(step).max() < 0.03:
            break
    return {name: float(f"{exp(x):.3g}") for name, x in zip(model.names, point, strict=False)}
