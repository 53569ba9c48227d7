"""Ways to spend a fleet's remaining points, and the battles that rank them."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.analysis.bouts import Bout, Stream, draw_seed, even_scenario, total_score
from battles.engine.analysis.check import crewed
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import Yard, allowed
from battles.engine.core.army_lists.limits import breaches
from battles.engine.core.army_lists.lists import ArmyList, recruit_for
from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import MAX_SHIPS, Design, Fleet, Pilot, Ship
from battles.engine.core.legality import appraise, ship_problems
from battles.engine.core.ruleset import RuleSet

SUGGESTIONS = 6
DRAWS = 150
YARD = 600


class Hire(Struct, frozen=True, order=True):
    """One more ship, with recruits of one rank."""

    design: int
    """This is the design's place among those on offer."""
    skill: str
    points: int
    crew: tuple[tuple[str, Any], ...] = ()
    """These are the crew's fields and values, where an army list gives the ship a usual crew."""

    def ship(self, rules: RuleSet, design: Design) -> Ship:
        plain = crewed(rules, design, self.skill)
        if not self.crew:
            return plain
        recruit = Pilot(name="Recruit", skill=self.skill, stats=dict(self.crew))
        return replace(plain, crew=dict.fromkeys(plain.crew, recruit))


Filling = tuple[Hire, ...]


def filled(rules: RuleSet, fleet: Fleet, designs: Sequence[Design], filling: Filling) -> Fleet:
    added = (hire.ship(rules, designs[hire.design]) for hire in filling)
    return replace(fleet, ships=(*fleet.ships, *added))


def cost(filling: Filling) -> int:
    return sum(hire.points for hire in filling)


def _spare_points(rules: RuleSet, fleet: Fleet) -> int:
    if fleet.points_limit is None:
        raise BadInput(
            "This fleet has no points limit. Give it one, so that there is a gap to fill."
        )
    appraisal = appraise(rules, fleet)
    if fleet.ships and not appraisal.legal:
        raise BadInput("Mend the fleet’s problems first.", *appraisal.problems)
    if len(fleet.ships) >= MAX_SHIPS:
        raise BadInput(f"The fleet already has {MAX_SHIPS} ships, which is the limit.")
    return fleet.points_limit - appraisal.points


def _on_offer(
    rules: RuleSet, fleet: Fleet, designs: Sequence[Design], army: ArmyList | None
) -> Iterator[Hire]:
    for place, design in enumerate(designs):
        listing = army.listing(design.name) if army else None
        for rank in rules.ranks:
            recruit = recruit_for(rules, listing, "Recruit", rank.key)
            crew = tuple(recruit.stats.items()) if listing and listing.crew else ()
            ship = (hire := Hire(place, rank.key, 0, crew)).ship(rules, design)
            # Some kinds of crew take their rank from their own skills, whichever is asked for.
            if rules.rank_of(recruit) == rank and not any(ship_problems(rules, ship)):
                yield replace(hire, points=rules.points(ship, fleet.faction))


def _spend(offers: Sequence[Hire], points: int, berths: int, dice: Dice) -> Filling:
    """Buy until nothing is affordable, mostly more of the same, as players do."""
    hires: list[Hire] = []
    while len(hires) < berths and (offers := [hire for hire in offers if hire.points <= points]):
        again = bool(hires) and hires[-1].points <= points and dice.chance(0.7)
        hires.append(hires[-1] if again else dice.pick(offers))
        points -= hires[-1].points
    return tuple(sorted(hires))


def _suits(rules: RuleSet, fleet: Fleet, army: ArmyList | None) -> bool:
    keeps_to_list = not army or not any(breaches(army, rules, fleet, fleet.points_limit or 0))
    return keeps_to_list and allowed(rules, fleet)


def fillings(
    rules: RuleSet, fleet: Fleet, designs: Sequence[Design], seed: int, army: ArmyList | None = None
) -> list[Filling]:
    """Legal ways to fill the fleet: those that waste least, and no two with the same designs.

    With an `army`, only those that keep to that list.
    """
    spare = _spare_points(rules, fleet)
    offers = list(_on_offer(rules, fleet, designs, army))
    if not offers:
        raise BadInput("There is no legal design to add.")
    if (cheapest := min(hire.points for hire in offers)) > spare:
        raise BadInput(
            f"The fleet has {spare} point{'' if spare == 1 else 's'} left, and the cheapest ship "
            f"costs {cheapest}."
        )
    dice, berths = Stream.FILL.dice(seed), MAX_SHIPS - len(fleet.ships)
    drawn = {_spend(offers, spare, berths, dice) for _ in range(DRAWS)}
    chosen: dict[frozenset[int], Filling] = {}
    for filling in sorted(drawn, key=lambda filling: (-cost(filling), len(filling), filling)):
        make = frozenset(hire.design for hire in filling)
        if make not in chosen and _suits(rules, filled(rules, fleet, designs, filling), army):
            chosen[make] = filling
    legal = [
        filling
        for filling in list(chosen.values())[:SUGGESTIONS]
        if appraise(rules, filled(rules, fleet, designs, filling)).legal
    ]
    if not legal:
        raise BadInput("No legal way was found to add ships to this fleet.")
    return legal


def try_out(rules: RuleSet, fleet: Fleet, against: Fleet | int, seed: int, heat: range) -> Score:
    """Some numbered bouts against one opponent, or against a field at so many points.

    The rivals and seeds depend on the heat alone, so every suggestion meets the same test.
    """
    dice = Stream.FILL.dice(seed, heat.start)
    if isinstance(against, int):
        return total_score(Yard(rules, dice, YARD).field(dice, fleet, against, len(heat)))
    return total_score(
        Bout(rules, fleet, against, even_scenario(rules, turn), draw_seed(dice)) for turn in heat
    )
