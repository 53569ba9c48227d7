"""The `standard` commander: it picks each craft's aim, plans for it, and steers to it."""

from typing import Any

from battles.engine.core.decisions import Decision
from battles.engine.core.fleet import Doctrine
from battles.engine.galactica.commander.intent import Intent, Staff
from battles.engine.galactica.commander.planning import plan
from battles.engine.galactica.commander.steering import steer
from battles.engine.galactica.decisions import (
    PickCrawl,
    PickRepair,
    PickTarget,
    PlanActions,
    PlotCourse,
)

REPAIR_ORDER = ("body", "gun", "steering", "shields", "engine")


class StandardCommander:
    def __init__(self, doctrine: Doctrine) -> None:
        self.staff = Staff(doctrine)
        self.intents: dict[str, Intent] = {}

    def answer(self, decision: Decision[Any]) -> object:
        match decision:
            case PlanActions():
                craft = decision.craft
                self.intents[craft.id] = intent = self.staff.intent(decision.table, craft)
                return plan(craft, intent, self.staff.temper)
            case PlotCourse():
                return steer(decision, self.intents[decision.craft.id], self.staff.appeal)
            case PickTarget():
                return self.staff.target(decision)
            case PickRepair():
                running = self.intents[decision.craft.id].running
                if running and "engine" in decision.options:
                    return "engine"
                return min(decision.options, key=REPAIR_ORDER.index)
            case PickCrawl():
                # A craft at rest is a target for ordinary bombs.
                return 1
        raise TypeError(f"{type(decision).__name__} is not a Galactica decision.")
