"""The story, the card and the bill."""

import pytest

from battles.engine.core.fleet import Faction, Fleet
from battles.engine.core.legality import appraise
from battles.engine.core.play import fight, prepare
from battles.engine.eagles import RULES
from battles.engine.eagles.narrator import EaglesNarrator
from tests.engine.eagles.scene import gun, ship


@pytest.mark.parametrize("matchup", RULES.stock.matchups, ids=lambda matchup: matchup.id)
def test_the_story_tells_every_event_and_its_figures_agree_with_them(matchup):
    report = fight(prepare(RULES, matchup.a, matchup.b, matchup.scenario, matchup.options), 5)
    story = RULES.tell(report)
    assert len(story.beats) == len(report.events)
    for event, beat in zip(report.events, story.beats, strict=True):
        if event["type"] == "move":
            assert (beat.path[0].x, beat.path[-1].y) == (event["from"]["x"], event["to"]["y"])
        if event["type"] == "attack":
            assert beat.dice == (event["attack"]["die"], event["defence"]["die"])
            assert (beat.shot.target, beat.shot.hit) == (event["target"], event["hit"])
    totals = {e["ship"]: e["total"] for e in report.events if e["type"] == "damage"}
    assert {
        ship: f["Damage taken"] for ship, f in story.figures.items() if ship in totals
    } == totals
    assert len(story.board.features) == len(report.events[0]["markers"])


def test_a_guard_and_a_placing_are_shown_on_the_board():
    fleet = RULES.stock.fleets[0]
    report = fight(prepare(RULES, fleet, fleet, options={"deployment": "players"}), 1)
    tags = {}
    for event, beat in zip(report.events, RULES.tell(report).beats, strict=True):
        tags |= beat.tags
        if event["type"] == "deploy":
            assert beat.places[event["ship"]].y == event["y"]
        if event["type"] == "activation":
            assert ("guard" in tags.get(event["ship"], "")) == (len(event["dice"]) < 3)
    assert tags


def test_a_move_is_told_by_its_manoeuvres():
    matchup = RULES.stock.matchups[0]
    narrator = EaglesNarrator(fight(prepare(RULES, matchup.a, matchup.b), 1))
    at = {"x": 9, "y": 9, "heading": 0}
    sticks = [
        {"kind": "tight", "turn_start": -45, "turn_end": -45},
        {"kind": "reverse", "turn_start": 0, "turn_end": 90, "die": 2, "passed": False},
    ]
    beat = narrator.on_move({"ship": "a1", "thrust": 1, "sticks": sticks, "from": at, "to": at})
    assert (
        beat.text == "Sparrow opens the throttle, breaks hard to starboard "
        "and fumbles a reverse turn, covering 6″."
    )
    assert (beat.dice, beat.boosted, beat.path[1].heading) == ((2,), True, 270)


def test_a_sheet_shows_values_after_traits_with_boxes_for_damage_and_shots():
    craft = ship(guns=[gun(arcs=("fore", "port")), gun("torpedo")])
    sheet = RULES.sheet(craft, Faction(traits=("racing_engines", "long_guns")))
    assert (sheet.stats[0].value, sheet.mounts[0].stats[0].value) == ("4", "18″")
    assert sheet.mounts[0].arcs == ((-45, 45), (45, 135))
    assert [track.boxes for track in sheet.tracks] == [("", "", "!", "X"), ("", "", "")]


def test_eh11_a_better_gun_costs_more_on_a_better_hull():
    def upgrade(**hull):
        weak, strong = (ship(guns=[gun(power=power)], **hull) for power in (1, 4))
        return RULES.bill(strong, Faction()).points - RULES.bill(weak, Faction()).points

    assert upgrade(durability=6, combat=4) > 2 * upgrade(durability=1, combat=1)


@pytest.mark.parametrize(("key", "least"), [("missile", 2), ("torpedo", 3)])
def test_a_missile_needs_power_and_its_markup_grows_with_the_pilot(key, least):
    def markup(skill):
        plain, guided = (ship(guns=[gun(*keys)], skill=skill) for keys in ((), (key,)))
        return RULES.bill(guided, Faction()).points / RULES.bill(plain, Faction()).points

    assert not list(RULES.design_problems(ship(guns=[gun(key, power=least)]).design))
    (problem,) = RULES.design_problems(ship(guns=[gun(key, power=least - 1)]).design)
    assert f"needs power {least}" in problem
    assert markup("ace") > 1.1 * markup("rookie")


def test_eh11_an_attack_bonus_costs_most_on_a_ship_that_can_hardly_hit_without_it():
    def markup(combat):
        plain, sighted = (ship(guns=[gun(*keys)], combat=combat) for keys in ((), ("accurate",)))
        return RULES.worth(sighted, Faction(), RULES.tariff) / RULES.worth(
            plain, Faction(), RULES.tariff
        )

    assert markup(0) > markup(5) > 1


def test_eh11_a_swarm_of_the_cheapest_ships_is_a_draft():
    def problems(*ships):
        return appraise(RULES, Fleet(game="eagles", name="Gnats", ships=ships)).problems

    gnat = ship(guns=[gun(power=1)], speed=1, durability=1, combat=0, skill="rookie")
    assert problems(*[gnat] * 9) == problems(*RULES.stock.fleets[0].ships * 10) == ()
    (problem,) = problems(*[gnat] * 10)
    assert "must cost at least 30 points a ship" in problem


def test_a_design_may_have_only_one_hindrance():
    assert not list(RULES.design_problems(ship("armoured", "brittle").design))
    problems = RULES.design_problems(ship("volatile", "brittle").design)
    assert list(problems) == ["It has 2 hindrances; the limit is 1."]


def test_a_bill_names_each_thing_that_is_paid_for():
    bill = RULES.bill(ship("brittle", talents=("lucky",)), Faction(traits=("drilled",)))
    assert [line.label for line in bill.lines] == [
        "Standard airframe",
        "Gun",
        "Durability 3",
        "Combat 2",
        "Speed 3",
        "Experienced pilot",
        "Brittle",
        "Lucky",
        "Drilled",
    ]


def test_stock_fleets_are_near_the_usual_points():
    """Red Reckoning is the furthest short, so that it fits version 2's limit as well."""
    for fleet in RULES.stock.fleets:
        assert 0.8 * RULES.usual_points <= appraise(RULES, fleet).points <= RULES.usual_points


def test_eh11_power_costs_most_on_a_ship_that_often_strikes_home():
    def markup(combat):
        weak, strong = (ship(guns=[gun(power=power)], combat=combat) for power in (1, 4))
        return RULES.bill(strong, Faction()).points / RULES.bill(weak, Faction()).points

    assert markup(5) > markup(1) > 1


def test_eh11_more_damage_costs_most_on_a_weak_gun():
    def markup(power):
        plain, piercing = (ship(guns=[gun(*keys, power=power)]) for keys in ((), ("piercing",)))
        return RULES.bill(piercing, Faction()).points / RULES.bill(plain, Faction()).points

    assert markup(1) > markup(4) > 1
