"""Random own traits, for tests and for fitting their rates."""

from typing import Any

from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import ALWAYS, Ability, Faction, OwnTrait, Ship, TraitRef
from battles.engine.core.own_traits.file import MAX_EFFECTS
from battles.engine.core.own_traits.vocabulary import KINDS, Moment
from battles.engine.core.ruleset import RuleSet

ABILITY_SHARE = 0.35
"""This share of random traits are abilities, where the rules have them."""


def _named(dice: Dice, **fields: Any) -> OwnTrait:
    number = dice.between(1000, 9999)
    return OwnTrait(key=f"own_{number}", name=f"Pattern {number}", **fields)


def random_ability(rules: RuleSet, dice: Dice) -> OwnTrait:
    """Draw a trait that is an ability, with any trigger, effect and uses that are offered."""
    on, do = dice.pick(rules.vocabulary.pairs)
    ability = Ability(on, do, dice.between(1, rules.vocabulary.trigger(on).most_uses))
    return _named(dice, kind=dice.pick(("ship", "talent", "faction")), ability=ability)


def random_own(
    rules: RuleSet, dice: Dice, most: int = MAX_EFFECTS, hindrances: bool = True
) -> OwnTrait:
    """Draw an ability, or a trait of any kind and condition with up to `most` effects."""
    if rules.vocabulary.triggers and dice.chance(ABILITY_SHARE):
        return random_ability(rules, dice)
    kind = dice.pick(KINDS).key
    suited = [term for term in rules.vocabulary.terms if term.suits(kind)]
    chosen = dice.shuffled(suited)[: dice.between(1, most)]
    effects = tuple(
        (term.key, dice.pick([amount for amount in term.amounts if hindrances or amount > 0]))
        for term in suited
        if term in chosen
    )
    conditional = any(term.moment is not Moment.STANDING for term in chosen) and dice.chance(0.75)
    when = dice.pick(rules.vocabulary.conditions).key if conditional else ALWAYS
    return _named(dice, kind=kind, when=when, effects=effects)


def given_to(own: OwnTrait, ship: Ship, faction: Faction) -> tuple[Ship, Faction]:
    """Put the trait on the design, every weapon, the pilot or the faction, as its kind asks."""

    def among(refs: tuple[TraitRef, ...]) -> tuple[TraitRef, ...]:
        stock = [ref for ref in refs if isinstance(ref, str)]
        return (*stock, *sorted({own, *(ref for ref in refs if not isinstance(ref, str))}))

    design = ship.design
    if own.kind == "faction":
        return ship, replace(faction, traits=among(faction.traits))
    if own.kind == "talent":
        pilot = replace(ship.crew["pilot"], traits=among(ship.crew["pilot"].traits))
        return replace(ship, crew={**ship.crew, "pilot": pilot}), faction
    if own.kind == "weapon":
        weapons = tuple(replace(weapon, traits=among(weapon.traits)) for weapon in design.weapons)
        return replace(ship, design=replace(design, weapons=weapons)), faction
    return replace(ship, design=replace(design, traits=among(design.traits))), faction
