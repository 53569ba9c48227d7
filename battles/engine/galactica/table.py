"""The table: all that both players can see. It holds no dice and no unrevealed plan."""

from collections.abc import Iterable

from battles.engine.core.fleet import SIDES, Side
from battles.engine.core.missions.goals import Goals
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.gunnery import in_sight
from battles.engine.galactica.hexes import ARC, COLUMNS, FRONT, RANGE, REAR, column_and_row
from battles.engine.galactica.house import HouseRules
from battles.engine.galactica.space import OPEN_SPACE, Space

TAIL_RANGE = 10
POINTS_PER_VP = 25
"""GH11: VP follow from the price of a craft and its crew, so no player can set them."""
BERTHS = (0, 2, -2, 4, -4, 6, -6, 8, -8)


def berth(place: int) -> int:
    """Rows from a flight's leader. Craft may share a hex, so a big flight doubles up."""
    return BERTHS[place % len(BERTHS)]


class Table:
    def __init__(
        self, craft: Iterable[Craft], house: HouseRules, space: Space = OPEN_SPACE
    ) -> None:
        self.house, self.space = house, space
        self.craft = {each.id: each for each in craft}
        self.flying: dict[Side, list[Craft]] = {
            side: [each for each in self.craft.values() if each.side == side] for side in SIDES
        }
        self.foes: dict[Side, list[Craft]] = {"a": self.flying["b"], "b": self.flying["a"]}
        self.score: dict[Side, float] = {"a": 0, "b": 0}
        """Each side's score is counted in fleet points."""
        self.runner: Craft | None = None
        """G12: the craft that must get away."""
        self.goals: Goals | None = None
        """GH16: only a mission has goals."""
        self.round = 0

    def vp(self) -> dict[Side, float]:
        return {side: score / POINTS_PER_VP for side, score in self.score.items()}

    def fates(self, side: Side) -> list[str]:
        return [each.fate for each in self.craft.values() if each.side == side]

    def place_of(self, ship: str) -> complex:
        """Give a craft's column and row, as a mission gives places."""
        return complex(*column_and_row(self.craft[ship].hex))

    def remove(self, craft: Craft, fate: str) -> None:
        craft.fate = fate
        self.flying[craft.side].remove(craft)

    def may_leave(self, craft: Craft, beyond: int) -> bool:
        """G12: any edge is a way out, except for a runner between mines: it needs the far one."""
        if self.house.chase or craft is not self.runner:
            return True
        column, _ = column_and_row(beyond)
        return column >= COLUMNS if craft.side == "a" else column < 0

    def quarry_of(self, craft: Craft) -> Craft | None:
        """GH6: the nearest enemy that this craft is tailing."""
        quarry, nearest, here, arcs = None, TAIL_RANGE + 1, craft.hex, ARC[craft.facing]
        for foe in self.foes[craft.side]:
            offset = foe.hex - here
            on_its_tail = arcs[offset] == FRONT and ARC[foe.facing][-offset] == REAR
            if on_its_tail and RANGE[offset] < nearest and in_sight(craft, foe):
                quarry, nearest = foe, RANGE[offset]
        return quarry

    def order_of_moves(self, first: Side) -> list[Craft]:
        """GH2 and GH6: the sides take turns, evenly spread, but a tailer waits for its quarry."""
        turns = sorted(
            ((place + 0.5) / len(flight), side != first, craft.id)
            for side, flight in self.flying.items()
            for place, craft in enumerate(flight)
        )
        order: dict[str, Craft] = {}
        for _, _, key in turns:
            chain: list[Craft] = []
            craft: Craft | None = self.craft[key]
            # Tails can run in a ring, in which someone has to go first.
            while craft and craft.id not in order and craft not in chain:
                chain.append(craft)
                craft = craft.quarry
            for link in reversed(chain):
                order[link.id] = link
        return list(order.values())
