"""The mission file: plain JSON values to a mission and back.

A file is read if its shape is right. Whether it can be played is for `mission_problems` to say,
so that a draft can be stored.
"""

from collections.abc import Callable, Iterable
from typing import Any, cast

from msgspec.structs import asdict, fields

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fields import Field, Option, find_option, whole_number
from battles.engine.core.fleet import MAX_POINTS, MAX_SHIPS, SIDES, Side
from battles.engine.core.fleetfile import Reader, check_format, write_ship
from battles.engine.core.missions import mission as m
from battles.engine.core.nodes import Json, Node, clean_name, clean_text, given
from battles.engine.core.own_traits.file import gathered
from battles.engine.core.ruleset import RuleSet

FORMAT = "readyroom.mission"
VERSION = 1
FURTHEST = 1000
"""No measurement may be larger than this, even in a draft."""


def game_of_mission(data: object) -> str:
    """Check that this is a mission file that we can read, and name its game."""
    if not isinstance(game := check_format(data, FORMAT, VERSION).get("game"), str):
        raise BadInput("The file does not say which game this mission is for.")
    return game


def _measurement(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise BadInput(f"expected a number, not {quoted(value)}.")
    if not -FURTHEST <= value <= FURTHEST:
        raise BadInput(f"{quoted(value)} is outside {-FURTHEST} to {FURTHEST}.")
    return int(value) if value == int(value) else round(value, 2)


def _whole(low: int, high: int) -> Callable[[object], int]:
    return lambda value: whole_number(value, low, high)


def _one_of(options: Iterable[Option], what: str) -> Callable[[object], str]:
    return lambda word: find_option(word, options, what)


def _prose(most: int) -> Callable[[object], str]:
    return lambda text: clean_text(text, most, lines=True)


def _flag(node: Node, key: str) -> bool:
    return bool(node.values([Field(key=key, label=key, kind="flag", default=False)])[key])


def _side(node: Node, *others: str) -> str:
    options = [Option(key, key) for key in (*SIDES, *others)]
    return node.read("side", _one_of(options, "side"), "a", required=True)


def _circle(node: Node) -> dict[str, Any]:
    return {key: node.read(key, _measurement, 0.0, required=True) for key in ("x", "y", "radius")}


def _start(node: Node) -> dict[str, Any]:
    return {**_circle(node), "heading": node.read("heading", _whole(-360, 360), 0) % 360}


def _zone(node: Node) -> m.Zone:
    key = node.read("key", clean_name, "", required=True)
    return m.Zone(key=key, name=node.read("name", clean_text, ""), **_circle(node))


def _terrain(node: Node) -> m.Terrain:
    return m.Terrain(kind=node.read("kind", clean_name, "", required=True), **_circle(node))


def _wave(node: Node) -> m.Wave:
    return m.Wave(
        side=cast("Side", _side(node)),
        round=node.read("round", _whole(2, m.MAX_ROUNDS), 2, required=True),
        percent=node.read("percent", _whole(1, m.MOST_HELD_BACK), 1, required=True),
        **_start(node),
    )


def _objective(node: Node) -> m.Objective:
    kinds = _one_of(m.OBJECTIVE_KINDS.values(), "kind of objective")
    return m.Objective(
        side=_side(node, m.BOTH),
        kind=node.read("kind", kinds, m.HOLD, required=True),
        points=node.read("points", _whole(0, m.MAX_VICTORY_POINTS), 0),
        name=node.read("name", clean_text, ""),
        zone=node.read("zone", clean_text, ""),
        home=node.read("home", clean_text, ""),
        edge=node.read("edge", _one_of(m.EDGES, "edge"), ""),
        ship=node.read("ship", clean_text, ""),
        round=node.read("round", _whole(0, m.MAX_ROUNDS), 0),
        decisive=_flag(node, "decisive"),
        count=node.read("count", _whole(1, MAX_SHIPS), 1),
    )


def _force(node: Node) -> m.Force:
    has_start = node.has("start")
    return m.Force(
        name=node.read("name", clean_text, ""),
        briefing=node.read("briefing", _prose(m.MAX_BRIEFING), ""),
        share=node.read("share", _whole(m.LEAST_SHARE, m.MOST_SHARE), 100),
        start=node.child("start", lambda start: m.Start(**_start(start))) if has_start else None,
    )


class MissionReader(Reader):
    def mission(self, data: object) -> m.Mission:
        return self._read(data, self._mission)

    def _mission(self, node: Node) -> m.Mission:
        node.known |= {"format", "version", "game", "$schema"}
        a, b = (node.child(side, _force) if node.has(side) else m.Force() for side in SIDES)
        return m.Mission(
            game=self.rules.key,
            name=node.name(),
            summary=node.read("summary", _prose(m.MAX_SUMMARY), ""),
            table=node.read("table", clean_text, ""),
            rounds=node.read("rounds", _whole(1, m.MAX_ROUNDS), m.USUAL_ROUNDS),
            points=node.read("points", _whole(1, MAX_POINTS), None),
            attrition=node.read("attrition", _whole(0, m.MAX_VICTORY_POINTS), 0),
            a=a,
            b=b,
            zones=node.children("zones", m.MAX_ZONES, _zone),
            terrain=node.children("terrain", m.MAX_TERRAIN, _terrain),
            objectives=node.children("objectives", m.MAX_OBJECTIVES, _objective),
            waves=node.children("waves", m.MAX_WAVES, _wave),
            ships=node.children("ships", m.MAX_GROUPS, self._group),
        )

    def _group(self, node: Node) -> m.Group:
        """A group has a design and a crew, as a ship of a fleet file does."""
        return m.Group(
            key=node.read("key", clean_name, "", required=True),
            name=node.read("name", clean_text, ""),
            side=cast("Side", _side(node)),
            count=node.read("count", _whole(1, m.MAX_OWN_SHIPS), 1),
            round=node.read("round", _whole(1, m.MAX_ROUNDS), 1),
            anchored=_flag(node, "anchored"),
            ship=self._ship(node),
            **_start(node),
        )


def mission_from(rules: RuleSet, data: object) -> m.Mission:
    """Read a decoded mission file that should be for this game."""
    if (game := game_of_mission(data)) != rules.key:
        raise BadInput(f"this mission is for {quoted(game)}, not {rules.name}.", field="game")
    return MissionReader(rules).mission(data)


def _written(part: m.Circle | m.Objective | m.Force) -> Json:
    """Write the fields of one part of a mission that differ from their defaults."""
    usual = {field.name: field.default for field in fields(part)}
    data = {key: value for key, value in asdict(part).items() if value != usual[key]}
    if isinstance(part, m.Group):
        del data["ship"]
        data |= write_ship(part.ship)
    if isinstance(part, m.Force) and part.start:
        data["start"] = _written(part.start)
    return data


def write_mission(mission: m.Mission) -> Json:
    lists = ("zones", "terrain", "objectives", "waves", "ships")
    return gathered(
        {
            "format": FORMAT,
            "version": VERSION,
            "game": mission.game,
            "name": mission.name,
            **given(summary=mission.summary, table=mission.table, points=mission.points),
            "rounds": mission.rounds,
            **given(attrition=mission.attrition, a=_written(mission.a), b=_written(mission.b)),
            **given(**{key: list(map(_written, getattr(mission, key))) for key in lists}),
        }
    )
