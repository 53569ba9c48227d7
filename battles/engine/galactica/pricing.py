"""The price of a craft: its firepower, times its staying power and its handling."""

from collections.abc import Iterator
from math import exp, hypot, prod

from battles.engine.core.fleet import Design, Faction, Ship, Weapon
from battles.engine.core.own_traits.holding import aboard
from battles.engine.core.pricing import Fitting, Tariff, blast_formula, is_blast
from battles.engine.core.ruleset import RuleSet
from battles.engine.galactica import crew, idle
from battles.engine.galactica.conditions import SNAP_FIRE
from battles.engine.galactica.courses import TURN_NUMBERS, speed_band
from battles.engine.galactica.craft import seat_firing
from battles.engine.galactica.effects import Perk, perks_named

PERCENT_A_POINT = 3
"""About what one more point of G, P or T adds to the price of an average craft."""
PERCENT_A_SHIELD = 10
"""One more shield adds about this percentage to the price of an average craft."""
USUAL_PRICE = 60

BLAST_FORMULA = blast_formula(USUAL_PRICE)
FORMULA = (
    "Price = {base} × firepower ^ {firepower} × handling × build × each trait’s percentage. Last, "
    "for a place in the flight: points = √(that² + {place}²).",
    "G is the average gunnery roll of whoever fires a weapon. P is the pilot’s average roll, plus "
    "{agility} for each step of agility, {computer} for a scout computer and {gunner_seat} for a "
    "gunner. T is the number of turns in a move at top speed. A round can use only so much skill, "
    "so it counts as S(x) = 1 ÷ (1 + e ^ −x).",
    "Firepower is {airframe}, plus each weapon’s worth × ({luck} + S((G − {gunnery_middle}) ÷ "
    "{gunnery_spread})).",
    "A gun is worth 1, raised by a share of {power} for each point of power above 1, and by "
    "{turret} for a turret; a front gun is divided by 1 + {narrow} ÷ T. Cobras are worth {cobra}, "
    "Boas {boa} and ordinary bombs {bomb}, times shots ^ {shots}.",
    "Handling is {grit} + S((P − {piloting_middle}) ÷ {piloting_spread}), divided by 1 + {clumsy} "
    "÷ T.",
    "Build is 1, raised for each step of body ({body_3}, {body_4}) and of top speed ({speed_7}, "
    "{speed_8}, {speed_9}, {speed_10}), by {turbo} × (turbo speed ÷ 18)⁶, and for each shield by "
    "{shields} × (body − 1) ^ {shielded_body}.",
    "A trait that changes aim, piloting rolls or turn numbers instead adds 1 to G, P or T for each "
    f"{PERCENT_A_POINT}% of its price. One that changes damage rolls against it adds a shield for "
    f"each {PERCENT_A_SHIELD}%. An average craft pays about that share.",
    BLAST_FORMULA,
)


