"""EH11: a ship's points multiply what it can deal out by how long it lasts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import exp, inf, prod
from typing import cast

from battles.engine.core.declarations import AnyTrait
from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.own_traits.vocabulary import Moment
from battles.engine.core.pricing import Fitting, Tariff, blast_formula, is_blast
from battles.engine.eagles.conditions import aimed
from battles.engine.eagles.effects import NEARBY, EaglesTrait
from battles.engine.eagles.fields import RANKS, rank_of
from battles.engine.eagles.fighter import traits_of
from battles.engine.eagles.geometry import AFT, FORE
from battles.engine.eagles.house import EaglesRules
from battles.engine.eagles.shooting import BEST_SAVE, EVASIVE_ABOVE

SHIP_PERCENT, WEAPON_PERCENT = 20, 55
"""About what +1 on a roll adds to an average ship's price, and to an average weapon's fire."""
SHIP_DAMAGE_PERCENT, WEAPON_DAMAGE_PERCENT = 24, 60
"""One more damage adds about this much to an average ship's price, and to a weapon's fire."""
LEAST_DAMAGE = 0.5
"""What a hit counts for, whatever hinders it. In play it always deals 1."""
LEAST_FIREPOWER = 0.01
"""Even an unarmed ship draws fire and scores objectives. The field has none for a fit to price."""
DAZZLE_DAMAGE = 0.4
"""What dazzling counts for, for each 100% of its price. It needs no hit."""
ONCE_DAMAGED = frozenset({"damage_control", "brittle", "vengeful"})
IN_COMPANY = frozenset({"pack_hunters", "wingman"})
USUAL_DURABILITY, USUAL_RANGE, USUAL_PRICE = 3, 12, 70
"""A ship like this pays each trait's percentage as it is listed."""
LEAST_PRICE, MOST_PRICE = 25, 200
"""A ship's price says how many others fly with it, within these bounds."""

SWARM, SWARM_POINTS = 9, 30
"""A fleet of more ships than the first must average the second. A cheap ship is worth far more in
a crowd than in a small fleet, so no one price for it is fair."""


def rolls_formula(ship_percent: int, weapon_percent: int) -> str:
    return (
        "Attack and defence are both C. A trait that changes those rolls counts as that change "
        f"instead: 1 for each {ship_percent}% of its price, or {weapon_percent}% for a weapon’s. "
        "An average ship pays about that share."
    )


def missiles_formula(divisor: str) -> str:
    return (
        "A missile or torpedo counts its +3 attack in full, and adds {warhead} × H(attack) to its "
        "damage. Multiply the total by its percentage and by {lock} × stars^{lock_exponent} for "
        f"the lock, and divide by {divisor}. If its damage as a gun would be more, use that: a "
        "missile may add nothing to the price of a good shot or a tough hull."
    )


