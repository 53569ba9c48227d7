"""Why the standard commander answers as it does, in a sentence made from its own reckoning."""

from collections.abc import Mapping
from typing import Any

from battles.engine.core.decisions import Decision
from battles.engine.core.matches.prompts import counted, percent
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.cards import HAND_LIMIT
from battles.engine.eagles.commander import StandardCommander
from battles.engine.eagles.commander.gunnery import harm_of
from battles.engine.eagles.commander.piloting import Search
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.fighter import MOST_DICE
from battles.engine.eagles.geometry import AFT
from battles.engine.eagles.odds import shot_chances
from battles.engine.eagles.tabletop import Marker

Names = Mapping[str, str]
ENOUGH = 0.8
"""A ship has little use for more actions, once it has this share of all that they could gain."""
WITHDRAWING = "The fleet’s doctrine is to withdraw now, and this is the quickest way out."

ALWAYS: Mapping[type, str] = {
    ask.PlayShotCard: "Cards come often, so spend them, and first the one that fits fewest shots.",
    ask.Discard: "It keeps the cards that save an action or fit any shot.",
    ask.Dodge: "A dodge costs only a reaction, and may add 2 to the defence.",
    ask.SpoilTurn: "That points it at the nearest edge of the table.",
    ask.Deploy: "It keeps the line together, and leans it towards the enemy.",
}
"""The commander answers each of these decisions by one rule of thumb."""


def reason(commander: StandardCommander, decision: Decision[Any], answer: Any, names: Names) -> str:
    match decision:
        case ask.Deploy() if decision.ship.under_escort:
            return "The ship under escort hangs back, behind its guards."
        case ask.Deploy() if decision.ship.start:
            return "It keeps the formation that the mission gives it."
        case ask.PickShip() if commander.in_contact(answer, decision.table):
            return f"{names[answer.id]} is your best ship in reach of an enemy, so it goes first."
        case ask.PickShip():
            return "It sees no shot to hurry for, so the cheapest ship goes and the best wait."
        case ask.RiskDice():
            return _dice(commander, decision, answer)
        case ask.Plot():
            return _flight(commander.search(decision), names)
        case ask.Act() | ask.SnapShot():
            return _action(decision, answer, names)
        case ask.PickPenalty():
            return _penalty(decision, answer)
        case ask.PlayActivationCard() if answer:
            return "An enemy is in reach, and the card adds to what the dice gave."
        case ask.PlayActivationCard():
            return "No card would gain a shot now, so keep them."
    return ALWAYS[type(decision)]


def _penalty(pick: ask.PickPenalty, answer: str) -> str:
    if answer == ask.CARD:
        return "Going first would gain few of your ships a shot, so a card is worth more."
    if len(pick.hand) >= HAND_LIMIT - 1:
        return "Your hand has little room for another card."
    return "Several of your ships are in reach of the enemy, and can shoot first."


def _dice(commander: StandardCommander, roll: ask.RiskDice, dice: int) -> str:
    worth, penalty, guard = commander.stakes(roll)
    if dice == MOST_DICE:
        forgone = "a fumble or the loss of its guard" if guard else "a fumble"
        return f"More actions are worth more here than {forgone} would cost."
    if guard > penalty and dice == MOST_DICE - 1:
        return "Enemy guns may bear on it, so staying on guard is worth more than a third die."
    if guard > penalty:
        return "Enemy guns may bear on it, so it stays on guard, and one die cannot fumble."
    best = next(actions for actions, gain in enumerate(worth) if gain >= ENOUGH * worth[-1])
    return f"It has use for about {counted(best, 'action')}, so more dice would only risk a fumble."


def _flight(search: Search, names: Names) -> str:
    goal, ship, flight = search.goal, search.ship, search.flight
    if goal is None:
        return search.purpose or WITHDRAWING

    end = ship.position + flight.offset * ship.facing
    if isinstance(goal, Marker):
        return f"It {'ends at' if goal.covers(end) else 'lines up for'} {goal.name}."
    name, distance = names[goal.id], abs(goal.position - end)
    left = search.plot.actions - search.plot.cost(flight)
    if search.standoff:
        return f"{name} has yet to move, so it stays {distance:.0f}″ off and lets them come."
    if distance > ship.reach or not left:
        return f"It finds no shot now, so it sets up for {name}, the most promising target."
    where = "behind" if goal.arc_to(end) == AFT else "from"
    return (
        f"{name} is the most promising target, and this ends {distance:.0f}″ {where} it with "
        f"{counted(left, 'action')} left."
    )


def _action(decision: ask.Act | ask.SnapShot, answer: Shot | ask.Scan | None, names: Names) -> str:
    if isinstance(answer, Shot):
        return (
            f"It is the best shot for what {names[answer.target.id]} is worth: "
            f"{percent(shot_chances(answer)['hit'])} to hit, for {harm_of(answer):.1f} damage on "
            "average before any save."
        )
    if answer and isinstance(answer.subject, Marker):
        return "A beacon scores for certain, and a shot does not."
    if answer:
        return "A guided weapon needs a lock, and no shot on offer is worth more."
    if isinstance(decision, ask.SnapShot):
        return "This weapon is short of shots or slow to load, so save it for a better chance."
    return "Nothing on offer is worth an action."
