"""The price of a ship: its offence times its staying power, and a flat sum for being there."""

from collections.abc import Iterator, Sequence

from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.pricing import Fitting, Tariff
from battles.engine.core.ruleset import RuleSet
from battles.engine.woehammer.captains import (
    DEFAULT_RANK,
    RANKS,
    rank_aboard,
    talents_aboard,
    two_dice_reach,
)
from battles.engine.woehammer.effects import Trait, traits_named
from battles.engine.woehammer.house import HouseRules
from battles.engine.woehammer.hulls import ARCS, FORE, PORT, STARBOARD, hull_of
from battles.engine.woehammer.idle import Parts, useful_parts
from battles.engine.woehammer.ships import BOAT_RANGE, EVASION

PERCENT_FOR = {"speed": 3, "reach": 2, "command": 8}
"""About what an inch of speed, an inch of range and a point of command add to an average ship."""

IDLE_FORMULA = (
    "A trait that can do nothing on a ship costs nothing and refunds nothing. Repair rolls and "
    "morale have limits, so count the dearest benefit to each first, and the hindrances last, "
    "greatest first. One that then changes nothing is free."
)
FORMULA = (
    "Command = the captain’s chance of passing an order ÷ a regular’s.",
    "A weapon’s reach = (range + {closing} × speed) ÷ (12 + {closing} × 8), and its weight = "
    "firepower × reach^{range_power} × its traits. A command below 1 scales Slow Loading’s.",
    "Troops are a weapon in every arc, of range 12″ and firepower {berth} a berth × their traits.",
    "An arc’s weight = that of the weapons which cover it, each × {beam_arc} × "
    "command^{beam_command} × reach^{beam_range} for port or starboard.",
    "Offence = {bare_hull} + the heaviest of fore, port and starboard + {fore_arc} × fore + "
    "{beam_arcs} × port and starboard + {all_weapons} × all weapons together.",
    "Staying power = (6 ÷ (6 − armour))^{armour_power} × (1 + {speed_step})^(speed − 8) × "
    "(1 + {evasion})^(its chance of evading, squared) × (turn ÷ 60)^{turn_power}.",
    "Points = {keel} + {scale} × offence^{offence_power} × staying power × command^{command_power} "
    "× the other traits of ship, captain and faction.",
    "A trait that changes speed, range or order tests counts as that change instead: 1″ of speed "
    "for each {speed}% of its price, 1″ of range for each {reach}%, or +1 for each {command}%. An "
    "average ship pays about that share.".format(**PERCENT_FOR),
    IDLE_FORMULA,
)

_REACHES = [float(two_dice_reach(number)) for number in range(EVASION + 2)]


def _chance(number: float) -> float:
    """That 2d6 reach a number. Between whole numbers, the chance is drawn as a straight line."""
    whole, part = divmod(min(max(0, number), EVASION), 1)
    return (1 - part) * _REACHES[int(whole)] + part * _REACHES[int(whole) + 1]


