"""Choosing a flight. Scores are in shots: 1 is the best that one of the ship's weapons can do."""

from cmath import phase
from collections.abc import Iterable
from math import degrees

from battles.engine.eagles.commander.gunnery import MOST_ACTIONS, Envelope
from battles.engine.eagles.commander.repertoire import (
    MOST_SPENT,
    Course,
    repertoire,
    reversal,
    ways_out,
)
from battles.engine.eagles.decisions import Plot
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.flying import entered, reverse_passes
from battles.engine.eagles.geometry import CENTRE, HAIR, TABLE, arc_of, on_table
from battles.engine.eagles.sticks import GENTLE, LENGTH, Flight
from battles.engine.eagles.tabletop import Marker

TAIL, TAIL_WITH_DAMAGE_DIE = 1.45, 1.3
"""How much better a shot is from the target's aft arc."""
POINTING = 0.2
CLOSING = 0.025
"""A move scores this much for each inch that it comes nearer to the ideal distance."""
FUMBLED_REVERSE = -0.4
ARRIVED = 3.0
OFF_TABLE = 50.0
CORNERED = 0.5
"""For each inch by which the next moves would overshoot the edge."""
ASTEROID = 0.25
MINES = 1.5


def steps_towards(bearing: complex) -> int:
    """The turn that faces a bearing most nearly, in steps of 22.5°."""
    return round(degrees(phase(bearing)) / GENTLE + HAIR)


