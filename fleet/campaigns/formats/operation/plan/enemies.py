"""How strong the enemy is. It follows the player's fleet, so no loss or purchase ends the story."""

from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import read_fleet
from fleet.campaigns.formats.operation.plan.parts import Chapter, Plan
from fleet.campaigns.season.garrisons import Garrison, garrison
from fleet.campaigns.season.squadron import Squadron


def points_to_meet(squadron: Squadron) -> int:
    """Only half of what purchases have added is met, or buying a ship would gain nothing."""
    return squadron.strength - squadron.growth // 2


def raise_enemy(
    rules: RuleSet, plan: Plan, chapter: Chapter, even_points: int, seed: str
) -> Garrison:
    enemy = chapter.enemy
    points = even_points * enemy.strength * plan.difficulty // 100**2
    model = read_fleet(enemy.fleet, rules.version)
    return garrison(rules, enemy.name, points, f"{seed}/{chapter.key}", model)
