"""Fairness, the worth of upgrades and the search for broken fleets, on a game with known faults."""

import pytest

from battles.engine.analysis.bouts import Bout, score_bout
from battles.engine.analysis.broken import most_broken
from battles.engine.analysis.fairness import (
    Kind,
    Trial,
    sampling_error,
    typical_error,
    unseen_fleets,
)
from battles.engine.analysis.measuring import Measurement
from battles.engine.analysis.scores import Score
from battles.engine.analysis.training import training_bouts
from battles.engine.analysis.upgrades import Build, cheapening, upgrades
from battles.engine.analysis.worth import measure_worth
from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import NO_FACTION
from battles.engine.core.legality import appraise
from tests.engine.analysis.toy import Toy, fleet, ship

TOY = Toy()


def test_a_bout_swaps_sides_so_that_going_first_is_no_help():
    class FirstWins(Toy):
        def play(self, setup, dice, log):
            log.end("a", "T1", "Over.")
            yield from ()

    assert score_bout(Bout(FirstWins(), fleet(ship()), fleet(ship()), "duel", 1, 10)) == Score(5, 5)


def test_pairings_repeat_from_their_seed_and_the_fit_never_sees_the_fleets_of_fairness():
    trained = training_bouts(TOY, 1, range(400))
    assert training_bouts(TOY, 1, range(4, 8)) == trained[4:8]
    tested = [each for kind in Kind for each in unseen_fleets(TOY, 1, kind, 4, TOY.usual_points)]
    assert not any(bout.fleet.ships == each.ships for bout in trained for each in tested)


def test_designed_fleets_are_legal_and_simple_and_nearly_spend_their_points(rules):
    for each in unseen_fleets(rules, 1, Kind.DESIGNED, 10, rules.usual_points):
        appraisal = appraise(rules, each)
        assert appraisal.legal
        assert 0.88 * rules.usual_points <= appraisal.points <= rules.usual_points
        assert len({ship.design.name for ship in each.ships}) <= 3
        assert {len(ship.design.weapons) for ship in each.ships} <= {1, 2}


def trial(measured, decided=400):
    return Trial(None, Measurement(100, measured, (measured - 4, measured + 4), 400, decided))


def test_a_price_is_within_a_margin_if_neither_figure_is_further_above_the_other():
    assert [n for n in range(80, 120) if trial(n).within(0.12)] == list(range(90, 113))
    assert not trial(100, decided=3).within(0.12)


def test_sampling_error_is_what_perfect_prices_would_show():
    trials = [trial(98), trial(102)]
    assert sampling_error(trials) == pytest.approx(typical_error(trials), rel=0.03)


def test_worth_flags_what_does_nothing_and_a_hindrance_that_helps():
    measured = {each.key: measure_worth(TOY, each, 1, battles=200) for each in upgrades(TOY)}
    assert set(measured) == {"hull", "power", "weapons", "ace", "plated", "paint", "jinx"}
    flagged = {key: worth.verdict for key, worth in measured.items() if not worth.as_priced}
    assert flagged == {"paint": "unclear", "jinx": "helps"}
    assert measured["plated"].score.battles < measured["paint"].score.battles == 200


def test_a_tariff_that_makes_an_improvement_cheaper_is_caught():
    assert cheapening(TOY, TOY.tariff, Dice(1)) == []
    assert cheapening(TOY, {**TOY.tariff, "skill": 0.9}, Dice(1)) == ["Green to Ace"]


def test_the_search_finds_the_underpriced_trait():
    champion = most_broken(TOY, 120, seed=1, steps=3, battles=100)
    assert appraise(TOY, champion.fleet).legal
    assert champion.fleet.points_limit == 120
    assert "jinx" in champion.fleet.ships[0].design.traits
    assert champion.score.battles == 100
    assert champion.score.interval[0] > 0.7


def test_the_search_starts_from_the_rogues_too():
    class Secretive(Toy):
        def play(self, setup, dice, log):
            names = {side: each.ships[0].design.name for side, each in setup.fleets.items()}
            log.end(next((side for side in names if names[side] == "H2P3"), None), "T1", "Over.")
            yield from ()

    rogue = Build(ship(2, 3), NO_FACTION)
    champion = most_broken(Secretive(), 120, seed=1, steps=0, battles=10, rogues=[rogue])
    assert (champion.fleet.ships[0], champion.score) == (rogue.ship, Score(wins=10))


def test_the_search_refuses_a_price_below_every_ship():
    with pytest.raises(BadInput, match="costs 2 or less"):
        most_broken(TOY, 2, seed=1, steps=0, battles=2)
