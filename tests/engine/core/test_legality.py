import pytest
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Faction
from battles.engine.core.legality import appraise, faction_problems
from battles.engine.core.play import prepare
from battles.engine.registry import GAMES


def test_every_problem_is_reported_and_every_ship_still_priced(rules):
    fleet = rules.stock.fleets[0]
    first, second, *rest = fleet.ships
    overarmed = replace(second.design, weapons=second.design.weapons[:1] * (rules.max_weapons + 1))
    ships = (replace(first, crew={}), replace(second, design=overarmed), *rest)
    appraisal = appraise(rules, replace(fleet, ships=ships, points_limit=1))
    said = " ".join(appraisal.problems)
    assert "over its limit of 1" in said
    assert f"Ship 1 ({first.design.name}): It has no {rules.seats[0].name.lower()}." in said
    assert f"Ship 2 ({second.design.name}): It has {rules.max_weapons + 1} weapons" in said
    assert len(appraisal.bills) == 4


def test_a_fleet_exactly_at_its_limit_is_legal(rules):
    fleet = rules.stock.fleets[0]
    points = appraise(rules, fleet).points
    assert appraise(rules, replace(fleet, points_limit=points)).legal
    assert not appraise(rules, replace(fleet, points_limit=points - 1)).legal


def test_a_faction_is_held_to_its_budget_and_its_drawbacks(rules):
    def problems(keep):
        keys = tuple(trait.key for trait in rules.faction_traits if keep(trait))
        return " ".join(faction_problems(rules, Faction(name="Greedy", traits=keys)))

    assert f"of a budget of {rules.faction_budget}" in problems(lambda trait: trait.budget > 0)
    assert f"the limit is {rules.max_drawbacks}" in problems(lambda trait: trait.budget < 0)


def test_fleets_of_two_games_cannot_meet():
    eagles, galactica = GAMES["eagles"], GAMES["galactica"]
    with pytest.raises(BadInput, match="Games never mix"):
        prepare(eagles, eagles.stock.fleets[0], galactica.stock.fleets[0])
