"""GH5 and GH11: where the craft start. Each has a column, and the players may pick its row."""

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fleet import SIDES, Side
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.decisions import PickRow
from battles.engine.galactica.hexes import (
    COLUMNS,
    EAST,
    MIDDLE_COLUMN,
    MIDDLE_ROW,
    STEP,
    WEST,
    hex_at,
    pose,
)
from battles.engine.galactica.table import POINTS_PER_VP, Table, berth

HEAD_START = 14
"""GH11: how many columns behind the runner its pursuers start."""
AHEAD: dict[Side, int] = {"a": EAST, "b": WEST}


def start_of(table: Table, craft: Craft) -> tuple[int, int]:
    """The column in which a craft starts, and its facing. Escorts face the pursuit."""
    facing, runner = AHEAD[craft.side], table.runner
    if not (runner and table.house.chase):
        return (0 if facing == EAST else COLUMNS - 1), facing
    if craft.side != runner.side:
        return MIDDLE_COLUMN + (-HEAD_START if facing == EAST else HEAD_START), facing
    return MIDDLE_COLUMN, (facing + 3) % 6 if craft is runner else facing


class Deployment:
    def __init__(self, table: Table, rule: str, dice: Dice, log: Log) -> None:
        self.table, self.rule, self.dice, self.log = table, rule, dice, log

    def brief(self, mission: bool = False) -> None:
        table, space = self.table, self.table.space
        runner = table.runner.id if table.runner else None
        kind = {"mission": True} if mission else {}
        if runner and table.house.chase:
            kind = {"chase": True}
        size = {"columns": space.columns, "rows": space.rows}
        self.log.add("briefing", self.rule, **size, vp=table.vp(), runner=runner, **kind)

    def standard(self) -> None:
        """Each flight in line abreast, about the middle row. A laden runner leads its own."""
        for side in SIDES:
            middle = MIDDLE_ROW + 2 * self._scatter(-2, 2)
            flight = sorted(self.table.flying[side], key=lambda craft: not craft.laden)
            for place, craft in enumerate(flight):
                self._arrive(craft, middle + berth(place))

    def by_players(self, first: Side) -> Asking[None]:
        """One craft at a time, in the order in which they would move. A laden runner has no say."""
        order = self.table.order_of_moves(first)
        for craft in sorted(order, key=lambda craft: not craft.laden):
            if craft.laden:
                self._arrive(craft, MIDDLE_ROW)
            else:
                start = start_of(self.table, craft)
                self._arrive(craft, (yield PickRow(craft.side, self.table, craft, *start)))

    def run_in(self, side: Side) -> None:
        """GH5: a dogfight opens at a random range, so no speed is sure of the first shot."""
        dice, flight = self.dice.roll(2), self.table.flying[side]
        for craft in flight:
            craft.hex += STEP[craft.facing] * sum(dice)
        if self.log.recording:
            at = {craft.id: pose(craft.hex, craft.facing) for craft in flight}
            self.log.add("run_in", "GH5", side=side, dice=dice, at=at)

    def _scatter(self, low: int, high: int) -> int:
        return self.dice.between(low, high) if self.table.house.scattered_start else 0

    def _arrive(self, craft: Craft, row: int) -> None:
        column, facing = start_of(self.table, craft)
        self.put(craft, hex_at(column, row), facing)

    def put(self, craft: Craft, place: int, facing: int) -> None:
        craft.hex, craft.facing, craft.deployed = place, facing, True
        at_rest = craft.laden or craft.anchored
        craft.speed = 0 if at_rest else craft.top_speed - self._scatter(0, 4)
        if self.log.recording:
            self._record_arrival(craft)

    def _record_arrival(self, craft: Craft) -> None:
        self.log.add(
            "deploy",
            self.rule,
            ship=craft.id,
            at=pose(craft.hex, craft.facing),
            speed=craft.speed,
            body=craft.body,
            vp=craft.points / POINTS_PER_VP,
            crew=[
                {
                    "seat": hand.seat,
                    "name": hand.name,
                    "piloting": str(hand.piloting),
                    "gunnery": str(hand.gunnery),
                    "hit_points": hand.hit_points,
                }
                for hand in craft.crew
            ],
        )
