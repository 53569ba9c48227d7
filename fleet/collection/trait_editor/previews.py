"""What the composer shows of a trait while it is being written."""

from dataclasses import dataclass

from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.declarations import Trait
from battles.engine.core.legality import design_problems
from battles.engine.core.ruleset import RuleSet
from fleet.collection.trait_editor.services import aboard


@dataclass(frozen=True)
class Preview:
    trait: Trait
    design: str
    before: int
    after: int
    problems: list[str]
    """These are the reasons why the design could not take the trait."""

    @property
    def change(self) -> int:
        return self.after - self.before


def without(design: engine.Design, own: engine.OwnTrait | None) -> engine.Design:
    """Take the trait off the design, so that a change to the trait is not priced on top of it."""

    def rest(refs: tuple[engine.TraitRef, ...]) -> tuple[engine.TraitRef, ...]:
        return tuple(ref for ref in refs if ref != own)

    weapons = tuple(replace(weapon, traits=rest(weapon.traits)) for weapon in design.weapons)
    return replace(design, traits=rest(design.traits), weapons=weapons)


def preview_of(
    rules: RuleSet,
    own: engine.OwnTrait,
    design: engine.Design,
    faction: engine.Faction = engine.NO_FACTION,
) -> Preview:
    fitted = aboard(rules, own, design)
    before, after = (
        rules.bill(engine.Ship(design=each), faction).points for each in (design, fitted)
    )
    problems = list(design_problems(rules, fitted))
    return Preview(rules.traits[own], design.name, before, after, problems)
