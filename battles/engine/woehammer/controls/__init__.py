"""Woehammer for people to play."""

from battles.engine.core import declarations
from battles.engine.core.fleet import SIDES
from battles.engine.core.matches.questions import Controls, StandingOrder
from battles.engine.woehammer import decisions
from battles.engine.woehammer.controls.deploying import DeployQuestion
from battles.engine.woehammer.controls.gunnery import AimQuestion, SystemQuestion
from battles.engine.woehammer.controls.lessons import LESSONS
from battles.engine.woehammer.controls.orders import BidQuestion, OrderQuestion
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
    lessons = LESSONS

    def score(self, scenario: declarations.Scenario, decision: decisions.Bid) -> dict[str, object]:
        assert isinstance(scenario, Scenario)
        return {"scores": {side: scenario.score(decision.table, side) for side in SIDES}}
