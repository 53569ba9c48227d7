import pytest

from battles.engine.analysis.bouts import score_bout
from battles.engine.analysis.fit import Sample, fit_tariff
from battles.engine.analysis.residuals import residuals
from battles.engine.analysis.scores import Score
from battles.engine.analysis.training import training_bouts
from battles.engine.analysis.upgrades import Build
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import NO_FACTION
from tests.engine.analysis.toy import Toy, fleet, ship

MISPRICED = Toy(guns=0.9, hull=0.3)


@pytest.fixture(scope="module")
def samples():
    bouts = training_bouts(MISPRICED, 1, range(2400))
    return [Sample(bout.fleet, bout.rival, score_bout(bout)) for bout in bouts]


@pytest.fixture(scope="module")
def fit(samples):
    return fit_tariff(MISPRICED, samples)


def test_the_fit_finds_the_square_law(fit):
    assert fit.tariff["guns"] == pytest.approx(0.5, abs=0.08)
    assert fit.tariff["hull"] == pytest.approx(0.5, abs=0.08)
    assert fit.tariff["plated"] == pytest.approx(41, abs=8)
    assert fit.loss_after < fit.loss_before - 0.1


def test_less_doubt_keeps_nearer_to_the_present_numbers(samples, fit):
    assert fit.tariff["guns"] + 0.1 < fit_tariff(MISPRICED, samples, 0.01).tariff["guns"] < 0.9


def test_the_stock_fleets_keep_their_price(fit):
    before = MISPRICED.tally(ship(), NO_FACTION, MISPRICED.tariff).worth
    assert MISPRICED.tally(ship(), NO_FACTION, fit.tariff).worth == pytest.approx(before, rel=0.01)


def test_a_hindrance_that_helps_keeps_its_sign_and_is_reported(fit):
    jinx = next(trait for trait in fit.traits if trait.key == "jinx")
    assert (jinx.new, jinx.contrary) == (-1, True)
    assert jinx.low > 10
    assert all(isinstance(trait.new, int) and trait.new for trait in fit.traits)


def test_residuals_point_at_what_the_formula_leaves_out(samples):
    class BlindToRank(Toy):
        def tally(self, ship, faction, tariff):
            return super().tally(ship, faction, {**tariff, "skill": 1.0})

    rules = BlindToRank()
    found = residuals(rules, fit_tariff(rules, samples), samples)
    ace = next(group for group in found.groups if group.label == "ace")
    assert ace.clear
    assert ace.change == pytest.approx(0.17, abs=0.07)


def test_a_rogue_raises_the_price_of_what_random_fleets_seldom_hold():
    class Swarming(Toy):
        """Ten ships or more always win, and the random pairings never have so many."""

        def play(self, setup, dice, log):
            for side, each in setup.fleets.items():
                if len(each.ships) >= 10:
                    log.end(side, "T1", "Swamped.")
                    return
            yield from super().play(setup, dice, log)

    def price(bouts):
        fit = fit_tariff(rules, [Sample(b.fleet, b.rival, score_bout(b)) for b in bouts])
        return rules.tally(cheapest.ship, NO_FACTION, fit.tariff).worth

    rules, cheapest = Swarming(), Build(ship(1, 1), NO_FACTION)
    plain, taught = (training_bouts(rules, 1, range(600), [cheapest] * n) for n in (0, 40))
    assert price(taught) > 1.2 * price(plain)


def test_nothing_is_fitted_to_draws_alone():
    with pytest.raises(BadInput, match="No battle was decided"):
        fit_tariff(MISPRICED, [Sample(fleet(ship()), fleet(ship()), Score(draws=2))])
