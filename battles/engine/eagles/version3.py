"""The words and the prices in which version 3 differs from the newest rules."""

from dataclasses import replace

from battles.engine.eagles import pricing, rulebook, vocabulary

RULEBOOK = tuple(rule for rule in rulebook.RULEBOOK if rule.id not in ("EH14", "EH15", "EH16"))
VOCABULARY = replace(vocabulary.VOCABULARY, triggers=(), ability_effects=(), ability_rule="")
FORMULA = tuple(line for line in pricing.FORMULA if line is not pricing.SCREENS_FORMULA)


class Version3Fitting(pricing.FighterFitting):
    """A screen is paid for even by a ship whose save cannot be bettered."""

    caps_screens = False
