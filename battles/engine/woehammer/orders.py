"""Order tests, and the volley that an order to fire brings."""

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.missions.referee import Referee
from battles.engine.woehammer.abilities import destroy, neighbours, shielded, trigger
from battles.engine.woehammer.decisions import Aim, Fire, Move, Order, PickSystem
from battles.engine.woehammer.moving import move
from battles.engine.woehammer.repairs import repair
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.shooting import Shot, gun_hit, land, picks_on, roll_attack
from battles.engine.woehammer.table import Table


def give(
    table: Table, order: Order, dice: Dice, log: Log, referee: Referee | None = None
) -> Asking[bool]:
    """WH3: spend an order, test it and carry it out. Returns whether it passed."""
    ship = table.ships[order.ship]
    table.orders[ship.side] -= 1
    ship.orders_left -= 1
    roll = [dice.d6(), dice.d6()]
    if sum(roll) < ship.command and ship.abilities.spend("failed_order", "reroll", log, dice=roll):
        roll = [dice.d6(), dice.d6()]
    passed = sum(roll) >= ship.command
    if log.recording:
        kind = order.__struct_config__.tag
        log.add(
            "order", "WH3", ship=ship.id, order=kind, dice=roll, needs=ship.command, passed=passed
        )
    if not passed:
        if ship.abilities:
            trigger("failed_order", table, ship, dice, log)
        return False
    if isinstance(order, Move):
        move(table, ship, order, dice, log, referee)
    elif isinstance(order, Fire):
        yield from fire(table, ship, order.target, dice, log)
    else:
        repair(ship, order.system, table.house, dice, log)
    return True


def fire(table: Table, ship: Warship, target: str, dice: Dice, log: Log) -> Asking[None]:
    """WH4: each weapon that bears fires in turn, at a target of its own."""
    ship.has_fired = True
    for gun in ship.guns:
        if not (ranges := table.targets(ship, gun)):
            continue
        ids, named = tuple(ranges), target if target in ranges else ""
        aim = Aim(ship.side, table, ship, gun, ranges, ids, named)
        chosen = ids[0] if len(ids) == 1 else (yield aim)
        gun.loaded_on = table.round + 1 + gun.effect.reload
        shot = Shot(ship, gun, table.ships[chosen], ranges[chosen])
        if hits := roll_attack(shot, dice, log):
            yield from _strike(table, shot, hits, dice, log)
            if table.has_abilities and not ship.can_fire_on:
                return


def _strike(table: Table, shot: Shot, hits: list[int], dice: Dice, log: Log) -> Asking[None]:
    """W2, W3: land the hits one at a time. WH10: and then fire the abilities that they set off."""
    ship, gun, target, _ = shot
    if table.has_abilities and not (hits := shielded(table, target, hits, log)):
        return
    was_crippled = table.has_abilities and target.crippled
    for die in hits:
        system = (yield PickSystem(ship.side, table, target)) if die >= picks_on(gun) else None
        land(gun_hit(shot, die, system), dice, log)
        if not target.margin:
            destroy(table, target, ship, dice, log)
            break
    if table.has_abilities:
        _answer(table, shot, target.crippled and not was_crippled, dice, log)


def _answer(table: Table, shot: Shot, crippled: bool, dice: Dice, log: Log) -> None:
    """WH10: the target answers an attack first, then its neighbours, and last the attacker."""
    ship, _, target, _ = shot
    if target.in_play:
        trigger("hit", table, target, dice, log, attacker=ship)
        if crippled:
            trigger("crippled", table, target, dice, log, attacker=ship)
    for friend in neighbours(table, target):
        trigger("neighbour_hit", table, friend, dice, log, attacker=ship)
    if ship.in_play and not target.in_play:
        trigger("kill", table, ship, dice, log)
