"""What the rules ask. Each decision carries the table, and the craft that it is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.engine.core.decisions import Choice, Decision
from battles.engine.core.dice import Dice
from battles.engine.core.errors import IllegalAnswer, quoted
from battles.engine.core.fleet import Side
from battles.engine.galactica.actions import (
    ACTIONS,
    EASY,
    FLYING_CLASSES,
    REPAIR,
    TOO_MUCH_FOR_THE_LADEN,
    Plan,
    combination_fault,
)
from battles.engine.galactica.courses import Helm, course_fault, random_course
from battles.engine.galactica.craft import Arm, Craft
from battles.engine.galactica.hexes import ROWS
from battles.engine.galactica.table import Table

HOLD_FIRE = "hold"


def plan_fault(craft: Craft, plan: Plan) -> str:
    """Why this craft cannot fly this plan, or nothing if it can."""
    actions = plan.actions
    if fault := combination_fault(actions):
        return fault
    if craft.laden and not TOO_MUCH_FOR_THE_LADEN.isdisjoint(actions):
        return "The craft is laden: no turbo, over-acceleration or overspeed."
    if craft.anchored and any(ACTIONS[key].group in FLYING_CLASSES for key in actions):
        return "The craft is anchored: it can only fire and work its systems."
    if "turbo" in actions and not craft.turbo_speed:
        return "The craft has no working turbo."
    if "inverse_motion" in actions and not craft.stats["turbo"]:
        return "Inverse motion needs a craft that is built with a turbo."
    if "damage_control" in actions and not craft.faults:
        return "The craft has nothing that damage control can mend."
    return _computer_fault(craft, plan) if plan.computer else ""


def _computer_fault(craft: Craft, plan: Plan) -> str:
    if not craft.stats["computer"]:
        return "The craft has no scout computer."
    if plan.computer == REPAIR:
        return "" if craft.faults else "The craft has nothing that the computer can mend."
    if plan.computer not in plan.actions:
        return f"The computer cannot take over {quoted(plan.computer)}, which is not in the plan."
    if craft.difficulty_of(plan.computer, "turbo" in plan.actions) > EASY:
        return f"The computer can only take over an action of difficulty {EASY} or less."
    return ""


@dataclass(slots=True)
class PickRow(Choice[int]):
    """GH5: the row in which a craft starts. The scenario gives its column and its facing."""

    side: Side
    table: Table
    craft: Craft
    column: int
    facing: int
    options: Sequence[int] = range(ROWS)

    def check(self, answer: object) -> None:
        if type(answer) is not int or answer not in self.options:
            first, last = self.options[0], self.options[-1]
            raise IllegalAnswer(f"The row must be from {first} to {last}, not {quoted(answer)}.")


@dataclass(slots=True)
class PlanActions(Decision[Plan]):
    """GH2: plan one craft's round. No plan is revealed until every craft has one."""

    side: Side
    table: Table
    craft: Craft

    def check(self, answer: object) -> None:
        if not (
            isinstance(answer, Plan)
            and isinstance(answer.actions, tuple)
            and set(map(type, (answer.computer, *answer.actions))) == {str}
        ):
            raise IllegalAnswer(f"{quoted(answer)} is not a plan of named actions.")
        if fault := plan_fault(self.craft, answer):
            raise IllegalAnswer(fault)

    def any_answer(self, dice: Dice) -> Plan:
        plan, keys = Plan(), tuple(ACTIONS)
        for _ in range(dice.between(0, 7)):
            longer = Plan((*plan.actions, dice.pick(keys)))
            plan = plan if plan_fault(self.craft, longer) else longer
        helped = Plan(plan.actions, dice.pick((REPAIR, *plan.actions)))
        return plan if plan_fault(self.craft, helped) else helped


@dataclass(slots=True)
class PlotCourse(Decision[str]):
    """GH5: fly a course, written as `courses` describes."""

    side: Side
    table: Table
    craft: Craft
    helm: Helm

    def check(self, answer: object) -> None:
        if not isinstance(answer, str) or len(answer) > 99:
            raise IllegalAnswer(f"{quoted(answer)} is not a course.")
        if fault := course_fault(answer, self.helm):
            raise IllegalAnswer(fault)

    def any_answer(self, dice: Dice) -> str:
        return random_course(self.helm, dice)


@dataclass(slots=True)
class PickTarget(Choice[str]):
    """GH7: the id of the craft to attack with this weapon, or `hold`."""

    side: Side
    table: Table
    craft: Craft
    arm: Arm
    options: Sequence[str]


@dataclass(slots=True)
class PickRepair(Choice[str]):
    """GH10: the system to work on."""

    side: Side
    table: Table
    craft: Craft
    options: Sequence[str]


@dataclass(slots=True)
class PickCrawl(Choice[int]):
    """G7: inverse motion would stop the craft, so its pilot picks speed 0 or 1."""

    side: Side
    table: Table
    craft: Craft
    options: Sequence[int] = (0, 1)

    def check(self, answer: object) -> None:
        if type(answer) is not int or answer not in self.options:
            raise IllegalAnswer(f"The speed must be 0 or 1, not {quoted(answer)}.")
