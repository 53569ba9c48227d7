"""Galactica in order of play, for two people with real dice."""

import re

from battles.engine.core.events import Event
from battles.engine.core.guide import Guide, Kit, Layout, Piece
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.sheet import Table
from battles.engine.galactica.actions import ACTIONS
from battles.engine.galactica.deployment import HEAD_START
from battles.engine.galactica.guide import figures
from battles.engine.galactica.guide.chapters import NEWER_CHAPTERS, chapters
from battles.engine.galactica.gunnery import BASE_NUMBER
from battles.engine.galactica.hexes import COLUMNS, MIDDLE_COLUMN, MIDDLE_ROW, ROWS
from battles.engine.galactica.house import HouseRules
from battles.engine.galactica.scenarios import ROUND_LIMIT

_PLAN_SHEET = Table(
    title="Plan sheet",
    head=("Class", "Action", "Difficulty", *map(str, range(1, ROUND_LIMIT + 1))),
    rows=(
        *(
            (a.group, a.name, f"{a.difficulty}{' − agility' if a.nimble else ''}")
            for a in ACTIONS.values()
        ),
        *(("", line, "") for line in ("Total difficulty", "New speed", "Evasion")),
    ),
)
_STEPS = {"L": "left", "R": "right", "<": "slip left", ">": "slip right", "U": "face about"}


def guide(house: HouseRules, kit: MissionKit | None) -> Guide:
    return Guide(
        needs=f"A map of {COLUMNS} by {ROWS} hexes, ten six-sided dice (one of another colour, as "
        "the wild die) and pencils. From the kit: the map, markers, and a card, a counter and a "
        "plan sheet for each craft.",
        round=(
            "Roll for initiative, and note who is tailing whom.",
            "Write a secret plan for every craft.",
            "Reveal them: change speeds, roll piloting, and try repairs.",
            "Move one craft at a time. Each fires as its move ends.",
        ),
        victory="Destroy every enemy craft. If the last of them leaves the map, or after "
        f"{ROUND_LIMIT} rounds, more VP wins. In My little Shuttle, the runner’s fate decides.",
        chapters=(*chapters(house), *(NEWER_CHAPTERS if kit else ())),
        layouts=(
            Layout(
                scenario="dogfight",
                text=f"The first fleet starts in column 1 and the second in column {COLUMNS}, "
                "facing each other. Each side then rolls 2d6, and runs all its craft straight in "
                "by that many hexes, as the dotted lines show.",
            ),
            Layout(scenario="shuttle", text=_chase(house)),
        ),
        kit=Kit(
            counter_inches=5 / 8,
            templates=(figures.ARCS,),
            markers=(
                Piece("Initiative", 1, 1),
                Piece("Moved", 12, 0.55),
                Piece("Tailing", 6, 0.55),
                *((Piece("Cargo", 3, 0.55), Piece("Zone", 4, 0.55)) if kit else ()),
            ),
            plan_sheet=_PLAN_SHEET,
        ),
        working=_working,
    )


def _chase(house: HouseRules) -> str:
    if not house.chase:
        return "Start on opposite edges, as for a dogfight, but nobody runs in."
    middle = MIDDLE_COLUMN + 1
    return (
        f"The runner starts at speed 0 in column {middle}, row {MIDDLE_ROW + 1}, facing away from "
        f"the attackers. They line up {HEAD_START} columns behind it: in column "
        f"{middle + HEAD_START} if the first fleet defends, or else {middle - HEAD_START}. The "
        "escorts line up on the runner as if it were their first craft, but face the attackers. "
        "Nobody runs in. The runner may not plan turbo, over-accelerate or overspeed."
    )


def _working(event: Event) -> str:
    match event["type"]:
        case "plan" if event["actions"]:
            parts = (
                f"{ACTIONS[a].name.lower()} {event['difficulties'][a]}" for a in event["actions"]
            )
            return f"Difficulty {event['difficulty']}: {' + '.join(parts)}."
        case "move":
            return f"Turn number {event['turn_number']}. Course: {_course(event['steps'])}."
        case "attack" if event["weapon_kind"] == "gun":
            return _shot(event)
        case "damage" if "cause" not in event:
            rolled = sum(event["dice"])
            return (
                f"{rolled} on the dice, {event['total'] - rolled:+} for power, shields and traits."
            )
    return ""


def _course(steps: str) -> str:
    legs = re.findall("F+|.", steps)
    return ", ".join(_STEPS.get(leg, f"{len(leg)} ahead") for leg in legs) or "none"


def _shot(event: Event) -> str:
    base, distance = BASE_NUMBER["gun"], event["range"]
    evasion = len(event["dodge"])
    dodge = (
        f" The target has evasion {evasion}, and rolls the last of these dice." if evasion else ""
    )
    return (
        f"The number is {base}, +{distance} for range, and {event['number'] - base - distance:+} "
        f"for relative speed and any modifiers. The wild die is {event['dice'][0]}.{dodge}"
    )
