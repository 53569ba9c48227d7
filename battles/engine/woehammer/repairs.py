"""W11: mending damage, by an order or without one."""

from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.woehammer.effects import exception
from battles.engine.woehammer.house import HouseRules
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.systems import SYSTEMS


def worst_system(ship: Warship) -> str:
    return max(SYSTEMS, key=ship.damage.__getitem__)


def repair_dice(ship: Warship, house: HouseRules) -> int:
    """WH6: a repair order rolls a die for each hit on the ship."""
    return sum(ship.damage.values()) if house.all_hands else 1


def repair(ship: Warship, system: str, house: HouseRules, dice: Dice, log: Log) -> None:
    """WH6: each 4+ removes a hit from the named system, and then from the worst that is left."""
    needs = ship.repairs_on
    for _ in range(repair_dice(ship, house)):
        if not ship.damage[system]:
            system = worst_system(ship)
        if (die := dice.d6()) >= needs:
            mend(ship, system, log, die=die, needs=needs)
        else:
            log.add("repair_failed", "WH6", ship=ship.id, system=system, die=die, needs=needs)


def regrow(ship: Warship, dice: Dice, log: Log) -> None:
    """The end-of-round roll of a ship that mends without orders, which bends W11."""
    needs = 7 - ship.effect.regrowth
    if ship.damaged and (die := dice.d6()) >= needs:
        bent = exception(ship.traits, "regrowth")
        mend(ship, worst_system(ship), log, die=die, needs=needs, **bent)


def mend(ship: Warship, system: str, log: Log, **fields: object) -> None:
    ship.mark(system, ship.damage[system] - 1)
    log.add("repair", "W11", ship=ship.id, system=system, damage=ship.damage[system], **fields)
