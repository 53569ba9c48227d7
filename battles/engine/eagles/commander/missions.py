"""EH14: the standard commander, when there are objectives to play for and terrain to avoid."""

from collections.abc import Sequence

from battles.engine.core.missions.goals import Goal
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.commander import risk
from battles.engine.eagles.commander.edges import OFF_TABLE, overshoot
from battles.engine.eagles.commander.piloting import Search
from battles.engine.eagles.commander.repertoire import MOST_SPENT
from battles.engine.eagles.commander.standard import StandardCommander
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.geometry import CENTRE, HAIR, TABLE, crosses, on_table
from battles.engine.eagles.sticks import LENGTH, Flight
from battles.engine.eagles.tabletop import Marker, Tabletop

OUTWARDS = {"east": 1, "north": 1j, "west": -1, "south": -1j}
HUNTED, THREATENING = 5, 2
"""A ship's own quarry, and an enemy near the ship that it guards, are this much more appealing."""
GUARDED = 12
"""An enemy threatens a guarded ship from this many inches away."""
STRAYING = 0.05
"""A ship that must stay in a zone loses this for each inch that it would next be off its middle."""
HIDDEN = 0.6
"""This is what it costs to have a cloud spoil a shot, or gains to have one spoil the enemy's."""
MINES_AHEAD = 0.6
SAFE = 24
"""An evading ship has no use for more inches than this between it and the nearest enemy."""


class MissionSearch(Search):
    """A search that can be held to a zone, and that knows of clouds and of edges to leave by."""

    def __init__(self, plot: ask.Plot) -> None:
        super().__init__(plot)
        self.zone: Marker | None = None
        self.lingering = False
        reach = LENGTH * (2 * self.ship.speed + MOST_SPENT)
        self.mines_in_sight = [
            (self.seen(field.position), field.radius)
            for field in plot.table.mines
            if field.radius < abs(field.position - self.ship.position) < field.radius + reach
        ]
        """These are the minefields that it could meet in two moves, as it sees them."""

    def keep_to(self, zone: Marker, lingering: bool) -> bool:
        """Consider only the flights that end safely in a zone, if there are any."""
        centre, radius = self.seen(zone.position), zone.radius - HAIR
        inside = tuple(
            tuple(c for c in tier if abs(c[0] - centre) < radius and on_table(self._end(c[0])))
            for tier in self.tiers
        )
        if any(inside):
            self.tiers, self.zone, self.lingering = inside, zone, lingering
        return any(inside)

    def _end(self, offset: complex) -> complex:
        return self.ship.position + offset * self.ship.facing

    def _hazard(self, offset: complex, facing: complex, flight: Flight) -> float:
        end, table = self._end(offset), self.plot.table
        if self.zone and not self.zone.covers(end):
            return OFF_TABLE
        hazard = super()._hazard(offset, facing, flight) + self._mines_ahead(offset, facing)
        if self.zone and self.lingering:
            next_end = self._end(offset + facing * LENGTH * max(1, self.ship.speed - 1))
            hazard += STRAYING * max(0, abs(next_end - self.zone.position) - self.zone.radius / 2)
        if self.chased and table.clouds and table.hidden(end, self.chased.position):
            hazard += HIDDEN
        return hazard

    def _mines_ahead(self, offset: complex, facing: complex) -> float:
        """Mark down a move after which the next one would run straight into a minefield."""
        if not self.mines_in_sight:
            return 0
        next_end = offset + facing * LENGTH * self.ship.speed
        return MINES_AHEAD * sum(
            [crosses(offset, next_end, *field) for field in self.mines_in_sight]
        )

    def leave_by(self, edge: str) -> None:
        """Get as far towards an edge as can be, and never off any other."""
        out = OUTWARDS[edge]
        for cost, courses in enumerate(self.tiers):
            for offset, facing, flight in courses:
                # Seen from the table's centre, and turned so that the way out is +x.
                end = (self._end(offset) - CENTRE) / out
                ahead = end + 2 * LENGTH * facing * self.ship.facing / out
                score = 0.05 * (end.real + ahead.real) - 0.05 * cost
                if end.real > max(TABLE / 2, abs(end.imag)) + HAIR:
                    score = OFF_TABLE / 10 - 0.05 * cost
                elif not on_table(end + CENTRE):
                    continue
                else:
                    score -= overshoot(complex(min(ahead.real, 0), ahead.imag) + CENTRE, LENGTH)
                if score > self.score + HAIR:
                    hazard = self.terrain_hazard(flight) + self._mines_ahead(offset, facing)
                    self._offer(score - hazard, flight)

    def evade(self, enemies: Sequence[Fighter]) -> None:
        """Keep far from the nearest enemy, best of all with a cloud between."""
        nearest = min(enemies, key=lambda enemy: round(abs(enemy.position - self.ship.position), 6))
        for cost, courses in enumerate(self.tiers):
            for offset, facing, flight in courses:
                end = self._end(offset)
                score = 0.1 * min(SAFE, abs(end - nearest.position)) - 0.05 * cost
                score += HIDDEN * self.plot.table.hidden(end, nearest.position)
                if score > self.score + HAIR:
                    self._offer(score - self._hazard(offset, facing, flight), flight)


