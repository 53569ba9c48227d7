"""What a course would mean for a craft: the terrain on it, and what it does for the mission."""

from collections.abc import Iterator
from fractions import Fraction

from battles.engine.core.matches.prompts import counted, percent
from battles.engine.galactica.courses import Course
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.hexes import column_and_row
from battles.engine.galactica.space import CLOUD_SIGHT, MINE_DICE, MINE_ON, STRIKES_ON
from battles.engine.galactica.table import Table


def dangers(craft: Craft, course: Course) -> Iterator[str]:
    """Warn of each hazard on a course, with the chance that it does harm."""
    space = craft.space
    entered = [craft.hex + offset for offset in course.trail]
    if dice := space.asteroid_dice(entered, craft.speed):
        chance = percent(1 - Fraction(6 - STRIKES_ON, 6) ** dice)
        yield f"Danger: {counted(dice, 'hex', 'hexes')} of asteroids, {chance} to be struck."
    if not space.mines.isdisjoint(entered):
        chance = percent(Fraction(7 - MINE_ON, 6))
        yield f"Danger: a minefield, {chance} to take {MINE_DICE}d6 of damage."


def prospects(table: Table, craft: Craft, course: Course) -> Iterator[str]:
    yield from dangers(craft, course)
    beyond = course.exit(craft.hex, craft.space.hexes)
    end = craft.hex + course.offset if beyond is None else beyond
    place = complex(*column_and_row(end))
    gains = list(table.goals.met_at(craft.id, place)) if table.goals else []
    yield from gains
    if beyond is None:
        if end in craft.space.clouds:
            yield f"It ends in a cloud, where attacks reach only {CLOUD_SIGHT} hexes."
        if not craft.orders.fires:
            yield "It cannot fire this round."
    elif table.goals and not gains:
        yield "Danger: it leaves the map for good, and counts as lost."
    else:
        safe = table.may_leave(craft, beyond)
        yield "It leaves the map for good." if safe else "It flies into the mines."
