"""A Galactica report as a story and a replay. It reads the events, and none of today's rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from battles.engine.core.events import Event
from battles.engine.core.missions.narrator import MissionNarrator
from battles.engine.core.report import Report
from battles.engine.core.story import Arc, Beat, Board, Feature, Gauge, Pose, Shot
from battles.engine.galactica.hexes import ROW_HEIGHT, centre

SYSTEM_BOXES = 2
REACH = {"gun": 6, "cobra": 10}
HALF_ARC = {"front": 30, "wide": 90, "turret": 180}
FIGURES = ("Attacks", "Hits", "Hits taken", "Mishaps", "Repairs", "Top speed", "Wounds")

RESULTS = {
    "harmless": "The hit glances off {name}",
    "body": "{name} takes it in the body",
    "engine": "{name}’s engine is hit",
    "gun": "{name}’s weapons are hit",
    "shields": "{name}’s shields buckle",
    "steering": "{name}’s steering is hit",
    "sk1": "{name}’s cockpit is hit, and the crew lose a die of skill",
    "destroyed": "The hit tears {name} apart",
}
AFTER_TRAITS = {
    "harmless": " The shield holds.",
    "body": " It could have been far worse.",
    "destroyed": " The fuel goes up.",
}
"""What to add where a trait has changed the chart's result into this one."""
DEEDS = {
    "reroll": "rolls again",
    "shield": "shields {target}",
    "shoot_back": "shoots back at {target}",
    "fire": "fires again, at {target}",
    "dart": "darts ahead",
    "wheel": "spins to face the enemy",
    "repair": "patches its body",
    "reload": "reloads its {weapon}",
    "explode": "blows up, catching {targets}",
}
LOSSES = {
    "mines": "strays into the mines",
    "mine": "is torn open by a mine",
    "asteroid": "is smashed on the rocks",
}
MISHAPS = {
    "fumble": "{name} has both hands full, and cannot fire this round.",
    "wallow": "{name} wallows, and loses every manoeuvre this round.",
    "flameout": "{name}’s engine flames out and is damaged.",
    "overstress": "{name} overstresses the airframe.",
}
REPAIRS = {"mended": "mends it", "failed": "gets nowhere", "worsened": "makes it worse"}
LAUNCHES = {"cobra": "launches a Cobra at", "boa": "drops a Boa on", "bomb": "drops a bomb on"}


def _pose(at: Sequence[int]) -> Pose:
    column, row, facing = at
    middle = centre(column, row)
    return Pose(middle.real, middle.imag, 60.0 * facing)


def _listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def _hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count} hexes"


def _spoken(action: str) -> str:
    return action.replace("over_", "over-").replace("_", " ")


