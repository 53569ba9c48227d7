"""The house rules in which the versions of Eagles differ."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from battles.engine.core.fleet import TraitRef
from battles.engine.core.versions import VersionedRules
from battles.engine.eagles.effects import EaglesTrait


@dataclass(frozen=True, kw_only=True, eq=False)
class HouseRules:
    """The rules in which versions differ. The defaults are those of the newest version."""

    alternate: bool = False
    """EH2: the sides take turns, where otherwise the holder of the initiative goes on."""
    heavy_margin: int = 3
    """EH3: how far an attack must win by, to strike home."""
    damage_die: bool = False
    """EH3: a hit rolls for its damage."""
    two_saves: bool = False
    """EH3, EH9: speed and screens are rolled apart."""
    nerve_roll: bool = False
    """EH12: any loss makes a fleet roll to stay."""
    guard: bool = True
    """EH13: a ship that keeps an activation die back has +1 defence."""
    scores_by_share: bool = True
    """EH10: a score counts as a share of the enemy fleet's points, so numbers tell to the end."""


class EaglesRules(VersionedRules):
    """What play needs to know of the version in force."""

    house = HouseRules()

    def traits_named(self, keys: Iterable[TraitRef]) -> list[EaglesTrait]:
        return cast("list[EaglesTrait]", [self.traits[key] for key in keys])
