"""Made-up account archives of any size. This needs no database."""

import json
from datetime import UTC, datetime, timedelta
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from battles.engine.core.fleetfile import write_design, write_pilot
from battles.engine.registry import GAMES

SHIPS = 4


def big_archive(designs, pilots, fleets, name="Moved"):
    """Of Eagles. Each thing is called `name` and a number, and each fleet has four crewed ships."""
    ship, then = GAMES["eagles"].stock.fleets[0].ships[0], datetime(2026, 1, 1, tzinfo=UTC)

    def entry(letter, number, **more):
        created = (then + timedelta(seconds=number)).isoformat()
        return {"id": f"{letter}{number:011}", "game": "eagles", "created": created, **more}

    def things(letter, count, content):
        return [entry(letter, n, content=content | {"name": f"{name} {n}"}) for n in range(count)]

    def ships(first):
        return [
            {"design": f"d{n % designs:011}", "crew": {"pilot": f"p{n % pilots:011}"}}
            for n in range(first, first + SHIPS)
        ]

    manifest = {
        "format": "readyroom.account",
        "version": 1,
        "factions": [],
        "designs": things("d", designs, write_design(ship.design)),
        "pilots": things("p", pilots, write_pilot(ship.crew["pilot"])),
        "fleets": [entry("f", n, name=f"{name} {n}", ships=ships(n)) for n in range(fleets)],
        "battles": [],
    }
    with ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", json.dumps(manifest))
    return out.getvalue()
