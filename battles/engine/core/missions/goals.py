"""Shares a side's objectives among its ships. How a ship makes for its goal is up to its game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import mul
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.core.fleet import OPPONENT, Side
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.kit import MissionKit, TableSize
from battles.engine.core.missions.tasks import Task
from battles.engine.core.missions.words import objective_title

DECISIVE = 200
"""A commander values a decisive objective like this many victory points."""
NEARBY = 8
"""A goal that is this far away is worth half as much as one that is underfoot."""


class Goal(Struct, frozen=True, kw_only=True):
    """What one ship should do for the mission.

    To `go` is to end a move in the circle, and to `hold` is to be there as each round ends. To
    `exit` is to fly off `edge`, at `place`. To `hunt` is to shoot `ship`, and to `guard` is to
    fight whoever threatens it. To `evade` is to stay alive, and on the table.
    """

    kind: Literal["go", "hold", "exit", "hunt", "guard", "evade"]
    objective: int
    place: complex = 0j
    radius: float = 0
    ship: str = ""
    edge: str = ""
    round: int = 0
    """It counts only from this round on. A ship that leaves by an edge sooner is lost."""


class Errand(Struct, frozen=True):
    goal: Goal
    worth: float
    crowding: float
    """Each ship that takes it makes it worth this fraction as much to the next."""


class Goals:
    """What each ship should do for the mission. It holds nothing that a player may not see."""

    def __init__(
        self,
        kit: MissionKit,
        mission: m.Mission,
        tasks: Sequence[Task],
        anchored: frozenset[str],
        places: Mapping[str, complex],
        where: Callable[[str], complex],
    ) -> None:
        self.kit, self.mission, self.tasks, self.anchored = kit, mission, tasks, anchored
        self.places, self.where = places, where
        self.table, self.round = kit.table_of(mission), 0
        self._by_side: dict[str, dict[str, Goal]] = {}

    def rethink(self) -> None:
        """Forget the goals, because a round has begun or an objective has moved on."""
        self._by_side.clear()

    def of(self, ship: str) -> Goal | None:
        """Give a ship's goal. With none, it should simply fight."""
        if (goals := self._by_side.get(ship[0])) is None:
            side, rounds_left = _side_of(ship), self.mission.rounds + 1 - self.round
            plan = Plan(self.kit, self.table, side, self.places, rounds_left)
            goals = self._by_side[side] = plan.goals(self.tasks, self.anchored)
        goal = goals.get(ship)
        if goal and goal.ship and (place := self.where(goal.ship)) != goal.place:
            goal = goals[ship] = replace(goal, place=place)
        return goal

    def met_at(self, ship: str, place: complex) -> Iterator[str]:
        """Say which objectives a ship would serve by ending its move at a place."""
        side, table = _side_of(ship), self.table
        for task in self.tasks:
            if not task.open_to(side, ship, self.round):
                continue
            zone = task.homes[side] if task.carrier == ship else task.zone
            is_done = task.carrier not in ("", ship) or (task.kind == m.SCAN and task.times[side])
            if table.holds(place):
                serves = zone and self.kit.covers(zone, place) and not is_done
            else:
                serves = task.objective.edge == table.edge_beyond(place)
            if serves:
                yield f"That counts towards “{objective_title(self.mission, task.objective)}”."


