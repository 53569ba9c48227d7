"""A mission as one sheet: its map, its set-up and its briefings. Nothing here needs Django."""

from collections.abc import Iterable
from math import ceil

from battles.engine.core.figures import Figure, Line
from battles.engine.core.fleet import NO_FACTION
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.missions.mission import Group, Mission
from battles.engine.core.missions.problems import mission_problems
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sheet import Stat
from battles.orders import orders_of
from battles.rulebook.maps import mission_map, mission_places
from battles.rulebook.svg import draw
from fleet.cards.options import USUAL, PrintOptions
from fleet.cards.press import Job, Json, Printed

WIDEST_MAP = 106
"""The map takes at most this many millimetres of the sheet's width."""
MM_PER_INCH = 25.4
SQUARE = 6
"""A map of an open table is ruled in squares of this many inches."""
MOST_PARAGRAPHS = 25
"""A briefing with more is run together, since a line for each would not fit the sheet."""
HEXES_COUNTED = "Columns and rows are counted from 0, at the south-west corner."


def mission_sheet(
    rules: RuleSet, mission: Mission, options: PrintOptions = USUAL, link: str = ""
) -> Printed:
    kit, orders = rules.mission_kit, orders_of(rules, mission)
    assert kit, "these rules have missions"
    terrain_rules = {kind.rule for kind in orders.terrain}
    data = {
        "name": mission.name,
        "game": f"{rules.name}, rules version {rules.version}",
        "summary": mission.summary,
        "size": options.size,
        "paper": options.paper,
        "backs": False,
        "length": f"{mission.rounds} round{'s' * (mission.rounds > 1)}",
        "map": _map(rules, kit, mission),
        "measured": HEXES_COUNTED if kit.grid == "hex" else "",
        "places": mission_places(rules, mission),
        "parts": orders.parts,
        "briefings": {part.side: _paragraphs(part.briefing) for part in orders.parts},
        "victory": orders.victory,
        "ships": list(dict.fromkeys(_profile(rules, group) for group in mission.ships)),
        "rules": [rule for rule in rules.rulebook if rule.id in terrain_rules],
        "problems": [problem.sentence for problem in mission_problems(rules, mission)],
    }
    return Job(NO_FACTION, save_ink=options.save_ink, link=link).run("mission", data, "pdf")


def _paragraphs(briefing: str) -> list[str]:
    lines = [line for line in briefing.splitlines() if line]
    return lines if len(lines) <= MOST_PARAGRAPHS else [" ¶ ".join(lines)]


def _map(rules: RuleSet, kit: MissionKit, mission: Mission) -> Json:
    """An open table is drawn at a whole ratio, so that it can be measured with a ruler."""
    figure = mission_map(rules, mission)
    if kit.grid == "hex":
        return {"svg": draw(figure).svg, "width": WIDEST_MAP, "caption": figure.caption}
    across = (figure.window[2] - figure.window[0]) * MM_PER_INCH
    ratio = ceil(across / WIDEST_MAP)
    return {
        "svg": draw(_ruled(figure, *kit.board_size(kit.table_of(mission)))).svg,
        "width": across / ratio,
        "caption": f"Scale 1 : {ratio}, in squares of {SQUARE}″. {figure.caption}".strip(),
    }


def _ruled(figure: Figure, width: float, height: float) -> Figure:
    lines = (
        *(((x, 0), (x, height)) for x in range(SQUARE, ceil(width), SQUARE)),
        *(((0, y), (width, y)) for y in range(SQUARE, ceil(height), SQUARE)),
    )
    ruling = (Line(ends, "faint", dashed=True) for ends in lines)
    return figure._replace(shapes=(*ruling, *figure.shapes))


def _profile(rules: RuleSet, group: Group) -> tuple[str, str]:
    """Give enough of a ship's card to fly it."""

    def listed(stats: Iterable[Stat]) -> str:
        return ", ".join(f"{stat.label} {stat.value}" for stat in stats)

    ship, sheet = group.ship, rules.sheet(group.ship, NO_FACTION)
    rank = [rank.name for rank in rules.ranks if ship.pilot and rank.key == ship.pilot.skill]
    refs = [
        *ship.design.traits,
        *(ref for weapon in ship.design.weapons for ref in weapon.traits),
        *(ref for pilot in ship.crew.values() for ref in pilot.traits),
    ]
    traits = (rules.traits[ref] for ref in dict.fromkeys(refs))
    sentences = (
        f"{', '.join([ship.design.name, *rank])}: {listed(sheet.stats)}.",
        *(f"{', '.join((m.name, *m.traits))}: {listed(m.stats)}." for m in sheet.mounts),
        *(f"{trait.name}: {trait.text}" for trait in traits),
    )
    return group.label, " ".join(sentences)
