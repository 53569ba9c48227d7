"""EH11: a ship's points multiply what it can deal out by how long it lasts."""

from math import hypot, prod

from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.pricing import Tally, Tariff
from battles.engine.eagles.fields import RANKS, rank_of
from battles.engine.eagles.fighter import traits_of
from battles.engine.eagles.geometry import AFT, FORE
from battles.engine.eagles.shooting import EVASIVE_ABOVE
from battles.engine.eagles.traits import TRAITS

CONSTANTS = {
    "scale": 48.8,
    "launch": 15.0,
    "presence": 0.0555,
    "fire_exponent": 0.7409,
    "power_exponent": 0.2831,
    "side_arc": 1.036,
    "aft_arc": 0.5684,
    "arc_exponent": 0.5954,
    "sweep_base": 19.25,
    "next_weapon": 0.3237,
    "hull_base": 4.042,
    "combat_step": 0.2957,
    "speed_step": 0.04719,
    "evasion_step": 0.09816,
    "experienced_step": 0.3777,
    "veteran_step": 0.2199,
    "ace_step": 0.169,
}

FORMULA = (
    "A standard fighter (SPD 3, DUR 3, C 2, a Rookie) costs {scale} × firepower^{fire_exponent}.",
    "Firepower = {presence} + the fire of the best weapon. Each further weapon counts "
    "{next_weapon:.0%} as much as the one before.",
    "A weapon’s fire = power^{power_exponent} × sweep ÷ (sweep + {sweep_base}), and then "
    "the percentages of its traits. A Missile’s or Torpedo’s is multiplied by the pilot’s stars.",
    "Its sweep = range × arcs^{arc_exponent}, counting fore as 1, each side as {side_arc} and aft "
    "as {aft_arc}. Range counts as at least SPD + stars − 2.",
    "For another hull, multiply by (DUR + {hull_base}) ÷ (3 + {hull_base}).",
    "Each step up adds {combat_step:.1%} for C and {speed_step:.1%} for SPD, and each step down "
    "undoes one. Each point of SPD above 3 adds a further {evasion_step:.1%}.",
    "An Experienced pilot adds {experienced_step:.1%}, a Veteran a further {veteran_step:.1%} "
    "and an Ace a further {ace_step:.1%}.",
    "Each trait of the design, the pilot and the faction adds its own percentage.",
    "Last, for launch and upkeep: points = √(that² + {launch}²).",
)


def tally(ship: Ship, faction: Faction, tariff: Tariff) -> Tally:
    """The bill starts from a standard fighter, so a statistic below the standard is a refund."""
    stats, rank, worth = ship.design.stats, rank_of(ship), Tally()
    firepower, share = tariff["presence"], 1.0
    worth.set("Standard airframe", tariff["scale"] * firepower ** tariff["fire_exponent"])
    armament = ((_fire(w, stats["speed"], rank.stars, tariff), w.name) for w in ship.design.weapons)
    for fire, name in sorted(armament, reverse=True):
        firepower += fire * share
        share *= tariff["next_weapon"]
        worth.set(name, tariff["scale"] * firepower ** tariff["fire_exponent"])
    speed, durability, combat = stats["speed"], stats["durability"], stats["combat"]
    hull = (durability + tariff["hull_base"]) / (3 + tariff["hull_base"])
    worth.times(f"Durability {durability}", hull)
    worth.times(f"Combat {combat}", (1 + tariff["combat_step"]) ** (combat - 2))
    evasion = (1 + tariff["evasion_step"]) ** max(0, speed - EVASIVE_ABOVE)
    worth.times(f"Speed {speed}", (1 + tariff["speed_step"]) ** (speed - 3) * evasion)
    promotions = (1 + tariff[f"{each.key}_step"] for each in RANKS[1 : rank.stars])
    worth.times(f"{rank.name} pilot", prod(promotions))
    for trait in traits_of(ship, faction):
        worth.percent(trait.name, tariff[trait.key])
    # Even the cheapest ship draws fire. This lifts its price, and barely touches a dear one's.
    worth.set("Launch and upkeep", hypot(worth.worth, tariff["launch"]))
    return worth


def _fire(weapon: Weapon, speed: int, stars: int, tariff: Tariff) -> float:
    arcs = {FORE: 1.0, AFT: tariff["aft_arc"]}
    cover = sum(arcs.get(arc, tariff["side_arc"]) for arc in weapon.stats["arcs"])
    # A good pilot in a fast ship can close to any range, however short.
    reach = max(weapon.stats["range"], speed + stars - 2)
    sweep = reach * cover ** tariff["arc_exponent"]
    # A weapon that nearly always has a target gains little from more range or more arcs.
    bears = sweep / (sweep + tariff["sweep_base"])
    fire: float = weapon.stats["power"] ** tariff["power_exponent"] * bears
    for key in sorted(weapon.traits):
        # A missile is only as good as its pilot's chance of the actions to lock and to launch.
        fire *= 1 + tariff[key] * (stars if TRAITS[key].missile else 1) / 100
    return fire
