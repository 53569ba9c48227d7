"""What a pilot may want from a round, and a sound plan for each, drafted as the commander would."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from battles.engine.core.fleet import Doctrine
from battles.engine.galactica.actions import Plan
from battles.engine.galactica.commander import errands, planning
from battles.engine.galactica.commander.intent import TEMPERS, Intent, Staff
from battles.engine.galactica.commander.planning import DANGER_RANGE, Draft
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.decisions import plan_fault
from battles.engine.galactica.table import Table

TEMPER = TEMPERS["balanced"]


def _attack(draft: Draft, intent: Intent) -> None:
    planning.dogfight(draft, replace(intent, nearest=0), TEMPER)


def _close(draft: Draft, intent: Intent) -> None:
    if not draft.craft.laden and planning.should_charge(draft.craft, intent):
        planning.charge(draft, intent)
        return
    planning.dogfight(draft, replace(intent, nearest=DANGER_RANGE + 1), TEMPER)
    if intent.nearest <= DANGER_RANGE:
        draft.evade()
        _fire_if_near(draft, intent)


def _evade(draft: Draft, intent: Intent) -> None:
    draft.throttle(draft.craft.top_speed)
    draft.evade()
    if draft.take("deflectors"):
        draft.take("deflectors")
    _fire_if_near(draft, intent)


def _turn_about(draft: Draft, intent: Intent) -> None:
    draft.take("half_loop", needed=True)
    _fire_if_near(draft, intent)
    draft.mend()


def _run(draft: Draft, intent: Intent) -> None:
    if draft.craft.laden:
        planning.haul(draft)
    else:
        planning.run(draft, intent)


def _fire_if_near(draft: Draft, intent: Intent) -> None:
    can_shoot = draft.craft.arms and intent.nearest <= DANGER_RANGE
    if can_shoot and not draft.take("aimed_fire"):
        draft.take("snap_fire")


@dataclass(frozen=True)
class Aim:
    name: str
    text: str
    draft: Callable[[Draft, Intent], None]

    def plan(self, craft: Craft, intent: Intent) -> Plan:
        draft = planning.begin(craft, intent, TEMPER)
        self.draft(draft, intent)
        return still_legal(craft, draft.plan())


ATTACK, CLOSE, EVADE, TURN_ABOUT, RUN = AIMS = (
    Aim("Attack", "Line up and fire", _attack),
    Aim("Close", "Get into range", _close),
    Aim("Evade", "Be hard to hit", _evade),
    Aim("Turn about", "End facing back", _turn_about),
    Aim("Run", "Flat out, to get away", _run),
)

OBJECTIVE = Aim("Objective", "Do what the mission asks", errands.pursue)


def aims_for(craft: Craft, intent: Intent) -> tuple[Aim, ...]:
    """List the aims that make sense. Two of them need an enemy on the map."""
    if craft.anchored:
        return (OBJECTIVE,)
    usual = AIMS if intent.near else (EVADE, TURN_ABOUT, RUN)
    return (OBJECTIVE, *usual) if intent.on_errand else usual


def size_up(table: Table, craft: Craft) -> Intent:
    return Staff(Doctrine()).intent(table, craft)


def likeliest(craft: Craft, intent: Intent) -> Aim:
    """Choose the aim that a plan starts from, by the craft's task and the range."""
    if intent.on_errand:
        return OBJECTIVE
    if intent.running or not intent.near:
        return RUN
    far = intent.nearest > DANGER_RANGE or planning.should_charge(craft, intent)
    return CLOSE if far else ATTACK


def still_legal(craft: Craft, plan: Plan) -> Plan:
    """Leave out whatever the craft cannot now do, such as a turbo that has been shot away."""
    kept = Plan()
    for action in plan.actions:
        longer = Plan((*kept.actions, action))
        kept = kept if plan_fault(craft, longer) else longer
    helped = Plan(kept.actions, plan.computer)
    return kept if plan_fault(craft, helped) else helped
