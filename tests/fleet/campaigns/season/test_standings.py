import subprocess
import sys

import pytest

from fleet.campaigns.formats import find_format
from fleet.campaigns.models import Campaign
from fleet.campaigns.season.glicko import Rating, rate
from fleet.campaigns.season.standings import Score, fold


def table(form, entries, scores):
    return find_format(form).rank(Campaign(), fold(entries, scores))


def order(form, entries, *scores):
    return "".join(line.entry for line in table(form, entries, [Score(*s) for s in scores]))


def test_glickmans_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    rating = rate(Rating(1500, 200, 0.06), games)
    assert rating.value == pytest.approx(1464.05, abs=0.005)
    assert rating.deviation == pytest.approx(151.52, abs=0.005)
    assert rating.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_result_is_one_period_in_which_each_meets_the_others_old_rating():
    winner, loser = table("ladder", "ab", [Score("a", "b", "b")])
    assert (winner.entry, round(winner.rating.value, 2)) == ("b", 1662.31)
    assert (loser.entry, round(loser.rating.value, 2)) == ("a", 1337.69)
    assert round(winner.rating.deviation, 2) == round(loser.rating.deviation, 2) == 290.32


def test_an_upset_after_a_very_long_streak_still_gives_a_rating():
    scores = [Score("a", "b", "a")] * 2000 + [Score("a", "b", "b")]
    top, _ = table("ladder", "ab", scores)
    assert top.entry == "a"
    assert 1500 < top.rating.value < 4000


def test_a_bye_scores_as_a_win_but_leaves_the_rating_alone():
    top, _ = table("swiss", "ab", [Score("b", None, "b")])
    assert (top.entry, top.points, top.byes, top.count(1), top.rating) == ("b", 3, 1, 0, Rating())


def test_a_ladder_breaks_ties_by_the_surer_rating_and_then_by_who_entered_first():
    assert order("ladder", "abcd", ("d", "c", None)) == "cdab"


def test_swiss_breaks_ties_by_opponents_points():
    games = ("a", "b", "a"), ("c", "d", "c"), ("d", "e", "d"), ("b", "e", None)
    assert order("swiss", "abcde", *games).startswith("dca")


def test_a_league_breaks_ties_by_the_games_between_those_who_are_level():
    games = ("a", "b", "b"), ("b", "c", "c"), ("c", "d", "c"), ("a", "d", "a")
    assert order("league", "abcd", *games) == "cbad"


def test_the_arithmetic_needs_no_django():
    modules = "glicko, bracket, standings, careers, squadron, homebrew"
    code = (
        f"from fleet.campaigns.season import {modules}; import sys; print('django' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
