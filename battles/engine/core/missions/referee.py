"""Plays a mission's objectives, waves and verdict, for any game. It holds no secrets.

A game calls `open`, and `arrivals` to deploy. In each round it calls `arrivals` again, `moved` or
`flew_off` after each move, and `end_round`. As soon as `over` is true, it calls `finish`. Losses
are read from the log.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

import msgspec
from msgspec.structs import asdict, replace

from battles.engine.core.events import Event, Log
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.matches.standing import ahead
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.arrivals import Arrival, timetable
from battles.engine.core.missions.board import board_of
from battles.engine.core.missions.goals import Goals
from battles.engine.core.missions.tasks import Task
from battles.engine.core.missions.words import objective_text, objective_title
from battles.engine.core.ruleset import Setup

BY_OBJECTIVE, BY_ROUT, ON_POINTS = "objective", "rout", "points"
"""An `end` event says in `how` in which of these ways the mission was decided."""


@lru_cache(maxsize=64)
def _timetable(setup: Setup) -> list[Arrival]:
    assert setup.mission
    assert setup.rules.mission_kit
    return timetable(setup.rules.mission_kit, setup.mission, setup.entrants)


class Referee:
    def __init__(self, setup: Setup, log: Log, where: Callable[[str], complex]) -> None:
        """`where` gives a ship's place, or its last one if it has left the table."""
        mission, kit, entrants = setup.mission, setup.rules.mission_kit, setup.entrants
        assert mission
        assert kit
        self.mission, self.kit, self.table = mission, kit, kit.table_of(mission)
        self._log, self._where = log, where
        self._entrants = {entrant.id: entrant for entrant in entrants}
        self._to_come = list(_timetable(setup))
        self.tasks = [Task(kit, mission, n, entrants) for n in range(len(mission.objectives))]
        self.scores: dict[Side, int] = dict.fromkeys(SIDES, 0)
        self._present: dict[str, complex] = {}
        """These ships are on the table, and this is where each stood as the round began."""
        self._left = {side: sum(e.side == side for e in entrants) for side in SIDES}
        """Each side has this many ships on the table or still to come."""
        self._lost: set[str] = set()
        self._got_away: set[Side] = set()
        self._decided: dict[Side, Task] = {}
        self._holders: dict[str, Side | None] = {}
        self._rounds_ended = 0
        self._events_read = 0
        anchored = frozenset(e.id for e in entrants if e.group and e.group.anchored)
        self.goals = Goals(kit, mission, self.tasks, anchored, self._present, where)
        """A game may show this to commanders. The referee itself leads to the log."""

    def open(self) -> None:
        """Record the mission, with all that a narrator needs to draw it and to tell it."""
        if not self._log.recording:
            return
        mission = self.mission
        self._log.add(
            "mission",
            self.kit.rule,
            name=mission.name,
            width=self.table.width,
            height=self.table.height,
            rounds=mission.rounds,
            zones=[asdict(zone) | {"name": zone.label} for zone in mission.zones],
            terrain=list(map(asdict, mission.terrain)),
            objectives=list(map(self._described, self.tasks)),
            board=msgspec.json.decode(msgspec.json.encode(board_of(self.kit, mission))),
        )

    def _described(self, task: Task) -> Event:
        objective = task.objective
        marked = [ship for ships in task.ships.values() for ship in ships] if objective.ship else []
        return {
            "side": objective.side,
            "kind": task.kind,
            "title": objective_title(self.mission, objective),
            "text": objective_text(self.mission, objective),
            "marked": marked,
        }

    def arrivals(self) -> list[Arrival]:
        """List the ships that the game must now put on the table."""
        self._count_losses()
        due = [arrival for arrival in self._to_come if arrival.round <= self._log.round]
        self._present.update({ship: self._where(ship) for ship in self._present})
        for arrival in due:
            self._to_come.remove(arrival)
            self._present[arrival.ship] = arrival.place
            if arrival.round:
                at = self._located(arrival.place)
                self._record("arrival", ship=arrival.ship, heading=arrival.heading, **at)
        self.goals.round = self._log.round
        self.goals.rethink()
        return due

    def moved(self, ship: str) -> bool:
        """Score what a ship does by ending a move. If true, it has left the battle safely."""
        self._count_losses()
        if ship not in self._present:
            return False
        side, here, reached = self._entrants[ship].side, self._where(ship), []
        for task in self.tasks:
            if not task.zone or not task.open_to(side, ship, self._log.round):
                continue
            inside = self.kit.covers(task.zone, here)
            if task.kind == m.RETRIEVE:
                self._carry(task, side, ship, inside)
            elif inside and task.kind == m.REACH:
                reached.append(task)
            elif inside and task.kind == m.SCAN and not task.times[side]:
                self._score(task, side, ship)
        return self._get_away(ship, reached)

    def flew_off(self, ship: str) -> bool:
        """Score a ship that has left by an edge. If false, the game records its withdrawal."""
        side, edge = self._entrants[ship].side, self.table.edge_beyond(self._where(ship))
        exits = [task for task in self.tasks if task.objective.edge == edge]
        return self._get_away(ship, [t for t in exits if t.open_to(side, ship, self._log.round)])

    def _carry(self, task: Task, side: Side, ship: str, at_cargo: bool) -> None:
        if at_cargo and not task.carrier:
            task.carrier = ship
            self.goals.rethink()
            self._record("cargo", ship=ship, objective=task.number, action="taken")
        if task.carrier == ship and self.kit.covers(task.homes[side], self._where(ship)):
            task.carrier, task.zone = "", None
            self._score(task, side, ship)

    def _get_away(self, ship: str, tasks: list[Task]) -> bool:
        side = self._entrants[ship].side
        for task in tasks:
            self._score(task, side, ship)
        if tasks:
            self._log.escaped(ship, self.kit.rule, how="objective", objective=tasks[0].number)
        return bool(tasks)

    def end_round(self) -> None:
        self._count_losses()
        round_ = self._log.round
        for task in self.tasks:
            if task.kind == m.HOLD and round_ >= task.objective.round:
                if (holder := self._holder(task)) and holder in task.sides:
                    self._score(task, holder)
            elif task.kind == m.SURVIVE and round_ == task.objective.round:
                self._score_survivors(task)
        self._rounds_ended = round_

    @property
    def _out_of_time(self) -> bool:
        return self._rounds_ended >= self.mission.rounds

    def _holder(self, task: Task) -> Side | None:
        assert task.zone
        inside = (ship for ship in self._present if self.kit.covers(task.zone, self._where(ship)))
        sides = {self._entrants[ship].side for ship in inside}
        holder, key = sides.pop() if len(sides) == 1 else None, task.objective.zone
        if holder != self._holders.get(key):
            self._holders[key] = holder
            self._record("control", zone=key, side=holder)
        return holder

    def _score_survivors(self, task: Task) -> None:
        for side, ships in task.ships.items():
            if any(ship in self._present for ship in ships):
                self._score(task, side)

    def _score(self, task: Task, side: Side, ship: str | None = None) -> None:
        objective = task.objective
        task.times[side] += 1
        self.scores[side] += objective.points
        self.goals.rethink()
        if objective.decisive and task.times[side] >= objective.count:
            self._decided.setdefault(side, task)
        self._log.scored(
            self.kit.rule,
            side=side,
            points=objective.points,
            objective=task.number,
            kind=task.kind,
            # A ship that is destroyed or protected is the object of the scoring, not its doer.
            **{"target" if task.kind in (m.DESTROY, m.PROTECT) else "ship": ship},
            scores=dict(self.scores),
        )

    def _count_losses(self) -> None:
        events = self._log.events
        while self._events_read < len(events):
            event = events[self._events_read]
            self._events_read += 1
            if event["type"] in ("destroyed", "escaped"):
                self._remove(event["ship"], safely=event.get("how") == "objective")

    def _remove(self, ship: str, safely: bool) -> None:
        side = self._entrants[ship].side
        del self._present[ship]
        self._left[side] -= 1
        self.goals.rethink()
        for task in self.tasks:
            if task.carrier == ship:
                self._drop(task, ship)
        if safely:
            self._got_away.add(side)
            return
        self._lose(ship, side)
        for task in self.tasks:
            if task.kind == m.DESTROY and ship in task.ships.get(OPPONENT[side], ()):
                self._score(task, OPPONENT[side], ship)

    def _lose(self, ship: str, side: Side) -> None:
        """Attrition is rounded down as a running total, so that a whole fleet scores all of it."""
        before = self._attrition(side)
        self._lost.add(ship)
        if points := self._attrition(side) - before:
            scorer = OPPONENT[side]
            self.scores[scorer] += points
            scores = dict(self.scores)
            self._record("attrition", side=scorer, points=points, target=ship, scores=scores)

    def _attrition(self, side: Side) -> int:
        lost, points = self._losses(side)
        return self.mission.attrition * lost // points

    def _losses(self, side: Side) -> tuple[int, int]:
        """Give the points that a side's own fleet has lost, and those that it began with."""
        fleet = [e for e in self._entrants.values() if e.side == side and not e.group]
        lost = sum([entrant.points for entrant in fleet if entrant.id in self._lost])
        return lost, sum([entrant.points for entrant in fleet]) or 1

    def _share_lost(self, side: Side) -> float:
        lost, points = self._losses(side)
        return lost / points

    def _drop(self, task: Task, ship: str) -> None:
        assert task.zone
        place = self.table.nearest(self._where(ship))
        task.carrier, task.zone = "", replace(task.zone, x=place.real, y=place.imag)
        at = self._located(place)
        self._record("cargo", by=ship, objective=task.number, action="dropped", **at)

    def _located(self, place: complex) -> Event:
        drawn = self.kit.on_board(place)
        return {"x": place.real, "y": place.imag, "board": [drawn.real, drawn.imag]}

    def _record(self, kind: str, /, **fields: object) -> None:
        self._log.add(kind, self.kit.rule, **fields)

    @property
    def over(self) -> bool:
        self._count_losses()
        return bool(self._decided) or self._out_of_time or not (self._left["a"] and self._left["b"])

    def finish(self) -> None:
        """Score what counts at the end, and record the verdict."""
        self._count_losses()
        decided_sooner = dict(self._decided)
        for task in self.tasks:
            if task.kind == m.PROTECT:
                for side, ship in self._protected(task):
                    self._score(task, side, ship)
            still_open = task.kind == m.SURVIVE and task.objective.round > self._rounds_ended
            if still_open and not decided_sooner:
                self._score_survivors(task)
        winner, how, reason = self._verdict(decided_sooner or self._decided)
        self._log.end(winner, self.kit.rule, reason, how=how, scores=dict(self.scores))

    def _protected(self, task: Task) -> Iterator[tuple[Side, str]]:
        for side, ships in task.ships.items():
            yield from ((side, ship) for ship in ships if ship not in self._lost)

    def _verdict(self, decided: dict[Side, Task]) -> tuple[Side | None, str, str]:
        if len(decided) == 1:
            ((side, task),) = decided.items()
            title = objective_title(self.mission, task.objective)
            return side, BY_OBJECTIVE, f"The objective “{title}” decides the battle."
        routed = [side for side in SIDES if not self._left[side] and side not in self._got_away]
        if len(routed) == 1:
            return OPPONENT[routed[0]], BY_ROUT, "Every enemy ship is destroyed or driven off."
        when = f"After round {self._log.round}" if self._out_of_time else "With one side gone"
        low, high = sorted(self.scores.values())
        if leader := ahead(self.scores["a"], self.scores["b"]):
            return leader, ON_POINTS, f"{when}, the score is {high} VP to {low}."
        level = f"{when}, the score is level at {high} VP"
        if leader := ahead(self._share_lost("b"), self._share_lost("a")):
            return leader, ON_POINTS, f"{level}, and the winner has lost less of its fleet."
        return None, ON_POINTS, f"{level}."
