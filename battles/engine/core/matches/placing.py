"""Deploying a ship on an open table, in a strip along its side's edge or in a mission's zone."""

from abc import abstractmethod
from cmath import rect
from collections.abc import Iterator
from math import radians
from typing import ClassVar

from msgspec import Struct

from battles.engine.core.matches.prompts import Json, Offer, Preview, Reach, Sector, Step
from battles.engine.core.matches.questions import Asked, Question, shaped
from battles.engine.core.missions.mission import Start
from battles.engine.core.story import Pose

NUDGE = 2
"""One press of a button moves a ship this many inches."""


class Place(Struct, frozen=True):
    x: float
    y: float
    heading: float


class Placing(Question[Asked]):
    """A question that asks where a ship deploys.

    Its answers are written `{"x", "y", "heading"}`, and read as the game's own `shape`.
    """

    kind, control, confirm = "deploy", "path", "Deploy here"
    shape: ClassVar[type]
    turn: ClassVar[float]
    """One press of a button turns a ship this many degrees."""

    @abstractmethod
    def strip(self) -> tuple[float, float, float, float]:
        """Give two opposite corners of the strip in which the ship may deploy."""

    @abstractmethod
    def circle(self) -> Start | None:
        """In a mission, give the deployment zone that takes the place of the strip."""

    @abstractmethod
    def place_in_line(self) -> tuple[int, int]:
        """How many of its side's ships come before this one, and how many it has."""

    @abstractmethod
    def arcs(self) -> tuple[Sector, ...]: ...

    def reach(self) -> Reach:
        if zone := self.circle():
            return Reach(at=Pose(zone.x, zone.y, 0), width=360, radius=zone.radius)
        return Reach(box=self.strip())

    def prompt(self) -> str:
        return f"Where does {self.names[self.ship]} start?"

    def read(self, data: Json) -> object:
        return shaped(data, self.shape, "a place and a heading")

    def write(self, answer: Place) -> Json:
        return {"x": answer.x, "y": answer.y, "heading": answer.heading}

    def _at(self, x: float, y: float, heading: float) -> Json:
        """Find the nearest place at which the ship may deploy."""
        if zone := self.circle():
            # The margin keeps the place inside the circle once it has been rounded.
            out, most = complex(x, y) - zone.centre, zone.radius - 0.1
            place = zone.centre + out * most / max(most, abs(out))
            x, y = place.real, place.imag
        else:
            west, south, east, north = self.strip()
            x, y = max(west, min(east, x)), max(south, min(north, y))
        heading = int(heading) if heading == int(heading) else heading
        return {"x": round(x, 1), "y": round(y, 1), "heading": heading % 360}

    def _on_the_line(self, along: float) -> Json:
        """Find a place at the front of the strip, so far along it, and facing the enemy."""
        if zone := self.circle():
            place = zone.centre + 3j * (0.5 - along) * rect(zone.radius, radians(zone.heading))
            return self._at(place.real, place.imag, zone.heading)
        west, _, east, north = self.strip()
        x, heading = (east, 0) if self.decision.side == "a" else (west, 180)
        return self._at(x, along * north, heading)

    def first_draft(self) -> Json:
        before, ships = self.place_in_line()
        return self._on_the_line(0.25 + 0.5 * (before + 0.5) / ships)

    def spread(self) -> list[object]:
        return [self.read(self._on_the_line(along)) for along in (0.5, 0.35, 0.65, 0.2, 0.8)]

    def offer(self, answer: Place) -> Offer:
        label = f"At {answer.x:g}″, {answer.y:g}″, heading {answer.heading:g}°"
        return Offer(answer=self.write(answer), label=label, draft=self.write(answer))

    def aim(self, draft: Json, point: complex) -> Json:
        return self._at(point.real, point.imag, shaped(draft, Place, "a place").heading)

    def preview(self, draft: Json) -> Preview:
        place = shaped(draft, Place, "a place")
        return Preview(
            draft=draft,
            answer=draft,
            fault=self.fault(self.read(draft)),
            ship=self.ship,
            path=(Pose(place.x, place.y, place.heading),),
            arcs=self.arcs(),
            reach=self.reach(),
            steps=tuple(self._nudges(place)),
        )

    def _nudges(self, place: Place) -> Iterator[Step]:
        for label, group, east, north, turn in (
            ("Up", "Place", 0, NUDGE, 0),
            ("Down", "Place", 0, -NUDGE, 0),
            ("Left", "Place", -NUDGE, 0, 0),
            ("Right", "Place", NUDGE, 0, 0),
            ("Port", "Turn", 0, 0, self.turn),
            ("Starboard", "Turn", 0, 0, -self.turn),
        ):
            moved = self._at(place.x + east, place.y + north, place.heading + turn)
            fault = "That is the edge of your zone." if moved == self.write(place) else ""
            yield Step(label=label, group=group, draft=moved, fault=fault)