MISSILES_FORMULA = missiles_formula(
    "DUR^{launch_hull} × (sweep ÷ (sweep + {sweep_base}))^{launch_sweep}. Then multiply by 1 + "
    "{launch_first} × ((range ÷ 24)² ÷ DUR)²"
)
ROLLS_FORMULA = rolls_formula(SHIP_PERCENT, WEAPON_PERCENT)
SCREENS_FORMULA = (
    "A screen is paid for only as far as it betters the ship’s save, but a faster ship never costs "
    "less for that."
)
DECOY_FORMULA = f"Firepower counts as at least {LEAST_FIREPOWER}, even in an unarmed ship."
LUCK_FORMULA = "A lucky six hits anything, so add {lucky_six} to that damage."
COVER_FORMULA = "If it fires both fore and aft, add {fore_and_aft} to those arcs."
FRAILTY_FORMULA = "One hit can end a ship of DUR 1, so multiply its staying power by {frail_hull}."
REACH_FORMULA = (
    f"Multiply Scatter’s percentage by ({USUAL_RANGE} ÷ range)^{{scatter_exponent}}, counting a "
    f"range as at least {NEARBY}. Multiply those of Sentry Sensors, Quick Draw, Drilled and an own "
    "bonus to reactions, reflexes or snap-shot range by (number of arcs ÷ 2)^{snap_exponent}, for "
    "the weapon with the most."
)
SUITING_FORMULA = (
    "Some percentages depend on the ship. Multiply that of a trait which counts only once its ship "
    f"is damaged by (DUR ÷ {USUAL_DURABILITY})^{{damaged_exponent}}, and that of armour by (DUR ÷ "
    f"{USUAL_DURABILITY})^{{armour_exponent}}. An own trait never costs more for having a "
    "condition.",
    f"Dear ships fly in small fleets. Heft = (the ship’s price before its traits ÷ {USUAL_PRICE})^"
    f"{{heft_exponent}}, counting that price as {LEAST_PRICE} to {MOST_PRICE}. Multiply the "
    "percentage of a trait that draws combat cards by heft, and divide those of Pack Hunters and "
    "Wingman by it.",
    blast_formula(USUAL_PRICE),
)
FORMULA = (
    "Points = {scale} × firepower^{fire_exponent} × staying power × pilot × each trait’s "
    "percentage. To multiply by +20% is to multiply by 1.2. Add {star_points} for each star. Add "
    "{reach_points} × (range ÷ 24)³ × (number of arcs)², for the one weapon that gives the most.",
    "Firepower = {presence} + the fire of the best weapon. Each further weapon counts "
    "{next_weapon:.0%} as much as the one before.",
    DECOY_FORMULA,
    "A weapon’s fire = damage × sweep ÷ (sweep + {sweep_base}) × its traits. For getting its shots "
    "in first, multiply by 1 + {first_shot} × (range ÷ 24)² ÷ DUR.",
    "Its damage = H(attack) + {power} × (power − 1) × H(attack − 2), since only a hit that strikes "
    "home deals its power. H(x) = 1 ÷ (1 + e^(({attack_middle} − x) ÷ {attack_spread})).",
    LUCK_FORMULA,
    "Its sweep = (range − 2, or at least (SPD + stars) ÷ 5) × arcs^{arc_exponent}, counting fore "
    "as 1, each side as {side_arc} and aft as {aft_arc}. Each star after the first adds "
    "{pilot_sweep:.1%}, and each SPD after the first {speed_sweep:.1%}.",
    COVER_FORMULA,
    "Staying power = (DUR + {hull_base}) × ({defence_base} × pace + (1 + {defence_step})^defence × "
    "pace^{guarded_pace}) ÷ 10, so speed adds most to a ship that is easy to hit.",
    FRAILTY_FORMULA,
    "Pace is 1 at SPD 1. Each further SPD adds {speed_step:.1%}, and SPD 4, 5 and 6 a further "
    "{evasion_4:.1%}, {evasion_5:.1%} and {evasion_6:.1%} in turn. An Experienced pilot adds "
    "{experienced_step:.1%} to the price, a Veteran a further {veteran_step:.1%} and an Ace "
    "{ace_step:.1%}.",
    ROLLS_FORMULA,
    "A trait that only changes damage adds H(attack) to it instead, once for each "
    f"{SHIP_DAMAGE_PERCENT}% of its price, or {WEAPON_DAMAGE_PERCENT}% for a weapon’s. "
    "Marksman adds {aimed_damage} × H(attack) for each star, as well as its attack. With all of "
    f"these, the first H(attack) is never multiplied by less than {LEAST_DAMAGE}.",
    "Small Magazine multiplies a weapon’s damage by its percentage and divides it by "
    "DUR^{shots_exponent}, since a frail ship seldom lives to run out.",
    MISSILES_FORMULA,
    f"Last, Dazzling adds {DAZZLE_DAMAGE} to the damage for each 100% of its price, since it needs "
    "no hit. These four traits are not counted again in the weapon’s fire.",
    SCREENS_FORMULA,
    REACH_FORMULA,
    *SUITING_FORMULA,
)


def _counts_once_damaged(part: EaglesTrait) -> bool:
    if not part.own:
        return part.key in ONCE_DAMAGED
    changes_shots = any((part.attack, part.damage, part.defence, part.armour))
    return changes_shots and part.own.when == "damaged"


