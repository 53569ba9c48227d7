"""Plans for a mission's goals: the speed and the turn that reach one, and then a fight."""

from battles.engine.core.missions.goals import Goal
from battles.engine.galactica.actions import INVERSE_CUT, TURBO_BOOST, Plan
from battles.engine.galactica.commander import planning
from battles.engine.galactica.commander.intent import Intent, Temper
from battles.engine.galactica.commander.planning import DANGER_RANGE, Draft
from battles.engine.galactica.commander.routes import (
    JOURNEYS,
    LOOK_AHEAD,
    Route,
    blocked,
    harm,
    route_to,
)
from battles.engine.galactica.commander.steering import repertoire
from battles.engine.galactica.courses import Helm
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.hexes import RANGE, STEP, hex_of

LOITER = 3
"""A craft that holds a zone can circle inside it at this speed."""
HARDEST_BRAKING = 4
SLACK = 3
"""A straight run is good enough if it falls no more than this short of the best way."""


def plan(craft: Craft, intent: Intent, temper: Temper) -> Plan:
    """Plan for the craft's goal, if it has one that calls for more than a dogfight."""
    if not intent.on_errand:
        return planning.plan(craft, intent, temper)
    draft = planning.begin(craft, intent, temper)
    pursue(draft, intent)
    return draft.plan()


def pursue(draft: Draft, intent: Intent) -> None:
    craft, goal = draft.craft, intent.goal
    in_danger = intent.nearest <= DANGER_RANGE
    if goal and goal.kind in JOURNEYS:
        _travel(draft, intent, goal)
    elif not craft.anchored:
        draft.throttle(craft.top_speed)
        draft.turn()
    if in_danger:
        _defend(draft)
    draft.mend()


def _defend(draft: Draft) -> None:
    """Spend what the journey leaves on a shot, then on evasion, then on deflectors."""
    craft = draft.craft
    under_turbo = "turbo" in draft.actions
    if craft.arms and not under_turbo and not draft.take("aimed_fire"):
        draft.take("snap_fire")
    if not craft.anchored:
        draft.evade()
    if not under_turbo and draft.take("deflectors"):
        draft.take("deflectors")


def _travel(draft: Draft, intent: Intent, goal: Goal) -> None:
    craft, route = draft.craft, route_to(goal, draft.craft.space)
    leaving = bool(intent.way_out)
    boosted = min(craft.speed + TURBO_BOOST, craft.turbo_speed)
    may_boost = boosted > craft.top_speed and not craft.laden
    has_room = leaving or route[craft.hex] >= boosted - goal.radius
    if may_boost and has_room and _runs_true(craft, route, boosted):
        draft.take("turbo", needed=True)
        return
    is_near = not leaving and route[craft.hex] <= max(draft.speed, craft.top_speed)
    stays = goal.kind == "hold" or not intent.in_time
    speed, turns = _arrival(draft, goal, stays) if is_near else (craft.top_speed, False)
    _change_speed(draft, speed)
    if turns:
        draft.take("overturn", needed=True)
    elif not is_near and not _runs_true(craft, route, draft.speed):
        draft.turn()


def _runs_true(craft: Craft, route: Route, speed: int) -> bool:
    """Whether flying straight on is safe, and gains nearly as much as any course could."""
    step = STEP[craft.facing]
    line = (route.get(craft.hex + step * hexes) for hexes in range(speed + 1))
    costs = [cost for cost in line if cost is not None]
    gains = costs[-1] <= max(0, costs[0] - speed + SLACK)
    return gains and not blocked(craft, speed + LOOK_AHEAD)


def _arrival(draft: Draft, goal: Goal, stays: bool) -> tuple[int, bool]:
    """Find a speed at which a move can end at the goal, and whether that needs an overturn."""
    craft, now = draft.craft, draft.speed
    speeds = list(range(max(0, now - HARDEST_BRAKING), max(now, min(now + 2, craft.top_speed)) + 1))
    if _can_reverse(craft):
        speeds.append(craft.speed - INVERSE_CUT)
    wanted = LOITER if stays else craft.top_speed
    speeds.sort(key=lambda speed: abs(speed - wanted))
    centre = hex_of(goal.place) - craft.hex
    gap = RANGE[centre] - int(goal.radius)
    for overturns in (0, 1):
        for speed in (speed for speed in speeds if speed >= gap):
            helm = Helm(speed, max(1, min(craft.turn_number(speed), speed)), overturns)
            for course in repertoire(helm, craft.facing):
                if RANGE[centre - course.offset] <= goal.radius and not harm(craft, course, speed):
                    return speed, bool(overturns)
    return max(LOITER, min(speeds[0], gap + 1)), True


def _can_reverse(craft: Craft) -> bool:
    return bool(craft.stats["turbo"]) and craft.speed > INVERSE_CUT


def _change_speed(draft: Draft, speed: int) -> None:
    craft = draft.craft
    if _can_reverse(craft) and speed <= craft.speed - INVERSE_CUT + 1 and speed < draft.speed - 2:
        draft.take("inverse_motion", needed=True)
        draft.speed = craft.speed - INVERSE_CUT
    else:
        draft.throttle(speed, braking=HARDEST_BRAKING)
