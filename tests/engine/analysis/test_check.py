import pytest
from msgspec.structs import replace

from battles.engine.analysis.break_even import Result
from battles.engine.analysis.check import Finding, squadron
from battles.engine.analysis.doubts import doubts
from battles.engine.analysis.measuring import measure
from battles.engine.analysis.scores import Score
from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from tests.engine.analysis.toy import Toy, ship
from tests.engine.own_traits.samples import MIRROR_HULL

RATIOS = (1.0, 0.8, 1.0, 1.25, 1.0, 0.6, 1.0, 1.65)


def finding_of(price, scores):
    results = [Result(4 * price * ratio, s) for ratio, s in zip(RATIOS, scores, strict=True)]
    return Finding(4 * price, 4 * price, 0, results, copies=4)


def scores_of_a_design_worth(factor, slope=5):
    wins = [round(400 / (1 + (ratio / factor) ** slope)) for ratio in RATIOS]
    return [Score(won, 400 - won) for won in wins]


@pytest.mark.parametrize(("worth", "verdict"), [(130, "cheap"), (100, "fair"), (70, "dear")])
def test_the_suggested_price_is_where_the_design_breaks_even(worth, verdict):
    finding = finding_of(100, scores_of_a_design_worth(worth / 100))
    assert finding.verdict == verdict
    assert finding.suggested == pytest.approx(worth, abs=1)
    assert finding.suggested_range[0] < worth < finding.suggested_range[1]


@pytest.mark.parametrize("slope", [1.5, 4, 9])
@pytest.mark.parametrize(
    ("worth", "error", "verdict"), [(1.25, 0.25, "cheap"), (1.1, 0.1, "fair"), (0.8, -0.25, "dear")]
)
def test_the_verdict_is_the_same_however_much_luck_a_game_has(slope, worth, error, verdict):
    finding = finding_of(100, scores_of_a_design_worth(worth, slope))
    assert (finding.verdict, finding.error) == (verdict, pytest.approx(error, abs=0.01))
    assert finding.error_range[0] < error < finding.error_range[1]


def test_a_design_that_never_wins_gets_no_wild_price():
    finding = finding_of(90, [Score(losses=120)] * len(RATIOS))
    assert finding.verdict == "dear"
    assert 18 <= finding.suggested < 54


def test_draws_alone_give_no_verdict():
    assert finding_of(90, [Score(draws=120)] * len(RATIOS)).verdict == "unclear"


def test_an_underpriced_design_is_found_cheap_in_battle():
    hull_is_nearly_free = Toy(hull=0.1)
    fleet = squadron(hull_is_nearly_free, ship(hull=8))
    assert measure(hull_is_nearly_free, fleet, precision=0.1).verdict == "cheap"


def test_an_illegal_design_is_refused_with_its_problem():
    design = ship().design
    with pytest.raises(BadInput, match="3 weapons; the limit is 2"):
        squadron(Toy(), replace(ship(), design=replace(design, weapons=design.weapons * 3)))


def test_the_formula_is_sure_of_a_stock_ship_and_says_why_not_of_an_odd_one():
    rules = GAMES["eagles"]
    design = rules.stock.designs[0]
    assert not list(doubts(rules, design, 60))
    odd = replace(design, weapons=(), traits=(MIRROR_HULL,))
    assert list(doubts(rules, odd, 10)) == [
        "it has a trait that a player wrote",
        "it is unarmed",
        "it is cheap enough to fly in swarms",
    ]
