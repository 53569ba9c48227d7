"""A mission as shapes on a board, for maps, editors and replays."""

from collections.abc import Iterator
from typing import Any

from battles.engine.core.fleet import SIDES
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.missions.mission import BOTH, EXIT, RETRIEVE, Circle, Mission
from battles.engine.core.story import Board, Feature

EXIT_DEPTH = 1
"""An edge by which ships must leave is drawn as a strip this deep."""


def cargo_key(objective: int) -> str:
    return f"cargo-{objective}"


def board_of(kit: MissionKit, mission: Mission) -> Board:
    """Draw a mission without fighting it. A draft is drawn as far as it makes sense."""
    width, height = kit.board_size(kit.table_of(mission))
    features = (*_circles(kit, mission), *_exits(mission, width, height))
    return Board(width=width, height=height, grid=kit.grid, token=kit.token, features=features)


def _circles(kit: MissionKit, mission: Mission) -> Iterator[Feature]:
    def drawn(circle: Circle, **fields: Any) -> Feature:
        centre = kit.on_board(circle.centre)
        # A radius in hexes reaches the centres of the outermost ones.
        radius = circle.radius + (0.5 if kit.grid == "hex" else 0)
        return Feature(x=centre.real, y=centre.imag, **{"radius": radius, **fields})

    for side in SIDES:
        start, label = kit.start_of(mission, side), mission.force(side).name
        yield drawn(start, kind="deployment", key=f"start-{side}", side=side, label=label)
    for number, wave in enumerate(mission.waves):
        label = f"Round {wave.round}"
        yield drawn(wave, kind="deployment", key=f"wave-{number}", side=wave.side, label=label)
    for number, piece in enumerate(mission.terrain):
        if kind := kit.terrain_kind(piece.kind):
            key = f"terrain-{number}"
            yield drawn(piece, kind="terrain", key=key, look=kind.look, label=kind.name)
    for zone in mission.zones:
        yield drawn(zone, kind="zone", key=zone.key, label=zone.label)
    for number, objective in enumerate(mission.objectives):
        if objective.kind == RETRIEVE and (source := mission.zone(objective.zone)):
            yield drawn(source, kind="item", key=cargo_key(number), label="Cargo", radius=0.5)


def _exits(mission: Mission, width: float, height: float) -> Iterator[Feature]:
    strips = {
        "west": (EXIT_DEPTH / 2, height / 2, EXIT_DEPTH, height),
        "east": (width - EXIT_DEPTH / 2, height / 2, EXIT_DEPTH, height),
        "south": (width / 2, EXIT_DEPTH / 2, width, EXIT_DEPTH),
        "north": (width / 2, height - EXIT_DEPTH / 2, width, EXIT_DEPTH),
    }
    for number, objective in enumerate(mission.objectives):
        if objective.kind == EXIT and objective.edge in strips:
            x, y, across, up = strips[objective.edge]
            yield Feature(
                kind="exit",
                key=f"exit-{number}",
                side="" if objective.side == BOTH else objective.side,
                label="Exit",
                x=x,
                y=y,
                radius=0,
                width=across,
                height=up,
            )
