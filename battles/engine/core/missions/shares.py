"""Whether two fleets are the sizes that a mission was written for."""

from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.missions.mission import Mission
from battles.engine.core.ruleset import Setup

LEEWAY = 0.1
"""A fleet within this share of its due is close enough not to be remarked on."""


def due(mission: Mission, side: Side, against: int) -> int:
    """Give what a side's fleet should cost, if the other side's costs so many points."""
    return round(against * mission.force(side).share / mission.force(OPPONENT[side]).share)


def is_out(points: int, wanted: int) -> bool:
    return abs(points - wanted) > LEEWAY * wanted


def share_advice(setup: Setup) -> str:
    """If a mission asks for unequal fleets and these are not so, say what it asks."""
    mission = setup.mission
    if mission is None or mission.a.share == mission.b.share:
        return ""
    a, b = (sum(e.points for e in setup.entrants if e.side == s and not e.group) for s in SIDES)
    if not is_out(b, wanted := due(mission, "b", a)):
        return ""
    return f"Against {a} points, this mission gives side b {wanted}, but its fleet costs {b}."
