"""Every reason why a mission cannot be played, each under the path of the part at fault."""

from collections.abc import Iterator, Sequence

from battles.engine.core.errors import Problem, did_you_mean, quoted
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.legality import ship_problems
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.nodes import problem_at
from battles.engine.core.ruleset import RuleSet

_FIELDS = ("zone", "home", "edge", "ship", "round")
"""These are the fields of an objective that only some kinds have."""


def mission_problems(rules: RuleSet, mission: m.Mission) -> tuple[Problem, ...]:
    """A problem's `field` is a path such as `zones[0]`, and its `sentence` is for pages."""
    if mission.game != rules.key:
        cause = f"{quoted(mission.name)} is a mission for {mission.game}, not for {rules.name}."
        return (Problem(cause),)
    if rules.mission_kit is None:
        cause = (
            f"Version {rules.version} of {rules.name} has no missions, so it cannot play "
            f"{quoted(mission.name)}. Use the newest rules."
        )
        return (Problem(cause),)
    return tuple(_Inspection(rules, rules.mission_kit, mission).problems())


class _Inspection:
    def __init__(self, rules: RuleSet, kit: MissionKit, mission: m.Mission) -> None:
        self.rules, self.kit, self.mission = rules, kit, mission
        self.table = kit.table_of(mission)

    def problems(self) -> Iterator[Problem]:
        mission = self.mission
        if mission.table not in ("", self.table.key):
            sizes = ", ".join(table.key for table in self.kit.tables)
            yield problem_at("table", f"{quoted(mission.table)} is not one of {sizes}.")
        for side in SIDES:
            for cause in self._deployment(side):
                yield Problem(
                    cause, f"{side}.start", f"Deployment zone of {mission.side_name(side)}"
                )
        checks = {
            "zones": self._zone,
            "terrain": self._terrain,
            "objectives": self._objective,
            "waves": self._wave,
            "ships": self._group,
        }
        for key, check in checks.items():
            for index, part in enumerate(getattr(mission, key)):
                for cause in check(part):  # type: ignore[operator]
                    yield problem_at(f"{key}[{index}]", cause)
        yield from self._totals()

    def _totals(self) -> Iterator[Problem]:
        mission = self.mission
        if not mission.objectives and not mission.attrition:
            yield problem_at("objectives", "nothing scores. Add an objective.")
        if (count := sum(group.count for group in mission.ships)) > m.MAX_OWN_SHIPS:
            yield problem_at("ships", f"{count} are too many; the limit is {m.MAX_OWN_SHIPS}.")
        for side in SIDES:
            held = sum(wave.percent for wave in mission.waves if wave.side == side)
            if held > m.MOST_HELD_BACK:
                name = mission.side_name(side)
                cause = f"they hold back {held}% of {name}; the limit is {m.MOST_HELD_BACK}%."
                yield problem_at("waves", cause)

    def _circle(self, circle: m.Circle, least: float) -> Iterator[str]:
        kit, table = self.kit, self.table
        if not table.holds(circle.centre):
            yield (
                f"({circle.x:g}, {circle.y:g}) is off the table, which runs from (0, 0) to "
                f"({table.width:g}, {table.height:g})."
            )
        if not least <= circle.radius <= kit.most_radius:
            yield f"a radius of {circle.radius:g} is outside {least:g} to {kit.most_radius:g}."
        if kit.grid == "hex" and any(n % 1 for n in (circle.x, circle.y, circle.radius)):
            yield "its place and radius must be whole numbers of hexes."

    def _start(self, start: m.Start, least: float) -> Iterator[str]:
        kit = self.kit
        yield from self._circle(start, least)
        if self.table.holds(start.centre) and not self.table.holds(start.centre, start.radius):
            yield "there is no room to deploy, because part of it is off the table."
        if start.heading % kit.heading_step:
            yield f"its heading must be a multiple of {kit.heading_step}°."
        for number, piece in enumerate(self.mission.terrain, 1):
            kind = kit.terrain_kind(piece.kind)
            if kind and kind.hazard and self._overlap(start, piece):
                yield f"there is no room to deploy: terrain {number} ({kind.name}) is in it."

    def _overlap(self, one: m.Circle, other: m.Circle) -> bool:
        return self.kit.distance(one.centre, other.centre) < one.radius + other.radius

    def _deployment(self, side: Side) -> Iterator[str]:
        start = self.kit.start_of(self.mission, side)
        yield from self._start(start, self.kit.least_start_radius)
        if side == "b" and self._overlap(start, self.kit.start_of(self.mission, "a")):
            name = self.mission.side_name("a")
            yield f"there is no room to deploy, because it overlaps that of {name}."

    def _zone(self, zone: m.Zone) -> Iterator[str]:
        yield from self._circle(zone, self.kit.least_radius)
        yield from _repeated(zone, self.mission.zones)

    def _terrain(self, piece: m.Terrain) -> Iterator[str]:
        if not self.kit.terrain_kind(piece.kind):
            kinds = ", ".join(kind.key for kind in self.kit.terrain)
            yield f"{quoted(piece.kind)} is not terrain of {self.rules.name}. Choose from: {kinds}."
        yield from self._circle(piece, self.kit.least_radius)

    def _in_time(self, round_: int) -> Iterator[str]:
        if round_ > self.mission.rounds:
            yield f"round {round_} never comes; the mission ends after round {self.mission.rounds}."

    def _wave(self, wave: m.Wave) -> Iterator[str]:
        yield from self._start(wave, self.kit.least_start_radius)
        yield from self._in_time(wave.round)

    def _group(self, group: m.Group) -> Iterator[str]:
        yield from self._start(group, self.kit.least_radius)
        yield from self._in_time(group.round)
        yield from _repeated(group, self.mission.ships)
        if group.key == m.FLAGSHIP:
            yield f"the key “{m.FLAGSHIP}” is kept for a fleet’s costliest ship."
        yield from ship_problems(self.rules, group.ship)

    def _objective(self, objective: m.Objective) -> Iterator[str]:
        kind = m.OBJECTIVE_KINDS[objective.kind]
        for key in _FIELDS:
            if key in kind.needs and not getattr(objective, key):
                yield f"it names no {key}."
            elif getattr(objective, key) and key not in (*kind.needs, *kind.takes):
                yield f"“{kind.name}” has no use for a {key}."
        zones = [zone.key for zone in self.mission.zones]
        for key in (objective.zone, objective.home):
            if key and key not in zones:
                yield f"there is no zone {quoted(key)}.{did_you_mean(key, zones)}"
        if objective.home and objective.home == objective.zone:
            yield "the cargo is already at home. Choose two different zones."
        if not objective.points and not objective.decisive:
            yield "it is worth nothing. Give it points, or make it decisive."
        yield from self._in_time(objective.round)
        if objective.ship not in ("", m.FLAGSHIP):
            yield from self._marked(objective)
        if (most := self.mission.most_scorings(objective)) and objective.count > most:
            yield f"it cannot be scored {objective.count} times; the most is {most}."

    def _marked(self, objective: m.Objective) -> Iterator[str]:
        if (group := self.mission.group(objective.ship)) is None:
            hint = did_you_mean(objective.ship, [m.FLAGSHIP, *(g.key for g in self.mission.ships)])
            yield f"there is no ship {quoted(objective.ship)}.{hint}"
            return
        scorer = OPPONENT[group.side] if objective.kind == m.DESTROY else group.side
        if objective.side != scorer:
            owner, winner = map(self.mission.side_name, (group.side, scorer))
            yield f"{group.label} fights for {owner}, so only {winner} can score this."
        if group.anchored and objective.kind in (m.EXIT, m.REACH, m.SCAN, m.RETRIEVE):
            yield f"{group.label} is anchored, and cannot move."


def _repeated(part: m.Zone | m.Group, parts: Sequence[m.Zone | m.Group]) -> Iterator[str]:
    if next(other for other in parts if other.key == part.key) is not part:
        yield f"the key {quoted(part.key)} is used twice."
