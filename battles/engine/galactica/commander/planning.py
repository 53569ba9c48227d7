"""Plans: take actions in order of need, for as long as the pilot can be trusted with them."""

from battles.engine.galactica.actions import (
    DRAG,
    EASY,
    INVERSE_CUT,
    OVERSPEED,
    REPAIR,
    TURBO_BOOST,
    Plan,
)
from battles.engine.galactica.commander.intent import Intent, Temper, lead
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.hexes import AFT_SIDE, ARC, FRONT, MAP, RANGE, STEP

THROTTLE = {
    -4: ("decelerate", "decelerate", "over_decelerate"),
    -3: ("decelerate", "over_decelerate"),
    -2: ("decelerate", "decelerate"),
    -1: ("decelerate",),
    0: (),
    1: ("accelerate",),
    2: ("accelerate", "accelerate"),
    3: ("accelerate", "over_accelerate"),
    4: ("accelerate", "accelerate", "over_accelerate"),
}
DANGER_RANGE = 16
"""An enemy this near might get a shot this round."""


class Draft:
    """A plan in the making, and how much more difficulty it can bear."""

    __slots__ = ("actions", "computer", "craft", "idle", "spare", "speed")

    def __init__(self, craft: Craft, temper: Temper) -> None:
        dice, pips = craft.pilot.piloting
        self.craft = craft
        self.spare = 7 * dice // 2 + pips + craft.effect.piloting + temper.daring
        self.actions: list[str] = []
        self.computer = ""
        self.idle: bool = craft.stats["computer"]
        """Whether a scout computer is waiting for a task."""
        self.speed = (
            craft.speed
            if craft.speed <= craft.top_speed
            else max(craft.top_speed, craft.speed - DRAG)
        )

    def take(self, action: str, times: int = 1, needed: bool = False) -> bool:
        """Add an action, if the pilot can bear it or it is needed anyway."""
        cost = self.craft.difficulty[action]
        if self.idle and EASY - 1 <= cost * times <= EASY:
            self.idle, self.computer = False, action
        elif needed or cost * times <= self.spare:
            self.spare -= cost * times
        else:
            return False
        self.actions.append(action)
        return True

    def throttle(self, wanted: int) -> None:
        most = 4 if self.spare >= 15 else 2
        change = max(-most, min(most, wanted - self.speed))
        for action in THROTTLE[change]:
            self.take(action, needed=True)
        self.speed += change

    def plan(self) -> Plan:
        if self.idle and self.craft.faults:
            self.computer = REPAIR
        return Plan(tuple(self.actions), self.computer)


def plan(craft: Craft, intent: Intent, temper: Temper) -> Plan:
    draft = Draft(craft, temper)
    if intent.running or not intent.near:
        _run(draft, intent)
    else:
        _fight(draft, intent, temper)
    return draft.plan()


def _run(draft: Draft, intent: Intent) -> None:
    craft = draft.craft
    if craft.turbo_speed:
        draft.take("turbo", needed=True)
    elif craft.speed >= craft.top_speed and draft.take("overspeed"):
        draft.speed = min(craft.speed, craft.top_speed + OVERSPEED)
        draft.throttle(craft.top_speed + OVERSPEED)
    else:
        draft.throttle(craft.top_speed)
    if intent.nearest <= DANGER_RANGE:
        _evade(draft)
        _evade(draft)
        if not craft.turbo_speed:
            if craft.arms:
                draft.take("snap_fire")
            draft.take("deflectors")
    if craft.faults:
        draft.take("damage_control")


def _fight(draft: Draft, intent: Intent, temper: Temper) -> None:
    craft, mark = draft.craft, intent.near[0]
    offset = (lead(mark) if mark.slot < craft.slot else mark.hex) - craft.hex
    distance, arc = RANGE[offset], ARC[craft.facing][offset]
    if _turbo_pays(craft, distance, arc):
        _charge(draft, intent, distance)
        return
    if (
        craft.tailed
        and craft.stats["inverse_motion"]
        and draft.speed > INVERSE_CUT
        and not craft.quarry
    ):
        draft.take("inverse_motion", needed=True)
        draft.speed -= INVERSE_CUT
    else:
        wanted = distance - 2 if arc < AFT_SIDE else 0
        draft.throttle(min(craft.top_speed, max(wanted, craft.top_speed - 3)))
    if craft.hex + STEP[craft.facing] * (draft.speed + 1) not in MAP:
        draft.take("overturn", needed=True)
    if intent.nearest > DANGER_RANGE:
        if arc != FRONT:
            _turn(draft)
        if craft.faults:
            draft.take("damage_control")
            draft.take("damage_control")
        return
    _engage(draft, distance, arc, temper)


def _engage(draft: Draft, distance: int, arc: int, temper: Temper) -> None:
    craft = draft.craft
    if craft.arms and (craft.effect.snap_aim or not draft.take("aimed_fire")):
        draft.take("snap_fire", needed=True)
    if arc != FRONT or distance < draft.speed:
        _turn(draft)
    if "body" in craft.faults:
        draft.take("damage_control")
    if not temper.guarded and craft.arms:
        draft.take("targeting")
    _evade(draft)
    _evade(draft)
    _turn(draft)
    if "targeting" in draft.actions or not draft.take("deflectors"):
        draft.take("targeting")
    if craft.faults:
        draft.take("damage_control")


def _turbo_pays(craft: Craft, distance: int, arc: int) -> bool:
    boosted = min(craft.speed + TURBO_BOOST, craft.turbo_speed)
    return bool(boosted) and arc == FRONT and distance >= max(boosted, craft.top_speed + 5) + 2


def _charge(draft: Draft, intent: Intent, distance: int) -> None:
    """Close under turbo, with a snap shot if that ends in range."""
    craft = draft.craft
    draft.take("turbo", needed=True)
    if craft.arms and distance <= craft.turbo_speed + 8:
        draft.take("snap_fire", times=3)
    if intent.nearest <= DANGER_RANGE + craft.turbo_speed:
        _evade(draft)
        _evade(draft)


def _turn(draft: Draft) -> None:
    if "overturn" not in draft.actions and "bank" not in draft.actions:
        draft.take("overturn") or draft.take("bank")


def _evade(draft: Draft) -> None:
    """Take the best evasive action that fits, or double the one already taken."""
    actions = draft.actions
    if "jink" in actions:
        if actions.count("jink") < 2:
            draft.take("jink")
    elif not ("slip" in actions or "roll" in actions or "half_loop" in actions):
        draft.take("jink") or (draft.craft.tailed and draft.take("roll")) or draft.take("slip")
