"""What version 3 lacks of the newest rules: abilities, missions, and free idle traits."""

from dataclasses import replace

from battles.engine.core.fleet import Weapon
from battles.engine.galactica import pricing, rulebook, vocabulary
from battles.engine.galactica.effects import Perk

RULEBOOK = tuple(rule for rule in rulebook.RULEBOOK if rule.id not in ("GH14", "GH15", "GH16"))
VOCABULARY = replace(vocabulary.VOCABULARY, triggers=(), ability_effects=(), ability_rule="")
FORMULA = tuple(line for line in pricing.FORMULA if line is not pricing.BLAST_FORMULA)


class Version3Fitting(pricing.CraftFitting):
    """A craft pays for every trait, whether or not it has a use for it."""

    def why_idle(self, part: Perk, weapon: Weapon | None = None) -> str:
        return ""
