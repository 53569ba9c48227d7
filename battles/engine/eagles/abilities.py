"""EH16: what abilities do. Those that take part in a shot are played in `combat`."""

from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.game import Game, exception, pose
from battles.engine.eagles.geometry import HAIR, crosses, on_table
from battles.engine.eagles.sticks import LENGTH
from battles.engine.eagles.triggers import (
    ABSORB,
    DASH,
    DASH_STICKS,
    DAZZLE,
    FRIEND_HIT,
    HIT,
    NEIGHBOUR,
    REPAIR,
    RULE,
    SEIZE,
)


def set_off(game: Game, ship: Fighter, trigger: str, enemy: Fighter | None = None) -> None:
    """Play each of a ship's abilities that this trigger fires, if it would change anything."""
    for charge in ship.abilities.ready(trigger):
        if charge.do == REPAIR and ship.damage:
            ship.mend()
            charge.spend(game.log, total=ship.damage, durability=ship.durability)
        elif charge.do == DAZZLE and enemy and enemy.in_play and not enemy.dazzled:
            enemy.dazzled = enemy.still_dazzled = True
            charge.spend(game.log, target=enemy.id)
        elif charge.do == SEIZE and game.table.initiative != ship.side:
            charge.spend(game.log)
            game.table.initiative = ship.side
            game.log.add("initiative", RULE, side=ship.side, **exception(charge.name))
        elif charge.do == DASH and (end := _dash_to(game, ship)) is not None:
            start = pose(ship)
            ship.place(end, ship.heading)
            charge.spend(game.log, **{"from": start, "to": pose(ship)}, **exception(charge.name))


def _dash_to(game: Game, ship: Fighter) -> complex | None:
    """Find where a dash would end, unless it would leave the table or touch a hazard."""
    start, table = ship.position, game.table
    end = start + ship.facing * LENGTH * DASH_STICKS
    hazards = (*table.asteroids, *table.mines)
    blocked = any(crosses(start, end, each.position, each.radius) for each in hazards)
    return end if on_table(end) and not blocked and not ship.anchored else None


def absorbed(game: Game, target: Fighter) -> bool:
    """Whether the target, or else a friend beside it, spends an ability to cancel a hit."""
    if target.abilities and target.abilities.spend(HIT, ABSORB, game.log, target=target.id):
        return True
    for friend in target.wing:
        if friend.abilities and friend is not target:
            is_near = abs(friend.position - target.position) <= NEIGHBOUR + HAIR
            if is_near and friend.abilities.spend(FRIEND_HIT, ABSORB, game.log, target=target.id):
                return True
    return False
