"""The `standard` commander: it picks each craft's aim, plans for it, and steers to it."""

from typing import Any

from battles.engine.core.decisions import Decision
from battles.engine.core.fleet import Doctrine
from battles.engine.galactica.commander.errands import plan
from battles.engine.galactica.commander.intent import Intent, Staff
from battles.engine.galactica.commander.planning import crawl
from battles.engine.galactica.commander.steering import pick_row, steer
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.decisions import (
    PickCrawl,
    PickRepair,
    PickRow,
    PickTarget,
    PlanActions,
    PlotCourse,
)
from battles.engine.galactica.table import Table

REPAIR_ORDER = ("body", "gun", "steering", "shields", "engine")


class StandardCommander:
    def __init__(self, doctrine: Doctrine) -> None:
        self.staff = Staff(doctrine)
        self.intents: dict[str, tuple[int, Intent]] = {}
        """By craft: the round of its last plan, and what that plan was for."""

    def intent(self, table: Table, craft: Craft) -> Intent:
        """What the craft's plan was for. If somebody else wrote it, what suits the craft now."""
        planned = self.intents.get(craft.id)
        if planned and planned[0] == table.round:
            return planned[1]
        return self.staff.intent(table, craft)

    def answer(self, decision: Decision[Any]) -> object:
        match decision:
            case PlanActions():
                table, craft = decision.table, decision.craft
                intent = self.staff.intent(table, craft)
                self.intents[craft.id] = table.round, intent
                return plan(craft, intent, self.staff.temper)
            case PlotCourse():
                intent = self.intent(decision.table, decision.craft)
                return steer(decision, intent, self.staff.appeal)
            case PickTarget():
                return self.staff.target(decision)
            case PickRepair():
                running = self.intent(decision.table, decision.craft).running
                if running and "engine" in decision.options:
                    return "engine"
                return min(decision.options, key=REPAIR_ORDER.index)
            case PickCrawl():
                return crawl(decision)
            case PickRow():
                return pick_row(decision)
        raise TypeError(f"{type(decision).__name__} is not a Galactica decision.")
