"""The `standard` commander's judgement, and how doctrine steers it."""

import pytest
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import Doctrine
from battles.engine.core.play import fight, prepare, run
from battles.engine.woehammer.decisions import (
    Aim,
    Bid,
    Fire,
    GiveOrder,
    Move,
    MoveAndFire,
    PickSystem,
    Repair,
    one_by_one,
)
from battles.engine.woehammer.table import Zone
from tests.engine.woehammer import RULES
from tests.engine.woehammer.staging import PASS, Stage, entrant, gun

FLEET = RULES.stock.fleets[0]


def admiral(seed=1, **doctrine):
    return RULES.commander("a", Doctrine(**doctrine), Dice(seed))


def first_order(stage, **doctrine):
    return admiral(**doctrine).answer(GiveOrder("a", stage.table))


def having_fired(stage):
    stage["a1"].has_fired = True
    return stage


def test_it_bids_nothing_while_no_ship_could_get_a_good_shot():
    assert admiral().answer(Bid("a", Stage(apart=30).table)) == 0


def bids(orders, enemy_orders, **doctrine):
    table = Stage(entrant("a2"), entrant("a3"), entrant("a4")).table
    table.orders = {"a": orders, "b": enemy_orders}
    return [admiral(seed, **doctrine).answer(Bid("a", table)) for seed in range(40)]


def test_a_bolder_commander_bids_more():
    moods = ("cautious", "balanced", "reckless")
    assert [set(bids(6, 6, aggression=mood)) for mood in moods] == [{1}, {1, 2}, {1, 2, 3}]


def test_it_bids_more_when_it_has_more_orders_than_the_enemy():
    assert sum(bids(6, 5)) > sum(bids(6, 6))


def test_it_never_bids_its_last_order():
    assert set(bids(1, 6)) == {0}


@pytest.mark.parametrize(("orders", "kind"), [(2, Fire), (3, MoveAndFire)])
def test_it_does_not_move_with_the_order_that_another_ship_needs_to_fire(orders, kind):
    stage = Stage(entrant("a2"), apart=18)
    stage.table.orders["a"] = orders
    assert type(first_order(stage)) is kind


def test_ships_with_no_shot_advance_together():
    order = first_order(Stage(entrant("a2"), apart=36))
    assert [move.ship for move in order.moves] == ["a1", "a2"]


@pytest.mark.parametrize(
    ("damage", "pick"),
    [
        ({}, "weapons"),
        ({"weapons": 1, "shields": 1}, "weapons"),
        ({"shields": 2, "navigation": 1}, "navigation"),
        ({"weapons": 2}, "shields"),
    ],
)
def test_it_picks_the_system_that_silences_or_destroys(damage, pick):
    stage = Stage().damage("b1", **damage)
    assert admiral().answer(PickSystem("a", stage.table, stage["b1"])) == pick


def test_it_picks_the_troop_decks_of_a_transport_in_a_landing():
    stage = Stage(entrant("b1", berths=4), zones=[Zone(24, 24, 6)])
    assert admiral().answer(PickSystem("a", stage.table, stage["b1"])) == "transported"


@pytest.mark.parametrize(
    ("priority", "target"),
    [("nearest", "b1"), ("weakest", "b2"), ("costliest", "b3"), ("best", "b4")],
)
def test_doctrine_chooses_the_target(priority, target):
    stage = Stage(
        entrant("b1", armour=4),
        entrant("b2", armour=4),
        entrant("b3", armour=4, points=200),
        entrant("b4", points=150),
    ).damage("b2", navigation=1)
    ship = stage["a1"]
    ranges = stage.table.targets(ship, ship.guns[0])
    aim = Aim("a", stage.table, ship, ship.guns[0], ranges, tuple(ranges))
    assert admiral(target=priority).answer(aim) == target


@pytest.mark.parametrize(
    ("apart", "kind"), [(10, Fire), (18, MoveAndFire), (23, Fire), (30, MoveAndFire), (36, Move)]
)
def test_it_moves_before_firing_only_for_a_better_shot(apart, kind):
    assert type(first_order(Stage(apart=apart))) is kind


def test_it_turns_to_bring_a_broadside_to_bear():
    stage = Stage(entrant("a1", guns=(gun(arcs=("port",)),)))
    move, _ = one_by_one(first_order(stage))
    stage.give(move, PASS)
    assert stage.table.has_target(stage["a1"])


def test_it_mends_failed_weapons_first():
    stage = Stage().damage("a1", weapons=2, shields=1)
    assert first_order(stage) == Repair("a1", "weapons")


def test_it_spends_a_spare_order_on_the_system_that_could_cost_it_the_ship():
    stage = having_fired(Stage(apart=20).damage("a1", weapons=1, transported=2))
    assert first_order(stage) == Repair("a1", "transported")


@pytest.mark.parametrize(
    ("system", "kinds"),
    [("transported", [Repair, Move, Move]), ("shields", [Repair, Repair, Move])],
)
def test_bolder_commanders_put_off_repairs(system, kinds):
    stage = having_fired(Stage(apart=20).damage("a1", **{system: 1}))
    moods = ("cautious", "balanced", "reckless")
    assert [type(first_order(stage, aggression=mood)) for mood in moods] == kinds


def test_bolder_commanders_close_further():
    stage = having_fired(Stage(apart=18))
    moods = ("cautious", "balanced", "reckless")
    cautious, balanced, reckless = (first_order(stage, aggression=mood).distance for mood in moods)
    assert cautious < balanced <= reckless


@pytest.mark.parametrize(
    ("withdraw", "flees"), [("never", False), ("crippled", True), ("half", False)]
)
def test_doctrine_decides_whether_a_crippled_ship_breaks_off(withdraw, flees):
    order = first_order(Stage().damage("a1", shields=2), withdraw=withdraw)
    assert isinstance(order, Move) == flees


def test_the_whole_fleet_breaks_off_once_half_is_lost():
    stage = Stage(entrant("a2"))
    stage.table.remove(stage["a2"])
    assert isinstance(first_order(stage, withdraw="half"), Move)


@pytest.mark.parametrize(
    ("withdraw", "escapes"), [("never", False), ("crippled", True), ("half", True)]
)
def test_only_a_fleet_told_to_withdraw_leaves_the_table(withdraw, escapes):
    setup = prepare(RULES, replace(FLEET, doctrine=Doctrine(withdraw=withdraw)), FLEET)
    assert any("escaped" in run(setup, seed).fates().values() for seed in range(20)) == escapes


def test_it_lands_its_troops_when_nothing_stops_it():
    transports = RULES.stock.fleets[2]
    escort = FLEET.ships[-1]
    unarmed = replace(FLEET, ships=(replace(escort, design=replace(escort.design, weapons=())),))
    setup = prepare(RULES, transports, unarmed, "landing", {"rounds": 10})
    aboard = sum(ship.design.stats["berths"] for ship in transports.ships)
    for seed in range(10):
        events = fight(setup, seed).events
        assert sum(e["companies"] for e in events if e["type"] == "landing") == aboard


@pytest.mark.parametrize("scenario", ["fleet-action", "landing"])
def test_it_beats_a_random_commander(scenario):
    setup = prepare(RULES, FLEET, FLEET, scenario)
    assert sum(run(setup, n, ("random", "standard")).outcome.winner == "b" for n in range(50)) >= 45
