"""A report's events, told as a story and drawn as a replay. Nothing here consults the rules."""

from cmath import rect
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import radians
from typing import Any, Literal

from msgspec.structs import replace

from battles.engine.core.events import Event
from battles.engine.core.missions.narrator import MissionNarrator
from battles.engine.core.report import Report
from battles.engine.core.story import (
    QUARTERS,
    Arc,
    Beat,
    Board,
    Feature,
    Gauge,
    Pose,
    Shot,
)

STICK = 3
FIGURES = ("Actions", "Shots", "Hits", "Damage dealt", "Damage taken", "Inches flown")

_NUMBERS = ("no", "one", "two", "three", "four")
_FEATURES: Mapping[str, Literal["obstacle", "objective", "zone"]] = {
    "asteroid": "obstacle",
    "beacon": "objective",
    "jump_point": "zone",
}
_RESULTS = {"miss": "misses", "lucky": "lands a lucky hit", "hit": "hits", "heavy": "hits squarely"}
_SAVES = {
    "speed": ("cannot outrun the shot.", "is moving too fast, and the shot falls astern."),
    "screen": ("gets no help from the screen.", "is saved by the screen."),
}
_EXITS = {
    "withdrew": "leaves the table and withdraws.",
    "fled": "breaks off and runs for home.",
    "jumped": "jumps to safety.",
}
_ABILITIES = {
    "repair": "repairs 1 damage",
    "reroll": "rolls again",
    "absorb": "shields {} from the hit",
    "shoot_back": "shoots back at {}",
    "dash": "dashes ahead",
    "dazzle": "dazzles {}",
    "seize": "takes charge of the fight",
    "explode": "blows up among the enemy",
}
_ASPECTS = {
    "fore": "head on",
    "aft": "from behind",
    "port": "into its port side",
    "starboard": "into its starboard side",
}


def _count(number: int, thing: str) -> str:
    word = _NUMBERS[number] if number < len(_NUMBERS) else number
    return f"{word} {thing}{'' if number == 1 else 's'}"


def _series(clauses: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(clauses[:-1]), clauses[-1])))


def _way(turn: float) -> str:
    return "port" if turn > 0 else "starboard"


def _pose(place: Mapping[str, float]) -> Pose:
    return Pose(place["x"], place["y"], place["heading"])


def _path(move: Event) -> Iterator[Pose]:
    yield (start := _pose(move["from"]))
    point, heading = complex(start.x, start.y), start.heading
    for stick in move["sticks"][:-1]:
        point += rect(STICK, radians(heading + stick["turn_start"]))
        heading += stick["turn_start"] + stick["turn_end"]
        yield Pose(round(point.real, 2), round(point.imag, 2), heading % 360)
    yield _pose(move["to"])


