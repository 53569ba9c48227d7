"""Fit the rates of own traits.

Fleets of one design, with a random trait, meet the field at about the same points. Only benefits
are fought, since what a hindrance refunds is a share of the benefit's rate.
"""

from collections.abc import Sequence
from math import exp, log

import numpy as np

from battles.engine.analysis.bouts import Bout, Stream, draw_seed, even_scenario
from battles.engine.analysis.designed import designed_ship
from battles.engine.analysis.fit import Array, Sample, logistic
from battles.engine.analysis.scores import FIRST_SLOPE
from battles.engine.analysis.upgrades import Build
from battles.engine.analysis.yard import Yard, price_of
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import NO_FACTION, Fleet
from battles.engine.core.own_traits.holding import held
from battles.engine.core.own_traits.rates import Rates, first_rates, names_used
from battles.engine.core.own_traits.sampling import given_to, random_own
from battles.engine.core.ruleset import RuleSet

BATTLES = 2
YARD = 1000
SPREAD = 0.18
"""At exactly equal points, nothing would show how much a point is worth."""
DOUBT, POWER_DOUBT = 0.8, 0.2
"""How far the logarithm of a rate or share, and of a power, is expected to move."""
LEAD_DOUBT = 0.03
NUDGE = 1e-3
STEPS, STEPS_A_GRADIENT = 6, 2


def _gifted(rules: RuleSet, dice: Dice) -> Build:
    """Draw a ship of the kind that people design, with one random benefit."""
    own = random_own(rules, dice, most=2, hindrances=False)
    while True:
        build = Build(*given_to(own, designed_ship(rules, dice, NO_FACTION), NO_FACTION))
        if build.legal(rules):
            return build


def _bout(yard: Yard, dice: Dice, number: int) -> Bout:
    rules = yard.rules
    fleet = _gifted(rules, dice).fleet(rules, rules.usual_points)
    rival = yard.rival(dice, price_of(rules, fleet) * exp(SPREAD * (2 * dice.fraction() - 1)))
    return Bout(rules, fleet, rival, even_scenario(rules, number), draw_seed(dice), BATTLES)


def trait_bouts(rules: RuleSet, seed: int, numbers: range) -> list[Bout]:
    yard = Yard(rules, Stream.OWN_RATES.dice(seed), YARD)
    return [_bout(yard, Stream.OWN_RATES.dice(seed, number), number) for number in numbers]


def _log_prices(rules: RuleSet, fleets: Sequence[Fleet]) -> Array:
    """Give the logarithms of the prices of fleets whose ships are all alike."""
    return np.log([len(f.ships) * rules.worth(f.ships[0], f.faction, rules.tariff) for f in fleets])


class _Model:
    """The log odds of each sample, from a point.

    That holds the logarithms of the rates, then the lead that any fleet of one design has over the
    field, and then the logarithm of the slope.
    """

    def __init__(self, rules: RuleSet, samples: Sequence[Sample]) -> None:
        self.rules, self.names = rules, list(rules.rates)
        self.fleets = [sample.fleet for sample in samples]
        self.rivals = np.log([price_of(rules, sample.rival) for sample in samples])
        self.users: dict[str, list[int]] = {name: [] for name in self.names}
        for row, fleet in enumerate(self.fleets):
            (own,) = held(fleet.ships[0], fleet.faction)
            for name in names_used(rules.vocabulary, own):
                self.users[name].append(row)

    def _at(self, point: Array) -> RuleSet:
        return self.rules.with_rates(dict(zip(self.names, map(exp, point), strict=False)))

    def log_odds(self, point: Array) -> Array:
        return exp(point[-1]) * (
            _log_prices(self._at(point), self.fleets) + float(point[-2]) - self.rivals
        )

    def gradients(self, point: Array, log_odds: Array) -> Array:
        """Take finite differences, over the samples that each rate touches."""
        slope, gradients = exp(point[-1]), np.zeros((len(log_odds), len(point)))
        for column, rows in enumerate(self.users.values()):
            nudged = self._at(point + NUDGE * (np.arange(len(point)) == column))
            moved = _log_prices(nudged, [self.fleets[row] for row in rows]) - self.rivals[rows]
            gradients[rows, column] = (slope * (moved + point[-2]) - log_odds[rows]) / NUDGE
        gradients[:, -2], gradients[:, -1] = slope, log_odds
        return gradients


def _rounded(name: str, rate: float) -> float:
    """Nothing is free, so a percentage is at least 1. A share or a power may be less."""
    is_percentage = " when " not in name and not name.endswith("power")
    return float(f"{max(1.0, rate) if is_percentage else rate:.3g}")


def fit_rates(rules: RuleSet, samples: Sequence[Sample], doubt: float = 1.0) -> Rates:
    """Take damped Gauss-Newton steps, with a weak pull towards the present rates.

    A `doubt` below 1 strengthens that pull, except on a rate that is still a first guess.
    """
    model = _Model(rules, samples)
    wins, decided = np.array([(each.score.wins, each.score.decided) for each in samples]).T
    start = point = np.array([*map(log, rules.rates.values()), 0.0, log(FIRST_SLOPE)])
    doubts = [POWER_DOUBT if name.endswith("power") else DOUBT for name in model.names]
    guesses = first_rates(rules.vocabulary)
    scales = [1.0 if rate == guesses.get(name) else doubt for name, rate in rules.rates.items()]
    pull = np.append(np.multiply(doubts, scales), (LEAD_DOUBT, DOUBT)) ** -2.0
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
    return {name: _rounded(name, exp(x)) for name, x in zip(model.names, point, strict=False)}
