import pytest
from msgspec.structs import replace

from battles.engine.analysis.check import LADDER, fight_rung, judge, squadron
from battles.engine.analysis.scores import Score
from battles.engine.core.errors import BadInput
from tests.engine.analysis.toy import Toy, ship


def scores_of_a_design_worth(factor, slope=5):
    wins = [round(400 / (1 + (ratio / factor) ** slope)) for ratio in LADDER]
    return [Score(won, 400 - won) for won in wins]


@pytest.mark.parametrize(("worth", "verdict"), [(130, "cheap"), (100, "fair"), (70, "dear")])
def test_the_suggested_price_is_where_the_design_breaks_even(worth, verdict):
    finding = judge(100, 4, scores_of_a_design_worth(worth / 100))
    assert finding.verdict == verdict
    assert finding.suggested == pytest.approx(worth, abs=1)
    assert finding.suggested_range[0] < worth < finding.suggested_range[1]


@pytest.mark.parametrize("slope", [1.5, 4, 9])
@pytest.mark.parametrize(
    ("worth", "error", "verdict"), [(1.25, 0.25, "cheap"), (1.1, 0.1, "fair"), (0.8, -0.25, "dear")]
)
def test_the_verdict_is_the_same_however_much_luck_a_game_has(slope, worth, error, verdict):
    finding = judge(100, 4, scores_of_a_design_worth(worth, slope))
    assert (finding.verdict, finding.error) == (verdict, pytest.approx(error, abs=0.01))
    assert finding.error_range[0] < error < finding.error_range[1]
    assert (finding.band[0] < finding.score.share < finding.band[1]) == (verdict == "fair")


def test_a_design_that_never_wins_gets_no_wild_price():
    finding = judge(90, 4, [Score(losses=120)] * len(LADDER))
    assert (finding.verdict, finding.suggested, finding.beyond_reach) == ("dear", 30, True)


def test_draws_alone_give_no_verdict():
    assert judge(90, 4, [Score(draws=120)] * len(LADDER)).verdict == "unclear"


def ladder(rules, design):
    return [fight_rung(rules, design, 1, rung, bouts=15) for rung in range(len(LADDER))]


def test_an_underpriced_design_is_found_cheap_in_battle():
    assert 25 <= judge(23, 5, ladder(Toy(), ship(traits=("jinx",)).design)).suggested <= 31
    hull_is_nearly_free = Toy(hull=0.1)
    assert judge(17, 7, ladder(hull_is_nearly_free, ship(hull=8).design)).verdict == "cheap"


def test_an_illegal_design_is_refused_with_its_problem():
    design = ship().design
    with pytest.raises(BadInput, match="3 weapons; the limit is 2"):
        squadron(Toy(), replace(design, weapons=design.weapons * 3))
