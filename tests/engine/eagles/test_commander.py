from collections import Counter

import pytest
from msgspec.structs import replace

from battles.engine.core.fleet import Doctrine
from battles.engine.core.play import run
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.commander import StandardCommander
from battles.engine.eagles.geometry import on_table
from tests.engine.eagles import RULES
from tests.engine.eagles.scene import ALL_ROUND, Scene, battle, fleet, gun, ship

PATROL = RULES.stock.fleets[0]


def events(setup, kind, battles=20):
    logs = (run(setup, seed, record=True) for seed in range(battles))
    return [event for log in logs for event in log.events if event["type"] == kind]


def command(scene, **doctrine):
    """Let the commander answer all that a1's activation asks of side a."""
    answer = StandardCommander("a", Doctrine(**doctrine)).answer
    scene.activate(3, Plot=answer, Act=answer)


def test_it_beats_a_random_commander():
    setup = battle(PATROL, PATROL)
    wins = sum(run(setup, seed, ("standard", "random")).outcome.winner == "a" for seed in range(60))
    assert wins >= 56


def test_it_uses_every_kind_of_stick_with_thrust_retros_and_cards():
    setup = battle(PATROL, PATROL)
    moves = events(setup, "move")
    assert {s["kind"] for move in moves for s in move["sticks"]} == {
        "normal",
        "tight",
        "slip",
        "reverse",
    }
    assert {-1, 1} <= {move["thrust"] for move in moves}
    assert len({event["card"] for event in events(setup, "card")}) >= 10


@pytest.mark.parametrize("speed", range(1, 7))
def test_it_stays_on_the_table_at_any_speed(speed):
    wing = fleet(*[ship(speed=speed, skill="rookie")] * 3)
    moves = events(battle(wing, wing), "move", 15)
    strays = sum(not on_table(complex(move["to"]["x"], move["to"]["y"])) for move in moves)
    assert strays <= len(moves) / 100


def test_it_gets_on_a_tail_when_it_can():
    scene = Scene(dice=[6, 6, 6, *[1] * 5])
    scene.b1.place(12 + 29j, 67.5)
    command(scene)
    assert scene.last("attack")["aspect"] == "aft"


FACING, FLEEING = 180, 0


@pytest.mark.parametrize(
    ("skill", "aggression", "enemy", "dice"),
    [
        ("veteran", "balanced", (22 + 18j, FLEEING), 3),
        ("veteran", "balanced", (22 + 18j, FACING), 2),
        ("rookie", "cautious", (22 + 18j, FACING), 1),
        ("rookie", "balanced", (35 + 35j, FLEEING), 1),
        ("rookie", "reckless", (22 + 18j, FACING), 2),
    ],
)
def test_it_risks_dice_by_skill_danger_and_aggression(skill, aggression, enemy, dice):
    scene = Scene(initiative="b", a1=ship(skill=skill), b1=ship(skill="ace"))
    scene.b1.place(*enemy)
    commander = StandardCommander("a", Doctrine(aggression=aggression))
    assert commander.answer(ask.RiskDice("a", scene.table, scene.a1)) == dice


def test_far_from_the_enemy_it_does_not_risk_giving_an_opening():
    scene = Scene(a1=ship(skill="veteran"), b1=ship(skill="veteran"))
    scene.a1.place(2 + 2j, 45)
    scene.b1.place(34 + 34j, 225)
    assert StandardCommander("a", Doctrine()).answer(ask.RiskDice("a", scene.table, scene.a1)) == 1


@pytest.mark.parametrize(
    ("priority", "target"),
    [("nearest", "b1"), ("weakest", "b2"), ("costliest", "b3"), ("best", "b4")],
)
def test_it_shoots_by_target_priority(priority, target):
    turret = ship(speed=1, guns=[gun(arcs=ALL_ROUND, reach=24)])
    tough = ship(durability=6, combat=4)
    scene = Scene(
        dice=[6, 1, 1, 1, 6],
        a1=turret,
        b1=tough,
        b2=tough,
        b3=tough,
        b4=ship(durability=1, combat=0),
    )
    for enemy, place in (
        (scene.b1, 12 + 18j),
        (scene.b2, 18 + 20j),
        (scene.b3, 18 + 16j),
        (scene.b4, 19 + 18j),
    ):
        enemy.place(place, 90)
    scene.b2.take(3)
    scene.b3.form = replace(scene.b3.form, points=120)
    command(scene, target=priority)
    assert scene.last("attack")["target"] == target


def test_it_withdraws_when_its_doctrine_says():
    def withdrawals(when):
        ordered = replace(PATROL, doctrine=Doctrine(withdraw=when))
        exits = events(battle(ordered, PATROL), "escaped", 60)
        return sum(event["how"] == "withdrew" and event["ship"][0] == "a" for event in exits)

    assert min(withdrawals("crippled"), withdrawals("half")) > withdrawals("never") + 3


def test_it_pursues_objectives_and_launches_missiles():
    unarmed = fleet(*[ship(guns=())] * 3)
    assert len(events(battle(unarmed, unarmed, "reconnaissance"), "survey", 5)) >= 40
    assert (
        Counter(e["winner"] for e in events(battle(unarmed, unarmed, "escort"), "end"))["a"] >= 19
    )
    launchers = fleet(*[ship(guns=[gun("missile")])] * 2)
    assert len(events(battle(launchers, launchers), "attack", 10)) >= 20
