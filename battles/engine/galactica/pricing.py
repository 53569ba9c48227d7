"""The price of a craft: its firepower, times its staying power and its handling."""

from collections.abc import Iterable, Iterator
from math import prod

from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.pricing import Tally, Tariff
from battles.engine.galactica import crew
from battles.engine.galactica.craft import seat_firing
from battles.engine.galactica.traits import PERKS, perks_of

PLACE = 4
"""Set, not fitted: random fleets hold few swarms, so a fit would leave the largest too cheap."""

CONSTANTS = {
    "base": 8.148,
    "airframe": 0.1225,
    "firepower": 0.5703,
    "power": 0.2532,
    "narrow": 0.1708,
    "clumsy": 0.6029,
    "turret": 0.09156,
    "cobra": 0.484,
    "boa": 0.1249,
    "bomb": 0.004857,
    "shots": 0.6769,
    "gunnery_poor": 0.8575,
    "gunnery_average": 0.5667,
    "gunnery_veteran": 0.273,
    "gunnery_hotshot": 0.07569,
    "body": 0.5666,
    "shields": 0.1091,
    "speed": 0.03363,
    "turbo": 0.133,
    "overlap": 0.2889,
    "agility_2": 0.2751,
    "agility_3": 0.3019,
    "agility_4": 0.2253,
    "computer": 0.3246,
    "gunner_seat": 0.1509,
    "piloting_poor": 0.3782,
    "piloting_average": 0.2588,
    "piloting_veteran": 0.3572,
    "piloting_hotshot": 0.1931,
}

FORMULA = (
    "Price = {base} × firepower ^ {firepower} × (body ÷ 2) ^ {body} × build × handling, then each "
    f"trait’s percentage in turn, plus {PLACE} for a place in the flight.",
    "Firepower is {airframe} plus the worth of each weapon. A gun is worth 1, raised by a share of "
    "{power} for each point of power above 1, and by {turret} for a turret. A front gun is divided "
    "by 1 + {narrow} × (1 + {clumsy}) ^ (4 − agility).",
    "Cobras are worth {cobra}, Boas {boa} and ordinary bombs {bomb}, times shots ^ {shots}.",
    "A weapon’s worth is raised for each level of gunnery of whoever fires it: poor "
    "{gunnery_poor}, average {gunnery_average}, veteran {gunnery_veteran}, hotshot "
    "{gunnery_hotshot}.",
    "Build is 1, raised by {shields} for each shield, by {speed} for each point of top speed above "
    "6, and by {turbo} × (turbo speed ÷ 18)².",
    "Handling is H × (1 + {overlap}) ÷ (1 + {overlap} × H), since a plan can use only so much "
    "skill. H is 1, raised for each step of agility ({agility_2}, {agility_3}, {agility_4}) and of "
    "piloting ({piloting_poor}, {piloting_average}, {piloting_veteran}, {piloting_hotshot}), for a "
    "scout computer ({computer}) and for a gunner’s seat ({gunner_seat}).",
)


def _climb(scale: str, steps: Iterable[object], tariff: Tariff) -> float:
    """The factor for having climbed these steps of a scale, each of which has its own share."""
    return prod(1 + tariff[f"{scale}_{step}"] for step in steps)


def _skill_factor(skill: str, level: int, tariff: Tariff) -> float:
    return _climb(skill, crew.LEVELS[1 : level + 1], tariff)


def _weapon_worth(weapon: Weapon, agility: int, tariff: Tariff) -> float:
    """In the hands of a trainee. A front gun is worth most on a craft that can point it."""
    stats = weapon.stats
    if stats["kind"] != "gun":
        return float(tariff[stats["kind"]] * stats["shots"] ** tariff["shots"])
    worth: float = (1 + tariff["power"]) ** (stats["power"] - 1)
    if stats["arc"] == "front":
        return worth / (1 + tariff["narrow"] * (1 + tariff["clumsy"]) ** (4 - agility))
    return worth * (1 + tariff["turret"]) if stats["arc"] == "turret" else worth


def _handling(ship: Ship, tariff: Tariff) -> Iterator[tuple[str, float]]:
    """All that lets a pilot do more in a round, each with its factor."""
    stats, level = ship.design.stats, crew.piloting_level(ship.pilot or crew.NOBODY)
    yield f"Agility {stats['agility']}", _climb("agility", range(2, stats["agility"] + 1), tariff)
    yield f"{crew.LEVELS[level].title()} piloting", _skill_factor("piloting", level, tariff)
    if stats["computer"]:
        yield "Scout computer", 1 + tariff["computer"]
    if stats["gunner_seat"]:
        yield "Gunner’s seat", 1 + tariff["gunner_seat"]


def tally(ship: Ship, faction: Faction, tariff: Tariff) -> Tally:
    bill, stats = Tally(), ship.design.stats
    firepower = tariff["airframe"]
    bill.set("Airframe", tariff["base"] * firepower ** tariff["firepower"])
    for weapon in ship.design.weapons:
        level = crew.gunnery_level(ship.crew.get(seat_firing(weapon, ship), crew.NOBODY))
        firepower += _weapon_worth(weapon, stats["agility"], tariff) * _skill_factor(
            "gunnery", level, tariff
        )
        label = f"{weapon.name}, with {crew.LEVELS[level]} gunnery"
        bill.set(label, tariff["base"] * firepower ** tariff["firepower"])
    bill.times(f"Body {stats['body']}", (stats["body"] / 2) ** tariff["body"])
    bill.times(f"Shields {stats['shields']}", (1 + tariff["shields"]) ** stats["shields"])
    bill.times(f"Top speed {stats['speed']}", (1 + tariff["speed"]) ** (stats["speed"] - 6))
    if stats["turbo"]:
        bill.times(
            f"Turbo speed {stats['turbo']}", 1 + tariff["turbo"] * (stats["turbo"] / 18) ** 2
        )
    built, handling, overlap = bill.worth, 1.0, tariff["overlap"]
    for label, factor in _handling(ship, tariff):
        handling *= factor
        bill.set(label, built * handling * (1 + overlap) / (1 + overlap * handling))
    for key in perks_of(ship, faction):
        bill.percent(PERKS[key].name, tariff[key])
    bill.add("Place in the flight", PLACE)
    return bill
