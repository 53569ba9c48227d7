"""Missions to test with."""

from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.missions.sampling import random_mission
from battles.engine.registry import read_mission
from fleet.collection.missions.services import create_mission
from tests.engine.own_traits.samples import MIRROR_HULL

RELAY = {
    "format": "readyroom.mission",
    "version": 1,
    "game": "eagles",
    "name": "Hold the Relay",
    "rounds": 8,
    "zones": [{"key": "relay", "x": 18, "y": 26, "radius": 4}],
    "terrain": [{"kind": "asteroid", "x": 18, "y": 12, "radius": 2}],
    "objectives": [{"side": "both", "kind": "hold", "zone": "relay", "points": 20}],
}


def relay(owner, **changes):
    return create_mission(user=owner, content=read_mission(RELAY | changes))


def with_ships(rules):
    """A random mission that brings ships. In Eagles, the first of them has an own trait."""
    missions = (random_mission(rules, Dice(seed)) for seed in range(100))
    mission = next(mission for mission in missions if mission.ships and mission.waves)
    if rules.key != "eagles":
        return mission
    first, *others = mission.ships
    ship = replace(first.ship, design=replace(first.ship.design, traits=(MIRROR_HULL,)))
    return replace(mission, ships=(replace(first, ship=ship), *others))
