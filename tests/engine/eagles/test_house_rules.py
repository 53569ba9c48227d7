import pytest

from battles.engine.core.errors import BadInput, IllegalAnswer
from battles.engine.core.play import run
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.geometry import arc_of
from battles.engine.eagles.nerve import check_nerve
from battles.engine.eagles.scenarios import SCENARIOS
from battles.engine.eagles.sticks import Stick
from battles.engine.eagles.tabletop import Marker
from battles.engine.registry import find_game
from tests.engine.eagles.scene import AHEAD, Scene, battle, first, first_shot, fleet, gun, ship

DOGFIGHT, ESCORT, RECONNAISSANCE = SCENARIOS


@pytest.mark.parametrize(
    ("bearing", "arc"),
    [(1 + 1j, "fore"), (1 + 1.01j, "port"), (-1 - 1j, "aft"), (-1j, "starboard")],
)
def test_eh1_each_arc_is_a_quarter(bearing, arc):
    assert arc_of(bearing) == arc


def test_eh2_sides_start_on_opposite_edges_and_the_holder_activates_while_it_can():
    unarmed = fleet(*[ship(speed=1, guns=())] * 3)
    events = run(battle(unarmed, unarmed), 3, record=True).events
    for name, start in events[0]["ships"].items():
        edge, heading = (0, 0) if name[0] == "a" else (36, 180)
        assert (abs(start["x"] - edge) <= 3, start["heading"]) == (True, heading)
    a, b = events[1]["dice"]
    assert events[1]["side"] == ("a" if a > b else "b")
    for number in (1, 2, 3):
        turns = [e for e in events if e["type"] == "activation" and e["round"] == number]
        assert turns[0]["ship"][0] == turns[0]["initiative"]
        assert len({turn["ship"] for turn in turns}) == 6
        for place, turn in enumerate(turns):
            could = any(later["ship"][0] == turn["initiative"] for later in turns[place:])
            assert (turn["ship"][0] == turn["initiative"]) == could


def test_eh2_a_ship_that_ends_off_the_table_has_withdrawn():
    scene = Scene(dice=[1])
    scene.a1.place(6 + 18j, 180)
    scene.activate()
    assert (scene.last("escaped")["how"], scene.table.wings["a"]) == ("withdrew", [])


@pytest.mark.parametrize(
    ("shot", "modifiers"),
    [
        ({"distance": 10}, {"Half range": 1}),
        ({"distance": 12}, {}),
        ({"distance": 12.1}, {"Long range": -1}),
        ({"distance": 12, "heading": 0}, {"On the tail": 1}),
        ({"distance": 12, "aimed": True}, {"Aimed": 1}),
    ],
)
def test_eh3_range_aspect_and_aim_change_the_attack(shot, modifiers):
    attack = Scene(a1=ship(guns=[gun(reach=20)])).shoot(rolls=[1, 6], **shot)
    assert attack["attack"]["modifiers"] == modifiers


@pytest.mark.parametrize(("rolls", "damage"), [([4, 4], 0), ([5, 3], 1), ([5, 2], 3), ([6, 1], 3)])
def test_eh3_a_hit_deals_one_damage_or_its_power_if_it_wins_by_three(rolls, damage):
    scene = Scene(a1=ship(guns=[gun(power=3)]), b1=ship(durability=6))
    scene.shoot(rolls)
    assert (scene.b1.damage, scene.dice.faces) == (damage, [])


@pytest.mark.parametrize(("speed", "needs"), [(3, 5), (4, 4), (6, 4)])
def test_eh9_speed_and_a_screen_make_one_save(speed, needs):
    scene = Scene(b1=ship("deflectors", speed=speed))
    scene.shoot([5, 4, 1])
    assert ([save["needed"] for save in scene.events("save")], scene.b1.damage) == ([needs], 1)


