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
from battles.engine.galactica.commander.routes import LOOK_AHEAD, blocked
from battles.engine.galactica.conditions import SNAP_FIRE
from battles.engine.galactica.craft import SNAP_PENALTY, Craft
from battles.engine.galactica.decisions import PickCrawl
from battles.engine.galactica.hexes import ARC, FRONT, RANGE, REAR, STEP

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
"""The cheapest actions for each change of speed."""
DANGER_RANGE = 19
"""With an enemy this near, there may be shots this round."""
SKILLED = 18
"""A pilot who can bear this much difficulty can afford to open the throttle wide."""
CRAWL = 1
"""G7: the faster of the two speeds at which inverse motion can leave a slow craft."""


class Draft:
    """A plan in the making, and how much more difficulty it can bear."""

    __slots__ = ("actions", "computer", "craft", "idle", "spare", "speed")

    def __init__(self, craft: Craft, temper: Temper) -> None:
        self.craft = craft
        self.spare = int(craft.pilot.piloting.average) + craft.piloting_bonus + temper.daring
        self.actions: list[str] = []
        self.computer = ""
        self.idle: bool = craft.stats["computer"]
        """Whether a scout computer is waiting for a task."""
        self.speed = min(craft.speed, max(craft.top_speed, craft.speed - DRAG))

    def take(self, action: str, needed: bool = False) -> bool:
        """Add an action, if the computer or the pilot can bear it, or it is needed anyway."""
        cost = self.craft.difficulty_of(action, "turbo" in self.actions)
        if self.idle and EASY - 1 <= cost <= EASY:
            self.idle, self.computer = False, action
        elif needed or cost <= self.spare:
            self.spare -= cost
        else:
            return False
        self.actions.append(action)
        return True

    def throttle(self, wanted: int, braking: int = 2) -> None:
        most = 4 if self.spare >= SKILLED and not self.craft.laden else 2
        change = max(-braking, min(most, wanted - self.speed))
        for action in THROTTLE[change]:
            self.take(action, needed=True)
        self.speed += change

    def turn(self) -> None:
        """Take the best class C action that fits, unless there is one already."""
        turning = "overturn" in self.actions or "bank" in self.actions
        if not turning and not self.take("overturn"):
            self.take("bank")

    def evade(self) -> None:
        """Take as much class B evasion as fits, unless that class is spoken for."""
        if "half_loop" in self.actions:
            return
        if self.take("jink"):
            self.take("jink")
        elif not (self.craft.tailed and self.take("roll")):
            self.take("slip")

    def mend(self) -> None:
        if self.craft.faults:
            self.take("damage_control")

    def plan(self) -> Plan:
        return Plan(
            tuple(self.actions), REPAIR if self.idle and self.craft.faults else self.computer
        )


def begin(craft: Craft, intent: Intent, temper: Temper) -> Draft:
    draft = Draft(craft, temper)
    dares_repair = craft.house.seasoned_commander or intent.nearest > DANGER_RANGE
    if craft.faults and dares_repair:
        # The computer is better spent on repairs than on flying.
        draft.idle, draft.computer = False, REPAIR if draft.idle else ""
    return draft


def plan(craft: Craft, intent: Intent, temper: Temper) -> Plan:
    draft = begin(craft, intent, temper)
    if craft.laden:
        haul(draft)
    elif intent.running or not intent.near:
        run(draft, intent)
    elif should_charge(craft, intent):
        charge(draft, intent)
    else:
        dogfight(draft, intent, temper)
    return draft.plan()


def crawl(decision: PickCrawl) -> int:
    """Stop dead, so that a pursuer overshoots the sooner, unless that invites an ordinary bomb."""
    foes = decision.table.foes[decision.side]
    bombers = any(arm.kind == "bomb" and arm.shots for foe in foes for arm in foe.bombs)
    return 0 if decision.table.house.seasoned_commander and not bombers else CRAWL


def haul(draft: Draft) -> None:
    """A laden runner cannot outrun the pursuit, so it looks to its defences."""
    craft = draft.craft
    draft.throttle(craft.top_speed)
    if not craft.speed:
        # An extra turn points its first move at the nearest edge.
        draft.turn()
    draft.evade()
    if any(arm.widest_arc == REAR for arm in craft.arms):
        draft.take("snap_fire")
    if draft.take("deflectors"):
        draft.take("deflectors")
    draft.mend()


