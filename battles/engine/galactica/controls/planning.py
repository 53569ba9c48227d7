"""The secret plan, and the two small choices that can follow when it is revealed."""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.matches.prompts import (
    Json,
    Offer,
    Preset,
    Preview,
    Tick,
    counted,
    exactly,
    percent,
)
from battles.engine.core.matches.questions import Pick, Question, shaped
from battles.engine.galactica.actions import ACTIONS, EASY, REPAIR, Plan, orders_for
from battles.engine.galactica.combat import mishaps_for
from battles.engine.galactica.commander.intent import Intent
from battles.engine.galactica.commander.planning import CRAWL
from battles.engine.galactica.commander.routes import blocked
from battles.engine.galactica.controls.intents import aims_for, likeliest, size_up, still_legal
from battles.engine.galactica.controls.reach import spots
from battles.engine.galactica.controls.reasons import task_of
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.decisions import PickCrawl, PickRepair, PlanActions
from battles.engine.galactica.game import speeds_under
from battles.engine.galactica.gunnery import ways

COMPUTER = "computer:"
"""Comes before the task of a scout computer, in the list that a plan is written as."""
Keys = Annotated[list[str], Meta(max_length=40)]

GROUPS = {"D": "Fire", "B": "Evade", "C": "Turn", "E": "Speed", "F": "Systems", "A": "Systems"}
EFFECTS = {
    "aimed_fire": "Fire each weapon after moving",
    "snap_fire": "Fire, but 3 harder to hit",
    "slip": "Sidestep a hex; 1 die to dodge",
    "roll": "1 die to dodge; spoils a tailer’s aim",
    "half_loop": "End facing back; 2 dice to dodge",
    "jink": "2 dice to dodge, and any 6 does",
    "bank": "Turn one hex sooner",
    "overturn": "One extra turn, at any point",
    "accelerate": "Speed up by 1",
    "over_accelerate": "Speed up by 2",
    "decelerate": "Slow by 1",
    "over_decelerate": "Slow by 2",
    "overspeed": "Top speed is 2 higher",
    "turbo": "Speed up by 6, with wider turns",
    "inverse_motion": "Slow by 6; 4 dice to dodge from speed 7",
    "targeting": "Your shots are 2 easier to hit with",
    "deflectors": "Shields are 1 higher",
    "damage_control": "Try to mend one system",
}
"""What each action does, for a player who has not read what evasion or a turn number is."""
SPREAD = (
    ("aimed_fire",),
    ("snap_fire",),
    ("aimed_fire", "jink"),
    ("aimed_fire", "bank"),
    ("aimed_fire", "targeting"),
    ("snap_fire", "accelerate"),
    ("snap_fire", "decelerate"),
    ("snap_fire", "half_loop"),
    ("jink", "jink"),
    ("turbo",),
    ("inverse_motion",),
    ("damage_control",),
    (),
)


def _with_one_more(craft: Craft, plan: Plan, action: str) -> Plan:
    """Add an action in place of any that clash with it, or drop one that can go no higher."""
    if plan.actions.count(action) > ACTIONS[action].doubles:
        actions = tuple(key for key in plan.actions if key != action)
    else:
        actions = (action, *plan.actions)
    return still_legal(craft, Plan(actions, plan.computer))


def _with_task(craft: Craft, plan: Plan, task: str) -> Plan:
    """Give the computer a task in place of its last, or take that same task away."""
    if task == plan.computer:
        return Plan(plan.actions)
    missing = () if task in (REPAIR, *plan.actions) else (task,)
    return still_legal(craft, Plan((*missing, *plan.actions), task))


