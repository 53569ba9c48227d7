"""The price of a craft: its firepower, times its staying power and its handling."""

from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.pricing import Tally, Tariff
from battles.engine.galactica import crew
from battles.engine.galactica.craft import seat_firing
from battles.engine.galactica.traits import PERKS, perks_of

CONSTANTS = {
    "base": 14.0,
    "airframe": 0.1,
    "firepower": 0.5,
    "power": 0.18,
    "wide": 0.4,
    "turret": 0.4,
    "cobra": 0.6,
    "boa": 0.2,
    "bomb": 0.01,
    "shots": 0.6,
    "gunnery_poor": 0.3,
    "gunnery_average": 0.3,
    "gunnery_veteran": 0.3,
    "gunnery_hotshot": 0.15,
    "body": 0.4,
    "shields": 0.09,
    "speed": 0.03,
    "turbo": 0.03,
    "agility": 0.07,
    "inverse_motion": 0.03,
    "computer": 0.07,
    "gunner_seat": 0.04,
    "piloting_poor": 0.1,
    "piloting_average": 0.1,
    "piloting_veteran": 0.1,
    "piloting_hotshot": 0.1,
}

FORMULA = (
    "Price = {base} × ({airframe} + the worth of each weapon) ^ {firepower} × (body ÷ 2) ^ {body}, "
    "then raised by each share below in turn, then by each trait’s percentage.",
    "A gun is worth 1, raised by {power} for each point of power above 1, by {wide} for a wide arc "
    "or a turret, and by {turret} more for a turret.",
    "Cobras are worth {cobra}, Boas {boa} and ordinary bombs {bomb}, times shots ^ {shots}.",
    "A weapon’s worth is raised for each level of gunnery of whoever fires it: poor "
    "{gunnery_poor}, average {gunnery_average}, veteran {gunnery_veteran}, hotshot "
    "{gunnery_hotshot}.",
    "Shares for each point: shields {shields}, top speed above 5 {speed}, agility above 1 "
    "{agility}. Turbo: {turbo} × turbo speed ÷ 18.",
    "Shares for fittings: inverse motion {inverse_motion}, scout computer {computer}, gunner’s "
    "seat {gunner_seat}.",
    "Shares for each level of piloting: poor {piloting_poor}, average {piloting_average}, veteran "
    "{piloting_veteran}, hotshot {piloting_hotshot}.",
)

FITTINGS = {
    "inverse_motion": "Inverse motion",
    "computer": "Scout computer",
    "gunner_seat": "Gunner’s seat",
}


def _skill_factor(skill: str, level: int, tariff: Tariff) -> float:
    factor = 1.0
    for key in crew.LEVELS[1 : level + 1]:
        factor *= 1 + tariff[f"{skill}_{key}"]
    return factor


def _weapon_worth(weapon: Weapon, tariff: Tariff) -> float:
    """In the hands of a trainee."""
    stats = weapon.stats
    if stats["kind"] != "gun":
        return float(tariff[stats["kind"]] * stats["shots"] ** tariff["shots"])
    worth: float = (1 + tariff["power"]) ** (stats["power"] - 1)
    if stats["arc"] != "front":
        worth *= 1 + tariff["wide"]
    if stats["arc"] == "turret":
        worth *= 1 + tariff["turret"]
    return worth


def tally(ship: Ship, faction: Faction, tariff: Tariff) -> Tally:
    bill, stats = Tally(), ship.design.stats
    firepower = tariff["airframe"]
    bill.set("Airframe", tariff["base"] * firepower ** tariff["firepower"])
    for weapon in ship.design.weapons:
        level = crew.gunnery_level(ship.crew.get(seat_firing(weapon, ship), crew.NOBODY))
        firepower += _weapon_worth(weapon, tariff) * _skill_factor("gunnery", level, tariff)
        label = f"{weapon.name}, with {crew.LEVELS[level]} gunnery"
        bill.set(label, tariff["base"] * firepower ** tariff["firepower"])
    bill.times(f"Body {stats['body']}", (stats["body"] / 2) ** tariff["body"])
    bill.times(f"Shields {stats['shields']}", (1 + tariff["shields"]) ** stats["shields"])
    bill.times(f"Top speed {stats['speed']}", (1 + tariff["speed"]) ** (stats["speed"] - 5))
    if stats["turbo"]:
        bill.times(f"Turbo speed {stats['turbo']}", 1 + tariff["turbo"] * stats["turbo"] / 18)
    bill.times(f"Agility {stats['agility']}", (1 + tariff["agility"]) ** (stats["agility"] - 1))
    for key, label in FITTINGS.items():
        if stats[key]:
            bill.times(label, 1 + tariff[key])
    level = crew.piloting_level(ship.pilot or crew.NOBODY)
    bill.times(f"{crew.LEVELS[level].title()} piloting", _skill_factor("piloting", level, tariff))
    for key in perks_of(ship, faction):
        bill.percent(PERKS[key].name, tariff[key])
    return bill
