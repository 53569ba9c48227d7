"""Fairness, the worth of upgrades and the search for broken fleets, on a game with known faults."""

import pytest

from battles.engine.analysis.bouts import Bout, Stream, score_bout
from battles.engine.analysis.broken import most_broken
from battles.engine.analysis.fairness import KINDS, Pairing, fair_share, measure_fairness
from battles.engine.analysis.fit import FULL_SIZE, TRAINING
from battles.engine.analysis.scores import Score
from battles.engine.analysis.upgrades import Build, cheapening, upgrades
from battles.engine.analysis.worth import measure_worth
from battles.engine.analysis.yard import Draw, Kind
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


def test_fairness_is_measured_on_legal_fleets_within_three_percent():
    pairings = measure_fairness(TOY, 1, pairings=24, battles=2)
    assert {pairing.kind for pairing in pairings} == set(Kind) - {Kind.FULL_SIZE}
    for pairing in pairings:
        fleets = pairing.bout.fleet, pairing.bout.rival
        low, high = sorted(appraise(TOY, each).points for each in fleets)
        assert high <= 1.03 * low
        if pairing.kind is Kind.FEW_AGAINST_MANY:
            assert len(fleets[0].ships) >= 2 * len(fleets[1].ships)


def test_pairings_repeat_from_their_seed_and_the_fit_never_sees_those_of_fairness():
    trained = TRAINING.bouts(TOY, 1, range(8))
    assert TRAINING.bouts(TOY, 1, range(4, 8)) == trained[4:]
    tested = Draw(stream=Stream.FAIRNESS, kinds=KINDS, battles=2).bouts(TOY, 1, range(8))
    assert not any(one.fleet.ships == other.fleet.ships for one in trained for other in tested)


def test_full_size_pairings_are_at_about_the_usual_limit():
    for bout in FULL_SIZE.bouts(TOY, 1, range(12)):
        assert appraise(TOY, bout.fleet).points == pytest.approx(TOY.usual_points, rel=0.031)
        assert appraise(TOY, bout.rival).points == pytest.approx(TOY.usual_points, rel=0.25)


def test_lopsided_and_undecided_pairings_are_not_fair():
    scores = [Score(35, 65), Score(13, 7, 180), Score(66, 34), Score(draws=200)]
    assert fair_share([Pairing(Kind.MIXED, None, score) for score in scores]) == 0.5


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
