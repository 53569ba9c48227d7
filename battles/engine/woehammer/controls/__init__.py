"""Woehammer for people to play."""

from collections.abc import Mapping
from typing import Any

from battles.engine.core import declarations
from battles.engine.core.decisions import Commander
from battles.engine.core.fields import Value
from battles.engine.core.fleet import SIDES
from battles.engine.core.matches.prompts import Lesson
from battles.engine.core.matches.questions import Controls, Question, StandingOrder
from battles.engine.core.matches.standing import Standing
from battles.engine.woehammer import decisions
from battles.engine.woehammer.commander import Admiral
from battles.engine.woehammer.controls.bidding import BidQuestion
from battles.engine.woehammer.controls.deploying import DeployQuestion
from battles.engine.woehammer.controls.gunnery import AimQuestion, SystemQuestion
from battles.engine.woehammer.controls.orders import OrderQuestion
from battles.engine.woehammer.controls.reasons import reason
from battles.engine.woehammer.controls.standing import effects, standing
from battles.engine.woehammer.scenarios import Scenario


def _can_finish(decision: object) -> bool:
    return isinstance(decision, decisions.PickSystem) and decision.target.margin == 1


class WoehammerControls(Controls):
    questions = {
        decisions.Deploy: DeployQuestion,
        decisions.Bid: BidQuestion,
        decisions.GiveOrder: OrderQuestion,
        decisions.Aim: AimQuestion,
        decisions.PickSystem: SystemQuestion,
    }
    standing_orders = (
        StandingOrder(
            "aim",
            "Aim each weapon by my fleet’s target priority",
            lambda decision: isinstance(decision, decisions.Aim),
        ),
        StandingOrder("finish", "On a 6, destroy the ship if I can", _can_finish, usual=True),
        StandingOrder(
            "system",
            "On a 6, pick the system that hurts most",
            lambda decision: isinstance(decision, decisions.PickSystem),
        ),
    )

    def __init__(self, lessons: Mapping[str, Lesson]) -> None:
        self.lessons = lessons

    def standing(
        self, scenario: declarations.Scenario, options: Mapping[str, Value], question: Question[Any]
    ) -> Standing:
        if not isinstance(scenario, Scenario):
            return Standing(ending="", effects=effects(question.decision.table))
        return standing(scenario, question.decision.table)

    def reason(self, commander: Commander, question: Question[Any], answer: Any) -> str:
        assert isinstance(commander, Admiral)
        return reason(commander, question.decision, answer, question.names)

    def score(self, scenario: declarations.Scenario, decision: decisions.Bid) -> dict[str, object]:
        assert isinstance(scenario, Scenario)
        return {"scores": {side: scenario.score(decision.table, side) for side in SIDES}}
