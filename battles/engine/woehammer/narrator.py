"""A report retold. It keeps its own names for things, so that no later rule changes a story."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from battles.engine.core.events import Event
from battles.engine.core.missions.narrator import MissionNarrator
from battles.engine.core.report import Report
from battles.engine.core.story import QUARTERS, Arc, Beat, Board, Feature, Gauge, Pose, Shot

LABELS = {
    "weapons": "Weapons",
    "shields": "Shields",
    "propulsion": "Propulsion",
    "transported": "Transported units",
    "navigation": "Navigation",
}
CONDITIONS = ("sound", "damaged", "failed")
STRUCK = {
    "weapons": ("Fire breaks out on the gun decks: −1 to hit.", "The guns fall silent."),
    "shields": ("The shields flicker: +1 to hit the ship.", "The shields collapse."),
    "propulsion": ("The drives falter: half speed.", "The drives go dark, and the ship drifts."),
    "transported": ("The troop decks are holed.", "The troop decks are wrecked."),
    "navigation": ("The helm jams: the ship cannot turn.", "The helm is shot away."),
}
"""What the first and the second hit on each system do."""
MODIFIERS = {
    "weapons": "damaged weapons",
    "shields": "damaged shields",
    "long_range": "long range",
    "evasion": "evasion",
    "morale": "morale",
    "traits": "traits",
    "initiative": "the initiative",
    "terrain": "asteroids in the way",
}
HAZARDS = {"asteroid": "runs through asteroids", "mines": "runs into mines"}
ABILITIES = {
    "repair": "sets to work on the damage",
    "shoot_back": "shoots back at {target}",
    "fire": "takes a free shot at {target}",
    "move": "surges onwards",
    "reroll": "rolls again",
    "shield": "shields {target} from a hit",
    "order": "gains an order",
    "explode": "goes up in a blast",
}
SIZES = {"escort": 0.7, "frigate": 0.85, "carrier": 1.2, "battleship": 1.3, "dreadnought": 1.5}
"""Each hull is drawn at this size, where a cruiser's is 1."""
LONG_RANGE = 12
TALLIES = ("Hits scored", "Damage dealt", "Repairs", "Orders failed", "Troops landed")


@dataclass
class Record:
    """One ship's battle so far."""

    damage: dict[str, int] = field(default_factory=lambda: dict.fromkeys(LABELS, 0))
    tallies: Counter[str] = field(default_factory=Counter)
    morale: str | None = None
    order_dice: tuple[int, ...] = ()


def _count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _troop_tag(troops: int, morale: str | None) -> str:
    return f"{troops} aboard, {morale}" if troops else ""


