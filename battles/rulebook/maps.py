"""Maps of a mission, and of a battle that the engine fought: its set-up, and one round."""

from collections.abc import Iterable, Iterator, Sequence

from battles import art
from battles.engine.core.figures import (
    ROW_HEIGHT,
    Figure,
    HexGrid,
    Label,
    Line,
    Shape,
    Token,
)
from battles.engine.core.fleet import SIDES
from battles.engine.core.missions.board import board_of
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.missions.mission import Circle, Mission, Start
from battles.engine.core.report import Report
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sheet import Table
from battles.engine.core.story import SIDE_COLOURS, Beat, Board, Feature, Pose, Story, fleet_name
from battles.rulebook.features import features_of

FROM_EDGES = "From west", "From south"


def hex_grid(board: Board) -> HexGrid | None:
    if board.grid != "hex":
        return None
    return HexGrid(int(board.width), int(board.height / ROW_HEIGHT))


def poses_after(beats: Iterable[Beat]) -> dict[str, Pose]:
    poses: dict[str, Pose] = {}
    for beat in beats:
        poses |= beat.places
        if beat.path:
            poses[beat.ship] = beat.path[-1]
    return poses


def sides_named(report: Report) -> str:
    a, b = fleet_name(report, "a"), fleet_name(report, "b")
    return f"The first fleet (blue) is {a}, and the second (orange) is {b}."


def set_up_map(report: Report, story: Story) -> Figure:
    """Where each ship was first put down, and how far it went before the first round."""
    board, beats = story.board, [beat for beat in story.beats if not beat.round]
    first, last = poses_after(reversed(beats)), poses_after(beats)
    shapes = [*_table(board), *features_of(board), *_edges(board)]
    for ship in report.ships:
        start, end = first[ship.id], last[ship.id]
        shapes += [
            Line(((start.x, start.y), (end.x, end.y)), ship.side, dashed=True),
            Token(start, board.token * 1.3, ship.side, silhouette=ship.silhouette),
        ]
    return Figure("Set-up", f"An example. {sides_named(report)}", _whole(board), tuple(shapes))


def mission_map(rules: RuleSet, mission: Mission) -> Figure:
    """Draw a mission to scale, with the ships that it brings. It may be a draft."""
    kit = rules.mission_kit
    assert kit, "these rules have missions"
    board = board_of(kit, mission)
    shapes = [*_table(board), *features_of(board), *_edges(board)]
    for group in mission.ships:
        at, size = kit.on_board(group.centre), board.width / 18
        silhouette = art.silhouette_of(group.ship.design, rules)
        count = f" × {group.count}" if group.count > 1 else ""
        shapes += [
            Token(Pose(at.real, at.imag, group.heading), size, group.side, silhouette=silhouette),
            Label((at.real, at.imag - size), group.label + count, group.side),
        ]
    named = (side for side in SIDES if mission.force(side).name)
    caption = " ".join(f"{SIDE_COLOURS[s].capitalize()} is {mission.side_name(s)}." for s in named)
    return Figure(f"Map of {mission.name}", caption, _whole(board), tuple(shapes))


def mission_places(rules: RuleSet, mission: Mission) -> Table:
    """List where a mission's things go, for laying it out on a real table."""
    kit = rules.mission_kit
    assert kit, "these rules have missions"
    kinds = {kind.key: kind.name for kind in kit.terrain}
    things: list[tuple[str, Circle]] = [
        *((mission.side_name(side), kit.start_of(mission, side)) for side in SIDES),
        *((f"{mission.side_name(w.side)}, round {w.round}", w) for w in mission.waves),
        *((each.label, each) for each in mission.ships),
        *((zone.label, zone) for zone in mission.zones),
        *((kinds.get(piece.kind, piece.kind), piece) for piece in mission.terrain),
    ]
    unit, axes = ("", ("Column", "Row")) if kit.grid == "hex" else (kit.unit, FROM_EDGES)
    rows = tuple(
        (name, *(f"{n:g}{unit}" for n in (c.x, c.y, c.radius)), _facing(c)) for name, c in things
    )
    head = "What", *axes, "Radius", "Facing"
    return Table(title=f"{mission.name}: where things go", head=head, rows=rows)