class WarshipFitting(Fitting):
    """The bill starts from a bare hull of speed 8, with a regular captain."""

    def __init__(
        self, rules: RuleSet, house: HouseRules, ship: Ship, faction: Faction, tariff: Tariff
    ) -> None:
        super().__init__(ship, faction, tariff)
        self.rules, self.house = rules, house
        self.weapons: Sequence[Weapon] = ()
        self.boats = self.reach = self.keel = 0.0
        self.speed, self.command = 8.0, float(RANKS[DEFAULT_RANK].command)
        self.build: float = (hull_of(ship.design).turn / 60) ** tariff["turn_power"]

    def _ranging(self, inches: int) -> float:
        """A fast ship can close, so its weapons' range matters less."""
        closing = self.tariff["closing"]
        return max(1, inches + self.reach + closing * self.speed) / (12 + closing * 8)

    def _weight(self, weapon: Weapon, command: float) -> float:
        weight: float = weapon.stats["firepower"]
        for trait, percent in self.all_priced(traits_named(self.rules, sorted(weapon.traits))):
            # A captain who often fails to fire loses little by having to wait.
            weight *= 1 + percent * (min(1, command) if trait.effect.reload else 1) / 100
        return weight

    def _offence(self, command: float) -> float:
        """A ship fights with its heaviest arc, and its other weapons take what shots they can."""
        tariff = self.tariff
        guns = [(w.stats["arcs"], w.stats["range"], self._weight(w, command)) for w in self.weapons]
        # Showing a beam while closing takes move orders, which a poor captain fails.
        beam = tariff["beam_arc"] * command ** tariff["beam_command"]
        fore = port = starboard = total = 0.0
        for arcs, inches, weight in (*guns, (ARCS, BOAT_RANGE, self.boats)):
            ranging = self._ranging(inches)
            total += (ahead := weight * ranging ** tariff["range_power"])
            abeam = ahead * beam * ranging ** tariff["beam_range"]
            fore += ahead * (FORE in arcs)
            port += abeam * (PORT in arcs)
            starboard += abeam * (STARBOARD in arcs)
        chance_shots = tariff["all_weapons"] * total + tariff["fore_arc"] * fore
        chance_shots += tariff["beam_arcs"] * (port + starboard)
        return tariff["bare_hull"] + max(fore, port, starboard) + chance_shots

    def worth(self) -> float:
        tariff, command = self.tariff, _chance(self.command) / RANKS[DEFAULT_RANK].reliability
        pace = (1 + tariff["speed_step"]) ** (self.speed - 8)
        pace *= (1 + tariff["evasion"]) ** _chance(EVASION - self.speed) ** 2
        offence = self._offence(command) ** tariff["offence_power"]
        handling = pace * command ** tariff["command_power"]
        return float(self.keel + tariff["scale"] * offence * self.build * handling)

    def _fit_trait(self, trait: Trait, percent: float) -> None:
        effect = trait.effect
        if trait.for_troops:
            self.boats *= 1 + percent / 100
        elif effect.speed:
            self.speed += percent / PERCENT_FOR["speed"]
        elif effect.reach:
            self.reach += percent / PERCENT_FOR["reach"]
        elif effect.command:
            self.command -= percent / PERCENT_FOR["command"]
        else:
            self.build *= 1 + percent / 100

    def _fit_traits(self, traits: Sequence[Trait]) -> Iterator[str]:
        priced: Sequence[Parts] = [self.priced(trait) for trait in traits]
        if self.house.waives_idle_traits:
            priced = useful_parts(self.ship.design, priced)
        for trait, parts in zip(traits, priced, strict=True):
            has_no_troops = trait.for_troops and not self.ship.design.stats["berths"]
            if has_no_troops and not self.house.waives_idle_traits:
                continue
            for part, percent in parts:
                self._fit_trait(part, percent)
            is_idle = not parts and self.priced(trait)
            yield f"{trait.name} (free: {self._why_idle(trait)})" if is_idle else trait.name

    def _why_idle(self, trait: Trait) -> str:
        (alone,) = useful_parts(self.ship.design, [self.priced(trait)])
        return "other traits leave it nothing to do" if alone else "it does nothing on this ship"

    def items(self) -> Iterator[str]:
        ship, design, tariff = self.ship, self.ship.design, self.tariff
        armour, speed, berths = (design.stats[key] for key in ("armour", "speed", "berths"))
        yield f"{hull_of(design).name} hull"
        for count, weapon in enumerate(design.weapons, 1):
            self.weapons = design.weapons[:count]
            yield weapon.name
        if berths:
            self.boats = berths * tariff["berth"]
            yield f"Berths for {berths} {'company' if berths == 1 else 'companies'}"
        self.build *= (6 / (6 - armour)) ** tariff["armour_power"]
        yield f"Armour {armour}"
        self.speed = speed
        yield f"Speed {speed}″"
        self.command = (rank := rank_aboard(ship)).command
        yield f"{rank.name} captain"
        keys = sorted(design.traits) + sorted(talents_aboard(ship)) + sorted(self.faction.traits)
        yield from self._fit_traits(traits_named(self.rules, keys))
        self.keel = tariff["keel"]
        yield "Keel and crew"
