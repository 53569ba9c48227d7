"""The stock of a released rules version, kept as data so that newer stock cannot change it."""

import pkgutil

import msgspec

from battles.engine.core.declarations import Matchup, Stock
from battles.engine.core.fleetfile import Json, Reader, write_design, write_faction, write_fleet
from battles.engine.core.ruleset import RuleSet


def stock_file(rules: RuleSet) -> str:
    """Give the path of a version's stock, from the folder of the module that declares it."""
    return f"stocks/{rules.version}.json"


def write_stock(stock: Stock) -> Json:
    return {
        "factions": list(map(write_faction, stock.factions)),
        "designs": list(map(write_design, stock.designs)),
        "fleets": list(map(write_fleet, stock.fleets)),
        "matchups": [
            vars(matchup) | {"a": write_fleet(matchup.a), "b": write_fleet(matchup.b)}
            for matchup in stock.matchups
        ],
        "callsigns": stock.callsigns,
    }


def frozen_stock(rules: RuleSet) -> Stock:
    """Read a version's stock. Its class says `stock = cached_property(frozen_stock)`."""
    data = msgspec.json.decode(pkgutil.get_data(type(rules).__module__, stock_file(rules)) or b"")
    read = Reader(rules)
    return Stock(
        factions=tuple(map(read.faction, data["factions"])),
        designs=tuple(map(read.design, data["designs"])),
        fleets=tuple(map(read.fleet, data["fleets"])),
        matchups=tuple(
            Matchup(**matchup | {"a": read.fleet(matchup["a"]), "b": read.fleet(matchup["b"])})
            for matchup in data["matchups"]
        ),
        callsigns=tuple(data["callsigns"]),
    )