def _helps_to_react(part: EaglesTrait) -> bool:
    return max(part.reactions, part.reflexes, part.snap_range) > 0


class FighterFitting(Fitting):
    """The bill starts from a standard fighter, so a statistic below the standard is a refund."""

    counts_effects = True
    """Whether a trait that changes damage, limits shots or dazzles is priced as what it does."""
    caps_screens = True
    """Whether a screen is free, where it cannot better a save."""
    ship_percent, weapon_percent = SHIP_PERCENT, WEAPON_PERCENT
    least_firepower = LEAST_FIREPOWER

    def __init__(self, rules: EaglesRules, ship: Ship, faction: Faction, tariff: Tariff) -> None:
        super().__init__(ship, faction, tariff)
        self.rules = rules
        self.weapons: tuple[Weapon, ...] = ()
        self.speed, self.durability, self.stars = 3, 3, 1
        self.attack = self.defence = 2.0
        self.damage = self.pace = self.factor = self.heft = 1.0
        self.traits = traits_of(rules, ship, faction)
        self.screens: list[tuple[float, int]] = []
        """Each screen that is aboard has its percentage for one face, and its faces."""
        self.engines: list[tuple[float, int]] = []
        """Each trait that adds speed has its percentage, and the SPD that it adds."""

    def priced(self, trait: AnyTrait) -> Sequence[tuple[AnyTrait, float]]:
        parts = super().priced(trait)
        return [(part, percent * self._suiting(cast(EaglesTrait, part))) for part, percent in parts]

    def _suiting(self, part: EaglesTrait) -> float:
        """Give the factor by which a trait, or one effect of it, is worth more on this ship."""
        if part.cards:
            return self.heft
        if part.key in IN_COMPANY:
            return 1 / self.heft
        if _helps_to_react(part):
            arcs = max((len(weapon.stats["arcs"]) for weapon in self.weapons), default=1)
            return float((arcs / 2) ** self.tariff["snap_exponent"])
        size = self.durability / USUAL_DURABILITY
        factor: float = size ** self.tariff["armour_exponent"] if part.armour else 1.0
        if _counts_once_damaged(part):
            factor *= min(size ** self.tariff["damaged_exponent"], self._most_for_damaged(part))
        return factor

    def _most_for_damaged(self, part: EaglesTrait) -> float:
        """Give the factor at which an own trait would cost as much as with no condition."""
        if not part.own:
            return inf
        moment = Moment.ATTACKING if part.attack or part.damage else Moment.DEFENDING
        return 1 / min(1, self.rules.rates[f"{moment} when damaged"])

    def _heft(self) -> float:
        price = min(max(LEAST_PRICE, self.worth()), MOST_PRICE)
        return float((price / USUAL_PRICE) ** self.tariff["heft_exponent"])

    def _lucky_six(self) -> float:
        return self.tariff["lucky_six"]

    def _hull(self) -> float:
        frailty = self.tariff["frail_hull"] if self.durability == 1 else 1
        return (self.durability + self.tariff["hull_base"]) * frailty

    def _cover(self, arcs: Sequence[str]) -> float:
        """Count a weapon's arcs, each by how often it holds a target."""
        shares = {FORE: 1.0, AFT: self.tariff["aft_arc"]}
        cover = sum(shares.get(arc, self.tariff["side_arc"]) for arc in arcs)
        return cover + self._both_ways() if FORE in arcs and AFT in arcs else cover

    def _both_ways(self) -> float:
        return self.tariff["fore_and_aft"]

    def _attack_share(self, trait: EaglesTrait, weapon: Weapon) -> float:
        """Give the factor by which a weapon's bonus to attack is worth more on this weapon."""
        if trait.key != "scatter":
            return 1.0
        shortness = USUAL_RANGE / max(NEARBY, weapon.stats["range"])
        return float(shortness ** self.tariff["scatter_exponent"])

    def _bears(self, weapon: Weapon) -> float:
        """How often a weapon has a target. It gains less from range and arcs as this nears 1."""
        tariff, cover = self.tariff, self._cover(weapon.stats["arcs"])
        # A move seldom ends within 2″ of an enemy, but a good pilot in a fast ship can get close.
        sweep: float = max(weapon.stats["range"] - 2, (self.speed + self.stars) / 5)
        sweep *= cover ** tariff["arc_exponent"] * (1 + tariff["pilot_sweep"]) ** (self.stars - 1)
        sweep *= (1 + tariff["speed_sweep"]) ** (self.speed - 1)
        return float(sweep / (sweep + tariff["sweep_base"]))

    def _hits(self, attack: float) -> float:
        tariff = self.tariff
        return 1 / (1 + exp((tariff["attack_middle"] - attack) / tariff["attack_spread"]))

    def _dealt(self, power: int, attack: float, damage: float) -> float:
        """By one shot. `damage` is that of a hit which does not strike home."""
        struck_home = self.tariff["power"] * (power - 1) * self._hits(attack - 2)
        return max(LEAST_DAMAGE, damage) * self._hits(attack) + struck_home + self._lucky_six()

    def _head_start(self, weapon: Weapon) -> float:
        """Long range matters most to a frail ship, which must get its shots in first."""
        return float((weapon.stats["range"] / 24) ** 2 / self.durability)

    def _running_out(self, weapon: Weapon) -> float:
        """Give a missile's divisor. More chances to shoot help little once it is spent."""
        tariff = self.tariff
        chances = self.durability ** tariff["launch_hull"]
        chances *= self._bears(weapon) ** tariff["launch_sweep"]
        return float(chances / (1 + tariff["launch_first"] * self._head_start(weapon) ** 2))

    def _rationed(
        self,
        trait: EaglesTrait,
        percent: float,
        weapon: Weapon,
        power: int,
        attack: float,
        damage: float,
    ) -> float:
        """As `_dealt`, for a weapon with few shots. A frail ship seldom lives to run out."""
        tariff, plain = self.tariff, self._dealt(power, attack, damage)
        share = 1 + percent / 100
        if not trait.missile:
            return float(share / self.durability ** tariff["shots_exponent"] * plain)
        share *= tariff["lock"] * self.stars ** tariff["lock_exponent"] / self._running_out(weapon)
        launched = self._dealt(power, attack + trait.attack, damage + tariff["warhead"])
        return max(plain, share * launched)

    def _fire(self, weapon: Weapon) -> float:
        fire, attack, damage = self._bears(weapon), self.attack, self.damage
        fire *= 1 + self.tariff["first_shot"] * self._head_start(weapon)
        dealt: Callable[[int, float, float], float] = self._dealt
        dazzle = 0.0
        for trait, percent in self.all_priced(self.rules.traits_named(sorted(weapon.traits))):
            if trait.shots and self.counts_effects:
                dealt = partial(self._rationed, trait, percent, weapon)
            elif trait.dazzles and self.counts_effects:
                dazzle += DAZZLE_DAMAGE * percent / 100
            elif trait.attack:
                attack += self._attack_share(trait, weapon) * percent / self.weapon_percent
            elif trait.damage and self.counts_effects:
                damage += percent / WEAPON_DAMAGE_PERCENT
            else:
                fire *= 1 + percent / 100
        return float(fire * (dealt(weapon.stats["power"], attack, damage) + dazzle))

    def _elusiveness(self) -> float:
        tariff = self.tariff
        rolled = (1 + tariff["defence_step"]) ** self.defence * self.pace ** tariff["guarded_pace"]
        return float(tariff["defence_base"] * self.pace + rolled)

    def _room(self, speed: int) -> int:
        """Count the faces of a save that are left for screens, in a design of this speed."""
        speed += sum(trait.speed for trait in self.traits)
        return max(0, BEST_SAVE - max(0, speed - EVASIVE_ABOVE))

    def _screening(self) -> float:
        """Give the factor for the screens. Added speed never saves more than it costs."""
        factor, speed, paid = self._screens_at(self.speed), self.speed, 1.0
        for percent, added in sorted(self.engines):
            speed, paid = speed - added, paid * (1 + percent / 100)
            factor = max(factor, self._screens_at(speed) / paid)
        return factor

    def _screens_at(self, speed: int) -> float:
        """Give the factor for the screens at one speed, of which the dearest faces count first."""
        factor, room = 1.0, self._room(speed)
        for percent, faces in sorted(self.screens, reverse=True):
            factor *= 1 + percent * min(faces, room) / 100
            room = max(0, room - faces)
        return factor

    def _wastes_screens(self) -> bool:
        return sum(faces for _, faces in self.screens) > self._room(self.speed)

    def _extras(self) -> float:
        """What counts even in the cheapest ship: its pilot, and its chances of a lucky six."""
        reaches = ((w.stats["range"] / 24) ** 3 * len(w.stats["arcs"]) ** 2 for w in self.weapons)
        reach: float = max(reaches, default=0)
        return self.tariff["star_points"] * self.stars + self.tariff["reach_points"] * reach

    def worth(self) -> float:
        if not (self.screens and self._wastes_screens()):
            return self._worth()
        # A slower design has more use for its screens, and must not cost more than this one.
        worths = []
        for speed in range(1, self.speed + 1):
            self._fit_speed(speed)
            worths.append(self._worth())
        return max(worths)

    def _worth(self) -> float:
        tariff = self.tariff
        fires = sorted(map(self._fire, self.weapons), reverse=True)
        firepower = sum(fire * tariff["next_weapon"] ** n for n, fire in enumerate(fires))
        firepower = max(self.least_firepower, tariff["presence"] + firepower)
        offence = firepower ** tariff["fire_exponent"]
        staying = self._hull() * self._elusiveness() / 10
        if self.screens:
            staying *= self._screening()
        return float(tariff["scale"] * offence * staying * self.factor) + self._extras()

    def _fit_speed(self, speed: int) -> None:
        self.speed = speed
        self.pace = (1 + self.tariff["speed_step"]) ** (speed - 1)
        for step in range(EVASIVE_ABOVE + 1, speed + 1):
            self.pace *= 1 + self.tariff[f"evasion_{step}"]

    def _fit_pilot(self, stars: int) -> None:
        self.stars = stars
        self.factor *= prod(1 + self.tariff[f"{rank.key}_step"] for rank in RANKS[1:stars])

    def _fit_trait(self, trait: EaglesTrait, percent: float) -> None:
        if trait.attack:
            self.attack += percent / self.ship_percent
            adds_aimed_damage = trait.damage and trait.when is aimed
            if adds_aimed_damage and self.counts_effects:
                self.damage += self.tariff["aimed_damage"] * self.stars
        elif trait.defence:
            self.defence += percent / self.ship_percent
        elif trait.damage and self.counts_effects:
            self.damage += percent / SHIP_DAMAGE_PERCENT
        elif trait.screen and self.caps_screens:
            self.screens.append((percent / trait.screen, trait.screen))
        else:
            self.factor *= 1 + percent / 100
            if trait.speed > 0:
                self.engines.append((percent, trait.speed))

    def items(self) -> Iterator[str]:
        design, rank = self.ship.design, rank_of(self.ship)
        yield "Standard airframe"
        for weapon in design.weapons:
            self.weapons += (weapon,)
            yield weapon.name
        self.durability = design.stats["durability"]
        yield f"Durability {self.durability}"
        self.attack = self.defence = combat = design.stats["combat"]
        yield f"Combat {combat}"
        self._fit_speed(design.stats["speed"])
        yield f"Speed {self.speed}"
        self._fit_pilot(rank.stars)
        yield f"{rank.name} pilot"
        if any(trait.cards or trait.key in IN_COMPANY for trait in self.traits):
            self.heft = self._heft()
        for trait in self.traits:
            for part, percent in self.priced(trait):
                if is_blast(trait, part):
                    self.blast += USUAL_PRICE * percent / 100
                else:
                    self._fit_trait(part, percent)
            wasted = trait.screen and self._wastes_screens()
            yield f"{trait.name} (no save is better than 4+)" if wasted else trait.name
