"""The missions that a user can choose for a battle."""

from typing import TYPE_CHECKING

from battles.engine.core.ruleset import RuleSet
from fleet.collection.missions.models import Mission

if TYPE_CHECKING:
    from battles.ownership import Visitor


def missions_on_offer(rules: RuleSet, user: "Visitor") -> list[tuple[str, list[Mission]]]:
    """List the user's own missions and their clubs', drafts included, under headings.

    The stock missions are left out, because they are among the game's scenarios.
    """
    if not user.is_authenticated:
        return []
    missions = Mission.objects.filter(game=rules.key).exclude(owner=None)
    found = list(missions.owned_by(user) | missions.shelved_for(user))
    groups = (
        ("Yours", [mission for mission in found if mission.is_owned_by(user)]),
        ("Your clubs’", [mission for mission in found if not mission.is_owned_by(user)]),
    )
    return [(heading, group) for heading, group in groups if group]
