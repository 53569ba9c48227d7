"""Fingerprints of each rules version: of its prices, its own traits' rates and its play.

`python -m tests.engine.digests [GAME]` records those of the versions that are not released.
"""

import hashlib
from collections import Counter
from itertools import count
from pathlib import Path

import msgspec

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import DOCTRINE_FIELDS, Doctrine
from battles.engine.core.play import STANDARD, prepare, run
from battles.engine.core.sampling import random_fleet, random_values

FOLDER = Path(__file__).parent
BEARERS = 4
"""How many of the battles hold each trait, at least."""


def path_of(rules):
    return FOLDER / f"{rules.key}-{rules.version}.json"


def traits_in(fleet):
    yield from fleet.faction.traits
    for ship in fleet.ships:
        for bearer in (ship.design, *ship.design.weapons, *ship.crew.values()):
            yield from bearer.traits


def drawn_fleet(rules, dice):
    doctrine = Doctrine(**random_values(DOCTRINE_FIELDS, dice))
    return msgspec.structs.replace(random_fleet(rules, dice, dice.between(2, 5)), doctrine=doctrine)


def setups(rules):
    """Every stock matchup, then random fleets in each scenario until every trait has been used."""
    for matchup in rules.stock.matchups:
        yield from [prepare(rules, matchup.a, matchup.b, matchup.scenario, matchup.options)] * 3
    dice, wanted = Dice(1), Counter(dict.fromkeys(rules.traits, BEARERS))
    for number in count():
        a, b = drawn_fleet(rules, dice), drawn_fleet(rules, dice)
        if (used := Counter({*traits_in(a), *traits_in(b)})) & wanted:
            yield prepare(rules, a, b, rules.scenarios[number % len(rules.scenarios)].key)
            if not (wanted := wanted - used):
                return


def digest(rules):
    prices, play = [dict(rules.tariff)], []
    for seed, setup in enumerate(setups(rules)):
        prices.append([entrant.points for entrant in setup.entrants])
        commanders = ("standard", "random") if seed % 3 == 2 else STANDARD
        play.append(run(setup, seed, commanders, record=True).events)
    return {
        name: hashlib.sha256(msgspec.json.encode(data, order="sorted")).hexdigest()
        for name, data in (("prices", prices), ("rates", dict(rules.rates)), ("play", play))
    }


def record(rules):
    path_of(rules).write_bytes(msgspec.json.format(msgspec.json.encode(digest(rules))) + b"\n")
