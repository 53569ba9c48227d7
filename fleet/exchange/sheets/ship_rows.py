"""Ships that take several rows, and rows that stand for several ships."""

import re

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import MAX_NAME, MAX_WEAPONS
from battles.engine.core.nodes import Json, clean_text
from fleet.exchange.formats.decoding import composed
from fleet.exchange.sheets.layouts import WEAPON_PARTS

Parts = dict[str, Json]
"""What a row says, by the part of the ship that each column fills."""

_COUNTED = (
    re.compile(r"(?P<count>[0-9]{1,3}) ?(?:[xX] |× ?)(?P<name>.+)"),
    re.compile(r"(?P<name>.+) [(\[]?(?:[x×] ?)(?P<count>[0-9]{1,3})[)\]]?"),
)


def counted(name: str) -> tuple[str, int] | None:
    """The design and the quantity in `2x Gull` or `Gull x2`."""
    found = next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTED)), None)
    return (found["name"], int(found["count"])) if found else None


def take_count(row: Parts) -> None:
    """Move a quantity out of the design's name, unless the row gives another one."""
    written = row.get("design", {}).get("name", "")
    if not (found := counted(written)):
        return
    name, count = found
    stated = row.get("count", {}).get("quantity")
    if stated is None or stated == count > 1:
        row["design"]["name"], row["count"] = name, {"quantity": count, "written": written}


def continues(ship: Parts, row: Parts) -> bool:
    """Whether the row only adds weapons, traits or a further seat to the ship above it."""
    design = row.get("design", {})
    if design.get("name") not in (
        None,
        ship["design"].get("name"),
        ship.get("count", {}).get("written"),
    ):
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
    separators = r"[,;/&]| and " if count > 1 and "\n" not in written else r"[,;]?\n"
    listed = [clean_text(composed(name)) for name in re.split(separators, written) if name.strip()]
    if len(listed) == count:
        return listed
    if len(listed) != 1:
        raise BadInput(
            f"{len(listed)} names are listed where there should be {count}. Give each a row of "
            "their own, or put a single name on one line."
        )
    return [*listed, *(f"{listed[0][: MAX_NAME - 3]} {n}" for n in range(2, count + 1))]


def multiplied(row: Parts, seats: list[str]) -> list[Parts]:
    """As many ships as its quantity. One cell may list their pilots, or else they are numbered."""
    if not (count := row.get("count", {}).get("quantity", 1)):
        return []
    names = {
        seat: _names(row[seat]["name"], count) for seat in seats if "name" in row.get(seat, {})
    }
    return [
        {**row, **{seat: {**row[seat], "name": names[seat][n]} for seat in names}}
        for n in range(count)
    ]
