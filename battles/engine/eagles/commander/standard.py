"""An answer to each decision, steered by the fleet's doctrine."""

from collections.abc import Callable, Mapping
from functools import cache
from math import comb
from typing import Any

from battles.engine.core.decisions import Decision
from battles.engine.core.fleet import OPPONENT, Doctrine, Side
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.activation import fumbled
from battles.engine.eagles.cards import HAND_LIMIT, Card
from battles.engine.eagles.commander.gunnery import (
    best_shot,
    envelope,
    expected_harm,
    next_action,
)
from battles.engine.eagles.commander.piloting import ARRIVED, Search, steps_towards
from battles.engine.eagles.effects import always
from battles.engine.eagles.fighter import CRITICAL, Fighter
from battles.engine.eagles.geometry import CENTRE, HAIR, direction
from battles.engine.eagles.shooting import Shot, saves
from battles.engine.eagles.sticks import GENTLE, LENGTH, REVERSE, Flight, Stick
from battles.engine.eagles.tabletop import Marker, Tabletop

CAUTION = {"cautious": 0.3, "balanced": 0.1, "reckless": 0.0}
"""How much it is worth, in shots, to be behind an enemy rather than in front."""
PENALTY_COST = {"cautious": 0.8, "balanced": 0.3, "reckless": 0.05}
"""What it costs, in shots, to hand the enemy a card or the initiative."""
LOCKED = 2.0
"""How much more promising an enemy is once it is locked."""
IN_CONTACT = (0.0, 1.0, 1.6, 2.0)
OUT_OF_CONTACT = (0.0, 0.2, 0.3, 0.33)
"""What no action, one, two and three are worth."""


@cache
def dice_to_risk(quality: int, worth: tuple[float, ...], penalty: float) -> int:
    """E4, E5: the number of dice that gains most, once the risk of a fumble is taken off."""
    success = (7 - quality) / 6

    def gain(dice: int) -> float:
        return sum(
            comb(dice, actions)
            * success**actions
            * (1 - success) ** (dice - actions)
            * (worth[actions] - penalty * fumbled(dice, actions))
            for actions in range(dice + 1)
        )

    return max((1, 2, 3), key=lambda dice: round(gain(dice), 9))


