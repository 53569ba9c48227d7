import pytest

from battles.engine.analysis.even_share import EvenShare, even_share
from battles.engine.analysis.scores import Score

AHEAD, BEHIND = Score(30, 10), Score(10, 30)


def test_the_even_points_lie_between_the_last_win_and_the_first_loss():
    scores = {50: Score(40, 0), 100: AHEAD, 400: BEHIND}
    assert even_share(scores, now=100, points_a_percent=2) == EvenShare(200, 100)


def test_of_two_crossings_the_nearer_is_taken():
    scores = {25: AHEAD, 100: BEHIND, 200: AHEAD, 800: BEHIND}
    assert even_share(scores, now=100, points_a_percent=2).points == 50


@pytest.mark.parametrize(
    "scores",
    [{100: AHEAD, 400: AHEAD}, {100: Score(draws=9), 400: BEHIND}, {900: AHEAD, 1000: BEHIND}],
    ids=["one side always wins", "draws show nothing", "beyond the largest share"],
)
def test_there_may_be_no_even_share(scores):
    assert even_share(scores, now=100, points_a_percent=2) is None
