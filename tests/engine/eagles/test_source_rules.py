import pytest

from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.fleet import Faction
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.sticks import Stick
from tests.engine.eagles import RULES
from tests.engine.eagles.scene import (
    ABOUT_FACE,
    AHEAD,
    TIGHT_LEFT,
    Scene,
    first,
    first_shot,
    gun,
    ship,
)


def test_e1_a_card_shows_the_statistics_and_stars_go_by_rank():
    sheet = RULES.sheet(ship(speed=4, durability=2, combat=1, skill="veteran"), Faction())
    stats = {stat.label: stat.value for stat in sheet.stats}
    assert stats == {"SPD": "4", "DUR": "2", "Q": "3+", "C": "1", "Save": "6+"}
    assert [(stat.label, stat.value) for stat in sheet.mounts[0].stats] == [
        ("Range", "12″"),
        ("Power", "2"),
    ]
    stars = {rank.name: rank.stars for rank in RULES.ranks}
    assert stars == {"Rookie": 1, "Experienced": 2, "Veteran": 3, "Ace": 4}


@pytest.mark.parametrize("speed", [1, 3, 6])
def test_e2_a_ship_gets_a_normal_stick_for_each_point_of_speed(speed):
    scene = Scene(dice=[1], a1=ship(speed=speed))
    scene.activate(sticks=[AHEAD] * speed)
    move = scene.last("move")
    assert (move["speed"], move["thrust"], move["to"]["x"]) == (speed, 0, 6 + 3 * speed)


@pytest.mark.parametrize(("durability", "state"), [(3, "sound"), (2, "critical"), (1, "destroyed")])
def test_e3_damage_equal_to_durability_is_critical_and_more_destroys(durability, state):
    scene = Scene(b1=ship(durability=durability))
    scene.shoot(rolls=[5, 2])
    damage = scene.last("damage")
    assert (damage["total"], damage["durability"], damage["state"]) == (2, durability, state)
    assert [event["by"] for event in scene.events("destroyed")] == ["a1"] * (state == "destroyed")


@pytest.mark.parametrize(("dice", "actions"), [([3], 0), ([4], 1), ([4, 3], 1), ([6, 5, 4], 3)])
def test_e4_each_die_at_or_above_quality_is_an_action(dice, actions):
    scene = Scene(dice=dice)
    scene.activate(len(dice))
    event = scene.last("activation")
    assert (event["quality"], event["dice"], event["actions"]) == (4, dice, actions)
    assert event["penalty"] is None


@pytest.mark.parametrize("dice", [0, 4, True, 2.0])
def test_e4_only_one_two_or_three_dice_may_be_rolled(dice):
    with pytest.raises(IllegalAnswer, match="1, 2 or 3"):
        Scene().activate(dice)


def test_e5_two_failed_dice_can_hand_over_the_initiative():
    scene = Scene(dice=[1, 3, 5])
    scene.activate(3, PickPenalty="initiative")
    event = scene.last("activation")
    assert (event["actions"], event["initiative"], event["penalty"]) == (1, "a", "initiative")
    assert scene.questions(ask.PickPenalty)[0].side == scene.table.initiative == "b"
    assert scene.game.hands == {"a": [], "b": []}


def test_e5_the_opponent_may_draw_a_card_instead():
    scene = Scene(dice=[1, 2, 3])
    scene.activate(3, PickPenalty="card")
    assert (scene.table.initiative, len(scene.game.hands["b"])) == ("a", 1)


def test_e5_an_opponent_who_holds_the_initiative_can_only_draw():
    scene = Scene(dice=[1, 1], initiative="b")
    scene.activate(2)
    assert scene.last("activation")["penalty"] == "card"
    assert (scene.questions(ask.PickPenalty), len(scene.game.hands["b"])) == ([], 1)


def test_e6_each_side_rolls_a_die_and_adds_its_combat():
    attack = Scene(a1=ship(combat=4), b1=ship(combat=1)).shoot(rolls=[3, 5, 1])
    assert (attack["attack"]["total"], attack["defence"]["total"], attack["hit"]) == (7, 6, True)


def test_e7_a_weapon_fires_only_within_its_arcs_and_range():
    assert Scene().shoot(distance=12)
    assert not Scene().shoot(distance=12.1)
    assert not Scene(a1=ship(guns=[gun(arcs=("aft", "port", "starboard"))])).shoot()


def test_e7_traits_of_ships_and_weapons_help_and_hinder():
    attack = Scene(a1=ship(guns=[gun("accurate")]), b1=ship("large_target")).shoot(rolls=[3, 4, 1])
    assert (attack["attack"]["total"], attack["defence"]["total"]) == (6, 5)


def test_e8_turning_is_free_but_each_shot_costs_an_action():
    scene = Scene(dice=[6, 6, 1, 1, 6, 1, 6], a1=ship(guns=[gun()] * 3))
    scene.b1.place(23 + 18j, 0)
    scene.activate(3, [AHEAD, AHEAD, Stick("normal", 0, 22.5)], Act=first_shot)
    assert (scene.last("move")["cost"], len(scene.events("attack"))) == (0, 2)


