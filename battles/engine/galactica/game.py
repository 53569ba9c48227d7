"""GH2: the battle, round by round."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from battles.engine.core.decisions import Asking
from battles.engine.core.deployment import players_deploy
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fleet import Side
from battles.engine.core.ruleset import Setup
from battles.engine.galactica.actions import (
    DRAG,
    EVASION,
    INVERSE_CUT,
    OVERSPEED,
    REPAIR,
    TURBO_BOOST,
    Orders,
    Plan,
    orders_for,
)
from battles.engine.galactica.combat import Combat, mishaps_for
from battles.engine.galactica.courses import Course, trace
from battles.engine.galactica.craft import Arm, Craft
from battles.engine.galactica.decisions import (
    HOLD_FIRE,
    PickCrawl,
    PickTarget,
    PlanActions,
    PlotCourse,
)
from battles.engine.galactica.gunnery import can_bomb, targets
from battles.engine.galactica.hexes import pose
from battles.engine.galactica.house import HouseRules
from battles.engine.galactica.reactions import CombatWithAbilities
from battles.engine.galactica.space import Space
from battles.engine.galactica.table import Table


def speeds_under(craft: Craft, orders: Orders) -> tuple[int, int | None]:
    """A craft's speed after drag, and then after its orders: None where its pilot must pick it.

    GH5: a craft above its limit slows. A damaged turbo holds it to turbo speed at once.
    """
    speed = craft.speed
    limit = craft.turbo_speed if orders.turbo else craft.top_speed + OVERSPEED * orders.overspeed
    drag_applies = craft.house.drag_before_inverse or not orders.inverse_motion
    if speed > limit and drag_applies:
        speed = limit if orders.turbo else max(limit, speed - DRAG)
    if orders.turbo:  # G4
        return speed, min(speed + TURBO_BOOST, limit)
    if orders.inverse_motion:  # G7
        return speed, speed - INVERSE_CUT if speed > INVERSE_CUT else None
    return speed, max(0, min(speed + orders.thrust, max(speed, limit))) if orders.thrust else speed


class Game(ABC):
    """A scenario or a mission adds the deployment, the scoring and the end."""

    def __init__(self, setup: Setup, house: HouseRules, dice: Dice, log: Log, space: Space) -> None:
        self.house, self.dice, self.log, self.rule = house, dice, log, setup.scenario.rule
        self.players_deploy = players_deploy(setup.options)
        craft = [Craft(entrant, setup.rules, house, space) for entrant in setup.entrants]
        self.table = Table(craft, house, space)
        has_abilities = any(each.abilities for each in craft)
        self.combat = (CombatWithAbilities if has_abilities else Combat)(self.table, dice, log)

    @abstractmethod
    def deploy(self) -> Asking[None]: ...

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def finish(self) -> None:
        """Record the result."""

    @abstractmethod
    def leave(self, craft: Craft, beyond: int) -> None:
        """Settle the fate of a craft that has flown into this hex, which is off the map."""

    @abstractmethod
    def end_round(self) -> None: ...

    def begin_round(self) -> None:  # noqa: B027
        """A mission brings on its reinforcements here."""

    def end_move(self, craft: Craft) -> None:  # noqa: B027
        """A mission scores here what a craft has reached, before it fires."""

    def play(self) -> Asking[None]:
        yield from self.deploy()
        while not self.over:
            yield from self.round()
        self.finish()

    def round(self) -> Asking[None]:
        table = self.table
        table.round = self.log.round = table.round + 1
        self.begin_round()
        first = self.roll_initiative()
        self.find_tails()
        order = table.order_of_moves(first)
        for slot, craft in enumerate(order):
            craft.slot = slot
        # Plans stay in this list, out of any decision's reach, until the last one is in.
        plans: list[Plan] = []
        for craft in order:
            plans.append((yield PlanActions(craft.side, table, craft)))
        for craft, plan in zip(order, plans, strict=True):
            if not craft.fate:
                yield from self.carry_out(craft, plan)
                if craft.fate and self.over:
                    return
        for craft in order:
            if not craft.fate:
                yield from self.move(craft)
                if self.over:
                    return
        self.combat.end_round(order)
        self.end_round()

    def roll_initiative(self) -> Side:
        a = b = 0
        while a == b:
            a, b = self.dice.d6(), self.dice.d6()
        first: Side = "a" if a > b else "b"
        self.log.add("initiative", "GH2", side=first, dice=[a, b])
        return first

    def find_tails(self) -> None:
        """GH6: work out which craft is tailing which."""
        flying = self.table.flying["a"] + self.table.flying["b"]
        for craft in flying:
            craft.tailed = False
        for craft in flying:
            craft.quarry = quarry = self.table.quarry_of(craft)
            if quarry:
                quarry.tailed = True
                self.log.add("tail", "GH6", ship=craft.id, target=quarry.id)

    def carry_out(self, craft: Craft, plan: Plan) -> Asking[None]:
        """Reveal a plan: speed changes, then the piloting roll, then repairs."""
        craft.plan = plan
        craft.orders = orders = orders_for(plan.actions)
        before, after = speeds_under(craft, orders)
        if before != craft.speed:
            self.log.add("drag", "GH5", ship=craft.id, speed_before=craft.speed, speed_after=before)
        craft.speed = before if after is None else after
        if after is None:
            yield from self._crawl(craft)
        difficulty = craft.burden(plan)
        if self.log.recording:
            self._record_plan(craft, plan, before, difficulty)
        if difficulty:
            self.roll_piloting(craft, difficulty)
        if craft.faults and not craft.fate:
            for _ in range(orders.repairs):
                yield from self.combat.repair(craft)
            if plan.computer == REPAIR:
                yield from self.combat.repair(craft, computer=True)

    def _crawl(self, craft: Craft) -> Asking[None]:
        """G7: the pilot picks speed 0 or 1. GH3: with so little to shed, it is no evasion."""
        craft.speed = yield PickCrawl(craft.side, self.table, craft)
        if not self.house.evades_at_a_crawl:
            evasion = craft.orders.evasion - EVASION["inverse_motion"]
            craft.orders = replace(craft.orders, evasion=evasion)

    def _record_plan(self, craft: Craft, plan: Plan, before: int, difficulty: int) -> None:
        orders = craft.orders
        self.log.add(
            "plan",
            "G4" if orders.turbo else "G7" if orders.inverse_motion else "GH3",
            ship=craft.id,
            actions=list(plan.actions),
            difficulties={a: craft.difficulty_of(a, orders.turbo) for a in plan.actions},
            difficulty=difficulty,
            computer=plan.computer or None,
            speed_before=before,
            speed_after=craft.speed,
            top_speed=craft.top_speed,
            turbo_speed=craft.turbo_speed,
        )

    def roll_piloting(self, craft: Craft, difficulty: int) -> None:
        """GH4: make the piloting roll for a craft's plan."""
        dice = self.combat.roll_piloting(craft, difficulty)
        total = craft.piloting_total(dice)
        mishaps = mishaps_for(difficulty, total)
        if self.log.recording:
            rolled = {"dice": dice, "total": total, "difficulty": difficulty}
            named = self.house.names_exceptions and craft.flying_traits
            bent = {"exception": ", ".join(craft.flying_traits)} if named else {}
            self.log.add("piloting", "GH4", ship=craft.id, **rolled, mishaps=mishaps, **bent)
        for _ in range(mishaps):
            if not craft.fate:
                self.combat.mishap(craft)

    def move(self, craft: Craft) -> Asking[None]:
        """GH5 and GH7: fly the course, dropping bombs on the way, and fire from its end."""
        table, helm = self.table, craft.helm()
        course = trace((yield PlotCourse(craft.side, table, craft, helm)), craft.facing)
        if craft.bombs and craft.orders.fires:
            course = yield from self._bomb_run(craft, course, helm.turn)
            if craft.fate or self.over:
                return
        if (beyond := course.exit(craft.hex, table.space.hexes)) is not None:
            self._fly_off(craft, course, beyond, helm.turn)
            return
        self._fly(craft, course, helm.turn)
        self.end_move(craft)
        if craft.orders.fires:
            for arm in craft.arms:
                chase_is_over = table.runner and table.runner.fate
                if arm.reach and not chase_is_over:
                    yield from self._offer(craft, arm)

    def _bomb_run(self, craft: Craft, course: Course, turn: int) -> Asking[Course]:
        """G8: pause over the first enemy on the course that a bomb can attack. Gives the rest."""
        start, foes = craft.hex, self.table.foes[craft.side]
        loaded = [arm for arm in craft.bombs if arm.shots]
        below = {foe.hex for arm in loaded for foe in foes if can_bomb(arm, foe)}
        for flown, offset in enumerate(course.trail, 1):
            if start + offset not in craft.space.hexes:
                break
            if start + offset in below:
                run_in, rest = course.split(flown)
                self._fly(craft, trace(run_in, craft.facing), turn)
                for arm in loaded:
                    if not self.over:
                        yield from self._offer(craft, arm)
                return trace(rest, craft.facing)
        return course

    def _offer(self, craft: Craft, arm: Arm) -> Asking[None]:
        can_fire = arm.shots != 0 and not craft.fate
        if can_fire and (seen := targets(craft, arm, self.table.foes[craft.side])):
            options = [foe.id for foe in seen] + [HOLD_FIRE]
            picked = yield PickTarget(craft.side, self.table, craft, arm, options)
            if picked != HOLD_FIRE:
                self.combat.attack(craft, arm, self.table.craft[picked])

    def _fly_off(self, craft: Craft, course: Course, beyond: int, turn: int) -> None:
        last_steps, _ = course.split(course.trail.index(beyond - craft.hex) + 1)
        self._fly(craft, trace(last_steps, craft.facing), turn)
        if not craft.fate:
            self.leave(craft, beyond)

    def _fly(self, craft: Craft, course: Course, turn: int) -> None:
        if self.log.recording:
            legs = (trace(course.steps[:n], craft.facing) for n in range(len(course.steps) + 1))
            self.log.add(
                "move",
                "G5" if craft.orders.turbo else "GH5",
                ship=craft.id,
                speed=craft.speed,
                turn_number=turn,
                turbo=craft.orders.turbo,
                steps=course.steps,
                path=[pose(craft.hex + leg.offset, leg.facing) for leg in legs],
            )
        start = craft.hex
        craft.hex, craft.facing = start + course.offset, course.facing
        if craft.space.hazards:
            entered = [start + offset for offset in course.trail]
            self.combat.cross_terrain(craft, entered)
