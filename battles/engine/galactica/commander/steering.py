"""Courses: score a short list of them for the shot that they give, and the position after it."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from math import inf
from operator import add

from battles.engine.core.missions.goals import Goal
from battles.engine.galactica.commander.intent import Intent, lead
from battles.engine.galactica.commander.routes import LOOK_AHEAD, harm, route_to
from battles.engine.galactica.courses import Course, Helm, trace
from battles.engine.galactica.craft import MISSILE_REACH, Craft
from battles.engine.galactica.decisions import PickRow, PlotCourse
from battles.engine.galactica.gunnery import can_bomb
from battles.engine.galactica.hexes import (
    ARC,
    COLUMNS,
    RANGE,
    ROWS,
    STEP,
    column_and_row,
)
from battles.engine.galactica.space import CLOUD_SIGHT
from battles.engine.galactica.table import Table, berth

LONGEST = COLUMNS + ROWS
MOST_TURNS = 3
MISSILE_WORTH, BOMB_WORTH, FACING_THE_EDGE = 0.5, 1.5, 1.2
"""Beside a point-blank gun shot at the mark, which is worth 1."""
ARRIVAL, PULL = 3, 0.25
"""Ending a move at a goal is worth the first, and each hex nearer to it the second."""
AWAY = 1000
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

    def worth(arc: int, distance: int) -> float:
        return sum(
            MISSILE_WORTH if reach == MISSILE_REACH else 1 - 0.07 * distance
            for reach, widest in arms
            if distance <= reach and arc <= widest
        )

    return tuple(tuple(worth(arc, distance) for distance in range(LONGEST)) for arc in range(4))


def pick_row(decision: PickRow) -> int:
    """In line abreast on the first of its flight to deploy, which takes the middle row."""
    flight = [craft for craft in decision.table.flying[decision.side] if craft.deployed]
    rows = decision.options
    leader = column_and_row(flight[0].hex)[1] if flight else rows[len(rows) // 2]
    return max(rows[0], min(rows[-1], leader + berth(len(flight))))


def steer(decision: PlotCourse, intent: Intent, appeal: Mapping[str, float]) -> str:
    table, craft, space = decision.table, decision.craft, decision.craft.space
    courses = repertoire(decision.helm, craft.facing)
    terrain = partial(harm, craft, speed=craft.speed) if space.hazards else None
    if intent.running:
        return _best(courses, [_progress(table, craft, course) for course in courses], terrain)
    cramped = space.room(craft.hex) < craft.speed + SEA_ROOM
    if cramped and intent.way_out and (ways_out := _ways_out(craft, courses, intent.way_out)):
        return _best(ways_out, [0] * len(ways_out), terrain)
    near = [foe for foe in intent.near if not foe.fate] or table.foes[craft.side][:1]
    scores = _scores(craft, courses, near, appeal)
    if intent.goal:
        scores = list(map(add, scores, _worths(craft, courses, intent.goal, near)))
    return _best(courses, scores, partial(_peril, craft, intent) if cramped else terrain)


def _best(
    courses: Sequence[Course], scores: list[float], risk: Callable[[Course], float] | None
) -> str:
    """Pick the best course after its risk. That only lowers a score, so few need to be weighed."""
    best = scores.index(max(scores))
    weighed = set()
    while risk and best not in weighed:
        weighed.add(best)
        scores[best] -= risk(courses[best])
        best = scores.index(max(scores))
    return courses[best].steps


def _peril(craft: Craft, intent: Intent, course: Course) -> float:
    """Weigh a course that is flown near the edge of the map, terrain included."""
    if course.exit(craft.hex, craft.space.hexes) is not None:
        return inf
    edge = 0 if intent.way_out else _edge_risk(craft, course)
    return edge + harm(craft, course, craft.speed) if craft.space.hazards else edge


def _ways_out(craft: Craft, courses: Sequence[Course], edge: str) -> list[Course]:
    """List the courses that leave the map by this edge."""
    exits = ((course, course.exit(craft.hex, craft.space.hexes)) for course in courses)
    return [c for c, out in exits if out is not None and craft.space.edge_beyond(out) == edge]


def _worths(craft: Craft, courses: Sequence[Course], goal: Goal, near: list[Craft]) -> list[float]:
    """For each course: how much it does for the craft's goal."""
    space, ends = craft.space, [craft.hex + course.offset for course in courses]
    if goal.kind == "evade":
        leads = [lead(foe) for foe in near]
        gaps = (min([RANGE[end - foe] for foe in leads], default=0) for end in ends)
        return [PULL * gap + (end in space.clouds) for gap, end in zip(gaps, ends, strict=True)]
    route, worths = route_to(goal, space), []
    for course, end in zip(courses, ends, strict=True):
        cost = route.get(end, LONGEST)
        onward = route.get(end + STEP[course.facing] * LOOK_AHEAD, cost)
        arrives = not cost and not goal.edge
        worths.append(ARRIVAL * arrives - PULL * (cost + onward))
    return worths


