"""Attacks, damage, mishaps and repairs: all that harms or mends a craft."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fleet import OPPONENT
from battles.engine.galactica import gunnery
from battles.engine.galactica.craft import DAMAGE_DICE, SYSTEMS, Arm, Craft, Hand
from battles.engine.galactica.decisions import PickRepair
from battles.engine.galactica.hexes import RANGE
from battles.engine.galactica.space import MINE_DICE, MINE_ON, STRIKES_ON
from battles.engine.galactica.table import POINTS_PER_VP, Table

ATTACK_RULES = {"gun": "GH7", "cobra": "G9", "boa": "G8", "bomb": "GH8"}
MISHAPS = ("fumble", "fumble", "wallow", "wallow", "flameout", "overstress")
"""GH4: the face of a d6 picks the mishap."""
SHORTFALL = 5
"""GH4: each full so many short of the difficulty is one mishap."""
MENDS_ON, WORSENS_ON = 7, 3
"""GH10: 2d6 of the first or more mends, and of the second or less worsens."""
BOTCH = 5
"""GH12: a Mechanic roll that misses by this much worsens the damage."""


def mishaps_for(difficulty: int, total: int) -> int:
    return (difficulty - total) // SHORTFALL if total < difficulty else 0


class Combat:
    def __init__(self, table: Table, dice: Dice, log: Log) -> None:
        self.table, self.dice, self.log = table, dice, log

    def roll_piloting(self, craft: Craft, difficulty: int) -> list[int]:
        return self.dice.roll(craft.pilot.piloting.dice)

    def roll_gunnery(self, craft: Craft, arm: Arm, number: int) -> list[int]:
        return self.dice.roll(arm.hand.gunnery.dice)

    def shielded(self, target: Craft) -> bool:
        """Whether an ability stops a hit that would harm this craft."""
        return False

    def end_round(self, order: Iterable[Craft]) -> None:
        """Only abilities act as a round ends."""

    def attack(self, craft: Craft, arm: Arm, target: Craft) -> bool:
        """An ordinary bomb releases itself. All else needs a gunnery roll, a Boa included (G8)."""
        attack = craft, arm, target, self.table.round
        number = gunnery.gunnery_number(*attack)
        pips, automatic = arm.hand.gunnery.pips, arm.kind == "bomb"
        dice = [] if automatic else self.roll_gunnery(craft, arm, number)
        on_target = automatic or gunnery.is_hit(dice, pips, number)
        dodge = self.dice.roll(gunnery.evasion(*attack)) if on_target else []
        hit = on_target and 6 not in dodge
        if arm.shots is not None:
            arm.shots -= 1
        if self.log.recording:
            self.log.add(
                "attack",
                ATTACK_RULES[arm.kind],
                ship=craft.id,
                target=target.id,
                weapon=arm.name,
                weapon_kind=arm.kind,
                seat=arm.hand.seat,
                fire="snap_fire" if craft.orders.snap else "aimed_fire",
                range=RANGE[target.hex - craft.hex],
                target_speed=target.speed,
                number=None if automatic else number,
                dice=dice,
                total=None if automatic else sum(dice) + pips,
                dodge=dodge,
                hit=hit,
                shots_left=arm.shots,
            )
        if hit:
            modifier = gunnery.damage_modifier(*attack)
            self._harm(target, self.dice.roll(DAMAGE_DICE[arm.kind]), modifier, craft)
        target.fired_on = self.table.round
        return hit

    def blast(self, target: Craft, dice: int, rule: str, by: Craft | None = None) -> None:
        """GH14 and GH15: damage from a craft that explodes, or else from a mine."""
        cause = "explosion" if by else "mine"
        self._harm(target, self.dice.roll(dice), -target.soak, by, rule, cause=cause)

    def _harm(
        self,
        target: Craft,
        dice: list[int],
        modifier: int,
        by: Craft | None,
        rule: str = "GH7",
        **cause: str,
    ) -> None:
        """Look a roll up on the damage chart. Any but an attack's has a `cause`."""
        rolled = gunnery.chart_result(dice, modifier, self.table.house.criticals)
        result = gunnery.result_against(target, rolled)
        is_harmful_attack = result != "harmless" and not cause
        if is_harmful_attack and self.shielded(target):
            result = "harmless"
        fatal = gunnery.is_fatal(target, result)
        if (rolled, result) == ("destroyed", "body"):
            target.reprieves -= 1
        if result in SYSTEMS:
            target.hits[result] += 1
        if result != "harmless":
            target.hits["body"] = target.body if fatal else target.hits["body"] + 1
            target.take_stock()
        cited = "G6" if result == "engine" and target.stats["turbo"] else rule
        roll = {"dice": dice, "total": sum(dice) + modifier, "chart": rolled, "result": result}
        self._record("damage", cited, target, by=by.id if by else None, **roll, **cause)
        if result == "sk1":
            for hand in target.crew:
                self._shake(target, hand)
        if fatal:
            self.destroy(target, rule, by, **cause)

    def cross_terrain(self, craft: Craft, entered: Sequence[int]) -> None:
        """GH15: roll for the asteroids and the mines in the hexes that a craft has flown into."""
        if count := craft.space.asteroid_dice(entered, craft.speed):
            dice = self.dice.roll(count)
            strikes = sum(die <= STRIKES_ON for die in dice)
            craft.hits["body"] = min(craft.body, craft.hits["body"] + strikes)
            craft.take_stock()
            self._record("terrain", "GH15", craft, terrain="asteroid", dice=dice, strikes=strikes)
            if craft.hits["body"] == craft.body:
                self.destroy(craft, "GH15", cause="asteroid")
        if not craft.fate and not craft.space.mines.isdisjoint(entered):
            die = self.dice.d6()
            strikes = int(die >= MINE_ON)
            self._record("terrain", "GH15", craft, terrain="mines", dice=[die], strikes=strikes)
            if strikes:
                self.blast(craft, MINE_DICE, "GH15")

    def _shake(self, craft: Craft, hand: Hand) -> None:
        """Sk-1 costs a die of each skill. G15: a GURPS character takes 1d6 too, armour or not."""
        hand.lose_a_die()
        if hand.hit_points is None:
            return
        wound = self.dice.d6()
        if 0 < hand.hit_points <= wound:
            hand.lose_a_die()
        hand.hit_points -= wound
        self.log.add(
            "wound",
            "G15",
            ship=craft.id,
            seat=hand.seat,
            name=hand.name,
            dice=[wound],
            damage=wound,
            hit_points=hand.hit_points,
        )

    def mishap(self, craft: Craft) -> None:
        die = self.dice.d6()
        result = MISHAPS[die - 1]
        if result == "fumble":
            craft.orders = replace(craft.orders, fires=False)
        elif result == "wallow":
            craft.orders = replace(
                craft.orders, evasion=0, rolling=False, slips=0, loop=False, banks=0, overturns=0
            )
        else:
            craft.hits["engine" if result == "flameout" else "body"] += 1
            craft.take_stock()
        self._record("mishap", "GH4", craft, dice=[die], result=result)
        if craft.hits["body"] >= craft.body:
            self.destroy(craft, "GH4")

    def repair(self, craft: Craft, computer: bool = False) -> Asking[None]:
        """GH10, G10 and G14: one try at damage control."""
        if not craft.faults:
            return
        system = yield PickRepair(craft.side, self.table, craft, tuple(craft.faults))
        level = craft.hits[system]
        mechanics = [(h.mechanic, h.name) for h in craft.crew if h.mechanic is not None]
        if mechanics and not computer:
            skill, name = max(mechanics)
            rule, by, dice, number = "G14", "mechanic", self.dice.roll(3), skill - 2 * level
            mended, worsened = sum(dice) <= number, sum(dice) >= number + BOTCH
        else:
            rule, by = ("G10", "computer") if computer else ("GH10", "crew")
            name, dice, number = "", self.dice.roll(2), MENDS_ON
            mended, worsened = sum(dice) >= number, sum(dice) <= WORSENS_ON
        worsened = worsened and system != "body"
        craft.hits[system] += worsened - mended
        craft.patches -= mended and system == "body"
        craft.take_stock()
        result = "mended" if mended else "worsened" if worsened else "failed"
        tried = {"by": by, "name": name, "system": system, "level": level, "number": number}
        self._record("repair", rule, craft, **tried, dice=dice, result=result)

    def destroy(self, craft: Craft, rule: str, killer: Craft | None = None, **why: object) -> None:
        vp = self._remove(craft, "destroyed", craft.points)
        self.log.destroyed(craft.id, rule, killer.id if killer else None, vp=vp, **why)

    def escape(self, craft: Craft, rule: str) -> None:
        """GH11: a craft that leaves the fight concedes half its VP, unless leaving is its task."""
        conceded = 0 if craft is self.table.runner else craft.points / 2
        self.log.escaped(craft.id, rule, vp=self._remove(craft, "escaped", conceded))

    def _remove(self, craft: Craft, fate: str, points: float) -> float:
        self.table.remove(craft, fate)
        self.table.score[OPPONENT[craft.side]] += points
        return points / POINTS_PER_VP

    def _record(self, kind: str, rule: str, craft: Craft, /, **fields: object) -> None:
        """An event, with the state in which it leaves the craft."""
        if self.log.recording:
            state = {"hits": dict(craft.hits), "turbo_speed": craft.turbo_speed}
            self.log.add(kind, rule, ship=craft.id, **fields, **state)
