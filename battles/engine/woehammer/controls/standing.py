"""The score of a battle under way, and what is in force on each ship."""

from collections.abc import Iterator

from battles.engine.core.fleet import SIDES
from battles.engine.core.matches.prompts import counted
from battles.engine.core.matches.standing import Standing, ahead
from battles.engine.woehammer.controls.gunnery import EFFECTS
from battles.engine.woehammer.scenarios import POINTS_A_LEVEL, Scenario
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.space import VEIL
from battles.engine.woehammer.systems import MORALE, SYSTEM_NAMES
from battles.engine.woehammer.table import Table


def standing(scenario: Scenario, table: Table) -> Standing:
    scores = {side: scenario.score(table, side) for side in SIDES}
    ending = f"Clear the table, or lead after round {table.last_round}."
    objectives: tuple[str, ...] = ()
    if table.zones:
        a, b = (table.landed[side] * POINTS_A_LEVEL for side in SIDES)
        ending = f"The higher score wins, after round {table.last_round} at the latest."
        objectives = (f"Troops landed: {a} VP to {b}.",)
    return Standing(
        ending=ending,
        round_limit=table.last_round,
        scores={side: f"{score} VP" for side, score in scores.items()},
        leader=ahead(scores["a"], scores["b"]),
        objectives=objectives,
        effects=effects(table),
    )


def effects(table: Table) -> dict[str, tuple[str, ...]]:
    return {ship.id: tuple(_effects(ship, table)) for ship in table.in_play()}


def _effects(ship: Warship, table: Table) -> Iterator[str]:
    fired = ", and has fired" if ship.has_fired else ""
    if table.round:
        orders = min(ship.orders_left, table.orders[ship.side])
        yield f"Can take {counted(orders, 'more order')} this round{fired}"
    if ship.has_initiative:
        yield "Has the initiative: +1 to hit"
    for system, hits in ship.damage.items():
        if hits:
            yield f"{SYSTEM_NAMES[system]}: {' '.join(EFFECTS[system][:hits])}"
    if ship.damaged:
        yield f"{counted(ship.margin, 'more hit')} in the right place would destroy it"
    if ship.effect.screens:
        yield f"Absorbs {counted(ship.screens, 'more hit')}"
    if ship.veiled:
        yield f"In a nebula: it fires, and is fired at, only within {VEIL}″"
    for charge in ship.abilities:
        yield f"{charge.name}: {counted(charge.left, 'use')} left"
    if ship.boats:
        aboard = counted(ship.troops, "company", "companies")
        yield f"{aboard} aboard, {MORALE[ship.morale]}" if ship.troops else "Its troops have landed"
    for gun in ship.mounts:
        if gun.effect.reload and gun.loaded_on > table.round:
            yield f"{gun.name}: ready in round {gun.loaded_on}"
