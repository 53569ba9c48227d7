"""How hard a game against the computer is."""

from dataclasses import dataclass

from msgspec.structs import replace

from battles.engine.core.fleet import Fleet, Ship
from battles.engine.core.ruleset import RuleSet

MORE_POINTS = 0.25


@dataclass(frozen=True)
class Difficulty:
    key: str
    name: str
    text: str
    commander: str
    reinforced: bool = False


DIFFICULTIES = {
    difficulty.key: difficulty
    for difficulty in (
        Difficulty("cadet", "Cadet", "often guesses", "cadet"),
        Difficulty("standard", "Standard", "its best play", "standard"),
        Difficulty("reinforced", "Reinforced", "has more ships", "standard", reinforced=True),
    )
}


def reinforce(rules: RuleSet, fleet: Fleet) -> Fleet:
    """Add copies of the fleet's own ships, at least one, for about a quarter more points."""
    prices = [(rules.points(ship, fleet.faction), ship) for ship in fleet.ships]
    wanted, extra = MORE_POINTS * sum(points for points, _ in prices), list[Ship]()
    while prices:
        points, ship = min(prices, key=lambda priced: abs(wanted - priced[0]))
        if extra and points >= 2 * wanted:
            break
        extra.append(ship)
        wanted -= points
    return replace(fleet, ships=(*fleet.ships, *extra), points_limit=None)
