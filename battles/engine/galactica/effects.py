"""What traits can change about a craft, and how the effects of several add up."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from msgspec import Struct
from msgspec.structs import astuple, replace

from battles.engine.core.declarations import Trait
from battles.engine.core.fleet import TraitRef
from battles.engine.core.own_traits.vocabulary import Condition
from battles.engine.core.ruleset import RuleSet


class Effect(Struct, frozen=True, kw_only=True):
    """What traits change about a craft. The effects of several traits add up."""

    piloting: int = 0
    """This is added to piloting rolls."""
    turn: int = 0
    """This is added to turn numbers."""
    aim: int = 0
    """This is taken off the gunnery number of its attacks."""
    bulk: int = 0
    """This is taken off the gunnery number of attacks on it."""
    evasion: int = 0
    """This is added to its evasion."""
    reach: int = 0
    """This is added to the range of its guns."""
    damage: int = 0
    """This is added to its damage rolls."""
    armour: int = 0
    """This is taken off damage rolls against it."""
    reprieves: int = 0
    """How many “destroyed” results count as body hits."""
    backups: int = 0
    """Whether hits on its systems count as body hits."""
    volatile: int = 0
    """Whether a hit on its engine destroys it."""
    patches: int = 0
    """How many body hits damage control can mend."""


@dataclass(frozen=True, kw_only=True)
class Perk(Trait):
    effect: Effect
    when: Condition | None = None
    """The condition governs the trait's aim, damage, bulk, evasion and armour."""

    @property
    def conditional(self) -> bool:
        """Whether all that the trait does waits for its condition."""
        return self.when is not None and self.standing == Effect()

    @property
    def standing(self) -> Effect:
        """Give the part of the trait's effect that counts at all times."""
        if self.when:
            return replace(self.effect, aim=0, damage=0, bulk=0, evasion=0, armour=0)
        return self.effect


def perks_named(rules: RuleSet, refs: Iterable[TraitRef]) -> tuple[Perk, ...]:
    return cast("tuple[Perk, ...]", tuple(rules.traits[ref] for ref in refs))


@lru_cache(maxsize=1024)
def combined(perks: tuple[Perk, ...]) -> Effect:
    """Add up what the traits do at all times."""
    totals = map(sum, zip(*(astuple(perk.standing) for perk in perks), strict=True))
    return Effect(**dict(zip(Effect.__struct_fields__, totals, strict=False)))
