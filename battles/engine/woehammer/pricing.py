"""The price of a ship: its offence times its staying power, and a flat sum for being there."""

from collections.abc import Iterator, Sequence
from math import fsum, prod

from battles.engine.core.fleet import Design, Faction, Ship, Weapon
from battles.engine.core.pricing import Tally, Tariff
from battles.engine.woehammer.captains import DEFAULT_RANK, RANKS, rank_aboard, talents_aboard
from battles.engine.woehammer.effects import Trait
from battles.engine.woehammer.hulls import AFT, ARCS, FORE, PORT, STARBOARD, hull_of
from battles.engine.woehammer.traits import declared

CONSTANTS = {
    "keel": 6.0,
    "scale": 18.3,
    "bare_hull": 0.1,
    "offence_power": 0.58,
    "range_power": 0.83,
    "beam_arc": 0.82,
    "all_weapons": 0.28,
    "other_arcs": 0.014,
    "armour_power": 0.56,
    "speed_step": 0.02,
    "turn_power": 0.03101,
    "command_power": 0.645,
    "berth": 1.139,
}

FORMULA = (
    "A weapon’s weight = firepower × (range ÷ 12)^{range_power} × its traits.",
    "Troops count as a weapon in every arc, of weight {berth} a berth × the traits for troops.",
    "An arc’s weight = that of the weapons which cover it, × {beam_arc} for port or starboard.",
    "Offence = {bare_hull} + the heaviest of fore, port and starboard + {all_weapons} × all "
    "weapons together + {other_arcs} × all four arcs together.",
    "Staying power = (6 ÷ (6 − armour))^{armour_power} × (1 + {speed_step})^(speed − 8) × "
    "(turn ÷ 60)^{turn_power}.",
    "Command = (the captain’s chance of passing an order ÷ a regular’s)^{command_power}.",
    "Points = {keel} + {scale} × offence^{offence_power} × staying power × command × the other "
    "traits of ship, captain and faction.",
)

Weighed = tuple[Sequence[str], float]
"""A weapon's arcs and its weight."""


def tally(ship: Ship, faction: Faction, tariff: Tariff) -> Tally:
    design, rank = ship.design, rank_aboard(ship)
    armour, speed = design.stats["armour"], design.stats["speed"]
    traits = declared(sorted(design.traits) + sorted(talents_aboard(ship)) + sorted(faction.traits))

    bill = Tally()
    scale = tariff["scale"] * (hull_of(design).turn / 60) ** tariff["turn_power"]
    for label, armament in _fitting_out(design, traits, tariff):
        bill.set(label, scale * _offence(armament, tariff) ** tariff["offence_power"])
    bill.times(f"Armour {armour}", (6 / (6 - armour)) ** tariff["armour_power"])
    bill.times(f"Speed {speed}″", (1 + tariff["speed_step"]) ** (speed - 8))
    reliability = rank.reliability / RANKS[DEFAULT_RANK].reliability
    bill.times(f"{rank.name} captain", reliability ** tariff["command_power"])
    for trait in traits:
        if not trait.for_troops:
            bill.percent(trait.name, tariff[trait.key])
    bill.add("Keel and crew", tariff["keel"])
    return bill


def _fitting_out(
    design: Design, traits: Sequence[Trait], tariff: Tariff
) -> Iterator[tuple[str, list[Weighed]]]:
    """Each item that adds to a ship's offence, with all its armament up to and including that."""
    guns = [(weapon.stats["arcs"], _weight(weapon, tariff)) for weapon in design.weapons]
    yield f"{hull_of(design).name} hull", []
    for count, weapon in enumerate(design.weapons, 1):
        yield weapon.name, guns[:count]
    if berths := design.stats["berths"]:
        boats = berths * tariff["berth"]
        yield (
            f"Berths for {berths} {'company' if berths == 1 else 'companies'}",
            [*guns, (ARCS, boats)],
        )
        for trait in traits:
            if trait.for_troops:
                boats *= 1 + tariff[trait.key] / 100
                yield trait.name, [*guns, (ARCS, boats)]


def _weight(weapon: Weapon, tariff: Tariff) -> float:
    weight: float = (
        weapon.stats["firepower"] * (weapon.stats["range"] / 12) ** tariff["range_power"]
    )
    return weight * prod(1 + tariff[key] / 100 for key in sorted(weapon.traits))


def _offence(armament: Sequence[Weighed], tariff: Tariff) -> float:
    """A ship fights with its heaviest arc, and its other weapons take what shots they can."""
    beam = tariff["beam_arc"]
    fore, port, starboard, aft = (
        share * fsum(weight for arcs, weight in armament if arc in arcs)
        for arc, share in ((FORE, 1), (PORT, beam), (STARBOARD, beam), (AFT, 1))
    )
    chance_shots = tariff["all_weapons"] * fsum(weight for _, weight in armament)
    chance_shots += tariff["other_arcs"] * (fore + port + starboard + aft)
    return tariff["bare_hull"] + max(fore, port, starboard) + chance_shots
