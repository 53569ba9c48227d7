"""The course of a battle: deployment, then rounds of bids and orders."""

from collections.abc import Iterable

from battles.engine.core.decisions import Asking
from battles.engine.core.deployment import players_deploy
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.missions.mission import Mission
from battles.engine.core.missions.referee import Referee
from battles.engine.core.ruleset import Setup
from battles.engine.woehammer.abilities import trigger
from battles.engine.woehammer.decisions import Bid, Fire, GiveOrder, Order, one_by_one
from battles.engine.woehammer.deployment import deploy, deploy_by_players
from battles.engine.woehammer.house import HouseRules
from battles.engine.woehammer.missions.playing import MissionPlay
from battles.engine.woehammer.orders import give
from battles.engine.woehammer.repairs import regrow
from battles.engine.woehammer.scenarios import ROUNDS, Scenario, whole
from battles.engine.woehammer.ships import ORDERS_A_ROUND, Warship
from battles.engine.woehammer.space import OPEN_SPACE, SIZE, Space
from battles.engine.woehammer.table import Table, Zone

Contest = Scenario | MissionPlay
"""This is what a battle is fought for."""


def play(setup: Setup, house: HouseRules, dice: Dice, log: Log) -> Asking[None]:
    if setup.mission:
        return _play_mission(setup, setup.mission, house, dice, log)
    return _play_scenario(setup, house, dice, log)


def _table(
    setup: Setup, house: HouseRules, space: Space, rounds: int, zones: Iterable[Zone] = ()
) -> Table:
    ships = (Warship(entrant, setup.rules, space) for entrant in setup.entrants)
    doctrines = {side: fleet.doctrine for side, fleet in setup.fleets.items()}
    return Table(house, ships, doctrines, rounds, zones)


def _play_mission(
    setup: Setup, mission: Mission, house: HouseRules, dice: Dice, log: Log
) -> Asking[None]:
    referee = Referee(setup, log, where=lambda ship: table.ships[ship].place)
    space = Space(referee.table, mission.terrain)
    table, playing = _table(setup, house, space, mission.rounds), MissionPlay(referee)
    table.begin_mission(referee.goals)
    referee.open()
    if players_deploy(setup.options):
        yield from playing.deploy_by_players(table, dice, log)
    else:
        playing.begin_round(table, log)
    while not referee.over:
        yield from play_round(table, playing, dice, log)
    referee.finish()


def _play_scenario(setup: Setup, house: HouseRules, dice: Dice, log: Log) -> Asking[None]:
    scenario, rounds = setup.scenario, whole(setup.options, ROUNDS)
    assert isinstance(scenario, Scenario)
    table = _table(setup, house, OPEN_SPACE, rounds, scenario.zones(setup.options))
    zones = [zone._asdict() for zone in table.zones]
    log.add("table", "WH8", size=SIZE, rounds=table.last_round, zones=zones)
    if players_deploy(setup.options):
        yield from deploy_by_players(table, dice, log, arrivals={})
    else:
        for side in SIDES:
            deploy(table, side, dice, log)
    while table.round < table.last_round and not scenario.over(table):
        yield from play_round(table, scenario, dice, log)
    scores = {side: scenario.score(table, side) for side in SIDES}
    winner, reason = scenario.verdict(table, scores)
    log.end(winner, "WH8", reason, scores=scores)


def play_round(table: Table, scenario: Contest, dice: Dice, log: Log) -> Asking[None]:
    log.round = table.round = table.round + 1
    scenario.begin_round(table, log)
    for side in SIDES:
        muster(table, side, dice, log)
    side = yield from auction(table, dice, log)
    while table.orders["a"] or table.orders["b"]:
        yield from take_play(table, side, scenario, dice, log)
        table.set_initiative(side, False)
        side = OPPONENT[side]
    for ship in table.in_play():
        if ship.effect.regrowth:
            regrow(ship, dice, log)
    for ship in table.in_play() if table.has_abilities else ():
        if ship.in_play and not scenario.over(table):
            trigger("round_end", table, ship, dice, log)
    scenario.end_round(table, log)


def fleet_bonus(fleet: list[Warship], effect: str) -> int:
    """An effect on a whole side. A faction's counts once, and a ship's or captain's for each."""
    bonus = 0
    for ship in fleet:
        for trait in ship.traits:
            if effect in trait.effects and (ship is fleet[0] or not trait.for_faction):
                bonus += getattr(trait.effect, effect)
    return bonus


def allowance(commanders: int) -> int:
    """WH2: three orders for every two commanders, rounded up."""
    return (3 * commanders + 1) // 2


def muster(table: Table, side: Side, dice: Dice, log: Log) -> None:
    """WH2: a side's orders come from its commanders, which every captain on the table is."""
    if not (fleet := table.fleets[side]):
        return
    for ship in fleet:
        ship.orders_left, ship.has_fired = ORDERS_A_ROUND, False
    roll, bonus = dice.roll(2) if table.house.rolled_orders else [], fleet_bonus(fleet, "orders")
    pool = sum(roll) + len(fleet) if roll else allowance(len(fleet))
    table.orders[side] = orders = max(1, pool + bonus)
    log.add("pool", "WH2", side=side, dice=roll, commanders=len(fleet), bonus=bonus, orders=orders)


def auction(table: Table, dice: Dice, log: Log) -> Asking[Side]:
    """WH2: the higher bid acts first, and both are lost. Neither is paid until both are made."""
    if not (table.fleets["a"] and table.fleets["b"]):
        return "a" if table.fleets["a"] else "b"
    bids: dict[Side, int] = {}
    for side in SIDES:
        bids[side] = yield Bid(side, table)
    for side in SIDES:
        table.orders[side] -= bids[side]
    bonuses = {side: fleet_bonus(table.fleets[side], "bid") if bids[side] else 0 for side in SIDES}
    lead = bids["a"] + bonuses["a"] - bids["b"] - bonuses["b"]
    die = None if lead else dice.d6()
    first: Side = "a" if (lead > 0 if die is None else die <= 3) else "b"
    is_worth_taking = table.house.initiative and table.orders[first] > 0
    seized = {"initiative": True} if lead and is_worth_taking else {}
    table.set_initiative(first, bool(seized))
    log.add("bids", "WH2", bids=bids, bonuses=bonuses, tie_die=die, first=first, **seized)
    return first


def take_play(table: Table, side: Side, scenario: Contest, dice: Dice, log: Log) -> Asking[None]:
    """WH3: a side gives orders until one fails, or it has no more to give."""
    decision = GiveOrder(side, table)
    while table.orders[side]:
        ready = any(ship.orders_left for ship in table.fleets[side])
        answer = (yield decision) if ready and not scenario.over(table) else None
        if answer is None:
            table.orders[side] = 0
            return
        for number, order in enumerate(one_by_one(answer)):
            if number and (scenario.over(table) or _overtaken(table, order)):
                continue
            if not (yield from give(table, order, dice, log, scenario.referee)):
                return


def _overtaken(table: Table, order: Order) -> bool:
    """Whether an order has become impossible since it was given together with an earlier one."""
    ship = table.ships[order.ship]
    if isinstance(order, Fire):
        return not (ship.in_play and ship.can_fire and table.has_target(ship))
    return not ship.in_play
