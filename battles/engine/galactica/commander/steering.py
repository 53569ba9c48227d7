"""Courses: score a short list of them for the shot that they give, and the position after it."""

from collections.abc import Sequence
from functools import lru_cache

from battles.engine.galactica.commander.intent import Intent, Staff, lead
from battles.engine.galactica.courses import Course, Helm, trace
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.decisions import PlotCourse
from battles.engine.galactica.gunnery import can_bomb
from battles.engine.galactica.hexes import (
    ARC,
    COLUMNS,
    MAP,
    RANGE,
    ROWS,
    STEP,
    column_and_row,
    room,
)
from battles.engine.galactica.table import Table

LONGEST = COLUMNS + ROWS
MOST_TURNS = 3
BOMB_WORTH = 1.5
OFF_THE_MAP = -1000.0
FACING_THE_EDGE = 1.2
SEA_ROOM = 4
"""A craft that has fewer hexes than this ahead of it may not be able to turn in time."""

Grid = tuple[tuple[float, ...], ...]
"""A worth for each arc, then for each range."""

POSITION: Grid = tuple(
    tuple(-0.12 * arc - 0.025 * abs(distance - 7) for distance in range(LONGEST))
    for arc in range(4)
)
"""How well placed a craft is for next round, by where its mark will be."""


def _shapes(helm: Helm) -> list[str]:
    """Straight on, and left-hand courses that turn as early or as late as they can."""
    speed, leg = helm.speed, "F" * helm.turn
    shapes = ["F" * speed] if speed else ["", "L"]
    for turns in range(1, min(speed // helm.turn, MOST_TURNS) + 1):
        straight = "F" * (speed - turns * helm.turn)
        shapes += [(leg + "L") * turns + straight, straight + (leg + "L") * turns]
    if speed >= 2 * helm.turn:
        shapes.append(leg + "L" + "F" * (speed - helm.turn) + "R")
    if extra := "L" * helm.overturns:
        shapes += [s for shape in shapes for s in (extra + shape, shape + extra)]
    if helm.slips and speed:
        shapes += [shape.replace("F", "<", 1) for shape in shapes[:3]]
    if helm.loop:
        shapes.append("F" * speed + "U")
    return shapes


@lru_cache(maxsize=4096)
def repertoire(helm: Helm, facing: int) -> tuple[Course, ...]:
    mirror = str.maketrans("LR<>", "RL><")
    courses = (
        trace(s, facing) for shape in _shapes(helm) for s in (shape, shape.translate(mirror))
    )
    return tuple({(course.offset, course.facing): course for course in courses}.values())


@lru_cache(maxsize=1024)
def _fields_of_fire(arms: tuple[tuple[int, int], ...]) -> Grid:
    """The worth of a shot with weapons of these reaches and widest arcs."""
    return tuple(
        tuple(
            sum(
                (0.5 if reach > 7 else 1 - 0.07 * distance)
                for reach, widest in arms
                if distance <= reach and arc <= widest
            )
            for distance in range(LONGEST)
        )
        for arc in range(4)
    )


def steer(decision: PlotCourse, intent: Intent, staff: Staff) -> str:
    table, craft = decision.table, decision.craft
    courses = repertoire(decision.helm, craft.facing)
    if intent.running:
        return max(courses, key=lambda course: _progress(table, craft, course)).steps
    near = [foe for foe in intent.near if not foe.fate] or table.foes[craft.side][:1]
    cramped = room(craft.hex) < craft.speed + SEA_ROOM
    if cramped:
        inside = [course for course in courses if course.exit(craft.hex) is None]
        if not inside:
            return courses[0].steps
        return _best(craft, inside, near, staff, cramped)
    return _best(craft, courses, near, staff, cramped)


def _best(
    craft: Craft, courses: Sequence[Course], near: list[Craft], staff: Staff, cramped: bool
) -> str:
    here, mark = craft.hex, near[0] if near else craft
    ahead, most = lead(mark) - here, staff.appeal.get(mark.id, 1)
    arms = tuple(
        [(arm.reach, arm.widest_arc) for arm in craft.arms if arm.reach and arm.shots != 0]
    )
    fire = _fields_of_fire(arms)
    reach = craft.speed + max(arms)[0] if arms and craft.orders.fires else -1
    shots = [
        (f.hex - here, staff.appeal[f.id] / most) for f in near if RANGE[f.hex - here] <= reach
    ]
    bombs = _bomb_targets(craft, near) if craft.bombs and craft.orders.fires else ()
    best, top = "", OFF_THE_MAP
    for course in courses:
        end, arcs = course.offset, ARC[course.facing]
        score = 0.0
        for offset, appeal in shots:
            worth = fire[arcs[offset - end]][RANGE[offset - end]] * appeal
            if worth > score:
                score = worth
        score += POSITION[arcs[ahead - end]][RANGE[ahead - end]]
        for offset in bombs:
            if offset in course.trail:
                score += BOMB_WORTH
        if cramped and here + end + STEP[course.facing] * SEA_ROOM not in MAP:
            score -= FACING_THE_EDGE * (1 if here + end + STEP[course.facing] * 2 in MAP else 3)
        if score > top:
            best, top = course.steps, score
    return best


def _bomb_targets(craft: Craft, near: list[Craft]) -> set[int]:
    return {f.hex - craft.hex for arm in craft.bombs if arm.shots for f in near if can_bomb(arm, f)}


def _progress(table: Table, craft: Craft, course: Course) -> float:
    """How much nearer to getting away a course brings a craft."""
    if (beyond := course.exit(craft.hex)) is not None:
        return -OFF_THE_MAP if table.may_leave(craft, beyond) else OFF_THE_MAP
    next_round = craft.hex + course.offset + STEP[course.facing] * SEA_ROOM
    if craft is not table.runner:
        return -room(next_round)
    column, row = column_and_row(next_round)
    return (column if craft.side == "a" else -column) - 3 * max(0, abs(row - ROWS // 2) - 11)
