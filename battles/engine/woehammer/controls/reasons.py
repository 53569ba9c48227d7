"""Why the standard commander answers as it does, in a sentence made from its own reckoning."""

from collections.abc import Mapping
from typing import Any

from battles.engine.core.decisions import Decision
from battles.engine.core.matches.prompts import counted
from battles.engine.woehammer import decisions as ask
from battles.engine.woehammer.commander import Admiral
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.systems import FAILED, PROPULSION, TRANSPORTED, WEAPONS
from battles.engine.woehammer.table import Table
from battles.engine.woehammer.tactics import drop_zone

Names = Mapping[str, str]

TARGETS = {
    "best": "offers the most points for the hits that it would take",
    "nearest": "is the nearest",
    "weakest": "is the most damaged",
    "costliest": "is the costliest",
}
"""Why each target priority picks the enemy that it does."""
GOALS = {
    "go": "The mission needs {} to end a move in a zone.",
    "hold": "The mission needs {} to be in a zone as the round ends.",
    "exit": "The mission needs {} to leave by the marked edge.",
    "hunt": "This brings {} to bear on the ship that the mission marks.",
    "guard": "This keeps {} by the ship that it must protect.",
    "evade": "The mission needs {} alive, so it keeps its distance.",
}


def reason(admiral: Admiral, decision: Decision[Any], answer: Any, names: Names) -> str:
    match decision:
        case ask.Bid():
            return _bid(admiral, decision.table, answer)
        case ask.GiveOrder():
            return _order(admiral, decision.table, answer, names)
        case ask.Aim():
            why = _why_that_target(admiral, decision.table, decision.ship, answer)
            return f"Of those in reach, {names[answer]} {why}."
        case ask.PickSystem():
            return _system(decision.target, answer)
    return "A line abreast keeps every ship in the fight."


def _why_that_target(admiral: Admiral, table: Table, ship: Warship, target: str) -> str:
    goal = table.goal(ship)
    is_marked = goal and goal.kind == "hunt" and goal.ship == target
    return "is the one that the mission marks" if is_marked else TARGETS[admiral.doctrine.target]


def _bid(admiral: Admiral, table: Table, bid: int) -> str:
    threats = sum(admiral.threatens(table, ship) for ship in table.fleets[admiral.side])
    if not threats:
        return "No ship is within a move of a good shot, so acting first is not worth an order."
    if not bid:
        return "There is no order to spare."
    left = counted(table.orders[admiral.side] - bid, "order")
    return f"{counted(threats, 'ship')} could get a good shot in first, and this leaves {left}."


def _order(admiral: Admiral, table: Table, answer: ask.Orders | None, names: Names) -> str:
    if answer is None:
        return "No ship that can take an order has a shot, a repair or a better place to be."
    if isinstance(answer, ask.MoveTogether):
        return "No shot is waiting, so the orders that are left go on getting into place."
    ship, name = table.ships[answer.ship], names[answer.ship]
    if isinstance(answer, ask.Repair):
        return _repair(ship, answer.system, name)
    if isinstance(answer, ask.Move):
        return _move(admiral, table, ship, name)
    merit = _why_that_target(admiral, table, ship, answer.target)
    why = f", and {names[answer.target]} {merit}" if answer.target else ""
    if isinstance(answer, ask.MoveAndFire):
        return f"There is an order to spare for a better shot{why}."
    if admiral.well_placed(table, ship):
        return f"A move would add little to this shot{why}."
    return f"An order to move first cannot be spared or would not help{why}."


def _move(admiral: Admiral, table: Table, ship: Warship, name: str) -> str:
    if admiral.withdrawing(table, ship):
        return f"Your fleet’s doctrine says that {name} should now withdraw."
    if goal := table.goal(ship):
        return GOALS[goal.kind].format(name)
    if (zone := drop_zone(table, ship)) and zone.gap(ship) > 0:
        return f"{name} has troops to land, and is {zone.gap(ship):.0f}″ short of a zone."
    return f"This brings the strongest arc of {name} towards its best range."


def _repair(ship: Warship, system: str, name: str) -> str:
    if ship.damage[system] < FAILED and sum(ship.damage.values()) > 1:
        return f"{name} has taken several hits, and damage that stays scores for the enemy."
    if ship.damage[system] < FAILED:
        return f"{name} has no better use for an order, and damage that stays scores for the enemy."
    if system == WEAPONS:
        return f"{name} cannot fire until its weapons are mended."
    return f"{name} is lost if a second system fails."


def _system(target: Warship, system: str) -> str:
    if target.margin == 1:
        return "That fails a second system, which destroys the ship."
    if system == PROPULSION and not target.damage[PROPULSION]:
        return "A hit on its drives slows it on its way."
    if system == WEAPONS:
        return "Hits on its weapons spoil its aim, and then silence it."
    if system == TRANSPORTED and target.troops:
        return "Its troops lose heart, so they fight worse and score less."
    return "No working system is nearer to failing."
