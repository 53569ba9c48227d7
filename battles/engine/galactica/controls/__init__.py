"""Galactica for people to play."""

from collections.abc import Mapping
from typing import Any, cast

from battles.engine.core.decisions import Commander
from battles.engine.core.declarations import Scenario
from battles.engine.core.fields import Value
from battles.engine.core.matches.questions import Controls, Question, StandingOrder
from battles.engine.core.matches.standing import Standing
from battles.engine.galactica import decisions
from battles.engine.galactica.commander import StandardCommander
from battles.engine.galactica.controls.flying import CourseQuestion, RowQuestion, TargetQuestion
from battles.engine.galactica.controls.lessons import LESSONS
from battles.engine.galactica.controls.planning import CrawlQuestion, PlanQuestion, RepairQuestion
from battles.engine.galactica.controls.reasons import reason
from battles.engine.galactica.controls.standing import effects, standing


def _gun_with_one_target(decision: object) -> bool:
    return (
        isinstance(decision, decisions.PickTarget)
        and decision.arm.shots is None
        and len(set(decision.options) - {decisions.HOLD_FIRE}) == 1
    )


class GalacticaControls(Controls):
    questions = {
        decisions.PickRow: RowQuestion,
        decisions.PlanActions: PlanQuestion,
        decisions.PickCrawl: CrawlQuestion,
        decisions.PickRepair: RepairQuestion,
        decisions.PlotCourse: CourseQuestion,
        decisions.PickTarget: TargetQuestion,
    }
    standing_orders = (
        StandingOrder(
            "fire", "Always fire a gun that has one target", _gun_with_one_target, usual=True
        ),
        StandingOrder(
            "repair",
            "Let the crew choose what to mend",
            lambda decision: isinstance(decision, decisions.PickRepair),
        ),
    )
    lessons = LESSONS

    def standing(
        self, scenario: Scenario, options: Mapping[str, Value], question: Question[Any]
    ) -> Standing:
        if scenario.mission:
            return Standing(ending="", effects=effects(question.decision.table, question.names))
        return standing(question.decision.table, options, question.names)

    def reason(self, commander: Commander, question: Question[Any], answer: Any) -> str:
        standard = cast("StandardCommander", commander)
        return reason(standard, question.decision, answer, question.names)

    def score(self, scenario: Scenario, decision: decisions.PlanActions) -> dict[str, object]:
        return {"vp": decision.table.vp()}