def _scores(
    craft: Craft, courses: Sequence[Course], near: list[Craft], appeal: Mapping[str, float]
) -> list[float]:
    """For each course: the best shot from its end, any bombs on the way, and its position."""
    here, mark = craft.hex, near[0] if near else craft
    arms = tuple([(a.reach, a.widest_arc) for a in craft.arms if a.reach and a.shots != 0])
    fire, ahead = _fields_of_fire(arms), lead(mark) - here
    reach = craft.speed + max(arms)[0] if arms and craft.orders.fires else -1
    shots = [
        (foe.hex - here, appeal[foe.id] / appeal[mark.id])
        for foe in near
        if RANGE[foe.hex - here] <= reach
    ]
    bombs = _bomb_targets(craft, near) if craft.bombs and craft.orders.fires else None
    scores, clouds = [], craft.space.clouds
    for course in courses:
        end, arcs, score = course.offset, ARC[course.facing], 0.0
        for offset, weight in shots:
            worth = fire[arcs[offset - end]][RANGE[offset - end]] * weight
            if worth > score and not (clouds and _hidden(craft, end, offset)):
                score = worth
        if bombs and not bombs.isdisjoint(course.trail):
            score += BOMB_WORTH
        scores.append(score + POSITION[arcs[ahead - end]][RANGE[ahead - end]])
    return scores


def _hidden(craft: Craft, end: int, target: int) -> bool:
    """Whether a cloud would stop a shot between two places, given as offsets from the craft."""
    is_far = RANGE[target - end] > CLOUD_SIGHT
    return is_far and craft.space.hides(craft.hex + end, craft.hex + target)


def _bomb_targets(craft: Craft, near: list[Craft]) -> set[int]:
    return {f.hex - craft.hex for arm in craft.bombs if arm.shots for f in near if can_bomb(arm, f)}


def _edge_risk(craft: Craft, course: Course) -> float:
    end, step = craft.hex + course.offset, STEP[course.facing]
    if end + step * SEA_ROOM in craft.space.hexes:
        return 0
    return FACING_THE_EDGE if end + step * 2 in craft.space.hexes else 3 * FACING_THE_EDGE


def _progress(table: Table, craft: Craft, course: Course) -> float:
    """How much nearer to getting away a course brings a craft."""
    if (beyond := course.exit(craft.hex, craft.space.hexes)) is not None:
        return AWAY if table.may_leave(craft, beyond) else -AWAY
    next_round = craft.hex + course.offset + STEP[course.facing] * SEA_ROOM
    if craft.laden or craft is not table.runner:
        return -craft.space.room(next_round)
    column, row = column_and_row(next_round)
    near_mines = max(0, SEA_ROOM + 1 - min(row, ROWS - 1 - row))
    return (column if craft.side == "a" else -column) - 3 * near_mines