def _manoeuvres(sticks: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    tight = [s["turn_start"] + s["turn_end"] for s in sticks if s["kind"] == "tight"]
    if len(tight) > 1:
        yield f"hauls through {_count(len(tight), 'tight turn')}"
    elif tight:
        yield f"breaks hard to {_way(tight[0])}"
    for stick in sticks:
        if stick["kind"] == "slip":
            yield f"sideslips to {_way(stick['turn_start'])}"
        elif stick["kind"] == "reverse" and stick["passed"]:
            yield "whips round in a reverse turn"
        elif stick["kind"] == "reverse":
            yield "fumbles a reverse turn"


def _course(sticks: Sequence[Mapping[str, Any]]) -> str:
    turns = [stick["turn_end"] for stick in sticks]
    if not sticks:
        return "hangs still"
    if min(turns) < 0 < max(turns):
        return "weaves"
    if not any(turns):
        return "flies straight on"
    return f"{'banks' if abs(sum(turns)) >= 45 else 'eases'} to {_way(sum(turns))}"


def _total(roll: Mapping[str, Any]) -> str:
    changes = {"Combat": roll["combat"], **roll["modifiers"]}
    parts = (f"{name} {'−' if n < 0 else '+'}{abs(n)}" for name, n in changes.items())
    return f"{roll['total']} (die {roll['die']}, {', '.join(parts)})"


class EaglesNarrator(MissionNarrator):
    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.setup = next(event for event in report.events if event["type"] == "setup")
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self.plights: dict[str, str] = {}
        self.guarded: dict[str, bool] = {}
        self.names = {ship: self.name(ship) for ship in self.ships}

    def board(self) -> Board:
        features = tuple(
            Feature(
                kind=_FEATURES[marker["kind"]],
                x=marker["x"],
                y=marker["y"],
                radius=marker["radius"],
                label="" if marker["kind"] == "asteroid" else marker["name"],
            )
            for marker in self.setup["markers"]
        )
        size = self.setup["size"]
        return Board(width=size, height=size, grid="square", token=1.6, features=features)

    def figures(self, ship: str) -> dict[str, int | str]:
        beacons = ("Beacons",) if self.report.scenario == "reconnaissance" else ()
        return {heading: self.counts[ship][heading] for heading in (*FIGURES, *beacons)}

    def size(self, stats: Mapping[str, Any]) -> float:
        return float(0.7 + stats["durability"] / 10)

    def arcs(self, weapon: Mapping[str, Any]) -> Iterator[Arc]:
        for arc in weapon["arcs"]:
            yield Arc(f"{weapon['name']} {weapon['range']}″", *QUARTERS[arc], weapon["range"])

    def _beat(self, event: Event, deed: str, brief: str = "", **rest: Any) -> Beat:
        """A sentence of which the event's ship is the subject."""
        ship, name = event["ship"], self.names[event["ship"]]
        return Beat(text=f"{name} {deed}", brief=brief and f"{name} {brief}", ship=ship, **rest)

    def _tags(self, ship: str, plight: str = "") -> dict[str, str]:
        """The words beside a ship: its latest plight, and whether it is on guard."""
        if plight:
            self.plights[ship] = plight
        words = (self.plights.get(ship), "On guard" if self.guarded.get(ship) else "")
        return {ship: ", ".join(filter(None, words)).capitalize()}

    def on_setup(self, event: Event) -> Beat:
        ships = event["ships"]
        rocks = any(marker["kind"] == "asteroid" for marker in event["markers"])
        return Beat(
            text=f"{self.fleet_name('a')} and {self.fleet_name('b')} face each other across "
            f"{'an asteroid field' if rocks else 'open space'}.",
            major=True,
            places={ship: _pose(start) for ship, start in ships.items()},
            gauges={ship: (Gauge("Damage", 0, s["durability"] + 1),) for ship, s in ships.items()},
        )

    def on_arrival(self, event: Event) -> Beat:
        filed = dict(zip(self.ships, self.report.filed_ships(), strict=True))[event["ship"]]
        boxes = filed["design"]["stats"]["durability"] + 1
        return replace(
            super().on_arrival(event), gauges={event["ship"]: (Gauge("Damage", 0, boxes),)}
        )

    def on_deploy(self, event: Event) -> Beat:
        return self._beat(event, "takes up position.", places={event["ship"]: _pose(event)})

    def on_escort(self, event: Event) -> Beat:
        deed = f"must reach the jump point, which opens in round {event['jump_round']}."
        return self._beat(event, deed, major=True, tags=self._tags(event["ship"], "Under escort"))

    def on_initiative(self, event: Event) -> Beat:
        deed = "wins the roll for" if "dice" in event else "seizes"
        text = f"{self.fleet_name(event['side'])} {deed} the initiative."
        return Beat(text=text, dice=tuple(event.get("dice", ())))

    def on_activation(self, event: Event) -> Beat:
        ship, dice, guard = event["ship"], event["dice"], event.get("guard", False)
        self.counts[ship]["Actions"] += event["actions"]
        changed, self.guarded[ship] = guard != self.guarded.get(ship, False), guard
        tags = self._tags(ship) if changed else {}
        rolled = "one die" if len(dice) == 1 else f"{_NUMBERS[len(dice)]} dice"
        actions = _count(event["actions"], "action")
        stance = "keeps on guard and " if guard else ""
        deed = f"{stance}rolls {rolled}, needing {event['quality']}+, and has {actions}"
        if "exception" in event:
            deed += f" with {event['exception']}"
        slip = " The failures give the enemy an opening." if event["penalty"] else ""
        brief = f"{'fumbles, and ' if event['penalty'] else ''}has {actions}."
        return self._beat(event, f"{deed}.{slip}", brief, dice=tuple(dice), tags=tags)

    def on_draw(self, event: Event) -> Beat:
        return Beat(text=f"{self.fleet_name(event['side'])} draws {event.get('card', 'a card')}.")

    def on_discard(self, event: Event) -> Beat:
        return Beat(
            text=f"{self.fleet_name(event['side'])} discards {event.get('card', 'a card')}."
        )

    def on_card(self, event: Event) -> Beat:
        return self._beat(
            event, f"plays {event['card']}: “{event['text']}”", f"plays {event['card']}."
        )

    def on_move(self, event: Event) -> Beat:
        sticks, thrust = event["sticks"], event["thrust"]
        self.counts[event["ship"]]["Inches flown"] += STICK * len(sticks)
        deeds = list(_manoeuvres(sticks)) or [_course(sticks)]
        if thrust:
            deeds.insert(0, "opens the throttle" if thrust > 0 else "fires the retros")
        distance = f", covering {STICK * len(sticks)}″" if sticks else ""
        return self._beat(
            event,
            f"{_series(deeds)}{distance}.",
            dice=tuple(stick["die"] for stick in sticks if "die" in stick),
            path=tuple(_path(event)),
            boosted=thrust > 0,
        )

    def on_asteroid(self, event: Event) -> Beat:
        deed = "skims past an asteroid." if event["passed"] else "clips an asteroid."
        return self._beat(event, deed, dice=(event["die"],), major=not event["passed"])

    def on_terrain(self, event: Event) -> Beat:
        deed = "slips through a minefield." if event["passed"] else "strikes a mine."
        return self._beat(event, deed, dice=(event["die"],), major=not event["passed"])

    def on_ability(self, event: Event) -> Beat:
        ship, target = event["ship"], event.get("target")
        whom = "itself" if target == ship else self.names.get(target or "", "")
        deed = f"uses {event['trait']}, and {_ABILITIES[event['do']].format(whom)}."
        beat = self._beat(event, deed, dice=tuple(event.get("dice", ())), major=True)
        if "to" in event:
            return replace(beat, path=(_pose(event["from"]), _pose(event["to"])), boosted=True)
        if "total" not in event:
            return beat
        gauge = Gauge("Damage", event["total"], event["durability"] + 1)
        if self.plights.get(ship) == "Critical":
            del self.plights[ship]
        return replace(beat, gauges={ship: (gauge,)}, tags=self._tags(ship))

    def on_lock(self, event: Event) -> Beat:
        scan = Shot(target=event["target"], hit=True, style="scan")
        return self._beat(event, f"locks on to {self.names[event['target']]}.", shot=scan)

    def on_survey(self, event: Event) -> Beat:
        self.counts[event["ship"]]["Beacons"] += 1
        return self._beat(event, f"scans beacon {event['beacon']}.", major=True, mission=True)

    def on_reaction(self, event: Event) -> Beat:
        enemy = self.names[event["enemy"]]
        if event["reaction"] == "dodge":
            deed = "jinks away from" if event["passed"] else "is too slow to dodge"
            deed += f" a missile from {enemy}."
        elif event["passed"]:
            deed = f"reacts as {enemy} crosses the sights."
        else:
            deed = f"is too slow for a snap shot at {enemy}."
        return self._beat(event, deed, dice=(event["die"],))

    def on_attack(self, event: Event) -> Beat:
        attack, defence, hit = event["attack"], event["defence"], event["hit"]
        self.counts[event["ship"]].update(Shots=1, Hits=int(hit))
        verb = "launches" if event["missile"] else "snap-fires" if event["snap"] else "fires"
        return self._beat(
            event,
            f"{'takes aim, ' if event['aimed'] else ''}{verb} the {event['weapon']} at "
            f"{self.names[event['target']]}, {_ASPECTS[event['aspect']]} at {event['range']:g}″, "
            f"and {_RESULTS[event['result']]}: {_total(attack)} against {_total(defence)}.",
            f"{'hits' if hit else 'misses'} {self.names[event['target']]}.",
            dice=(attack["die"], defence["die"]),
            major=hit,
            shot=Shot(
                target=event["target"], hit=hit, style="missile" if event["missile"] else "gun"
            ),
        )

    def on_save(self, event: Event) -> Beat:
        deed = _SAVES[event["save"]][event["passed"]]
        return self._beat(event, deed, dice=(event["die"],), major=event["passed"])

    def on_glance(self, event: Event) -> Beat:
        return self._beat(
            event, "is unhurt: the shot glances off.", dice=(event["die"],), major=True
        )

    def on_damage(self, event: Event) -> Beat:
        ship, amount, most = event["ship"], event["amount"], event["durability"] + 1
        self.counts[ship]["Damage taken"] += amount
        if event["by"]:
            self.counts[event["by"]]["Damage dealt"] += amount
        upshot = {
            "sound": f" ({event['total']} of {most} boxes)",
            "critical": " and is critical, trailing smoke",
            "destroyed": ", more than the hull can bear",
        }[event["state"]]
        return self._beat(
            event,
            f"takes {amount} damage{upshot}.",
            dice=(event["die"],) if event["die"] else (),
            major=event["state"] != "destroyed",
            gauges={ship: (Gauge("Damage", min(event["total"], most), most),)},
            tags=self._tags(ship, "Critical") if event["state"] == "critical" else {},
        )

    def on_nerve(self, event: Event) -> Beat:
        deed = "holds its nerve" if event["passed"] else "loses its nerve"
        text = f"{self.fleet_name(event['side'])} counts its losses and {deed}"
        text += f", rolling {event['die']} and needing {event['needed']}+."
        return Beat(text=text, dice=tuple(event.get("dice", [event["die"]])), major=True)

    def on_escaped(self, event: Event) -> Beat:
        if (how := event["how"]) not in _EXITS:
            return super().on_escaped(event)
        return self._beat(event, _EXITS[how], major=True, leaves="escaped", mission=how == "jumped")
