"""Tells the events of a mission, which are the same in every game."""

import msgspec
from msgspec.structs import replace

from battles.engine.core.events import Event
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.board import cargo_key
from battles.engine.core.missions.results import opening_of
from battles.engine.core.report import Report
from battles.engine.core.story import Beat, Board, Narrator, Pose, Story

_DEEDS = {
    m.HOLD: "{fleet} holds its ground",
    m.DESTROY: "{ship} is out of the battle",
    m.PROTECT: "{ship} has come through",
    m.EXIT: "{ship} breaks through",
    m.REACH: "{ship} arrives",
    m.SCAN: "{ship} completes a scan",
    m.RETRIEVE: "{ship} brings the cargo home",
    m.SURVIVE: "{fleet} has held out",
}


class MissionNarrator(Narrator):
    """A game that has missions builds its narrator on this one, and tells its own terrain."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.opening = opening_of(report.events) or {}

    def story(self) -> Story:
        story = super().story()
        if not self.opening:
            return story
        profiles = {
            ship: replace(profile, mark=self._mark(ship))
            for ship, profile in story.profiles.items()
        }
        return replace(
            story, board=msgspec.convert(self.opening["board"], Board), profiles=profiles
        )

    def _mark(self, ship: str) -> str:
        return "; ".join(o["title"] for o in self.opening["objectives"] if ship in o["marked"])

    def _title(self, event: Event) -> str:
        return str(self.opening["objectives"][event["objective"]]["title"])

    def on_mission(self, event: Event) -> Beat:
        titles = "; ".join(objective["title"] for objective in event["objectives"])
        aims = f" Objectives: {titles}." if titles else ""
        text = f"The mission is “{event['name']}”, and ends after round {event['rounds']}.{aims}"
        return Beat(text=text, major=True, scores={"a": 0, "b": 0})

    def on_arrival(self, event: Event) -> Beat:
        ship, (x, y) = event["ship"], event["board"]
        places = {ship: Pose(x, y, event["heading"])}
        return Beat(
            text=f"{self.name(ship)} joins the battle.", ship=ship, major=True, places=places
        )

    def on_objective(self, event: Event) -> Beat:
        ship = event.get("ship") or event.get("target") or ""
        fleet, kind = self.fleet_name(event["side"]), event["kind"]
        deed = _DEEDS[kind].format(fleet=fleet, ship=ship and self.name(ship))
        scorer = f" to {fleet}" if ship else ""
        worth = f"{event['points']} VP{scorer} for" if event["points"] else "this counts for"
        cargo = cargo_key(event["objective"])
        by_its_deed = kind in (m.EXIT, m.REACH, m.SCAN, m.RETRIEVE)
        return Beat(
            text=f"{deed}: {worth} “{self._title(event)}”.",
            ship=ship if by_its_deed else "",
            major=True,
            mission=by_its_deed,
            scores=event["scores"],
            carrying={cargo: ""} if kind == m.RETRIEVE else {},
            spent=(cargo,) if kind == m.RETRIEVE else (),
        )

    def on_attrition(self, event: Event) -> Beat:
        fleet, ship = self.fleet_name(event["side"]), self.name(event["target"])
        return Beat(text=f"{fleet} scores {event['points']} VP for {ship}.", scores=event["scores"])

    def on_control(self, event: Event) -> Beat:
        side, key = event["side"], event["zone"]
        zone = next(zone["name"] for zone in self.opening["zones"] if zone["key"] == key)
        text = f"{self.fleet_name(side)} takes {zone}." if side else f"Nobody holds {zone} now."
        return Beat(text=text, holders={key: side or ""})

    def on_cargo(self, event: Event) -> Beat:
        ship, cargo = event.get("ship") or event["by"], cargo_key(event["objective"])
        if event["action"] == "taken":
            text = f"{self.name(ship)} picks up the cargo for “{self._title(event)}”."
            return Beat(text=text, ship=ship, major=True, carrying={cargo: ship})
        x, y = event["board"]
        text = f"The cargo of {self.name(ship)} is adrift."
        return Beat(text=text, major=True, carrying={cargo: ""}, dropped={cargo: Pose(x, y, 0)})

    def on_escaped(self, event: Event) -> Beat:
        beat = super().on_escaped(event)
        if "objective" in event:
            return replace(beat, text=f"{self.name(event['ship'])} is safely away.")
        return beat
