"""When and where each ship comes on to the table."""

from cmath import rect
from collections.abc import Iterator, Sequence
from math import ceil, radians, sqrt

from msgspec import Struct

from battles.engine.core.fleet import SIDES, Side
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.missions.mission import Mission, Start
from battles.engine.core.ruleset import Entrant

WIDEST_GAP = 3
"""Ships stand no further apart than this, however large their zone is."""


class Arrival(Struct, frozen=True):
    ship: str
    place: complex
    heading: int
    round: int
    """This is 0 for a ship that starts on the table."""
    zone: Start


def timetable(kit: MissionKit, mission: Mission, entrants: Sequence[Entrant]) -> list[Arrival]:
    """Give every ship its arrival, in the order of the entrants."""
    found: dict[str, Arrival] = {}
    for side in SIDES:
        fleet = [each.id for each in entrants if each.side == side and not each.group]
        found |= {each.ship: each for each in _fleet_arrivals(kit, mission, side, fleet)}
    for group in mission.ships:
        ships = [each.id for each in entrants if each.group and each.group.key == group.key]
        round_ = 0 if group.round == 1 else group.round
        found |= {each.ship: each for each in _formation(group, ships, round_)}
    return [found[entrant.id] for entrant in entrants]


def _fleet_arrivals(
    kit: MissionKit, mission: Mission, side: Side, fleet: Sequence[str]
) -> Iterator[Arrival]:
    """The last wave takes the last ships. At least one ship always starts on the table."""
    waves = sorted((wave for wave in mission.waves if wave.side == side), key=lambda w: -w.round)
    held, left = 0, len(fleet)
    for wave in waves:
        held += wave.percent
        first = max(1, len(fleet) - (len(fleet) * held + 50) // 100)
        yield from _formation(wave, fleet[first:left], wave.round)
        left = first
    yield from _formation(kit.start_of(mission, side), fleet[:left], 0)


def _formation(zone: Start, ships: Sequence[str], round_: int) -> Iterator[Arrival]:
    """Stand ships abreast about a zone's centre, in as many ranks as keep them inside it."""
    if not ships:
        return
    abreast = min(len(ships), ceil(2 * sqrt(len(ships))))
    ranks = ceil(len(ships) / abreast)
    across = min(WIDEST_GAP, 1.6 * zone.radius / max(1, abreast - 1))
    deep = min(WIDEST_GAP, zone.radius / max(1, ranks - 1))
    for number, ship in enumerate(ships):
        rank, file = divmod(number, abreast)
        width = min(abreast, len(ships) - rank * abreast)
        offset = complex(((ranks - 1) / 2 - rank) * deep, ((width - 1) / 2 - file) * across)
        place = zone.centre + offset * rect(1, radians(zone.heading))
        # Adding 0 turns a negative zero into a plain one, which reads the same on any platform.
        x, y = round(place.real, 2) + 0, round(place.imag, 2) + 0
        yield Arrival(ship, complex(x, y), zone.heading, round_, zone)
