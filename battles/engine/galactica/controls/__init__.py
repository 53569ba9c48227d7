"""Galactica for people to play."""

from battles.engine.core.declarations import Scenario
from battles.engine.core.matches.questions import Controls, StandingOrder
from battles.engine.galactica import decisions
from battles.engine.galactica.controls.flying import CourseQuestion, RowQuestion, TargetQuestion
from battles.engine.galactica.controls.lessons import LESSONS
from battles.engine.galactica.controls.planning import CrawlQuestion, PlanQuestion, RepairQuestion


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

    def score(self, scenario: Scenario, decision: decisions.PlanActions) -> dict[str, object]:
        return {"vp": decision.table.vp()}
