"""Rules of thumb for the ships that the price formula may get wrong. No battle is fought."""

from collections.abc import Iterator

from battles.engine.core.fleet import NO_FACTION, Design, Ship
from battles.engine.core.own_traits.holding import own_aboard
from battles.engine.core.ruleset import RuleSet

MANY_TRAITS = 5
FEWEST_SHIPS, MOST_SHIPS = 1.5, 12
"""A usual game holds about so many of an ordinary ship."""
LONG_SCALE = 4
"""A figure with fewer steps than this is often at an end of its range, which means nothing."""


def doubts(rules: RuleSet, design: Design, points: int) -> Iterator[str]:
    """Yield each reason to trust the formula less than usual for this ship, as a clause."""
    yield from rules.price_doubts(design)
    if own_aboard(Ship(design=design), NO_FACTION):
        yield "it has a trait that a player wrote"
    if len(design.traits) + sum(len(weapon.traits) for weapon in design.weapons) >= MANY_TRAITS:
        yield "so many traits may be worth more together than apart"
    if not design.weapons:
        yield "it is unarmed"
    if points * MOST_SHIPS < rules.usual_points:
        yield "it is cheap enough to fly in swarms"
    if points * FEWEST_SHIPS > rules.usual_points:
        yield "it costs most of a usual fleet"
    parts = [(rules.ship_fields, design.stats)]
    parts += [(rules.weapon_fields, weapon.stats) for weapon in design.weapons]
    at_an_end = [
        stats[field.key] in (field.low, field.high)
        for fields, stats in parts
        for field in fields
        if field.kind == "number" and field.high - field.low >= LONG_SCALE and field.applies(stats)
    ]
    if 2 * sum(at_an_end) > len(at_an_end):
        yield "most of its figures are at the ends of their ranges"
