"""EH11: what works without a good gunner is not cheap on a poor one."""

import pytest

from battles.engine.core.fleet import Faction
from battles.engine.eagles import RULES
from tests.engine.eagles.scene import gun, ship


def worth(craft):
    return RULES.worth(craft, Faction(), RULES.tariff)


def markup(key, **hull):
    plain, fitted = (ship(guns=[gun(*keys, power=3)], **hull) for keys in ((), (key,)))
    return worth(fitted) / worth(plain)


@pytest.mark.parametrize("key", ["missile", "torpedo", "dazzling"])
def test_it_costs_most_on_a_poor_shot_and_is_never_a_discount(key):
    assert markup(key, combat=0) > markup(key, combat=5) >= 1
    assert markup(key, combat=5, durability=6, skill="rookie") >= 1


@pytest.mark.parametrize("key", ["torpedo", "small_magazine"])
def test_few_shots_save_least_on_a_ship_that_will_not_live_to_run_out(key):
    assert markup(key, durability=1) > markup(key, durability=6)


def test_a_marksman_pays_for_damage_as_well_as_attack():
    marksman = ship(talents=("marksman",), skill="ace")
    assert worth(marksman) > RULES.worth(marksman, Faction(), {**RULES.tariff, "aimed_damage": 0})
