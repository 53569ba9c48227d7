"""Who could shoot at the place where a move would end. Hands are secret, so no card is counted."""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction

from battles.engine.core.fleet import OPPONENT
from battles.engine.core.matches.prompts import Threat, counted, percent
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.controls.curves import curves
from battles.engine.eagles.fighter import MOST_DICE, Fighter
from battles.engine.eagles.geometry import HAIR, arc_of, on_table
from battles.engine.eagles.odds import activation_chances, reaction_chance, shot_chances
from battles.engine.eagles.shooting import Exchange
from battles.engine.eagles.tabletop import Tabletop


def threats_to(ghost: Fighter, table: Tabletop) -> Iterator[Threat]:
    """Give each enemy's best chance, of a snap shot and a shot that its next move could set up."""
    for enemy in table.wings[OPPONENT[ghost.side]] if on_table(ghost.position) else ():
        snap, (later, when) = _snap_shot(enemy, ghost, table), _after_moving(enemy, ghost, table)
        if snap >= later:
            text = "with a snap shot, at once"
        else:
            text = f"{when}, after a {percent(snap)} snap shot" if snap else when
        if snap or later:
            imminent = bool(snap) or enemy in table.waiting[enemy.side]
            yield Threat(enemy.id, percent(max(snap, later)), text, imminent)


def _snap_shot(enemy: Fighter, ghost: Fighter, table: Tabletop) -> Fraction:
    if not enemy.reactions_left or abs(enemy.position - ghost.position) > enemy.snap_range + HAIR:
        return Fraction()
    guns = enemy.loaded_guns(table.round)
    if not (shots := table.shots(enemy, guns, ghost, snap=True)):
        return Fraction()
    return reaction_chance(enemy) * max(shot_chances(shot)["hit"] for shot in shots)


def _after_moving(enemy: Fighter, ghost: Fighter, table: Tabletop) -> tuple[Fraction, str]:
    """The chance counts the enemy's roll for the actions that it needs, on three dice."""
    this_round = enemy in table.waiting[enemy.side]
    shots = _best_shots(enemy, ghost, table, table.round + (not this_round))
    if not shots:
        return Fraction(), ""
    rolls = activation_chances(enemy.quality, MOST_DICE)
    chance, actions = max(
        (sum(rolls[actions:], Fraction()) * shot_chances(shot)["hit"], actions)
        for actions, shot in shots.items()
    )
    when = "this round" if this_round else "next round"
    return chance, f"{when}, needing {counted(actions, 'action')}"


def _best_shots(enemy: Fighter, ghost: Fighter, table: Tabletop, round_: int) -> dict[int, Shot]:
    """Find the best shot for each number of actions that a move and one shot would take."""
    guns = enemy.loaded_guns(round_)
    arcs = {arc for gun in guns for arc in gun.arcs}
    moved, shots = copy(enemy), dict[int, list[Shot]]()
    moved.lock = ghost if enemy.lock and enemy.lock.id == ghost.id else None
    tried = set[tuple[object, ...]]()
    for length in (0,) if enemy.anchored else range(max(0, enemy.speed - 1), enemy.speed + 2):
        for flight in curves(length, 1):
            end = enemy.position + flight.offset * enemy.facing
            if (distance := abs(ghost.position - end)) > enemy.reach or not on_table(end):
                continue
            waived = any(flight.uses(expense, enemy.speed) for expense in enemy.waivers)
            actions = 1 if enemy.anchored else flight.cost(enemy.speed) - waived + 1
            moved.place(end, enemy.heading + flight.turn)
            arc = arc_of((ghost.position - end) / moved.facing)
            situation = actions, arc, int(distance * 2), ghost.arc_to(end)
            if actions > MOST_DICE or arc not in arcs or situation in tried:
                continue
            tried.add(situation)
            if found := table.shots(copy(moved), guns, ghost):
                shots.setdefault(actions, []).extend(found)
    return {n: max(some, key=lambda shot: Exchange(shot).edge) for n, some in shots.items()}
