"""The rulebooks of every version, and their agreement with the engine."""

import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from django.urls import reverse
from django.utils.html import escape
from msgspec.structs import replace

from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES, MATCHUPS, VERSIONS
from battles.rulebook.book import book_of
from battles.rulebook.example import best_round, small_battle

every_version = pytest.mark.parametrize("version", VERSIONS.values(), ids=map("-".join, VERSIONS))


def steps_of(rules):
    return " ".join(step.text for section in book_of(rules).sections for step in section.steps)


def first_events(matchup, kind):
    matchup = MATCHUPS[matchup]
    report = fight(prepare(GAMES[matchup.game], matchup.a, matchup.b, matchup.scenario), seed=5)
    return [event for event in report.events if event["type"] == kind and event["round"] <= 1]


@every_version
@pytest.mark.django_db
def test_a_page_has_each_rule_once_and_no_dead_link(client, version):
    page = client.get(reverse("battles:rulebook", args=[version.key]), {"rules": version.version})
    ids = re.findall(r' id="([^"]+)"', page.text)
    assert len(ids) == len(set(ids))
    assert {rule.id for rule in version.rulebook} <= set(ids)
    assert all(escape(rule.text) in page.text for rule in version.rulebook)
    assert all(escape(chart.title) in page.text for chart in version.charts)
    assert set(re.findall(r'href="#([^"]+)"', page.text)) <= set(ids)


@every_version
def test_every_scenario_has_a_map_with_both_fleets(version):
    pages = {page.name: page for page in book_of(version).scenarios}
    for scenario in version.scenarios:
        drawn = ElementTree.fromstring(pages[scenario.name].map.svg)
        assert {"a", "b"} <= {group.get("class") for group in drawn}


@every_version
def test_the_worked_round_is_a_whole_round_of_a_real_battle(version):
    report, number = best_round(small_battle(version))
    beats = [beat for beat in version.tell(report).beats if beat.round == number]
    moments = book_of(version).example.moments
    assert [(m.text, m.dice) for m in moments] == [(beat.text, beat.dice) for beat in beats]
    assert any(beat.path for beat in beats)
    assert any(beat.shot and beat.shot.hit for beat in beats)


def test_the_worked_round_names_its_sides_and_each_weapons_arcs():
    example = book_of(GAMES["woehammer"]).example
    assert "The first fleet (blue) is The Ember Procession" in example.intro
    assert "Great Broadside (port, starboard): Firepower 6" in example.actors[1].profile


def test_a_ready_made_battle_gives_its_fleets_and_options():
    battles = dict(book_of(GAMES["galactica"]).matchups)
    assert battles["Long Patrol"] == (
        "Dogfight in Space: 1 Viper (veteran), 2 Viper (average) against 4 Raider (average). "
        "Starting VP, side a: 1."
    )
    assert dict(book_of(GAMES["eagles"]).matchups)["Aces High"].endswith("Asteroids: yes.")


def test_an_own_traits_effect_is_given_with_its_unit_and_its_range():
    effects = dict(book_of(GAMES["eagles"]).own_traits)["Effects"]
    assert "; −50 to +50% weapon range; +1 shot for a weapon" in effects


def test_markers_have_their_places_and_woehammer_its_round_limit():
    rows = [
        row
        for rules in GAMES.values()
        for page in book_of(rules).scenarios
        for row in (page.places.rows if page.places else ())
    ]
    assert ("Jump point", "27″", "18″", "4″") in rows
    assert ("Alpha", "10″", "27″", "3″") in rows
    assert ("Landing zone", "24″", "16″", "6″") in rows
    assert "lasts 6 rounds" in steps_of(GAMES["woehammer"])


@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("eagles", "rolls to stay", "three quarters"),
        ("eagles", "passes to your opponent", "on guard"),
        ("galactica", "A double destroys", "turbo or inverse motion"),
    ],
)
def test_the_steps_are_true_to_their_version(game, old, new):
    second, third = steps_of(VERSIONS[game, "2"]), steps_of(VERSIONS[game, "3"])
    assert (old in second, old in third) == (True, False)
    assert (new in second, new in third) == (False, True)


def test_eagles_lines_up_as_its_steps_say():
    """Five ships stand 18″ ÷ 5 apart. Facing west, the first is on the right: to the north."""
    (setup,) = first_events("eagles-dawn-patrol", "setup")
    north = [ship["y"] for key, ship in setup["ships"].items() if key[0] == "b"]
    assert [north[0] - y for y in north] == pytest.approx([n * 18 / 5 for n in range(5)])
    assert round(north[2] - 18, 6) in (-5, -3, -1, 1, 3, 5)


def test_galactica_lays_out_a_chase_as_its_text_says():
    text = book_of(GAMES["galactica"]).scenarios[1].paragraphs[1]
    at = {e["ship"]: (e["at"][0] + 1, e["at"][1] + 1) for e in first_events("shuttle-1", "deploy")}
    assert "column {}, row {}".format(*at["a1"]) in text
    assert f"column {at['b1'][0]} if the first fleet defends" in text
    assert [at[f"b{n}"][1] for n in (1, 2, 3, 4)] == [17, 19, 15, 21]


def test_galactica_moves_in_the_order_that_its_steps_give():
    matchup, sizes = MATCHUPS["dogfight-1"], {"a": 2, "b": 3}
    a, b = (
        replace(matchup.a, ships=matchup.a.ships[:2]),
        replace(matchup.b, ships=matchup.b.ships[:3]),
    )
    events = fight(prepare(GAMES["galactica"], a, b), seed=1).events
    moved = [e["ship"] for e in events if e["type"] == "move" and e["round"] == 1]
    numbers = [(int(ship[1]) - Fraction(1, 2)) / sizes[ship[0]] for ship in moved]
    assert numbers == sorted(numbers)
    assert " ".join(ship[0].upper() for ship in moved) in steps_of(GAMES["galactica"])
