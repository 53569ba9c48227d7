"""Telling homebrew from stock, by what plays: a renamed or repainted stock ship is still stock."""

from collections.abc import Sequence

from msgspec.structs import replace

from battles.engine.core.fleet import Design, Faction, Fleet, OwnTrait
from battles.engine.core.own_traits.holding import held
from battles.engine.core.ruleset import RuleSet
from fleet.collection.fleets.versions import without_stock_ability


def _substance(design: Design) -> Design:
    weapons = tuple(replace(w, name="", traits=tuple(sorted(w.traits))) for w in design.weapons)
    traits = tuple(sorted(design.traits))
    return Design(name="", stats=design.stats, traits=traits, weapons=weapons, adjust=design.adjust)


def homebrew_designs(rules: RuleSet, fleet: Fleet, approved: Sequence[Fleet] = ()) -> list[Design]:
    """Each design, once, that is neither stock nor in an approved fleet."""
    passed = (ship.design for other in approved for ship in other.ships)
    known = [_substance(design) for design in (*rules.stock.designs, *passed)]
    found = []
    for ship in fleet.ships:
        if (substance := _substance(ship.design)) not in known:
            known.append(substance)
            found.append(ship.design)
    return found


def homebrew_faction(
    rules: RuleSet, fleet: Fleet, approved: Sequence[Fleet] = ()
) -> Faction | None:
    """A copy of a stock faction is still stock if it was made before that had an ability."""
    earlier = (without_stock_ability(rules.key, faction) for faction in rules.stock.factions)
    known = (*rules.stock.factions, *earlier, *(other.faction for other in approved))
    traits = set(fleet.faction.traits)
    return fleet.faction if traits and all(traits != set(f.traits) for f in known) else None


def homebrew_talents(fleet: Fleet, approved: Sequence[Fleet] = ()) -> list[OwnTrait]:
    """Players' own talents. Any other own trait makes its design or its faction homebrew."""
    known = held(*approved)
    return [own for own in held([ship.crew for ship in fleet.ships]) if own not in known]


def homebrew_names(rules: RuleSet, fleet: Fleet, approved: Sequence[Fleet] = ()) -> list[str]:
    faction = homebrew_faction(rules, fleet, approved)
    designs = [design.name for design in homebrew_designs(rules, fleet, approved)]
    talents = [own.name for own in homebrew_talents(fleet, approved)]
    return [*([faction.name] if faction else []), *designs, *talents]
