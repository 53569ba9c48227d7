"""WH1–WH9, with scripted dice."""

import pickle
from itertools import pairwise

import pytest

from battles.engine.core.dice import Dice, ScriptedDice
from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.fleet import Faction
from battles.engine.core.legality import design_problems, faction_problems
from battles.engine.core.play import Battle, prepare, run
from battles.engine.woehammer.decisions import Bid, Fire, GiveOrder, Move, Repair
from battles.engine.woehammer.hulls import HULLS, fit_to_hull
from battles.engine.woehammer.table import Zone
from tests.engine.woehammer import RULES
from tests.engine.woehammer.staging import FLEET_ACTION, LANDING, PASS, Stage, entrant, gun

WAIT = {side: Move(f"{side}1", 0, 0) for side in "ab"}


def test_wh1_penalties_do_not_stack():
    assert Stage().damage("b1", shields=2).fire(2)["needs"] == 3


def test_wh1_a_hit_on_a_failed_system_does_nothing():
    stage = Stage(entrant("b1", berths=1)).damage("b1", transported=2)
    stage.fire(4, 5)
    [hit] = stage.events("system_hit")
    assert (hit["damage"], hit["wasted"], stage.events("morale")) == (2, True, [])


def test_wh1_an_empty_ship_can_still_be_lost_through_its_troop_decks():
    stage = Stage().damage("b1", transported=1, shields=2)
    stage.fire(4, 5)
    assert not stage["b1"].in_play


def test_wh1_failed_propulsion_leaves_only_the_turn():
    stage = Stage().damage("a1", propulsion=2)
    with pytest.raises(IllegalAnswer):
        stage.move(0, 1)
    assert stage.move(30, 0)["to"] == {"x": 10, "y": 24, "heading": 30}


@pytest.mark.parametrize(("ships", "orders"), [(1, 2), (2, 3), (4, 6), (5, 8)])
def test_wh2_a_side_has_three_orders_for_every_two_captains(ships, orders):
    stage = Stage(*(entrant(f"a{n + 1}") for n in range(ships)))
    stage.play_round([], [1, 0, None, None])
    assert stage.events("pool")[0]["orders"] == orders


def test_wh2_the_higher_bid_acts_first_and_both_bids_are_lost():
    stage = Stage(entrant("b2"))
    stage.play_round([*PASS, *PASS], [1, 2, WAIT["b"], WAIT["a"]])
    assert [order["ship"] for order in stage.events("order")] == ["b1", "a1"]


@pytest.mark.parametrize(("die", "first"), [(3, "a"), (4, "b")])
def test_wh2_a_die_settles_equal_bids(die, first):
    stage = Stage()
    stage.play_round([die], [2, 2])
    assert stage.events("bids")[0]["first"] == first


def test_wh2_the_higher_bid_is_one_better_to_hit_until_an_order_fails():
    stage = Stage(*(entrant(name, speed=4) for name in ("a1", "a2", "a3")))
    faces = [*PASS, 1, 1, 1, *PASS, 1, *PASS, 1]
    answers = [1, 0, Fire("a1"), Fire("a2"), Fire("b1"), "a1", None, Fire("a2"), None]
    stage.play_round(faces, answers)
    assert [attack["needs"] for attack in stage.events("attack")] == [3, 4, 4]


def test_wh2_nobody_has_the_initiative_after_equal_bids():
    stage = Stage()
    stage.play_round([1, *PASS, 1], [1, 1, Fire("a1"), None])
    assert stage.events("attack")[0]["needs"] == 4


def test_wh2_the_initiative_ends_with_the_round():
    stage = Stage()
    stage.play_round([*PASS], [1, 0, WAIT["a"], None])
    assert not stage["a1"].has_initiative


@pytest.mark.parametrize("bid", [-1, 10, 1.0, True, None])
def test_wh2_a_bid_is_a_whole_number_within_the_pool(bid):
    with pytest.raises(IllegalAnswer, match="from 0 to 9"):
        Bid("a", Stage().table).check(bid)


def test_wh2_nothing_that_the_second_bidder_can_reach_depends_on_the_first_bid():
    fleet = RULES.stock.fleets[0]
    seen = []
    for bid in (0, 5):
        battle = Battle(prepare(RULES, fleet, fleet), Dice(1))
        battle.answer(bid)
        assert (type(battle.pending), battle.pending.side) == (Bid, "b")
        seen.append((pickle.dumps(battle.pending), battle.log.events))
    assert seen[0] == seen[1]


