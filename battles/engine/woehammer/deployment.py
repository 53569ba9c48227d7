"""WH2: where the ships start."""

from collections.abc import Mapping
from itertools import zip_longest

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fleet import OPPONENT, Side
from battles.engine.core.missions.arrivals import Arrival
from battles.engine.woehammer.decisions import Deploy, Station
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.space import SIZE
from battles.engine.woehammer.systems import MORALE
from battles.engine.woehammer.table import Table

SPACING = 5
"""Inches between ships as they deploy, unless the line would outgrow `FRONTAGE`."""
FRONTAGE = 42


def in_line(table: Table, ship: Warship, depth: int) -> Station:
    """A ship's place in a line abreast, in fleet order, so many inches from its own edge."""
    fleet = table.fleets[ship.side]
    offset = ((len(fleet) - 1) / 2 - fleet.index(ship)) * min(SPACING, FRONTAGE / len(fleet))
    if ship.side == "a":
        return Station(depth, round(SIZE / 2 + offset, 2), 0)
    return Station(SIZE - depth, round(SIZE / 2 - offset, 2), 180)


def deploy(table: Table, side: Side, dice: Dice, log: Log) -> None:
    """The standard deployment: a line abreast, each ship 6 + d6 inches in."""
    for ship in table.fleets[side]:
        station = in_line(table, ship, 6 + dice.d6())
        table.place(ship, station.x, station.y, station.heading)
    record_places(side, table.fleets[side], log)


def deploy_by_players(
    table: Table, dice: Dice, log: Log, arrivals: Mapping[str, Arrival]
) -> Asking[None]:
    """The sides take turns to place a ship, in fleet order. A die says who starts.

    WH11: a mission gives each ship an arrival, and places its own ships itself.
    """
    first: Side = "a" if dice.d6() <= 3 else "b"
    fleets = (table.fleets[side] for side in (first, OPPONENT[first]))
    for pair in zip_longest(*([ship for ship in fleet if not ship.on_loan] for fleet in fleets)):
        for ship in filter(None, pair):
            station = yield Deploy(ship.side, table, ship, arrivals.get(ship.id))
            table.place(ship, station.x, station.y, station.heading)
            record_places(ship.side, [ship], log)


def record_places(side: Side, placed: list[Warship], log: Log) -> None:
    if log.recording:
        ships = {s.id: {"at": s.pose(), "troops": s.troops, "morale": _morale(s)} for s in placed}
        log.add("deploy", "WH2", side=side, ships=ships)


def _morale(ship: Warship) -> str | None:
    return MORALE[ship.morale] if ship.troops else None
