"""Where a move can end, and who could shoot at a craft that ends there."""

import re
from collections import deque
from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from functools import lru_cache
from itertools import product

from battles.engine.core.matches.prompts import Threat, percent
from battles.engine.core.story import Pose
from battles.engine.galactica.commander.steering import repertoire
from battles.engine.galactica.courses import MOVES, Course, Helm, course_fault, trace
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.gunnery import evasion, gunnery_number, hit_chance, in_range
from battles.engine.galactica.hexes import ARC, EAST, RANGE, centre, column_and_row
from battles.engine.galactica.table import Table


def on_board(place: int, facing: int) -> Pose:
    middle = centre(*column_and_row(place))
    return Pose(middle.real, middle.imag, 60 * facing)


def flown_out(steps: str, helm: Helm) -> str:
    """The start of a course, and then straight on for the rest of the craft's speed."""
    return steps + "F" * (helm.speed - sum(step in MOVES for step in steps))


def _turning_courses(helm: Helm) -> Iterator[str]:
    """Legal courses without slips, those with the fewest turns first."""
    starts, seen = deque([""]), set[tuple[int, int, int]]()
    while starts:
        yield flown_out(start := starts.popleft(), helm)
        waits = range(0 if helm.overturns else helm.turn, helm.speed - start.count("F"))
        for longer in (start + "F" * wait + turn for wait in waits for turn in "LR"):
            so_far = trace(longer, EAST)
            state = so_far.offset, so_far.facing, len(so_far.trail)
            if state not in seen and not course_fault(flown_out(longer, helm), helm):
                seen.add(state)
                starts.append(longer)


@lru_cache(maxsize=256)
def destinations(helm: Helm) -> tuple[str, ...]:
    """A course to each hex in which a move can end, whichever way the craft faces."""
    ends: dict[int, str] = {}
    for steps in _turning_courses(helm):
        ends.setdefault(trace(steps, EAST).offset, steps)
    for _ in range(helm.slips):
        for steps, slip in product(list(ends.values()), "<>"):
            for leg in re.finditer("F+", steps):
                slipped = steps[: leg.start()] + slip + steps[leg.start() + 1 :]
                ends.setdefault(trace(slipped, EAST).offset, slipped)
    return tuple(ends.values())


def moved(craft: Craft, course: Course) -> Craft:
    """Copy a craft, and put the copy at the end of a course."""
    ghost = copy(craft)
    ghost.hex, ghost.facing = craft.hex + course.offset, course.facing
    return ghost


def spots(craft: Craft, helm: Helm) -> tuple[tuple[float, float], ...]:
    """List the middle of each hex in which the craft's move can end."""
    ends = (craft.hex + trace(steps, craft.facing).offset for steps in destinations(helm))
    return tuple((pose.x, pose.y) for pose in (on_board(end, EAST) for end in ends))


def threats_to(ghost: Craft, table: Table) -> Iterator[Threat]:
    """Every plan has been revealed by now, so this gives each enemy's best shot, among those that
    have yet to move and have planned to fire. Bombs are left out."""
    for foe in table.foes[ghost.side] if ghost.hex in table.space.hexes else ():
        if foe.slot > ghost.slot and foe.orders.fires:
            chance, weapon = max(_shots_open_to(foe, ghost, table), default=(Fraction(), ""))
            if chance:
                yield Threat(foe.id, percent(chance), f"at best, with the {weapon}")


def _shots_open_to(foe: Craft, ghost: Craft, table: Table) -> Iterator[tuple[Fraction, str]]:
    arms, helm = [arm for arm in foe.arms if arm.reach and arm.shots != 0], foe.helm()
    if not arms or RANGE[ghost.hex - foe.hex] > foe.speed + max(arm.reach for arm in arms):
        return
    courses = (*repertoire(helm, foe.facing), *(trace(s, foe.facing) for s in destinations(helm)))
    shooter = copy(foe)
    shooter.quarry = ghost if foe.quarry and foe.quarry.id == ghost.id else None
    for arm in arms:
        rolls = set()
        for course in courses:
            shooter.hex, shooter.facing = foe.hex + course.offset, course.facing
            offset = ghost.hex - shooter.hex
            can_reach = shooter.hex in table.space.hexes and in_range(shooter, arm, ghost)
            if can_reach and ARC[course.facing][offset] <= arm.widest_arc:
                shot = shooter, arm, ghost, table.round
                rolls.add((gunnery_number(*shot), evasion(*shot)))
        dice, pips = arm.hand.gunnery
        for number, dodges in rolls:
            yield hit_chance(dice, number - pips) * Fraction(5, 6) ** dodges, arm.name
