"""Order tests, and the orders to move and to repair."""

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.woehammer.decisions import Fire, Move, Order
from battles.engine.woehammer.effects import exception
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.shooting import fire
from battles.engine.woehammer.systems import SYSTEMS
from battles.engine.woehammer.table import Table, on_table


def give(table: Table, order: Order, dice: Dice, log: Log) -> Asking[bool]:
    """WH3: spend an order, test it and carry it out. Returns whether it passed."""
    ship = table.ships[order.ship]
    table.orders[ship.side] -= 1
    ship.orders_left -= 1
    roll = [dice.d6(), dice.d6()]
    passed = sum(roll) >= ship.command
    if log.recording:
        kind = order.__struct_config__.tag
        log.add(
            "order", "WH3", ship=ship.id, order=kind, dice=roll, needs=ship.command, passed=passed
        )
    if not passed:
        return False
    if isinstance(order, Move):
        move(table, ship, order, log)
    elif isinstance(order, Fire):
        yield from fire(table, ship, order.target, dice, log)
    else:
        repair(ship, order.system, dice, log)
    return True


def move(table: Table, ship: Warship, order: Move, log: Log) -> None:
    """WH6: one turn, then a straight run. A ship that crosses an edge has withdrawn."""
    start, distance = ship.pose(), round(order.distance, 2)
    table.place(ship, *ship.destination(order.turn, distance), ship.heading + order.turn)
    if log.recording:
        path = {"from": start, "to": ship.pose()}
        log.add(
            "move",
            "WH6",
            ship=ship.id,
            speed=ship.speed,
            distance=distance,
            turn=order.turn,
            **path,
        )
    if not on_table(ship.x, ship.y):
        table.remove(ship)
        log.escaped(ship.id, "WH6")


def repair(ship: Warship, system: str, dice: Dice, log: Log) -> None:
    """W11, WH6: a repair order removes one hit on 4+."""
    if (die := dice.d6()) >= ship.repairs_on:
        _mend(ship, system, log, die=die, needs=ship.repairs_on)
    else:
        log.add("repair_failed", "WH6", ship=ship.id, system=system, die=die, needs=ship.repairs_on)


def regrow(ship: Warship, dice: Dice, log: Log) -> None:
    """The end-of-round roll of a ship that mends without orders, which bends W11."""
    needs = 7 - ship.effect.regrowth
    if ship.damaged and (die := dice.d6()) >= needs:
        worst = max(SYSTEMS, key=ship.damage.__getitem__)
        _mend(ship, worst, log, die=die, needs=needs, **exception(ship.traits, "regrowth"))


def _mend(ship: Warship, system: str, log: Log, **fields: object) -> None:
    ship.mark(system, ship.damage[system] - 1)
    log.add("repair", "W11", ship=ship.id, system=system, damage=ship.damage[system], **fields)
