"""An answer to each decision, steered by the fleet's doctrine."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from statistics import fmean
from typing import Any

from battles.engine.core.decisions import Decision
from battles.engine.core.fleet import OPPONENT, Doctrine, Side
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.cards import HAND_LIMIT, Card
from battles.engine.eagles.commander import risk
from battles.engine.eagles.commander.gunnery import (
    best_shot,
    envelope,
    expected_harm,
    minds_quarry,
    next_action,
)
from battles.engine.eagles.commander.piloting import ARRIVED, Search, steps_towards
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.effects import always
from battles.engine.eagles.fighter import CRITICAL, Fighter, Form
from battles.engine.eagles.geometry import CENTRE, HAIR, INWARDS, TABLE, direction
from battles.engine.eagles.shooting import saves
from battles.engine.eagles.sticks import GENTLE, LENGTH, REVERSE, Flight, Stick
from battles.engine.eagles.tabletop import Marker, Tabletop

CAUTION = {"cautious": 0.3, "balanced": 0.1, "reckless": 0.0}
"""How much it is worth, in shots, to be behind an enemy rather than in front."""
PENALTY = {"cautious": 0.3, "balanced": 0.15, "reckless": 0.03}
"""What it costs to hand the enemy a card or the initiative, as a share of `opening_worth`."""
MOST_WATCHED = 6
"""How many enemies a ship keeps in mind."""
LOCKED = 2.0
"""How much more promising an enemy is once it is locked."""

_points = attrgetter("points")


class StandardCommander:
    """It remembers nothing between decisions, so it can take over at any of them."""

    def __init__(self, side: Side, doctrine: Doctrine) -> None:
        self.side, self.enemy, self.doctrine = side, OPPONENT[side], doctrine

    def answer(self, decision: Decision[Any]) -> object:
        return getattr(self, _ANSWERS[type(decision)])(decision)

    def appeal(self, ship: Fighter, enemy: Fighter) -> float:
        """What a point of damage to this enemy is worth."""
        if self.doctrine.target == "nearest":
            worth = 1e4 / (1 + abs(enemy.position - ship.position)) ** 3
        else:
            worth = _prize(enemy.form, self.doctrine.target)
        for needed in saves(enemy).values():
            worth *= (needed - 1) / 6
        return worth * 4 if enemy.under_escort else worth

    def quarries(self, ship: Fighter, table: Tabletop) -> list[Fighter]:
        """Enemies by what a shot at them is worth and how soon it could be had."""
        enemies = table.wings[self.enemy]
        if len(enemies) > MOST_WATCHED:
            enemies = _nearest(ship, enemies)
        if len(enemies) < 2:
            return list(enemies)
        ahead, stride, in_range = _ahead(ship), LENGTH * ship.speed + 3, ship.reach * 0.7

        def promise(enemy: Fighter) -> float:
            bearing = (enemy.position - ahead) / ship.facing
            distance = abs(bearing) + HAIR
            moves = (distance - in_range) / stride if distance > in_range else 0.0
            delay = moves + 0.5 - bearing.real / distance / 2
            harm = _rough_harm(ship.combat, enemy.form, enemy.guarded)
            if enemy is ship.lock:
                harm *= LOCKED
            return harm * self.appeal(ship, enemy) / (0.6 + delay) ** 2

        return sorted(enemies, key=promise, reverse=True)

    def _withdrawing(self, ship: Fighter, table: Tabletop) -> bool:
        if self.doctrine.withdraw == "never" or ship is table.charge:
            return False
        if self.doctrine.withdraw == "crippled":
            return ship.state == CRITICAL
        fleet = [each for each in table.fighters if each.side == self.side and not each.brought]
        return 2 * sum(each.in_play or not each.arrived for each in fleet) <= len(fleet)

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

    def deploy(self, deploy: ask.Deploy) -> ask.Placement:
        """Keep the line, and lean it towards the enemy. A ship under escort hangs back."""
        ship, enemies = deploy.ship, deploy.table.wings[self.enemy]
        lean = (fmean(enemy.position.imag for enemy in enemies) - TABLE / 2) / 2
        back, front = deploy.zone if self.side == "a" else deploy.zone[::-1]
        x = back if ship.under_escort else front
        return ask.Placement(x, round(ship.position.imag + lean, 1), INWARDS[self.side])

    def pick_ship(self, pick: ask.PickShip) -> Fighter:
        """The best ship that is in contact shoots before it is shot. Until then, stall."""
        for ship in sorted(pick.options, key=_points, reverse=True):
            if self.in_contact(ship, pick.table):
                return ship
        return min(pick.options, key=_points)

    def in_contact(self, ship: Fighter, table: Tabletop) -> bool:
        return bool(risk.within_reach(ship, table.wings[self.enemy]))

    def risk_dice(self, roll: ask.RiskDice) -> int:
        return risk.dice_to_risk(roll.ship.quality, *self.stakes(roll))

    def stakes(self, roll: ask.RiskDice) -> tuple[Sequence[float], float, float]:
        """Weigh each number of actions, a fumble, and staying on guard."""
        ship, table = roll.ship, roll.table
        enemies = _nearest(ship, table.wings[self.enemy])
        worth, end = risk.prospects(ship, enemies[:3], table)
        guard = risk.guard_worth(ship, end, enemies, table)
        penalty = PENALTY[self.doctrine.aggression] * risk.opening_worth(enemies, table)
        return worth, penalty, guard

    def plot(self, plot: ask.Plot) -> Flight:
        return self.search(plot).flight

    def search(self, plot: ask.Plot) -> Search:
        ship, table, search = plot.ship, plot.table, Search(plot)
        if self._withdrawing(ship, table):
            search.flee()
        elif objective := self._objective(ship, table):
            scouting = ship is not table.charge
            search.goal = objective
            search.make_for(objective, actions_needed=int(scouting))
            out_of_reach = search.score < ARRIVED / 2
            if scouting and out_of_reach and self.in_contact(ship, table):
                search = Search(plot)
                self._hunt(search)
        else:
            self._hunt(search)
        return search

    def standoff(self, ship: Fighter, quarry: Fighter, table: Tabletop) -> float:
        """With no shot to be had, stay out of reach of an enemy that has yet to move."""
        if quarry in table.waiting[self.enemy] and not self.in_contact(ship, table):
            return quarry.reach + LENGTH * quarry.speed
        return 0

    def _hunt(self, search: Search) -> None:
        """Chase the best quarry, or the next best if only that one can be shot at."""
        ship, table = search.ship, search.plot.table
        round_, caution = table.round, CAUTION[self.doctrine.aggression]
        quarries = self.quarries(ship, table)
        search.standoff = self.standoff(ship, quarries[0], table)
        search.chase(quarries[0], envelope(ship, quarries[0], round_), caution)
        can_try_another = search.plot.actions and len(quarries) > 1
        if search.score < 0.3 and can_try_another:
            first = search.flight
            search.score += 0.2
            search.chase(quarries[1], envelope(ship, quarries[1], round_), caution)
            if search.flight is not first:
                # For a commander that keeps its ranking, to choose its shots by.
                quarries[:2] = quarries[1], quarries[0]
        search.goal = quarries[0]

    def act(self, act: ask.Act) -> Shot | ask.Scan | None:
        ranked = self.quarries(act.ship, act.table) if minds_quarry(act) else ()
        quarry = next((enemy for enemy in ranked if enemy.in_play), None)
        return next_action(act, quarry, self.appeal)

    def snap_shot(self, snap: ask.SnapShot) -> Shot | None:
        """A weapon that is short of shots or slow to load is saved for a better chance."""
        shots = [s for s in snap.options if s and s.gun.shots is None and not s.gun.reload]
        return best_shot(shots, self.appeal) if shots else None

    def dodge(self, dodge: ask.Dodge) -> bool:
        return True

    def pick_penalty(self, pick: ask.PickPenalty) -> str:
        """The initiative, if it lets ships that are in contact shoot first or the hand is full."""
        table = pick.table
        ready = sum(self.in_contact(ship, table) for ship in table.waiting[self.side])
        return ask.INITIATIVE if ready > 1 or len(pick.hand) >= HAND_LIMIT else ask.CARD

    def discard(self, discard: ask.Discard) -> Card:
        return min(discard.options, key=lambda card: (not card.waives, card.when is always))

    def activation_card(self, play: ask.PlayActivationCard) -> Card | None:
        if play.actions > 2 or not self.in_contact(play.ship, play.table):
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


@lru_cache(maxsize=4096)
def _prize(enemy: Form, priority: str) -> float:
    """What a point of damage is worth, to a fleet that picks its targets by this priority."""
    if priority == "weakest":
        return 20 ** (enemy.damage / enemy.durability) * (3 if enemy.damage else 1)
    worth = enemy.points / (enemy.durability + 2)
    return worth * enemy.points**2 if priority == "costliest" else worth


@lru_cache(maxsize=4096)
def _rough_harm(combat: int, enemy: Form, guarded: bool) -> float:
    return expected_harm(enemy.house, combat + 1 - enemy.combat - guarded, 2, 0, enemy.left)


def _ahead(ship: Fighter) -> complex:
    return ship.position + ship.facing * ship.speed * 2


def _nearest(ship: Fighter, enemies: Sequence[Fighter]) -> list[Fighter]:
    """As many as it can keep in mind, from the nearest to where it is heading."""
    ahead = _ahead(ship)
    return sorted(enemies, key=lambda enemy: round(abs(enemy.position - ahead) * 1e6))[
        :MOST_WATCHED
    ]


_ANSWERS: Mapping[type, str] = {
    ask.Deploy: "deploy",
    ask.PickShip: "pick_ship",
    ask.RiskDice: "risk_dice",
    ask.PickPenalty: "pick_penalty",
    ask.Discard: "discard",
    ask.PlayActivationCard: "activation_card",
    ask.Plot: "plot",
    ask.SpoilTurn: "spoil_turn",
    ask.SnapShot: "snap_shot",
    ask.Act: "act",
    ask.PlayShotCard: "shot_card",
    ask.Dodge: "dodge",
}
"""The method that answers each kind of decision."""
