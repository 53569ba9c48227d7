"""A rules version: a subclass of its game that says what differs, and a table of prices."""

import pkgutil
from collections.abc import Iterable, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

import msgspec

from battles.engine.core.declarations import AnyTrait, Trait
from battles.engine.core.own_traits.rates import first_rates
from battles.engine.core.ruleset import RuleSet


class PriceTable(msgspec.Struct, frozen=True):
    constants: dict[str, float]
    traits: dict[str, int]
    """Each trait's percentage, by its key."""


def price_file(rules: RuleSet) -> str:
    """Where a version's table lies, from the folder of the module that declares the version."""
    return f"prices/{rules.version}.json"


def rate_file(rules: RuleSet) -> str:
    """Give the path of a version's rates for own traits, from the same folder as its prices."""
    return f"prices/{rules.version}-own.json"


class VersionedRules(RuleSet):
    """Rules whose traits are declared without prices.

    The prices come from a table, which is loaded once with the game's code.
    """

    def __init__(self) -> None:
        data = pkgutil.get_data(type(self).__module__, price_file(self))
        table = msgspec.json.decode(data or b"", type=PriceTable)
        self.constants = MappingProxyType(table.constants)
        rates = pkgutil.get_data(type(self).__module__, rate_file(self))
        fitted = msgspec.json.decode(rates or b"", type=dict[str, float])
        # A condition or effect that has just been added has a guess, for its fit to start from.
        self.rates = MappingProxyType(first_rates(self.vocabulary) | fitted)
        self.ship_traits = _priced(self.ship_traits, table)
        self.weapon_traits = _priced(self.weapon_traits, table)
        self.talents = _priced(self.talents, table)
        self.faction_traits = _priced(self.faction_traits, table)


def _priced(traits: Iterable[Trait], table: PriceTable) -> tuple[Trait, ...]:
    return tuple(replace(trait, price=table.traits[trait.key]) for trait in traits)


def revised(traits: Iterable[AnyTrait], **changes: Mapping[str, Any]) -> tuple[AnyTrait, ...]:
    """The same traits, with other values for those named: `revised(traits, agile={"text": …})`."""
    by_key = {trait.key: trait for trait in traits}
    for key, values in changes.items():
        by_key[key] = replace(by_key[key], **values)
    return tuple(by_key.values())