class GalacticaNarrator(MissionNarrator):
    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.briefing = report.events[0]
        self.tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.arrivals: dict[str, Event] = {}
        self.hits: dict[str, dict[str, int]] = {}
        self.hit_points: dict[tuple[str, str], int] = {}
        self.vp: defaultdict[str, float] = defaultdict(float)
        self.names = {ship: self.name(ship) for ship in self.ships}

    def board(self) -> Board:
        width = self.briefing["columns"] + 0.5
        height = round((self.briefing["rows"] + 1 / 3) * ROW_HEIGHT, 3)
        features = []
        if (runner := self.briefing["runner"]) and not self.briefing.get("chase"):
            x = width - 1.5 if self.ships[runner].side == "a" else 1.5
            features = [Feature(kind="objective", x=x, y=height / 2, radius=1, label="Exit edge")]
        return Board(width=width, height=height, grid="hex", token=1.3, features=tuple(features))

    def figures(self, ship: str) -> dict[str, int | str]:
        counted = {heading: self.tallies[ship][heading] for heading in FIGURES}
        if self.opening:
            return dict(counted)
        return {**counted, "VP scored": f"{self.vp[ship]:g}"}

    def size(self, stats: Mapping[str, Any]) -> float:
        return float(0.55 + 0.15 * stats["body"])

    def arcs(self, weapon: Mapping[str, Any]) -> Iterator[Arc]:
        reach = REACH.get(weapon["kind"], 0)
        half = HALF_ARC[
            weapon["arc"] if weapon["kind"] == "gun" else "front" if reach else "turret"
        ]
        yield Arc(f"{weapon['name']}, {_hexes(reach) if reach else 'dropped'}", -half, half, reach)

    def _gauges(self, event: Event) -> dict[str, tuple[Gauge, ...]]:
        ship = event["ship"]
        hits = self.hits[ship] = event.get("hits") or self.hits.get(ship, {"body": 0})
        arrival = self.arrivals[ship]
        gauges = [Gauge("Body", hits["body"], arrival["body"])]
        for system, count in hits.items():
            if count and system != "body":
                gauges.append(Gauge(system.title(), count, max(count, SYSTEM_BOXES)))
        for hand in arrival["crew"]:
            if most := hand["hit_points"]:
                lost = most - self.hit_points.get((ship, hand["seat"]), most)
                gauges.append(Gauge(f"{hand['seat'].title()}’s wounds", min(lost, most), most))
        return {ship: tuple(gauges)}

    def on_briefing(self, event: Event) -> Beat | None:
        if event.get("mission"):
            return None
        text = "The two sides come in from opposite edges."
        if event.get("chase"):
            runner = self.names[event["runner"]]
            text = f"{runner} is caught at rest in open space, and must get away by any edge."
        elif event["runner"]:
            text += f" {self.names[event['runner']]} must get away by the far edge."
        for side, vp in event["vp"].items():
            if vp:
                text += f" {self.fleet_name(side)} starts with {vp:g} VP."
        return Beat(text=text, major=True)

    def on_deploy(self, event: Event) -> Beat:
        ship = event["ship"]
        self.arrivals[ship] = event
        gunners = "".join(f", with {hand['name']} as gunner" for hand in event["crew"][1:])
        how = f"arrives at speed {event['speed']}"
        if self.opening and not event["speed"]:
            how = "lies at anchor"
        return Beat(
            text=f"{self.names[ship]} ({self.ships[ship].design}{gunners}) {how}.",
            ship=ship,
            places={ship: _pose(event["at"])},
            gauges=self._gauges(event),
            tags={ship: f"Speed {event['speed']}"},
        )

    def on_run_in(self, event: Event) -> Beat:
        return Beat(
            text=f"{self.fleet_name(event['side'])} runs in {_hexes(sum(event['dice']))}.",
            dice=tuple(event["dice"]),
            places={ship: _pose(at) for ship, at in event["at"].items()},
        )

    def on_initiative(self, event: Event) -> Beat:
        return Beat(
            text=f"{self.fleet_name(event['side'])} has the initiative.", dice=tuple(event["dice"])
        )

    def on_tail(self, event: Event) -> Beat:
        text = f"{self.names[event['ship']]} is on {self.names[event['target']]}’s tail."
        return Beat(text=text, ship=event["ship"])

    def on_drag(self, event: Event) -> Beat:
        ship, speed = event["ship"], event["speed_after"]
        text = f"{self.names[ship]} cannot hold that pace, and slows to {speed}."
        return Beat(text=text, ship=ship, tags={ship: f"Speed {speed}"})

    def on_plan(self, event: Event) -> Beat:
        ship, times = event["ship"], Counter[str](event["actions"])
        before, after = event["speed_before"], event["speed_after"]
        self.tallies[ship]["Top speed"] = max(self.tallies[ship]["Top speed"], after)
        turbo, inverse = times.pop("turbo", 0), times.pop("inverse_motion", 0)
        deeds = ["hits the turbo"] * turbo + ["throws in inverse motion"] * inverse
        if words := [("double " if n > 1 else "") + _spoken(key) for key, n in times.items()]:
            deeds.append(f"plans {_listed(words)}")
        text = f"{self.names[ship]} {', and '.join(deeds) or 'flies straight and level'}."
        if after != before:
            text += f" Speed goes from {before} to {after}."
        if event["computer"]:
            task = "a repair" if event["computer"] == "repair" else _spoken(event["computer"])
            text += f" The computer handles {task}."
        tag = f"Turbo {after}" if turbo else f"Speed {after}"
        return Beat(text=text, ship=ship, major=bool(inverse), tags={ship: tag})

    def on_piloting(self, event: Event) -> Beat:
        short = event["difficulty"] - event["total"]
        verdict = (
            "loses control"
            if event["mishaps"]
            else "just holds on"
            if short > 0
            else "flies the plan"
        )
        text = f"{self.names[event['ship']]} rolls {event['total']} against {event['difficulty']}"
        brief = f"{self.names[event['ship']]} {verdict}."
        dice = tuple(event["dice"])
        return Beat(text=f"{text}, and {verdict}.", brief=brief, ship=event["ship"], dice=dice)

    def on_mishap(self, event: Event) -> Beat:
        self.tallies[event["ship"]]["Mishaps"] += 1
        text = MISHAPS[event["result"]].format(name=self.names[event["ship"]])
        return self._change(event, text, major=event["result"] in ("flameout", "overstress"))

    def on_move(self, event: Event) -> Beat | None:
        ship, steps = event["ship"], event["steps"]
        if not steps:
            return None
        flown = sum(steps.count(step) for step in "F<>")
        turns = [
            f"{60 * steps.count(step)}° to {hand}"
            for step, hand in (("L", "port"), ("R", "starboard"))
            if step in steps
        ]
        text = f"{'streaks' if event['turbo'] else 'flies'} {_hexes(flown)}" if flown else "pivots"
        if "U" in steps:
            text += " into a half loop"
        elif turns:
            text += f", turning {_listed(turns)}"
        # A turn adds a pose in the same hex, and only the last of those is drawn.
        path, ends = event["path"], [*event["path"][1:], [None, None]]
        poses = [at for at, then in zip(path, ends, strict=True) if at[:2] != then[:2]]
        poses = poses if poses[0] == path[0] else [path[0], *poses]
        return Beat(
            text=f"{self.names[ship]} {text}.",
            ship=ship,
            path=tuple(map(_pose, poses)),
            boosted=event["turbo"],
        )

    def on_attack(self, event: Event) -> Beat:
        ship, kind, hit = event["ship"], event["weapon_kind"], event["hit"]
        self.tallies[ship].update(Attacks=1, Hits=int(hit))
        firer = self.names[ship] + ("’s gunner" if event["seat"] == "gunner" else "")
        how = "snaps off" if event["fire"] == "snap_fire" else "fires"
        verb = LAUNCHES.get(kind) or f"{how} {event['weapon']} at"
        where = f"from {_hexes(event['range'])}" if event["range"] else "at point-blank range"
        text = f"{firer} {verb} {self.names[event['target']]} {where}: {_roll(event)}."
        return Beat(
            text=text,
            brief=f"{firer} {'hits' if hit else 'misses'} {self.names[event['target']]}.",
            ship=ship,
            dice=(*event["dice"], *event["dodge"]),
            major=hit,
            shot=Shot(target=event["target"], hit=hit, style="gun" if kind == "gun" else "missile"),
        )

    def on_damage(self, event: Event) -> Beat:
        ship, result = event["ship"], event["result"]
        self.tallies[ship]["Hits taken"] += "cause" not in event
        critical = event["chart"] == "critical"
        roll = "a double, so critical" if critical else f"damage {event['total']}"
        upshot = RESULTS[result].format(name=self.names[ship])
        text = f"{upshot} ({roll})."
        if result != event["chart"] and not critical:
            text += AFTER_TRAITS[result]
        if event["rule"] == "G6":
            turbo = event["turbo_speed"]
            text += f" Turbo speed falls to {turbo}." if turbo else " The turbo is dead."
        return self._change(event, text, major=True, brief=f"{upshot}.")

    def on_wound(self, event: Event) -> Beat:
        ship, left = event["ship"], event["hit_points"]
        self.tallies[ship]["Wounds"] += event["damage"]
        self.hit_points[ship, event["seat"]] = left
        state = "" if left > 0 else ", and is barely conscious"
        text = f"{event['name']} is wounded for {event['damage']}, leaving {left} HP{state}."
        return self._change(event, text, major=True)

    def on_repair(self, event: Event) -> Beat:
        ship, result, number = event["ship"], event["result"], event["number"]
        self.tallies[ship]["Repairs"] += result == "mended"
        who = {"crew": self.names[ship], "computer": f"{self.names[ship]}’s computer"}
        needs = f"a Mechanic roll of {number} or less" if event["name"] else f"{number} or more"
        text = (
            f"{who.get(event['by'], event['name'])} works on the {event['system']} damage, needing "
            f"{needs}, and {REPAIRS[result]}."
        )
        return self._change(event, text, major=result == "mended")

    def on_ability(self, event: Event) -> Beat:
        ship, target = event["ship"], event.get("target")
        deed = DEEDS[event["do"]].format(
            target="itself" if target in (ship, None) else self.names[event["target"]],
            targets=_listed([self.names[each] for each in event.get("targets", ())]),
            weapon=event.get("weapon"),
        )
        return Beat(
            text=f"{event['trait']}: {self.names[ship]} {deed}.",
            ship=ship,
            major=True,
            dice=tuple(event.get("dice", ())),
            path=tuple(map(_pose, event.get("path", ()))),
            gauges=self._gauges(event) if "hits" in event else {},
        )

    def on_terrain(self, event: Event) -> Beat:
        name, strikes = self.names[event["ship"]], event["strikes"]
        if event["terrain"] == "mines":
            text = f"{name} {'sets off a mine' if strikes else 'slips through the minefield'}."
        elif strikes:
            text = f"{name} strikes {'an asteroid' if strikes == 1 else f'{strikes} asteroids'}."
        else:
            text = f"{name} threads the asteroids."
        return self._change(event, text, major=bool(strikes))

    def on_destroyed(self, event: Event) -> Beat:
        if event["by"]:
            self.vp[event["by"]] += event["vp"]
            return super().on_destroyed(event)
        fate = LOSSES.get(event.get("cause", ""), "breaks up")
        text = f"{self.names[event['ship']]} {fate}, and is lost."
        return Beat(text=text, ship=event["ship"], major=True, leaves="destroyed")

    def on_escaped(self, event: Event) -> Beat:
        if (ship := event["ship"]) != self.briefing["runner"]:
            return super().on_escaped(event)
        text, won = f"{self.names[ship]} leaves the map.", self.report.outcome.winner
        mission = won == self.ships[ship].side
        return Beat(text=text, ship=ship, major=True, leaves="escaped", mission=mission)

    def _change(self, event: Event, text: str, major: bool, brief: str = "") -> Beat:
        ship, dice, gauges = event["ship"], tuple(event["dice"]), self._gauges(event)
        return Beat(text=text, brief=brief, ship=ship, dice=dice, major=major, gauges=gauges)


def _roll(event: Event) -> str:
    automatic = event["number"] is None
    made = automatic or event["total"] >= event["number"]
    roll = "an automatic release" if automatic else f"{event['total']} against {event['number']}"
    if 6 in event["dodge"]:
        return f"{roll}, on target but dodged"
    if event["hit"]:
        return f"{roll}, a hit" if made else f"{roll}, but the wild die makes it a lucky hit"
    return f"{roll}, but the wild die spoils it" if made else f"{roll}, a miss"
