"""The price formula."""

import pytest

from battles.engine.core.fleet import NO_FACTION
from tests.engine.galactica import RULES

from .bench import pilot, ship, weapon


def worth(craft, tariff=RULES.tariff):
    return RULES.tally(craft, NO_FACTION, tariff).worth


def markup(key, **how):
    return worth(ship(traits=(key,), **how)) / worth(ship(**how)) - 1


def test_a_bill_names_everything_that_is_paid_for():
    craft = ship(gunner=pilot("veteran", "deadeye"), computer=True)
    assert [line.label for line in RULES.bill(craft, NO_FACTION).lines] == [
        "Airframe",
        "Test weapon, with veteran gunnery",
        "Body 4",
        "Shields 2",
        "Top speed 8",
        "Agility 2",
        "Turbo speed 17",
        "Scout computer",
        "Gunner’s seat",
        "Average piloting",
        "Deadeye",
        "Place in the flight",
    ]


@pytest.mark.parametrize("constant", RULES.constants)
def test_every_constant_is_read_from_the_tariff_and_printed_in_the_formula(constant):
    weapons = (weapon(), weapon(arc="turret"), *(weapon(kind=k) for k in ("cobra", "boa", "bomb")))
    craft = ship(*weapons, gunner=pilot(), computer=True, speed=10)
    assert worth(craft, {**RULES.tariff, constant: RULES.constants[constant] * 1.1}) != worth(craft)
    assert f"{{{constant}}}" in "".join(RULES.formula)


@pytest.mark.parametrize("key", [trait.key for trait in RULES.ship_traits])
def test_an_average_craft_pays_about_the_price_shown_for_a_trait(key):
    paid = markup(key, turbo=0)
    assert paid == pytest.approx(RULES.traits[key].price / 100, abs=0.04)
    assert (paid < 0) == RULES.traits[key].hindrance


def test_a_hotshot_gets_little_back_for_poor_sights_which_they_hardly_need():
    assert markup("crude_sights", flown_by=pilot("hotshot")) > markup("crude_sights") / 4


def test_a_slow_turbo_is_nearly_free_since_it_adds_nothing_to_piloting():
    assert 1 <= worth(ship(turbo=12)) / worth(ship(turbo=0)) < 1.02


def test_armour_and_shields_cost_most_on_a_large_body():
    def shielding(body):
        return worth(ship(body=body, shields=2)) / worth(ship(body=body, shields=0))

    assert shielding(4) > shielding(2) > 1
    plated = (ship(body=body, flown_by=pilot("veteran", "charmed_life")) for body in (4, 2))
    plain = (ship(body=body, flown_by=pilot("veteran")) for body in (4, 2))
    large, small = (worth(a) / worth(b) for a, b in zip(plated, plain, strict=True))
    assert large > small > 1
