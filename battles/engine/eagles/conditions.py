"""A shot, and the tests of it that decide when a trait or a modifier counts."""

from msgspec import Struct

from battles.engine.eagles.effects import DISTANT, NEARBY
from battles.engine.eagles.fighter import Fighter, Gun
from battles.engine.eagles.geometry import AFT, FORE, HAIR


class Shot(Struct, frozen=True):
    attacker: Fighter
    gun: Gun
    target: Fighter
    distance: float
    aspect: str
    """The arc of the target that the shot comes from."""
    cover: bool = False
    aimed: bool = False
    snap: bool = False


def at_half_range(shot: Shot) -> bool:
    return shot.distance * 2 <= shot.gun.range + HAIR


def nearby(shot: Shot) -> bool:
    return shot.distance <= NEARBY + HAIR


def distant(shot: Shot) -> bool:
    return shot.distance > DISTANT + HAIR


def head_on(shot: Shot) -> bool:
    return shot.aspect == FORE


def from_behind(shot: Shot) -> bool:
    return shot.aspect == AFT


def aimed(shot: Shot) -> bool:
    return shot.aimed


def snapped(shot: Shot) -> bool:
    return shot.snap


def target_damaged(shot: Shot) -> bool:
    return shot.target.damage > 0


def target_unharmed(shot: Shot) -> bool:
    return shot.target.damage == 0
