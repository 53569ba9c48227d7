"""A move order: the run, the terrain that it touches, and where it ends."""

from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.missions.referee import Referee
from battles.engine.woehammer.abilities import destroy, trigger
from battles.engine.woehammer.decisions import Move
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.shooting import NO_SAVE, Hit, defend, land
from battles.engine.woehammer.space import ASTEROID, HAZARD_DICE
from battles.engine.woehammer.table import Table


def move(
    table: Table, ship: Warship, order: Move, dice: Dice, log: Log, referee: Referee | None
) -> None:
    """WH6: one turn, then a straight run. A ship that crosses an edge has left the battle.

    WH10: a run at full speed may fire an ability. WH11: a move may score where it ends.
    """
    distance = round(order.distance, 2)
    further = ship.runs_on(order.turn, distance) if ship.abilities else 0
    _run(table, ship, order.turn, distance, dice, log)
    is_flat_out = ship.abilities and ship.in_play and 0 < distance == ship.longest_move
    if is_flat_out and further and (charge := ship.abilities.spend("full_run", "move", log)):
        _run(table, ship, 0, further, dice, log, exception=charge.name)
    if not ship.in_play:
        return
    if not ship.space.holds(ship.x, ship.y):
        table.remove(ship)
        if not (referee and referee.flew_off(ship.id)):
            log.escaped(ship.id, "WH6")
    elif referee and referee.moved(ship.id):
        table.remove(ship)
    elif is_flat_out:
        trigger("full_run", table, ship, dice, log)


def _run(
    table: Table, ship: Warship, turn: int, distance: float, dice: Dice, log: Log, **more: str
) -> None:
    start, origin = ship.pose(), ship.place
    table.place(ship, *ship.destination(turn, distance), ship.heading + turn)
    if log.recording:
        path = {"from": start, "to": ship.pose(), **more}
        log.add("move", "WH6", ship=ship.id, speed=ship.speed, distance=distance, turn=turn, **path)
    if ship.space.hazards:
        for kind in ship.space.dangers(origin, ship.place, distance):
            if ship.in_play:
                _brave(table, ship, kind, dice, log)


def _brave(table: Table, ship: Warship, kind: str, dice: Dice, log: Log) -> None:
    """WH12: each 4+ is a hit on a system that a die picks. Armour saves only against asteroids."""
    faces = dice.roll(HAZARD_DICE)
    hits = [face for face in faces if face >= 4]
    saves, unsaved = defend(hits, NO_SAVE - ship.armour if kind == ASTEROID else NO_SAVE, dice)
    rolls = {"dice": faces, "hits": len(hits), "save_dice": saves}
    log.add("terrain", "WH12", ship=ship.id, kind=kind, **rolls, saved=len(hits) - len(unsaved))
    for _ in unsaved:
        land(Hit(ship, None), dice, log)
        if not ship.margin:
            destroy(table, ship, None, dice, log)
            return
