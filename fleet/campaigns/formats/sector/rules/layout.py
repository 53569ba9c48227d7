"""Where a map's systems lie, and which have lanes between them.

One wedge is drawn, then turned about the core once for each player. So every home has the same
lanes around it as any other, whatever the seed. Points are complex numbers.
"""

from cmath import rect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import pi, sqrt, tau
from random import Random

Lane = tuple[int, int]

CORE = 0
DEPTHS = {1: 12, 2: 7, 3: 6, 4: 5, 5: 5, 6: 5}
"""The systems in a wedge, its home included, by the number of players."""
USUAL_DEPTH = 4
HOME_LANES, LONGEST_HOME_LANE = 3, 1.9
ROOMY = 0.85
"""Systems are about 1 apart. At this distance their names do not collide."""
TRIES = 12


@dataclass(frozen=True)
class Layout:
    """System 0 is the core. Then comes each wedge in turn, from the inside out to its home."""

    players: int
    wedge: Sequence[complex]

    @cached_property
    def points(self) -> list[complex]:
        turns = (rect(1, tau * turn / self.players) for turn in range(self.players))
        return [0j, *(point * turn for turn in turns for point in self.wedge)]

    @property
    def homes(self) -> range:
        return range(len(self.wedge), len(self.points), len(self.wedge))

    def ring_of(self, system: int) -> int:
        """The same for a system and its copies in the other wedges. The core's is 0."""
        return (system - 1) % len(self.wedge) + 1 if system else CORE

    def gap(self, system: int) -> float:
        """How far it is to the nearest other system."""
        here = self.points[system]
        return min(abs(here - point) for other, point in enumerate(self.points) if other != system)

    @cached_property
    def lanes(self) -> set[Lane]:
        from_homes = self._in_every_wedge(self._home_lanes())
        others = (
            lane
            for system in range(1, len(self.wedge))
            for lane in self._natural_lanes(system)
            if not any(self._cross(lane, other) for other in from_homes)
        )
        return from_homes | self._in_every_wedge(others)

    def _in_every_wedge(self, lanes: Iterator[Lane]) -> set[Lane]:
        def turned(system: int, turn: int) -> int:
            return system and (system - 1 + turn * len(self.wedge)) % (len(self.points) - 1) + 1

        copies = ((turned(a, t), turned(b, t)) for a, b in lanes for t in range(self.players))
        return {(min(lane), max(lane)) for lane in copies}

    def _nearest(self, system: int) -> list[int]:
        """The other systems that are not homes, nearest first."""
        others = set(range(len(self.points))).difference(self.homes, [system])
        return sorted(others, key=lambda other: abs(self.points[other] - self.points[system]))

    def _home_lanes(self) -> Iterator[Lane]:
        """A home links to one system of a ring at most, so that no two share a neighbour."""
        home, rings = self.homes[0], {CORE}
        for other in self._nearest(home):
            far = abs(self.points[other] - self.points[home]) > LONGEST_HOME_LANE
            if len(rings) > (2 if far else HOME_LANES):
                return
            if self.ring_of(other) not in rings:
                rings.add(self.ring_of(other))
                yield home, other

    def _natural_lanes(self, system: int) -> Iterator[Lane]:
        """These make a Gabriel graph: no third system lies in the circle that the lane spans."""
        here, nearest = self.points[system], self._nearest(system)
        for place, other in enumerate(nearest):
            middle, radius = (here + self.points[other]) / 2, abs(here - self.points[other]) / 2
            if all(abs(self.points[third] - middle) > radius for third in nearest[:place]):
                yield system, other

    def _cross(self, one: Lane, other: Lane) -> bool:
        def parts(lane: Lane, ends: Lane) -> bool:
            start, end = (self.points[system] for system in lane)
            left, right = ((self.points[system] - start) / (end - start) for system in ends)
            return left.imag * right.imag < 0

        return not {*one} & {*other} and parts(one, other) and parts(other, one)

    @property
    def is_open(self) -> bool:
        """Whether every system can be reached from any other without passing a home."""
        import rustworkx  # Late, since most processes never draw a map.

        graph: rustworkx.PyGraph[None, None] = rustworkx.PyGraph()
        graph.extend_from_edge_list(list(self.lanes))
        graph.add_nodes_from([None] * (len(self.points) - graph.num_nodes()))
        graph.remove_nodes_from(list(self.homes))
        return rustworkx.is_connected(graph)

    @property
    def spacing(self) -> float:
        return min(self.gap(system) for system in range(1, len(self.wedge) + 1))


def lay_out(players: int, dice: Random) -> Layout:
    """Choose the roomiest of a few layouts."""
    while True:
        tries = [Layout(players, _wedge(players, dice)) for _ in range(TRIES)]
        for layout in sorted(tries, key=lambda layout: -min(layout.spacing, ROOMY)):
            if layout.is_open:
                return layout


def _wedge(players: int, dice: Random) -> list[complex]:
    """One system on each of some rings of equal area, each well clear of those before."""
    wedge: list[complex] = []
    inmost = max(1.0, players / tau)
    for ring in range(DEPTHS.get(players, USUAL_DEPTH)):
        radius = sqrt(inmost**2 + ring * players * dice.uniform(0.95, 1.15) / pi)
        offers = [rect(radius, tau * dice.random()) for _ in range(6)]
        taken = Layout(players, wedge).points
        wedge.append(max(offers, key=lambda offer: min(abs(offer - point) for point in taken)))
    return sorted(wedge, key=abs)
