import pytest
from msgspec.structs import replace

from battles.engine.analysis.check import LADDER, fight_rung, judge, squadron
from battles.engine.analysis.scores import Score
from battles.engine.core.errors import BadInput
from tests.engine.analysis.toy import Toy, ship


def scores_of_a_design_worth(factor):
    wins = [round(400 / (1 + (ratio / factor) ** 5)) for ratio in LADDER]
    return [Score(won, 400 - won) for won in wins]


@pytest.mark.parametrize(("worth", "verdict"), [(130, "cheap"), (100, "fair"), (70, "dear")])
def test_the_suggested_price_is_where_the_design_breaks_even(worth, verdict):
    finding = judge(100, 4, scores_of_a_design_worth(worth / 100))
    assert finding.verdict == verdict
    assert finding.suggested == pytest.approx(worth, abs=1)
    assert finding.suggested_range[0] < worth < finding.suggested_range[1]


def test_a_design_that_never_wins_gets_no_wild_price():
    finding = judge(90, 4, [Score(losses=120)] * len(LADDER))
    assert (finding.verdict, finding.suggested, finding.beyond_reach) == ("dear", 30, True)


def test_draws_alone_give_no_verdict():
    assert judge(90, 4, [Score(draws=120)] * len(LADDER)).verdict == "unclear"


def test_an_underpriced_design_is_found_cheap_in_battle():
    design = ship(traits=("jinx",)).design
    scores = [fight_rung(Toy(), design, 1, rung, bouts=15) for rung in range(len(LADDER))]
    finding = judge(23, 5, scores)
    assert finding.verdict == "cheap"
    assert 25 <= finding.suggested <= 31


def test_an_illegal_design_is_refused_with_its_problem():
    design = ship().design
    with pytest.raises(BadInput, match="3 weapons; the limit is 2"):
        squadron(Toy(), replace(design, weapons=design.weapons * 3))
