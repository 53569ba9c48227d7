"""A craft in play. Everything here is open to both sides."""

from dataclasses import dataclass

from battles.engine.core.fleet import Pilot, Ship, Weapon
from battles.engine.core.missions.goals import Goal
from battles.engine.core.own_traits.abilities import Abilities
from battles.engine.core.own_traits.holding import aboard
from battles.engine.core.ruleset import Entrant, RuleSet
from battles.engine.galactica import crew
from battles.engine.galactica.actions import OVERSPEED, TURBO_SNAP, Orders, Plan, difficulties
from battles.engine.galactica.courses import TURBO_TURN, TURN_NUMBERS, Helm, speed_band
from battles.engine.galactica.designs import is_turret, seats_of
from battles.engine.galactica.effects import Effect, Perk, combined, perks_named
from battles.engine.galactica.hexes import EAST, FORE_SIDE, FRONT, REAR
from battles.engine.galactica.house import HouseRules
from battles.engine.galactica.space import OPEN_SPACE, Space

SYSTEMS = ("engine", "gun", "shields", "steering")
TURBO_LOSS = 3
"""GH9: what each engine hit takes from turbo speed."""
LEAST_TOP_SPEED = 3
SNAP_PENALTY = 3
GUN_REACH, MISSILE_REACH = 6, 10
WIDEST_ARC = {"front": FRONT, "wide": FORE_SIDE, "turret": REAR}
DAMAGE_DICE = {"gun": 2, "cobra": 3, "boa": 4, "bomb": 4}


