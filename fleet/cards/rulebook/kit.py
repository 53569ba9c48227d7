"""The print-and-play kit: what is cut out to play a game on a real table."""

from collections.abc import Sequence
from itertools import product
from math import ceil

from msgspec import to_builtins

from battles.art import silhouette_of
from battles.engine.core.figures import HexGrid, hex_centre
from battles.engine.core.fleet import Faction, Fleet, Ship
from battles.engine.core.ruleset import RuleSet
from battles.rulebook.svg import draw
from fleet.cards import artwork
from fleet.cards.content import card_of
from fleet.cards.palette import palette
from fleet.cards.press import Job, Json
from fleet.cards.printing import deck_of

MAP_SHEET_INCHES = 7.5, 9.4
"""The most of a hex map that fits on either paper."""


def kit_of(rules: RuleSet, fleets: Sequence[Fleet], grid: HexGrid | None, job: Job) -> Json:
    kit = rules.guide().kit
    flown = ((ship, fleet.faction) for fleet in fleets for ship in fleet.ships)
    return {
        "fleets": " and ".join(fleet.name for fleet in fleets),
        "ships": [_ship(rules, *each, number, job) for number, each in enumerate(flown, 1)],
        "counter-inches": kit.counter_inches,
        "markers": [piece._asdict() for piece in kit.markers],
        "templates": [draw(figure) for figure in kit.templates],
        "plan-sheet": kit.plan_sheet,
        "map": map_sheets(grid, kit.counter_inches) if grid else [],
        "sticks": rules.sticks,
        "deck": deck_of(rules, job),
    }


def _ship(rules: RuleSet, ship: Ship, faction: Faction, number: int, job: Job) -> Json:
    """Its card and its counter, with the ship drawn in its own faction's colours."""
    colours = palette(faction.colours, save_ink=job.colours.saves_ink)
    shape = silhouette_of(ship.design, rules)
    art = {"drawing": job.attach(artwork.ship(shape, colours)), "shape": None}
    return {
        "card": to_builtins(card_of(rules, ship, faction)) | {"art": art, "number": number},
        "counter": job.attach(artwork.counter(shape, colours)),
        "colour": colours.strong,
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