@pytest.mark.parametrize(
    ("rolls", "result"), [([6, 5, 1], "lucky"), ([6, 6], "miss"), ([5, 1], "miss")]
)
def test_eh3_a_six_hits_the_best_of_ships_unless_it_is_matched(rolls, result):
    assert Scene(a1=ship(combat=0), b1=ship(combat=5)).shoot(rolls)["result"] == result


@pytest.mark.parametrize(("speed", "needs"), [(4, 6), (5, 5), (6, 4)])
def test_eh3_a_fast_ship_saves_against_a_hit(speed, needs):
    for die, damage in ((needs, 0), (needs - 1, 1)):
        scene = Scene(b1=ship(speed=speed))
        scene.shoot(rolls=[5, 4, die])
        assert scene.b1.damage == damage


def test_eh3_a_weapon_fires_once_in_an_activation():
    scene = Scene()
    scene.shoot(Act=first_shot)
    assert len(scene.events("attack")) == 1


@pytest.mark.parametrize(("speed", "slowed"), [(3, 2), (1, 1)])
def test_eh4_a_critical_ship_is_slower_and_fights_worse(speed, slowed):
    scene = Scene(a1=ship(speed=speed))
    scene.a1.take(3)
    assert scene.shoot()["attack"]["combat"] == 1
    assert scene.last("move")["speed"] == slowed


@pytest.mark.parametrize(
    ("stick", "fault"),
    [(Stick("tight", 45, -45), "same way"), (Stick("slip", 45, 45), "out and back")],
)
def test_eh5_sticks_bend_as_their_kind_must(stick, fault):
    with pytest.raises(IllegalAnswer, match=fault):
        Scene(dice=[6]).activate(sticks=[AHEAD, stick])


def test_eh6_a_missile_needs_a_lock_which_lasts():
    scene = Scene(a1=ship(guns=[gun("missile")]))
    assert not scene.shoot()
    scene.shoot(rolls=[1, 6], Act=first)
    assert scene.shoot(rolls=[1, 6])
    assert (len(scene.events("lock")), len(scene.events("attack"))) == (1, 2)


@pytest.mark.parametrize(
    ("distance", "heading", "die", "shots"),
    [(6, 180, 4, 1), (6, 180, 3, 0), (6.1, 180, 4, 0), (6, 0, 4, 0)],
)
def test_eh7_a_snap_shot_needs_a_close_enemy_in_arc_and_a_quality_roll(
    distance, heading, die, shots
):
    scene = Scene(dice=[1, die, 1, 6])
    scene.b1.place(15 + distance + 18j, heading)
    scene.activate(SnapShot=first)
    assert [e["attack"]["modifiers"]["Snap shot"] for e in scene.events("attack")] == [-1] * shots


def test_eh7_a_dodge_helps_against_a_missile_and_uses_up_the_rounds_reaction():
    scene = Scene(a1=ship(guns=[gun("missile")]))
    scene.a1.lock = scene.b1
    assert scene.shoot(rolls=[4, 1, 6], Dodge=True)["defence"]["modifiers"] == {"Dodge": 2}
    assert scene.shoot(rolls=[1, 6], Dodge=True)["defence"]["modifiers"] == {}
    assert len(scene.questions(ask.Dodge)) == 1


@pytest.mark.parametrize(("die", "damage"), [(4, 0), (3, 1)])
def test_eh10_flying_into_an_asteroid_takes_a_quality_roll(die, damage):
    scene = Scene(dice=[1, die])
    scene.table.asteroids = [Marker("Asteroid", 10.5 + 19j, 1.2)]
    scene.activate()
    assert (scene.a1.damage, scene.last("asteroid")["die"]) == (damage, die)


def test_eh10_an_asteroid_gives_cover():
    scene = Scene()
    scene.table.asteroids = [Marker("Asteroid", 19 + 19j, 1.2)]
    assert scene.shoot()["defence"]["modifiers"] == {"Cover": 1}


