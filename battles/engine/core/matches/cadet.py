"""The `cadet` commander, for learning against."""

from typing import Any

from battles.engine.core.decisions import Commander, Decision
from battles.engine.core.dice import Dice
from battles.engine.core.matches.questions import Controls

GUESSES = 0.5
"""The share of its choices that a cadet makes at random."""


class Cadet:
    """Steers as the standard commander does, so that it stays in the fight, and guesses at much
    of the rest."""

    def __init__(self, standard: Commander, controls: Controls, dice: Dice) -> None:
        self.standard, self.controls, self.dice = standard, controls, dice

    def answer(self, decision: Decision[Any]) -> object:
        considered = self.standard.answer(decision)
        question = self.controls.questions.get(type(decision))
        steering = question is not None and question.control == "path"
        if steering or not self.dice.chance(GUESSES):
            return considered
        return decision.any_answer(self.dice)
