"""The limits on a list's named pilots, its aces: each flies once, as written, in certain ships."""

from collections.abc import Iterator

from battles.engine.core.army_lists.lists import ArmyList, repeated
from battles.engine.core.fleet import Fleet


def ace_breaches(army: ArmyList, fleet: Fleet) -> Iterator[str]:
    """Yield each way in which the fleet breaks the limits on the list's aces."""
    fielded = []
    for ship in fleet.ships:
        for pilot in ship.crew.values():
            if not (ace := army.ace(pilot.name)):
                continue
            fielded.append(ace.name)
            if pilot != ace.pilot:
                yield f"{ace.name} is a named pilot, and flies only as written in the faction."
            if not ace.may_fly(ship.design.name):
                yield f"{ace.name} flies only the {' or '.join(ace.ships)}."
    for name in repeated(fielded):
        yield f"{name} can be fielded only once."