class StandardCommander:
    def __init__(self, side: Side, doctrine: Doctrine) -> None:
        self.side, self.enemy, self.doctrine = side, OPPONENT[side], doctrine
        self.quarries: dict[Fighter, list[Fighter]] = {}
        """The enemies that each ship last had in mind, best first."""
        self.charge: Fighter | None = None

    def answer(self, decision: Decision[Any]) -> object:
        return _ANSWERS[type(decision)](self, decision)

    def appeal(self, ship: Fighter, enemy: Fighter) -> float:
        """What a point of damage to this enemy is worth."""
        worth = enemy.points / (enemy.durability + 2)
        match self.doctrine.target:
            case "nearest":
                worth = 1e4 / (1 + abs(enemy.position - ship.position)) ** 3
            case "weakest":
                worth = 20 ** (enemy.damage / enemy.durability) * (3 if enemy.damage else 1)
            case "costliest":
                worth *= enemy.points**2
        for needed in saves(enemy).values():
            worth *= (needed - 1) / 6
        return worth * 4 if enemy is self.charge else worth

    def _size_up(self, ship: Fighter, table: Tabletop) -> list[Fighter]:
        """Enemies by what a shot at them is worth and how soon it could be had."""
        enemies = table.wings[self.enemy]
        ahead = ship.position + ship.facing * ship.speed * 2
        if len(enemies) > 6:
            enemies = sorted(enemies, key=lambda enemy: round(abs(enemy.position - ahead), 6))[:6]
        stride = LENGTH * ship.speed + 3

        def promise(enemy: Fighter) -> float:
            bearing = (enemy.position - ahead) / ship.facing
            distance = abs(bearing) + HAIR
            delay = (
                max(0.0, distance - ship.reach * 0.7) / stride + 0.5 - bearing.real / distance / 2
            )
            left = enemy.durability + 1 - enemy.damage
            harm = expected_harm(ship.combat + 1 - enemy.combat, 2, 0, left)
            if enemy is ship.lock:
                harm *= LOCKED
            return harm * self.appeal(ship, enemy) / (0.6 + delay) ** 2

        return sorted(enemies, key=promise, reverse=True)

    def _withdrawing(self, ship: Fighter, table: Tabletop) -> bool:
        if self.doctrine.withdraw == "never" or ship is table.charge:
            return False
        if self.doctrine.withdraw == "crippled":
            return ship.state == CRITICAL
        return 2 * len(ship.wing) <= sum(each.side == self.side for each in table.fighters)

    def _objective(self, ship: Fighter, table: Tabletop) -> Marker | None:
        """The jump point for the ship under escort; a beacon for the ship that is nearest to it."""
        if ship is table.charge:
            return table.jump_point
        beacons = table.unscanned[self.side]
        if not beacons:
            return None

        def effort(scout: Fighter, beacon: Marker) -> float:
            return round(
                abs(scout.position + scout.facing * LENGTH * scout.speed - beacon.position), 6
            )

        mine = [b for b in beacons if min(ship.wing, key=lambda f: effort(f, b)) is ship]
        return min(mine, key=lambda beacon: effort(ship, beacon), default=None)

    def pick_ship(self, pick: ask.PickShip) -> Fighter:
        """The best ship that is in contact shoots before it is shot. Until then, stall."""
        in_contact = [ship for ship in pick.options if self._in_contact(ship)]
        if in_contact:
            return max(in_contact, key=_points)
        return min(pick.options, key=_points)

    def _in_contact(self, ship: Fighter) -> bool:
        quarries = self.quarries.get(ship)
        if not quarries:
            return False
        return abs(quarries[0].position - ship.position) < ship.reach + LENGTH * (ship.speed + 1.01)

    def risk_dice(self, risk: ask.RiskDice) -> int:
        ship, table = risk.ship, risk.table
        self.charge = table.charge
        self.quarries[ship] = self._size_up(ship, table)
        busy = self._in_contact(ship) or table.unscanned[self.side] or ship is table.charge
        busy = busy or (ship.needs_lock and ship.lock is None)
        worth = IN_CONTACT if busy else OUT_OF_CONTACT
        return dice_to_risk(ship.quality, worth, PENALTY_COST[self.doctrine.aggression])

    def plot(self, plot: ask.Plot) -> Flight:
        ship, table, search = plot.ship, plot.table, Search(plot)
        if self._withdrawing(ship, table):
            search.flee()
        elif objective := self._objective(ship, table):
            scouting = ship is not table.charge
            search.make_for(objective, actions_needed=int(scouting))
            if scouting and search.score < ARRIVED / 2 and self._in_contact(ship):
                search = Search(plot)
                self._hunt(search)
        else:
            self._hunt(search)
        return search.flight

    def _hunt(self, search: Search) -> None:
        """Chase the best quarry, or the next best if only that one can be shot at."""
        ship, round_ = search.ship, search.plot.table.round
        quarries, caution = self.quarries[ship], CAUTION[self.doctrine.aggression]
        search.chase(quarries[0], envelope(ship, quarries[0], round_), caution)
        if search.score < 0.3 and search.plot.actions and len(quarries) > 1:
            first = search.flight
            search.score += 0.2
            search.chase(quarries[1], envelope(ship, quarries[1], round_), caution)
            if search.flight is not first:
                quarries[:2] = quarries[1], quarries[0]

    def act(self, act: ask.Act) -> Shot | ask.Scan | None:
        quarry = next((enemy for enemy in self.quarries[act.ship] if enemy.in_play), None)
        return next_action(act, quarry, self.appeal)

    def snap_shot(self, snap: ask.SnapShot) -> Shot | None:
        """A weapon that is short of shots or slow to load is saved for a better chance."""
        shots = [s for s in snap.options if s and s.gun.shots is None and not s.gun.reload]
        return best_shot(shots, self.appeal) if shots else None

    def dodge(self, dodge: ask.Dodge) -> bool:
        return True

    def pick_penalty(self, pick: ask.PickPenalty) -> str:
        return ask.INITIATIVE if len(pick.hand) >= HAND_LIMIT - 1 else ask.CARD

    def discard(self, discard: ask.Discard) -> Card:
        return min(discard.options, key=lambda card: (not card.waives, card.when is always))

    def activation_card(self, play: ask.PlayActivationCard) -> Card | None:
        if play.actions > 2 or not self._in_contact(play.ship):
            return None
        cards = [card for card in play.options if card and (card.actions or play.actions)]
        return max(cards, key=lambda card: card.actions, default=None)

    def shot_card(self, play: ask.PlayShotCard) -> Card | None:
        """Cards come often, so spend them, and first those that are hardest to place."""
        cards = [card for card in play.options if card]
        return min(cards, key=lambda card: card.when is always, default=None)

    def spoil_turn(self, spoil: ask.SpoilTurn) -> Stick:
        """Point the enemy at the nearest edge."""
        out = spoil.position - CENTRE
        edge = complex(out.real) if abs(out.real) > abs(out.imag) else complex(0, out.imag)
        return Stick(REVERSE, 0.0, GENTLE * steps_towards(edge / direction(spoil.heading)))


def _points(ship: Fighter) -> int:
    return ship.points


_ANSWERS: Mapping[type, Callable[[StandardCommander, Any], object]] = {
    ask.PickShip: StandardCommander.pick_ship,
    ask.RiskDice: StandardCommander.risk_dice,
    ask.PickPenalty: StandardCommander.pick_penalty,
    ask.Discard: StandardCommander.discard,
    ask.PlayActivationCard: StandardCommander.activation_card,
    ask.Plot: StandardCommander.plot,
    ask.SpoilTurn: StandardCommander.spoil_turn,
    ask.SnapShot: StandardCommander.snap_shot,
    ask.Act: StandardCommander.act,
    ask.PlayShotCard: StandardCommander.shot_card,
    ask.Dodge: StandardCommander.dodge,
}