def test_e8_an_action_spent_on_a_manoeuvre_cannot_also_shoot():
    scene = Scene(dice=[6])
    scene.b1.place(11 + 28j, 90)
    scene.activate(1, [AHEAD, TIGHT_LEFT], Act=first_shot)
    assert scene.a1.arc_to(scene.b1.position) == "fore"
    assert not scene.events("attack")


def test_e8_a_scan_and_a_launch_cost_an_action_each():
    scene = Scene(dice=[6, 6, 1, 6], a1=ship(guns=[gun("missile"), gun("missile")]))
    scene.b1.place(23 + 18j, 0)
    scene.activate(2, Act=first)
    assert (len(scene.events("lock")), len(scene.events("attack"))) == (1, 1)


def test_e8_a_reaction_comes_during_the_enemys_activation():
    scene = Scene(dice=[1, 4, 1, 1])
    scene.b1.place(20 + 18j, 180)
    scene.activate(SnapShot=first)
    assert (scene.last("activation")["ship"], scene.last("attack")["ship"]) == ("a1", "b1")


def test_e9_a_normal_stick_is_three_inches_and_turns_at_its_end():
    scene = Scene(dice=[1], a1=ship(speed=2))
    scene.activate(sticks=[Stick("normal", 0, 22.5), Stick("normal", 0, -10)])
    assert scene.last("move")["to"] == {"x": 11.7716, "y": 19.1481, "heading": 12.5}


@pytest.mark.parametrize("turns", [(0, 22.6), (0, -23), (1, 0), (0, float("nan"))])
def test_e9_a_normal_stick_turns_no_further(turns):
    with pytest.raises(IllegalAnswer, match=r"22\.5° at its end"):
        Scene(dice=[6]).activate(sticks=[AHEAD, AHEAD, Stick("normal", *turns)])


@pytest.mark.parametrize(("stick", "heading"), [(TIGHT_LEFT, 90), (Stick("slip", 45, -45), 0)])
def test_e10_a_tight_turn_or_sideslip_turns_at_both_ends(stick, heading):
    scene = Scene(dice=[6], a1=ship(speed=2))
    scene.activate(sticks=[stick])
    assert scene.last("move")["to"] == {"x": 8.1213, "y": 20.1213, "heading": heading}


@pytest.mark.parametrize("stick", [Stick("tight", 46, 45), Stick("slip", 45, -46)])
def test_e10_neither_turns_more_than_45_degrees(stick):
    with pytest.raises(IllegalAnswer, match="45° at its start"):
        Scene(dice=[6]).activate(sticks=[AHEAD, stick])


def test_e11_a_reverse_turn_ends_on_any_facing_if_the_roll_less_one_makes_quality():
    scene = Scene(dice=[6, 5])
    scene.activate(sticks=[AHEAD, Stick("reverse", 0, -170)])
    move = scene.last("move")
    assert (move["sticks"][1]["die"], move["sticks"][1]["passed"]) == (5, True)
    assert move["to"] == {"x": 12, "y": 18, "heading": 190}


def test_e11_the_opponent_decides_a_failed_reverse_turn():
    scene = Scene(dice=[6, 4])
    scene.activate(sticks=[ABOUT_FACE, AHEAD], SpoilTurn=Stick("reverse", 0, 90))
    (spoil,), move = scene.questions(ask.SpoilTurn), scene.last("move")
    assert (spoil.side, spoil.position, spoil.heading) == ("b", 9 + 18j, 0)
    assert (move["sticks"][0]["passed"], move["sticks"][0]["turn_end"]) == (False, 90)
    assert move["to"] == {"x": 9, "y": 21, "heading": 90}


def test_e12_a_ship_with_no_actions_must_still_fly_every_stick():
    with pytest.raises(IllegalAnswer, match="1 against 0"):
        Scene(dice=[1]).activate(sticks=[AHEAD, AHEAD])
    scene = Scene(dice=[1])
    scene.activate(sticks=[AHEAD] * 3)
    assert scene.a1.position == 15 + 18j


@pytest.mark.parametrize("thrust", [-2, -1, 1, 2])
def test_e13_each_action_adds_or_removes_a_stick(thrust):
    scene = Scene(dice=[6, 6])
    scene.activate(2, [AHEAD] * (3 + thrust))
    assert (scene.last("move")["thrust"], scene.last("move")["cost"]) == (thrust, abs(thrust))


@pytest.mark.parametrize("stick", [TIGHT_LEFT, Stick("slip", 45, -45), ABOUT_FACE])
def test_e14_a_manoeuvre_costs_an_action_and_replaces_two_sticks(stick):
    scene = Scene(dice=[6, 6])
    scene.activate(1, [AHEAD, stick])
    assert (scene.last("move")["thrust"], scene.last("move")["cost"]) == (0, 1)
    with pytest.raises(IllegalAnswer, match="2 against 1"):
        Scene(dice=[6]).activate(1, [AHEAD, AHEAD, stick])
