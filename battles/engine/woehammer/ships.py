"""A ship in play: its values after traits, where it is, and what it has suffered."""

from copy import copy
from math import cos, radians, sin

from battles.engine.core.fleet import Weapon
from battles.engine.core.own_traits.abilities import Abilities
from battles.engine.core.ruleset import Entrant, RuleSet
from battles.engine.woehammer.captains import rank_aboard, talents_aboard
from battles.engine.woehammer.effects import Trait, combined, traits_named
from battles.engine.woehammer.hulls import ARCS, hull_of
from battles.engine.woehammer.space import OPEN_SPACE, Space
from battles.engine.woehammer.systems import (
    BROKEN,
    CONFIDENT,
    FAILED,
    NAVIGATION,
    PROPULSION,
    STEADY,
    SYSTEMS,
    TRANSPORTED,
    WEAPONS,
    margin,
)

ORDERS_A_ROUND = 2
"""WH3: a ship can take this many orders in a round."""

LONG_RANGE = 12
"""WH4: inches that a weapon reaches beyond its effective range."""
EVASION = 17
"""WH4: what 2d6 and a ship's current speed must add up to."""
BOAT_RANGE = 12
"""WH5: the effective range of assault boats."""

COMPASS = tuple((round(cos(radians(d)), 6), round(sin(radians(d)), 6)) for d in range(360))
"""One inch along each whole heading, rounded so that every platform agrees."""


def needed(number: int) -> int:
    """What a d6 must show, given that a natural 1 always fails and a natural 6 succeeds."""
    return 2 if number < 2 else 6 if number > 6 else number


def starting_morale(bonus: int) -> int:
    return max(BROKEN, min(CONFIDENT, STEADY + bonus))


def assault_boats(companies: int, drop: int) -> Weapon:
    stats = {"firepower": companies, "range": BOAT_RANGE + drop, "arcs": ARCS}
    return Weapon(name="Assault boats", stats=stats)


class Gun:
    """A weapon, with its own traits and those of its ship."""

    def __init__(self, weapon: Weapon, traits: tuple[Trait, ...]) -> None:
        self.name = weapon.name
        self.traits = traits
        self.conditional = [trait for trait in traits if trait.when]
        self.effect = combined(self.traits)
        self.firepower: int = weapon.stats["firepower"]
        self.arcs: tuple[str, ...] = weapon.stats["arcs"]
        self.reach: int = max(1, weapon.stats["range"] + self.effect.reach)
        self.longest = self.reach + LONG_RANGE
        self.morale = 0
        """WH5: what the troops' morale adds to the hit rolls of assault boats."""
        self.loaded_on = 0
        """The first round in which it can fire."""