def test_eh10_after_twelve_rounds_the_larger_share_of_the_enemys_points_wins():
    scene = Scene(a2=ship(), b2=ship(), b3=ship())
    scene.table.round = 11
    assert DOGFIGHT.after_round(scene.table) is None
    scene.table.round = 12
    assert DOGFIGHT.after_round(scene.table).winner is None
    scene.game.harm(scene.a2, 4)
    scene.game.harm(scene.b2, 3)
    scene.table.remove(scene.b3)
    verdict = DOGFIGHT.after_round(scene.table)
    assert (verdict.winner, verdict.reason) == (
        "b",
        "After 12 rounds, the score is 50 of 100 points to 62 of 150.",
    )
    scene.table.house = find_game("eagles", "2").house
    verdict = DOGFIGHT.after_round(scene.table)
    assert (verdict.winner, verdict.reason) == (
        "a",
        "After 12 rounds, the score is 62 points to 50.",
    )


def escort_scene():
    scene = Scene(a2=ship(durability=5))
    ESCORT.lay_out(scene.table, {"charge": 0, "jump_round": 4})
    return scene


def test_eh10_the_most_durable_ship_is_escorted_and_wins_by_jumping_once_it_can():
    scene = escort_scene()
    scene.a2.place(scene.table.jump_point.position, 0)
    assert ESCORT.after_activation(scene.game, scene.a2) is None
    scene.table.round = 4
    assert ESCORT.after_activation(scene.game, scene.a2).winner == "a"
    assert scene.game.log.fates() == {"a2": "escaped"}


def test_eh10_raiders_win_by_destroying_the_escorted_ship_or_holding_it_up():
    scene = escort_scene()
    scene.table.round = 12
    assert ESCORT.after_round(scene.table).winner == "b"
    scene.game.harm(scene.a2, 6, scene.b1)
    assert ESCORT.after_activation(scene.game, scene.b1).winner == "b"


def test_eh10_the_escorted_ship_must_be_in_the_fleet():
    with pytest.raises(BadInput, match="no ship 2"):
        battle(fleet(ship()), fleet(ship()), "escort", charge=2)


def test_eh10_each_side_scans_a_beacon_once_and_scans_can_win_a_lost_fight():
    scene = Scene(dice=[6, 6], a2=ship(), a3=ship(), b2=ship(), b3=ship())
    RECONNAISSANCE.lay_out(scene.table, {})
    scene.activate(2, Act=first)
    assert [event["beacon"] for event in scene.events("survey")] == ["Charlie"]
    assert [RECONNAISSANCE.score(scene.table, side) for side in "ab"] == [15, 0]
    scene.table.unscanned["a"].clear()
    scene.game.harm(scene.b1, 1)
    for fighter in (scene.a1, scene.a2, scene.a3):
        scene.table.remove(fighter)
    assert RECONNAISSANCE.after_activation(scene.game, scene.a3).winner == "a"


@pytest.mark.parametrize(
    ("lost", "routed"), [("a2 a3", None), ("a2 a3 a4", "a"), ("a2 a3 a4 b2 b3 b4", None)]
)
def test_eh12_a_fleet_flees_once_it_alone_has_lost_three_quarters(lost, routed):
    scene = Scene(**{f"{side}{number}": ship() for side in "ab" for number in (2, 3, 4)})
    for name in lost.split():
        scene.game.harm(getattr(scene, name), 4)
    assert check_nerve(scene.game) == routed
    assert [event["ship"] for event in scene.events("escaped")] == (["a1"] if routed else [])


@pytest.mark.parametrize(("dice", "bonus"), [(1, {"On guard": 1}), (2, {"On guard": 1}), (3, {})])
def test_eh13_a_ship_that_keeps_a_die_back_is_on_guard_until_it_next_activates(dice, bonus):
    scene = Scene(dice=[6] * (2 + dice), b1=ship(speed=1))
    scene.b1.place(9 + 30j, 0)
    for rolled in (2, dice):
        scene.activate(rolled, who="b1")
    assert scene.last("activation").get("guard", False) == bool(bonus)
    assert scene.shoot()["defence"]["modifiers"] == bonus