class Plan:
    """One side's goals, from where the ships on the table stood as the round began."""

    def __init__(
        self,
        kit: MissionKit,
        table: TableSize,
        side: Side,
        places: Mapping[str, complex],
        rounds_left: int,
    ) -> None:
        self.kit, self.table, self.side = kit, table, side
        self.places, self.rounds_left = places, rounds_left
        self.own = [ship for ship in places if ship[0] == side]

    def goals(self, tasks: Sequence[Task], anchored: frozenset[str]) -> dict[str, Goal]:
        """Marked ships have their own duties. The rest take errands, the nearest ship first."""
        goals: dict[str, Goal] = {}
        for task in tasks:
            for ship, duty in self._duties(task):
                # A ship keeps its first duty, but evades only if it has no other.
                if ship not in goals or (goals[ship].kind == "evade" and duty.kind != "evade"):
                    goals[ship] = duty
        if free := [ship for ship in self.own if ship not in goals and ship not in anchored]:
            goals |= self._share_out([each for task in tasks for each in self._errands(task)], free)
        return {s: self._aimed(s, goal) if goal.edge else goal for s, goal in goals.items()}

    def _share_out(self, errands: list[Errand], ships: list[str]) -> dict[str, Goal]:
        errands = [errand for errand in errands if errand.worth]
        if not errands:
            return {}
        if len(errands) == 1 and errands[0].crowding:
            return dict.fromkeys(ships, errands[0].goal)
        appeals = {ship: self._appeals(ship, errands) for ship in ships}
        goals, taken, shares = {}, [0] * len(errands), [1.0] * len(errands)
        for ship in sorted(ships, key=lambda ship: -max(appeals[ship])):
            worths = list(map(mul, appeals[ship], shares))
            if most := max(worths):
                taken[best := worths.index(most)] += 1
                shares[best] = errands[best].crowding ** taken[best]
                goals[ship] = errands[best].goal
        return goals

    def _appeals(self, ship: str, errands: list[Errand]) -> list[float]:
        here, appeals = self.places[ship], []
        for errand in errands:
            goal = self._aimed(ship, errand.goal) if errand.goal.edge else errand.goal
            appeal = errand.worth / (NEARBY + self.kit.distance(here, goal.place))
            appeals.append(round(appeal * 1e9) / 1e9)
        return appeals

    def _aimed(self, ship: str, goal: Goal) -> Goal:
        """An edge is aimed for at its nearest point."""
        here, table = self.places[ship], self.table
        if goal.edge in ("west", "east"):
            return replace(goal, place=complex(table.width * (goal.edge == "east"), here.imag))
        return replace(goal, place=complex(here.real, table.height * (goal.edge == "north")))

    def _present(self, task: Task, side: Side) -> list[str]:
        return [ship for ship in task.ships.get(side, ()) if ship in self.places]

    def _journey(self, task: Task) -> Goal | None:
        """Give the goal of a task for which a ship must get somewhere, while it is still to do."""
        objective = task.objective
        if task.kind == m.EXIT:
            edge = objective.edge
            return Goal(kind="exit", objective=task.number, edge=edge, round=objective.round)
        to_do = {
            m.REACH: True,
            m.SCAN: not task.times[self.side],
            m.RETRIEVE: not task.carrier,
        }
        return _in_circle("go", task, task.zone) if to_do.get(task.kind) and task.zone else None

    def _duties(self, task: Task) -> Iterator[tuple[str, Goal]]:
        if task.carrier in self.own:
            yield task.carrier, _in_circle("go", task, task.homes[self.side])
        if not task.objective.ship and task.kind != m.SURVIVE:
            return
        if task.kind == m.DESTROY:
            ships = self._present(task, OPPONENT[self.side])
        else:
            ships = self._present(task, self.side)
        must_last = task.kind in (m.DESTROY, m.PROTECT, m.SURVIVE) and not self._survived(task)
        if goal := self._journey(task):
            yield from ((ship, goal) for ship in ships)
        elif must_last and (task.objective.ship or len(ships) == 1):
            for ship in ships:
                yield ship, Goal(kind="evade", objective=task.number, place=self.places[ship])

    def _survived(self, task: Task) -> bool:
        return task.kind == m.SURVIVE and bool(task.times)

    def _errands(self, task: Task) -> Iterator[Errand]:
        objective, enemy = task.objective, OPPONENT[self.side]
        worth = objective.points + objective.decisive * DECISIVE / objective.count
        if task.kind == m.HOLD and task.zone:
            # A zone that only the enemy scores for is worth as much to contest.
            worth *= min(3, self.rounds_left)
            yield Errand(_in_circle("hold", task, task.zone), worth, 0.5)
        elif task.carrier:
            kind: Literal["hunt", "guard"] = "guard" if task.carrier in self.own else "hunt"
            yield self._about(kind, task, task.carrier, worth)
        elif not objective.ship:
            if self.side in task.sides and (goal := self._journey(task)):
                crowding = {m.SCAN: 0, m.RETRIEVE: 0.3}.get(task.kind, 1)
                yield Errand(goal, worth, crowding)
        elif not self._survived(task):
            marked = self._present(task, self.side) + self._present(task, enemy)
            for ship in marked:
                yield self._about("guard" if ship in self.own else "hunt", task, ship, worth)

    def _about(self, kind: Literal["hunt", "guard"], task: Task, ship: str, worth: float) -> Errand:
        goal = Goal(kind=kind, objective=task.number, place=self.places[ship], ship=ship)
        return Errand(goal, worth if kind == "hunt" else worth / 3, 0.8)


def _side_of(ship: str) -> Side:
    return "a" if ship.startswith("a") else "b"


def _in_circle(kind: Literal["go", "hold"], task: Task, circle: m.Circle) -> Goal:
    opens = task.objective.round
    return Goal(
        kind=kind, objective=task.number, place=circle.centre, radius=circle.radius, round=opens
    )
