"""EH2, where the players deploy."""

from math import nan

import pytest

from battles.engine.core.dice import Dice
from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.play import Battle, fight
from battles.engine.eagles.decisions import Deploy, Placement
from battles.engine.verify import first_difference
from tests.engine.eagles.scene import Scene, battle, fleet, ship


def test_the_sides_take_turns_from_the_holder_and_ships_start_where_they_are_put():
    game = Battle(battle(fleet(*[ship()] * 3), fleet(ship()), deployment="players"), Dice(1))
    holder, order = game.log.events[-1]["side"], []
    while isinstance(asked := game.pending, Deploy):
        order.append(asked.ship.id)
        game.answer(Placement(asked.zone[1], 5 * len(order), -30))
        assert (asked.ship.position.imag, asked.ship.heading) == (5 * len(order), 330)
    assert order == (["a1", "b1"] if holder == "a" else ["b1", "a1"]) + ["a2", "a3"]
    assert [event["ship"] for event in game.log.events if event["type"] == "deploy"] == order


@pytest.mark.parametrize(
    ("side", "answer"),
    [
        ("a", Placement(*at))
        for at in ((3.1, 9, 0), (-1, 9, 0), (1, 37, 0), (nan, 9, 0), (1, 9, nan))
    ]
    + [("b", Placement(32.9, 9, 180)), ("b", Placement(1, 9, 180)), ("a", (1, 9, 0))],
)
def test_a_place_outside_the_sides_own_strip_is_refused(side, answer):
    scene = Scene()
    with pytest.raises(IllegalAnswer):
        Deploy(side, scene.table, getattr(scene, f"{side}1")).check(answer)


@pytest.mark.parametrize("scenario", ["dogfight", "escort", "reconnaissance"])
def test_commanders_deploy_and_the_report_verifies(scenario):
    setup = battle(fleet(*[ship()] * 12), fleet(ship(), ship()), scenario, deployment="players")
    report = fight(setup, 1, ("standard", "random"))
    places = {(e["x"], e["y"]) for e in report.events if e["type"] == "deploy" and e["x"] <= 3}
    assert (len(places), first_difference(report)) == (12, None)
