"""The score of a battle under way, and what is in force on each craft."""

from collections.abc import Iterator, Mapping

from battles.engine.core.fields import Value
from battles.engine.core.matches.prompts import counted
from battles.engine.core.matches.standing import Standing, ahead
from battles.engine.galactica.actions import ACTIONS
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.gunnery import GUN_HIT_PENALTY
from battles.engine.galactica.scenarios import ROUND_LIMIT
from battles.engine.galactica.space import CLOUD_SIGHT
from battles.engine.galactica.table import Table


def standing(table: Table, options: Mapping[str, Value], names: Mapping[str, str]) -> Standing:
    vp, runner = table.vp(), table.runner
    ending = f"Ends when a side has no craft left, or after round {ROUND_LIMIT}."
    objectives = []
    handicap = options["vp_a"], options["vp_b"]
    if any(handicap) and table.round <= 1:
        objectives.append(f"As a handicap, the score starts at {handicap[0]} VP to {handicap[1]}.")
    if runner:
        edge = "any edge" if table.house.chase else "the far edge"
        objectives.append(f"{names[runner.id]} must get away by {edge}.")
        ending = f"Ends when it is away or lost, or after round {ROUND_LIMIT}."
    return Standing(
        ending=ending,
        round_limit=ROUND_LIMIT,
        scores={side: f"{score:g} VP" for side, score in vp.items()},
        leader=ahead(vp["a"], vp["b"]),
        objectives=tuple(objectives),
        effects=effects(table, names),
    )


def effects(table: Table, names: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    flying = (craft for flight in table.flying.values() for craft in flight)
    return {craft.id: tuple(_effects(craft, names)) for craft in flying}


def _effects(craft: Craft, names: Mapping[str, str]) -> Iterator[str]:
    if craft.anchored:
        yield "Anchored"
    if craft.laden:
        yield "Laden: no turbo, over-acceleration or overspeed"
    if craft.hex in craft.space.clouds:
        yield f"In a cloud: attacks by it and on it reach {CLOUD_SIGHT} hexes"
    if craft.plan and craft.plan.actions:
        yield "Revealed plan: " + ", ".join(ACTIONS[key].name.lower() for key in craft.plan.actions)
    if craft.quarry and not craft.quarry.fate:
        yield f"On the tail of {names[craft.quarry.id]}"
    if craft.tailed:
        yield "An enemy is on its tail"
    if craft.pilot.shaken:
        yield f"Cockpit hit: Piloting {craft.pilot.piloting}, Gunnery {craft.pilot.gunnery}"
    yield from _damage(craft)
    for arm in craft.arms:
        if arm.shots is not None:
            yield f"{arm.name}: {counted(arm.shots, 'shot')} left"
    for charge in craft.abilities:
        yield f"{charge.name}: {counted(charge.left, 'use')} left"


def _damage(craft: Craft) -> Iterator[str]:
    hits = craft.hits
    if hits["engine"]:
        yield f"Engine hit: top speed {craft.top_speed}, turbo {craft.turbo_speed or 'none'}"
    if hits["gun"]:
        yield f"Weapons hit: {GUN_HIT_PENALTY * hits['gun']} harder to hit with"
    if hits["shields"]:
        yield f"Shields hit: now {craft.shields}"
    if hits["steering"]:
        yield f"Steering hit: {counted(hits['steering'], 'hex', 'hexes')} more before each turn"
