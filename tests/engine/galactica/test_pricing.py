"""The price formula."""

import pytest
from msgspec.structs import replace

from battles.engine.core.fleet import NO_FACTION, OwnTrait
from tests.engine.galactica import RULES

from .bench import pilot, ship, unarmed, weapon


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


def own(kind="ship", when="always", **effects):
    return OwnTrait(key="own", name="Own", kind=kind, when=when, effects=tuple(effects.items()))


@pytest.mark.parametrize(
    ("make", "trait", "why"),
    [
        (lambda t: unarmed(ship(traits=t)), "long_barrels", "it has no gun"),
        (lambda t: unarmed(ship(traits=t)), "stub_barrels", "it has no gun"),
        (lambda t: unarmed(ship(flown_by=pilot("poor", *t))), "killer_instinct", "no weapon"),
        (lambda t: unarmed(ship(flown_by=pilot("poor", *t))), "quick_draw", "no weapon"),
        (lambda t: ship(traits=t, speed=6, turbo=0), own(when="fast", evasion=2), "speed 9"),
        (
            lambda t: ship(traits=("stub_barrels", own(reach=-2), *t)),
            own(when="long_range", damage=1),
            "from so far",
        ),
        (
            lambda t: ship(weapon(), replace(weapon(kind="cobra"), traits=t)),
            own("weapon", reach=2),
            "it is not a gun",
        ),
        (
            lambda t: ship(weapon(), replace(weapon(kind="bomb"), traits=t)),
            own("weapon", aim=2),
            "no gunnery roll",
        ),
    ],
)
def test_a_trait_that_can_do_nothing_is_free_and_the_bill_says_why(make, trait, why):
    assert worth(make((trait,))) == worth(make(()))
    labels = [line.label for line in RULES.bill(make((trait,)), NO_FACTION).lines]
    assert any("(free: " in label and why in label for label in labels)