class Narrator(MissionNarrator):
    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.records = {ship: Record() for ship in self.ships}
        self.table: Event = {"size": 0, "zones": ()}
        """A mission has no `table` event, and draws its own board."""
        self.initiative: str | None = None
        """The side that has it, if either does."""

    def board(self) -> Board:
        zones = tuple(
            Feature(kind="zone", label="Landing zone", **zone) for zone in self.table["zones"]
        )
        size = self.table["size"]
        return Board(width=size, height=size, grid="square", token=2.6, features=zones)

    def figures(self, ship: str) -> dict[str, int | str]:
        record = self.records[ship]
        return {
            **{label: CONDITIONS[record.damage[system]] for system, label in LABELS.items()},
            **{heading: record.tallies[heading] for heading in TALLIES},
            "Troop morale": record.morale or "no troops",
        }

    def size(self, stats: Mapping[str, Any]) -> float:
        return SIZES.get(stats["hull"], 1)

    def arcs(self, weapon: Mapping[str, Any]) -> Iterator[Arc]:
        near, far = weapon["range"], weapon["range"] + LONG_RANGE
        label = f"{weapon['name']} {near}″, long {far}″"
        for arc in weapon["arcs"]:
            yield from (Arc(label, *QUARTERS[arc], reach) for reach in (near, far))

    def gauges(self, *ships: str) -> dict[str, tuple[Gauge, ...]]:
        return {
            ship: tuple(Gauge(LABELS[s], hits, 2) for s, hits in self.records[ship].damage.items())
            for ship in ships
        }

    def on_table(self, event: Event) -> None:
        self.table = event

    def on_deploy(self, event: Event) -> Beat | None:
        ships = event["ships"]
        for ship, start in ships.items():
            self.records[ship].morale = start["morale"]
        if event["round"]:
            return None
        troops = sum(start["troops"] for start in ships.values())
        aboard = f", with {_count(troops, 'company', 'companies')} aboard" if troops else ""
        placed = self.name(*ships) if len(ships) == 1 else f"{len(ships)} ships"
        return Beat(
            text=f"{self.fleet_name(event['side'])} deploys {placed}{aboard}.",
            places={ship: Pose(**start["at"]) for ship, start in ships.items()},
            gauges=self.gauges(*ships),
            tags={
                ship: _troop_tag(start["troops"], start["morale"])
                for ship, start in ships.items()
                if start["troops"] and self.table["zones"]
            },
        )

    def on_arrival(self, event: Event) -> Beat:
        return replace(super().on_arrival(event), gauges=self.gauges(event["ship"]))

    def on_terrain(self, event: Event) -> Beat:
        ship, hits = event["ship"], event["hits"]
        result = _count(hits, "hit") if hits else "it comes through untouched"
        text = f"{self.name(ship)} {HAZARDS[event['kind']]}: {result}.{_defence(event)}"
        return Beat(text=text, ship=ship, dice=tuple(event["dice"]), major=hits > event["saved"])

    def on_pool(self, event: Event) -> Beat:
        traits = f", {_signed(event['bonus'])} for traits" if event["bonus"] else ""
        source = f" for its {_count(event['commanders'], 'captain')}"
        if event["dice"]:
            source = f": {sum(event['dice'])} rolled, +{event['commanders']} for its captains"
        elif traits:
            traits = f", counting {_signed(event['bonus'])} for traits"
        orders = _count(event["orders"], "order")
        text = f"{self.fleet_name(event['side'])} has {orders}{source}{traits}."
        self.initiative = None
        return Beat(text=text, dice=tuple(event["dice"]))

    def on_bids(self, event: Event) -> Beat:
        a, b = (
            f"{self.fleet_name(side)} bids {event['bids'][side]}"
            + (f" ({_signed(event['bonuses'][side])} for traits)" if event["bonuses"][side] else "")
            for side in ("a", "b")
        )
        tie = event["tie_die"]
        wins = "wins the tie and acts first" if tie else "acts first"
        if event.get("initiative"):
            self.initiative, wins = event["first"], "takes the initiative, for +1 to hit"
        text = f"{a} and {b}. {self.fleet_name(event['first'])} {wins}."
        return Beat(text=text, dice=(tie,) if tie else ())

    def on_order(self, event: Event) -> Beat | None:
        ship, record = event["ship"], self.records[event["ship"]]
        record.order_dice = tuple(event["dice"])
        if event["passed"]:
            return None
        record.tallies["Orders failed"] += 1
        fails, lost = f"{self.name(ship)} fails an order to {event['order']}", ""
        if self.initiative == ship[0]:
            self.initiative, lost = None, " The initiative is lost."
        text = f"{fails}: {sum(event['dice'])} rolled, {event['needs']} needed.{lost}"
        return Beat(text=text, brief=f"{fails}.{lost}", ship=ship, dice=record.order_dice)

    def on_ability(self, event: Event) -> Beat:
        ship, target = event["ship"], event.get("target")
        does = ABILITIES[event["do"]].format(target=target and self.name(target))
        return Beat(
            text=f"{event['trait']}: {self.name(ship)} {does}.",
            ship=ship,
            dice=tuple(event.get("dice", ())),
            major=event["do"] in ("explode", "shield"),
        )

    def on_move(self, event: Event) -> Beat:
        ship, turn, distance = event["ship"], event["turn"], event["distance"]
        steps = [f"turns {abs(turn)}° to {'port' if turn > 0 else 'starboard'}"] if turn else []
        if distance:
            limping = self.records[ship].damage["propulsion"]
            steps.append(f"{'limps' if limping else 'advances'} {distance:g}″")
        start, end = Pose(**event["from"]), Pose(**event["to"])
        return Beat(
            text=f"{self.name(ship)} {' and '.join(steps) or 'holds station'}.",
            ship=ship,
            dice=() if "exception" in event else self.records[ship].order_dice,
            path=(start, Pose(start.x, start.y, end.heading), end),
        )

    def on_attack(self, event: Event) -> Beat:
        ship, target, hits = event["ship"], event["target"], event["hits"]
        self.records[ship].tallies["Hits scored"] += hits
        reasons = ", ".join(
            f"{_signed(change)} for {MODIFIERS[key]}"
            for key, change in event["modifiers"].items()
            if change
        )
        needs = f"{event['needs']}+ ({reasons})" if reasons else f"{event['needs']}+"
        attacks = "sends boarders" if event["boats"] else f"fires {event['weapon']}"
        misses = "none gets near" if event["boats"] else "every shot misses"
        text = (
            f"{self.name(ship)} {attacks} at {self.name(target)} from "
            f"{event['range']:.1f}″, needing {needs}: "
            f"{_count(hits, 'hit') if hits else misses}.{_defence(event)}"
        )
        through = hits - event["saved"] - event["stopped"] - event["absorbed"]
        shot = Shot(target=target, hit=through > 0, style="missile" if event["boats"] else "gun")
        result = f"{_count(through, 'hit')} through" if through else "no harm done"
        brief = f"{self.name(ship)} {attacks} at {self.name(target)}: {result if hits else misses}."
        return Beat(text=text, brief=brief, ship=ship, dice=tuple(event["dice"]), shot=shot)

    def on_system_hit(self, event: Event) -> Beat:
        ship, system, damage = event["ship"], event["system"], event["damage"]
        self.records[ship].damage[system] = damage
        where = f"{self.name(ship)}’s {LABELS[system].lower()}"
        if picked := event["table_die"] is None:
            opening = f"On a {event['hit_die']}, {self.name(event['by'])} picks out {where}."
        else:
            opening = f"A hit strikes {where}."
        if event["wasted"]:
            result = "There is nothing left there to break."
        else:
            result = STRUCK[system][damage - 1]
            if event["by"]:
                self.records[event["by"]].tallies["Damage dealt"] += 1
        return Beat(
            text=f"{opening} {result}",
            ship=ship,
            dice=(event["hit_die" if picked else "table_die"],),
            major=damage == 2 and not event["wasted"],
            gauges=self.gauges(ship),
        )

    def on_morale(self, event: Event) -> Beat:
        ship, morale = event["ship"], event["morale"]
        self.records[ship].morale = morale
        return Beat(
            text=f"The troops in {self.name(ship)}’s holds are now {morale}.",
            ship=ship,
            major=morale == "broken",
            tags={ship: _troop_tag(event["troops"], morale)} if self.table["zones"] else {},
        )

    def on_repair(self, event: Event) -> Beat:
        ship, system, damage = event["ship"], event["system"], event["damage"]
        self.records[ship].damage[system] = damage
        self.records[ship].tallies["Repairs"] += 1
        who = "hull" if event.get("exception") and event["die"] else "crew"
        does = "gets the {} working again, after a fashion" if damage else "mends the {}"
        return Beat(
            text=f"{self.name(ship)}’s {who} {does.format(LABELS[system].lower())}.",
            ship=ship,
            dice=(event["die"],) if event["die"] else (),
            major=bool(damage),
            gauges=self.gauges(ship),
        )

    def on_repair_failed(self, event: Event) -> Beat:
        ship, system = event["ship"], LABELS[event["system"]].lower()
        text = f"{self.name(ship)}’s crew fails to mend the {system}, needing {event['needs']}+."
        return Beat(text=text, ship=ship, dice=(event["die"],))

    def on_landing(self, event: Event) -> Beat:
        ship, morale = event["ship"], event["morale"]
        self.records[ship].tallies["Troops landed"] += event["companies"]
        companies = _count(event["companies"], f"{morale} company", f"{morale} companies")
        return Beat(
            text=f"{self.name(ship)} lands {companies}, for {event['score']} victory points.",
            ship=ship,
            major=True,
            mission=True,
            tags={ship: _troop_tag(event["troops"], morale)},
        )


def _defence(attack: Event) -> str:
    """What became of the hits, as sentences that each begin with a space."""
    text = ""
    for key, dice, does in (
        ("saved", "save_dice", "Armour saves"),
        ("stopped", "flak_dice", "A second roll stops"),
    ):
        if attack.get(dice):
            text += f" {does} {attack[key] or 'none'} (rolled {', '.join(map(str, attack[dice]))})."
    if attack.get("absorbed"):
        text += f" The ship shrugs off {_count(attack['absorbed'], 'hit')}."
    return text
