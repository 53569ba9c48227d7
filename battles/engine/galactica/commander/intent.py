"""Whom each craft goes after, and when it runs instead. This is where doctrine applies."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from battles.engine.core.fleet import Doctrine
from battles.engine.core.missions.goals import Goal
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.decisions import HOLD_FIRE, PickTarget
from battles.engine.galactica.gunnery import evasion, gunnery_number, hit_chance
from battles.engine.galactica.hexes import ARC, RANGE, STEP
from battles.engine.galactica.table import Table

RUNNER_APPEAL = 6
HUNTED_APPEAL = 3
THRIFTY_ROUNDS = 6
"""From this round on, a missile is better fired than carried home."""
NEIGHBOURS = 4
"""How many enemies a craft keeps in mind, so that a big battle costs little more for each."""


class Temper(NamedTuple):
    daring: int
    """How far above the pilot's average roll a plan may go."""
    evades_first: bool
    """Whether evasion comes before turning for a shot."""
    aims_first: bool
    """Whether targeting comes before evasion."""
    thrift: float
    """The least chance to hit on which it will spend a missile."""


TEMPERS = {
    "cautious": Temper(daring=-1, evades_first=True, aims_first=False, thrift=0.5),
    "balanced": Temper(daring=1, evades_first=False, aims_first=False, thrift=0.3),
    "reckless": Temper(daring=3, evades_first=False, aims_first=True, thrift=0),
}


@dataclass(slots=True)
class Intent:
    running: bool
    near: list[Craft]
    """The enemies that matter most to it, its mark first."""
    nearest: int
    """The range of the nearest enemy."""
    goal: Goal | None = None
    """The place that it makes for in a mission, or its need to stay alive."""
    in_time: bool = True
    """Whether reaching that place would count in this round."""
    on_errand: bool = False
    """Whether it has something to do other than to dogfight or to run."""

    @property
    def way_out(self) -> str:
        """The edge by which it should leave the map in this round, if there is one."""
        return self.goal.edge if self.goal and self.in_time else ""


@cache
def _chance(dice: int, needed: int) -> float:
    return float(hit_chance(dice, needed))


def lead(foe: Craft) -> int:
    """Where an enemy may be after its move: most of the way along its nose."""
    ahead = foe.hex + STEP[foe.facing] * (foe.speed * 2 // 3)
    return ahead if ahead in foe.space.hexes else foe.hex


def _brief(intent: Intent, table: Table, craft: Craft) -> None:
    """Bend an intent to a craft's goal. A craft on its way out by an objective never withdraws."""
    goal = None if craft.anchored else craft.goal
    must_stay = craft.anchored or craft.brought or craft.laden
    if must_stay or (goal and goal.kind in ("exit", "evade")):
        intent.running = False
    if intent.running:
        return
    if goal and goal.ship:
        ship = table.craft[goal.ship]
        foes = sorted(table.foes[craft.side], key=lambda foe: RANGE[foe.hex - ship.hex])
        first = [ship] if ship in foes else foes[:1]
        intent.near = list(dict.fromkeys(first + intent.near))
    elif goal:
        can_fight_it_out = goal.kind == "evade" and craft.arms and not craft.hits["body"]
        intent.goal = None if can_fight_it_out else goal
        intent.in_time = table.round >= goal.round
    intent.on_errand = bool(intent.goal) or craft.anchored or not intent.near


class Staff:
    def __init__(self, doctrine: Doctrine) -> None:
        self.doctrine = doctrine
        self.temper = TEMPERS[doctrine.aggression]
        self.round = 0
        self.appeal: dict[str, float] = {}
        self.routed = False

    def _take_stock(self, table: Table, craft: Craft) -> None:
        """Size up the enemy, at the first decision that it answers in a round."""
        if table.round == self.round:
            return
        self.round = table.round
        self.appeal = {foe.id: self._appeal(table, foe) for foe in table.foes[craft.side]}
        goals = (each.goal for each in table.flying[craft.side] if each.goal)
        for hunted in {goal.ship for goal in goals if goal.kind == "hunt"} & self.appeal.keys():
            self.appeal[hunted] *= HUNTED_APPEAL
        if self.doctrine.withdraw == "half":
            fates = table.fates(craft.side)
            self.routed = 2 * fates.count("destroyed") >= len(fates)

    def _appeal(self, table: Table, foe: Craft) -> float:
        """How much a hit on this enemy is worth."""
        match self.doctrine.target:
            case "weakest":
                appeal = (foe.body / (foe.body - foe.hits["body"])) ** 2
            case "costliest":
                appeal = (foe.points / 50) ** 2
            case _:
                appeal = 1
        return appeal * RUNNER_APPEAL if foe is table.runner else appeal

    def intent(self, table: Table, craft: Craft) -> Intent:
        self._take_stock(table, craft)
        here, arcs, appeal, foes = craft.hex, ARC[craft.facing], self.appeal, table.foes[craft.side]
        near = sorted(
            foes, key=lambda f: (6 + RANGE[f.hex - here] + 3 * arcs[f.hex - here]) / appeal[f.id]
        )
        nearest = min([RANGE[foe.hex - here] for foe in foes], default=99)
        intent = Intent(self._runs(table, craft), near[:NEIGHBOURS], nearest)
        if table.goals:
            _brief(intent, table, craft)
        return intent

    def _runs(self, table: Table, craft: Craft) -> bool:
        crippled = self.doctrine.withdraw == "crippled" and craft.hits["body"] == craft.body - 1
        return craft is table.runner or crippled or self.routed

    def target(self, decision: PickTarget) -> str:
        """The best shot on offer. Missiles are kept for good shots, and favour fast targets."""
        table, craft, arm = decision.table, decision.craft, decision.arm
        if arm.kind != "cobra" and len(decision.options) == 2:
            return decision.options[0]
        self._take_stock(table, craft)
        dice, pips = arm.hand.gunnery
        least = self.temper.thrift if arm.kind == "cobra" and table.round < THRIFTY_ROUNDS else 0
        best, most = HOLD_FIRE, 0.0
        for key in decision.options[:-1]:
            foe = table.craft[key]
            chance = _chance(dice, gunnery_number(craft, arm, foe, table.round) - pips)
            worth = chance * (5 / 6) ** evasion(craft, arm, foe, table.round) * self.appeal[key]
            if arm.kind == "cobra":
                worth *= 1 + foe.speed
            if self.doctrine.target == "nearest":
                worth = self.appeal[key] / (1 + RANGE[foe.hex - craft.hex])
            if chance >= least and worth > most:
                best, most = key, worth
        return best
