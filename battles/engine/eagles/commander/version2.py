"""The commander of rules version 2, whose every choice is part of that version's reports."""

from collections.abc import Sequence

from battles.engine.core.fleet import Doctrine, Side
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.cards import HAND_LIMIT
from battles.engine.eagles.commander.risk import within_reach
from battles.engine.eagles.commander.standard import StandardCommander
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.tabletop import Tabletop

PENALTY_COST = {"cautious": 0.8, "balanced": 0.3, "reckless": 0.05}
"""What it costs, in shots, to hand the enemy a card or the initiative."""
IN_CONTACT = (0.0, 1.0, 1.6, 2.0)
OUT_OF_CONTACT = (0.0, 0.2, 0.3, 0.33)
"""What no action, one, two and three are worth."""


class Version2Commander(StandardCommander):
    """It ranks the enemy as each ship activates, and goes by that until the ship's next turn."""

    def __init__(self, side: Side, doctrine: Doctrine) -> None:
        super().__init__(side, doctrine)
        self.ranked: dict[Fighter, list[Fighter]] = {}

    def quarries(self, ship: Fighter, table: Tabletop) -> list[Fighter]:
        if not any(enemy.in_play for enemy in self.ranked.get(ship, ())):
            return super().quarries(ship, table)
        return self.ranked[ship]

    def in_contact(self, ship: Fighter, table: Tabletop) -> bool:
        return ship in self.ranked and bool(within_reach(ship, self.ranked[ship][:1]))

    def stakes(self, roll: ask.RiskDice) -> tuple[Sequence[float], float, float]:
        ship, table = roll.ship, roll.table
        self.ranked[ship] = super().quarries(ship, table)
        has_objective = table.unscanned[self.side] or ship is table.charge
        wants_lock = ship.needs_lock and ship.lock is None
        busy = self.in_contact(ship, table) or has_objective or wants_lock
        worth = IN_CONTACT if busy else OUT_OF_CONTACT
        return worth, PENALTY_COST[self.doctrine.aggression], 0

    def pick_penalty(self, pick: ask.PickPenalty) -> str:
        return ask.INITIATIVE if len(pick.hand) >= HAND_LIMIT - 1 else ask.CARD

    def standoff(self, ship: Fighter, quarry: Fighter, table: Tabletop) -> float:
        return 0