def test_wh2_fleets_deploy_facing_each_other_and_on_the_table():
    fleet = RULES.stock.fleets[0]
    log = Battle(prepare(RULES, fleet, fleet), ScriptedDice([1, 2, 3, 6] * 2 + [1] * 4)).log
    a, b = (event["ships"] for event in log.events if event["type"] == "deploy")
    assert a["a1"]["at"] == {"x": 7, "y": 31.5, "heading": 0}
    assert b["b4"]["at"] == {"x": 36, "y": 31.5, "heading": 180}


@pytest.mark.parametrize(
    ("rank", "needs"), [("green", 7), ("regular", 6), ("veteran", 5), ("legend", 4)]
)
def test_wh3_an_order_needs_two_dice_at_the_captains_command_number(rank, needs):
    stage = Stage(entrant("a1", rank=rank))
    assert not stage.give(Move("a1", 0, 1), [1, needs - 2])
    assert stage.give(Move("a1", 0, 1), [1, needs - 1])
    assert (len(stage.events("move")), stage.table.orders["a"]) == (1, 7)


def test_wh3_a_failure_passes_play_until_the_enemy_fails_too():
    stage = Stage()
    orders = [WAIT["a"], WAIT["b"], WAIT["a"], WAIT["b"]]
    stage.play_round([1, 1, 1, 1, 1, *PASS, *PASS], [0, 0, *orders])
    assert [order["ship"] for order in stage.events("order")] == ["a1", "b1", "a1", "b1"]


def test_wh3_a_ship_takes_two_orders_a_round_and_fires_once():
    stage = Stage()
    stage.fire(2)
    with pytest.raises(IllegalAnswer, match="already fired"):
        stage.fire(2)
    stage.move(0, 1)
    with pytest.raises(IllegalAnswer, match="both of its orders"):
        stage.move(0, 1)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Fire("b1"), "not one of your ships"),
        (Fire("a9"), "not one of your ships"),
        (Fire(["a1"]), "not one of your ships"),
        (Repair("a1", "shields"), "not a damaged system"),
        (Repair("a1", "galley"), "not a damaged system"),
        (Move("a1", 76, 0), "turn up to 75"),
        (Move("a1", 1.5, 0), "whole degrees"),
        (Move("a1", 0, -1), "move up to 8″"),
        (Move("a1", 0, 8.01), "move up to 8″"),
        (Move("a1", 0, float("nan")), "move up to 8″"),
        (Move("a1", 0, "far"), "move up to 8″"),
    ],
)
def test_wh3_an_illegal_order_is_refused_with_its_cause(order, cause):
    with pytest.raises(IllegalAnswer, match=cause):
        GiveOrder("a", Stage().table).check(order)


@pytest.mark.parametrize(("apart", "needs"), [(12, 4), (12.01, 5), (24, 5)])
def test_wh4_a_weapon_hits_on_four_and_on_five_beyond_effective_range(apart, needs):
    assert Stage(apart=apart).fire(3)["needs"] == needs


def test_wh4_a_weapon_reaches_twelve_inches_beyond_its_effective_range():
    ship = entrant("a1", guns=(gun(reach=15),))
    assert Stage(ship, apart=27).fire(2)["range"] == 27
    with pytest.raises(IllegalAnswer, match="no enemy in the arc and range"):
        Stage(ship, apart=27.01).fire()


@pytest.mark.parametrize(
    ("propulsion", "evasion", "needs"),
    [(0, [3, 3], 4), (0, [3, 4], 6), (1, [5, 6], 4), (1, [6, 6], 6), (2, [], 4)],
)
def test_wh4_a_target_evades_when_two_dice_and_its_speed_reach_17(propulsion, evasion, needs):
    stage = Stage(entrant("b1", speed=10)).damage("b1", propulsion=propulsion)
    attack = stage.fire(*evasion, 2)
    assert (attack["evasion_dice"], attack["needs"]) == (evasion, needs)


@pytest.mark.parametrize(
    ("heading", "arc"), [(44, "fore"), (46, "starboard"), (180, "aft"), (270, "port")]
)
def test_wh4_a_weapon_fires_only_into_its_arcs(heading, arc):
    arcs = ("fore", "port", "starboard", "aft")
    stage = Stage(entrant("a1", guns=tuple(gun(n, arcs=(a,)) for n, a in enumerate(arcs, 1))))
    stage.table.place(stage["a1"], 10, 24, heading)
    stage.fire(*[2] * (arcs.index(arc) + 1))
    assert len(stage.events("attack")) == 1


