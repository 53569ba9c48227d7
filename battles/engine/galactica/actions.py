"""GH3: the actions that a pilot may plan, and which of them go together."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from battles.engine.core.errors import quoted

TURBO_BOOST = 6
INVERSE_CUT = 6
TURBO_SNAP = 3
"""G5: turbo multiplies the difficulty of snap fire by this."""
OVERSPEED = 2
DRAG = 3
EASY = 4
"""GH10: the hardest action that a scout computer can take over."""
GUNNER_AIM = 2
"""How much easier aimed fire is with a gunner aboard."""
REPAIR = "repair"
"""What a scout computer can do instead of taking over an action."""


@dataclass(frozen=True)
class Action:
    key: str
    name: str
    group: str
    """Its class, from A to F."""
    difficulty: int
    text: str
    doubles: bool = True
    nimble: bool = False
    """Whether the craft's agility comes off the difficulty."""


ACTIONS = {
    action.key: action
    for action in (
        Action("damage_control", "Damage control", "A", 4, "Try to mend one system."),
        Action("slip", "Slip", "B", 3, "Sidestep one hex of the move. Evasion 1."),
        Action("roll", "Roll", "B", 5, "Evasion 1; tailers lose their bonus.", False, True),
        Action(
            "half_loop", "Half loop", "B", 8, "Fly on, then face about. Evasion 2.", False, True
        ),
        Action("jink", "Jink", "B", 4, "Evasion 2."),
        Action("bank", "Bank", "C", 5, "Turn number 1 lower.", nimble=True),
        Action("overturn", "Overturn", "C", 8, "One extra turn, at any point.", nimble=True),
        Action("aimed_fire", "Aimed fire", "D", 7, "Fire each weapon once.", doubles=False),
        Action("snap_fire", "Snap fire", "D", 4, "The same, but 3 harder to hit.", doubles=False),
        Action("accelerate", "Accelerate", "E", 1, "Speed up by 1."),
        Action("over_accelerate", "Over-accelerate", "E", 3, "Speed up by 2."),
        Action("decelerate", "Decelerate", "E", 1, "Slow by 1."),
        Action("over_decelerate", "Over-decelerate", "E", 3, "Slow by 2."),
        Action("overspeed", "Overspeed", "E", 3, "Top speed 2 higher.", doubles=False),
        Action("turbo", "Turbo", "E", 2, "Speed up by 6, to turbo speed.", doubles=False),
        Action(
            "inverse_motion",
            "Inverse motion",
            "E",
            2,
            "Slow by 6. Evasion 4, if it was at speed 7 or more.",
            doubles=False,
        ),
        Action("targeting", "Targeting", "F", 4, "2 easier to hit."),
        Action("deflectors", "Deflectors", "F", 5, "Shields 1 higher."),
    )
}

EVASION = {"slip": 1, "roll": 1, "half_loop": 2, "jink": 2, "inverse_motion": 4}

TOO_MUCH_FOR_THE_LADEN = frozenset(("turbo", "over_accelerate", "overspeed"))
"""GH11 and GH16: a runner in a chase, or a craft with cargo, cannot take these actions."""
FLYING_CLASSES = ("B", "C", "E")
"""GH16: an anchored craft cannot take actions of these classes."""

_FASTER = ("accelerate", "over_accelerate", "overspeed")
_SLOWER = ("decelerate", "over_decelerate")
_CLASHES = {
    frozenset((one, other)): rule
    for rule, ones, others in (
        ("G3", ("turbo",), _FASTER),
        ("G5", ("turbo",), ("aimed_fire", "targeting", "deflectors")),
        ("G7", ("inverse_motion",), _SLOWER),
        ("GH3", ("turbo", *_FASTER), ("inverse_motion", *_SLOWER)),
    )
    for one in ones
    for other in others
}


class Plan(Struct, frozen=True):
    """One craft's secret plan for a round. A doubled action appears twice."""

    actions: tuple[str, ...] = ()
    computer: str = ""
    """G10: the easy action that the scout computer takes over, or `repair`."""


class Orders(Struct, frozen=True, kw_only=True):
    """What a plan's actions come to, once they are revealed."""

    thrust: int = 0
    overspeed: bool = False
    turbo: bool = False
    inverse_motion: bool = False
    evasion: int = 0
    rolling: bool = False
    slips: int = 0
    loop: bool = False
    banks: int = 0
    overturns: int = 0
    fires: bool = False
    snap: bool = False
    targeting: int = 0
    deflectors: int = 0
    repairs: int = 0


@lru_cache(maxsize=8192)
def orders_for(actions: tuple[str, ...]) -> Orders:
    times = Counter(actions)
    faster = times["accelerate"] + 2 * times["over_accelerate"]
    slower = times["decelerate"] + 2 * times["over_decelerate"]
    return Orders(
        thrust=faster - slower,
        overspeed="overspeed" in times,
        turbo="turbo" in times,
        inverse_motion="inverse_motion" in times,
        evasion=sum(EVASION.get(action, 0) for action in actions),
        rolling="roll" in times,
        slips=times["slip"],
        loop="half_loop" in times,
        banks=times["bank"],
        overturns=times["overturn"],
        fires="aimed_fire" in times or "snap_fire" in times,
        snap="snap_fire" in times,
        targeting=times["targeting"],
        deflectors=times["deflectors"],
        repairs=times["damage_control"],
    )


@lru_cache(maxsize=8192)
def combination_fault(actions: tuple[str, ...]) -> str:
    """Why no craft may plan these actions together, or nothing if one may."""
    times = Counter(actions)
    for key, count in times.items():
        if key not in ACTIONS:
            return f"{quoted(key)} is not an action."
        if count > 1 and not ACTIONS[key].doubles:
            return f"{ACTIONS[key].name} cannot be doubled."
        if count > 2:
            return f"{ACTIONS[key].name} can be doubled, but no more."
    for one, other in combinations((ACTIONS[key] for key in times), 2):
        if rule := _CLASHES.get(frozenset((one.key, other.key))):
            return f"{one.name} cannot be combined with {other.name.lower()} ({rule})."
        if one.group == other.group != "E":
            return f"{one.name} and {other.name.lower()} are both class {one.group} (GH3)."
    return ""


def difficulties(agility: int, gunner: bool) -> dict[str, int]:
    """The difficulty of each action, as a craft's sheet shows it."""
    sheet = {a.key: a.difficulty - agility * a.nimble for a in ACTIONS.values()}
    sheet["aimed_fire"] -= GUNNER_AIM * gunner
    return sheet
