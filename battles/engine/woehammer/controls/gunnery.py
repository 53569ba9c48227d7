"""The questions that a fire order raises: the target, and the system on a 6."""

from collections.abc import Sequence
from fractions import Fraction

from battles.engine.core.matches.prompts import Offer, exactly, odds_in_words
from battles.engine.core.matches.questions import Pick
from battles.engine.woehammer.decisions import Aim, PickSystem
from battles.engine.woehammer.odds import attack_odds
from battles.engine.woehammer.ships import Gun, Warship
from battles.engine.woehammer.systems import (
    FAILED,
    NAVIGATION,
    PROPULSION,
    SHIELDS,
    SYSTEM_NAMES,
    TRANSPORTED,
    WEAPONS,
    margin,
)

EFFECTS = {
    WEAPONS: ("Its shots are −1 to hit.", "It can no longer fire."),
    SHIELDS: ("Shots at it are +1 to hit.", "Its shields fail."),
    PROPULSION: ("It moves at half speed.", "It can no longer move."),
    TRANSPORTED: ("Any troops aboard lose heart.", "Any troops are trapped aboard."),
    NAVIGATION: ("It cannot turn.", "Its navigation fails."),
}
"""What the first and the second hit on each system do."""


def chances(ship: Warship, gun: Gun, enemy: Warship, distance: float) -> dict[str, Fraction]:
    odds = attack_odds(ship, gun, enemy, distance)
    _, damage = odds.distributions
    return {"damage": 1 - damage.chances["0"], "destroy": odds.kill}


class AimQuestion(Pick[Aim]):
    kind, rule = "aim", "WH4"

    @property
    def ship(self) -> str:
        return self.decision.ship.id

    def prompt(self) -> str:
        return f"Where does {self.names[self.ship]} aim the {self.decision.gun.name}?"

    def listed(self) -> Sequence[str]:
        return (self.decision.named,) if self.decision.named else super().listed()

    def offer(self, answer: str) -> Offer:
        aim, distance = self.decision, self.decision.ranges[answer]
        odds = chances(aim.ship, aim.gun, aim.table.ships[answer], distance)
        return Offer(
            answer=answer,
            label=f"{self.names[answer]}, at {distance:.1f}″",
            detail=odds_in_words(**odds),
            odds=exactly(**odds),
            ship=answer,
        )


class SystemQuestion(Pick[PickSystem]):
    kind, rule = "pick_system", "W2"

    @property
    def ship(self) -> str:
        return self.decision.target.id

    def prompt(self) -> str:
        return f"A precise hit on {self.names[self.ship]}. Which system does it strike?"

    def offer(self, answer: str) -> Offer:
        damage = self.decision.target.damage
        if (hits := damage[answer]) == FAILED:
            detail = "It has failed already, so the hit is wasted."
        elif not margin({**damage, answer: hits + 1}):
            detail = "A second failed system: this destroys the ship."
        else:
            detail = EFFECTS[answer][hits]
        return Offer(answer=answer, label=SYSTEM_NAMES[answer], detail=detail)
