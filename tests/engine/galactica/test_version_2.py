"""The house rules that only version 2 has."""

import pytest

from battles.engine.core.fleet import NO_FACTION
from battles.engine.galactica.hexes import WEST
from tests.engine.galactica import RULES

from .bench import HIT, STEADY, VERSION_2, Bench, place, ship, weapon


@pytest.mark.parametrize(("dice", "chart"), [((1, 1, 3), "critical"), ((1, 3, 3), "body")])
def test_gh7_a_double_on_the_first_two_damage_dice_destroys_whatever_the_total(dice, chart):
    bench = Bench(ship(weapon(), weapon(kind="cobra")), rules=VERSION_2)
    bench.attack([*HIT, *dice], arm=1)
    assert bench.last("damage")["chart"] == chart
    assert bool(bench.b.fate) == (chart == "critical")


def test_an_armoured_core_does_not_stop_a_critical_hit():
    bench = Bench(ship(traits=("armoured_core",)), rules=VERSION_2)
    assert bench.hurt(2, 2)["result"] == "destroyed"


def test_gh9_spare_thrust_adds_to_piloting_rolls_until_engine_hits_take_it():
    bench, bonuses = Bench(rules=VERSION_2), []
    for _ in range(3):
        bench.hurt(3, 4)
        bench.plan("jink")
        bonuses.append(bench.last("piloting")["total"] - sum(STEADY))
    assert bonuses == [2, 1, 0]


def test_gh11_the_ship_that_must_escape_is_lost_by_any_edge_but_the_far_one():
    bench = Bench(scenario="shuttle", rules=VERSION_2)
    place(bench.a, 1, 16, WEST)
    bench.move("FFFF")
    assert bench.log.fates() == {"a1": "destroyed"}


@pytest.mark.parametrize(("rules", "piloting"), [(VERSION_2, "5D+3"), (RULES, "5D")], ids=repr)
def test_a_card_shows_the_piloting_of_its_version(rules, piloting):
    stats = {stat.label: stat.value for stat in rules.sheet(ship(), NO_FACTION).stats}
    assert stats["Piloting"] == piloting


@pytest.mark.parametrize("words", ["critical", "mined", "Spare thrust"])
def test_only_its_own_rulebook_has_them(words):
    def text(rules):
        return repr((rules.rulebook, rules.charts, rules.ship_traits, rules.scenarios))

    assert (words in text(VERSION_2), words in text(RULES)) == (True, False)
