import pytest
from msgspec.structs import replace

from battles.engine.analysis.fill import cost, filled, fillings, try_out
from battles.engine.core.errors import BadInput
from battles.engine.core.legality import appraise
from tests.engine.analysis.toy import Toy, fleet, ship

TOY = Toy()
DESIGNS = TOY.stock.designs


def limited(points, *ships):
    return replace(fleet(*ships), points_limit=points)


@pytest.mark.parametrize("start", [limited(120), limited(120, ship(), ship())])
def test_every_suggestion_is_legal_and_leaves_too_little_for_another_ship(start):
    found = fillings(TOY, start, DESIGNS, seed=1)
    assert len(set(found)) == len(found) > 2
    for filling in found:
        appraisal = appraise(TOY, filled(TOY, start, DESIGNS, filling))
        assert appraisal.legal
        assert 110 < appraisal.points == appraise(TOY, start).points + cost(filling)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (fleet(ship()), "no points limit"),
        (limited(30, ship()), "6 points left, and the cheapest ship costs 10"),
        (limited(25, ship()), "has 1 point left"),
        (limited(20, ship()), "over its limit"),
        (limited(5000, *[ship()] * 50), "already has 50 ships"),
    ],
)
def test_a_fleet_that_cannot_be_filled_is_told_why(start, cause):
    with pytest.raises(BadInput, match=cause):
        fillings(TOY, start, DESIGNS, seed=1)


@pytest.mark.parametrize("against", [100, fleet(*[ship()] * 4)])
def test_the_stronger_fleet_scores_higher(against):
    weak, strong = (
        try_out(TOY, limited(100, *[ship()] * size), against, 1, range(50)) for size in (2, 4)
    )
    assert weak.battles == strong.battles == 100
    assert weak.interval[1] < strong.interval[0]