class PlanQuestion(Question[PlanActions]):
    kind, rule, control, confirm = "plan", "GH3", "ticks", "Seal the plans"
    secret = sealed = True

    @property
    def ship(self) -> str:
        return self.decision.craft.id

    @property
    def last_sealed(self) -> bool:
        return self.decision.craft.slot == sum(map(len, self.decision.table.flying.values())) - 1

    def prompt(self) -> str:
        return f"What does {self.names[self.ship]} plan?"

    def notes(self) -> Iterator[str]:
        craft = self.decision.craft
        pool = craft.pilot.piloting
        pool = pool._replace(pips=pool.pips + craft.piloting_bonus)
        yield f"Piloting {pool}. Speed {craft.speed} (top {craft.top_speed})."
        if self._intent.near:
            yield f"Nearest enemy: {counted(self._intent.nearest, 'hex', 'hexes')}."
        if craft.goal:
            yield f"For the mission, it could {task_of(craft, craft.goal, self.names)}."
        if blocked(craft, craft.speed):
            yield "Danger: asteroids or mines lie dead ahead, within its speed."
        if craft.quarry:
            yield f"On the tail of {self.names[craft.quarry.id]}."
        if craft.tailed:
            yield "An enemy is on this craft’s tail."

    def write(self, answer: Plan) -> Json:
        return [*answer.actions, *([COMPUTER + answer.computer] if answer.computer else [])]

    def read(self, data: Json) -> Plan:
        keys: list[str] = shaped(data, Keys, "a list of actions")
        tasks = [key.removeprefix(COMPUTER) for key in keys if key.startswith(COMPUTER)]
        if len(tasks) > 1:
            raise IllegalAnswer("The computer can take only one task.")
        return Plan(tuple(key for key in keys if not key.startswith(COMPUTER)), "".join(tasks))

    def spread(self) -> list[Plan]:
        return [plan for plan in map(Plan, SPREAD) if not self.fault(plan)]

    def offer(self, answer: Plan) -> Offer:
        names = ", ".join(ACTIONS[key].name.lower() for key in answer.actions)
        return Offer(
            answer=self.write(answer),
            label=names.capitalize() or "Fly straight and level",
            detail=" ".join(self._outlook(answer)),
            odds=exactly(mishap=self._mishap(answer)),
            draft=self.write(answer),
        )

    @cached_property
    def _intent(self) -> Intent:
        return size_up(self.decision.table, self.decision.craft)

    def presets(self) -> Iterator[Preset]:
        craft = self.decision.craft
        for aim in aims_for(craft, self._intent):
            yield Preset(aim.name, aim.text, self.write(aim.plan(craft, self._intent)))
        if craft.plan:
            again = self.write(still_legal(craft, craft.plan))
            yield Preset("As last round", "", again, for_all=True)

    def first_draft(self) -> Json:
        craft = self.decision.craft
        return self.write(likeliest(craft, self._intent).plan(craft, self._intent))

    def _ticks(self, plan: Plan) -> Iterator[Tick]:
        craft, order = self.decision.craft, list(GROUPS)
        possible = [action for key, action in ACTIONS.items() if not self.fault(Plan((key,)))]
        for action in sorted(possible, key=lambda action: order.index(action.group)):
            yield Tick(
                key=action.key,
                label=action.name,
                cost=f"+{craft.difficulty_of(action.key, 'turbo' in plan.actions)}",
                detail=EFFECTS[action.key],
                group=GROUPS[action.group],
                draft=self.write(_with_one_more(craft, plan, action.key)),
            )
        if craft.stats["computer"]:
            tasks = {a.key: a.name for a in possible if craft.difficulty[a.key] <= EASY}
            for key, name in (tasks | ({REPAIR: "Repair"} if craft.faults else {})).items():
                yield Tick(
                    key=COMPUTER + key,
                    label=f"Computer: {name.lower()}",
                    cost="+0" if key == REPAIR else f"−{craft.difficulty[key]}",
                    detail="The computer does it for the pilot",
                    group="Computer",
                    draft=self.write(_with_task(craft, plan, key)),
                )

    def preview(self, draft: Json) -> Preview:
        if fault := self._refusal(draft):
            return Preview(draft=draft, answer=draft, fault=fault, ticks=tuple(self._ticks(Plan())))
        plan = self.read(draft)
        return Preview(
            draft=draft,
            answer=draft,
            notes=tuple(self._outlook(plan)),
            ship=self.ship,
            spots=self._spots(plan),
            ticks=tuple(self._ticks(plan)),
        )

    def _spots(self, plan: Plan) -> tuple[tuple[float, float], ...]:
        """Find where the craft's move can end, if its pilot flies the plan with no mishap."""
        ghost = copy(self.decision.craft)
        ghost.orders = orders_for(plan.actions)
        _, speed = speeds_under(ghost, ghost.orders)
        ghost.speed = CRAWL if speed is None else speed
        return spots(ghost, ghost.helm())

    def _refusal(self, keys: Json) -> str:
        try:
            self.accept(keys)
        except IllegalAnswer as error:
            return str(error)
        return ""

    def _mishap(self, plan: Plan) -> Fraction:
        craft = self.decision.craft
        (dice, pips), difficulty = craft.pilot.piloting, craft.burden(plan)
        fumbles = (
            count
            for rolled, count in enumerate(ways(dice))
            if difficulty and mishaps_for(difficulty, rolled + pips + craft.piloting_bonus)
        )
        return Fraction(sum(fumbles), 6**dice)

    def _outlook(self, plan: Plan) -> Iterator[str]:
        craft, orders = self.decision.craft, orders_for(plan.actions)
        yield f"Difficulty {craft.burden(plan)}: {percent(self._mishap(plan))} chance of a mishap."
        _, speed = speeds_under(craft, orders)
        yield f"New speed {'0 or 1' if speed is None else speed}."
        if not orders.fires:
            yield "It will not fire."


class CrawlQuestion(Pick[PickCrawl]):
    kind, rule, control = "crawl", "G7", "number"

    @property
    def ship(self) -> str:
        return self.decision.craft.id

    def prompt(self) -> str:
        return f"Inverse motion all but stops {self.names[self.ship]}. At what speed?"

    def offer(self, answer: int) -> Offer:
        detail = "Creeps one hex." if answer else "Can only pivot, and is a target for bombs."
        return Offer(answer=answer, label=f"Speed {answer}", detail=detail)


class RepairQuestion(Pick[PickRepair]):
    kind, rule = "repair", "GH10"

    @property
    def ship(self) -> str:
        return self.decision.craft.id

    def prompt(self) -> str:
        return f"What does {self.names[self.ship]} try to mend?"

    def offer(self, answer: str) -> Offer:
        detail = f"Hits so far: {self.decision.craft.hits[answer]}"
        return Offer(answer=answer, label=answer.capitalize(), detail=detail)
