"""A report's battle, set up again to be watched or flown."""

from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import SIDES
from battles.engine.core.missions.file import mission_from
from battles.engine.core.play import prepare
from battles.engine.core.report import Report
from battles.engine.core.ruleset import RuleSet, Setup
from battles.engine.registry import GAMES, VERSIONS, read_fleet


def set_up_again(fought: Report) -> Setup:
    """Set a report's battle up again, under the newest rules unless they forbid it."""
    # Prices may have risen since, and the fleets are to meet as they were.
    a, b = (replace(read_fleet(fought.fleets[side]), points_limit=None) for side in SIDES)

    def under(rules: RuleSet) -> Setup:
        mission = mission_from(rules, fought.mission) if fought.mission else None
        return prepare(rules, a, b, fought.scenario, fought.options, mission=mission)

    try:
        return under(GAMES[fought.game])
    except BadInput:
        if not (own_rules := VERSIONS.get((fought.game, fought.rules_version))):
            raise
        return under(own_rules)