class Warship:
    # Python looks attributes up more slowly on an object that has this many, unless they are slots.
    __slots__ = (
        "abilities", "armour", "boats", "command", "conditional", "damage", "damaged", "effect",
        "evades_on", "guns", "has_fired", "has_initiative", "heading", "id", "in_play",
        "longest_move", "margin", "morale", "mounts", "on_loan", "orders_left", "place", "points",
        "repairs_on", "screens", "side", "space", "speed", "traits", "troops", "turn", "veiled",
        "x", "y",
    )  # fmt: skip

    def __init__(self, entrant: Entrant, rules: RuleSet, space: Space = OPEN_SPACE) -> None:
        ship, stats = entrant.ship, entrant.ship.design.stats
        self.id, self.side, self.points = entrant.id, entrant.side, entrant.points
        self.traits = traits_named(
            rules, ship.design.traits + talents_aboard(ship) + entrant.faction.traits
        )
        self.effect = effect = combined(self.traits)
        self.conditional = [trait for trait in self.traits if trait.when]
        self.abilities = Abilities.of(rules.vocabulary, self.id, ship, entrant.faction)
        self.mounts = [
            Gun(weapon, traits_named(rules, weapon.traits) + self.traits)
            for weapon in ship.design.weapons
        ]
        self.armour: int = stats["armour"]
        self.speed: int = max(1, stats["speed"] + effect.speed)
        self.turn = hull_of(ship.design).turn + effect.turn
        if entrant.group and entrant.group.anchored:
            self.speed = self.turn = 0
        self.on_loan = entrant.group is not None
        """WH11: a mission brought this ship, so it does not withdraw with the fleet."""
        self.command = rank_aboard(ship).command - effect.command
        self.repairs_on = needed(4 - effect.repair)
        self.screens = effect.screens
        self.troops: int = stats["berths"]
        self.morale = starting_morale(effect.morale)
        """W1: this is the troops' morale. The ship has none."""
        self.damage = dict.fromkeys(SYSTEMS, 0)
        self.damaged = False
        self.margin = 2 * FAILED
        self.x, self.y, self.heading = 0.0, 0.0, 0
        self.space, self.place = space, 0j
        self.veiled = False
        """WH12: it is inside a nebula."""
        self.orders_left = ORDERS_A_ROUND
        self.has_fired = False
        self.has_initiative = False
        """WH2: its side won the bid, and has not failed an order since."""
        self.in_play = True
        self.boats = (
            Gun(assault_boats(self.troops, effect.drop), self.traits) if self.troops else None
        )
        self.guns = self.mounts
        """All that a fire order can use now: the mounts, and the boats while they have crews."""
        self.crew_boats()
        self._rate_drives()

    def _rate_drives(self) -> None:
        self.longest_move: float = (self.speed, self.speed / 2, 0)[self.damage[PROPULSION]]
        """W6: half speed with damaged propulsion. W9: none once it has failed."""
        self.evades_on = EVASION - int(self.longest_move) - self.effect.evasion
        """WH4: what 2d6 must show for the ship to evade. Above 12 it cannot."""

    def crew_boats(self) -> None:
        """WH5: troops that could land can also attack, with a die for each company."""
        if self.boats:
            self.boats.firepower, self.boats.morale = self.troops, self.morale - STEADY
            self.guns = [*self.mounts, self.boats] if self.can_land else self.mounts

    def lose_morale(self) -> None:
        self.morale -= 1
        self.crew_boats()

    def disembark(self, companies: int) -> None:
        self.troops -= companies
        self.crew_boats()

    def mark(self, system: str, hits: int) -> None:
        """Set a system's damage."""
        self.damage[system] = hits
        self.margin = margin(self.damage)
        self.damaged = self.margin < 2 * FAILED
        if system == PROPULSION:
            self._rate_drives()
        elif system == TRANSPORTED:
            self.crew_boats()

    @property
    def crippled(self) -> bool:
        return FAILED in self.damage.values()

    @property
    def sharpest_turn(self) -> int:
        """W8: a ship with damaged navigation cannot turn."""
        return 0 if self.damage[NAVIGATION] else self.turn

    @property
    def can_fire(self) -> bool:
        """WH3: once a round. W9: not with failed weapons."""
        return not self.has_fired and self.damage[WEAPONS] < FAILED

    @property
    def can_fire_on(self) -> bool:
        """WH10: an enemy that shoots back can cut a volley short."""
        return self.in_play and self.damage[WEAPONS] < FAILED

    @property
    def can_land(self) -> bool:
        """WH5: broken troops stay aboard. W9: so do those whose system has failed."""
        return self.troops > 0 and self.morale > BROKEN and self.damage[TRANSPORTED] < FAILED

    def destination(self, turn: int, distance: float) -> tuple[float, float]:
        """WH6: where a turn and then a straight run would end."""
        east, north = COMPASS[(self.heading + turn) % 360]
        return round(self.x + east * distance, 2), round(self.y + north * distance, 2)

    def put(self, x: float, y: float, heading: int) -> None:
        self.x, self.y, self.heading, self.place = x, y, heading % 360, complex(x, y)
        if self.space.clouds:
            self.veiled = self.space.veils(self.place)

    def dangers(self, turn: int, distance: float) -> list[str]:
        """WH12: the kinds of terrain that would attack this move, or a run that follows it."""
        end = complex(*self.destination(turn, distance))
        kinds = self.space.dangers(self.place, end, distance)
        if further := self.runs_on(turn, distance):
            last = complex(*self.destination(turn, distance + further))
            kinds += self.space.dangers(end, last, further)
        return kinds

    def runs_on(self, turn: int, distance: float) -> float:
        """WH10: how much further an ability would carry the ship after this move."""
        if distance != self.longest_move or not any(self.abilities.ready("full_run", "move")):
            return 0
        stays = self.space.holds(*self.destination(turn, 1.5 * distance))
        return distance / 2 if stays else 0

    def after_move(self, turn: int, distance: float) -> "Warship":
        """Make a copy of the ship as a move would leave it, to see what it could do from there."""
        ghost = copy(self)
        distance = round(distance, 2)
        if self.abilities:
            distance += self.runs_on(turn, distance)
        ghost.put(*self.destination(turn, distance), self.heading + turn)
        return ghost

    def pose(self) -> dict[str, float]:
        return {"x": self.x, "y": self.y, "heading": self.heading}
