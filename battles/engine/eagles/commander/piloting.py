"""Choosing a flight. Scores are in shots: 1 is the best that one of the ship's weapons can do."""

from cmath import phase
from collections.abc import Iterable
from functools import cache
from math import degrees

from battles.engine.eagles.commander.edges import OFF_TABLE, cornered, overshoot
from battles.engine.eagles.commander.gunnery import MOST_ACTIONS, Envelope
from battles.engine.eagles.commander.repertoire import (
    MOST_SPENT,
    Course,
    repertoire,
    reversal,
)
from battles.engine.eagles.decisions import Plot
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.flying import View, in_view, met_by, reverse_passes
from battles.engine.eagles.geometry import CENTRE, HAIR, arc_of, on_table
from battles.engine.eagles.sticks import GENTLE, LENGTH, Flight
from battles.engine.eagles.tabletop import Marker

TAIL, TAIL_WITH_DAMAGE_DIE = 1.45, 1.3
"""How much better a shot is from the target's aft arc."""
POINTING = 0.2
CLOSING = 0.025
"""A move scores this much for each inch that it comes nearer to the ideal distance."""
FUMBLED_REVERSE = -0.4
WIDE = 0.7
"""An arc spans 45° to each side, and this is a shade less than the cosine of that."""
ARRIVED = 3.0
ASTEROID = 0.25
MINES = 1.5


def steps_towards(bearing: complex) -> int:
    """The turn that faces a bearing most nearly, in steps of 22.5°."""
    return round(degrees(phase(bearing)) / GENTLE + HAIR)


@cache
def _reverse_chance(quality: int) -> float:
    return sum(reverse_passes(die, quality) for die in range(1, 7)) / 6


class Search:
    """The best flight found so far for one plot. Points are measured from the ship, facing +x."""

    def __init__(self, plot: Plot) -> None:
        self.plot, self.ship = plot, plot.ship
        self.tiers = repertoire(self.ship.speed, tuple(plot.waivers))[: plot.actions + 1]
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

    def _in_reach(self, terrain: list[Marker]) -> View:
        if not terrain:
            return []
        reach = LENGTH * (self.ship.speed + min(self.plot.actions + 1, MOST_SPENT)) + 1
        view = in_view(terrain, self.ship)
        return [(centre, piece) for centre, piece in view if abs(centre) < piece.radius + reach]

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
        volleys, reach, axis = guns.volleys[actions], float(guns.reach), guns.axis
        ideal = self.standoff or reach * 0.4
        needed = self._to_beat(chance)
        least_pointing = WIDE if guns.fore_only else -2.0
        for offset, facing, flight in courses:
            line = target - offset
            distance = abs(line) + HAIR
            if distance < reach:
                pointing = (line / facing / axis).real / distance
                behind = (line / its_facing).real / distance
                score = POINTING * pointing + caution * behind
                if actions and (pointing > least_pointing or distance < 1.0):
                    volley = volleys[arc_of(line / facing)][int(distance * 2)]
                    score += volley * self.tail if behind > WIDE else volley
            else:
                score = POINTING * (line / facing).real / distance
            # The rest can only lower the score, so it is worked out for hopeful courses alone.
            if score <= needed:
                continue
            score -= CLOSING * abs(distance - ideal)
            if score > needed and (score := score - self._hazard(offset, facing, flight)) > needed:
                needed = score + HAIR
                self.score = chance * score + (1 - chance) * FUMBLED_REVERSE
                self.flight = flight

    def _to_beat(self, chance: float) -> float:
        """What a flight must score to be the best, if it has this chance of coming off."""
        return (self.score - (1 - chance) * FUMBLED_REVERSE) / chance + HAIR

    def _weigh_reversals(self, quarry: Fighter, guns: Envelope, caution: float) -> None:
        ship, chance = self.ship, _reverse_chance(self.ship.quality)
        left = self.plot.actions - self.plot.cost(reversal(ship.speed, 0, 0)[2])
        if left < 0 or chance < 0.3:
            return
        if guns.best[left] * self.tail + POINTING + caution < self._to_beat(chance):
            return
        target = self.seen(quarry.position)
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
        end = ship.position + offset * ship.facing
        if not on_table(end):
            return OFF_TABLE
        hazard = cornered(end, facing * ship.facing, ship.speed)
        return hazard + self.terrain_hazard(flight) if self.asteroids or self.mines else hazard

    def terrain_hazard(self, flight: Flight) -> float:
        ship, hazard = self.ship, 0.0
        left = 1 + ship.durability - ship.damage
        if self.asteroids and (rocks := met_by(flight, self.asteroids)):
            hazard += ASTEROID * len(rocks) * (ship.quality - 1) / left * 2
        if self.mines and (fields := met_by(flight, self.mines)):
            hazard += MINES * len(fields) * len(flight.sticks) / left
        return hazard
