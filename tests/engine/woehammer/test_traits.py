"""WH9: every trait, shown at work beside a ship that lacks it."""

import pytest

from battles.engine.core.errors import IllegalAnswer
from battles.engine.woehammer.decisions import Move
from battles.engine.woehammer.table import Zone
from tests.engine.woehammer.staging import LANDING, Stage, entrant, gun


@pytest.mark.parametrize(
    ("trait", "needs"),
    [
        ("iron_discipline", 5),
        ("flag_bridge", 5),
        ("born_leader", 5),
        ("feuding_houses", 7),
        ("balky_reactor", 7),
    ],
)
def test_traits_that_change_a_regulars_command_number_of_six(trait, needs):
    stage = Stage(entrant("a1", trait))
    assert [stage.give(Move("a1", 0, 1), [1, needs - n]) for n in (2, 1)] == [False, True]


@pytest.mark.parametrize(("trait", "bonus"), [("flag_bridge", 2), ("ceremonious", -1)])
def test_extra_orders_count_for_each_ship_but_once_for_a_faction(trait, bonus):
    stage = Stage(entrant("a1", trait), entrant("a2", trait))
    stage.play_round([], [0, 1, None, None])
    assert stage.events("pool")[0]["orders"] == 3 + bonus


def test_the_ceremonious_always_have_one_order():
    stage = Stage(entrant("a1", "ceremonious"))
    stage.play_round([], [0, 1, None, None])
    assert stage.events("pool")[0]["orders"] == 1


@pytest.mark.parametrize(
    ("trait", "bids", "first"),
    [("oracles", [1, 1], "a"), ("tactician", [1, 1], "a"), ("oracles", [0, 1], "b")],
)
def test_traits_that_raise_a_bid_of_one_or_more(trait, bids, first):
    stage = Stage(entrant("a1", trait))
    stage.play_round([], [*bids, None, None])
    assert stage.events("bids")[0]["first"] == first


@pytest.mark.parametrize(
    ("trait", "apart", "needs"),
    [
        ("fire_control", 10, 3),
        ("accurate", 10, 3),
        ("wild", 10, 5),
        ("guided", 24, 4),
        ("short_barrelled", 13, 6),
        ("far_seers", 15, 4),
        ("spotting_masts", 14, 4),
        ("rangefinder", 14, 4),
        ("knife_fighters", 10, 5),
    ],
)
def test_traits_that_change_a_ships_own_hit_rolls(trait, apart, needs):
    assert Stage(apart=apart).fire(2)["needs"] != needs
    assert Stage(entrant("a1", trait), apart=apart).fire(2)["needs"] == needs


@pytest.mark.parametrize(
    ("trait", "apart", "needs"),
    [("ghost_fleet", 10, 5), ("sensor_baffles", 9, 5), ("blazing_drives", 18, 4)],
)
def test_traits_that_move_the_long_range_penalty_against_a_ship(trait, apart, needs):
    assert Stage(apart=apart).fire(2)["needs"] != needs
    assert Stage(entrant("b1", trait), apart=apart).fire(2)["needs"] == needs


@pytest.mark.parametrize(
    ("trait", "damaged"), [("vengeful", "a1"), ("executioner", "b1"), ("pack_hunters", "b1")]
)
def test_traits_that_hit_better_once_a_ship_is_damaged(trait, damaged):
    assert Stage(entrant("a1", trait)).fire(2)["needs"] == 4
    assert Stage(entrant("a1", trait)).damage(damaged, navigation=1).fire(2)["needs"] == 3


def test_master_gunners_roll_ones_again_but_only_once():
    attack = Stage(entrant("a1", "master_gunners", guns=(gun(3),))).fire(1, 2, 1, 4, 1, 3)
    assert (attack["dice"], attack["rerolled"], attack["hits"]) == ([4, 2, 1], 2, 1)


def test_a_piercing_weapon_worsens_a_save_of_five_to_six():
    stage = Stage(entrant("a1", guns=(gun(2, traits=("piercing",)),)), entrant("b1", armour=2))
    assert stage.fire(4, 4, 5, 6, 1)["saved"] == 1


@pytest.mark.parametrize(
    ("own", "enemy", "stops_on"),
    [
        ([], ["flak_curtain"], 6),
        (["worn_barrels"], [], 6),
        (["light_shot"], [], 5),
        (["light_shot"], ["flak_curtain"], 4),
    ],
)
def test_traits_that_give_a_second_roll_to_stop_an_unsaved_hit(own, enemy, stops_on):
    stage = Stage(entrant("a1", *own), entrant("b1", *enemy))
    assert stage.fire(4, stops_on)["stopped"] == 1
    stage.next_round()
    assert stage.fire(4, stops_on - 1, 1)["stopped"] == 0