def _facing(circle: Circle) -> str:
    """Give a heading as a point of the compass, or as an angle off east or west."""
    if not isinstance(circle, Start):
        return ""
    if circle.heading % 90 == 0:
        return "ENWS"[circle.heading // 90]
    off = min(circle.heading % 180, -circle.heading % 180)
    towards, base = "NS"[circle.heading > 180], "EW"[90 < circle.heading < 270]
    return f"{off}° {towards} of {base}"


def terrain_key(kit: MissionKit) -> Figure:
    """Draw a piece of each kind of terrain in a row, each over its name."""
    step, radius = 12, 3.5
    pieces = tuple(
        Feature(
            kind="terrain", look=kind.look, label=kind.name, x=step * (n + 0.5), y=0, radius=radius
        )
        for n, kind in enumerate(kit.terrain)
    )
    board = Board(width=step * len(pieces), height=step, grid="square", token=1, features=pieces)
    shapes = *features_of(board), *(Label((p.x, -radius - 1.5), p.label) for p in pieces)
    window = 0, -radius - 3, board.width, radius + 1
    return Figure("Terrain", "Maps show each kind like this.", window, shapes)


def _whole(board: Board) -> tuple[float, float, float, float]:
    edge = board.width / 14
    return -edge, -edge, board.width + edge, board.height + edge


def places(scenario: str, board: Board) -> Table | None:
    """Where the scenario's fixed markers go."""
    rows = tuple(
        (f.label, f"{f.x:g}″", f"{f.y:g}″", f"{f.radius:g}″") for f in board.features if f.label
    )
    if not rows or hex_grid(board):
        return None
    head = "Marker", *FROM_EDGES, "Radius"
    return Table(title=f"{scenario}: where things go", head=head, rows=rows)


def round_map(
    report: Report, story: Story, before: Sequence[Beat], beats: Sequence[Beat]
) -> Figure:
    """Every move and shot of these beats, close up."""
    start = poses_after(before)
    poses, sides = dict(start), {ship.id: ship.side for ship in report.ships}
    lines = []
    for beat in beats:
        if beat.path:
            lines.append(Line(tuple((p.x, p.y) for p in beat.path), sides[beat.ship]))
            poses[beat.ship] = beat.path[-1]
        if beat.shot:
            ends = poses[beat.ship], poses[beat.shot.target]
            lines.append(Line(tuple((p.x, p.y) for p in ends), "ink", dashed=True))
    window = _around(
        [*(p for line in lines for p in line.points), *((p.x, p.y) for p in start.values())]
    )
    unit = (window[2] - window[0]) / 20
    shapes = [*_table(story.board), *lines]
    for number, ship in enumerate(report.ships, 1):
        end, size = poses[ship.id], min(story.board.token, 1.3 * unit)
        shapes += [
            Token(start[ship.id], size, ship.side, ghost=True, silhouette=ship.silhouette),
            Token(end, size, ship.side, silhouette=ship.silhouette),
            Label((end.x, end.y + size / 2 + unit / 2), str(number), ship.side),
        ]
    caption = "Pale ships are where the round began. Solid lines are moves, and dotted ones shots."
    return Figure("The round from above", caption, window, tuple(shapes))


def _around(points: Sequence[tuple[float, float]]) -> tuple[float, float, float, float]:
    """A window with a margin, which is never much taller than it is wide."""
    xs, ys = zip(*points, strict=True)
    spare = max(0, (max(ys) - min(ys)) * 1.2 - (max(xs) - min(xs))) / 2 + 2.5
    return min(xs) - spare, min(ys) - 2.5, max(xs) + spare, max(ys) + 3


def _table(board: Board) -> Iterator[Shape]:
    width, height = board.width, board.height
    yield hex_grid(board) or Line(
        ((0, 0), (width, 0), (width, height), (0, height), (0, 0)), "faint"
    )


def _edges(board: Board) -> Iterator[Shape]:
    gap, grid = board.width / 28, hex_grid(board)
    size = (
        f"{grid.columns} × {grid.rows} hexes" if grid else f"{board.width:g}″ × {board.height:g}″"
    )
    yield Label((board.width / 2, -gap), size)
    yield Label((board.width / 2, board.height + gap), "N")
    yield Label((-gap, board.height / 2), "W")
    yield Label((board.width + gap, board.height / 2), "E")
