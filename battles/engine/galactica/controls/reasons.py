"""Why the standard commander answers as it does, in a sentence made from its own reckoning."""

from collections.abc import Mapping
from typing import Any

from battles.engine.core.decisions import Decision
from battles.engine.core.matches.prompts import counted
from battles.engine.core.missions.goals import Goal
from battles.engine.galactica import decisions as ask
from battles.engine.galactica.commander import StandardCommander
from battles.engine.galactica.commander.intent import Intent
from battles.engine.galactica.commander.planning import DANGER_RANGE, should_charge
from battles.engine.galactica.controls.reach import moved
from battles.engine.galactica.courses import trace
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.gunnery import targets
from battles.engine.galactica.hexes import RANGE, hex_of

Names = Mapping[str, str]


def reason(commander: StandardCommander, decision: Decision[Any], answer: Any, names: Names) -> str:
    match decision:
        case ask.PlanActions(table=table, craft=craft):
            return _plan(craft, commander.intent(table, craft), names)
        case ask.PlotCourse(table=table, craft=craft):
            return _course(craft, commander.intent(table, craft), answer, names)
        case ask.PickTarget() if answer == ask.HOLD_FIRE:
            return "The chance is too poor to spend a missile on, this early in the battle."
        case ask.PickTarget() if commander.staff.doctrine.target == "nearest":
            return f"{names[answer]} is the nearest target that matters, as the doctrine asks."
        case ask.PickTarget():
            return f"{names[answer]} is the best target, by the chance to hit and its worth."
        case ask.PickRepair():
            return "It mends the body, the guns and the steering first, unless it has to run."
        case ask.PickCrawl() if answer:
            return "A craft that has stopped dead is a target for bombs."
        case ask.PickCrawl():
            return "Stopping dead makes a pursuer overshoot, and no enemy has a bomb."
    return "It keeps the flight in line abreast, about the middle of where it may start."


def _hexes(count: int) -> str:
    return counted(count, "hex", "hexes")


def task_of(craft: Craft, goal: Goal, names: Names) -> str:
    """Put a craft's goal into words that follow “it could”."""
    if goal.ship:
        return f"{goal.kind} {names[goal.ship]}"
    if goal.edge:
        return f"leave by the {goal.edge} edge"
    if goal.kind == "evade":
        return "keep out of harm’s way"
    away = RANGE[hex_of(goal.place) - craft.hex] - int(goal.radius)
    zone = f"the zone {_hexes(away)} away" if away > 0 else "the zone that it is in"
    return f"hold {zone}" if goal.kind == "hold" else f"end a move in {zone}"


def _plan(craft: Craft, intent: Intent, names: Names) -> str:
    name = names[craft.id]
    if intent.goal:
        task = task_of(craft, intent.goal, names)
        return f"{name} means to {task}, so speed and turns come before fighting."
    if intent.on_errand:
        return f"{name} holds its station, and deals with whatever comes near."
    if intent.running or not intent.near:
        return f"{name} has to get away, so speed comes first and defence second."
    mark = intent.near[0]
    where = f"{names[mark.id]} is the best mark, {_hexes(RANGE[mark.hex - craft.hex])} off"
    if should_charge(craft, intent):
        return f"{where} and dead ahead, so {name} closes under turbo."
    if intent.nearest > DANGER_RANGE:
        return f"{where}, and nobody can shoot yet, so {name} only closes."
    return f"{where}, so {name} plans a shot, then as much else as the pilot can bear."


def _course(craft: Craft, intent: Intent, steps: str, names: Names) -> str:
    near = [foe for foe in intent.near if not foe.fate]
    if intent.running:
        return "Of the courses that it tried, this one does most to get it away."
    if intent.goal:
        task = task_of(craft, intent.goal, names)
        return f"Of the courses that it tried, this is the best and safest way to {task}."
    if not near:
        return "Its marks are gone, so it keeps clear of the edges and turns for the next."
    ghost = moved(craft, trace(steps, craft.facing))
    arms = [arm for arm in craft.arms if arm.reach and arm.shots != 0 and craft.orders.fires]
    if seen := [foe for foe in near if any(targets(ghost, arm, [foe]) for arm in arms)]:
        distance = _hexes(RANGE[seen[0].hex - ghost.hex])
        return f"It ends with {names[seen[0].id]} in its sights, at {distance}."
    return f"It sees no good shot now, so it lines up on where {names[near[0].id]} is heading."
