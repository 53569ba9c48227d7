"""WH10: what abilities do. Each fires by itself, and what it does sets off no other ability."""

from math import dist

from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.own_traits.abilities import Charge
from battles.engine.woehammer.repairs import mend, worst_system
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.shooting import Hit, Shot, gun_hit, land, picks_on, roll_attack, sink
from battles.engine.woehammer.systems import FAILED, WEAPONS, deadliest
from battles.engine.woehammer.table import Table

NEIGHBOUR = 6
"""A friend within this many inches is a neighbour."""
BLAST = 12
"""An explosion reaches this many inches."""


def trigger(
    on: str, table: Table, ship: Warship, dice: Dice, log: Log, attacker: Warship | None = None
) -> None:
    """Fire each of a ship's abilities that waits for this trigger and would change something."""
    for charge in ship.abilities.ready(on):
        if charge.do == "repair":
            _repair(charge, ship, log)
        elif charge.do == "order":
            _extra_order(charge, table, ship, log)
        elif charge.do == "fire":
            _fire(charge, table, _nearest_shots(table, ship), dice, log)
        elif charge.do == "shoot_back":
            shots = [shot for shot in _free_shots(table, ship) if shot.target is attacker]
            _fire(charge, table, shots, dice, log)
        elif charge.do == "explode":
            _explode(charge, table, ship, dice, log)


def destroy(table: Table, ship: Warship, by: Warship | None, dice: Dice, log: Log) -> None:
    """W10: remove a ship, once it has had its last word."""
    if ship.abilities:
        trigger("destroyed", table, ship, dice, log)
    sink(table, ship, by, log)


def neighbours(table: Table, ship: Warship) -> list[Warship]:
    """List the friends near a ship that have abilities."""
    friends = (each for each in table.fleets[ship.side] if each.abilities and each is not ship)
    return [each for each in friends if dist((each.x, each.y), (ship.x, ship.y)) <= NEIGHBOUR]


def shielded(table: Table, target: Warship, hits: list[int], log: Log) -> list[int]:
    """Let each neighbour that can do so stop the highest hit die that is left."""
    for friend in neighbours(table, target):
        if hits and friend.abilities.spend("neighbour_hit", "shield", log, target=target.id):
            hits.remove(max(hits))
    return hits


def _repair(charge: Charge, ship: Warship, log: Log) -> None:
    if ship.damaged:
        charge.spend(log)
        mend(ship, worst_system(ship), log, die=None, needs=None, exception=charge.name)


def _extra_order(charge: Charge, table: Table, ship: Warship, log: Log) -> None:
    charge.spend(log)
    table.orders[ship.side] += 1
    ship.orders_left += 1


def _free_shots(table: Table, ship: Warship) -> list[Shot]:
    """List what the ship could fire at with no order. A slow-loading weapon needs one."""
    if ship.damage[WEAPONS] == FAILED:
        return []
    return [
        Shot(ship, gun, enemy, distance)
        for gun in ship.mounts
        if not gun.effect.reload
        for enemy, distance, arc in table.contacts(ship)
        if distance <= gun.longest and arc in gun.arcs
    ]


def _nearest_shots(table: Table, ship: Warship) -> list[Shot]:
    """List the free shots at the nearest enemy that is within a weapon's effective range."""
    shots = [shot for shot in _free_shots(table, ship) if shot.distance <= shot.gun.reach]
    nearest = min(shots, key=lambda shot: shot.distance).target if shots else None
    return [shot for shot in shots if shot.target is nearest]


def _fire(charge: Charge, table: Table, shots: list[Shot], dice: Dice, log: Log) -> None:
    """Take the shot with the most dice. Nobody is asked, so a picked hit goes where it hurts."""
    if not shots:
        return
    ship, gun, target, _ = shot = max(shots, key=lambda shot: shot.gun.firepower)
    charge.spend(log, target=target.id)
    for die in roll_attack(shot, dice, log, ability=charge.name):
        system = deadliest(target.damage) if die >= picks_on(gun) else None
        land(gun_hit(shot, die, system), dice, log)
        if not target.margin:
            sink(table, target, ship, log)
            return


def _explode(charge: Charge, table: Table, ship: Warship, dice: Dice, log: Log) -> None:
    if caught := [enemy for enemy, distance, _ in table.contacts(ship) if distance <= BLAST]:
        charge.spend(log)
    for enemy in caught:
        land(Hit(enemy, ship, exception=charge.name), dice, log)
        if not enemy.margin:
            sink(table, enemy, ship, log)
