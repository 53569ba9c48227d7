"""The print-and-play kit: what is cut out to play a game on a real table."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import ceil

from msgspec import json
from msgspec.structs import replace

from battles.art import silhouette_of
from battles.engine.core.figures import HexGrid, hex_centre
from battles.engine.core.fleet import Faction, Fleet, Ship
from battles.engine.core.ruleset import RuleSet
from battles.rulebook.svg import draw
from fleet.cards import artwork
from fleet.cards.press import Job, Json
from fleet.cards.printing import deck_of

MAP_SHEET_INCHES = 7.5, 9.4
"""The most of a hex map that fits on either paper."""


def kit_of(
    rules: RuleSet, battles: Sequence[Sequence[Fleet]], grid: HexGrid | None, job: Job
) -> Json:
    kit = rules.guide().kit
    flown = _enough_for(battles)
    return {
        "most-in-play": max(sum(len(fleet.ships) for fleet in battle) for battle in battles),
        "ships": [_ship(rules, *each, number, job) for number, each in enumerate(flown, 1)],
        "counter-inches": kit.counter_inches,
        "markers": [piece._asdict() for piece in kit.markers],
        "templates": [draw(figure) for figure in kit.templates],
        "plan-sheet": kit.plan_sheet,
        "map": map_sheets(grid, kit.counter_inches) if grid else [],
        "sticks": rules.sticks,
        "deck": deck_of(rules, job),
    }


def _enough_for(battles: Sequence[Sequence[Fleet]]) -> list[tuple[Ship, Faction]]:
    """List the ships that any one of the battles needs. Those that play alike serve in several."""
    kit: dict[tuple[bytes, int], tuple[Ship, Faction]] = {}
    for battle in battles:
        needed = Counter[bytes]()
        for ship, faction in ((ship, fleet.faction) for fleet in battle for ship in fleet.ships):
            nameless = {seat: replace(member, name="") for seat, member in ship.crew.items()}
            kind = json.encode((faction, ship.design, nameless), order="sorted")
            needed[kind] += 1
            kit.setdefault((kind, needed[kind]), (ship, faction))
    factions = [faction for _, faction in kit.values()]
    return sorted(kit.values(), key=lambda flown: factions.index(flown[1]))


def _ship(rules: RuleSet, ship: Ship, faction: Faction, number: int, job: Job) -> Json:
    """Give its card and its counter, in its own faction's colours."""
    shape = silhouette_of(ship.design, rules)
    upload = job.uploads(shape)
    counter = (
        artwork.picture(upload)[0] if upload else artwork.counter(shape, job.colours_of(faction))
    )
    return {
        "card": job.card(rules, ship, None, number, faction),
        "counter": job.attach(counter),
        "counter-share": 0.8 if upload else 0.56,
        "livery": job.livery_of(faction),
    }


def map_sheets(grid: HexGrid, inches: float) -> list[Json]:
    """The map in equal parts, from the north-west. Each has the hexes that show on it."""
    _, top = hex_centre(0, grid.rows - 1)
    width, height = grid.columns + 0.5, top + hex_centre(0, 0)[1]
    across = ceil(width * inches / MAP_SHEET_INCHES[0])
    down = ceil(height * inches / MAP_SHEET_INCHES[1])
    wide, tall = width / across, height / down
    sheets = []
    for j, i in product(range(down), range(across)):
        hexes = []
        for column, row in product(range(grid.columns), range(grid.rows)):
            east, north = hex_centre(column, row)
            x, y = east - i * wide, height - north - j * tall
            if -0.6 < x < wide + 0.6 and -0.6 < y < tall + 0.6:
                hexes.append((round(x, 4), round(y, 4), f"{column + 1}·{row + 1}"))
        place = f"row {j + 1} of {down} from the north, sheet {i + 1} of {across} from the west"
        sheets.append({"place": place, "width": wide, "height": tall, "hexes": hexes})
    return sheets
