"""EH12: few fleets fight to the last ship."""

from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.eagles.game import Game
from battles.engine.eagles.tabletop import Tabletop

BREAKING_POINT = 9
"""The twelfths of its points, three quarters, at whose loss a fleet breaks."""


def twelfths_lost(table: Tabletop, side: Side) -> int:
    """Whole twelfths of a fleet's points, in ships destroyed or withdrawn."""
    fleet = [fighter for fighter in table.fighters if fighter.side == side]
    lost = sum(fighter.points for fighter in fleet if not fighter.in_play)
    return 12 * lost // max(1, sum(fighter.points for fighter in fleet))


def broken_side(table: Tabletop) -> Side | None:
    """The one fleet that is at its breaking point. If both are, they fight on."""
    broken = [side for side in SIDES if twelfths_lost(table, side) >= BREAKING_POINT]
    return broken[0] if len(broken) == 1 else None


def failed_nerve_roll(game: Game) -> Side | None:
    """Test each side that has fresh losses, the worse hit first, until one fails."""
    table = game.table
    sides = (OPPONENT[table.initiative], table.initiative)
    for side in sorted(sides, key=lambda side: -twelfths_lost(table, side)):
        if side not in table.shaken or not (lost := twelfths_lost(table, side)):
            continue
        table.shaken.remove(side)
        dice = game.dice.roll(2)
        die = dice[0] + 6 * (dice[1] >= 4)
        roll = {"dice": dice, "die": die, "needed": lost + 1}
        game.log.add("nerve", "EH12", side=side, **roll, passed=die > lost)
        if die <= lost:
            return side
    return None


def check_nerve(game: Game) -> Side | None:
    """At the end of a round, one fleet may flee. Returns its side."""
    table = game.table
    side = failed_nerve_roll(game) if table.house.nerve_roll else broken_side(table)
    for fighter in list(table.wings[side]) if side else ():
        table.remove(fighter)
        game.log.escaped(fighter.id, "EH12", how="fled")
    return side
