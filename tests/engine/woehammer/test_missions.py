"""WH11: missions, played through with scripted dice and by the commander."""

import pytest

from battles.engine.core.dice import ScriptedDice
from battles.engine.core.errors import BadInput, IllegalAnswer
from battles.engine.core.missions.mission import (
    Force,
    Group,
    Mission,
    Objective,
    Start,
    Wave,
    Zone,
)
from battles.engine.core.play import Battle, fight, prepare
from battles.engine.registry import find_game
from battles.engine.woehammer.decisions import Deploy, Fire, Move, Station
from tests.engine.woehammer import RULES
from tests.engine.woehammer.staging import PASS, entrant, fleet, gun

A_FIRST = [1]
NEAR = Zone(key="near", x=16, y=24, radius=2)
HOME = Zone(key="home", x=22, y=24, radius=2)


def setup(*objectives, rounds=1, ships_a=1, options=None, **parts):
    """Side a starts at (8, 24), facing side b at (20, 24)."""
    mission = Mission(
        game="woehammer",
        name="Drill",
        rounds=rounds,
        zones=(NEAR, HOME),
        objectives=objectives,
        a=Force(start=Start(x=8, y=24, radius=3, heading=parts.pop("heading", 0))),
        b=Force(start=Start(x=20, y=24, radius=3, heading=180)),
        **parts,
    )
    ship = entrant("a1", armour=2, guns=(gun(5),), speed=8)
    a, b = fleet(*[ship] * ships_a), fleet(entrant("b1", armour=2, guns=(), speed=6))
    return prepare(RULES, a, b, options=options, mission=mission)


def played(setup, faces, orders):
    """Play one round, in which side a acts first and side b does nothing."""
    battle = Battle(setup, ScriptedDice([*A_FIRST, *faces]))
    for answer in (0, 0, *orders):
        battle.answer(answer)
    while battle.pending:
        battle.answer(None)
    return battle.log


def scorings(log):
    return [(e["side"], e["kind"], e["points"]) for e in log.events if e["type"] == "objective"]


def for_a(kind, **fields):
    return Objective(side="a", kind=kind, points=10, **fields)


@pytest.mark.parametrize("kind", ["hold", "scan", "reach"])
@pytest.mark.parametrize(("inches", "times"), [(5.9, 0), (6, 1)])
def test_a_zone_scores_for_a_ship_that_gets_into_it(kind, inches, times):
    log = played(setup(for_a(kind, zone="near")), PASS, [Move("a1", 0, inches)])
    assert scorings(log) == [("a", kind, 10)] * times
    assert ("a1" in log.fates()) == (kind == "reach" and times == 1)


def test_cargo_is_fetched_and_brought_home():
    drill = setup(for_a("retrieve", zone="near", home="home"))
    log = played(drill, [*PASS, *PASS], [Move("a1", 0, 8), Move("a1", 0, 6)])
    assert scorings(log) == [("a", "retrieve", 10)]


@pytest.mark.parametrize(("edge", "winner"), [("west", "a"), ("east", "b")])
def test_only_the_marked_edge_scores(edge, winner):
    drill = setup(for_a("exit", edge=edge), heading=180)
    log = played(drill, [*PASS, *PASS], [Move("a1", 0, 8), Move("a1", 0, 1)])
    assert (log.fates(), log.outcome.winner) == ({"a1": "escaped"}, winner)


def test_destroying_the_flagship_decides_the_battle():
    evasion, hits, saves, systems = [1, 1], [4, 4, 4, 4, 1], [1] * 4, [1, 1, 3, 3]
    drill = setup(for_a("destroy", ship="flagship", decisive=True), rounds=5)
    log = played(drill, [*PASS, *evasion, *hits, *saves, *systems], [Fire("a1")])
    assert (scorings(log), log.events[-1]["how"]) == ([("a", "destroy", 10)], "objective")


def test_a_flagship_that_lasts_is_protected_and_survives():
    log = played(setup(for_a("protect", ship="flagship"), for_a("survive", round=1)), [], [])
    assert scorings(log) == [("a", "survive", 10), ("a", "protect", 10)]


def test_a_wave_counts_for_the_orders_of_the_round_in_which_it_arrives():
    wave = Wave(side="a", round=2, percent=50, x=8, y=8, radius=3)
    report = fight(setup(for_a("survive", round=2), rounds=2, ships_a=4, waves=(wave,)), 1)
    pools = [e["orders"] for e in report.events if e["type"] == "pool" and e["side"] == "a"]
    assert pools == [3, 6]
    joins = [beat for beat in RULES.tell(report).beats if "joins the battle" in beat.text]
    assert [list(beat.gauges) for beat in joins] == [["a3"], ["a4"]]


def test_an_anchored_ship_neither_moves_nor_turns():
    ship = entrant("a1", armour=2, guns=()).ship
    fort = Group(key="fort", side="a", ship=ship, anchored=True, x=8, y=8, radius=2)
    for order in (Move("a2", 0, 1), Move("a2", 15, 0)):
        with pytest.raises(IllegalAnswer, match="up to 0"):
            played(setup(for_a("protect", ship="fort"), ships=(fort,)), [], [order])


@pytest.mark.parametrize(
    "objective",
    [for_a("reach", zone="near"), for_a("scan", zone="near"), for_a("exit", edge="north")],
    ids=lambda objective: objective.kind,
)
def test_the_commander_plays_for_an_objective(objective):
    report = fight(setup(objective, rounds=6), 2)
    assert any(event["type"] == "objective" for event in report.events)


def test_version_2_refuses_a_mission_by_name():
    old = find_game("woehammer", 2)
    with pytest.raises(BadInput, match="has no missions, so it cannot play “The Three Beacons”"):
        prepare(old, *old.stock.fleets[:2], mission=RULES.mission_kit.stock["three-beacons"])


def test_players_take_turns_to_place_their_ships_inside_their_zones():
    drill = setup(for_a("scan", zone="near"), ships_a=2, options={"deployment": "players"})
    battle = Battle(drill, ScriptedDice(A_FIRST))
    with pytest.raises(IllegalAnswer, match="inside its deployment zone"):
        battle.answer(Station(4, 24, 0))
    for station in (Station(5, 24, 90), Station(20, 27, 180), Station(9, 25, 0)):
        battle.answer(station)
    placed = [event["ships"] for event in battle.log.events if event["type"] == "deploy"]
    assert [list(ships) for ships in placed] == [["a1"], ["b1"], ["a2"]]
    assert placed[0]["a1"]["at"] == {"x": 5, "y": 24, "heading": 90}
    assert not isinstance(battle.pending, Deploy)


@pytest.mark.parametrize("key", RULES.mission_kit.stock)
def test_the_commander_deploys_where_a_mission_would_have_put_its_ships(key):
    def starts(deployment):
        report = fight(prepare(RULES, *RULES.stock.fleets[:2], key, {"deployment": deployment}), 1)
        RULES.tell(report)
        opening = [e for e in report.events if e["type"] == "deploy" and not e["round"]]
        return sorted((ship, at) for event in opening for ship, at in event["ships"].items())

    assert starts("players") == starts("standard")
