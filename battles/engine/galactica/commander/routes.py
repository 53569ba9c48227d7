"""GH15 and GH16: the way to a mission's goal, and what terrain costs on the way."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from battles.engine.core.missions.goals import Goal
from battles.engine.galactica.courses import Course
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.hexes import STEP, disc, hex_of
from battles.engine.galactica.space import Space

Route = Mapping[int, int]
"""For each hex of the map, how many hexes it is from a goal by a sensible way."""

DETOUR = 4
"""A route goes up to this many hexes out of its way to avoid one hex of a hazard."""
ASTEROID_RISK, MINE_RISK = 0.5, 2.5
"""Beside a point-blank gun shot at the mark, which is worth 1."""
LOOK_AHEAD = 3
"""A craft flies about this many hexes of its next move before it can turn."""
JOURNEYS = ("go", "hold", "exit")
"""These kinds of goal are places, and the others are ships."""


def route_to(goal: Goal, space: Space) -> Route:
    if goal.edge:
        return _route(space, space.borders[goal.edge])
    return _route(space, disc(hex_of(goal.place), int(goal.radius)))


@lru_cache(maxsize=64)
def _route(space: Space, goal: frozenset[int]) -> Route:
    """Spread out from the goal, one hex of cost at a time."""
    route: dict[int, int] = {}
    rings, left, cost = defaultdict(set, {0: set(goal)}), set(space.hexes), 0
    while left:
        ring = rings[cost] & left
        left -= ring
        route |= dict.fromkeys(ring, cost)
        around = {place + step for place in ring for step in STEP} & left
        rings[cost + 1] |= around - space.hazards
        rings[cost + DETOUR] |= around
        cost += 1
    return route


def harm(craft: Craft, course: Course, speed: int) -> float:
    """Weigh the terrain on a course, and half of what lies just beyond its end."""
    space, here, step = craft.space, craft.hex, STEP[course.facing]
    end = here + course.offset
    flown = [here + offset for offset in course.trail]
    ahead = range(end + step, end + step * (LOOK_AHEAD + 1), step)
    return _risk(space, flown, speed) + _risk(space, list(ahead), speed) / 2


def _risk(space: Space, entered: list[int], speed: int) -> float:
    if space.hazards.isdisjoint(entered):
        return 0
    mined = not space.mines.isdisjoint(entered)
    return ASTEROID_RISK * space.asteroid_dice(entered, speed) + MINE_RISK * mined


def blocked(craft: Craft, hexes: int) -> bool:
    """Whether a hazard lies within so many hexes, dead ahead of a craft."""
    step = STEP[craft.facing]
    ahead = range(craft.hex + step, craft.hex + step * (hexes + 1), step)
    return not craft.space.hazards.isdisjoint(ahead)