class MissionCommander(StandardCommander):
    """A ship that has no goal plays as it would under the standard commander."""

    def appeal(self, ship: Fighter, enemy: Fighter) -> float:
        worth = super().appeal(ship, enemy)
        if not (goal := ship.goal) or not goal.ship:
            return worth
        if goal.kind == "hunt":
            return worth * HUNTED if enemy.id == goal.ship else worth
        return worth * THREATENING if abs(enemy.position - goal.place) < GUARDED else worth

    def quarries(self, ship: Fighter, table: Tabletop) -> list[Fighter]:
        """A ship that is sent after one enemy is not drawn off by the others."""
        if (goal := ship.goal) and goal.kind == "hunt":
            hunted = [enemy for enemy in table.wings[self.enemy] if enemy.id == goal.ship]
            return hunted or super().quarries(ship, table)
        return super().quarries(ship, table)

    def deploy(self, deploy: ask.Deploy) -> ask.Placement:
        ship = deploy.ship
        if ship.start:
            return ask.Placement(ship.position.real, ship.position.imag, ship.heading)
        return super().deploy(deploy)

    def stakes(self, roll: ask.RiskDice) -> tuple[Sequence[float], float, float]:
        ship, table = roll.ship, roll.table
        errand = [table.beacon_worth * share for share in risk.ERRAND]
        if not table.wings[self.enemy]:
            return errand, 0, 0
        worth, penalty, guard = super().stakes(roll)
        if (goal := ship.goal) and not goal.ship:
            worth = list(map(max, worth, errand))
        return worth, penalty, guard

    def search(self, plot: ask.Plot) -> Search:
        ship, table = plot.ship, plot.table
        search, goal, enemies = MissionSearch(plot), ship.goal, table.wings[self.enemy]
        if self._withdrawing(ship, table) and not (goal and goal.kind == "evade"):
            search.flee()
        elif goal and goal.kind in ("go", "hold", "exit"):
            self._travel(search, goal)
        elif not enemies:
            search.goal = Marker("the middle of the table", CENTRE, LENGTH)
            search.make_for(search.goal, 0)
        elif goal and goal.kind == "evade" and (ship.damage or not ship.guns or ship.brought):
            search.evade(enemies)
            search.purpose = "It must stay alive, so it keeps away from the enemy."
        else:
            self._hunt(search)
        return search

    def _travel(self, search: MissionSearch, goal: Goal) -> None:
        """Make for the goal. A ship that can get there takes the best shot that it finds there."""
        table = search.plot.table
        early = table.round < goal.round
        if goal.kind == "exit" and not early:
            search.leave_by(goal.edge)
            search.purpose = f"It makes for the {goal.edge} edge, to score by leaving."
            return
        zone = Marker("its objective", goal.place, goal.radius)
        if goal.kind == "exit":
            zone = Marker("its way out", goal.place - 3 * LENGTH * OUTWARDS[goal.edge], 2 * LENGTH)
        can_arrive = search.keep_to(zone, lingering=early or goal.kind == "hold")
        if can_arrive and table.wings[self.enemy]:
            self._hunt(search)
        else:
            search.make_for(zone, 0)
        search.goal = zone

    def standoff(self, ship: Fighter, quarry: Fighter, table: Tabletop) -> float:
        """A ship with a goal has no time to wait for the enemy to come."""
        return 0 if ship.goal else super().standoff(ship, quarry, table)

    def _withdrawing(self, ship: Fighter, table: Tabletop) -> bool:
        return not ship.brought and super()._withdrawing(ship, table)
