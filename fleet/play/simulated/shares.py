"""Whether two fleets are the sizes that a mission was written for."""

from battles.engine.core.fleet import OPPONENT, Side
from battles.engine.core.missions.mission import Mission

LEEWAY = 0.1
"""A fleet within this share of its due is close enough not to be remarked on."""


def due(mission: Mission, side: Side, against: int) -> int:
    """Give what a side's fleet should cost, if the other side's costs so many points."""
    return round(against * mission.force(side).share / mission.force(OPPONENT[side]).share)


def is_out(points: int, wanted: int) -> bool:
    return abs(points - wanted) > LEEWAY * wanted
