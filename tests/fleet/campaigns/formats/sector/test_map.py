"""The map, the fold and the computer's fleets, with no database."""

from collections import Counter
from itertools import combinations

import pytest

from battles.engine.core.legality import appraise
from battles.engine.registry import GAMES
from fleet.campaigns.formats.sector.rules.starmap import draw_map, home_on_the_rim
from fleet.campaigns.formats.sector.rules.war import Attack, Home, War
from fleet.campaigns.season.boons import BOONS
from fleet.campaigns.season.garrisons import raise_fleet


def drawn(players, seed=1):
    return draw_map(players, seed, ["dogfight", "escort"], 300)


def distances(stars, start):
    found, edge, steps = {}, {start}, 0
    while edge:
        found |= dict.fromkeys(edge, steps)
        edge, steps = {n for s in edge for n in stars[s].lanes} - found.keys(), steps + 1
    return found


@pytest.mark.parametrize("players", range(1, 33))
def test_every_home_has_the_same_around_it(players):
    for seed in range(3):
        stars = drawn(players, seed)
        homes = [star.number for star in stars if star.is_start]
        views = []
        for home in homes:
            away = distances(stars, home)
            assert len(away) == len(stars)
            assert all(away[other] >= 3 for other in homes if other != home)
            views.append(
                Counter(
                    (away[s.number], s.income, s.defence, s.scenario, bool(s.boon)) for s in stars
                )
            )
        assert len(homes) == players
        assert all(view == views[0] for view in views)
        assert len(stars[homes[0]].lanes) >= 2
        assert all(star.number in stars[n].lanes for star in stars for n in star.lanes)
        assert len({star.name for star in stars}) == len(stars)
        assert {star.boon for star in stars} == {"", *BOONS}
        assert min(abs(a.point - b.point) for a, b in combinations(stars, 2)) > 80


def test_the_seed_decides_the_map():
    assert drawn(5, 7) == drawn(5, 7)
    assert [star.lanes for star in drawn(5, 7)] != [star.lanes for star in drawn(5, 8)]


def test_late_homes_are_clear_of_every_system_and_touch_no_home():
    stars = drawn(1)
    for _ in range(31):
        home = home_on_the_rim(stars)
        assert min(abs(home.point - star.point) for star in stars) > 98
        assert not any(stars[number].is_start for number in home.lanes)
        stars.append(home)
    assert len({star.name for star in stars}) == len(stars)


def war_of(attacks, round=2, **more):
    stars = drawn(4)
    homes = {
        s.number: Home(e) for s, e in zip([s for s in stars if s.is_start], "abcd", strict=True)
    }
    return War(stars, homes, round, attacks, **more)


def test_a_player_defends_twice_in_a_round_unless_the_attacker_has_no_other_target():
    everything = [Attack(s.number, 1, "a", "", won=True) for s in drawn(4) if not s.is_start]
    mine, *theirs = (war_of([]).targets(entry)[0] for entry in "bcd")
    twice = [Attack(system, 2, entry, "a") for system, entry in zip(theirs, "cd", strict=True)]
    one_free = war_of([a for a in everything if a.system != mine] + twice)
    assert one_free.targets("b") == [mine]
    assert "attacked twice" in one_free.refusal("b", war_of([]).targets("b")[1])
    assert war_of(everything + twice).targets("b") == war_of([]).targets("b")


def test_influence_ranks_before_systems_and_the_winning_share_before_both():
    early = [Attack(1, 1, "a", "", won=True)]
    late = [Attack(system, 3, "b", "", won=True) for system in (2, 3)]
    war = war_of(early + late, round=3)
    assert [(b.members, b.influence, b.systems) for b in war.blocs(3)[:2]] == [
        (("a",), 6, 2),
        (("b",), 5, 3),
    ]
    assert war.blocs(3, share=14)[0].members == ("b",)


def test_homes_alone_win_nothing():
    war = war_of([], teams=dict.fromkeys("abcd", "All"))
    assert not war.blocs(1, share=10)[0].has_share


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_the_computers_fleets_are_legal_and_near_the_points_wanted(rules):
    for points in (1, rules.usual_points * 7 // 10, rules.usual_points, 2000):
        pinned = raise_fleet(rules, "Vega Garrison", points, "seed")
        appraisal = appraise(rules, pinned.fleet)
        assert appraisal.legal
        assert pinned.points == sum(bill.points for bill in appraisal.bills)
        assert len(pinned.berths) == 1 if points == 1 else 0.85 * points <= pinned.points <= points
