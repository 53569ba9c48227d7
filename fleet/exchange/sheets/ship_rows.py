"""Ships that take several rows, and rows that stand for several ships."""

import re

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import MAX_NAME, MAX_WEAPONS
from battles.engine.core.nodes import Json
from fleet.exchange.sheets.layouts import WEAPON_PARTS

Parts = dict[str, Json]
"""What a row says, by the part of the ship that each column fills."""


def continues(ship: Parts, row: Parts) -> bool:
    """Whether the row only adds weapons, traits or a further seat to the ship above it."""
    design = row.get("design", {})
    if design.get("name", ship["design"].get("name")) != ship["design"].get("name"):
        return False
    adds = {part for part in row if part != "design"} | design.keys() - {"name"}
    # Every game's first seat is `pilot`, and another pilot means another ship.
    seats = adds - {*WEAPON_PARTS, "traits"}
    return bool(adds) and not seats & {"stats", "count", "class", "silhouette", "pilot", *ship}


def extend(ship: Parts, row: Parts) -> None:
    weapons = [parts.pop(part) for parts in (ship, row) for part in WEAPON_PARTS if part in parts]
    if len(weapons) > MAX_WEAPONS:
        raise BadInput(f"too many weapons on one ship; the limit is {MAX_WEAPONS}.")
    if more := row.pop("design", {}).get("traits"):
        ship["design"]["traits"] = list(dict.fromkeys([*ship["design"].get("traits", ()), *more]))
    ship.update(zip(WEAPON_PARTS, weapons, strict=False))
    ship.update(row)


def _names(written: str, count: int) -> list[str]:
    listed = [name.strip() for name in re.split(r"[,;/&]| and ", written) if name.strip()]
    if len(listed) == count:
        return listed
    return [written, *(f"{written[: MAX_NAME - 3]} {n}" for n in range(2, count + 1))]


def multiplied(row: Parts, seats: list[str]) -> list[Parts]:
    """As many ships as its quantity. One cell may list their pilots, or else they are numbered."""
    if (count := row.get("count", {}).get("quantity", 1)) == 1:
        return [row]
    names = {
        seat: _names(row[seat]["name"], count) for seat in seats if "name" in row.get(seat, {})
    }
    return [
        {**row, **{seat: {**row[seat], "name": names[seat][n]} for seat in names}}
        for n in range(count)
    ]
