"""The answers that nobody need give: the computer's, standing orders, and a choice of one."""

from typing import Any

from battles.engine.core.decisions import Commander
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import Side
from battles.engine.core.matches.prompts import Json
from battles.engine.core.matches.questions import Question
from battles.engine.core.play import commander_named
from fleet.play.matches.models import Match, Player


class Autopilot:
    def __init__(self, match: Match) -> None:
        self.match, self.orders = match, match.rules.controls.standing_orders
        self.commanders: dict[Side, Commander] = {}

    def answer(self, number: int, question: Question[Any]) -> Json:
        """None, where a person has to choose."""
        decision = question.decision
        player = self.match.sides[decision.side]
        if player.commander or self._standing(player, question):
            return question.write(self._commander(decision.side, number).answer(decision))
        listed = question.listed()
        return question.write(listed[0]) if len(listed) == 1 and not question.spread() else None

    def _standing(self, player: Player, question: Question[Any]) -> bool:
        given = (order for order in self.orders if order.key in player.standing_orders)
        return any(order.applies(question.decision) for order in given)

    def _commander(self, side: Side, number: int) -> Commander:
        """Its dice follow from the secret seed and the number, so they cannot be foreseen, and
        taking a move back does not roll them again."""
        if side not in self.commanders:
            name, dice = self.match.sides[side].commander, Dice(self.match.seed, stream=number)
            self.commanders[side] = commander_named(
                name or "standard", self.match.setup, side, dice
            )
        return self.commanders[side]
