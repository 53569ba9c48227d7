"""How one ship of a fleet differs from its design."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.core.army_lists.identities import successors
from battles.engine.core.army_lists.lists import ArmyList, Listing
from battles.engine.core.fleet import MAX_WEAPONS, Design, TraitRef, Weapon
from battles.engine.core.legality import design_problems
from battles.engine.core.ruleset import RuleSet

T = TypeVar("T")


def without(items: Iterable[T], unwanted: Iterable[T]) -> list[T]:
    """Return the items, leaving out one copy for each that is unwanted."""
    left = list(items)
    for item in unwanted:
        if item in left:
            left.remove(item)
    return left


def in_declared_order(rules: RuleSet, keys: Iterable[TraitRef]) -> tuple[TraitRef, ...]:
    places: dict[TraitRef, int] = {key: place for place, key in enumerate(rules.traits)}
    return tuple(sorted(set(keys), key=lambda key: (places.get(key, len(places)), key)))


class Refit(Struct, frozen=True, kw_only=True):
    """Only the differences are kept, so that a later change to the design reaches the ship."""

    add_weapons: tuple[Weapon, ...] = ()
    drop_weapons: tuple[str, ...] = ()
    """The weapons that the ship gives up go by their present names: see `following`."""
    add_traits: tuple[TraitRef, ...] = ()
    drop_traits: tuple[TraitRef, ...] = ()

    def applied_to(self, rules: RuleSet, design: Design) -> Design:
        if self == NO_REFIT:
            return design
        weapons = list(design.weapons)
        for name in self.drop_weapons:
            weapons = without(weapons, [w for w in weapons if w.name == name][-1:])
        traits = (*without(design.traits, self.drop_traits), *self.add_traits)
        return replace(
            design,
            weapons=(*weapons, *self.add_weapons)[:MAX_WEAPONS],
            traits=in_declared_order(rules, traits),
        )

    def following(self, old: Design, new: Design) -> "Refit":
        """Give up the same weapons of an edited design, whatever they are now called."""
        before, after = ([(w.name, w.id) for w in design.weapons] for design in (old, new))
        if before == after or not self.drop_weapons:
            return self
        became = list(zip(old.weapons, successors(old.weapons, new.weapons), strict=True))
        dropped = []
        for name in self.drop_weapons:
            if namesakes := [pair for pair in became if pair[0].name == name]:
                became.remove(namesakes[-1])
                dropped.append(namesakes[-1][1])
        kept = refit_of(new, without(new.weapons, filter(None, dropped)), ())
        added = (*kept.add_weapons, *self.add_weapons)[:MAX_WEAPONS]
        return replace(self, add_weapons=added, drop_weapons=kept.drop_weapons)


NO_REFIT = Refit()


def options_of(rules: RuleSet, army: ArmyList, listing: Listing) -> Iterator[tuple[str, Refit]]:
    """Name each option of a listed ship. A weapon with no room takes the place of its last."""
    design = listing.design
    for weapon in army.weapons_for(listing):
        refit = Refit(add_weapons=(weapon,))
        if design.weapons and any(design_problems(rules, refit.applied_to(rules, design))):
            refit = replace(refit, drop_weapons=(design.weapons[-1].name,))
        yield weapon.name, refit
    for key in listing.traits:
        yield rules.traits[key].name, Refit(add_traits=(key,))


def refit_of(design: Design, weapons: Sequence[Weapon], traits: Sequence[TraitRef]) -> Refit:
    """Work out the refit that gives a design these weapons and traits."""
    dropped = [weapon.name for weapon in without(design.weapons, weapons)]
    # A name cannot tell two different weapons apart, so all of that name are fitted afresh.
    unclear = [
        one
        for one in design.weapons
        if one.name in dropped and any(o.name == one.name and o != one for o in design.weapons)
    ]
    kept = without(design.weapons, unclear)
    return Refit(
        add_weapons=tuple(without(weapons, kept)),
        drop_weapons=tuple(weapon.name for weapon in (*unclear, *without(kept, weapons))),
        add_traits=tuple(without(traits, design.traits)),
        drop_traits=tuple(without(design.traits, traits)),
    )
