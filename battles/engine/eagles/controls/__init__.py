"""Eagles for people to play."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from battles.engine.core.decisions import Commander
from battles.engine.core.declarations import Scenario
from battles.engine.core.deployment import DEPLOYMENT
from battles.engine.core.events import Event
from battles.engine.core.fields import Value
from battles.engine.core.fleet import Side
from battles.engine.core.matches.questions import Controls, Question, StandingOrder
from battles.engine.core.matches.standing import Standing
from battles.engine.core.sheet import DeckCard
from battles.engine.eagles import decisions
from battles.engine.eagles.commander import StandardCommander
from battles.engine.eagles.controls import activating, flying, shooting
from battles.engine.eagles.controls.lessons import LESSONS
from battles.engine.eagles.controls.reasons import reason
from battles.engine.eagles.controls.standing import standing
from battles.engine.eagles.sheet import DECK


def _order(key: str, name: str, *kinds: type) -> StandingOrder:
    return StandingOrder(key, name, lambda decision: isinstance(decision, kinds))


def _in_defence(decision: object) -> bool:
    return (
        isinstance(decision, decisions.PlayShotCard) and decision.shot.target.side == decision.side
    )


class EaglesControls(Controls):
    questions = {
        decisions.Deploy: flying.DeployQuestion,
        decisions.PickShip: activating.ShipQuestion,
        decisions.RiskDice: activating.DiceQuestion,
        decisions.PickPenalty: activating.PenaltyQuestion,
        decisions.Discard: activating.DiscardQuestion,
        decisions.PlayActivationCard: activating.ActivationCardQuestion,
        decisions.Plot: flying.PlotQuestion,
        decisions.SpoilTurn: flying.SpoilQuestion,
        decisions.Act: shooting.ActQuestion,
        decisions.SnapShot: shooting.SnapQuestion,
        decisions.PlayShotCard: shooting.ShotCardQuestion,
        decisions.Dodge: shooting.DodgeQuestion,
    }
    options = {DEPLOYMENT.key: "players"}
    standing_orders = (
        _order("snap", "Always take a snap shot, but spare scarce weapons", decisions.SnapShot),
        _order("dodge", "Always dodge a missile", decisions.Dodge),
        StandingOrder("defend", "Play a defensive card whenever one fits", _in_defence),
        _order(
            "fumbles",
            "Make the most of the enemy’s fumbles for me",
            decisions.PickPenalty,
            decisions.SpoilTurn,
        ),
        _order("discard", "Discard my weakest card", decisions.Discard),
    )
    lessons = LESSONS

    def standing(
        self, scenario: Scenario, options: Mapping[str, Value], question: Question[Any]
    ) -> Standing:
        return standing(scenario, question.decision.table, question.names)

    def reason(self, commander: Commander, question: Question[Any], answer: Any) -> str:
        standard = cast("StandardCommander", commander)
        return reason(standard, question.decision, answer, question.names)

    def conceal(self, event: Event, side: Side | None) -> Event:
        if event["type"] in ("draw", "discard") and event["side"] != side:
            return {key: value for key, value in event.items() if key != "card"}
        return event

    def hand(self, events: Sequence[Event], side: Side) -> list[DeckCard]:
        held: list[str] = []
        for event in events:
            if "card" in event and (event.get("side") or event["ship"][0]) == side:
                (held.append if event["type"] == "draw" else held.remove)(event["card"])
        return [card for name in held for card in DECK if card.name == name]
