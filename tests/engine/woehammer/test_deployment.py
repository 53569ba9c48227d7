"""WH2: players deploy their own ships."""

import pytest
from msgspec.structs import replace

from battles.engine.core.dice import ScriptedDice
from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.play import Battle, fight, prepare
from battles.engine.core.report import read_report
from battles.engine.verify import first_difference
from battles.engine.woehammer.decisions import Bid, Station
from tests.engine.woehammer import RULES

STOCK = RULES.stock.fleets[0]
ONE, TWO = (replace(STOCK, ships=STOCK.ships[:count]) for count in (1, 2))
PLAYERS = {"deployment": "players"}


def deploying(die):
    return Battle(prepare(RULES, ONE, TWO, options=PLAYERS), ScriptedDice([die, 3, 3, 3, 3]))


def test_wh2_the_sides_take_turns_and_ships_start_where_they_are_put():
    battle = deploying(die=4)
    for station in (Station(36, 0, 90), Station(12, 48, 359), Station(47.5, 20, 180)):
        battle.answer(station)
    placed = [e["ships"] for e in battle.log.events if e["type"] == "deploy"]
    assert [(key, *ship["at"].values()) for ships in placed for key, ship in ships.items()] == [
        ("b1", 36, 0, 90),
        ("a1", 12, 48, 359),
        ("b2", 47.5, 20, 180),
    ]
    assert isinstance(battle.pending, Bid)


@pytest.mark.parametrize(
    ("die", "station", "cause"),
    [
        (3, Station(12.5, 20, 0), "within 12″ of its own edge"),
        (4, Station(12, 20, 0), "within 12″ of its own edge"),
        (3, Station(5, 49, 0), "on the table"),
        (3, Station(float("nan"), 20, 0), "on the table"),
        (3, Station("5", 20, 0), "not a place"),
        (3, (5, 20, 0), "not a place"),
        (3, Station(5, 20, 360), "0 to 359 whole degrees"),
        (3, Station(5, 20, 1.5), "0 to 359 whole degrees"),
    ],
)
def test_wh2_a_place_outside_the_zone_is_refused_with_its_cause(die, station, cause):
    with pytest.raises(IllegalAnswer, match=cause):
        deploying(die).answer(station)


@pytest.mark.parametrize("scenario", RULES.scenarios[:2], ids=lambda scenario: scenario.key)
def test_a_battle_that_players_deploy_is_told_and_verifies(scenario):
    report = read_report(fight(prepare(RULES, ONE, TWO, scenario.key, PLAYERS), 1).to_json())
    assert (report.options["deployment"], first_difference(report)) == ("players", None)
    assert {ship for beat in RULES.tell(report).beats for ship in beat.places} == {"a1", "b1", "b2"}


def test_a_report_of_the_standard_deployment_does_not_name_it():
    assert fight(prepare(RULES, ONE, TWO), 1).options == {"rounds": 6}
