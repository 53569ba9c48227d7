"""The words and the prices in which version 3 differs from the newest rules."""

from dataclasses import replace

from battles.engine.core.fleet import Weapon
from battles.engine.eagles import pricing, rulebook, vocabulary
from battles.engine.eagles.conditions import aimed
from battles.engine.eagles.effects import EaglesTrait

RULEBOOK = tuple(rule for rule in rulebook.RULEBOOK if rule.id not in ("EH14", "EH15", "EH16"))
VOCABULARY = replace(vocabulary.VOCABULARY, triggers=(), ability_effects=(), ability_rule="")
BY_STARS = " Multiply it by stars ÷ 2 for a weapon that needs "
_LATER = (
    pricing.DECOY_FORMULA,
    pricing.LUCK_FORMULA,
    pricing.COVER_FORMULA,
    pricing.FRAILTY_FORMULA,
    pricing.SCREENS_FORMULA,
    pricing.REACH_FORMULA,
    *pricing.SUITING_FORMULA,
)
_CHANGED = {
    pricing.ROLLS_FORMULA: f"{pricing.ROLLS_FORMULA}{BY_STARS}an aim.",
    pricing.MISSILES_FORMULA: pricing.missiles_formula("DUR^{shots_exponent}"),
}
FORMULA = tuple(_CHANGED.get(line, line) for line in pricing.FORMULA if line not in _LATER)


class Version3Fitting(pricing.FighterFitting):
    """A trait has one percentage for every ship, even a screen that cannot better its save."""

    caps_screens = False
    least_firepower = 0.0

    def _suiting(self, part: EaglesTrait) -> float:
        return 1.0

    def _heft(self) -> float:
        return 1.0

    def _lucky_six(self) -> float:
        return 0.0

    def _both_ways(self) -> float:
        return 0.0

    def _attack_share(self, trait: EaglesTrait, weapon: Weapon) -> float:
        """Only a good pilot often has a second action to spend on one shot."""
        return self.stars / 2 if trait.missile or trait.when is aimed else 1

    def _running_out(self, weapon: Weapon) -> float:
        return float(self.durability ** self.tariff["shots_exponent"])

    def _hull(self) -> float:
        return self.durability + self.tariff["hull_base"]
