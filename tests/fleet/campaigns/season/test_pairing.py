from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleet.campaigns.formats.league.pairing import league
from fleet.campaigns.formats.swiss.pairing import swiss


def every_pairing(players):
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        for others in every_pairing([player for player in rest if player != other]):
            yield [(first, other), *others]


def swiss_season(size, rounds, dice):
    """Each round's pairings, with all that came before it."""
    points, earlier = dict.fromkeys(map(str, range(size)), 0), []
    for _ in range(rounds):
        pairings = swiss(dict(sorted(points.items(), key=lambda item: -item[1])), earlier)
        yield pairings, list(earlier)
        earlier += pairings
        for a, b in pairings:
            points[dice.choice([a, b or a])] += 3


@given(st.integers(2, 8), st.integers(0, 999))
def test_swiss_makes_no_rematch_while_one_can_be_avoided(size, seed):
    players = list(map(str, range(size)))
    for pairings, earlier in swiss_season(size, size, Random(seed)):
        assert sorted(p for pair in pairings for p in pair if p) == players
        met = {frozenset(pair) for pair in earlier}
        choices = every_pairing([*players, None] if size % 2 else players)
        if any(met.isdisjoint(map(frozenset, choice)) for choice in choices):
            assert met.isdisjoint(map(frozenset, pairings))


@given(st.sampled_from([3, 5, 7, 9]), st.integers(0, 999))
def test_no_one_has_a_second_bye_before_all_have_had_one(size, seed):
    byes = Counter(dict.fromkeys(map(str, range(size)), 0))
    for pairings, _ in swiss_season(size, 2 * size + 1, Random(seed)):
        byes.update(a for a, b in pairings if b is None)
        assert max(byes.values()) - min(byes.values()) <= 1


def test_swiss_pairs_like_with_like_and_gives_the_bye_to_the_foot_of_the_table():
    points = {"a": 6, "b": 6, "c": 3, "d": 3, "e": 0}
    assert swiss(points, []) == [("a", "b"), ("c", "d"), ("e", None)]
    assert swiss(dict.fromkeys("abcde", 0), [])[-1] == ("e", None)


def test_side_a_goes_to_whoever_has_had_it_less():
    assert swiss({"a": 3, "b": 0}, [("a", "b")]) == [("b", "a")]


def games(pairings):
    return sorted(tuple(sorted(pair)) for pair in pairings if pair[1])


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 9, 12])
def test_a_league_plays_every_pair_once_in_the_fewest_rounds_and_then_again(size):
    players, earlier, rounds = list("abcdefghijkl"[:size]), [], size - 1 + size % 2
    for leg in (1, 2):
        for number in range(1, rounds + 1):
            earlier += league(players, earlier, (leg - 1) * rounds + number)
        assert games(earlier) == sorted(list(combinations(players, 2)) * leg)


def test_a_late_joiner_still_meets_everyone_before_anyone_meets_twice():
    earlier = league(list("abcd"), [], 1)
    for number in range(2, 9):
        if len(games(earlier)) < 10:
            earlier += league(list("abcde"), earlier, number)
    assert games(earlier) == list(combinations("abcde", 2))
