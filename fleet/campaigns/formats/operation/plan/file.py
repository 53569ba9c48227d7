"""The operation file. It is read if its shape is right, so that a draft can be stored."""

import json
from collections.abc import Callable, Iterable
from typing import cast

import msgspec

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fields import Field, Option, find_option, whole_number
from battles.engine.core.fleet import SIDES, Side
from battles.engine.core.fleetfile import check_format, write_fleet
from battles.engine.core.missions.file import write_mission
from battles.engine.core.nodes import Json, Node, clean_name, clean_text, read_object
from battles.engine.registry import find_game, read_fleet, read_mission
from fleet.campaigns.formats.operation.plan import parts
from fleet.campaigns.formats.operation.plan.parts import Chapter, Ending, Enemy, Plan, Sequel
from fleet.campaigns.season.boons import FLEET_BOONS

FORMAT = "readyroom.operation"
VERSION = 1

_FLAG = Field(key="flag", label="Flag", kind="flag", default=False)


def write_plan(plan: Plan) -> Json:
    return {"format": FORMAT, "version": VERSION, **msgspec.json.decode(msgspec.json.encode(plan))}


def plan_json(plan: Plan) -> bytes:
    """Give the file as it is exported."""
    return (json.dumps(write_plan(plan), indent=1, ensure_ascii=False) + "\n").encode()


def stored_plan(file: Json) -> Plan:
    """Open a file that `write_plan` wrote, without reading its missions and fleets again."""
    return msgspec.convert(file, Plan)


def read_plan(data: object) -> Plan:
    """Read a file from anywhere. `BadInput` lists every fault in its shape."""
    if not isinstance(game := check_format(data, FORMAT, VERSION).get("game"), str):
        raise BadInput("The file does not say which game this operation is for.")
    key = find_game(game).key
    return read_object(data, lambda node: _plan(node, key))


def _plan(node: Node, game: str) -> Plan:
    node.known |= {"format", "version", "game", "$schema"}
    return Plan(
        game=game,
        name=node.name(),
        text=node.read("text", _prose, ""),
        difficulty=node.read("difficulty", _strength, 100),
        chapters=node.children("chapters", parts.MAX_CHAPTERS, _chapter),
        endings=node.children("endings", parts.MAX_ENDINGS, _ending),
    )


def _prose(text: object) -> str:
    return clean_text(text, parts.MAX_TEXT, lines=True)


def _strength(value: object) -> int:
    return whole_number(value, parts.LEAST_STRENGTH, parts.MOST_STRENGTH)


def _one_of(keys: Iterable[str], what: str) -> Callable[[object], str]:
    return lambda word: find_option(word, [Option(key, key) for key in keys], what)


def _scene(node: Node) -> Json:
    return {
        "key": node.read("key", _key, "", required=True),
        "title": node.read("title", clean_name, "", required=True),
        "text": node.read("text", _prose, ""),
    }


def _key(value: object) -> str:
    if not parts.KEY.fullmatch(key := clean_text(value)):
        raise BadInput(f"{quoted(key)} is not 1 to 30 of a–z, 0–9, “-” and “_”.")
    return key


def _mission(value: object) -> str | Json:
    return clean_name(value) if isinstance(value, str) else write_mission(read_mission(value))


def _chapter(node: Node) -> Chapter:
    return Chapter(
        **_scene(node),
        mission=node.read("mission", _mission, cast("str | Json", ""), required=True),
        side=cast("Side", node.read("side", _one_of(SIDES, "side"), "a")),
        enemy=node.child("enemy", _enemy),
        won=node.child("won", _sequel) if node.has("won") else Sequel(),
        lost=node.child("lost", _sequel) if node.has("lost") else Sequel(),
        drew=node.child("drew", _sequel) if node.has("drew") else None,
    )


def _enemy(node: Node) -> Enemy:
    return Enemy(
        name=node.name(),
        fleet=node.read("fleet", lambda file: write_fleet(read_fleet(file)), {}, required=True),
        strength=node.read("strength", _strength, 100),
    )


def _sequel(node: Node) -> Sequel:
    return Sequel(
        next=node.read("next", clean_text, ""),
        text=node.read("text", _prose, ""),
        requisition=node.read(
            "requisition", lambda n: whole_number(n, 0, parts.MOST_REQUISITION), 0
        ),
        boon=node.read("boon", _one_of(FLEET_BOONS, "boon"), ""),
    )


def _ending(node: Node) -> Ending:
    return Ending(
        **_scene(node), victory=node.read("victory", lambda flag: bool(_FLAG.clean(flag)), False)
    )
