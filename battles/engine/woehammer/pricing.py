"""The price of a ship: its offence times its staying power, and then its berths."""

from collections.abc import Iterable, Sequence
from math import fsum, prod

from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.pricing import Tally, Tariff
from battles.engine.woehammer.captains import DEFAULT_RANK, RANKS, rank_aboard, talents_aboard
from battles.engine.woehammer.hulls import AFT, FORE, PORT, STARBOARD, hull_of
from battles.engine.woehammer.traits import declared

CONSTANTS = {
    "scale": 22.0,
    "bare_hull": 0.5,
    "offence_power": 0.55,
    "range_power": 0.5,
    "beam_arc": 0.85,
    "aft_arc": 0.6,
    "other_arcs": 0.08,
    "armour_power": 0.6,
    "speed_power": 0.12,
    "turn_power": 0.05,
    "command_power": 0.45,
    "berth": 6.0,
    "berth_armour_power": 0.3,
    "berth_speed_power": 0.4,
}

FORMULA = (
    "A weapon’s weight = firepower × (range ÷ 12)^{range_power} × its traits.",
    "An arc’s weight = that of the weapons which cover it, × {beam_arc} for port or starboard "
    "and × {aft_arc} for aft.",
    "Offence = {bare_hull} + the heaviest arc + {other_arcs} × all four arcs together.",
    "Toughness = 6 ÷ (6 − armour).",
    "Ship = {scale} × offence^{offence_power} × toughness^{armour_power} × "
    "(speed ÷ 8)^{speed_power} × (turn ÷ 60)^{turn_power} × (the captain’s chance of passing an "
    "order ÷ a regular’s)^{command_power} × ship, captain and faction traits.",
    "Each berth adds {berth} × toughness^{berth_armour_power} × (speed ÷ 8)^{berth_speed_power} × "
    "the traits that affect troops.",
)


def tally(ship: Ship, faction: Faction, tariff: Tariff) -> Tally:
    design, hull, rank = ship.design, hull_of(ship.design), rank_aboard(ship)
    armour, speed, berths = (design.stats[key] for key in ("armour", "speed", "berths"))
    toughness, pace = 6 / (6 - armour), speed / 8
    traits = declared(
        (*sorted(design.traits), *sorted(talents_aboard(ship)), *sorted(faction.traits))
    )

    bill = Tally()
    scale = tariff["scale"] * (hull.turn / 60) ** tariff["turn_power"]
    for count, label in enumerate((f"{hull.name} hull", *(w.name for w in design.weapons))):
        bill.set(label, scale * _offence(design.weapons[:count], tariff) ** tariff["offence_power"])
    bill.times(f"Armour {armour}", toughness ** tariff["armour_power"])
    bill.times(f"Speed {speed}″", pace ** tariff["speed_power"])
    reliability = rank.reliability / RANKS[DEFAULT_RANK].reliability
    bill.times(f"{rank.name} captain", reliability ** tariff["command_power"])
    for trait in traits:
        if not trait.for_troops:
            bill.percent(trait.name, tariff[trait.key])
    if berths:
        troops = berths * tariff["berth"]
        troops *= toughness ** tariff["berth_armour_power"] * pace ** tariff["berth_speed_power"]
        bill.add(f"Berths for {berths} {'company' if berths == 1 else 'companies'}", troops)
        for trait in traits:
            if trait.for_troops:
                bill.add(trait.name, troops * tariff[trait.key] / 100)
                troops *= _factor([trait.key], tariff)
    return bill


def _factor(traits: Iterable[str], tariff: Tariff) -> float:
    return prod(1 + tariff[key] / 100 for key in sorted(traits))


def _weight(weapon: Weapon, tariff: Tariff) -> float:
    reach: float = (weapon.stats["range"] / 12) ** tariff["range_power"]
    return int(weapon.stats["firepower"]) * reach * _factor(weapon.traits, tariff)


def _offence(weapons: Sequence[Weapon], tariff: Tariff) -> float:
    """A ship mostly fights with its heaviest arc, so the others count for little."""
    beam = tariff["beam_arc"]
    weights = [(weapon.stats["arcs"], _weight(weapon, tariff)) for weapon in weapons]
    arcs = [
        share * fsum(weight for covered, weight in weights if arc in covered)
        for arc, share in ((FORE, 1), (PORT, beam), (STARBOARD, beam), (AFT, tariff["aft_arc"]))
    ]
    return tariff["bare_hull"] + max(arcs) + tariff["other_arcs"] * sum(arcs)
