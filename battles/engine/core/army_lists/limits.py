"""Every reason why a list cannot be published, and every way in which a fleet breaks one."""

from collections import Counter
from collections.abc import Iterator

from battles.engine.core.army_lists.lists import ArmyList, Listing, repeated
from battles.engine.core.army_lists.named_pilots import ace_breaches
from battles.engine.core.army_lists.refits import without
from battles.engine.core.fleet import MAX_OWN_TRAITS, MAX_SHIPS, Design, Fleet
from battles.engine.core.legality import design_problems, faction_problems, pilot_problems
from battles.engine.core.own_traits.holding import held
from battles.engine.core.ruleset import RuleSet


def army_problems(rules: RuleSet, army: ArmyList) -> Iterator[str]:
    """Yield every reason why the list cannot be published."""
    if not army.ships:
        yield "The faction has no ships."
    for problem in faction_problems(rules, army.faction):
        yield f"Faction: {problem}"
    for name in repeated(listing.name for listing in army.ships):
        yield f"More than one ship is called {name}. Rename one."
    if (needed := sum(listing.least for listing in army.ships)) > MAX_SHIPS:
        yield f"It demands {needed} ships of every fleet, and a fleet holds at most {MAX_SHIPS}."
    if (own := len(held(army))) > MAX_OWN_TRAITS:
        yield f"It has {own} own traits; the limit is {MAX_OWN_TRAITS}."
    for listing in army.ships:
        for problem in design_problems(rules, listing.design):
            yield f"{listing.name}: {problem}"
    for ace in army.aces:
        for problem in pilot_problems(rules, ace.pilot):
            yield f"{ace.name}: {problem}"


def breaches(army: ArmyList, rules: RuleSet, fleet: Fleet, points: int) -> Iterator[str]:
    """How the fleet departs from the list. `points` is the size of game that it is built for."""
    if set(fleet.faction.traits) != set(army.faction.traits):
        yield f"Its faction’s traits are not those of {army.name}."
    for number, ship in enumerate(fleet.ships, 1):
        for problem in _ship_breaches(army, rules, ship.design):
            yield f"Ship {number} ({ship.design.name}): {problem}"
    fielded = Counter(ship.design.name for ship in fleet.ships)
    for listing in army.ships:
        yield from _count_breaches(listing, fielded[listing.name], points)
    yield from ace_breaches(army, fleet)
    if talents := held([ship.crew for ship in fleet.ships]):
        for own in without(talents, held(army)):
            yield f"{own.name} is not a talent of {army.name}."


def _ship_breaches(army: ArmyList, rules: RuleSet, design: Design) -> Iterator[str]:
    if not (listing := army.listing(design.name)):
        yield f"It is not a ship of {army.name}."
        return
    standard = listing.design
    if design.stats != standard.stats:
        yield "Its figures are not those that its faction gives."
    if design.adjust != standard.adjust:
        yield "Its price is not adjusted as its faction adjusts it."
    for key in without(standard.traits, design.traits):
        yield f"It cannot give up {rules.traits[key].name}."
    for key in without(design.traits, (*standard.traits, *listing.traits)):
        yield f"{rules.traits[key].name} is not one of its options."
    for weapon in without(design.weapons, (*standard.weapons, *army.weapons_for(listing))):
        yield f"{weapon.name} is not one of its options."
    if len(design.weapons) < len(standard.weapons):
        yield "It may give up a weapon only for one of its options."


def _count_breaches(listing: Listing, held: int, points: int) -> Iterator[str]:
    has = f"{listing.name}: the fleet has {held or 'none'}"
    if held < listing.least:
        yield f"{has}, and its faction asks for at least {listing.least}."
    if listing.most is not None and held > listing.most:
        yield f"{has}, and its faction allows at most {listing.most}."
    elif listing.per_points and held > points // listing.per_points:
        yield (
            f"{has}, and its faction allows one for every {listing.per_points} points, "
            f"which is {points // listing.per_points or 'none'} at {points}."
        )
