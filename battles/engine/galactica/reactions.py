"""GH14: abilities in play. While one plays its effect no other fires, so none can loop."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.own_traits.abilities import Charge
from battles.engine.galactica import gunnery
from battles.engine.galactica.abilities import (
    BLAST_DICE,
    BLAST_RANGE,
    DART,
    NEIGHBOURHOOD,
    RULE,
    WHEEL_RANGE,
)
from battles.engine.galactica.combat import Combat, mishaps_for
from battles.engine.galactica.craft import Arm, Craft
from battles.engine.galactica.hexes import ARC, FRONT, RANGE, STEP, pose
from battles.engine.galactica.table import Table


def _within(hexes: int, craft: Craft, others: Iterable[Craft]) -> list[Craft]:
    """List the other craft that are within so many hexes of this one, nearest first."""
    near = (each for each in others if each is not craft and RANGE[each.hex - craft.hex] <= hexes)
    return sorted(near, key=lambda each: RANGE[each.hex - craft.hex])


def _guns(craft: Craft) -> list[Arm]:
    return sorted((arm for arm in craft.arms if arm.kind == "gun"), key=lambda arm: -arm.power)


class CombatWithAbilities(Combat):
    """Combat in which some craft has an ability. Any other battle is spared these checks."""

    def __init__(self, table: Table, dice: Dice, log: Log) -> None:
        super().__init__(table, dice, log)
        self.reacting = False
        self.off_target = False
        """Whether the latest gunnery roll was off target."""

    def roll_gunnery(self, craft: Craft, arm: Arm, number: int) -> list[int]:
        dice, pips = super().roll_gunnery(craft, arm, number), arm.hand.gunnery.pips
        if not gunnery.is_hit(dice, pips, number) and self._spend(craft, "miss", "reroll", dice):
            dice = super().roll_gunnery(craft, arm, number)
        self.off_target = not gunnery.is_hit(dice, pips, number)
        return dice

    def roll_piloting(self, craft: Craft, difficulty: int) -> list[int]:
        dice = super().roll_piloting(craft, difficulty)
        loses_control = mishaps_for(difficulty, craft.piloting_total(dice))
        if loses_control and self._spend(craft, "mishap", "reroll", dice):
            return super().roll_piloting(craft, difficulty)
        return dice

    def shielded(self, target: Craft) -> bool:
        if self._spend(target, "hit", "shield"):
            return True
        neighbours = self._neighbours(target)
        return any(self._spend(each, "friend_hit", "shield", target=target) for each in neighbours)

    def attack(self, craft: Craft, arm: Arm, target: Craft) -> bool:
        self.off_target = False
        hit = super().attack(craft, arm, target)
        off_target = self.off_target
        self._trigger(target, "hit" if hit else "missed", craft)
        for neighbour in self._neighbours(target) if hit else ():
            self._trigger(neighbour, "friend_hit", craft)
        if target.fate and hit:
            self._trigger(craft, "kill")
        if off_target:
            self._trigger(craft, "miss")
        return hit

    def destroy(self, craft: Craft, rule: str, killer: Craft | None = None, **why: object) -> None:
        self._trigger(craft, "destroyed", killer)
        super().destroy(craft, rule, killer, **why)

    def end_round(self, order: Iterable[Craft]) -> None:
        for craft in order:
            self._trigger(craft, "round_end")

    def _neighbours(self, craft: Craft) -> list[Craft]:
        return _within(NEIGHBOURHOOD, craft, self.table.flying[craft.side])

    def _spend(
        self,
        craft: Craft,
        on: str,
        do: str,
        dice: list[int] | None = None,
        target: Craft | None = None,
    ) -> bool:
        """Use an ability that changes the roll in hand, if the craft has one ready."""
        if self.reacting or not craft.abilities:
            return False
        fields = {"dice": dice} if dice else {"target": (target or craft).id}
        return craft.abilities.spend(on, do, self.log, **fields) is not None

    def _trigger(self, craft: Craft, on: str, attacker: Craft | None = None) -> None:
        """Play each effect that follows this event. Rerolls and shields have had their turn."""
        if craft.abilities and not self.reacting:
            for charge in craft.abilities.ready(on):
                if not craft.fate and (effect := self._EFFECTS.get(charge.do)):
                    effect(self, craft, charge, attacker)

    @contextmanager
    def _using(self, charge: Charge, **fields: object) -> Iterator[None]:
        charge.spend(self.log, **fields)
        self.reacting = True
        yield
        self.reacting = False

    def _shoot(self, craft: Craft, charge: Charge, shots: Iterable[tuple[Arm, Craft]]) -> None:
        if shot := next(iter(shots), None):
            with self._using(charge, target=shot[1].id):
                self.attack(craft, *shot)

    def _shoot_back(self, craft: Craft, charge: Charge, attacker: Craft | None) -> None:
        if attacker and not attacker.fate:
            guns = (arm for arm in _guns(craft) if gunnery.in_range(craft, arm, attacker))
            self._shoot(craft, charge, ((arm, attacker) for arm in guns))

    def _fire(self, craft: Craft, charge: Charge, _: Craft | None) -> None:
        foes = self.table.foes[craft.side]
        shots = [(arm, foe) for arm in _guns(craft) for foe in gunnery.targets(craft, arm, foes)]
        self._shoot(craft, charge, sorted(shots, key=lambda shot: RANGE[shot[1].hex - craft.hex]))

    def _dart(self, craft: Craft, charge: Charge, _: Craft | None) -> None:
        path = [craft.hex + STEP[craft.facing] * hexes for hexes in range(DART + 1)]
        if not craft.anchored and craft.space.clear.issuperset(path[1:]):
            craft.hex = path[-1]
            charge.spend(self.log, path=[pose(place, craft.facing) for place in path])

    def _wheel(self, craft: Craft, charge: Charge, _: Craft | None) -> None:
        offsets = [
            foe.hex - craft.hex for foe in _within(WHEEL_RANGE, craft, self.table.foes[craft.side])
        ]
        if offsets and all(ARC[craft.facing][offset] != FRONT for offset in offsets):
            before = pose(craft.hex, craft.facing)
            craft.facing = next(way for way, arcs in enumerate(ARC) if arcs[offsets[0]] == FRONT)
            charge.spend(self.log, path=[before, pose(craft.hex, craft.facing)])

    def _repair(self, craft: Craft, charge: Charge, _: Craft | None) -> None:
        if craft.hits["body"]:
            craft.hits["body"] -= 1
            craft.take_stock()
            charge.spend(self.log, hits=dict(craft.hits))

    def _reload(self, craft: Craft, charge: Charge, _: Craft | None) -> None:
        for arm in craft.arms:
            if arm.shots is not None and arm.shots < arm.load:
                arm.shots += 1
                charge.spend(self.log, weapon=arm.name, shots_left=arm.shots)
                return

    def _explode(self, craft: Craft, charge: Charge, _: Craft | None) -> None:
        if caught := _within(BLAST_RANGE, craft, self.table.foes[craft.side]):
            with self._using(charge, targets=[foe.id for foe in caught]):
                for foe in caught:
                    self.blast(foe, BLAST_DICE, RULE, craft)

    _EFFECTS: dict[str, Callable[["CombatWithAbilities", Craft, Charge, Craft | None], None]] = {
        "shoot_back": _shoot_back,
        "fire": _fire,
        "dart": _dart,
        "wheel": _wheel,
        "repair": _repair,
        "reload": _reload,
        "explode": _explode,
    }
