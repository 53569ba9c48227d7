"""The score of a battle under way, and what is in force on each ship."""

from collections.abc import Iterator, Mapping

from battles.engine.core.declarations import Scenario
from battles.engine.core.fleet import OPPONENT, SIDES
from battles.engine.core.matches.prompts import counted
from battles.engine.core.matches.standing import Standing
from battles.engine.eagles.fighter import CRITICAL, Fighter
from battles.engine.eagles.scenarios import ROUNDS, Dogfight
from battles.engine.eagles.shooting import saves
from battles.engine.eagles.tabletop import Tabletop


def standing(scenario: Scenario, table: Tabletop, names: Mapping[str, str]) -> Standing:
    effects = {s.id: tuple(_effects(s, table, names)) for s in table.fighters if s.in_play}
    if not isinstance(scenario, Dogfight):
        return Standing(ending=scenario.text, effects=effects)
    scores = {}
    for side in SIDES:
        out_of = f"/{table.points_of(OPPONENT[side])}" if table.house.scores_by_share else ""
        scores[side] = f"{scenario.score(table, side)}{out_of} pts"
    rout = "loses its nerve" if table.house.nerve_roll else "is three quarters lost"
    return Standing(
        ending=f"Ends after round {ROUNDS}, or when a fleet {rout}.",
        round_limit=ROUNDS,
        scores=scores,
        leader=scenario.on_points(table, "Now").winner,
        objectives=tuple(_objectives(table, names)),
        effects=effects,
    )


def _objectives(table: Tabletop, names: Mapping[str, str]) -> Iterator[str]:
    if table.charge:
        opens = "open now" if table.round >= table.jump_round else f"from round {table.jump_round}"
        yield f"{names[table.charge.id]} wins by reaching the jump point, {opens}."
    if beacons := len(table.beacons):
        a, b = (beacons - len(table.unscanned[side]) for side in SIDES)
        yield f"Beacons scanned: {a} to {b}, of {beacons}. Each scores {table.beacon_worth}."


def _effects(ship: Fighter, table: Tabletop, names: Mapping[str, str]) -> Iterator[str]:
    if ship in table.waiting[ship.side]:
        yield "Yet to activate"
    if ship.state == CRITICAL:
        yield f"Critical: SPD {ship.speed}, Combat {ship.combat}"
    if ship.guarded:
        yield "On guard: +1 defence"
    if ship.dazzled:
        yield "Dazzled: −1 attack and defence"
    if ship.lock and ship.lock.in_play:
        yield f"Locked on {names[ship.lock.id]}"
    if ship.reactions and not ship.reactions_left:
        yield "No reaction left"
    for save, needed in saves(ship).items():
        yield f"Saves on {needed}+ by {save}"
    if ship.anchored:
        yield "Anchored"
    yield from _supplies(ship, table)


def _supplies(ship: Fighter, table: Tabletop) -> Iterator[str]:
    for charge in ship.abilities:
        yield f"{charge.name}: {counted(charge.left, 'use')} left"
    for gun in ship.guns:
        if gun.shots is not None:
            yield f"{gun.name}: {counted(gun.shots, 'shot')} left"
        if gun.ready_in > table.round:
            yield f"{gun.name}: ready in round {gun.ready_in}"
