"""A mission in a fleet's table mode: its objectives, with a count of each for each side."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from battles.engine.core.declarations import Scenario
from battles.engine.core.fleet import SIDES, Side
from battles.engine.core.missions.mission import MAX_ROUNDS, MAX_VICTORY_POINTS, Mission
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.story import SIDE_COLOURS
from fleet.cards.tallies import tallies_of
from fleet.collection.missions.field import MissionField


@dataclass(frozen=True)
class Count:
    """Something that a side counts up, and the victory points that each is worth."""

    name: str
    label: str
    worth: int
    most: int


@dataclass(frozen=True)
class Column:
    side: Side
    name: str
    counts: list[Count]


@dataclass(frozen=True)
class Scoring:
    name: str
    text: str
    mission: Mission | None
    round_name: str
    rounds: int
    columns: list[Column]


def mission_at_table(request: HttpRequest, rules: RuleSet) -> dict[str, object]:
    """Give the missions on offer, and the one that the page's address chooses, if any."""
    field = MissionField(rules, request.user, required=False)
    chosen = request.GET.get("mission", "")
    offered: dict[str, object] = {"missions": field.choices, "chosen": chosen}
    try:
        scenario = field.clean(chosen)
    except ValidationError as error:
        return offered | {"mission_problems": error.messages}
    return offered | {"scoring": scenario and _scoring(scenario, chosen)}


def _scoring(scenario: Scenario, chosen: str) -> Scoring:
    mission = scenario.mission
    # Ticks are kept by name, so another mission, or another list of objectives, starts afresh.
    prefix = f"{chosen}-{zlib.crc32(repr(mission and mission.objectives).encode())}"
    columns = [
        Column(
            side,
            mission.side_name(side) if mission else SIDE_COLOURS[side].capitalize(),
            list(_counts(mission, side, f"{prefix}.{side}")),
        )
        for side in SIDES
    ]
    rounds = mission.rounds if mission else MAX_ROUNDS
    return Scoring(scenario.name, scenario.text, mission, f"{prefix}.round", rounds, columns)


def _counts(mission: Mission | None, side: Side, prefix: str) -> Iterator[Count]:
    if mission is None:
        yield Count(f"{prefix}.points", "Victory points", 1, MAX_VICTORY_POINTS)
        return
    for name, label, points, most in tallies_of(mission, side):
        yield Count(f"{prefix}.{name}", label, points, most)
    if mission.attrition:
        yield Count(f"{prefix}.losses", "VP for enemy losses", 1, mission.attrition)