def spare_thrust(turbo_speed: int) -> int:
    """A turbo's worth in piloting: 1 at a speed of 9, 2 at 12 … Version 2 adds it to rolls."""
    return max(0, turbo_speed // TURBO_LOSS - 2)


@dataclass(slots=True, eq=False)
class Hand:
    """One of the crew."""

    seat: str
    name: str
    piloting: crew.Pool
    gunnery: crew.Pool
    mechanic: int | None
    """Only GURPS characters have a mechanic skill and hit points. Others have None."""
    hit_points: int | None
    shaken: bool = False
    """Whether a hit has cost them a die of skill."""

    @classmethod
    def seated(cls, seat: str, pilot: Pilot) -> "Hand":
        character = crew.is_character(pilot)
        return cls(
            seat,
            pilot.name,
            crew.POOLS[crew.piloting_level(pilot)],
            crew.POOLS[crew.gunnery_level(pilot)],
            crew.detail(pilot, "mechanic") if character else None,
            crew.detail(pilot, "hit_points") if character else None,
        )

    def lose_a_die(self) -> None:
        self.shaken = True
        self.piloting = self.piloting._replace(dice=max(1, self.piloting.dice - 1))
        self.gunnery = self.gunnery._replace(dice=max(1, self.gunnery.dice - 1))


def seat_firing(weapon: Weapon, ship: Ship) -> str:
    """GH7: a turret is the gunner's. The better shot fires the rest; on a tie, the gunner."""
    if not ship.design.stats["gunner_seat"]:
        return "pilot"
    pilot, gunner = (crew.gunnery_level(ship.crew.get(s.key, crew.NOBODY)) for s in crew.SEATS)
    return "gunner" if is_turret(weapon) or gunner >= pilot else "pilot"


@dataclass(slots=True, eq=False)
class Arm:
    """A weapon in play."""

    name: str
    kind: str
    hand: Hand
    reach: int
    widest_arc: int
    power: int
    shots: int | None
    """A gun never runs out, so its count of shots is None."""
    effect: Effect
    """The weapon's traits and its craft's have this effect at all times."""
    conditional: tuple[Perk, ...]
    """These are the traits of the weapon and its craft that have a condition."""
    load: int = 0
    """How many shots it starts with."""

    @classmethod
    def mounted(cls, weapon: Weapon, hand: Hand, perks: tuple[Perk, ...]) -> "Arm":
        name, stats, kind = weapon.name, weapon.stats, weapon.stats["kind"]
        effect, conditional = combined(perks), tuple(perk for perk in perks if perk.when)
        if kind == "gun":
            reach, arc = max(1, GUN_REACH + effect.reach), WIDEST_ARC[stats["arc"]]
            return cls(name, kind, hand, reach, arc, stats["power"], None, effect, conditional)
        reach = MISSILE_REACH if kind == "cobra" else 0
        shots = stats["shots"]
        return cls(name, kind, hand, reach, FRONT, 0, shots, effect, conditional, shots)


class Craft:
    # Python looks attributes up more slowly on an object that has this many, unless they are slots.
    __slots__ = (
        "abilities", "anchored", "arms", "body", "bombs", "brought", "conditional", "crew",
        "deployed", "difficulty", "effect", "facing", "fate", "faults", "fired_on", "flying_traits",
        "goal", "hex", "hits", "house", "id", "laden", "orders", "patches", "pilot",
        "piloting_bonus", "plan", "points", "quarry", "reprieves", "shields", "side", "slot",
        "space", "speed", "stats", "tailed", "top_speed", "turbo_speed",
    )  # fmt: skip

    def __init__(
        self, entrant: Entrant, rules: RuleSet, house: HouseRules, space: Space = OPEN_SPACE
    ) -> None:
        ship, stats = entrant.ship, entrant.ship.design.stats
        self.id, self.side, self.points = entrant.id, entrant.side, entrant.points
        self.stats, self.house, self.space = stats, house, space
        self.abilities = Abilities.of(rules.vocabulary, entrant.id, ship, entrant.faction)
        perks = perks_named(rules, aboard(ship, entrant.faction))
        self.effect = combined(perks)
        self.conditional = tuple(perk for perk in perks if perk.when)
        self.flying_traits = [perk.name for perk in perks if perk.effect.piloting]
        """The names of the traits that change its piloting rolls."""
        seats = seats_of(ship.design)
        hands = {seat: Hand.seated(seat, ship.crew.get(seat, crew.NOBODY)) for seat in seats}
        self.crew = tuple(hands.values())
        self.pilot = hands["pilot"]
        self.arms = tuple(
            Arm.mounted(
                weapon, hands[seat_firing(weapon, ship)], perks + perks_named(rules, weapon.traits)
            )
            for weapon in ship.design.weapons
        )
        self.bombs = tuple(arm for arm in self.arms if arm.reach == 0)
        self.difficulty = difficulties(stats["agility"], stats["gunner_seat"])
        self.body: int = stats["body"]
        self.hits = dict.fromkeys(("body", *SYSTEMS), 0)
        self.reprieves, self.patches = self.effect.reprieves, self.effect.patches
        self.take_stock()

        self.hex, self.facing, self.speed = 0, EAST, 0
        self.deployed = False
        self.laden = False
        """Whether it is the runner in a chase or carries cargo, and so is slow to gather speed."""
        self.brought = entrant.group is not None
        """Whether the mission brought it, so that it is in neither fleet."""
        self.anchored = bool(entrant.group and entrant.group.anchored)
        self.goal: Goal | None = None
        """GH16: what the mission asks of it in this round. Both sides could work this out."""
        self.orders = Orders()
        """The last plan to be revealed."""
        self.plan: Plan | None = None
        """The same plan as it was written, before any mishap."""
        self.quarry: Craft | None = None
        self.tailed = False
        self.slot = 0
        """Its place in this round's order of moves."""
        self.fired_on = -1
        """The last round in which it was attacked."""
        self.fate = ""

    def take_stock(self) -> None:
        """G6, GH7 and GH9: work out what its damage leaves it."""
        stats, engine = self.stats, self.hits["engine"]
        self.top_speed: int = max(LEAST_TOP_SPEED, stats["speed"] - engine)
        turbo: int = stats["turbo"] - TURBO_LOSS * engine
        self.turbo_speed = turbo if turbo > stats["speed"] else 0
        thrust = spare_thrust(self.turbo_speed) if self.house.spare_thrust else 0
        self.piloting_bonus = self.effect.piloting + thrust
        self.shields: int = max(0, stats["shields"] - self.hits["shields"])
        self.faults = [system for system in SYSTEMS if self.hits[system]]
        """What damage control could mend."""
        if self.patches and self.hits["body"]:
            self.faults.append("body")

    @property
    def soak(self) -> int:
        """What comes off a damage roll against it, before any trait that has a condition."""
        return self.shields + self.orders.deflectors + self.effect.armour

    def piloting_total(self, dice: list[int]) -> int:
        return sum(dice) + self.pilot.piloting.pips + self.piloting_bonus

    @property
    def fastest(self) -> int:
        return max(self.turbo_speed, self.top_speed + OVERSPEED)

    def turn_number(self, speed: int, turbo: bool = False) -> int:
        """GH5 and G5: count the hexes that the craft must fly before it can turn."""
        number = TURN_NUMBERS[self.stats["agility"]][speed_band(speed)] + self.effect.turn
        return max(1, number) + self.hits["steering"] + TURBO_TURN * turbo

    def helm(self) -> Helm:
        """However high its turn number, a craft can turn once at the end of its move."""
        orders, speed = self.orders, self.speed
        turn = max(1, min(self.turn_number(speed, orders.turbo) - orders.banks, speed))
        return Helm(speed, turn, orders.overturns, orders.slips, orders.loop)

    def difficulty_of(self, action: str, turbo: bool) -> int:
        """G5: under turbo, snap fire is three times as difficult."""
        tripled = turbo and action == "snap_fire"
        return self.difficulty[action] * (TURBO_SNAP if tripled else 1)

    def burden(self, plan: Plan) -> int:
        """GH4: the sum that the pilot rolls against. What the computer takes over is free."""
        total = sum(map(self.difficulty.__getitem__, plan.actions))
        if "turbo" in plan.actions and "snap_fire" in plan.actions:
            total += self.difficulty_of("snap_fire", True) - self.difficulty["snap_fire"]
        return total - self.difficulty.get(plan.computer, 0)