def run(draft: Draft, intent: Intent) -> None:
    craft = draft.craft
    if craft.turbo_speed:
        draft.take("turbo", needed=True)
    elif craft.speed >= craft.top_speed and draft.take("overspeed"):
        draft.speed = min(craft.speed, craft.top_speed + OVERSPEED)
        draft.throttle(craft.top_speed + OVERSPEED)
    else:
        draft.throttle(craft.top_speed)
    if intent.nearest <= DANGER_RANGE:
        draft.evade()
        if craft.arms:
            draft.take("snap_fire")
        if not craft.turbo_speed:
            draft.take("deflectors")
    draft.mend()


def _bearing(craft: Craft, mark: Craft) -> tuple[int, int]:
    """Give the range and arc of the mark, as it will be when the craft comes to move."""
    offset = (lead(mark) if mark.slot < craft.slot else mark.hex) - craft.hex
    return RANGE[offset], ARC[craft.facing][offset]


def dogfight(draft: Draft, intent: Intent, temper: Temper) -> None:
    craft, mark = draft.craft, intent.near[0]
    distance, arc = _bearing(craft, mark)
    _set_speed(draft, mark, distance)
    if craft.hex + STEP[craft.facing] * (draft.speed + 1) not in craft.space.hexes:
        draft.take("overturn", needed=True)
    elif craft.space.hazards and blocked(craft, LOOK_AHEAD):
        draft.turn()
    if intent.nearest <= DANGER_RANGE:
        _engage(draft, distance, arc, temper)
        return
    if arc != FRONT:
        draft.turn()
    draft.mend()
    draft.mend()


def _set_speed(draft: Draft, mark: Craft, distance: int) -> None:
    """Speed is the best defence, so give it up only for a tail, or to turn after a turbo run."""
    craft = draft.craft
    too_fast = draft.speed > craft.top_speed + 2
    may_brake = draft.speed > (CRAWL if craft.house.seasoned_commander else INVERSE_CUT)
    wants_to_brake = craft.tailed or too_fast
    if craft.stats["turbo"] and may_brake and wants_to_brake:
        draft.take("inverse_motion", needed=True)
        before = draft.speed if craft.house.drag_before_inverse else craft.speed
        draft.speed = max(CRAWL, before - INVERSE_CUT)
    elif craft.quarry is mark and not craft.tailed:
        draft.throttle(min(craft.top_speed, distance))
    else:
        draft.throttle(craft.top_speed)


def _quick_on_the_draw(craft: Craft) -> bool:
    """Whether the craft's traits make snap fire as accurate as aimed fire."""
    aim = sum(perk.effect.aim for perk in craft.conditional if perk.when is SNAP_FIRE)
    return aim >= SNAP_PENALTY


def _engage(draft: Draft, distance: int, arc: int, temper: Temper) -> None:
    craft = draft.craft
    if craft.arms and (_quick_on_the_draw(craft) or not draft.take("aimed_fire")):
        draft.take("snap_fire", needed=True)
    if temper.evades_first:
        draft.evade()
    elif arc == REAR and not craft.tailed:
        draft.take("half_loop")
    if arc != FRONT or distance < draft.speed:
        draft.turn()
    if "body" in craft.faults:
        draft.mend()
    if temper.aims_first and craft.arms:
        draft.take("targeting")
    if not temper.evades_first:
        draft.evade()
    draft.turn()
    draft.mend()
    if "targeting" not in draft.actions and draft.take("deflectors"):
        draft.take("deflectors")
    else:
        draft.take("targeting")


def should_charge(craft: Craft, intent: Intent) -> bool:
    """Whether the mark is ahead and out of reach without turbo, which will not overshoot it."""
    distance, arc = _bearing(craft, intent.near[0])
    if arc != FRONT:
        return False
    boosted = min(craft.speed + TURBO_BOOST, craft.turbo_speed)
    is_far = boosted > 0 and distance >= max(boosted, craft.top_speed + 5)
    return is_far and not blocked(craft, boosted + LOOK_AHEAD)


def charge(draft: Draft, intent: Intent) -> None:
    """Close under turbo, with a snap shot if that ends in range."""
    craft = draft.craft
    distance, _ = _bearing(craft, intent.near[0])
    draft.take("turbo", needed=True)
    if craft.arms and distance <= craft.turbo_speed + 8:
        draft.take("snap_fire")
    draft.evade()