def test_wh4_a_natural_one_misses_and_a_natural_six_hits():
    easy = Stage(entrant("a1", "accurate", "fire_control")).damage("b1", shields=1)
    hard = Stage(entrant("a1", "wild"), apart=20).damage("a1", weapons=1)
    assert (easy.fire(1)["hits"], hard.fire(6, answers=["shields"])["hits"]) == (0, 1)


def test_wh4_each_hit_gets_one_save_even_a_six():
    stage = Stage(entrant("a1", guns=(gun(3),)), entrant("b1", armour=3))
    attack = stage.fire(6, 2, 5, 4, 3, 1)
    assert (attack["save"], attack["save_dice"], attack["saved"]) == (4, [4, 3], 1)
    assert [hit["hit_die"] for hit in stage.events("system_hit")] == [5]


def test_wh4_each_weapon_has_a_target_of_its_own():
    stage = Stage(entrant("a1", guns=(gun(), gun())), entrant("b2"))
    stage.fire(2, 2, answers=["b2", "b1"])
    assert [attack["target"] for attack in stage.events("attack")] == ["b2", "b1"]


def test_wh5_repairs_do_not_restore_morale_and_broken_troops_stay_aboard():
    stage = Stage(entrant("b1", berths=2), zones=[Zone(20, 24, 5)])
    for _ in range(4):
        stage.fire(4, 5)
        stage.repair("transported", 6, ship="b1")
        stage.next_round()
    LANDING.end_round(stage.table, stage.log)
    assert [e["morale"] for e in stage.events("morale")] == ["nervous", "wavering", "broken"]
    assert stage.events("landing") == []


@pytest.mark.parametrize(("losses", "needs"), [(0, 4), (1, 5), (2, 6)])
def test_wh5_troops_attack_in_any_arc_with_a_die_a_company_and_by_their_morale(losses, needs):
    stage = Stage(entrant("a1", berths=3, guns=()), apart=-10)
    for _ in range(losses):
        stage["a1"].lose_morale()
    attack = stage.fire(2, 2, 2)
    assert (attack["weapon"], attack["needs"]) == ("Assault boats", needs)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda ship: ship.mark("transported", 2),
        lambda ship: ship.disembark(2),
        lambda ship: [ship.lose_morale() for _ in range(3)],
    ],
    ids=["failed", "landed", "broken"],
)
def test_wh5_boats_need_troops_who_are_aboard_and_able(mishap):
    stage = Stage(entrant("a1", berths=2))
    mishap(stage["a1"])
    stage.fire(2)
    assert [attack["weapon"] for attack in stage.events("attack")] == ["Lance"]


def test_wh6_a_ship_turns_and_then_runs_straight():
    move = Stage().move(-30, 8)
    assert move["from"] == {"x": 10, "y": 24, "heading": 0}
    assert move["to"] == {"x": 16.93, "y": 20, "heading": 330}


def test_wh6_a_ship_that_crosses_an_edge_has_withdrawn():
    stage = Stage()
    stage.table.place(stage["a1"], 3, 24, 180)
    stage.move(0, 4)
    assert stage.log.fates() == {"a1": "escaped"}


def test_wh6_a_failed_repair_changes_nothing_and_is_no_repair_event():
    stage = Stage().damage("a1", weapons=1)
    failure = stage.repair("weapons", 3)
    assert (failure["type"], stage["a1"].damage["weapons"]) == ("repair_failed", 1)
    assert "damage" not in failure


def test_wh7_a_hull_limits_its_design_and_every_fault_is_named():
    design = entrant("a1", hull="escort", armour=3, speed=4, berths=2, guns=(gun(6),) * 2)
    problems = set(design_problems(RULES, design.ship.design))
    assert problems == {
        "It has armour 3, but the escort hull takes 0 to 1.",
        "It has speed 4, but the escort hull takes 8 to 12.",
        "It has berths 2, but the escort hull takes 0 to 1.",
        "It has 2 weapons, but the escort hull takes 1 at most.",
        "Lance has firepower 6, but the escort hull takes 2 to 4.",
    }
    assert not list(design_problems(RULES, fit_to_hull(design.ship.design, Dice(1))))


def test_wh7_a_stern_weapon_needs_a_beam_and_a_flag_bridge_a_large_hull():
    guns = (gun(2, arcs=("fore", "aft")), gun(2, arcs=("port", "aft")))
    design = entrant("a1", "flag_bridge", hull="frigate", armour=1, guns=guns).ship.design
    assert list(design_problems(RULES, design)) == [
        "Flag Bridge does not fit in the frigate hull.",
        "Lance fires aft, so it must also fire to port or starboard.",
    ]


