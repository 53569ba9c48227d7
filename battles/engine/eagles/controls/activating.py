"""The questions that open an activation: the ship, its dice, what a fumble gives, and cards."""

from collections.abc import Iterator
from fractions import Fraction

from battles.engine.core.matches.prompts import Json, Offer, counted, exactly, percent
from battles.engine.core.matches.questions import PASS, Listed, Pick
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.activation import fumbled, on_guard
from battles.engine.eagles.cards import HAND_LIMIT, Card
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.odds import activation_chances

DICE = {1: "One die", 2: "Two dice", 3: "Three dice"}


class ShipQuestion(Pick[ask.PickShip]):
    kind, rule = "pick_ship", "EH2"

    def prompt(self) -> str:
        return "Which ship goes next?"

    def write(self, answer: Fighter) -> Json:
        return answer.id

    def offer(self, answer: Fighter) -> Offer:
        detail = f"Quality {answer.quality}+, SPD {answer.speed}"
        if answer.damage:
            detail += f", damage {answer.damage} of {answer.durability + 1}"
        return Offer(answer=answer.id, label=self.names[answer.id], detail=detail, ship=answer.id)


class DiceQuestion(Pick[ask.RiskDice]):
    kind, rule, control = "risk_dice", "E4", "number"

    @property
    def ship(self) -> str:
        return self.decision.ship.id

    def prompt(self) -> str:
        return f"How many dice for {self.names[self.ship]}?"

    def notes(self) -> Iterator[str]:
        yield f"Each {self.decision.ship.quality}+ is an action. Two failures are a fumble."

    def offer(self, answer: int) -> Offer:
        chances = activation_chances(self.decision.ship.quality, answer)
        mean = sum(actions * chance for actions, chance in enumerate(chances))
        fumble = sum(
            (c for actions, c in enumerate(chances) if fumbled(answer, actions)), Fraction()
        )
        detail = f"{float(mean):.1f} actions on average, {percent(fumble)} to fumble"
        if on_guard(self.decision.ship, answer):
            detail += ", on guard (+1 defence)"
        odds = exactly(act=1 - chances[0], fumble=fumble)
        return Offer(answer=answer, label=DICE[answer], detail=detail, odds=odds)


class PenaltyQuestion(Pick[ask.PickPenalty]):
    kind, rule = "penalty", "E5"

    def prompt(self) -> str:
        return "The next enemy ship has fumbled its dice. What do you take?"

    def offer(self, answer: str) -> Offer:
        if answer == ask.INITIATIVE:
            at_once = not self.decision.table.house.alternate
            detail = "Your ships go next." if at_once else "Your side goes first in each round."
            return Offer(answer=answer, label="The initiative", detail=detail)
        detail = f"You hold {len(self.decision.hand)}, and can keep {HAND_LIMIT}."
        return Offer(answer=answer, label="A combat card", detail=detail)


class CardQuestion(Pick[Listed]):
    """Its answers are cards, written by name."""

    rule, secret = "EH8", True

    def write(self, answer: Card | None) -> Json:
        return answer.name if answer else PASS

    def offer(self, answer: Card | None) -> Offer:
        if answer is None:
            return Offer(answer=PASS, label="No card")
        return Offer(answer=answer.name, label=answer.name, detail=answer.text)


class DiscardQuestion(CardQuestion[ask.Discard]):
    kind = "discard"

    def prompt(self) -> str:
        return f"You can keep only {HAND_LIMIT} cards. Which one goes?"


class ActivationCardQuestion(CardQuestion[ask.PlayActivationCard]):
    kind = "activation_card"

    @property
    def ship(self) -> str:
        return self.decision.ship.id

    def prompt(self) -> str:
        actions = counted(self.decision.actions, "action")
        return f"The dice give {self.names[self.ship]} {actions}. Play a card?"
