"""A ship in play: its statistics after traits, where it is, and what has befallen it."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.missions.goals import Goal, Goals
from battles.engine.core.missions.mission import Start
from battles.engine.core.own_traits.abilities import Abilities
from battles.engine.core.ruleset import Entrant
from battles.engine.eagles.effects import NEARBY, EaglesTrait, always
from battles.engine.eagles.fields import stars_of
from battles.engine.eagles.geometry import HAIR, arc_of, direction, rounded
from battles.engine.eagles.house import EaglesRules, HouseRules

SOUND, CRITICAL, DESTROYED = "sound", "critical", "destroyed"
MOST_DICE = 3
"""E4: how many activation dice a ship has."""


def damage_state(damage: int, durability: int) -> str:
    """E3: a fighter survives damage equal to its durability, but only just."""
    if damage > durability:
        return DESTROYED
    return CRITICAL if damage == durability else SOUND


def traits_of(rules: EaglesRules, ship: Ship, faction: Faction) -> list[EaglesTrait]:
    """E7: the traits of a ship's design, its pilot and its faction."""
    talents = ship.pilot.traits if ship.pilot else ()
    return rules.traits_named((*ship.design.traits, *talents, *faction.traits))


def _usual(traits: Sequence[EaglesTrait]) -> tuple[int, int]:
    """What traits add to a typical attack and defence: less, where they have a condition."""
    shares = [(trait, 1 if trait.when is always else 0.6) for trait in traits]
    return (
        round(sum(trait.attack * share for trait, share in shares)),
        round(sum(trait.defence * share for trait, share in shares)),
    )


