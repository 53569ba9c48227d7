"""EH15, with scripted dice, and the commander's care for it."""

import pytest

from battles.engine.core.missions.mission import Mission, Objective, Terrain, Zone
from battles.engine.core.play import fight, prepare
from battles.engine.eagles.tabletop import Marker
from tests.engine.eagles import RULES
from tests.engine.eagles.scene import Scene, fleet, ship


@pytest.mark.parametrize(("speed", "die", "damage"), [(3, 3, 2), (3, 4, 0), (4, 4, 2)])
def test_the_further_a_ship_flies_through_mines_the_likelier_it_strikes_one(speed, die, damage):
    scene = Scene(dice=[1, die], a1=ship(speed=speed))
    scene.table.mines.append(Marker("Minefield", 11 + 18j, 2))
    scene.activate()
    assert (scene.a1.damage, scene.last("terrain")["passed"]) == (damage, not damage)


def test_flying_out_of_a_minefield_is_safe():
    scene = Scene(dice=[1])
    scene.table.mines.append(Marker("Minefield", 7 + 18j, 2))
    scene.activate()
    assert scene.events("terrain") == []


@pytest.mark.parametrize(("distance", "fired"), [(6, True), (6.5, False)])
def test_only_a_short_shot_crosses_a_cloud(distance, fired):
    scene = Scene()
    scene.table.clouds.append(Marker("Dust cloud", 18 + 18j, 1))
    assert bool(scene.shoot(distance=distance, heading=0)) == fired


def flown(commanders, kind, seeds=range(6)):
    """The events of a race for a zone that lies behind a piece of terrain."""
    mission = Mission(
        game="eagles",
        name="Test",
        rounds=4,
        zones=(Zone(key="goal", x=24, y=18, radius=3),),
        terrain=(Terrain(kind=kind, x=16, y=18, radius=2),),
        objectives=(Objective(side="a", kind="scan", zone="goal", points=1),),
    )
    setup = prepare(RULES, fleet(ship(skill="ace")), fleet(ship(guns=[])), mission=mission)
    reports = (fight(setup, seed, commanders) for seed in seeds)
    return [e["type"] for report in reports for e in report.events if e.get("ship") == "a1"]


def test_the_commander_steers_round_mines_to_its_objective():
    kinds = flown(("standard", "standard"), "mines")
    assert (kinds.count("terrain"), kinds.count("objective") >= 5) == (0, True)


def test_a_missions_asteroid_is_rolled_for():
    assert "asteroid" in flown(("random", "standard"), "asteroid", range(30))