class Search:
    """The best flight found so far for one plot. Points are measured from the ship, facing +x."""

    def __init__(self, plot: Plot) -> None:
        self.plot, self.ship = plot, plot.ship
        self.tiers = repertoire(self.ship.speed, tuple(plot.waivers))[: plot.actions + 1]
        self.ways_out = ways_out(self.ship.speed)
        self.tail = TAIL_WITH_DAMAGE_DIE if self.ship.house.damage_die else TAIL
        self.asteroids = self._in_reach(plot.table.asteroids)
        self.mines = self._in_reach(plot.table.mines)
        self.standoff = 0.0
        """The distance to keep from the quarry, if not that at which to shoot."""
        self.goal: Fighter | Marker | None = None
        """What the flight is for. A ship that is fleeing has no goal."""
        self.purpose = ""
        """A flight that has no goal, and is no retreat, is explained by this sentence."""
        self.chased: Fighter | None = None
        self.score = -1e9
        self.flight: Flight = self.tiers[0][0][2]

    def _in_reach(self, terrain: list[Marker]) -> list[Marker]:
        reach = LENGTH * (self.ship.speed + min(self.plot.actions + 1, MOST_SPENT)) + 1
        return [
            each
            for each in terrain
            if abs(each.position - self.ship.position) < each.radius + reach
        ]

    def seen(self, point: complex) -> complex:
        return (point - self.ship.position) / self.ship.facing

    def chase(self, quarry: Fighter, guns: Envelope, caution: float) -> None:
        """Look for a shot, best of all from behind, or else for a good place to start from."""
        ceiling, self.chased = POINTING + caution, quarry
        for cost, courses in enumerate(self.tiers):
            left = min(self.plot.actions - cost, MOST_ACTIONS)
            if self.score < guns.best[left] + ceiling / 2:
                self._weigh(courses, quarry, guns, left, caution)
        if self.score < 0.5 and self.plot.actions:
            self._weigh_reversals(quarry, guns, caution)

    def _weigh(
        self,
        courses: Iterable[Course],
        quarry: Fighter,
        guns: Envelope,
        actions: int,
        caution: float,
        chance: float = 1.0,
    ) -> None:
        target, its_facing = self.seen(quarry.position), quarry.facing / self.ship.facing
        volleys, reach, axis = guns.volleys[actions], guns.reach, guns.axis
        ideal = self.standoff or reach * 0.4
        needed = (self.score - (1 - chance) * FUMBLED_REVERSE) / chance + HAIR
        for offset, facing, flight in courses:
            line = target - offset
            distance = abs(line) + HAIR
            bearing = line / facing
            if distance < reach:
                behind = (line / its_facing).real / distance
                score = volleys[arc_of(bearing)][int(distance * 2)]
                if behind > 0.7:
                    score *= self.tail
                score += POINTING * (bearing / axis).real / distance + caution * behind
            else:
                score = POINTING * bearing.real / distance
            score -= CLOSING * abs(distance - ideal)
            if score > needed and (score := score - self._hazard(offset, facing, flight)) > needed:
                needed = score + HAIR
                self.score = chance * score + (1 - chance) * FUMBLED_REVERSE
                self.flight = flight

    def _weigh_reversals(self, quarry: Fighter, guns: Envelope, caution: float) -> None:
        ship, target = self.ship, self.seen(quarry.position)
        chance = sum([reverse_passes(die, ship.quality) for die in range(1, 7)]) / 6
        left = self.plot.actions - self.plot.cost(reversal(ship.speed, 0, 0)[2])
        if left < 0 or chance < 0.3:
            return
        courses = []
        for way in (0, 1, -1):
            offset, facing, _ = reversal(ship.speed, way, 0)
            end = ship.position + offset * ship.facing
            # After a fumble the enemy points the ship at the nearest edge.
            if overshoot(end, 6.0) == 0:
                steps = steps_towards((target - offset) / facing / guns.axis)
                courses.append(reversal(ship.speed, way, steps))
        self._weigh(courses, quarry, guns, left, caution, chance)

    def make_for(self, marker: Marker, actions_needed: int) -> None:
        """End the move on the marker with actions in hand, or else be lined up for it."""
        goal, run = self.seen(marker.position), self.ship.speed * 3
        for cost, courses in enumerate(self.tiers):
            can_arrive = self.plot.actions - cost >= actions_needed
            for offset, facing, flight in courses:
                bearing = (goal - offset) / facing
                distance = abs(bearing) + HAIR
                if can_arrive and distance < marker.radius:
                    score = ARRIVED - 0.1 * cost
                else:
                    score = 0.5 * bearing.real / distance - 0.08 * abs(distance - run) - 0.1 * cost
                if score > self.score + HAIR:
                    self._offer(score - self._hazard(offset, facing, flight), flight)

    def flee(self) -> None:
        """Head for whichever edge is soonest reached."""
        ship = self.ship
        for courses in self.tiers:
            for offset, facing, flight in courses:
                end = ship.position + offset * ship.facing - CENTRE
                ahead = end + 3 * facing * ship.facing
                out = max(abs(end.real), abs(end.imag)) + max(abs(ahead.real), abs(ahead.imag))
                self._offer(out + (0 if on_table(end + CENTRE) else OFF_TABLE), flight)

    def _offer(self, score: float, flight: Flight) -> None:
        if score > self.score + HAIR:
            self.score, self.flight = score, flight

    def _hazard(self, offset: complex, facing: complex, flight: Flight) -> float:
        ship = self.ship
        end, facing = ship.position + offset * ship.facing, facing * ship.facing
        if not on_table(end):
            return OFF_TABLE
        hazard = OFF_TABLE / 2
        for first, second in self.ways_out:
            over = overshoot(end + first * facing) + overshoot(end + second * facing) / 2
            if not over:
                hazard = 0.0
                break
            hazard = min(hazard, CORNERED * (1 + over))
        return hazard + self.terrain_hazard(flight)

    def terrain_hazard(self, flight: Flight) -> float:
        ship, hazard = self.ship, 0.0
        left = 1 + ship.durability - ship.damage
        if self.asteroids:
            rocks = len(entered(self.asteroids, ship, flight))
            hazard += ASTEROID * rocks * (ship.quality - 1) / left * 2
        if self.mines:
            hazard += MINES * len(entered(self.mines, ship, flight)) * len(flight.sticks) / left
        return hazard


def overshoot(point: complex, margin: float = 0.0) -> float:
    """How far a point lies outside the table, less a margin all round."""
    x, y = point.real, point.imag
    far = TABLE - margin
    if margin <= x <= far and margin <= y <= far:
        return 0.0
    return max(margin - x, x - far, margin - y, y - far)
