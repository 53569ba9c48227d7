"""When a trait counts. Each test is given the attacker, its target and the round."""

from battles.engine.core.own_traits.vocabulary import Condition
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.hexes import AFT_SIDE, ARC, FRONT, RANGE

CLOSE_RANGE = 2
"""The longest range that counts as close. Any more is long."""
FAST = 9


def _attacker_damaged(craft: Craft, target: Craft, round_: int) -> bool:
    return craft.hits["body"] > 0


def _target_damaged(craft: Craft, target: Craft, round_: int) -> bool:
    return target.hits["body"] > 0


FROM_BEHIND = Condition(
    "from_behind",
    "From behind",
    attacking="When attacking through the target’s rear or aft side arcs",
    defending="When attacked through its rear or aft side arcs",
    holds=lambda craft, target, _: ARC[target.facing][craft.hex - target.hex] >= AFT_SIDE,
)
CLOSE = Condition(
    "close_range",
    f"Within {CLOSE_RANGE} hexes",
    attacking=f"At a range of {CLOSE_RANGE} hexes or less",
    holds=lambda craft, target, _: RANGE[target.hex - craft.hex] <= CLOSE_RANGE,
)
FAR = Condition(
    "long_range",
    f"Beyond {CLOSE_RANGE} hexes",
    attacking=f"At a range of {CLOSE_RANGE + 1} hexes or more",
    holds=lambda craft, target, _: RANGE[target.hex - craft.hex] > CLOSE_RANGE,
)
SNAP_FIRE = Condition(
    "snap_fire",
    "Snap fire",
    attacking="With snap fire",
    defending="Against snap fire",
    holds=lambda craft, target, _: craft.orders.snap,
)
HOUNDED = Condition(
    "hounded",
    "The target has been fired on lately",
    attacking="Against a craft that has already been fired on, this round or last",
    defending="If it has already been fired on, this round or last",
    holds=lambda craft, target, round_: target.fired_on >= round_ - 1,
)
AT_SPEED = Condition(
    "fast",
    f"This craft’s speed is {FAST} or more",
    attacking=f"While flying at speed {FAST} or more",
    holds=lambda craft, target, _: craft.speed >= FAST,
    holds_defending=lambda craft, target, _: target.speed >= FAST,
)
CONDITIONS = (
    FROM_BEHIND,
    Condition(
        "head_on",
        "From in front",
        attacking="When attacking through the target’s front arc",
        defending="When attacked through its front arc",
        holds=lambda craft, target, _: ARC[target.facing][craft.hex - target.hex] == FRONT,
    ),
    CLOSE,
    FAR,
    SNAP_FIRE,
    HOUNDED,
    Condition(
        "tailing",
        "Tailing",
        attacking="Against the craft that it is tailing",
        defending="Against a craft that is tailing it",
        holds=lambda craft, target, _: craft.quarry is target,
    ),
    Condition(
        "damaged",
        "This craft is damaged",
        attacking="While the craft has a body hit",
        holds=_attacker_damaged,
        holds_defending=_target_damaged,
    ),
    Condition(
        "enemy_damaged",
        "The enemy is damaged",
        attacking="Against a craft that has a body hit",
        holds=_target_damaged,
        holds_defending=_attacker_damaged,
    ),
    AT_SPEED,
)
