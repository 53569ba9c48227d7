"""A mission file is read, written back, and told all its faults."""

import pytest

from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import write_ship
from battles.engine.core.missions.board import board_of
from battles.engine.core.missions.file import write_mission
from battles.engine.core.missions.problems import mission_problems
from battles.engine.core.missions.words import victory_text
from battles.engine.core.play import prepare
from battles.engine.registry import find_game, read_mission

EAGLES = find_game("eagles")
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
PLACE = {"x": 18, "y": 4, "radius": 3}
CONVOY = {"key": "convoy", "side": "a", **PLACE, **write_ship(EAGLES.stock.fleets[0].ships[0])}


def objective(kind, **fields):
    return {"objectives": [{"side": "a", "kind": kind, "points": 5, **fields}]}


def test_a_short_file_is_legal_and_says_how_it_is_won():
    mission = read_mission(RELAY)
    assert mission_problems(EAGLES, mission) == ()
    assert victory_text(mission)[0] == (
        "Either side: 20 VP for each round that ends with only its ships in Relay."
    )


def test_every_part_survives_a_round_trip():
    mission = read_mission(
        RELAY
        | {
            "a": {"name": "Guards", "briefing": "Hold.\nFast.", "share": 80, "start": PLACE},
            "waves": [{"side": "b", "round": 3, "percent": 50, "heading": 90, **PLACE}],
            "ships": [CONVOY | {"count": 2, "anchored": True}],
        }
    )
    assert mission_problems(EAGLES, mission) == ()
    assert read_mission(write_mission(mission)) == mission


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"zones": [{"key": "relay", **PLACE, "x": 50}]}, "zones[0]", "off the table"),
        ({"zones": [{"key": "relay", **PLACE}] * 2}, "zones[1]", "used twice"),
        ({"terrain": [{"kind": "lava", **PLACE}]}, "terrain[0]", "“lava” is not terrain"),
        ({"terrain": [{"kind": "mines", **PLACE, "x": 4, "y": 18}]}, "a.start", "no room"),
        ({"a": {"start": {**PLACE, "y": 1}}}, "a.start", "no room"),
        (objective("hold"), "objectives[0]", "names no zone"),
        (objective("hold", zone="relai"), "objectives[0]", "Did you mean “relay”"),
        (objective("destroy", ship="ghost"), "objectives[0]", "no ship “ghost”"),
        (objective("survive", round=9), "objectives[0]", "never comes"),
        (objective("destroy", ship="convoy") | {"ships": [CONVOY]}, "objectives[0]", "only Orange"),
    ],
)
def test_a_faulty_draft_is_read_and_drawn_and_its_fault_is_named(change, field, words):
    mission = read_mission(RELAY | change)
    (problem,) = mission_problems(EAGLES, mission)
    assert (problem.field, words in problem.cause) == (field, True)
    assert board_of(EAGLES.mission_kit, mission).features
    assert victory_text(mission)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rounds": 31}, "rounds: “31” is outside 1 to 30"),
        ({"zones": RELAY["zones"] * 21}, "the limit is 20"),
        ({"zones": [{"key": "z", **PLACE, "x": float("nan")}]}, r"zones\[0\].x"),
        (objective("conquer"), "not a known kind of objective"),
    ],
)
def test_what_cannot_be_held_is_refused(change, words):
    with pytest.raises(BadInput, match=words):
        read_mission(RELAY | change)


def test_older_rules_refuse_a_mission_by_name():
    old = find_game("eagles", 3)
    with pytest.raises(BadInput, match="cannot play “Hold the Relay”"):
        prepare(old, *old.stock.fleets[:2], mission=read_mission(RELAY))
