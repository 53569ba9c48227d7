"""A fleet as an older version of the rules sees it."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.core.army_lists.lists import ArmyList
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Faction, Fleet
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES, VERSIONS, read_fleet

Flagged = TypeVar("Flagged", Fleet, ArmyList)

FIRST_VERSION = "2"
"""The oldest that is played, and that of any fleet which was stored without one."""


class FormerPrice(Struct, frozen=True):
    rules_version: str
    points: int


def without_stock_ability(game: str, faction: Faction) -> Faction:
    """Give a faction as it was before stock factions had abilities. A player's own ones stay."""
    stock = {ref for each in GAMES[game].stock.factions for ref in each.traits}
    kept = (ref for ref in faction.traits if isinstance(ref, str) or ref not in stock)
    return replace(faction, traits=tuple(kept))


def flown_under(rules: RuleSet, flagged: Flagged) -> Flagged:
    """Give a fleet or a list as these rules fly it. Use it wherever one may meet older rules.

    Under a version that has no abilities, a stock faction flies as it did then, without its own.
    """
    if rules.vocabulary.triggers:
        return flagged
    return replace(flagged, faction=without_stock_ability(flagged.game, flagged.faction))


def unknown_to(rules: RuleSet, fleet: Fleet) -> tuple[str, ...]:
    """Whatever it uses that came with a later version. These rules cannot price such a fleet."""
    if rules is GAMES[rules.key]:
        return ()
    try:
        read_fleet(write_fleet(fleet), rules.version)
    except BadInput as error:
        return (f"It uses something that rules version {rules.version} lacks.", *error.sentences)
    return ()


def former_price(fleet: Fleet, version: str, points: int) -> FormerPrice | None:
    """What it cost under that version, unless that is the `points` that it costs today."""
    rules = VERSIONS.get((fleet.game, version))
    if rules is None or unknown_to(rules, fleet):
        return None
    before = sum(rules.points(ship, fleet.faction) for ship in fleet.ships)
    return FormerPrice(rules.version, before) if before != points else None