def test_wh7_fitting_a_legal_design_to_its_hull_changes_nothing():
    assert all(fit_to_hull(design, Dice(1)) == design for design in RULES.stock.designs)


def test_wh7_larger_hulls_turn_no_further():
    assert all(small.turn >= large.turn for small, large in pairwise(HULLS.values()))


@pytest.mark.parametrize(
    ("damage", "on_table", "score"),
    [
        ({}, True, 0),
        ({"weapons": 1}, True, 25),
        ({"weapons": 1, "shields": 1, "navigation": 1}, True, 50),
        ({"weapons": 2, "shields": 1, "navigation": 1}, True, 75),
        ({"weapons": 2, "shields": 2}, False, 100),
        ({}, False, 50),
        ({"weapons": 2, "shields": 1}, False, 75),
    ],
)
def test_wh8_a_ship_scores_by_its_two_worst_systems(damage, on_table, score):
    stage = Stage().damage("b1", **damage)
    if not on_table:
        stage.table.remove(stage["b1"])
    assert FLEET_ACTION.score(stage.table, "a") == LANDING.score(stage.table, "a") == score


def test_wh8_clearing_the_table_wins_a_fleet_action_but_not_a_landing():
    stage = Stage()
    stage.table.remove(stage["b1"])
    assert FLEET_ACTION.verdict(stage.table, {"a": 50, "b": 90})[0] == "a"
    assert LANDING.verdict(stage.table, {"a": 50, "b": 90})[0] == "b"
    assert LANDING.verdict(stage.table, {"a": 50, "b": 50})[0] is None


def test_wh8_two_companies_land_each_round_and_score_by_their_morale():
    stage = Stage(entrant("a1", berths=3), entrant("b1", berths=3), zones=[Zone(14, 24, 5)])
    LANDING.end_round(stage.table, stage.log)
    stage["a1"].lose_morale()
    LANDING.end_round(stage.table, stage.log)
    landings = [(e["ship"], e["companies"], e["morale"]) for e in stage.events("landing")]
    assert landings == [("a1", 2, "steady"), ("a1", 1, "nervous")]
    assert LANDING.score(stage.table, "a") == 2 * 18 + 12


def test_wh8_troops_cannot_land_while_their_system_has_failed():
    stage = Stage(entrant("a1", berths=3), zones=[Zone(10, 24, 5)]).damage("a1", transported=2)
    LANDING.end_round(stage.table, stage.log)
    assert stage.events("landing") == []


def test_wh8_a_landing_goes_on_while_the_last_fleet_has_troops_to_land():
    stage = Stage(entrant("a1", berths=1), zones=[Zone(10, 24, 5)])
    stage.table.remove(stage["b1"])
    stage.table.orders["b"] = 0
    assert (FLEET_ACTION.over(stage.table), LANDING.over(stage.table)) == (True, False)
    stage.play_round([], [None], LANDING)
    assert LANDING.over(stage.table)


@pytest.mark.parametrize("scenario", ["fleet-action", "landing"])
def test_wh8_the_round_limit_ends_the_battle(scenario):
    fleet = RULES.stock.fleets[0]
    assert run(prepare(RULES, fleet, fleet, scenario, {"rounds": 3}), 1).outcome.rounds == 3


def test_wh9_a_guided_weapon_cannot_be_wild():
    design = entrant("a1", armour=2, guns=(gun(3, traits=("guided", "wild")),)).ship.design
    assert list(design_problems(RULES, design)) == ["Lance: Guided cannot be combined with Wild."]


def test_wh9_drawbacks_raise_a_factions_budget():
    greedy = ("master_gunners", "vengeful", "far_seers")
    [problem] = faction_problems(RULES, Faction(name="Greedy", traits=greedy))
    assert "8 of a budget of 6" in problem
    assert not list(faction_problems(RULES, Faction(name="Paid", traits=(*greedy, "ponderous"))))


def test_wh6_a_repair_rolls_a_die_for_each_hit_and_starts_with_the_named_system():
    stage = Stage().damage("a1", weapons=1, shields=2, navigation=1)
    stage.repair("navigation", 3, 4, 5, 1)
    assert [event["system"] for event in stage.events("repair")] == ["navigation", "shields"]
    assert len(stage.events("repair_failed")) == 2
