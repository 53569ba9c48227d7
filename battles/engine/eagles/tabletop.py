"""All that both players can see. Hands, deck and dice are kept elsewhere."""

from collections.abc import Iterable

from msgspec import Struct

from battles.engine.core.fleet import SIDES, Side
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.effects import NEARBY
from battles.engine.eagles.fighter import DESTROYED, Fighter, Gun
from battles.engine.eagles.geometry import HAIR, crosses
from battles.engine.eagles.house import HouseRules


class Marker(Struct, frozen=True):
    """A circle on the table: terrain, a beacon or a jump point."""

    name: str
    position: complex
    radius: float

    def covers(self, point: complex) -> bool:
        return abs(point - self.position) <= self.radius + HAIR


class Tabletop:
    def __init__(self, fighters: Iterable[Fighter], house: HouseRules) -> None:
        self.house = house
        self.fighters = tuple(fighters)
        self.points = sum(fighter.points for fighter in self.fighters)
        """These are the points of both fleets together."""
        self.wings = {side: [f for f in self.fighters if f.side == side] for side in SIDES}
        """The ships still in play."""
        for fighter in self.fighters:
            fighter.wing = self.wings[fighter.side]
        self.round = 0
        self.initiative: Side = "a"
        self.waiting: dict[Side, list[Fighter]] = {side: [] for side in SIDES}
        """The ships in play that have yet to activate in this round."""
        self.shaken: set[Side] = set()
        """The sides that have lost a ship since they last tested their nerve."""
        self.asteroids: list[Marker] = []
        self.clouds: list[Marker] = []
        self.mines: list[Marker] = []
        self.beacons: list[Marker] = []
        self.unscanned: dict[Side, list[Marker]] = {side: [] for side in SIDES}
        self.charge: Fighter | None = None
        """The ship under escort."""
        self.jump_point: Marker | None = None
        self.jump_round = 0

    @property
    def beacon_worth(self) -> int:
        """EH10: what a scan scores."""
        return self.points // 20

    def remove(self, fighter: Fighter) -> None:
        fighter.in_play = False
        self.wings[fighter.side].remove(fighter)
        if fighter in (waiting := self.waiting[fighter.side]):
            waiting.remove(fighter)
        self.shaken.add(fighter.side)

    def points_of(self, side: Side) -> int:
        """Give the points of a side's fleet as it began the battle."""
        return sum(fighter.points for fighter in self.fighters if fighter.side == side)

    def losses(self, side: Side) -> int:
        """EH10: the points that a side has given away."""
        lost = 0
        for fighter in self.fighters:
            if fighter.side == side:
                share = fighter.points * fighter.damage // (fighter.durability + 1)
                if fighter.state == DESTROYED:
                    share = fighter.points
                elif not fighter.in_play:
                    share = max(share, fighter.points // 2)
                lost += share
        return lost

    def shots(
        self,
        attacker: Fighter,
        guns: Iterable[Gun],
        target: Fighter,
        snap: bool = False,
        any_arc: bool = False,
    ) -> list[Shot]:
        """EH3, EH6: a shot for each of these guns that bears on the target."""
        start, end = attacker.position, target.position
        distance, arc = abs(end - start), attacker.arc_to(end)
        shots: list[Shot] = []
        if self.clouds and self.hidden(start, end):
            return shots
        for gun in guns:
            bears = any_arc or arc in gun.arcs
            if not bears or distance > gun.range + HAIR:
                continue
            can_guide = attacker.lock is target and not snap
            if gun.missile and not can_guide:
                continue
            cover = bool(self.asteroids and self.asteroids_between(start, end))
            shots.append(
                Shot(attacker, gun, target, distance, target.arc_to(start), cover, False, snap)
            )
        return shots

    def hidden(self, start: complex, end: complex) -> bool:
        """EH15: whether a cloud lies between two points that are not close together."""
        if abs(end - start) > NEARBY + HAIR:
            for cloud in self.clouds:
                if crosses(start, end, cloud.position, cloud.radius):
                    return True
        return False

    def asteroids_between(self, start: complex, end: complex) -> list[Marker]:
        return [rock for rock in self.asteroids if crosses(start, end, rock.position, rock.radius)]