class CraftFitting(Fitting):
    """The bill starts from an average pilot, so a worse one is a refund."""

    def __init__(self, rules: RuleSet, ship: Ship, faction: Faction, tariff: Tariff) -> None:
        super().__init__(ship, faction, tariff)
        self.rules = rules
        self.perks = perks_named(rules, aboard(ship, faction))
        self.arms: list[tuple[Weapon, float]] = []
        """Each weapon, with its G."""
        self.aim, self.piloting, self.turns = 0.0, crew.POOLS[crew.AVERAGE].average, 1.0
        self.build, self.shields, self.place = 1.0, 0.0, 0.0

    def _mastery(self, roll: float, middle: str, spread: str) -> float:
        return 1 / (1 + exp((self.tariff[middle] - roll) / self.tariff[spread]))

    def _weapon_worth(self, weapon: Weapon) -> float:
        stats, tariff = weapon.stats, self.tariff
        if stats["kind"] != "gun":
            return float(tariff[stats["kind"]] * stats["shots"] ** tariff["shots"])
        worth: float = (1 + tariff["power"]) ** (stats["power"] - 1)
        if stats["arc"] == "front":
            return worth / (1 + tariff["narrow"] / self.turns)
        return worth * (1 + tariff["turret"]) if stats["arc"] == "turret" else worth

    def _weapon_traits(self, weapon: Weapon) -> float:
        parts = self.all_priced(perks_named(self.rules, weapon.traits))
        return prod(1 + percent / 100 for part, percent in parts if not self.why_idle(part, weapon))

    def why_idle(self, part: Perk, weapon: Weapon | None = None) -> str:
        return idle.why_idle(part, self.ship.design, self.perks, weapon)

    def _note(self, perk: Perk, weapon: Weapon | None = None) -> str:
        """Say why a trait, or a part of it, is free on this craft."""
        reasons = [self.why_idle(part, weapon) for part, _ in self.priced(perk)]
        if not any(reasons):
            return ""
        return f" ({'free' if all(reasons) else 'partly free'}: {max(reasons)})"

    def worth(self) -> float:
        tariff, firepower = self.tariff, self.tariff["airframe"]
        for weapon, gunnery in self.arms:
            accuracy = self._mastery(gunnery + self.aim, "gunnery_middle", "gunnery_spread")
            fire = self._weapon_worth(weapon) * (tariff["luck"] + accuracy)
            firepower += fire * self._weapon_traits(weapon) if weapon.traits else fire
        skill = tariff["grit"] + self._mastery(self.piloting, "piloting_middle", "piloting_spread")
        handling = skill / (1 + tariff["clumsy"] / self.turns)
        craft = tariff["base"] * firepower ** tariff["firepower"] * handling * self.build
        return hypot(craft * self._shielding(), self.place)

    def _shielding(self) -> float:
        """Shields stop a shot from destroying it outright, so they save most on a large body."""
        tariff, boxes = self.tariff, self.ship.design.stats["body"] - 1
        return float((1 + tariff["shields"] * boxes ** tariff["shielded_body"]) ** self.shields)

    def _fit_turbo(self, turbo: int) -> None:
        """Only a very fast turbo wins battles, by the evasion that its speed gives."""
        self.build *= 1 + self.tariff["turbo"] * (turbo / 18) ** 6

    def _fit_armour(self, percent: float) -> None:
        self.shields += percent / PERCENT_A_SHIELD

    def _climb(self, design: Design, stat: str, least: int) -> float:
        """Each step above the least has a share of its own."""
        steps = range(least + 1, design.stats[stat] + 1)
        return prod(1 + self.tariff[f"{stat}_{step}"] for step in steps)

    def _fit_design(self, design: Design) -> Iterator[str]:
        stats, tariff = design.stats, self.tariff
        speed, agility, turbo = stats["speed"], stats["agility"], stats["turbo"]
        self.build *= self._climb(design, "body", 2)
        yield f"Body {stats['body']}"
        self.shields = stats["shields"]
        yield f"Shields {stats['shields']}"
        self.build *= self._climb(design, "speed", 6)
        self.turns = speed // TURN_NUMBERS[1][speed_band(speed)]
        yield f"Top speed {speed}"
        self.turns = speed // TURN_NUMBERS[agility][speed_band(speed)]
        self.piloting += tariff["agility"] * (agility - 1)
        yield f"Agility {agility}"
        if turbo:
            self._fit_turbo(turbo)
            yield f"Turbo speed {turbo}"
        for key, label in (("computer", "Scout computer"), ("gunner_seat", "Gunner’s seat")):
            if stats[key]:
                self.piloting += tariff[key]
                yield label

    def _fit_trait(self, perk: Perk, percent: float) -> None:
        effect = perk.effect
        if effect.aim and perk.when is not SNAP_FIRE:
            self.aim += percent / PERCENT_A_POINT
        elif effect.piloting:
            self.piloting += percent / PERCENT_A_POINT
        elif effect.turn:
            self.turns = max(0.5, self.turns + percent / PERCENT_A_POINT)
        elif effect.armour:
            self._fit_armour(percent)
        else:
            self.build *= 1 + percent / 100

    def items(self) -> Iterator[str]:
        ship = self.ship
        yield "Airframe"
        for weapon in ship.design.weapons:
            level = crew.gunnery_level(ship.crew.get(seat_firing(weapon, ship), crew.NOBODY))
            self.arms.append((weapon, crew.POOLS[level].average))
            perks = perks_named(self.rules, weapon.traits)
            notes = (f", and {p.name}{note}" for p in perks if (note := self._note(p, weapon)))
            yield f"{weapon.name}, with {crew.LEVELS[level]} gunnery{''.join(notes)}"
        yield from self._fit_design(ship.design)
        level = crew.piloting_level(ship.pilot or crew.NOBODY)
        self.piloting += crew.POOLS[level].average - crew.POOLS[crew.AVERAGE].average
        yield f"{crew.LEVELS[level].title()} piloting"
        for perk in self.perks:
            for part, percent in self.priced(perk):
                if is_blast(perk, part):
                    self.blast += USUAL_PRICE * percent / 100
                elif not self.why_idle(part):
                    self._fit_trait(part, percent)
            yield perk.name + self._note(perk)
        self.place = self.tariff["place"]
        yield "Place in the flight"
