"""The secret plan, and the two small choices that can follow when it is revealed."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.matches.prompts import Json, Offer, Preview, Tick, exactly, percent
from battles.engine.core.matches.questions import Pick, Question, shaped
from battles.engine.galactica.actions import ACTIONS, EASY, REPAIR, Plan, orders_for
from battles.engine.galactica.decisions import PickCrawl, PickRepair, PlanActions
from battles.engine.galactica.game import mishaps_for, speeds_under
from battles.engine.galactica.gunnery import ways
from battles.engine.galactica.hexes import RANGE

COMPUTER = "computer:"
"""Comes before the task of a scout computer, in the list that a plan is written as."""
Keys = Annotated[list[str], Meta(max_length=40)]

GROUPS = {"D": "Fire", "B": "Evade", "C": "Turn", "E": "Speed", "F": "Systems", "A": "Systems"}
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
        yield f"Piloting {pool}. Speed {craft.speed} of {craft.top_speed}."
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

    def ticks(self) -> Iterator[Tick]:
        craft, order = self.decision.craft, list(GROUPS)
        possible = [action for key, action in ACTIONS.items() if not self.fault(Plan((key,)))]
        for action in sorted(possible, key=lambda action: order.index(action.group)):
            yield Tick(
                key=action.key,
                label=action.name,
                detail=f"Difficulty {craft.difficulty[action.key]}. {action.text}",
                group=GROUPS[action.group],
                most=1 + action.doubles,
            )
        if craft.stats["computer"]:
            tasks = {a.key: a.name for a in possible if craft.difficulty[a.key] <= EASY}
            for key, name in (tasks | ({REPAIR: "Repair"} if craft.faults else {})).items():
                detail = "The computer does this, so it adds no difficulty."
                yield Tick(key=COMPUTER + key, label=name, detail=detail, group="Computer")

    def first_draft(self) -> Json:
        """Aimed fire, whenever this round could bring an enemy within reach."""
        craft = self.decision.craft
        reach = max((arm.reach for arm in craft.arms), default=None)
        near = reach is not None and any(
            RANGE[foe.hex - craft.hex] <= craft.speed + foe.speed + reach
            for foe in self.decision.table.foes[craft.side]
        )
        return ["aimed_fire"] if near else []

    def preview(self, draft: Json) -> Preview:
        if fault := self._refusal(draft):
            return Preview(draft=draft, answer=draft, fault=fault)
        refusals = {tick.key: self._refusal([*draft, tick.key]) for tick in self.ticks()}
        return Preview(
            draft=draft,
            answer=draft,
            notes=tuple(self._outlook(self.read(draft))),
            ship=self.ship,
            barred={key: refusal for key, refusal in refusals.items() if refusal},
        )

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
        yield f"Speed {'0 or 1' if speed is None else speed}."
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