class Gun:
    """A weapon in play (E7)."""

    def __init__(self, weapon: Weapon, traits: Sequence[EaglesTrait]) -> None:
        """`traits` are the weapon's own and its ship's."""
        percent = 100 + sum(trait.range_percent for trait in traits)
        self.name = weapon.name
        self.arcs: tuple[str, ...] = tuple(weapon.stats["arcs"])
        self.range: int = max(1, (weapon.stats["range"] * percent + 50) // 100)
        self.power: int = weapon.stats["power"]
        self.modifiers = [trait for trait in traits if trait.attack or trait.damage]
        self.missile: bool = any(trait.missile for trait in traits)
        self.dazzles = any(trait.dazzles for trait in traits)
        self.bursts = 1 + sum(trait.bursts for trait in traits)
        self.reload = sum(trait.reload for trait in traits)
        self.shots = min((trait.shots for trait in traits if trait.shots), default=None)
        """How many are left, if there is a limit."""
        self.ready_in = 0
        """The first round in which it can fire."""

    def loaded(self, round_: int) -> bool:
        return self.shots != 0 and self.ready_in <= round_

    def spend_shot(self, round_: int) -> None:
        if self.shots:
            self.shots -= 1
        if self.reload:
            self.ready_in = round_ + 1 + self.reload


class Form(Struct, frozen=True, cache_hash=True):
    """The numbers by which a commander sizes a ship up. Only damage changes them.

    Whatever follows from these alone can be worked out once, and kept from battle to battle.
    """

    house: HouseRules
    points: int
    durability: int
    damage: int
    combat: int
    usual_attack: int
    usual_defence: int
    power: int

    @property
    def left(self) -> int:
        """This much more damage would destroy the ship."""
        return self.durability + 1 - self.damage


class Outfit:
    """E7: what a ship's traits and weapons come to. Every battle that it fights shares this."""

    def __init__(self, entrant: Entrant, rules: EaglesRules) -> None:
        ship, stats = entrant.ship, entrant.ship.design.stats
        traits = traits_of(rules, ship, entrant.faction)
        self.speed: int = max(1, stats["speed"] + sum(trait.speed for trait in traits))
        self.quality = 6 - stars_of(ship)  # EH1
        self.guns = tuple(
            Gun(weapon, [*rules.traits_named(weapon.traits), *traits])
            for weapon in ship.design.weapons
        )
        self.runs_dry = any(gun.shots or gun.reload for gun in self.guns)
        """Whether firing changes any of its guns. If so, each battle needs copies of them."""
        self.reach = max((gun.range for gun in self.guns), default=0)
        self.turreted = any(len(gun.arcs) > 1 for gun in self.guns)
        self.modifiers = [trait.defending for trait in traits if trait.defence or trait.armour]
        self.screen = sum(trait.screen for trait in traits)
        self.reactions = max(0, 1 + sum(trait.reactions for trait in traits))
        self.reacts_on = self.quality - sum(trait.reflexes for trait in traits)
        self.snap_range = NEARBY + max((trait.snap_range for trait in traits), default=0)
        self.waivers = {trait.waives: trait.name for trait in traits if trait.waives}
        self.sights_lock = any(trait.uses_lock for trait in traits)
        self.form = Form(
            rules.house,
            entrant.points,
            stats["durability"],
            damage=0,
            combat=stats["combat"],
            usual_attack=max((_usual(gun.modifiers)[0] for gun in self.guns), default=0),
            usual_defence=_usual(self.modifiers)[1],
            power=max((gun.power for gun in self.guns), default=0),
        )


_outfit = lru_cache(maxsize=1024)(Outfit)


class Fighter:
    """Everything here is open to both players. `speed` and `combat` are those in force."""

    # Python looks attributes up more slowly on an object that has this many, unless they are slots.
    __slots__ = (
        "_when_sound", "abilities", "anchored", "arrived", "brought", "combat", "damage", "dazzled",
        "durability", "facing", "form", "goals", "guarded", "guns", "heading", "house", "id",
        "in_play", "lock", "modifiers", "outfit", "points", "position", "quality", "reach",
        "reactions", "reactions_left", "reacts_on", "screen", "side", "sights_lock", "snap_range",
        "speed", "start", "state", "still_dazzled", "under_escort", "waivers", "wing",
    )  # fmt: skip

    def __init__(self, entrant: Entrant, rules: EaglesRules) -> None:
        ship = entrant.ship
        outfit = self.outfit = _outfit(entrant, rules)
        self.house, self.form = rules.house, outfit.form
        self.id, self.side, self.points = entrant.id, entrant.side, entrant.points
        self.speed, self.quality = outfit.speed, outfit.quality
        self.durability, self.combat = outfit.form.durability, outfit.form.combat
        self.guns = tuple(map(copy, outfit.guns)) if outfit.runs_dry else outfit.guns
        self.reach, self.waivers, self.sights_lock = (
            outfit.reach,
            outfit.waivers,
            outfit.sights_lock,
        )
        self.modifiers, self.screen = outfit.modifiers, outfit.screen
        self.reactions, self.reacts_on = outfit.reactions, outfit.reacts_on
        self.snap_range = outfit.snap_range
        self.abilities = Abilities.of(rules.vocabulary, self.id, ship, entrant.faction)
        self.brought = entrant.group is not None
        """EH14: whether it belongs to the mission, and not to a fleet."""
        self.anchored = entrant.group is not None and entrant.group.anchored
        if self.anchored:
            self.speed = 1
        self._when_sound = self.speed, self.combat

        self.position: complex = 0j
        self.heading, self.facing = 0.0, 1 + 0j
        self.damage: int = 0
        self.state = SOUND
        self.in_play = self.arrived = True
        self.reactions_left = self.reactions
        self.under_escort = False
        self.dazzled = False
        self.still_dazzled = False
        """EH16: whether an ability has dazzled it since its latest activation began."""
        self.guarded = False
        """EH13: whether it kept a die back when it last activated."""
        self.lock: Fighter | None = None
        self.wing: Sequence[Fighter] = ()
        """Its side's ships in play, itself included."""
        self.start: Start | None = None
        """In a mission, this is the zone in which it comes on."""
        self.goals: Goals | None = None

    @property
    def goal(self) -> Goal | None:
        return self.goals.of(self.id) if self.goals else None

    @property
    def needs_lock(self) -> bool:
        """EH6: whether it has anything that a lock would guide."""
        for gun in self.guns:
            if gun.missile and gun.shots:
                return True
        return self.sights_lock

    def loaded_guns(self, round_: int) -> tuple[Gun, ...]:
        if self.outfit.runs_dry:
            return tuple([gun for gun in self.guns if gun.loaded(round_)])
        return self.guns

    def place(self, position: complex, heading: float) -> None:
        self.position = rounded(position)
        self.heading = heading % 360
        self.facing = direction(self.heading)

    def arc_to(self, point: complex) -> str:
        return arc_of((point - self.position) / self.facing)

    def has_friend_near(self, point: complex, inches: float) -> bool:
        return any(
            abs(friend.position - point) <= inches + HAIR and friend is not self
            for friend in self.wing
        )

    def take(self, damage: int) -> None:
        self.damage += damage
        self.state = damage_state(self.damage, self.durability)
        if self.state == CRITICAL:  # EH4
            self.speed = max(1, self.speed - 1)
            self.combat -= 1
        self._update_form()

    def mend(self) -> None:
        """EH16: a ship that repairs 1 damage is no longer critical."""
        self.damage, self.state = self.damage - 1, SOUND
        self.speed, self.combat = self._when_sound
        self._update_form()

    def _update_form(self) -> None:
        self.form = replace(self.form, damage=self.damage, combat=self.combat)

    def __repr__(self) -> str:
        return f"<Fighter {self.id}>"
