"""What the editor's page and its script are given."""

from typing import Any

from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.missions.mission import FLAGSHIP
from battles.engine.core.missions.words import objective_title, victory_text
from battles.presentation import mission_table
from fleet.collection.missions.forms import MissionForm


def editor_input(kit: MissionKit) -> dict[str, Any]:
    """The `kit` of static/collection/missions/editor.js, which never changes."""
    return {
        "grid": kit.grid,
        "headingStep": kit.heading_step,
        "radii": (kit.least_radius, kit.most_radius),
        "leastStart": kit.least_start_radius,
        "flagship": FLAGSHIP,
        "terrain": {
            kind.key: {"name": kind.name, "look": kind.look, "radius": kind.radius}
            for kind in kit.terrain
        },
    }


def preview_context(form: MissionForm) -> dict[str, Any]:
    """All that the server works out from the form as it stands."""
    rules, kit, mission = form.desk.rules, form.desk.kit, form.content
    faults, table = form.faults(), kit.table_of(mission)
    drawn = {
        "table": mission_table(rules, mission),
        "furthest": (table.width, table.height),
        "faults": [fault._asdict() for fault in faults],
        "titles": {
            row.prefix: objective_title(mission, objective)
            for row, objective in zip(form.rows["objectives"], mission.objectives, strict=True)
        },
        "groups": [row.prefix for row in form.rows["ships"]],
    }
    return {"faults": faults, "victory": victory_text(mission), "drawn": drawn}
