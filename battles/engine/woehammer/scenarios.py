"""WH8: the scenarios, and how each is won."""

from collections.abc import Mapping
from dataclasses import dataclass

from battles.engine.core import declarations
from battles.engine.core.deployment import DEPLOYMENT
from battles.engine.core.events import Log
from battles.engine.core.fields import Field, Value
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.space import SIZE
from battles.engine.woehammer.systems import FAILED, MORALE
from battles.engine.woehammer.table import Table, Zone

ZONE_RADIUS = 6
COMPANIES_A_ROUND = 2
POINTS_A_LEVEL = 6
"""What a landed company scores for each level of morale above broken."""

ROUNDS = Field(
    key="rounds",
    label="Round limit",
    kind="number",
    default=6,
    low=3,
    high=15,
    help="The battle is scored after this round.",
)
ZONES = Field(
    key="zones",
    label="Landing zones",
    kind="number",
    default=2,
    low=1,
    high=3,
    help="They lie along the centre line, and either side may use any of them.",
)


def forfeit(ship: Warship) -> int:
    """What the enemy scores: a quarter for each step towards W10, and half for a withdrawal."""
    quarters = 2 * FAILED - ship.margin
    return ship.points * (quarters if ship.in_play else max(2, quarters)) // 4


@dataclass(frozen=True, kw_only=True)
class Scenario(declarations.Scenario):
    """A fleet action. Other scenarios change what they need to."""

    referee = None
    """Only a mission has a referee."""

    def zones(self, options: Mapping[str, Value]) -> list[Zone]:
        return []

    def begin_round(self, table: Table, log: Log) -> None:
        """Whatever happens before the sides take their orders."""

    def end_round(self, table: Table, log: Log) -> None:
        """Whatever happens once both sides have given their orders."""

    def over(self, table: Table) -> bool:
        """Whether the battle ends now, before its round limit."""
        return not (table.fleets["a"] and table.fleets["b"])

    def score(self, table: Table, side: Side) -> int:
        return sum(forfeit(ship) for ship in table.ships.values() if ship.side != side)

    def verdict(self, table: Table, scores: Mapping[Side, int]) -> tuple[Side | None, str]:
        if not table.in_play():
            return _on_points(scores, "The last ships were lost together")
        for side in SIDES:
            if not table.fleets[OPPONENT[side]]:
                return side, "No enemy ship is left on the table."
        return _on_points(scores, "Time ran out")


@dataclass(frozen=True, kw_only=True)
class Landing(Scenario):
    def zones(self, options: Mapping[str, Value]) -> list[Zone]:
        count = whole(options, ZONES)
        return [Zone(SIZE / 2, SIZE * n / (count + 1), ZONE_RADIUS) for n in range(1, count + 1)]

    def end_round(self, table: Table, log: Log) -> None:
        for ship in table.in_play():
            if ship.can_land and any(zone.gap(ship) <= 0 for zone in table.zones):
                _land(table, ship, log)

    def over(self, table: Table) -> bool:
        """A side that has the sky to itself may still land whom it can."""
        return super().over(table) and not any(s.troops and s.morale for s in table.in_play())

    def score(self, table: Table, side: Side) -> int:
        return table.landed[side] * POINTS_A_LEVEL + super().score(table, side)

    def verdict(self, table: Table, scores: Mapping[Side, int]) -> tuple[Side | None, str]:
        return _on_points(scores, "The landing ended")


def whole(options: Mapping[str, Value], field: Field) -> int:
    value = options[field.key]
    assert isinstance(value, int)
    return value


def _land(table: Table, ship: Warship, log: Log) -> None:
    companies = min(ship.troops, COMPANIES_A_ROUND)
    ship.disembark(companies)
    table.landed[ship.side] += companies * ship.morale
    log.add(
        "landing",
        "WH8",
        ship=ship.id,
        companies=companies,
        morale=MORALE[ship.morale],
        score=companies * ship.morale * POINTS_A_LEVEL,
        troops=ship.troops,
    )


def _on_points(scores: Mapping[Side, int], ending: str) -> tuple[Side | None, str]:
    low, high = sorted(scores.values())
    if low == high:
        return None, f"{ending} with both sides on {high} victory points."
    winner = max(SIDES, key=scores.__getitem__)
    return winner, f"{ending} with the victory points at {high} to {low}."


SCENARIOS = (
    Scenario(
        key="fleet-action",
        name="Fleet action",
        rule="WH8",
        text=(
            "Two battle lines meet in open space. Clear the table of enemies to win outright. "
            "Otherwise the higher score wins at the round limit: an enemy ship is worth a quarter "
            "of its points for each hit on its two worst systems, and at least half if it withdrew."
        ),
        options=(ROUNDS, DEPLOYMENT),
    ),
    Landing(
        key="landing",
        name="Landing",
        rule="WH8",
        text=(
            "Both fleets race to put troops on the same world. At the end of each round, a ship in "
            f"a landing zone lands up to {COMPANIES_A_ROUND} companies, and each scores "
            f"{POINTS_A_LEVEL} for every level of morale above broken. Enemy ships score as in a "
            "fleet action. The higher score wins, even with no ship left."
        ),
        options=(ROUNDS, ZONES, DEPLOYMENT),
    ),
)
