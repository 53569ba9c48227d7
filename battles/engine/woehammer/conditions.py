"""When a trait counts. Each test is given the firing ship, its gun, the target and the range."""

from battles.engine.core.own_traits.vocabulary import Condition
from battles.engine.woehammer.ships import Gun, Warship
from battles.engine.woehammer.systems import SHIELDS

POINT_BLANK, HEAVY_ARMOUR, FAST = 8, 2, 9


def at_long_range(ship: Warship, gun: Gun, target: Warship, distance: float) -> bool:
    return distance + target.effect.shroud > gun.reach


def _attacker_damaged(ship: Warship, gun: Gun, target: Warship, distance: float) -> bool:
    return ship.damaged


def _target_damaged(ship: Warship, gun: Gun, target: Warship, distance: float) -> bool:
    return target.damaged


DAMAGED = Condition(
    "damaged",
    "This ship is damaged",
    attacking="While the ship has any damage",
    holds=_attacker_damaged,
    holds_defending=_target_damaged,
)
ENEMY_DAMAGED = Condition(
    "enemy_damaged",
    "The enemy is damaged",
    attacking="Against a ship that has any damage",
    holds=_target_damaged,
    holds_defending=_attacker_damaged,
)
CONDITIONS = (
    Condition(
        "point_blank",
        f"Within {POINT_BLANK}″",
        attacking=f"Within {POINT_BLANK}″",
        holds=lambda ship, gun, target, distance: distance <= POINT_BLANK,
    ),
    Condition(
        "effective_range",
        "Within effective range",
        attacking="Within its weapon’s effective range",
        defending="Within the attacker’s effective range",
        holds=lambda *shot: not at_long_range(*shot),
    ),
    Condition(
        "long_range",
        "At long range",
        attacking="When firing at long range",
        defending="When fired on at long range",
        holds=at_long_range,
    ),
    DAMAGED,
    Condition(
        "undamaged",
        "This ship is undamaged",
        attacking="While the ship is undamaged",
        holds=lambda *shot: not _attacker_damaged(*shot),
        holds_defending=lambda *shot: not _target_damaged(*shot),
    ),
    ENEMY_DAMAGED,
    Condition(
        "shields_down",
        "The target’s shields are damaged",
        attacking="Against a ship whose shields are damaged",
        defending="While its shields are damaged",
        holds=lambda ship, gun, target, _: target.damage[SHIELDS] > 0,
    ),
    Condition(
        "enemy_armoured",
        f"The enemy has armour {HEAVY_ARMOUR} or more",
        attacking=f"Against a ship of armour {HEAVY_ARMOUR} or more",
        holds=lambda ship, gun, target, _: target.armour >= HEAVY_ARMOUR,
        holds_defending=lambda ship, gun, target, _: ship.armour >= HEAVY_ARMOUR,
    ),
    Condition(
        "enemy_fast",
        f"The enemy has speed {FAST}″ or more",
        attacking=f"Against a ship that can move {FAST}″ or more",
        holds=lambda ship, gun, target, _: target.longest_move >= FAST,
        holds_defending=lambda ship, gun, target, _: ship.longest_move >= FAST,
    ),
)
