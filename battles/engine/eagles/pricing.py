"""EH11: a ship's points multiply what it can deal out by how long it lasts."""

from collections.abc import Iterable

from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.pricing import Tally, Tariff
from battles.engine.eagles.fields import rank_of
from battles.engine.eagles.fighter import traits_of
from battles.engine.eagles.geometry import AFT, FORE

CONSTANTS = {
    "scale": 7.0,
    "presence": 0.3,
    "fire_exponent": 0.55,
    "power_exponent": 0.75,
    "range_exponent": 0.9,
    "side_arc": 0.6,
    "aft_arc": 0.5,
    "arc_exponent": 0.5,
    "next_weapon": 0.2,
    "hull_exponent": 0.5,
    "combat_step": 0.25,
    "speed_exponent": 0.2,
    "stars_exponent": 0.45,
}

FORMULA = (
    "A weapon’s fire = power^{power_exponent} × (range ÷ 12)^{range_exponent} "
    "× arcs^{arc_exponent} × its traits.",
)


def tally(ship: Ship, faction: Faction, tariff: Tariff) -> Tally:
    stats, rank, worth = ship.design.stats, rank_of(ship), Tally()
    firepower = tariff["presence"]
    worth.set("Airframe", tariff["scale"] * firepower ** tariff["fire_exponent"])
    armament = sorted(((_fire(w, tariff), w.name) for w in ship.design.weapons), reverse=True)
    share = 1.0
    for fire, name in armament:
        firepower += fire * share
        share *= tariff["next_weapon"] * rank.stars**0.5
        worth.set(name, tariff["scale"] * firepower ** tariff["fire_exponent"])
    worth.times(
        f"Durability {stats['durability']}", (stats["durability"] + 1) ** tariff["hull_exponent"]
    )
    worth.times(f"Combat {stats['combat']}", (1 + tariff["combat_step"]) ** stats["combat"])
    worth.times(f"Speed {stats['speed']}", stats["speed"] ** tariff["speed_exponent"])
    worth.times(f"{rank.name} pilot", rank.stars ** tariff["stars_exponent"])
    for trait in traits_of(ship, faction):
        worth.percent(trait.name, tariff[trait.key])
    return worth


def _fire(weapon: Weapon, tariff: Tariff) -> float:
    fire: float = (
        weapon.stats["power"] ** tariff["power_exponent"]
        * (weapon.stats["range"] / 12) ** tariff["range_exponent"]
        * _coverage(weapon.stats["arcs"], tariff) ** tariff["arc_exponent"]
    )
    for key in sorted(weapon.traits):
        fire *= 1 + tariff[key] / 100
    return fire


def _coverage(arcs: Iterable[str], tariff: Tariff) -> float:
    worth = {FORE: 1.0, AFT: tariff["aft_arc"]}
    return sum(worth.get(arc, tariff["side_arc"]) for arc in arcs)
