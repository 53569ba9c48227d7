"""Where a computer rival attacks."""

from random import Random

from fleet.campaigns.formats.sector.rules.war import War


def choose_target(war: War, entry: str, dice: Random) -> int | None:
    """A rival likes income, a boon that it lacks and a weak garrison, and is a little wayward."""
    richest = max(star.income for star in war.stars) or 1

    def appeal(system: int) -> float:
        star = war.stars[system]
        new_boon = star.boon not in ("", *war.boons_of(entry))
        weakness = 0 if war.defender_of(system) else 100 - star.defence
        return star.income / richest + new_boon / 2 + weakness / 30 + dice.random()

    return max(war.targets(entry), key=appeal, default=None)
