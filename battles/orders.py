"""A mission as its players are told it, on any page and in the rulebook."""

from collections.abc import Iterator
from dataclasses import dataclass

from battles.engine.core.fleet import SIDES, Side
from battles.engine.core.missions.kit import TerrainKind
from battles.engine.core.missions.mission import Mission
from battles.engine.core.missions.words import victory_text
from battles.engine.core.ruleset import RuleSet


@dataclass(frozen=True)
class Part:
    """One side's part in a mission."""

    side: Side
    name: str
    briefing: str
    share: int
    budget: int
    """Its fleet should cost this much, at the points that the mission was written for."""
    extras: list[str]
    """A sentence for each wave, and for each group of ships that the mission gives it."""


@dataclass(frozen=True)
class Orders:
    parts: list[Part]
    victory: tuple[str, ...]
    terrain: list[TerrainKind]


def orders_of(rules: RuleSet, mission: Mission) -> Orders:
    points, used = mission.points or rules.usual_points, {piece.kind for piece in mission.terrain}
    kinds = rules.mission_kit.terrain if rules.mission_kit else ()
    parts = [
        Part(
            side=side,
            name=mission.side_name(side),
            briefing=mission.force(side).briefing,
            share=mission.force(side).share,
            budget=mission.budget(side, points),
            extras=list(_extras(mission, side)),
        )
        for side in SIDES
    ]
    return Orders(parts, victory_text(mission), [kind for kind in kinds if kind.key in used])


def _extras(mission: Mission, side: Side) -> Iterator[str]:
    for wave in mission.waves:
        if wave.side == side:
            yield f"{wave.percent}% of its ships are held back, and arrive in round {wave.round}."
    for group in mission.ships:
        if group.side == side:
            ships = f"{group.count} × {group.ship.design.name}"
            named = f"{group.name} ({ships})" if group.name else ships
            anchored = ", at anchor" if group.anchored else ""
            late = f", from round {group.round}" if group.round > 1 else ""
            yield f"It also has {named}{anchored}{late}."