@pytest.mark.parametrize(
    ("trait", "hits"), [("warded_hulls", 1), ("lucky_star", 1), ("void_screen", 2)]
)
def test_traits_that_absorb_the_first_hits_of_the_battle(trait, hits):
    stage = Stage(entrant("b1", trait))
    for _ in range(hits):
        assert stage.fire(6)["absorbed"] == 1
        stage.next_round()
    assert stage.fire(4, 1)["absorbed"] == 0


def test_a_surgical_weapon_picks_on_a_five_and_only_that_is_an_exception():
    stage = Stage(entrant("a1", guns=(gun(3, traits=("surgical",)),)))
    stage.fire(4, 5, 6, 1, answers=["shields", "navigation"])
    hits = [(hit["table_die"], hit.get("exception")) for hit in stage.events("system_hit")]
    assert hits == [(1, None), (None, "Surgical"), (None, None)]


def test_a_slow_loading_weapon_sits_out_a_round():
    stage = Stage(entrant("a1", "slow_loading"))
    stage.fire(2)
    stage.next_round()
    with pytest.raises(IllegalAnswer, match="loaded weapon"):
        stage.fire(2)
    stage.next_round()
    assert stage.fire(2)["round"] == 3


@pytest.mark.parametrize(
    ("trait", "speed", "turn"),
    [("sunrunners", 10, 90), ("vector_thrusters", 10, 120), ("ponderous", 6, 60)],
)
def test_traits_that_change_a_cruisers_speed_of_8_and_turn_of_75(trait, speed, turn):
    stage = Stage(entrant("a1", trait))
    for too_much in ((turn + 1, speed), (turn, speed + 1)):
        with pytest.raises(IllegalAnswer):
            stage.move(*too_much)
    assert stage.move(turn, speed)["speed"] == speed


@pytest.mark.parametrize(
    ("trait", "needs"),
    [
        ("damage_control", 2),
        ("shipwright_clans", 2),
        ("old_engineer", 2),
        ("scrap_built", 6),
        ("jury_rigged", 6),
    ],
)
def test_traits_that_change_the_repair_roll_of_four(trait, needs):
    stage = Stage(entrant("a1", trait)).damage("a1", shields=1)
    kinds = [stage.repair("shields", die)["type"] for die in (needs - 1, needs)]
    assert kinds == ["repair_failed", "repair"]


@pytest.mark.parametrize(("die", "repairs"), [(4, []), (5, [("shields", 1, "Living Hulls")])])
def test_living_hulls_mend_the_worst_system_without_an_order(die, repairs):
    stage = Stage(entrant("a1", "living_hulls")).damage("a1", weapons=1, shields=2)
    stage.play_round([die], [1, 0, None, None])
    assert [(e["system"], e["damage"], e["exception"]) for e in stage.events("repair")] == repairs


def landings(*traits, gap=0):
    stage = Stage(entrant("a1", *traits, berths=1), zones=[Zone(15 + gap, 24, 5)])
    LANDING.end_round(stage.table, stage.log)
    return [event["morale"] for event in stage.events("landing")]


@pytest.mark.parametrize(
    ("traits", "morale"),
    [
        ([], "steady"),
        (["zealots"], "confident"),
        (["regimental_shrine"], "confident"),
        (["orator"], "confident"),
        (["zealots", "orator"], "confident"),
        (["conscripts"], "nervous"),
        (["cramped_holds"], "nervous"),
    ],
)
def test_traits_that_change_the_morale_in_which_troops_land(traits, morale):
    assert landings(*traits) == [morale]


@pytest.mark.parametrize("trait", ["drop_pods", "skyfall_legions"])
def test_traits_that_land_troops_from_outside_a_zone(trait):
    assert (landings(gap=6), landings(trait, gap=6), landings(trait, gap=7)) == ([], ["steady"], [])


@pytest.mark.parametrize(("trait", "apart", "needs"), [("zealots", 10, 3), ("drop_pods", 18, 4)])
def test_traits_for_troops_carry_over_to_their_boats(trait, apart, needs):
    assert Stage(entrant("a1", trait, berths=1, guns=()), apart=apart).fire(2)["needs"] == needs


def test_oracles_add_one_to_evasion_rolls():
    assert Stage(entrant("b1", speed=8)).fire(4, 4, 2)["needs"] == 4
    assert Stage(entrant("b1", "oracles", speed=8)).fire(4, 4, 2)["needs"] == 6
