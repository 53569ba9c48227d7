"""Random own traits, for tests and for fitting their rates."""

from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import ALWAYS, Faction, OwnTrait, Ship, TraitRef
from battles.engine.core.own_traits.file import MAX_EFFECTS
from battles.engine.core.own_traits.vocabulary import KINDS, Moment
from battles.engine.core.ruleset import RuleSet


def random_own(
    rules: RuleSet, dice: Dice, most: int = MAX_EFFECTS, hindrances: bool = True
) -> OwnTrait:
    """Draw a trait of any kind and condition, with up to `most` effects of any amount offered."""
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
    number = dice.between(1000, 9999)
    return OwnTrait(
        key=f"own_{number}", name=f"Pattern {number}", kind=kind, when=when, effects=effects
    )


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
