"""Random fleets that keep to an army list."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from battles.engine.analysis.yard import allowed
from battles.engine.core.army_lists.lists import ArmyList, Listing, recruit_for
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import MAX_SHIPS, Design, Fleet, Ship
from battles.engine.core.legality import ship_problems
from battles.engine.core.ruleset import RuleSet

SAME_AGAIN = 0.7
"""Players mostly buy more of what they have just bought."""


@dataclass(frozen=True)
class Offer:
    """A listed ship with its crew and options, its price, and the points that it plays like."""

    listing: Listing
    ship: Ship
    points: int
    worth: float


def listed_ship(rules: RuleSet, listing: Listing, design: Design, skill: str = "") -> Ship:
    recruit = recruit_for(rules, listing, "Recruit", skill or rules.default_rank)
    return Ship(design=design, crew=dict.fromkeys(rules.seats_of(design), recruit))


def offer_of(
    rules: RuleSet, army: ArmyList, listing: Listing, ship: Ship, error: float = 0.0
) -> Offer | None:
    """Offer a ship that plays so far above its price, unless it is illegal."""
    if any(ship_problems(rules, ship, army.faction)):
        return None
    points = rules.points(ship, army.faction)
    return Offer(listing, ship, points, points * (1 + error))


def plain_offers(rules: RuleSet, army: ArmyList) -> list[Offer]:
    offers = (offer_of(rules, army, s, listed_ship(rules, s, s.design)) for s in army.ships)
    return [offer for offer in offers if offer]


def least_points(rules: RuleSet, army: ArmyList) -> int:
    """Give the size of the smallest game that the list can play."""
    offers = plain_offers(rules, army)
    required = sum(offer.points * offer.listing.least for offer in offers)
    cheapest = (max(offer.points, offer.listing.per_points or 0) for offer in offers)
    rationed = (listing.least * (listing.per_points or 0) for listing in army.ships)
    return max(required, min(cheapest, default=0), *rationed)


def _purchases(army: ArmyList, offers: Sequence[Offer], dice: Dice, points: int) -> list[Offer]:
    """Buy what the list demands, and then whatever it allows. Buy nothing if that fails."""
    bought: list[Offer] = []
    for listing in army.ships:
        if listing.least:
            if not (kinds := [offer for offer in offers if offer.listing is listing]):
                return []
            bought += [dice.pick(kinds)] * listing.least
    held = Counter(offer.listing.name for offer in bought)
    if (left := points - sum(offer.points for offer in bought)) < 0:
        return []

    def fits(offer: Offer) -> bool:
        if offer.points > left:
            return False
        most = offer.listing.allowance(points)
        return most is None or held[offer.listing.name] < most

    while len(bought) < MAX_SHIPS and (offers := [offer for offer in offers if fits(offer)]):
        again = bool(bought) and fits(bought[-1]) and dice.chance(SAME_AGAIN)
        bought.append(offer := bought[-1] if again else dice.pick(offers))
        held[offer.listing.name] += 1
        left -= offer.points
    return bought


def best_musters(
    rules: RuleSet,
    army: ArmyList,
    offers: Sequence[Offer],
    dice: Dice,
    points: int,
    *,
    draws: int,
    most: int = 1,
) -> list[Fleet]:
    """Draw fleets, and keep the legal ones that are worth most, each with a different make."""
    drawn = [_purchases(army, offers, dice, points) for _ in range(draws)]
    empty = Fleet(game=rules.key, name=army.name, faction=army.faction, points_limit=points)
    kept: dict[frozenset[str], Fleet] = {}
    for bought in sorted(drawn, key=lambda each: -sum(offer.worth for offer in each)):
        make = frozenset(offer.listing.name for offer in bought)
        fleet = replace(empty, ships=tuple(offer.ship for offer in bought))
        if make not in kept and allowed(rules, fleet):
            kept[make] = fleet
        if len(kept) == most:
            break
    return list(kept.values())
