"""Random legal fleets built to a price."""

from bisect import bisect_left

from battles.engine.analysis.bouts import Bout, draw_seed, even_scenario
from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import MAX_SHIPS, NO_FACTION, Faction, Fleet, Ship
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sampling import random_faction, random_ship

TOLERANCE = 0.03
"""Two fleets count as equal in points when they differ by no more than this share."""
TRIES = 400


def price_of(rules: RuleSet, fleet: Fleet) -> int:
    return sum(rules.points(ship, fleet.faction) for ship in fleet.ships)


def level(points: float, other: float) -> bool:
    return abs(points - other) <= TOLERANCE * min(points, other)


def allowed(rules: RuleSet, fleet: Fleet) -> bool:
    """Whether a fleet of legal ships, in a legal faction, may be fielded."""
    return 0 < len(fleet.ships) <= MAX_SHIPS and not any(rules.fleet_problems(fleet))


class Yard:
    """A stock of random legal ships in order of price, from which fleets are made up."""

    def __init__(self, rules: RuleSet, dice: Dice, ships: int) -> None:
        self.rules = rules
        drawn = (random_ship(rules, dice) for _ in range(ships))
        priced = sorted(
            ((rules.points(ship, NO_FACTION), ship) for ship in drawn), key=lambda x: x[0]
        )
        self.prices = [points for points, _ in priced]
        self.ships = [ship for _, ship in priced]

    def near(self, points: float, dice: Dice) -> Ship:
        """One of the ships that cost about so much."""
        low = bisect_left(self.prices, points * 0.98) - 2
        high = bisect_left(self.prices, points * 1.02) + 1
        return self.ships[dice.between(max(low, 0), min(high, len(self.ships) - 1))]

    def _fleet(self, faction: Faction, ships: list[Ship], dice: Dice) -> Fleet:
        name = f"Flight {dice.between(100, 999)}"
        return Fleet(game=self.rules.key, name=name, faction=faction, ships=tuple(ships))

    def fleet_of(self, dice: Dice, points: float, size: int, alike: bool) -> Fleet | None:
        """So many ships for so many points. None if this draw missed."""
        faction = random_faction(self.rules, dice)
        sample = self.near(points / size, dice)
        markup = self.rules.points(sample, faction) / self.rules.points(sample, NO_FACTION)
        shares = [1.0] if alike else [0.4 + 1.2 * dice.fraction() for _ in range(size)]
        copies = size if alike else 1
        ships: list[Ship] = []
        spent = 0
        for place, share in enumerate(shares):
            wanted = (points - spent) * share / sum(shares[place:]) / copies
            ships += [self.near(wanted / markup, dice)] * copies
            spent += self.rules.points(ships[-1], faction) * copies
        fleet = self._fleet(faction, ships, dice)
        return fleet if level(spent, points) and allowed(self.rules, fleet) else None

    def rival(self, dice: Dice, points: float) -> Fleet:
        """A fleet of any make at this price: one of the field."""
        for attempt in range(TRIES):
            size = max(1, round(points / dice.pick(self.prices)))
            # Swarms are slow to fight, so they come in only where nothing smaller will do.
            if size <= (10 if attempt < TRIES // 2 else MAX_SHIPS) and (
                fleet := self.fleet_of(dice, points, size, dice.chance(0.5))
            ):
                return fleet
        raise BadInput(f"No legal fleet of {self.rules.name} was found at {points:.0f} points.")

    def field(self, dice: Dice, fleet: Fleet, points: float, bouts: int) -> list[Bout]:
        """Bouts for a fleet, each against another rival at this price."""
        rules = self.rules
        return [
            Bout(rules, fleet, self.rival(dice, points), even_scenario(rules, n), draw_seed(dice))
            for n in range(bouts)
        ]
