"""The map of a story: its scenes in rows, and a line for each link."""

from collections import defaultdict
from dataclasses import dataclass
from textwrap import wrap

from fleet.campaigns.formats.operation.plan.journey import Journey
from fleet.campaigns.formats.operation.plan.parts import Chapter, Ending, Plan

BOX_WIDTH, BOX_HEIGHT = 116, 42
COLUMN, ROW = 132, 78
MARGIN = 30
"""A link that leads back bends out into this much room at the side."""
LETTERS = 16


@dataclass(frozen=True)
class Box:
    key: str
    lines: list[str]
    kind: str
    """It is a `chapter`, a `victory` or a `defeat`."""
    state: str
    """On a player's map it is `flown`, `here` or `ahead`."""
    x: int
    y: int


@dataclass(frozen=True)
class Link:
    path: str
    verdict: str
    state: str


class Chart:
    """With a journey, it marks the path taken and keeps the titles off that path secret."""

    box_width, box_height = BOX_WIDTH, BOX_HEIGHT

    def __init__(self, plan: Plan, journey: Journey | None = None) -> None:
        self.plan, self.journey = plan, journey
        rows = _rows(plan)
        self.width = max(map(len, rows), default=1) * COLUMN + 2 * MARGIN
        self.height = len(rows) * ROW - (ROW - BOX_HEIGHT) + 8
        self.centres = {
            key: (
                (self.width + (2 * place + 1 - len(row)) * COLUMN) // 2,
                4 + BOX_HEIGHT // 2 + number * ROW,
            )
            for number, row in enumerate(rows)
            for place, key in enumerate(row)
        }

    def _state(self, key: str) -> str:
        if self.journey is None:
            return ""
        if self.journey.scene.key == key:
            return "here"
        return "flown" if any(step.chapter.key == key for step in self.journey.steps) else "ahead"

    @property
    def boxes(self) -> list[Box]:
        boxes = []
        for key, scene in self.plan.scenes.items():
            kind, state = "chapter", self._state(key)
            if isinstance(scene, Ending):
                kind = "victory" if scene.victory else "defeat"
            title = "?" if state == "ahead" else scene.title
            lines = wrap(title, LETTERS, max_lines=2, placeholder="…")
            boxes.append(Box(key, lines, kind, state, *self.centres[key]))
        return boxes

    @property
    def links(self) -> list[Link]:
        taken = self.journey.links_taken if self.journey else set()
        untaken = "ahead" if self.journey else ""
        return [
            Link(
                self._path(chapter.key, sequel.next, verdict),
                verdict,
                "flown" if (chapter.key, verdict) in taken else untaken,
            )
            for chapter in self.plan.chapters
            for verdict, sequel in chapter.sequels.items()
            if sequel.next in self.centres
        ]

    def _path(self, start: str, end: str, verdict: str) -> str:
        (x, y), (to_x, to_y) = self.centres[start], self.centres[end]
        if to_y <= y:
            x, to_x = x + BOX_WIDTH // 2, to_x + BOX_WIDTH // 2
            bend = max(x, to_x) + MARGIN
            return f"M{x} {y + 8}C{bend} {y + 16} {bend} {to_y - 16} {to_x} {to_y - 8}"
        apart = {"won": -14, "lost": 14}.get(verdict, 0)
        x, y, to_x, to_y = x + apart, y + BOX_HEIGHT // 2, to_x + apart, to_y - BOX_HEIGHT // 2
        # A link that skips a row swings wide of the boxes in it.
        swing = apart * 6 if to_y - y > ROW else 0
        middle = (y + to_y) // 2
        return f"M{x} {y}C{x + swing} {middle} {to_x + swing} {middle} {to_x} {to_y}"


def _rows(plan: Plan) -> list[list[str]]:
    """Put each scene below all that lead on to it. Endings share the last row."""
    scenes = plan.scenes
    order: list[str] = []
    seen: set[str] = set()

    def onward(key: str) -> list[str]:
        scene = scenes[key]
        links = [s.next for s in scene.sequels.values()] if isinstance(scene, Chapter) else []
        return [link for link in links if isinstance(scenes.get(link), Chapter)]

    def visit(key: str) -> None:
        if key not in seen:
            seen.add(key)
            for link in reversed(onward(key)):
                visit(link)
            order.insert(0, key)

    for key, scene in scenes.items():
        if isinstance(scene, Chapter):
            visit(key)
    depths = dict.fromkeys(order, 0)
    for place, key in enumerate(order):
        for link in set(onward(key)).intersection(order[place + 1 :]):
            depths[link] = max(depths[link], depths[key] + 1)
    rows = defaultdict[int, list[str]](list)
    for key in order:
        rows[depths[key]].append(key)
    endings = [key for key, scene in scenes.items() if isinstance(scene, Ending)]
    return [row for row in (*(rows[depth] for depth in sorted(rows)), endings) if row]
