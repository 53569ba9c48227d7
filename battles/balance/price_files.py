"""Writes a fitted tariff as the price table of a rules version."""

import inspect
from pathlib import Path

import msgspec

from battles.engine.core.own_traits.rates import Rates
from battles.engine.core.pricing import Tariff
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.versions import PriceTable, price_file, rate_file


def path_of(rules: RuleSet) -> Path:
    return Path(inspect.getfile(type(rules))).parent / price_file(rules)


def save_rates(rules: RuleSet, rates: Rates) -> Path:
    path = Path(inspect.getfile(type(rules))).parent / rate_file(rules)
    path.write_bytes(msgspec.json.format(msgspec.json.encode(dict(rates))) + b"\n")
    return path


def save(path: Path, rules: RuleSet, tariff: Tariff) -> None:
    table = PriceTable(
        constants={name: tariff[name] for name in rules.constants},
        traits={key: round(tariff[key]) for key in rules.traits},
    )
    path.write_bytes(msgspec.json.format(msgspec.json.encode(table)) + b"\n")
